package programs

import (
	"slices"
	"strconv"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// grudge is for how long a person knows who attacked it.
const grudge = 10 * time.Second

// senses are the calls by which a script learns what its person's screen would show.
var senses = map[string]method{
	"time": func(m *machine, _ *lua.LState) int { return m.push(lua.LNumber(m.actor.Clock() / time.Second)) },
	"busy": func(m *machine, _ *lua.LState) int { return m.push(lua.LBool(m.self.Busy())) },
	"need": (*machine).need,
	"level": func(m *machine, _ *lua.LState) int {
		g, name := m.zone.Game(), m.textArg(1)
		skill := g.Skill(name)
		if skill == nil {
			m.vm.Fail("%s", unknown("skill", name, namesOf(g.Skills, func(s *content.Skill) string { return s.Name }), "your skills are in the window Character"))
		}
		return m.push(lua.LNumber(skill.Level(m.self.XP(skill))))
	},

	"find":    func(m *machine, _ *lua.LState) int { return m.push(list(m, m.find(), m.thing)) },
	"nearest": func(m *machine, _ *lua.LState) int { return m.push(m.thing(first(m.find()))) },
	"actors": func(m *machine, _ *lua.LState) int {
		return m.push(list(m, m.spot(m.self.Cell(), m.rangeArg(1), (*sim.Entity).IsActor), m.thing))
	},
	"at": func(m *machine, _ *lua.LState) int {
		pile := m.spot(m.cellArg(1), 0, func(e *sim.Entity) bool { return !e.IsActor() })
		slices.Reverse(pile)
		return m.push(m.thing(first(pile)))
	},
	"thing": func(m *machine, _ *lua.LState) int {
		id, _ := strconv.ParseUint(m.optionalText(1), 10, 64)
		return m.push(m.known(sim.ID(id)))
	},
	"owner": func(m *machine, _ *lua.LState) int {
		if o := m.self.Owner(); o != nil {
			return m.push(m.known(o.Character))
		}
		return m.push(lua.LNil)
	},
	"attacker": func(m *machine, _ *lua.LState) int {
		if b := m.rules.struck.Get(m.actor.Entity); b.By != 0 && m.actor.Clock()-b.At <= grudge {
			return m.push(m.known(sim.ID(b.By)))
		}
		return m.push(lua.LNil)
	},
	"foe": func(m *machine, _ *lua.LState) int {
		if c := m.rules.combat; c != nil {
			if foe, ok := c.Foe(m.actor); ok {
				return m.push(m.known(sim.ID(foe.ID())))
			}
		}
		return m.push(lua.LNil)
	},
	"look": func(m *machine, _ *lua.LState) int {
		tip, _ := m.zone.Description(m.self, m.thingArg(1))
		m.vm.ChargeBytes(len(tip))
		return m.push(text(tip))
	},
	"actions": func(m *machine, _ *lua.LState) int {
		kinds, _ := m.zone.Offered(m.self, m.thingArg(1))
		return m.push(list(m, kinds, func(k sim.ActionKind) lua.LValue { return text(k.Label) }))
	},

	"tile": func(m *machine, _ *lua.LState) int {
		if t := m.tile(m.cellArg(1)); t != nil {
			return m.push(text(t.Name))
		}
		return m.push(lua.LNil)
	},
	"nearest_tile": (*machine).nearestTile,
	"free": func(m *machine, _ *lua.LState) int {
		cell := m.cellArg(1)
		return m.push(lua.LBool(m.inView(cell) && m.zone.Open(cell)))
	},

	"bag": func(m *machine, _ *lua.LState) int { return m.push(list(m, m.carried(), m.thing)) },
	"item": func(m *machine, _ *lua.LState) int {
		proto := m.protoArg(1)
		return m.push(m.thing(first(slices.DeleteFunc(m.carried(), func(e *sim.Entity) bool { return e.Proto() != proto }))))
	},
	"has": func(m *machine, _ *lua.LState) int { return m.push(lua.LNumber(m.self.Has(m.protoArg(1)))) },

	"heard": func(m *machine, _ *lua.LState) int {
		return m.push(list(m, m.heard(true), func(h sim.Heard) lua.LValue {
			return m.record(pair{"speaker", text(h.Speaker)}, pair{"text", text(h.Text)}, pair{"channel", optional(h.Channel)})
		}))
	},
	"told": func(m *machine, _ *lua.LState) int {
		return m.push(list(m, m.heard(false), func(h sim.Heard) lua.LValue { return text(h.Text) }))
	},
}

func first(things []*sim.Entity) *sim.Entity {
	if len(things) == 0 {
		return nil
	}
	return things[0]
}

func namesOf[T any](all []T, name func(T) string) (names []string) {
	for _, v := range all {
		names = append(names, name(v))
	}
	return names
}

func (m *machine) need(*lua.LState) int {
	name := m.textArg(1)
	if m.rules.needs == nil {
		m.vm.Fail("this game has no needs")
	}
	level, err := m.rules.needs.Level(m.actor, name)
	if err != nil {
		m.vm.Fail("this game has no need named %.40q", name)
	}
	return m.push(lua.LNumber(level))
}

func (m *machine) protoArg(n int) *content.Proto {
	g, name := m.zone.Game(), m.textArg(n)
	proto := g.Proto(name)
	if proto == nil {
		m.vm.Charge(8 * len(g.Protos))
		m.vm.Fail("%s", unknown("thing", name, namesOf(g.Protos, func(p *content.Proto) string { return p.Name }), "print a thing's name to learn it"))
	}
	return proto
}

func (m *machine) cellArg(n int) grid.Cell {
	const edge = grid.MaxCoord - 1
	return grid.Cell{X: int32(m.wholeArg(n, -edge, edge)), Y: int32(m.wholeArg(n+1, -edge, edge)), Z: m.self.Cell().Z}
}

func (m *machine) rangeArg(n int) int32 { return int32(m.optionalWhole(n, 0, sim.Sight, sim.Sight)) }

func (m *machine) distance(to grid.Cell) int32 {
	return m.zone.Game().Moves.Distance(m.self.Cell(), to)
}

func (m *machine) inView(cell grid.Cell) bool {
	return grid.Eight.Distance(m.self.Cell(), cell) <= sim.Sight
}

// spot pays for each thing that is passed over, and for sorting those that are not.
func (m *machine) spot(centre grid.Cell, within int32, wanted func(*sim.Entity) bool) []*sim.Entity {
	if !m.inView(centre) {
		return nil
	}
	passed := 0
	found := m.zone.Spot(m.self, centre, within, func(e *sim.Entity) bool { passed++; return wanted(e) })
	m.vm.Charge(passed/4 + 4*len(found))
	return found
}

func (m *machine) find() []*sim.Entity {
	var proto *content.Proto
	if m.arg(1) != lua.LNil {
		proto = m.protoArg(1)
	}
	state := m.optionalText(3)
	return m.spot(m.self.Cell(), m.rangeArg(2), func(e *sim.Entity) bool {
		return (proto == nil || e.Proto() == proto) && (state == "" || e.State() == state)
	})
}

// known returns the thing with an id, if the person sees or carries it.
func (m *machine) known(id sim.ID) lua.LValue {
	if e := m.zone.Find(id); e != nil && (m.zone.InView(m.self, e) || slices.Contains(m.carried(), e)) {
		return m.thing(e)
	}
	return lua.LNil
}

// carried returns what is in the bag, and then what is worn.
func (m *machine) carried() []*sim.Entity {
	all := m.self.Bag()
	for _, slot := range m.zone.Game().WornSlots {
		if item := m.self.Worn(slot); item != nil {
			all = append(all, item)
		}
	}
	m.vm.Charge(len(all))
	return all
}

func (m *machine) tile(cell grid.Cell) *content.Tile {
	if m.vm.Charge(2); m.inView(cell) {
		if layer := m.zone.TopLayer(cell); layer != "" {
			return m.zone.Tile(cell, layer)
		}
	}
	return nil
}

// tilesArg reads the name of a tile, or a list of up to eight.
func (m *machine) tilesArg(n int) (tiles []*content.Tile) {
	g, names := m.zone.Game(), []lua.LValue{m.arg(n)}
	if t, ok := m.arg(n).(*lua.LTable); ok {
		names = nil
		for i := 1; i <= 9 && t.RawGetInt(i) != lua.LNil; i++ {
			names = append(names, t.RawGetInt(i))
		}
	}
	for i, v := range names {
		name, ok := v.(lua.LString)
		if !ok || i == 8 {
			m.wrong(n, "the name of a tile, or a list of up to 8")
		}
		if m.vm.ChargeBytes(len(name)); g.Tile(string(name)) == nil {
			m.vm.Fail("%s", unknown("tile", string(name), namesOf(g.DefinedTiles(), func(t *content.Tile) string { return t.Name }), "me:tile(x, y) tells a tile's name"))
		}
		tiles = append(tiles, g.Tile(string(name)))
	}
	return tiles
}

// nearestTile searches in growing squares, and takes the cell of a square that is most nearly straight ahead.
func (m *machine) nearestTile(l *lua.LState) int {
	wanted, here := m.tilesArg(1), m.self.Cell()
	for ring := range m.rangeArg(2) + 1 {
		for off := range ring + 1 {
			for _, d := range [...][2]int32{{ring, off}, {ring, -off}, {-ring, off}, {-ring, -off}, {off, ring}, {-off, ring}, {off, -ring}, {-off, -ring}} {
				if cell := (grid.Cell{X: here.X + d[0], Y: here.Y + d[1], Z: here.Z}); slices.Contains(wanted, m.tile(cell)) {
					l.Push(lua.LNumber(cell.X))
					l.Push(lua.LNumber(cell.Y))
					return 2
				}
			}
		}
	}
	return m.push(lua.LNil)
}

func (m *machine) heard(spoken bool) []sim.Heard {
	return slices.DeleteFunc(slices.Clone(m.self.Mind().Heard), func(h sim.Heard) bool { return (h.Speaker != "") != spoken })
}
