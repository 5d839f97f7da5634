package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/wire"
)

// Each player is told only of what their own radar picks up, so space has no areas.
// All of it goes on the soft stream, where a path never waits for the disk. What is
// durable about a thing, its being there included, is its guise: the zone keeps showing
// the old one until it hears that the new one is saved.

const (
	// timeEvery is how often a link is told the zone's time.
	timeEvery = 5 * second
	// maxNewContacts is how many things one player comes to see in a tick. The rest follow.
	maxNewContacts = 512
)

// A guise is what is durable about a thing that players see. Nobody sees one that has none.
type guise struct {
	There  bool `json:"there,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// Wrecked means that it was hidden or removed with no health left.
	Wrecked bool   `json:"wrecked,omitempty"`
	Value   uint32 `json:"value,omitempty"`
	Look    uint32 `json:"look,omitempty"`
	Name    string `json:"name,omitempty"`
}

// An aspect is a body as it is sent.
type aspect struct {
	ref uint32
	// news goes to those who have it as a contact.
	news    []byte
	remarks []remark
	// guise is as saved, and latest as it will be once all is.
	guise, latest guise
	// told is what the news have been of.
	told struct {
		path          *Course
		radius, wound uint32
	}
	// whole means that its news is a whole Contact.
	whole bool
}

// A remark is a message about a body, on the held stream. It is only for those who also see with, if that is set.
type remark struct {
	bytes []byte
	with  *body
}

// A pilot is what a character's link has been sent.
type pilot struct {
	link Link
	// contacts lie in the radar's lists, so they last only until the sweep after next.
	contacts []*body
	helm     wire.Helm
	// begun is set once it has been told the time and its helm.
	begun bool
}

type unveiling struct {
	tick  uint64
	body  *body
	guise guise
}

// radar is the part of a star system that tells players of it.
type radar struct {
	// unveilings wait for their tick to be saved.
	unveilings fifo[unveiling]
	sweeps     uint64
	// stirred holds the bodies with news or remarks, and flashes the bodiless places where effects play.
	stirred, flashes []*body
	// lists holds all players' contacts in the order of this tick's sweeps, and oldLists the last tick's.
	// That order changes little, so the processor fetches each list before it is wanted.
	lists, oldLists []*body
	// spoken is room for one player's contacts that have remarks.
	spoken []*body
	// ordered holds the ships whose players have given an order in this tick, and early their new paths.
	ordered []*Entity
	early   Part
}

func guiseOf(e *Entity) guise {
	wrecked := e.actor != nil && (e.Hidden || !e.exists) && e.wound() == 100
	if !e.exists || !e.grounded {
		return guise{Wrecked: wrecked}
	}
	g := guise{There: true, Hidden: e.Hidden, Wrecked: wrecked, Value: uint32(e.stateIndex()), Name: e.title}
	if e.isItem() {
		g.Value = uint32(e.count)
	}
	if e.look != nil {
		g.Look = uint32(e.look.Index + 1)
	}
	return g
}

func (b *body) wear(g guise) { b.guise, b.public = g, g.There && !g.Hidden }

func (s *space) stir(b *body) {
	if !b.stirred {
		b.stirred, s.stirred = true, append(s.stirred, b)
	}
}

// reveal makes a body known as it stands, for one that was loaded.
func (s *space) reveal(e *Entity) {
	b := e.body
	b.ref, b.latest = s.z.ref(e), guiseOf(e)
	b.wear(b.latest)
	b.noteTold()
}

func (b *body) noteTold() {
	if b.told.path, b.told.radius, b.told.wound = b.course, uint32(b.radius), 0; b.e.actor != nil {
		b.told.wound = b.e.wound()
	}
}

func (s *space) show(e *Entity) {
	z, b := s.z, e.body
	if b == nil {
		return
	}
	if g := guiseOf(e); g != b.latest && (g.There || b.latest.There) {
		b.latest = g
		s.unveilings.push(unveiling{z.tick, b, g})
		z.lasting()
	}
	if !b.filed {
		z.refs.release(e, z.tick)
		e.body = nil
		return
	}
	b.ref = z.ref(e)
	s.stir(b)
}

func (s *space) spread(sp *speech) {
	b := sp.about
	switch {
	case b == nil && sp.at != nil:
		// The id only keeps flashes in order.
		b = &body{at: *sp.at, details: &details{id: ID(len(s.flashes))}, absent: true}
		s.index.add(b)
		s.flashes = append(s.flashes, b)
	case b == nil:
		return
	}
	if b.docked && sp.text != "" {
		s.sayInStation(b, sp)
	}
	b.remarks = append(b.remarks, remark{sp.append(nil), sp.with})
	s.stir(b)
}

func (*space) look(e *Entity) {
	if e.player.fresh {
		e.body.pilot = pilot{link: e.player.link}
	}
}

func (*space) unlook(e *Entity) { e.body.pilot = pilot{} }

// answerEarly sends the players who gave orders their new paths, without waiting for the rest of the tick.
func (s *space) answerEarly() {
	out := s.z.out
	for _, e := range s.ordered {
		b := e.body
		if b == nil || !b.filed || !b.public || b.absent || !b.pilot.begun || b.told.path == nil || b.told.path.Path == b.course.Path {
			continue
		}
		// The tick must end by telling of the path, even if a handler puts the old one back.
		b.told.path = nil
		start := len(out.arena)
		out.arena = wire.Course{Ref: b.ref, Path: b.course.Path}.Append(out.arena)
		out.addLetter(&s.early, b.pilot.link, start)
	}
	if send := s.z.early; send != nil && len(s.early.Letters) > 0 {
		send(&s.early)
	}
	clear(s.ordered)
	s.ordered, s.early.Letters = s.ordered[:0], s.early.Letters[:0]
}

func (s *space) closeFrame() {
	z := s.z
	for s.unveilings.len() > 0 && s.unveilings.first().tick <= z.committed {
		u := s.unveilings.pop()
		u.body.wear(u.guise)
		u.body.whole = true
		s.stir(u.body)
	}
	for _, b := range s.stirred {
		if b.filed {
			s.report(b)
		}
	}
	if s.lists, s.oldLists = s.oldLists[:0], s.lists; len(z.links) > 0 {
		for b := range s.index.tour(func(b *body) bool { return b.piloted && b.pilot.link != 0 }) {
			s.sweep(b)
		}
	}
	for _, b := range s.stirred {
		b.stirred, b.whole, b.news, b.remarks = false, false, b.news[:0], nil
	}
	for _, b := range s.flashes {
		s.index.remove(b)
	}
	clear(s.stirred)
	s.stirred, s.flashes = s.stirred[:0], nil
}

// report encodes what has changed about a body, once for all who see it.
func (s *space) report(b *body) {
	was := b.told
	if b.noteTold(); b.whole || was.radius != b.told.radius {
		b.news = s.contact(b).Append(b.news)
		return
	}
	if was.path != b.course && (was.path == nil || was.path.Path != b.course.Path) {
		b.news = wire.Course{Ref: b.ref, Path: b.course.Path}.Append(b.news)
	}
	if was.wound != b.told.wound {
		b.news = wire.Hurt{Ref: b.ref, Wound: b.told.wound}.Append(b.news)
	}
}

func (s *space) contact(b *body) wire.Contact {
	p, g := b.e.proto, &b.guise
	return wire.Contact{
		Ref: b.ref, Proto: uint32(p.Index), Value: g.Value, Look: g.Look, Name: g.Name, Radius: b.told.radius, Wound: b.told.wound,
		Usable: s.z.usable(b.e), Landmark: b.landmark, Dockable: s.z.rules.Has(HookDock, p.Name), Hidden: g.Hidden, Path: b.course.Path,
	}
}

// sweep tells a player what has changed among their contacts.
func (s *space) sweep(own *body) {
	z, out, p := s.z, s.z.out, &own.pilot
	// The time must not wait, or it would be wrong.
	start, timed, helm := len(out.arena), !p.begun || (z.tick+uint64(own.id))%z.ticks(timeEvery) == 0, p.helm
	if timed {
		out.arena = wire.Time{Now: z.now}.Append(out.arena)
	}
	s.sweeps++
	first := len(s.lists)
	s.keepContacts(own)
	s.addContacts(own)
	p.contacts = slices.Clip(s.lists[first:])
	if h := s.helmOf(own); h != p.helm || !p.begun {
		p.helm, p.begun = h, true
		out.arena = h.Append(out.arena)
	}
	out.addSighting(&out.Soft, p.link, start, timed || helm != p.helm || len(own.news) > 0)

	start = len(out.arena)
	for _, b := range s.spoken {
		for _, r := range b.remarks {
			if r.with == nil || r.with.seenBy == s.sweeps {
				out.arena = append(out.arena, r.bytes...)
			}
		}
	}
	s.spoken = s.spoken[:0]
	out.addSighting(&out.Held, p.link, start, len(own.remarks) > 0)
}

func (s *space) keepContacts(own *body) {
	out, p, radar := s.z.out, &own.pilot, int64(own.radar)
	kept := s.lists
	for _, b := range p.contacts {
		if b != own && (!b.public || !b.absent && !b.shows(own.at, radar)) {
			if b.guise.Wrecked {
				out.arena = wire.Hurt{Ref: b.ref, Wound: 100}.Append(out.arena)
			}
			out.arena = wire.Lost{Ref: b.ref}.Append(out.arena)
			continue
		}
		if b.seenBy, kept = s.sweeps, append(kept, b); !b.stirred {
			continue
		}
		// One that is absent stays as it was last seen, until its going is saved.
		if !b.absent || b == own {
			out.arena = append(out.arena, b.news...)
		}
		if len(b.remarks) > 0 {
			s.spoken = append(s.spoken, b)
		}
	}
	s.lists = kept
}

func (s *space) addContacts(own *body) {
	out, e, radar := s.z.out, own.e, int64(own.radar)
	s.found = s.scan(s.found[:0], own)
	fresh := s.found[:0]
	for _, b := range s.found {
		if b.seenBy != s.sweeps && (b == own || (!b.absent || b.e == nil) && b.shows(own.at, radar)) {
			fresh = append(fresh, b)
		}
	}
	slices.SortFunc(fresh, func(a, b *body) int {
		return cmp.Or(cmp.Compare(squared(a.at.Sub(own.at)), squared(b.at.Sub(own.at))), cmp.Compare(a.ref, b.ref), cmp.Compare(a.id, b.id))
	})
	room := maxNewContacts
	for _, b := range fresh {
		if len(b.remarks) > 0 {
			s.spoken = append(s.spoken, b)
		}
		if b == own && b.guise.There || b.public && room > 0 {
			room--
			b.seenBy, s.lists = s.sweeps, append(s.lists, b)
			if out.arena = s.contact(b).Append(out.arena); b.id == e.target {
				out.arena = wire.Target{Ref: b.ref}.Append(out.arena)
			}
		}
	}
}

func (s *space) helmOf(own *body) wire.Helm {
	if p := &own.pilot; p.begun && !own.stirred && p.helm.Order <= wire.OrderTo {
		return p.helm
	}
	c := own.course
	h := wire.Helm{Order: c.Order, Radar: uint32(own.radar)}
	if c.Station != 0 {
		h.Order = wire.OrderDock
	}
	if id := cmp.Or(c.Target, c.Station); id != 0 {
		if t := s.z.entities[id]; t != nil && t.body != nil && t.body.seenBy == s.sweeps {
			h.Target = t.body.ref
		}
	}
	return h
}

func (s *space) retell(e *Entity) {
	out, p := s.z.out, &e.body.pilot
	start := len(out.arena)
	out.arena = wire.Time{Now: s.z.now}.Append(out.arena)
	for _, b := range p.contacts {
		if out.arena = s.contact(b).Append(out.arena); b.id == e.target {
			out.arena = wire.Target{Ref: b.ref}.Append(out.arena)
		}
	}
	out.arena = p.helm.Append(out.arena)
	out.addLetter(&out.Soft, e.player.link, start)
}
