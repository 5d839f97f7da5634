package programs

import (
	"maps"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/sim"
)

// What it costs, in steps, to call a method, to meet a thing and to read one of its fields.
const callCost, thingCost, fieldCost = 4, 6, 2

// fields are what a player's screen shows of a thing.
var fields = map[string]func(m *machine, e *sim.Entity) lua.LValue{
	// An id may be too large for one of Lua's numbers.
	"id":    func(_ *machine, e *sim.Entity) lua.LValue { return text(strconv.FormatUint(uint64(e.ID()), 10)) },
	"name":  func(_ *machine, e *sim.Entity) lua.LValue { return text(e.Proto().Name) },
	"title": func(_ *machine, e *sim.Entity) lua.LValue { return text(e.Title()) },
	"kind": func(_ *machine, e *sim.Entity) lua.LValue {
		if e.IsPerson() {
			return text("person")
		}
		return text(string(e.Proto().Kind))
	},
	"state": func(_ *machine, e *sim.Entity) lua.LValue { return optional(e.State()) },
	"count": func(_ *machine, e *sim.Entity) lua.LValue { return lua.LNumber(e.Count()) },
	"worn":  func(_ *machine, e *sim.Entity) lua.LValue { return optional(e.WornOn()) },
	"x":     func(_ *machine, e *sim.Entity) lua.LValue { return lua.LNumber(e.Cell().X) },
	"y":     func(_ *machine, e *sim.Entity) lua.LValue { return lua.LNumber(e.Cell().Y) },
	"distance": func(m *machine, e *sim.Entity) lua.LValue {
		return lua.LNumber(m.distance(e.Cell()))
	},
	"health": func(_ *machine, e *sim.Entity) lua.LValue {
		if !e.IsActor() {
			return lua.LNil
		}
		return lua.LNumber(e.Vigour())
	},
	"lying": func(_ *machine, e *sim.Entity) lua.LValue { return lua.LBool(e.Lying) },
	"ally": func(m *machine, e *sim.Entity) lua.LValue {
		return lua.LBool(e.IsPerson() && e.Payer() == m.self.Payer())
	},
}

func (m *machine) index(l *lua.LState) int {
	thing, name := l.CheckUserData(1), l.CheckString(2)
	m.vm.Charge(fieldCost)
	if thing == m.me {
		if f := m.methods[name]; f != nil {
			return m.push(f)
		}
	}
	field := fields[name]
	if field == nil {
		m.vm.Fail("%s", m.unknownField(name))
	}
	return m.push(field(m, thing.Value.(*sim.Entity)))
}

func (m *machine) unknownField(name string) string {
	if m.methods[name] != nil {
		return "only me has the call " + name
	}
	return unknown("field or call", name, slices.AppendSeq(slices.Collect(maps.Keys(fields)), maps.Keys(m.methods)), "see the list in the manual")
}

// thing returns the value for an entity that the person sees or carries, or nil for none.
func (m *machine) thing(e *sim.Entity) lua.LValue {
	switch e {
	case nil:
		return lua.LNil
	case m.self:
		return m.me
	}
	m.vm.Charge(thingCost)
	if m.things[e] == nil {
		m.things[e] = &lua.LUserData{Value: e, Metatable: m.thingKind}
	}
	return m.things[e]
}

func (m *machine) thingArg(n int) *sim.Entity {
	thing, ok := m.arg(n).(*lua.LUserData)
	if !ok {
		m.wrong(n, "a thing")
	}
	return thing.Value.(*sim.Entity)
}
