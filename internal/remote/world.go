package remote

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// viewChunks is how many chunks a player sees.
const viewChunks = 3 * 3

// A World is what the player can see and what they are trying to do. It is only
// used inside [Session.With]. What its methods return is for reading.
type World struct {
	view
	now     time.Time
	name    string
	entered int
	visit   int
	// serial numbers lines, notices and revisions. It never repeats in a session.
	serial  uint64
	chat    []Line
	notices []Notice
	ignored []string
	out     outbox
	walker  walker
	arrived bool
	// watching is set in a replay, where the player is someone else and nothing is predicted.
	watching bool
}

// A view is all that an Enter forgets.
type view struct {
	space
	clock   zoneClock
	enter   wire.Enter
	catalog *catalog.Catalog
	zone    *catalog.Zone
	chunks  map[grid.Chunk]*Chunk
	things  map[uint32]*Thing
	stacks  map[grid.Cell][]*Thing
	bodies  map[uint32]*Body
	roster  roster
	// leaving lists the bodies to remove at the end of the batch, unless they come back in it.
	leaving []*Body
	// welcomed is set from a Welcome until its Enter.
	welcomed bool
	// occupied holds the cells of solid actors. It is nil until needed after a batch.
	occupied map[grid.Cell]bool
	items    []Item
	skills   []Skill
	vars     []wire.Var
	health   wire.Health
	page     *wire.Page
	panels   []*Panel
	menu     []wire.MenuEntry
	target   uint32
	card     *Card
	bagRev   uint64
	floats   []Float
	effects  []Effect
	cues     []Cue
	// music, if set, takes the place of the zone's.
	music *catalog.Sound
}

func newWorld(now time.Time) *World {
	return &World{now: now, view: newView(wire.Enter{}, emptyCatalog())}
}

func newView(enter wire.Enter, c *catalog.Catalog) view {
	zone := &catalog.Zone{TileW: grid.ChunkSize, TileH: grid.ChunkSize}
	if within(int(enter.Zone), c.Zones) {
		zone = &c.Zones[enter.Zone]
	}
	return view{
		enter: enter, catalog: c, zone: zone, space: space{contacts: map[uint32]*Contact{}}, clock: zoneClock{speed: fullSpeed},
		chunks: map[grid.Chunk]*Chunk{}, things: map[uint32]*Thing{},
		stacks: map[grid.Cell][]*Thing{}, bodies: map[uint32]*Body{},
	}
}

// A Chunk is the ground of one chunk. Its arrays are indexed by [grid.Cell.Index].
type Chunk struct {
	At grid.Chunk
	// Layers matches the zone's layers. One with no tiles here may be nil.
	Layers []*[grid.ChunkCells]catalog.TileRef
	// Flags holds [wire.FlagBlocked] and [wire.FlagLeads].
	Flags [grid.ChunkCells]uint8
	// Rev changes with the ground, and ThingRev with the objects and items on
	// it. Neither is ever 0 or repeats in a session, so both can key a cache.
	Rev, ThingRev uint64
}

// A Thing is an object, an item on the ground or an actor.
type Thing struct {
	Ref uint32
	// Proto and State are never nil. They point into the catalog, or at a blank
	// if the server named one that is not there.
	Proto *catalog.Proto
	State *catalog.State
	// Cell is where an object or item is. An actor's place is in its [Body].
	Cell grid.Cell
	// Count is an item's count, and 1 for anything else.
	Count uint32
	// Name is the thing's own name, or else its prototype's title.
	Name string
	// Named reports whether it has a name of its own, as players do.
	Named bool
	// Lying reports whether an actor has lain down.
	Lying bool
	// Worn is what an actor wears.
	Worn []*catalog.Proto
	// Usable reports whether a click on it means [World.GoUse], and not [World.Act].
	Usable bool
}

// An Item is something that the player holds or wears.
type Item struct {
	ID uint64
	// Slot counts through the bag from 0, then on through the catalog's worn slots.
	Slot int
	// Proto is never nil.
	Proto *catalog.Proto
	Count uint32
}

// A Skill is the player's standing in one skill.
type Skill struct {
	// Def is never nil.
	Def   *catalog.Skill
	Level uint32
	// XP is all experience so far. This level began at Floor, and the next begins at Next, which is 0 at the top.
	XP, Floor, Next uint64
}

// A Line is a line of chat.
type Line struct {
	// Serial grows from each line or notice to the next.
	Serial  uint64
	At      time.Time
	Channel wire.Channel
	// Ref is the speaker, or 0 if they spoke in another zone or visit.
	Ref        uint32
	Name, Text string
	// Label names a private channel.
	Label string
}

// A Notice is a sentence from the game to the player.
type Notice struct {
	// Serial grows from each line or notice to the next.
	Serial uint64
	At     time.Time
	Tone   wire.Tone
	Text   string
}

// Now returns the time of this call of [Session.With].
func (w *World) Now() time.Time { return w.now }

// Name returns the character's name.
func (w *World) Name() string { return w.name }

// Entered counts how often the world has been entered, and so forgotten.
func (w *World) Entered() int { return w.entered }

// Visit counts how often refs have taken on new meanings, as they do in a new zone.
func (w *World) Visit() int { return w.visit }

// Ready reports whether the player and the ground under them are known, or in space their ship and the time.
func (w *World) Ready() bool {
	if w.InSpace() {
		return w.Ship() != nil && w.clock.known
	}
	me := w.bodies[w.enter.You]
	return me != nil && w.things[me.Ref] != nil && w.chunks[me.Cell.Chunk()] != nil
}

// Surrounded reports whether all the chunks that a player sees have come. It
// counts them, because the view is slow to follow one who is just over a border.
func (w *World) Surrounded() bool {
	if !w.Ready() || w.InSpace() {
		return w.Ready()
	}
	seen, floor := 0, w.me().Cell.Z
	for at := range w.chunks {
		if at.Z == floor {
			seen++
		}
	}
	return seen >= viewChunks
}

// Catalog returns the game's definitions. It is never nil, and never changes; new content brings another.
func (w *World) Catalog() *catalog.Catalog { return w.catalog }

// CatalogHash returns the catalog's hash, which is empty until the world is entered.
func (w *World) CatalogHash() string { return w.enter.Catalog }

// Zone returns the zone that the player is in. It is never nil.
func (w *World) Zone() *catalog.Zone { return w.zone }

// You returns the ref of the player's actor.
func (w *World) You() uint32 { return w.enter.You }

// Chunk returns a chunk's ground, or nil if it is not in view.
func (w *World) Chunk(at grid.Chunk) *Chunk { return w.chunks[at] }

// Chunks yields the chunks in view, in no order.
func (w *World) Chunks() iter.Seq[*Chunk] { return maps.Values(w.chunks) }

// Tile returns the tile on one layer of a cell, and whether the cell is in view.
func (w *World) Tile(layer int, c grid.Cell) (tile catalog.TileRef, known bool) {
	chunk := w.chunks[c.Chunk()]
	if chunk == nil || !within(layer, chunk.Layers) || chunk.Layers[layer] == nil {
		return 0, chunk != nil
	}
	return chunk.Layers[layer][c.Index()], true
}

// Open reports whether a cell is in view, and neither its ground nor an object blocks it.
func (w *World) Open(c grid.Cell) bool {
	return w.flags(c)&wire.FlagBlocked == 0 &&
		!slices.ContainsFunc(w.stacks[c], func(t *Thing) bool { return t.State.Solid })
}

// solidActorAt is apart from Open because an actor blocks its cell, but not a diagonal past it.
func (w *World) solidActorAt(c grid.Cell) bool {
	if w.occupied == nil {
		w.occupied = map[grid.Cell]bool{}
		for thing, body := range w.Actors() {
			if thing.State.Solid && body.Ref != w.enter.You {
				w.occupied[body.Cell] = true
			}
		}
	}
	return w.occupied[c]
}

func (w *World) leads(c grid.Cell) bool { return w.flags(c)&wire.FlagLeads != 0 }

func (w *World) flags(c grid.Cell) uint8 {
	if chunk := w.chunks[c.Chunk()]; chunk != nil {
		return chunk.Flags[c.Index()]
	}
	return wire.FlagBlocked
}

// Thing returns the thing with a ref, or nil.
func (w *World) Thing(ref uint32) *Thing { return w.things[ref] }

// Things yields every thing in view, actors too, in no order.
func (w *World) Things() iter.Seq[*Thing] { return maps.Values(w.things) }

// ThingsAt returns the objects and items on a cell, the lowest first.
func (w *World) ThingsAt(c grid.Cell) []*Thing { return w.stacks[c] }

// Body returns the body of the actor with a ref, or nil.
func (w *World) Body(ref uint32) *Body { return w.bodies[ref] }

// Where returns the cell of a thing of any kind, and whether it is in view. A contact's is its position in whole units.
func (w *World) Where(ref uint32) (grid.Cell, bool) {
	if c := w.contacts[ref]; c != nil {
		return unitCell(c.Path.Pos(w.ZoneTime())), true
	}
	if body := w.bodies[ref]; body != nil {
		return body.Cell, true
	}
	if thing := w.things[ref]; thing != nil && thing.Proto.Kind != catalog.Creature {
		return thing.Cell, true
	}
	return grid.Cell{}, false
}

// Items returns what the player holds and wears, by slot.
func (w *World) Items() []Item { return w.items }

// Item returns the held item with an id, and whether there is one.
func (w *World) Item(id uint64) (Item, bool) {
	if i := slices.IndexFunc(w.items, func(it Item) bool { return it.ID == id }); i >= 0 {
		return w.items[i], true
	}
	return Item{}, false
}

// BagRev changes whenever the server sends the items anew.
func (w *World) BagRev() uint64 { return w.bagRev }

// Skills returns the player's skills.
func (w *World) Skills() []Skill { return w.skills }

// Vars returns the variables that the game shows to the player.
func (w *World) Vars() []wire.Var { return w.vars }

// Health returns the player's health. Max is 0 in a game that has none.
func (w *World) Health() wire.Health { return w.health }

// Page returns the open page of dialogue, or nil.
func (w *World) Page() *wire.Page { return w.page }

// Chat returns the last [MaxLog] lines of chat, the oldest first.
func (w *World) Chat() []Line { return w.chat }

// Notices returns the last [MaxLog] notices, the oldest first.
func (w *World) Notices() []Notice { return w.notices }
