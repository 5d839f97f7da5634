package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// A Record is an entity and all that it holds, as saved or as sent to another zone.
// It has names where memory has indexes, so it outlives changes to the content.
// Its JSON is part of the save format.
type Record struct {
	ID    ID     `json:"id"`
	Proto string `json:"proto"`
	// Origin is set for a placement. Title, State and Vars are then only what differs from it.
	Origin *Origin `json:"origin,omitempty"`
	// Gone marks a placement that was removed in play.
	Gone bool `json:"gone,omitempty"`

	Cell   Spot     `json:"cell,omitzero"`
	Facing grid.Dir `json:"facing,omitempty"`
	Order  uint64   `json:"order,omitempty"`
	// A held item is in the bag slot Slot, or worn on Worn.
	Slot  int    `json:"slot,omitempty"`
	Worn  string `json:"worn,omitempty"`
	Count int64  `json:"count,omitempty"`

	Title  string      `json:"title,omitempty"`
	State  string      `json:"state,omitempty"`
	Hurt   int64       `json:"hurt,omitempty"`
	Vars   plain.Vars  `json:"vars,omitempty"`
	Timers []Timer     `json:"timers,omitempty"`
	Skills []Skill     `json:"skills,omitempty"`
	Talk   *Talk       `json:"talk,omitempty"`
	Panels []OpenPanel `json:"panels,omitempty"`
	Holds  []Record    `json:"holds,omitempty"`

	Components []Component `json:"components,omitempty"`
	Ignored    []string    `json:"ignored,omitempty"`
	Condition

	// Course is set for what is in a star system.
	Course   *Course           `json:"course,omitempty"`
	Handling *content.Handling `json:"handling,omitempty"`
	Look     string            `json:"look,omitempty"`

	Home   *Spot         `json:"home,omitempty"`
	Wander *int32        `json:"wander,omitempty"`
	Player *PlayerRecord `json:"player,omitempty"`
	Owner  *Owner        `json:"owner,omitempty"`
	// Possesses is the person that a character controls.
	Possesses ID `json:"possesses,omitempty"`
	// Tiles and Terrain are all that the record of a chunk's ground has, which has no prototype.
	Tiles   []Retiling `json:"tiles,omitempty"`
	Terrain *Terrain   `json:"terrain,omitempty"`
}

// A PlayerRecord is what only characters have.
type PlayerRecord struct {
	// Seq is the last command of that session that the zone dealt with.
	Session uint64 `json:"session,omitempty"`
	Seq     uint32 `json:"seq,omitempty"`
	// Role and Muted are those of its account when it was last connected.
	Role  string `json:"role,omitempty"`
	Muted string `json:"muted,omitempty"`
	// Present means that it has entered its zone and not left, so that its session can go on with no new arrival.
	Present bool `json:"present,omitempty"`
	// Now is its zone's time when this was written. Another zone shifts every time by the difference.
	Now Time `json:"now,omitempty"`
	// StepAt and ActAt are when it may next step and act.
	StepAt Time `json:"step_at,omitempty"`
	ActAt  Time `json:"act_at,omitempty"`
	// Ahead is how far its own clock is from its zone's.
	Ahead    Time `json:"ahead,omitempty"`
	CameFrom *Way `json:"came_from,omitempty"`
	// Stays means that it loads with its land, as a body.
	Stays bool `json:"stays,omitempty"`
}

// A Spot is a cell as saved: x, y and the floor.
type Spot [3]int32

func spotOf(c grid.Cell) Spot { return Spot{c.X, c.Y, c.Z} }

// Cell returns the cell.
func (s Spot) Cell() grid.Cell { return grid.Cell{X: s[0], Y: s[1], Z: s[2]} }

// Chunk returns the chunk with which the record loads. Removed placements, and
// characters whose bodies do not stay, have none and are found by id.
func (r *Record) Chunk() (key grid.Chunk, has bool) {
	if r.Course == nil {
		key = r.Cell.Cell().Chunk()
	}
	return key, (r.Player == nil || r.Player.Stays) && !r.Gone
}

// moveTo puts a character's record on a cell, at rest and out of any dock.
func (r *Record) moveTo(cell grid.Cell) { r.Cell, r.Course, r.Hidden = spotOf(cell), nil, false }

func (z *Zone) record(e *Entity) Record {
	r := Record{
		ID: e.id, Proto: e.proto.Name, Slot: e.slot.bag, Worn: e.slot.worn, Count: e.count,
		Title: e.title, State: e.stateName, Hurt: e.hurt, Vars: e.vars, Timers: e.timers, Skills: e.skills, Talk: e.talk, Wander: e.roam,
		Panels: e.panels, Components: e.savedComponents(), Ignored: e.ignored, Condition: e.Condition, Owner: e.owner,
	}
	if e.grounded {
		r.Cell, r.Order, r.Course = spotOf(e.Cell()), e.order, e.course.saved()
	}
	if r.Handling = e.handling; e.look != nil {
		r.Look = e.look.Name
	}
	if e.actor != nil {
		r.Facing = e.facing
	}
	for _, held := range e.holds {
		r.Holds = append(r.Holds, z.record(held))
	}
	r.Holds = append(r.Holds, e.inert...)
	switch {
	case e.player != nil:
		r.Proto, r.Possesses = e.player.look, e.wish
		p := e.player
		if len(z.playerRecords) == 0 {
			z.playerRecords = make([]PlayerRecord, 1+min(len(z.characters), 255))
		}
		r.Player, z.playerRecords = &z.playerRecords[0], z.playerRecords[1:]
		*r.Player = PlayerRecord{p.session, p.done, p.role, p.muted, !p.leaving, z.now, e.actor.stepAt, e.actor.actAt, p.ahead, p.cameFrom, z.keepsBodies()}
	case e.origin != nil:
		r.subtract(e.origin)
	case e.actor != nil:
		r.Home = new(spotOf(e.actor.home))
	}
	return r
}

// subtract leaves out of a record what its placement already says.
func (r *Record) subtract(p *content.Placement) {
	r.Origin, r.Count = &Origin{p.ID, spotOf(p.Cell)}, 0
	if r.Title == p.Title {
		r.Title = ""
	}
	if r.State == p.Proto.States[p.State].Name {
		r.State = ""
	}
	all := r.Vars
	r.Vars = slices.DeleteFunc(slices.Clone(all), func(v plain.Var) bool { return p.Vars.Get(v.Name) == v.Value })
	for _, v := range p.Vars {
		if all.Get(v.Name).Kind() == plain.KindNil {
			r.Vars = append(r.Vars, plain.Var{Name: v.Name})
		}
	}
}

// protoOf returns a record's prototype, or nil if it is gone or has become another kind of thing.
func (z *Zone) protoOf(r *Record) *content.Proto {
	p := cmp.Or(z.game.Proto(r.Proto), z.rules.boxes[r.Proto])
	if p == nil || (p.Kind == catalog.Item) != (r.Count > 0) {
		return nil
	}
	return p
}

// restore lays a record over a new entity, which is not yet in any index.
func (z *Zone) restore(e *Entity, r *Record) *Entity {
	e.stored = true
	e.cell, e.facing, e.order = r.Cell.Cell(), r.Facing, r.Order
	e.count, e.title, e.stateName = cmp.Or(r.Count, e.count), cmp.Or(r.Title, e.title), cmp.Or(r.State, e.stateName)
	e.hurt, e.timers, e.skills, e.talk, e.roam, e.panels = r.Hurt, r.Timers, r.Skills, r.Talk, r.Wander, r.Panels
	e.components, e.ignored, e.Condition, e.owner = attach(r.Components), r.Ignored, r.Condition, r.Owner
	if e.course, e.handling = r.Course, r.Handling; r.Look != "" {
		e.look = z.game.Proto(r.Look)
	}
	if e.wish = r.Possesses; e.origin == nil {
		e.vars = r.Vars
	} else {
		for _, v := range r.Vars {
			e.vars = e.vars.With(v.Name, v.Value)
		}
	}
	if e.actor != nil && e.origin == nil {
		e.actor.home = cmp.Or(r.Home, &r.Cell).Cell()
	}
	for i := range r.Holds {
		z.restoreHeld(e, &r.Holds[i])
	}
	return e
}

// restoreHeld gives a holder the item of a record, and returns it unless its prototype is gone.
func (z *Zone) restoreHeld(holder *Entity, r *Record) *Entity {
	proto := z.protoOf(r)
	if proto == nil {
		holder.inert = append(holder.inert, *r)
		return nil
	}
	held := z.restore(z.newEntity(r.ID, proto), r)
	held.stored, held.holder, held.slot = false, holder, slot{r.Slot, r.Worn}
	if !z.fits(held, held.slot) || holder.heldIn(held.slot) != nil {
		held.slot = aside
	}
	holder.holds = append(slices.Clip(holder.holds), held)
	return held
}

// shift moves a record's times from one zone's clock to another's.
func (r Record) shift(by Time) Record {
	r.Timers, r.Holds = slices.Clone(r.Timers), slices.Clone(r.Holds)
	for i := range r.Timers {
		r.Timers[i].Due += by
	}
	for i := range r.Holds {
		r.Holds[i] = r.Holds[i].shift(by)
	}
	if p := r.Player; p != nil {
		r.Player = &PlayerRecord{p.Session, p.Seq, p.Role, p.Muted, p.Present, p.Now + by, p.StepAt + by, p.ActAt + by, p.Ahead - by, p.CameFrom, p.Stays}
	}
	return r
}
