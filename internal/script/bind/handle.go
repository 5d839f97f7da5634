package bind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

func (e *Env) metatable(class string) *lua.LTable {
	if meta := e.metas[class]; meta != nil {
		return meta
	}
	L := e.VM.L
	methods, missing, meta := L.CreateTable(0, len(e.classes[class])), L.CreateTable(0, 1), L.CreateTable(0, 2)
	for _, m := range e.classes[class] {
		methods.RawSetString(m.Name, L.NewFunction(func(*lua.LState) int {
			e.VM.Charge(callCost)
			return m.Call(e)
		}))
	}
	missing.RawSetString("__index", L.NewFunction(func(*lua.LState) int {
		name, _ := sandbox.Text(e.Arg(2))
		e.stopf("%s has no method %.40q; %s", indefinite(class), name, Hint(name, sandbox.Names(methods), "docs/lua.md lists those that it has"))
		return 0
	}))
	methods.Metatable = missing
	meta.RawSetString("__index", methods)
	meta.RawSetString("__name", lua.LString(class))
	e.metas[class] = meta
	return meta
}

func indefinite(noun string) string {
	if strings.IndexAny(noun, "AEIOU") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// Wrap returns a new handle.
func (e *Env) Wrap(class string, value any) *lua.LUserData {
	e.VM.Charge(handleCost)
	return &lua.LUserData{Value: value, Metatable: e.metatable(class)}
}

// FromHandle returns nil for the zero value, and else the one handle for that value,
// so that scripts can compare handles and use them as keys.
func FromHandle[T comparable](e *Env, class string, value T) lua.LValue {
	var zero T
	if value == zero {
		return lua.LNil
	}
	known := e.lasting
	if known[value] == nil && e.VM.Frozen() {
		known = e.passing
	}
	if known[value] == nil {
		known[value] = e.Wrap(class, value)
	}
	return known[value]
}

// ToHandle returns the value of a handle, or of its name if its class has names.
func ToHandle[T any](e *Env, class string, v lua.LValue, at string) T {
	var held any
	switch v := v.(type) {
	case *lua.LUserData:
		held = v.Value
	case lua.LString:
		if e.finders[class] != nil || e.named[class] != nil {
			e.VM.Charge(lookupCost)
			if e.rules().Running() == nil {
				held = e.find(class, string(v))
			} else {
				e.strictly(func() { held = e.find(class, string(v)) })
			}
			if held == nil { // loading has been told, and goes on to find more
				return *new(T)
			}
		}
	}
	value, ok := held.(T)
	if !ok {
		e.wrong(v, at, indefinite(class))
	}
	return value
}

// Self returns the handle whose method is running.
func Self[T any](e *Env, class, method string) T {
	if u, ok := e.Arg(1).(*lua.LUserData); ok {
		if value, ok := u.Value.(T); ok {
			return value
		}
	}
	e.VM.Fail("%s is a method of %s; call it with a colon, as in thing:%[1]s()", method, indefinite(class))
	panic("unreachable")
}

// Name records the name under which a script made something, which can then stand for it.
func (e *Env) Name(class, name string, value any) {
	if e.named[class] == nil {
		e.named[class] = map[string]any{}
	}
	e.named[class][name] = value
}

// find returns what a name stands for. If nothing, it complains to the registry.
func (e *Env) find(class, name string) any {
	if value, ok := e.named[class][name]; ok {
		return value
	}
	if find := e.finders[class]; find != nil {
		return find(e, name)
	}
	e.unknown(strings.ToLower(class), name, slices.Collect(maps.Keys(e.named[class])))
	return nil
}

func (e *Env) unknown(what, name string, known []string) {
	e.rules().Complain(content.Problem{Message: fmt.Sprintf("no %s is named %.60q; %s", what, name, Hint(name, known, "define it first"))})
}

// Check complains to the registry if a name stands for nothing in a class or an enum.
// With partial set, it leaves alone the classes whose names come from scripts.
func (e *Env) Check(takes, name string, partial bool) {
	if values := strings.Split(takes, "|"); len(values) > 1 {
		if !slices.Contains(values, name) {
			e.rules().Complain(content.Problem{Message: notOneOf(name, values)})
		}
	} else if e.finders[takes] != nil || !partial {
		e.find(takes, name)
	}
}

func findProto(e *Env, name string) any {
	r, g := e.Registry(), e.rules().Game()
	switch p := g.Proto(name); {
	case p == nil:
		var known []string
		for _, p := range g.Protos {
			known = append(known, p.Name)
		}
		e.unknown("object, item or creature", name, known)
		return nil
	case p.Kind == catalog.Item:
		return r.Item(name)
	case p.Kind == catalog.Creature:
		return r.Creature(name)
	}
	return r.Object(name)
}

// FromEntity returns nil where there is no entity. One that has been removed is still a handle.
func FromEntity(e *Env, entity game.Entity) lua.LValue {
	if entity != (game.Entity{}) && !entity.Exists() {
		if none, _ := entity.Zone().Find(-1); entity == none {
			return lua.LNil
		}
	}
	return FromHandle(e, "Entity", entity)
}

// FromActor is FromEntity.
func FromActor(e *Env, a game.Actor) lua.LValue { return FromEntity(e, a.Entity) }

// ToEntity returns an argument that must be an entity.
func ToEntity(e *Env, v lua.LValue, at string) game.Entity {
	return ToHandle[game.Entity](e, "Entity", v, at)
}

// ToActor returns an argument that must be a player or a creature.
func ToActor(e *Env, v lua.LValue, at string) game.Actor {
	a, ok := ToEntity(e, v, at).Actor()
	if !ok {
		e.VM.Fail("%s must be a player or a creature, and this entity is neither", at)
	}
	return a
}

// SelfActor is Self for a method that only actors have.
func SelfActor(e *Env, method string) game.Actor {
	a, ok := Self[game.Entity](e, "Actor", method).Actor()
	if !ok {
		e.VM.Fail("only players and creatures have %s, and this entity is neither", method)
	}
	return a
}
