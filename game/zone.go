package game

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// A Zone is the map in which a handler runs.
type Zone struct {
	z    *sim.Zone
	turn uint64
}

func zoneOf(ev sim.Event) Zone { return Zone{ev.Zone, ev.Zone.Turn()} }

// live returns the zone, if the handle is still good. Every call costs a little
// work, so that a loop which only reads is stopped too.
func (z Zone) live() *sim.Zone {
	if z.z == nil || z.z.Turn() != z.turn {
		panic(sim.Misuse("this handle is empty or comes from an earlier handler; keep an id and find it again"))
	}
	z.z.Spend(1)
	return z.z
}

func (z Zone) wrap(e *sim.Entity) Entity { return Entity{z, e} }

func (z Zone) wrapAll(list []*sim.Entity) []Entity {
	all := make([]Entity, len(list))
	for i, e := range list {
		all[i] = z.wrap(e)
	}
	return all
}

// cell returns the cell of a place in this zone.
func (z Zone) cell(p Place) grid.Cell {
	if !z.live().Holds(p.Zone()) {
		panic(sim.Misuse(fmt.Sprintf("that place is in the zone %q, and this is %q", p.Zone(), z.Name())))
	}
	return p.p.Cell
}

// Name returns the zone's name, which is that of its map's file. A private copy's is "map@key".
func (z Zone) Name() string { return z.live().Map().Name }

// Map returns the name of the zone's map.
func (z Zone) Map() string {
	name, _ := sim.MapName(z.Name())
	return name
}

// Players returns the players who are in the zone, and not those who are [Actor.Away].
func (z Zone) Players() []Actor {
	var all []Actor
	for _, e := range z.live().Players() {
		all = append(all, Actor{z.wrap(e)})
	}
	return all
}

// Now returns how long the zone has run, over all restarts.
func (z Zone) Now() time.Duration { return time.Duration(z.live().Now()) * time.Millisecond }

// Tick returns the length of the zone's tick.
func (z Zone) Tick() time.Duration { return z.live().Map().Tick }

// Roll returns a number from low to high, both included, from the zone's dice.
func (z Zone) Roll(low, high int64) int64 {
	if sides := high - low + 1; low <= high && sides > 0 {
		return low + z.live().Roll(sides)
	}
	panic(sim.Misuse(fmt.Sprintf("cannot roll from %d to %d", low, high)))
}

// Self returns an entity that stands for the zone. It has variables and timers and
// nothing else, and is never unloaded.
func (z Zone) Self() Entity { return z.wrap(z.live().Self()) }

// Cell returns a place in this zone.
func (z Zone) Cell(x, y, floor int) Place {
	c := grid.Cell{X: int32(x), Y: int32(y), Z: int32(floor)}
	if int(c.X) != x || int(c.Y) != y || int(c.Z) != floor || !c.Valid() {
		panic(sim.Misuse(fmt.Sprintf("(%d, %d) on floor %d is outside the world", x, y, floor)))
	}
	return Place{content.Place{Zone: z.Name(), Cell: c}}
}

// Inside reports whether a place of this zone is within the edge of the world.
func (z Zone) Inside(p Place) bool { return z.live().Map().Inside(z.cell(p)) }

// Open reports whether an actor could step onto a place. Land that nobody is near is not open.
// All within a star system is.
func (z Zone) Open(p Place) bool { return z.live().Bears(z.here(p)) }

// Layers returns the names of the map's layers, from the bottom up.
func (z Zone) Layers() []string { return slices.Clone(z.live().Map().Layers) }

// Tile returns the tile on a layer of the map at a place, if there is one and its land is loaded.
func (z Zone) Tile(p Place, layer string) (Tile, bool) {
	t := z.live().Tile(z.cell(p), layer)
	return Tile{t}, t != nil
}

// TopLayer returns the layer of the tile that one stands on at a place, which is the highest
// beneath the roofs. It is "" if there is none, or its land is not loaded.
func (z Zone) TopLayer(p Place) string { return z.live().TopLayer(z.cell(p)) }

// SetTile changes the map for good; the zero Tile clears the cell. An actor who can
// no longer stand there moves aside. It is refused on land that is not loaded.
func (z Zone) SetTile(p Place, layer string, t Tile) error {
	return z.live().SetTile(z.cell(p), layer, t.t)
}

// Near returns what stands within a distance of a place, up to 32 steps or 1,000 units of space: nearest
// first, and bottom to top on one cell.
func (z Zone) Near(p Place, distance int) []Entity {
	return z.wrapAll(z.live().Near(z.here(p), int32(min(max(distance, -1), grid.MaxCoord))))
}

// Survey returns the things of one kind in the square that reaches up to 32 cells from a place, nearest
// first. It costs less than Near among many others, and is refused unless all that land is loaded.
func (z Zone) Survey(kind Proto, p Place, cells int) ([]Entity, error) {
	found, err := z.live().Survey(kind.p, z.cell(p), int32(min(max(cells, 0), grid.MaxCoord)))
	return z.wrapAll(found), err
}

// Find returns the entity with an id, if it is in this zone and its land is loaded.
func (z Zone) Find(id ID) (Entity, bool) {
	e := z.live().Find(sim.ID(id))
	return z.wrap(e), e != nil
}

// Placed returns the thing to which the map gives that id, if it still exists and its land is loaded.
func (z Zone) Placed(id string) (Entity, bool) {
	e := z.live().Placed(id)
	return z.wrap(e), e != nil
}

// Lookup returns the object, item or creature of a name that is known only in
// play, such as one from a variable. Otherwise prefer the [Registry], which finds
// a wrong name before the game starts. It also finds a prototype by a name in its was.
func (z Zone) Lookup(name string) (Proto, bool) {
	g := z.live().Game()
	p := g.Proto(cmp.Or(g.Renames.Protos[name], name))
	return Proto{p}, p != nil
}

// Spawn makes an object or a creature. It is refused on a cell that holds 64 things, and outside a star system.
func (z Zone) Spawn(proto Proto, at Place) (Entity, error) { return z.SpawnStack(proto, 1, at) }

// SpawnStack is Spawn for a stack of items, which must fit one slot.
func (z Zone) SpawnStack(item Proto, count int64, at Place) (Entity, error) {
	e, err := z.live().Spawn(item.p, z.here(at), count)
	return z.wrap(e), err
}

// Send has the zone of that name run a message's handler, once this tick is saved.
func (z Zone) Send(zone string, m Message, args ...Value) {
	z.live().Send(zone, m.name, Args(args).plain())
}

// Try runs a part of a handler. If that is refused, it alone is undone, and reason says why.
// Use it in a timer, whose refusals nobody is told.
//
//holm:go
func (z Zone) Try(part func() error) (reason string, refused bool) { return z.live().Attempt(part) }

// Work charges the handler for work of its own, in units of about one call to this
// package. A handler is stopped and undone at 50,000.
func (z Zone) Work(units int) { z.live().Spend(min(max(units, 0), 1<<30)) }

// Log writes a line to the server's log, even if the handler is then undone.
func (z Zone) Log(text string) { z.live().Log(text) }
