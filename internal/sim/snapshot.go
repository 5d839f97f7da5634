package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
)

// A Snapshot is all that a zone has in memory between two ticks. With the same
// content and inputs, a zone restored from it does exactly what the original does.
// It shares nothing that the zone will change. Its JSON is part of a recording.
type Snapshot struct {
	Number     uint32 `json:"number"`
	Epoch      uint64 `json:"epoch"`
	Head       Head   `json:"head"`
	Committed  uint64 `json:"committed"`
	SavedAt    Time   `json:"saved_at"`
	DurableAt  uint64 `json:"durable_at"`
	EndAt      Time   `json:"end_at,omitempty"`
	DepartedAt uint64 `json:"departed_at,omitempty"`

	// Entities are those on the ground, by id.
	Entities  []EntitySnapshot `json:"entities,omitempty"`
	Chunks    []chunkSnapshot  `json:"chunks,omitempty"`
	Awaited   map[ID]Attach    `json:"awaited,omitempty"`
	Stranded  []ID             `json:"stranded,omitempty"`
	Unsaved   []dueEntity      `json:"unsaved,omitempty"`
	Idle      []dueChunk       `json:"idle,omitempty"`
	Refs      [2]poolSnapshot  `json:"refs"`
	Reactions []owedReaction   `json:"reactions,omitempty"`
	Space     *spaceSnapshot   `json:"space,omitempty"`
	Backlogs  [][]ID           `json:"backlogs,omitempty"`
	ToMake    []LoadedChunk    `json:"to_make,omitempty"`
	Turns     turnsSnapshot    `json:"turns,omitzero"`
}

type owedReaction struct {
	ID   ID   `json:"id"`
	Hook Hook `json:"hook"`
}

// An EntitySnapshot is a record, and what a save leaves out.
type EntitySnapshot struct {
	Record
	Ref     uint32         `json:"ref"`
	Stored  bool           `json:"stored,omitempty"`
	Unsaved bool           `json:"unsaved,omitempty"`
	Drifted bool           `json:"drifted,omitempty"`
	Actor   *actorSnapshot `json:"actor,omitempty"`
	// Link is that of a character who is being played.
	Link Link          `json:"link,omitempty"`
	Seat *seatSnapshot `json:"seat,omitempty"`
}

type actorSnapshot struct {
	Due      *Time      `json:"due,omitempty"`
	Queue    []Command  `json:"queue,omitempty"`
	StepAt   Time       `json:"step_at,omitempty"`
	ActAt    Time       `json:"act_at,omitempty"`
	Walking  bool       `json:"walking,omitempty"`
	Goal     Spot       `json:"goal,omitzero"`
	Route    []grid.Dir `json:"route,omitempty"`
	Detours  int8       `json:"detours,omitempty"`
	Using    ID         `json:"using,omitempty"`
	UsedAt   Time       `json:"used_at,omitempty"`
	StrollAt Time       `json:"stroll_at,omitempty"`
	ThinkAt  Time       `json:"think_at,omitempty"`
	Listener ID         `json:"listener,omitempty"`
	Thoughts int64      `json:"thoughts,omitempty"`
	Target   ID         `json:"target,omitempty"`
	Leader   ID         `json:"leader,omitempty"`
	Within   int32      `json:"within,omitempty"`
	RestAt   Time       `json:"rest_at,omitempty"`
}

type seatSnapshot struct {
	LeaveAt  Time              `json:"leave_at,omitempty"`
	Accepted uint32            `json:"accepted,omitempty"`
	QuietAt  Time              `json:"quiet_at,omitempty"`
	RedrawAt Time              `json:"redraw_at,omitempty"`
	Missed   []byte            `json:"missed,omitempty"`
	Panels   map[string][]byte `json:"panels,omitempty"`
	Centre   grid.Chunk        `json:"centre"`
	Sent     [9]bool           `json:"sent"`
	Behind   bool              `json:"behind,omitempty"`
	AskedAt  uint64            `json:"asked_at,omitempty"`
	AskAgain bool              `json:"ask_again,omitempty"`
	Away     bool              `json:"away,omitempty"`
	// Puppet is the person that it possesses, and Afar has the Centre and Sent of that person's view.
	Puppet ID            `json:"puppet,omitempty"`
	Afar   *seatSnapshot `json:"afar,omitempty"`
}

type chunkSnapshot struct {
	Key       grid.Chunk `json:"key"`
	Loading   bool       `json:"loading,omitempty"`
	Outdated  []ID       `json:"outdated,omitempty"`
	Retilings []Retiling `json:"retilings,omitempty"`
	IdleSince Time       `json:"idle_since,omitempty"`
	Touched   uint64     `json:"touched,omitempty"`
	Letters   []Message  `json:"letters,omitempty"`
	Closing   bool       `json:"closing,omitempty"`
	Terrain   *Terrain   `json:"terrain,omitempty"`
	Stirred   Time       `json:"stirred,omitempty"`
}

type dueEntity struct {
	ID  ID   `json:"id"`
	Due Time `json:"due"`
}

type dueChunk struct {
	Key grid.Chunk `json:"key"`
	Due Time       `json:"due"`
}

type poolSnapshot struct {
	Next uint32 `json:"next"`
	// Freed holds a ref and the tick that freed it.
	Freed [][2]uint64 `json:"freed,omitempty"`
}

// Snapshot copies the zone. Call it between ticks.
func (z *Zone) Snapshot() *Snapshot {
	s := &Snapshot{
		Number: z.number, Epoch: z.epoch, Head: z.head(), Committed: z.committed, SavedAt: z.savedAt, DurableAt: z.durableAt,
		EndAt: z.endAt, DepartedAt: z.departedAt, Awaited: maps.Clone(z.awaited), Refs: [2]poolSnapshot{z.refs.actors.snapshot(), z.refs.things.snapshot()},
		Space: z.space.snapshot(), Backlogs: z.catchUp.snapshot(), ToMake: slices.Clone(z.toMake.all()), Turns: z.turns.snapshot(),
	}
	for _, c := range z.chunks {
		s.Chunks = append(s.Chunks, chunkSnapshot{c.key, !c.loaded(), slices.Sorted(maps.Keys(c.outdated)), c.retilings, c.idleSince, c.touched, slices.Clone(c.letters), c.closing, c.generated, c.stirredUntil})
		for _, e := range c.things {
			s.Entities = append(s.Entities, z.snapshotOf(e))
		}
	}
	slices.SortFunc(s.Entities, func(a, b EntitySnapshot) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(s.Chunks, func(a, b chunkSnapshot) int {
		return cmp.Or(cmp.Compare(a.Key.Z, b.Key.Z), cmp.Compare(a.Key.Y, b.Key.Y), cmp.Compare(a.Key.X, b.Key.X))
	})
	for _, e := range z.stranded {
		s.Stranded = append(s.Stranded, livingID(e))
	}
	for _, r := range z.reactions.all() {
		s.Reactions = append(s.Reactions, owedReaction{livingID(r.entity), r.hook})
	}
	for _, u := range z.unsaved.all() {
		s.Unsaved = append(s.Unsaved, dueEntity{livingID(u.entity), u.due})
	}
	for _, idle := range z.idle.all() {
		s.Idle = append(s.Idle, dueChunk{idle.chunk.key, idle.checkAt})
	}
	return s
}

// departed stands for an entity that is no longer in memory, even if another with its id now is.
const departed = ^ID(0)

func livingID(e *Entity) ID {
	if !e.exists {
		return departed
	}
	return e.id
}

func (p *refPool) snapshot() poolSnapshot {
	s := poolSnapshot{Next: p.next}
	for _, f := range p.freed.all() {
		s.Freed = append(s.Freed, [2]uint64{uint64(f.ref), f.tick})
	}
	return s
}

func (z *Zone) snapshotOf(e *Entity) EntitySnapshot {
	s := EntitySnapshot{Record: z.record(e), Ref: e.shown.ref, Stored: e.stored, Unsaved: e.unsaved, Drifted: e.drifted}
	if a := e.actor; a != nil {
		s.Actor = &actorSnapshot{
			Queue: slices.Clone(a.queue.all()), StepAt: a.stepAt, ActAt: a.actAt,
			Walking: a.walking, Goal: spotOf(a.goal), Route: slices.Clone(a.route.all()), Detours: a.detours,
			UsedAt: a.usedAt, StrollAt: a.strollAt, ThinkAt: a.thinkAt, Listener: a.listener,
			Thoughts: a.thoughts, Target: e.target, Leader: a.leader, Within: a.within, RestAt: a.restAt,
		}
		if e.scheduled {
			s.Actor.Due = new(e.dueAt)
		}
		if a.using != nil {
			s.Actor.Using = livingID(a.using)
		}
	}
	if p := e.player; p != nil {
		s.Link = p.link
		s.Seat = &seatSnapshot{
			LeaveAt: p.leaveAt, Accepted: p.accepted, QuietAt: p.quietAt, RedrawAt: p.redrawAt,
			Missed: slices.Clone(p.missed), Panels: maps.Clone(p.sent), Centre: p.centre,
			Behind: p.behind, AskedAt: p.askedAt, AskAgain: p.askAgain, Away: p.away,
		}
		for i, sight := range p.sights {
			s.Seat.Sent[i] = sight.sent
		}
		if p.puppet != nil {
			s.Seat.Puppet, s.Seat.Afar = p.puppet.id, &seatSnapshot{Centre: p.afar.centre}
			for i, sight := range p.afar.sights {
				s.Seat.Afar.Sent[i] = sight.sent
			}
		}
	}
	return s
}

// Restore makes a zone from a snapshot, and the content that it was taken with.
// The snapshot supplies cfg's Number, Epoch and Head.
func Restore(cfg Config, s *Snapshot) (z *Zone, err error) {
	// A snapshot comes from a file, so any part of it may contradict the rest.
	defer func() {
		if v := recover(); v != nil {
			z, err = nil, fmt.Errorf("the snapshot does not fit its game: %v", v)
		}
	}()
	cfg.Number, cfg.Epoch, cfg.Head = s.Number, s.Epoch, s.Head
	z = New(cfg)
	z.committed, z.savedAt, z.durableAt = s.Committed, s.SavedAt, s.DurableAt
	z.endAt, z.departedAt = s.EndAt, s.DepartedAt
	maps.Copy(z.awaited, s.Awaited)
	z.refs.actors, z.refs.things = s.Refs[0].pool(), s.Refs[1].pool()

	for _, cs := range s.Chunks {
		z.chunks[cs.Key] = &chunk{key: cs.Key, retilings: cs.Retilings, idleSince: cs.IdleSince, touched: cs.Touched, letters: slices.Clone(cs.Letters), closing: cs.Closing, generated: cs.Terrain, stirredUntil: cs.Stirred}
	}
	courses := s.Space.courses()
	for i := range s.Entities {
		z.restoreEntity(&s.Entities[i], courses[s.Entities[i].ID])
	}
	if z.space != nil {
		z.space.restore(s.Space)
	}
	for _, cs := range s.Chunks {
		z.restoreChunk(cs)
	}
	for i := range s.Entities {
		z.restoreActor(&s.Entities[i])
	}
	z.toMake.items = slices.Clone(s.ToMake)
	z.restoreBacklogs(s.Backlogs)
	z.turns.restore(s.Turns)
	for _, id := range s.Stranded {
		z.stranded = append(z.stranded, z.findOrDeparted(id))
	}
	for _, r := range s.Reactions {
		z.reactions.push(reaction{z.findOrDeparted(r.ID), r.Hook})
	}
	for _, u := range s.Unsaved {
		z.unsaved.push(unsavedEntity{z.findOrDeparted(u.ID), u.Due})
	}
	for _, idle := range s.Idle {
		z.chunks[idle.Key].queued = true
		z.idle.push(idleChunk{z.chunks[idle.Key], idle.Due})
	}
	return z, nil
}

func (z *Zone) findOrDeparted(id ID) *Entity { return cmp.Or(z.entities[id], &Entity{}) }

func (s poolSnapshot) pool() refPool {
	p := refPool{next: s.Next}
	for _, f := range s.Freed {
		p.freed.push(freedRef{uint32(f[0]), f[1]})
	}
	return p
}

func (z *Zone) restoreChunk(s chunkSnapshot) {
	c := z.chunks[s.Key]
	if !s.Loading {
		z.survey(c)
		z.replant(c)
		return
	}
	c.outdated = map[ID]bool{}
	for _, id := range s.Outdated {
		c.outdated[id] = true
	}
}

func (z *Zone) restoreEntity(s *EntitySnapshot, course *Course) {
	var e *Entity
	if s.Player != nil {
		e = z.character(&s.Record)
	} else {
		e, _ = z.revive(&s.Record)
	}
	e.grounded, e.stored, e.unsaved, e.shown.ref = true, s.Stored, s.Unsaved, s.Ref
	e.drifted, e.course = s.Drifted, course
	z.awaken(e)
	if e.noteShown(); s.Ref != 0 {
		z.refs.entities[s.Ref] = e
	}
}

func (z *Zone) restoreActor(s *EntitySnapshot) {
	e := z.entities[s.ID]
	if a, from := e.actor, s.Actor; a != nil {
		a.queue, a.route = fifo[Command]{items: slices.Clone(from.Queue)}, fifo[grid.Dir]{items: slices.Clone(from.Route)}
		a.stepAt, a.actAt, a.usedAt, a.strollAt, a.thinkAt = from.StepAt, from.ActAt, from.UsedAt, from.StrollAt, from.ThinkAt
		a.walking, a.goal, a.detours, a.listener = from.Walking, from.Goal.Cell(), from.Detours, from.Listener
		a.thoughts, e.target, a.leader, a.within, a.restAt = from.Thoughts, from.Target, from.Leader, from.Within, from.RestAt
		if from.Using != 0 {
			a.using = z.findOrDeparted(from.Using)
		}
		if from.Due != nil {
			z.actors.set(e, *from.Due)
		}
	}
	if e.player != nil {
		z.restoreSeat(e, s.Link, s.Seat)
	}
}

func (z *Zone) restoreSeat(e *Entity, link Link, s *seatSnapshot) {
	p := e.player
	p.leaveAt, p.accepted, p.quietAt, p.redrawAt = s.LeaveAt, s.Accepted, s.QuietAt, s.RedrawAt
	p.missed, p.sent, p.centre = slices.Clone(s.Missed), maps.Clone(s.Panels), s.Centre
	if p.away = s.Away; p.away {
		return
	}
	p.behind, p.askedAt, p.askAgain, z.characters[e.id] = s.Behind, s.AskedAt, s.AskAgain, e
	if p.link = link; link != 0 {
		z.links[link] = e
	}
	z.geometry.restoreView(e, s)
	if z.listPossessor(e); s.Puppet != 0 {
		p.puppet = z.entities[s.Puppet]
		p.puppet.possessor = e
		z.geometry.restoreView(p.puppet, s.Afar)
	}
}

// Retell returns what a link would need to be sent to start watching now, from
// Enter on, or nil if the zone has no such link. It changes nothing. Call it between ticks.
func (z *Zone) Retell(link Link) *Output {
	e := z.links[link]
	if e == nil {
		return nil
	}
	out, p := &Output{Tick: z.tick}, e.player
	e = e.steered()
	out.Held.Watches = []Watch{{Link: link, Area: Everywhere, On: true}}
	for _, open := range e.panels {
		p.redrawn = append(p.redrawn, p.sent[open.Name]...)
	}
	z.out, p.fresh = out, true
	z.writeLetters(e)
	z.geometry.retell(e)
	z.out = nil
	return out
}
