package world

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// In a cluster a seat has two ends. The gateway's node has the [Seat], whose [Carrier]
// follows the character from zone to zone. The zone's node has a [Guest] for each stay.

// A Carrier takes a seat's doings to its zone. Its methods are called under the seat's lock.
type Carrier interface {
	// Enter starts it, and Restand changes the role and the muting that it was entered with.
	Enter(sim.Attach)
	Restand(role, muted string)
	Send(sim.Command)
	Leave(logout bool)
	Zone() string
}

// Evict takes the seat away, and tells its gateway why.
func (s *Seat) Evict(why wire.Goodbye) {
	s.Leave(false)
	s.evict(why)
}

// A Visit is a request for a link in one zone.
type Visit struct {
	Zone   string
	Attach sim.Attach
	// Of two visits in one session, that with the greater Rank is the later.
	Rank int64
	// One of these ends the visit, unless [Guest.Leave] does. They are called from any goroutine.
	Evict func(wire.Goodbye)
	Move  func(zone string)
}

// A Guest is a link in one zone, for a seat on any node.
type Guest struct {
	visit Visit
	host  *host
	// seat is in none of the world's lists. It meters the commands.
	seat Seat
}

type guests struct {
	mu          sync.Mutex
	byLink      map[sim.Link]*Guest
	byCharacter map[sim.ID]*Guest
}

func (all *guests) of(character sim.ID) *Guest {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byCharacter[character]
}

func (all *guests) at(link sim.Link) *Guest {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byLink[link]
}

// Guests returns the characters that are played in this node's zones of a cluster, by id.
func (w *World) Guests() []sim.ID {
	w.guests.mu.Lock()
	defer w.guests.mu.Unlock()
	return slices.Sorted(maps.Keys(w.guests.byCharacter))
}

// NewGuest gives a visit a link of this node's. It returns nil if the zone is not here.
func (w *World) NewGuest(v Visit) *Guest {
	h := w.edition.Load().leased(v.Zone)
	if h == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastLink++
	v.Attach.Link = w.lastLink
	return &Guest{visit: v, host: h, seat: Seat{world: w, attach: v.Attach}}
}

// Link returns the address of the guest's output.
func (g *Guest) Link() sim.Link { return g.seat.Link() }

// Send is [Seat.Send].
func (g *Guest) Send(c sim.Command) { g.seat.Send(c) }

// Restand changes the player's role and muting.
func (g *Guest) Restand(role, muted string) { g.seat.restand(Order{Role: role, Muted: &muted}) }

// Enter takes control of the character, unless a later visit has it. After Leave it does nothing.
func (g *Guest) Enter() {
	if loser := g.sit(); loser != nil {
		loser.evict(Replaced, false)
	}
}

func (g *Guest) sit() (loser *Guest) {
	all, a := &g.seat.world.guests, g.visit.Attach
	all.mu.Lock()
	defer all.mu.Unlock()
	g.seat.mu.Lock()
	defer g.seat.mu.Unlock()
	old := all.byCharacter[a.Character]
	switch {
	case g.seat.left:
		return nil
	case old != nil && cmp.Or(cmp.Compare(old.visit.Attach.Session, a.Session), cmp.Compare(old.visit.Rank, g.visit.Rank)) > 0:
		return g
	case all.byLink == nil:
		all.byLink, all.byCharacter = map[sim.Link]*Guest{}, map[sim.ID]*Guest{}
	}
	all.byLink[a.Link], all.byCharacter[a.Character] = g, g
	g.seat.setHost(g.host)
	g.host.post(func(in *sim.Input) { in.Attaches = append(in.Attaches, a) })
	return old
}

// Leave is [Seat.Leave].
func (g *Guest) Leave(logout bool) {
	all, character := &g.seat.world.guests, g.visit.Attach.Character
	all.mu.Lock()
	delete(all.byLink, g.Link())
	if all.byCharacter[character] == g {
		delete(all.byCharacter, character)
	}
	g.seat.leave(logout)
	all.mu.Unlock()
}

func (g *Guest) evict(why wire.Goodbye, logout bool) {
	g.Leave(logout)
	g.visit.Evict(why)
}

func (g *Guest) move(zone string) {
	g.Leave(false)
	g.visit.Move(zone)
}
