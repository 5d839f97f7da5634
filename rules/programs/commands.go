package programs

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// maxCommands is how many commands a turn may give.
	maxCommands = 8
	// What it costs, in steps, to give a command, and to have a way searched for.
	commandCost, walkCost = 50, 200
)

// commands are the calls that queue what a player's client would send. The zone checks them when their time comes.
var commands = map[string]method{
	"walk": func(m *machine, _ *lua.LState) int { return m.walk(m.cellArg(1)) },
	"step": func(m *machine, _ *lua.LState) int {
		return m.order(sim.Command{Verb: sim.VerbStep, Cell: m.self.Cell(), Dir: m.dirArg(1)})
	},
	"face": func(m *machine, _ *lua.LState) int { return m.order(sim.Command{Verb: sim.VerbTurn, Dir: m.dirArg(1)}) },
	"stop": func(m *machine, _ *lua.LState) int { return m.order(sim.Command{Verb: sim.VerbStop}) },

	"use": (*machine).use,
	"act": (*machine).act,
	"select": func(m *machine, _ *lua.LState) int {
		if m.arg(1) == lua.LNil {
			return m.order(sim.Command{Verb: sim.VerbSelect})
		}
		return m.orderOn(m.thingArg(1), sim.Command{Verb: sim.VerbSelect})
	},
	"drop": func(m *machine, _ *lua.LState) int {
		return m.order(sim.Command{Verb: sim.VerbDropItem, Subject: uint64(m.thingArg(1).ID()), N: uint32(m.optionalWhole(2, 1, math.MaxInt32, 0))})
	},
	"move": func(m *machine, _ *lua.LState) int {
		return m.order(sim.Command{Verb: sim.VerbMoveItem, Subject: uint64(m.thingArg(1).ID()), N: uint32(m.wholeArg(2, 1, int64(m.zone.Game().BagSlots)) - 1)})
	},

	"say": func(m *machine, _ *lua.LState) int { return m.say(wire.ChannelLocal) },
	"shout": func(m *machine, _ *lua.LState) int {
		// Nor can a player have one of their folk speak there.
		if !m.actor.IsPlayer() {
			m.vm.Fail("only your own character can speak on the World channel; use me:say or me:alert")
		}
		return m.say(wire.ChannelWorld)
	},
	"alert": func(m *machine, _ *lua.LState) int {
		line, p, a := clip(m.textArg(1), 4*maxLineRunes), m.rules, m.actor
		t := p.trouble.Get(a.Entity)
		// A town's alerts reach other players.
		if owner, _ := a.Owner(); strings.TrimSpace(line) == "" || t.AlertAt > a.Clock() || owner.Shared != "" && a.MaySpeak() != nil {
			return m.push(lua.LFalse)
		}
		t.AlertAt, m.alert, m.printed = a.Clock()+alertEvery, line, append(m.printed, "Alert: "+line)
		p.trouble.Set(a.Entity, t)
		return m.push(lua.LTrue)
	},
}

func (m *machine) say(channel wire.Channel) int {
	line := m.textArg(1)
	// A player may keep up a line a second.
	if m.spoke {
		return m.push(lua.LFalse)
	}
	m.spoke = true
	m.vm.Charge(4 * commandCost)
	m.order(sim.Command{Verb: sim.VerbSay, N: uint32(channel), Text: clip(line, 4*wire.MaxChatRunes)})
	return m.push(lua.LTrue)
}

// clip keeps a command fit for a recording.
func clip(s string, bytes int) string { return strings.ToValidUTF8(s[:min(len(s), bytes)], "") }

func (m *machine) count() {
	if m.commands++; m.commands > maxCommands {
		m.vm.Fail("a turn may give %d commands; leave the rest for the next", maxCommands)
	}
	m.vm.Charge(commandCost)
}

func (m *machine) order(c sim.Command) int {
	m.count()
	m.zone.Order(m.self, c)
	return 0
}

func (m *machine) orderOn(thing *sim.Entity, c sim.Command) int {
	m.count()
	m.zone.OrderOn(m.self, thing, c)
	return 0
}

func (m *machine) dirArg(n int) grid.Dir {
	name := m.textArg(n)
	for d := range grid.Dirs {
		if d.String() == name {
			return d
		}
	}
	m.wrong(n, `a direction, such as "up" or "down_left"`)
	return 0
}

// walk aims no further than the person sees, since a way that was found beyond would tell of the land there.
func (m *machine) walk(to grid.Cell) int {
	here := m.self.Cell()
	if far := int64(grid.Eight.Distance(here, to)); far > sim.Sight {
		to.X = here.X + int32(int64(to.X-here.X)*sim.Sight/far)
		to.Y = here.Y + int32(int64(to.Y-here.Y)*sim.Sight/far)
	}
	m.vm.Charge(walkCost)
	return m.order(sim.Command{Verb: sim.VerbGoTo, Cell: to})
}

// use does what a click would: it uses a thing that is carried or in reach, and otherwise walks there.
func (m *machine) use(*lua.LState) int {
	switch thing := m.thingArg(1); {
	case thing == m.self.Using():
		// To begin again would never finish what takes longer than a turn.
	case thing.Holder() != nil:
		m.order(sim.Command{Verb: sim.VerbUseItem, Subject: uint64(thing.ID())})
	case m.distance(thing.Cell()) > thing.Proto().Reach:
		m.walk(thing.Cell())
		return m.push(lua.LFalse)
	default:
		m.orderOn(thing, sim.Command{Verb: sim.VerbUse})
	}
	return m.push(lua.LTrue)
}

func (m *machine) act(*lua.LState) int {
	thing, label := m.thingArg(1), m.textArg(2)
	kinds, _ := m.zone.Offered(m.self, thing)
	i := slices.IndexFunc(kinds, func(k sim.ActionKind) bool { return strings.EqualFold(k.Label, label) })
	if i >= 0 {
		m.orderOn(thing, sim.Command{Verb: sim.VerbAct, Text: kinds[i].Name})
	}
	return m.push(lua.LBool(i >= 0))
}
