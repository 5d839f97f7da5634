package sim

import (
	"cmp"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// lingerFor is how long a character whose link broke waits for a new one.
const lingerFor = 30 * second

// A player is the part of a character that concerns whoever controls it.
type player struct {
	// link is 0 while nobody controls it; then it logs out at leaveAt.
	link    Link
	leaveAt Time
	// fresh means that the link has yet to be sent Enter.
	fresh bool

	session uint64
	// accepted is the last command that arrived, and done the last that was dealt with.
	accepted, done uint32
	role, muted    string
	// look names its prototype, and is kept while another stands in for one that is gone.
	look string
	// quietAt is when its allowance of chat is full again.
	quietAt Time
	// leaving is set once its leave handlers have run.
	leaving bool
	// away is set for a body that stays.
	away bool
	// missed holds what it was told while it had no link, as a traveller has none at first.
	missed []byte
	// ahead is how far its own clock is from the zone's.
	ahead    Time
	cameFrom *Way
	// askedAt is the tick that asked for its letters, until they come; askAgain means that more came since.
	askedAt  uint64
	askAgain bool
	// puppet is the person that it possesses, and afar that person's view.
	puppet *Entity
	afar   view
	screen
	view
}

// Role returns the role of the account that controls a character, or "".
func (e *Entity) Role() string {
	if e.player == nil {
		return ""
	}
	return e.player.role
}

func (z *Zone) attach(a Attach) {
	if e := z.entities[a.Character]; e != nil && !z.overslept(e) {
		z.resume(e, a)
		return
	}
	z.await(a)
}

// await asks the store where a character is.
func (z *Zone) await(a Attach) {
	earlier, asked := z.awaited[a.Character]
	if earlier.Link <= a.Link {
		z.awaited[a.Character] = a
	}
	if !asked {
		z.out.Characters = append(z.out.Characters, a.Character)
	}
}

// admit acts on the store's word of where a character is. Only the starting zone
// makes characters and takes in those whose zone is gone, so no two can.
func (z *Zone) admit(f FoundCharacter) {
	a, wanted := z.awaited[f.ID]
	if !wanted && !z.locate(f) {
		z.missPerson(f.ID)
	}
	if wanted && !z.geometry.ready() {
		z.out.Characters = append(z.out.Characters, f.ID)
		return
	}
	delete(z.awaited, f.ID)
	homeless := Land(z.game, f.Zone) == nil
	switch e := z.entities[f.ID]; {
	case !wanted || a.Link == 0 || f.Damaged || f.Retired:
	case e != nil && !z.overslept(e):
		z.resume(e, a)
	case e != nil:
		z.awaitBody(a, e.cell)
	case f.Zone == z.land.Name && f.Record != nil && f.Record.Player.Stays && z.keepsBodies():
		z.awaitBody(a, f.Record.Cell.Cell())
	case f.Zone == z.land.Name && f.Record != nil:
		z.arrive(*f.Record, &a)
	case homeless && z.game.Start.Zone == z.land.Name:
		r := Record{ID: f.ID, Proto: a.Look, Facing: grid.Down, Player: &PlayerRecord{}}
		if f.Record != nil {
			r = f.Record.shift(z.now - f.Record.Player.Now)
		}
		r.moveTo(z.game.Start.Cell)
		z.arrive(r, &a)
	case homeless:
		z.out.Handoffs = append(z.out.Handoffs, Handoff{a.Link, z.game.Start.Zone})
	default:
		z.out.Handoffs = append(z.out.Handoffs, Handoff{a.Link, f.Zone})
	}
}

// arrive brings a character into the zone. A traveller's link follows later, so a is nil.
func (z *Zone) arrive(r Record, a *Attach) {
	e := z.character(&r)
	e.player.leaveAt, e.player.leaving, e.grounded, e.Lying = z.now+lingerFor, false, true, false
	z.geometry.adopt(e)
	z.awaken(e)
	z.characters[e.id] = e
	z.mark(e, changedPlace|changedLook|changedBag)
	z.geometry.greet(e)
	z.actors.set(e, z.now)
	if a != nil {
		z.link(e, *a)
	}
	// To content, one who stays connected through a restart or a reload never left.
	if a == nil || !r.Player.Present || a.Session != r.Player.Session {
		z.fire(trigger{hook: HookEnter}, Event{Actor: e})
	}
}

// character makes the entity of a character's record.
func (z *Zone) character(r *Record) *Entity {
	look := z.game.Looks[0]
	if p := z.game.Proto(r.Proto); p != nil && p.Kind == look.Kind {
		look = p
	}
	e := z.restore(z.newEntity(r.ID, look), r)
	e.player = &player{look: cmp.Or(r.Proto, look.Name), session: r.Player.Session, done: r.Player.Seq, role: r.Player.Role, muted: r.Player.Muted}
	e.player.ahead, e.player.cameFrom, e.player.leaving = r.Player.Ahead, r.Player.CameFrom, !r.Player.Present
	e.actor.stepAt, e.actor.actAt, e.actor.wander = r.Player.StepAt, r.Player.ActAt, 0
	return e
}

func (z *Zone) link(e *Entity, a Attach) {
	p := e.player
	if a.Link < p.link {
		return
	}
	z.unlink(e)
	if p.session != a.Session {
		p.session, p.done, e.wish = a.Session, 0, 0
		z.dispossess(e)
		z.mark(e, changedPlace)
	}
	if e.title != a.Name {
		e.title = a.Name
		z.mark(e, changedLook)
	}
	p.link, p.fresh, p.accepted, p.role, p.leaveAt = a.Link, true, p.done, a.Role, 0
	if p.muted = a.Muted; a.Retire {
		z.pending.doomed = append(z.pending.doomed, e)
	}
	z.links[a.Link] = e
	z.out.Held.Watches = append(z.out.Held.Watches, Watch{Link: a.Link, Area: Everywhere, On: true})
	p.screen = screen{}
	z.mark(e.steered(), changedView|changedPanels)
	z.listPossessor(e)
	z.askPost(e)
}

// unlink takes a character from its link. It stops, since its player can no longer
// stop it; a client that resumes sends its waiting commands again.
func (z *Zone) unlink(e *Entity) {
	if p := e.player; p.link != 0 {
		z.closeView(p)
		z.geometry.unlook(e)
		delete(z.links, p.link)
		p.link = 0
		e.steered().actor.queue.clear()
		e.steered().actor.stop()
	}
}

func (z *Zone) detach(d Detach) {
	e := z.links[d.Link]
	if e == nil {
		if a, ok := z.awaited[d.Character]; ok && a.Link == d.Link {
			// The entry stays, since its load is still on the way.
			z.awaited[d.Character] = Attach{}
		}
		return
	}
	z.unlink(e)
	if e.player.leaveAt = z.now; !d.Logout {
		e.player.leaveAt += lingerFor
	}
	z.actors.set(e, z.now)
}

// Travel takes an entity to a place. Within the zone it is there at once. Only a
// character can go to another zone, and it leaves when the tick ends.
func (z *Zone) Travel(e *Entity, to content.Place) error {
	switch name, _ := MapName(to.Zone); {
	case !to.Cell.Valid() || z.game.Map(name) == nil:
		misuse("there is no cell %v in a zone %q", to.Cell, to.Zone)
	case !e.Tangible():
		misuse("only objects, items and actors can be moved")
	case !z.Holds(to.Zone) && e.player == nil:
		misuse("only characters can travel to another zone")
	case !z.game.Map(name).Inside(to.Cell):
		return errPastEdge
	case z.game.Map(name).System != nil && !inside(z.game.Map(name).System, to):
		return errOutside
	case !z.Holds(to.Zone):
		z.edit(e, changedPlace)
		e.bound = &to
		z.departing = append(z.departing, e)
		return nil
	}
	if e.player == nil {
		if err := z.geometry.checkRoom(to); err != nil {
			return err
		}
	}
	if e.actor == nil {
		z.place(z.own(e), to)
		return nil
	}
	z.edit(e, changedPlace)
	e.bound = nil
	z.geometry.put(e, to)
	z.file(e)
	return nil
}

func (z *Zone) overdue(e *Entity) bool {
	return e.player != nil && e.player.link == 0 && !e.player.away && e.player.leaveAt <= z.now
}

// depart sends off the tick's travellers and logs out those who are due to.
func (z *Zone) depart() {
	// A leave handler may send others off too, so the list can grow.
	for i := 0; i < len(z.departing); i++ { //nolint:intrange // a range would not see it grow
		e := z.departing[i]
		if !e.exists || e.bound == nil && !e.retired && !z.overdue(e) {
			continue
		}
		bound := e.bound
		if !e.player.away {
			z.fire(trigger{hook: HookLeave}, Event{Actor: e})
		}
		if e.bound == nil {
			e.bound = bound
		}
		z.geometry.dismiss(e)
		e.wish = 0
		stays := false
		switch e.player.leaving = true; {
		case e.retired:
			z.bury(e)
		case e.bound != nil:
			z.dispatch(e, *e.bound, e.player.away)
		case z.keepsBodies():
			stays = true
		case z.private():
			z.dispatch(e, z.wayOut(e), true)
		default:
			z.put(z.lasting(), e)
		}
		delete(z.characters, e.id)
		z.departedAt, z.endAt = z.tick, z.now+awaitReturn
		z.unlink(e)
		z.dispossess(e)
		z.dropView(e)
		if stays {
			z.leaveBody(e)
		} else {
			z.forget(e)
			z.mark(e, changedLook)
		}
	}
	clear(z.departing)
	z.departing = z.departing[:0]
}

// dispatch turns a character's row into a message, in one commit.
func (z *Zone) dispatch(e *Entity, to content.Place, asleep bool) {
	if _, private := MapName(to.Zone); !private {
		e.player.cameFrom = nil
	} else if !z.private() {
		e.player.cameFrom = &Way{z.land.Name, spotOf(e.Cell())}
	}
	r := z.record(e)
	r.moveTo(to.Cell)
	r.Talk, r.Player.Stays = nil, false
	if Land(z.game, to.Zone).System != nil {
		r.Course = courseTo(e, to)
	}
	z.post(Message{To: to.Zone, Traveller: &r, Asleep: asleep})
	c := z.lasting()
	c.Delete = append(c.Delete, e.id)
	if link := e.player.link; link != 0 {
		z.out.Handoffs = append(z.out.Handoffs, Handoff{link, to.Zone})
	}
}
