package sim

import (
	"fmt"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/plain"
)

// An ID names an entity or a message for good, in every zone. Characters have ids
// below 2^40, which their accounts issue. Above that, bits 40 to 61 are the number
// of the zone that issued it. Bit 62 marks a placement's id, which is a hash.
type ID uint64

const (
	zoneShift      = 40
	placementBit   = ID(1) << 62
	maxVars        = 256
	maxVarName     = 64
	maxTextBytes   = 4096
	maxTitleRunes  = 64
	maxCallArgs    = 8
	maxZoneThings  = 1 << 21
	maxCellThings  = 64
	maxChunkThings = 8192
)

// IsCharacter reports whether an account issued the id.
func (id ID) IsCharacter() bool { return id < 1<<zoneShift }

func (z *Zone) id(n uint64) ID { return ID(z.number)<<zoneShift | ID(n) }

func (z *Zone) newID() ID {
	z.lastID++
	return z.id(z.lastID)
}

// An Entity is an object, an item or an actor.
type Entity struct {
	// What a step needs comes first, to lie in few lines of the cache.
	id    ID
	proto *content.Proto
	// actor is set for creatures, and player too for characters.
	actor  *actor
	player *player
	// possessor is the character whose player controls this person.
	possessor *Entity
	filed     filing
	shown     showing
	// changed is what has changed in this tick.
	changed change
	// stored means that it has a row; unsaved, that the row's soft state is old and is due to be saved.
	stored, unsaved bool
	// drifted means that a creature has only walked since it was saved.
	drifted bool
	// An actor that is scheduled wakes at dueAt.
	scheduled bool
	dueAt     Time
	state

	// body is set while it is in a star system, and until the tick that takes it out has ended.
	body *body
	// origin is the placement that it came from, if any.
	origin *content.Placement
	// grownAt is set for a generated object that has no row: it is saved in the terrain of that cell.
	grownAt *grid.Cell
	// inert holds items whose prototype is gone. They are saved again as they were.
	inert []Record
	// derived holds what packs have worked out from it.
	derived []any
	// tracedIn is the last handler that was searched for its moves.
	tracedIn uint64
	// agendaAt is its position among the timers, counted from 1.
	agendaAt int32
	// backlog is set while it catches up. Its timers are then in that agenda.
	backlog *backlog
	// reacting is set while the tick hands out reactions, if it has or had one.
	reacting bool
}

// state is the part of an entity that handlers change. Its slices and pointers
// are replaced, never written through, so a copy is enough to undo or to save it.
type state struct {
	exists bool
	// An entity is on a cell, or has a holder, or neither while it is being moved.
	grounded bool
	facing   grid.Dir
	cell     grid.Cell
	holder   *Entity
	hurt     int64
	Condition
	talk *Talk
	// roam, if set, replaces a creature's own wander range.
	roam *int32
	// bound is where it will travel when the tick ends.
	bound *content.Place
	// stateName may be one that the prototype has lost; then the first state stands in.
	stateName string

	order  uint64
	slot   slot
	holds  []*Entity
	count  int64
	title  string
	vars   plain.Vars
	timers []Timer
	skills []Skill
	panels []OpenPanel
	// components are sorted by name.
	components []*Attached
	// owner is set for a person that is no character, and retired for one that is ending for good.
	owner   *Owner
	retired bool
	// wish is the person that a character possesses, or waits to.
	wish ID
	// target is what an actor has picked out, and ignored whose chat a player does not want.
	target  ID
	ignored []string
	// course is set for what is in a star system. handling and look replace the prototype's there.
	course   *Course
	handling *content.Handling
	look     *content.Proto
}

func (z *Zone) newEntity(id ID, proto *content.Proto) *Entity {
	e := Entity{id: id, proto: proto, state: state{facing: grid.Down}}
	if proto.Kind != catalog.Creature {
		return new(e)
	}
	both := &struct {
		actor  actor
		entity Entity
	}{actor{brain: brain{wander: proto.Wander}}, e}
	both.entity.actor = &both.actor
	return &both.entity
}

// ID returns the entity's id.
func (e *Entity) ID() ID { return e.id }

// Proto returns the entity's prototype, which is nil for the zone's own entity.
func (e *Entity) Proto() *content.Proto { return e.proto }

// Exists reports whether the entity has not been removed.
func (e *Entity) Exists() bool { return e.exists }

// IsActor reports whether the entity is a creature or a character.
func (e *Entity) IsActor() bool { return e.actor != nil }

// IsPlayer reports whether the entity is a character.
func (e *Entity) IsPlayer() bool { return e.player != nil }

// Cell returns where the entity, or whatever holds it, stands.
func (e *Entity) Cell() grid.Cell {
	if e = e.root(); e.body != nil {
		// Flight does not keep cell up to date.
		return cellAt(e.body.at)
	}
	return e.cell
}

// Facing returns the direction in which the entity looks.
func (e *Entity) Facing() grid.Dir { return e.facing }

// Count returns the size of an item's stack, and 0 for anything else.
func (e *Entity) Count() int64 { return e.count }

// Title returns the name that players see.
func (e *Entity) Title() string {
	if e.title == "" && e.proto != nil {
		return e.proto.Title
	}
	return e.title
}

// State returns the name of the entity's state.
func (e *Entity) State() string { return e.proto.States[e.stateIndex()].Name }

// Var returns one of the entity's variables.
func (e *Entity) Var(name string) plain.Value { return e.vars.Get(name) }

func (e *Entity) stateIndex() int {
	if e.stateName == "" {
		return 0
	}
	return max(e.proto.State(e.stateName), 0)
}

func (e *Entity) isItem() bool { return e.proto != nil && e.proto.Kind == catalog.Item }

func (e *Entity) root() *Entity {
	for e.holder != nil {
		e = e.holder
	}
	return e
}

// Find returns the entity with that id if it is in a loaded part of this zone, or nil.
func (z *Zone) Find(id ID) *Entity { return z.entities[id] }

// SetState puts an object in another of its prototype's states.
func (z *Zone) SetState(e *Entity, name string) {
	if e.proto.State(name) < 0 {
		misuse("%s has no state %q", e.proto.Name, name)
	}
	if name != e.State() {
		z.edit(e, changedLook)
		e.stateName = name
		z.file(e)
	}
}

// SetTitle renames an entity. An empty title brings back the one it was defined with.
func (z *Zone) SetTitle(e *Entity, title string) {
	z.edit(e, changedLook)
	if e.title = names.CleanLine(title, maxTitleRunes); e.title == "" && e.origin != nil {
		e.title = e.origin.Title
	}
}

// SetVar sets one of an entity's variables. Setting nothing removes it.
func (z *Zone) SetVar(e *Entity, name string, v plain.Value) {
	if name == "" || len(name) > maxVarName {
		misuse("a variable's name must be 1 to %d bytes long", maxVarName)
	}
	checkValues(v)
	if v == e.vars.Get(name) {
		return
	}
	z.edit(e, changedVars)
	if e.vars = e.vars.With(name, v); len(e.vars) > maxVars {
		misuse("an entity may have %d variables", maxVars)
	}
}

// Spawn makes an object or a creature on a cell, or a stack of count items.
func (z *Zone) Spawn(proto *content.Proto, at content.Place, count int64) (*Entity, error) {
	return z.spawn(proto, at, count, nil)
}

func (z *Zone) spawn(proto *content.Proto, at content.Place, count int64, owner *Owner) (*Entity, error) {
	if err := z.geometry.checkRoom(at); err != nil {
		return nil, err
	}
	if proto.Index < 0 || z.land.Name == Shared {
		misuse("%s cannot be spawned here", proto.Name)
	}
	s := z.savepoint()
	var e *Entity
	if proto.Kind == catalog.Item {
		if count < 1 || count > proto.Stack {
			misuse("a stack of %s holds 1 to %d, not %d", proto.Name, proto.Stack, count)
		}
		e = z.mint(proto, count)
	} else {
		e = z.create(proto)
	}
	z.place(e, at)
	if e.actor != nil {
		e.actor.home, e.owner = at.Cell, owner
	}
	var err error
	if e.isItem() {
		err = z.made(e)
	}
	if err == nil {
		err = z.raiseWithin(trigger{HookAppear, proto.Name}, Event{Target: e})
	}
	if err != nil {
		z.rollBack(s)
		return nil, err
	}
	return e, nil
}

func (z *Zone) create(proto *content.Proto) *Entity {
	if len(z.entities) >= maxZoneThings {
		misuse("a zone may hold %d entities", maxZoneThings)
	}
	e := z.newEntity(z.newID(), proto)
	z.log(e, changedLook)
	e.exists = true
	z.file(e)
	return e
}

// Remove takes an entity out of the world for good, and destroys what it holds.
func (z *Zone) Remove(e *Entity) {
	if e.player != nil || e == z.self || e.proto == z.rules.owner {
		misuse("a character, a zone or a shared entity cannot be removed")
	}
	for len(e.holds) > 0 {
		z.Remove(e.holds[0])
	}
	for _, r := range e.inert {
		z.pending.tallies = r.AppendLosses(z.pending.tallies)
	}
	if e.isItem() && e.origin == nil {
		z.tally(e.proto.Name, -e.count)
		z.trace(Destroyed, e, 0, e.count)
	}
	z.dissolve(e)
}

// dissolve ends an entity without counting it, as when a stack joins another.
func (z *Zone) dissolve(e *Entity) {
	z.lift(e)
	e.exists = false
	z.file(e)
}

func checkValues(values ...plain.Value) { checkSizes(maxTextBytes, values) }

func checkSizes(limit int, values []plain.Value) {
	if len(values) > maxCallArgs {
		misuse("at most %d arguments can be saved", maxCallArgs)
	}
	for _, v := range values {
		if v.Size() > limit {
			misuse("a saved value may take %d bytes, not %d", limit, v.Size())
		}
	}
}

// A Misuse is the panic of a method that a handler called wrongly.
type Misuse string

func (m Misuse) Error() string { return string(m) }

func misuse(format string, args ...any) { panic(Misuse(fmt.Sprintf(format, args...))) }
