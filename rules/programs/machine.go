package programs

import (
	"fmt"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/suggest"
)

// A compiled script is dropped once it has had no turn for keepCompiled, or twice that.
const keepCompiled = 2 * time.Minute

// A machine is the Lua state in which a zone's scripts take turns. Nothing in it outlasts a turn but
// compiled code, and a turn costs the same whether or not that was kept.
type machine struct {
	rules *Rules
	vm    *sandbox.VM
	turn

	me *lua.LUserData
	// things has one value for each thing that the turn has met, so that they can be compared.
	things    map[*sim.Entity]*lua.LUserData
	thingKind *lua.LTable
	methods   map[string]*lua.LFunction

	compiled, older map[string]*sandbox.Chunk
	sweepAt         time.Duration
	// text is room for a memory.
	text []byte
}

// A method is a call of me. Its first argument is the second on the stack.
type method func(m *machine, l *lua.LState) int

func (p *Rules) lua() *machine {
	if p.machine != nil {
		return p.machine
	}
	m := &machine{rules: p, things: map[*sim.Entity]*lua.LUserData{}, methods: map[string]*lua.LFunction{}}
	m.vm = sandbox.New(m)
	m.vm.FrozenHint = "use a table of your own"
	l := m.vm.L
	for _, group := range []map[string]method{senses, commands, windows} {
		for name, f := range group {
			m.methods[name] = l.NewFunction(func(l *lua.LState) int {
				if l.Get(1) != m.me {
					m.vm.Fail("call this with a colon: me:%s(...)", name)
				}
				n := f(m, l)
				m.vm.Charge(callCost + stepsPerWork*(m.zone.Work()-m.work))
				m.work = m.zone.Work()
				return n
			})
		}
	}
	m.thingKind = l.CreateTable(0, 2)
	m.thingKind.RawSetString("__name", lua.LString("thing"))
	m.thingKind.RawSetString("__index", l.NewFunction(m.index))
	m.me = &lua.LUserData{Metatable: m.thingKind}
	m.vm.Globals().RawSetString("me", m.me)
	m.vm.Globals().RawSetString("memory", lua.LFalse)
	m.vm.Freeze()
	p.machine = m
	return m
}

// forget ends a turn.
func (m *machine) forget() {
	clear(m.things)
	m.me.Value = nil
	m.vm.Globals().RawSetString("memory", lua.LFalse)
}

func (m *machine) compile(source string, now time.Duration) (*sandbox.Chunk, *sandbox.Error) {
	if m.compiled == nil || now >= m.sweepAt {
		m.compiled, m.older, m.sweepAt = map[string]*sandbox.Chunk{}, m.compiled, now+keepCompiled
	}
	chunk := m.compiled[source]
	if chunk != nil {
		return chunk, nil
	}
	if chunk = m.older[source]; chunk == nil {
		var mistake *sandbox.Error
		if chunk, mistake = sandbox.Compile("script", source); mistake == nil {
			mistake = m.check(chunk)
		}
		if mistake != nil {
			return nil, mistake
		}
		chunk.Facts = sandbox.Facts{Globals: chunk.Globals}
	}
	m.compiled[source] = chunk
	return chunk, nil
}

// drop forgets a script that has been replaced, so that saving one draft after another piles up nothing.
func (m *machine) drop(source string) {
	delete(m.compiled, source)
	delete(m.older, source)
}

// check finds the first name that can only be a mistake.
func (m *machine) check(chunk *sandbox.Chunk) *sandbox.Error {
	globals := m.vm.Globals()
	for _, read := range chunk.Reads {
		name := read.Path[0]
		switch {
		case chunk.Globals[name]:
		case globals.RawGetString(name) == lua.LNil:
			known := slices.Concat(sandbox.Names(globals), read.Locals, slices.Collect(maps.Keys(chunk.Globals)))
			return &sandbox.Error{Line: read.Line, Text: unknown("variable", name, known, "a script has only me, memory and Lua's own functions for text, tables and numbers")}
		case name == "me" && len(read.Path) > 1 && m.methods[read.Path[1]] == nil && fields[read.Path[1]] == nil:
			return &sandbox.Error{Line: read.Line, Text: m.unknownField(read.Path[1])}
		}
	}
	for _, call := range chunk.Calls {
		if slices.Equal(call.Of, []string{"me"}) && !chunk.Globals["me"] && m.methods[call.Method] == nil {
			return &sandbox.Error{Line: call.Line, Text: unknown("call", call.Method, slices.Collect(maps.Keys(m.methods)), "see the list in the manual")}
		}
	}
	return nil
}

func unknown(what, name string, known []string, otherwise string) string {
	name = name[:min(len(name), 40)]
	if near, ok := suggest.Nearest(name, known); ok {
		otherwise = fmt.Sprintf("did you mean %q?", near)
	}
	return fmt.Sprintf("no %s is named %q; %s", what, name, otherwise)
}

func (m *machine) push(v lua.LValue) int {
	m.vm.L.Push(v)
	return 1
}

// list makes a Lua list of what convert makes of each element.
func list[T any](m *machine, all []T, convert func(T) lua.LValue) lua.LValue {
	t := m.vm.NewTable(len(all), 0)
	for _, v := range all {
		t.Append(convert(v))
	}
	return t
}

// A pair is a field of a record.
type pair struct {
	key   string
	value lua.LValue
}

func (m *machine) record(pairs ...pair) lua.LValue {
	t := m.vm.NewTable(0, len(pairs))
	for _, p := range pairs {
		t.RawSetString(p.key, p.value)
	}
	return t
}

func text(s string) lua.LValue { return lua.LString(s) }

// optional is text, or nil for none.
func optional(s string) lua.LValue {
	if s == "" {
		return lua.LNil
	}
	return lua.LString(s)
}

// The arguments of a method count from 1, after me.

func (m *machine) arg(n int) lua.LValue { return m.vm.L.Get(n + 1) }

func (m *machine) wrong(n int, wanted string) {
	m.vm.Fail("argument %d must be %s, not %s", n, wanted, m.vm.Describe(m.arg(n)))
}

func (m *machine) textArg(n int) string {
	s, ok := sandbox.Text(m.arg(n))
	if !ok {
		m.wrong(n, "text")
	}
	m.vm.ChargeBytes(len(s))
	return s
}

func (m *machine) optionalText(n int) string {
	if m.arg(n) == lua.LNil {
		return ""
	}
	return m.textArg(n)
}

func (m *machine) wholeArg(n int, least, most int64) int64 {
	v, ok := sandbox.Whole(m.arg(n))
	if !ok || v < least || v > most {
		m.wrong(n, fmt.Sprintf("a whole number from %d to %d", least, most))
	}
	return v
}

func (m *machine) optionalWhole(n int, least, most, otherwise int64) int64 {
	if m.arg(n) == lua.LNil {
		return otherwise
	}
	return m.wholeArg(n, least, most)
}
