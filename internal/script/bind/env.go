// Package bind is what generated bindings stand on: it carries values between Go and a sandbox.
package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/suggest"
)

// An API is what the generator makes of some Go packages.
type API struct {
	Modules []Module
	Classes []Class
}

// A Module is the table holm, or one in it.
type Module struct {
	// Name is "" for holm itself. Pack is the pack that must be on, if any.
	Name, Pack string
	Funcs      []Func
	Constants  []Constant
}

// A Constant is a number or a string in a module.
type Constant struct {
	Name  string
	Value lua.LValue
}

// A Class is a kind of handle.
type Class struct {
	Name    string
	Methods []Func
}

// A Func is a function or a method.
type Func struct {
	Name string
	// LoadOnly is set for one that registers something.
	LoadOnly bool
	// Takes holds, for each parameter that can be checked as a literal, its class or its enum.
	Takes []string
	// Finds is the class that it looks up by name, and Find does so.
	Finds string
	Find  func(e *Env, name string) any
	Call  func(e *Env) int
}

// An Env joins one sandbox to a game.
type Env struct {
	VM *sandbox.VM
	// Rules returns those that are being registered or run, or nil.
	Rules func() *sim.Rules
	// Handlers are the functions that were handed to Go before the sandbox was frozen.
	Handlers []*lua.LFunction

	classes map[string][]Func
	metas   map[string]*lua.LTable
	finders map[string]func(e *Env, name string) any
	named   map[string]map[string]any
	// lasting and passing make equal handles the same value. The second holds those of one handler.
	lasting, passing map[any]*lua.LUserData
}

// New returns an Env that knows the classes of some APIs.
func New(vm *sandbox.VM, rules func() *sim.Rules, apis ...*API) *Env {
	e := &Env{
		VM: vm, Rules: rules, classes: map[string][]Func{}, metas: map[string]*lua.LTable{}, named: map[string]map[string]any{},
		finders: map[string]func(*Env, string) any{"Proto": findProto}, lasting: map[any]*lua.LUserData{}, passing: map[any]*lua.LUserData{},
	}
	for _, api := range apis {
		for _, c := range api.Classes {
			e.classes[c.Name] = c.Methods
		}
	}
	// An entity is one kind of handle, whether or not it is an actor.
	e.classes["Entity"] = slices.Concat(e.classes["Entity"], e.classes["Actor"])
	holm := vm.L.NewTable()
	holm.RawSetString("refuse", vm.L.NewFunction(func(*lua.LState) int {
		var reason string
		if e.Arg(1) != lua.LNil {
			reason = ToString[string](e, e.Arg(1), "holm.refuse: reason")
		}
		vm.Stop(game.Refuse(reason))
		return 0
	}))
	vm.Globals().RawSetString("holm", holm)
	return e
}

// Table returns the table holm, or the one of that name in it, which it makes if need be.
func (e *Env) Table(name string) *lua.LTable {
	holm := e.VM.Globals().RawGetString("holm").(*lua.LTable)
	if name == "" {
		return holm
	}
	t, ok := holm.RawGetString(name).(*lua.LTable)
	if !ok {
		t = e.VM.L.NewTable()
		holm.RawSetString(name, t)
	}
	return t
}

// Open puts a module's functions in its table.
func (e *Env) Open(m Module) {
	t := e.Table(m.Name)
	for _, c := range m.Constants {
		t.RawSetString(c.Name, c.Value)
	}
	for _, f := range m.Funcs {
		if f.Find != nil && strings.EqualFold(strings.ReplaceAll(f.Name, "_", ""), strings.TrimPrefix(f.Finds, m.Name+".")) {
			e.finders[f.Finds] = f.Find
		}
		t.RawSetString(f.Name, e.VM.L.NewFunction(func(*lua.LState) (results int) {
			e.VM.Charge(callCost)
			switch rules := e.rules(); {
			case m.Pack != "" && !e.Registry().Uses(m.Pack):
				e.VM.Fail("%s", PackOff(m))
			case rules.Running() == nil:
				return f.Call(e)
			case f.LoadOnly:
				e.VM.Fail("%s works only while scripts load; move it out of the handler, to the top level of the file", m.Path(f.Name))
			case f.Find != nil:
				e.VM.Charge(lookupCost)
			}
			e.strictly(func() { results = f.Call(e) })
			return results
		}))
	}
}

// Path returns what a script calls a member of the module.
func (m Module) Path(member string) string {
	return strings.Replace("holm."+m.Name+"."+member, "..", ".", 1)
}

// PackOff is the complaint about using a module whose pack is off.
func PackOff(m Module) string {
	return fmt.Sprintf("holm.%s belongs to a pack that is off; add %q to packs in holm.toml", m.Name, m.Pack)
}

// What things cost, in the sandbox's steps.
const (
	callCost   = 2
	handleCost = 6
	lookupCost = 25
)

func (e *Env) rules() *sim.Rules {
	rules := e.Rules()
	if rules == nil {
		e.VM.Fail("the game can be reached only from a handler; in a test, use exec")
	}
	return rules
}

// Registry returns the registry of the zone that is loading or running.
func (e *Env) Registry() *game.Registry { return (*game.Registry)(e.rules()) }

// strictly runs f, and stops the script if it complains to the registry.
func (e *Env) strictly(f func()) {
	if problems := e.rules().Try(f); len(problems) > 0 {
		e.VM.Stop(e.VM.Errorf("%s", problems[0].Message))
	}
}

// Arg returns an argument of the running function, counting from 1.
func (e *Env) Arg(i int) lua.LValue { return e.VM.L.Get(i) }

// Return gives the running function its results.
func (e *Env) Return(values ...lua.LValue) int {
	for _, v := range values {
		e.VM.L.Push(v)
	}
	return len(values)
}

// Failed ends a function whose Go side returned an error. The script may look at a refusal, and at nothing else.
func (e *Env) Failed(no lua.LValue, err error) int {
	if _, refused := errors.AsType[sim.Refusal](err); refused {
		return e.VM.Decline(no, err)
	}
	if _, placed := errors.AsType[sim.Fault](err); !placed {
		err = e.VM.Errorf("%v", err)
	}
	e.VM.Stop(err)
	return 0
}

// Function returns an argument that must be a function.
func (e *Env) Function(v lua.LValue, at string) *lua.LFunction {
	f, ok := v.(*lua.LFunction)
	if !ok {
		e.wrong(v, at, "a function")
	}
	if !e.VM.Frozen() {
		e.Handlers = append(e.Handlers, f)
	}
	return f
}

// Enter runs body, which calls f for Go. A mistake in the script is returned as a [sim.Fault].
func (e *Env) Enter(f *lua.LFunction, body func()) error {
	err := e.VM.Run(body)
	if !e.VM.Running() {
		clear(e.passing)
	}
	mistake, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		return err
	}
	place := content.Source{File: mistake.File, Line: mistake.Line}
	if place.File == "" && f.Proto != nil {
		place = content.Source{File: f.Proto.SourceName, Line: f.Proto.LineDefined}
	}
	return sim.Fault{Text: mistake.Text, Place: place.String(), Stack: mistake.Trace}
}

// MustEnter is Enter for a callback that cannot return an error.
func (e *Env) MustEnter(f *lua.LFunction, body func()) {
	if err := e.Enter(f, body); err != nil {
		if e.VM.Running() {
			e.VM.Stop(err)
		}
		panic(sim.Thrown{Err: err})
	}
}

func (e *Env) wrong(v lua.LValue, at, want string) {
	e.VM.Fail("%s must be %s, not %s", at, want, e.VM.Describe(v))
}

// Hint is the fix for an unknown name: the nearest known one, or else otherwise.
func Hint(name string, known []string, otherwise string) string {
	if near, ok := suggest.Nearest(name, known); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return otherwise
}

// stopf is Fail for a message that took a search to write, and so must not be caught and asked for again.
func (e *Env) stopf(format string, args ...any) { e.VM.Stop(e.VM.Errorf(format, args...)) }
