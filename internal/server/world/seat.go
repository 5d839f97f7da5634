package world

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// Replaced is what a connection is told when another takes its character over.
var Replaced = wire.Goodbye{Reason: wire.ReasonReplaced, Text: "This character was entered from somewhere else."}

// A Seat is one connection's control of a character. It follows the character from zone to zone.
type Seat struct {
	Origin Origin

	world  *World
	attach sim.Attach
	evict  func(wire.Goodbye)
	// carrier takes the place of host in a cluster.
	carrier Carrier
	// gone is left, under the world's lock.
	gone bool

	mu sync.Mutex
	// host is nil before Enter and after Leave.
	host *host
	left bool
	// sent counts the commands that it has put in the host's batch of that number.
	batch uint64
	sent  int
}

// NewSeat makes a seat, so that a gateway can learn its link before any output is
// addressed to it. evict is called, from any goroutine, if the seat is taken away.
func (w *World) NewSeat(a sim.Attach, evict func(wire.Goodbye)) *Seat {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastLink++
	a.Link = w.lastLink
	s := &Seat{world: w, attach: a, evict: evict}
	if w.cfg.Peers != nil {
		s.carrier = w.cfg.Peers.Carry(s)
	}
	return s
}

// Link returns the address of the seat's output.
func (s *Seat) Link() sim.Link { return s.attach.Link }

// Zone returns the name of the zone that the seat is in, which for a private copy is "map@key", or "".
func (s *Seat) Zone() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.carrier != nil {
		return s.carrier.Zone()
	}
	if s.host == nil {
		return ""
	}
	return s.host.land.Name
}

// Seated reports whether a character is being played.
func (w *World) Seated(character sim.ID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.seated[character] != nil
}

// Enter takes control of the character, from an earlier seat if need be. After Leave it does nothing.
func (s *Seat) Enter() {
	if !s.vet() {
		return
	}
	w, character := s.world, s.attach.Character
	w.mu.Lock()
	if s.gone {
		w.mu.Unlock()
		return
	}
	old, keeper := w.seated[character], s
	if old != nil && (old.attach.Session > s.attach.Session || old.Link() > s.Link()) {
		old, keeper = s, old
	}
	w.seats[keeper.Link()], w.seated[character] = keeper, keeper
	if old == nil && !s.attach.Retire {
		w.tap(chat.Event{Came: s.speaker()})
	}
	w.mu.Unlock()

	zone := "" // the starting zone finds out where the character is
	if old != nil {
		if was := old.leave(false); was != nil {
			zone = was.land.Name
		}
		old.evict(Replaced)
	}
	s.moveTo(zone)
}

func (s *Seat) moveTo(zone string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attachTo(zone)
}

// attachTo finds the host under the seat's lock, so that a reload cannot miss it.
func (s *Seat) attachTo(zone string) {
	switch {
	case s.left:
	case s.carrier != nil:
		s.carrier.Enter(s.attach)
	default:
		s.setHost(s.world.post(zone, func(in *sim.Input) { in.Attaches = append(in.Attaches, s.attach) }))
	}
}

func (s *Seat) setHost(h *host) {
	if s.host != nil {
		s.host.seats.Add(-1)
	}
	if s.host, s.sent = h, 0; h != nil {
		h.seats.Add(1)
	}
}

// reseat attaches every seat to its zone's new host.
func (w *World) reseat() {
	w.mu.Lock()
	seats := slices.SortedFunc(maps.Values(w.seats), func(a, b *Seat) int { return cmp.Compare(a.Link(), b.Link()) })
	w.mu.Unlock()
	for _, s := range seats {
		s.mu.Lock()
		if s.host != nil {
			s.attachTo(s.host.land.Name)
		}
		s.mu.Unlock()
	}
}

func (w *World) handOff(h sim.Handoff) {
	if g := w.guests.at(h.Link); g != nil {
		g.move(h.Zone)
	}
	w.mu.Lock()
	s := w.seats[h.Link]
	w.mu.Unlock()
	if s != nil {
		s.moveTo(h.Zone)
	}
}

func (w *World) turnAway(character sim.ID, why wire.Goodbye) {
	if g := w.guests.of(character); g != nil {
		g.evict(why, true)
	}
	w.mu.Lock()
	s := w.seated[character]
	w.mu.Unlock()
	if s != nil {
		s.Leave(true)
		s.evict(why)
	}
}

// Send passes a command to the character's zone. One tick takes no more from a
// seat than an actor has room for.
func (s *Seat) Send(c sim.Command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := s.host
	if h == nil {
		if s.carrier != nil {
			s.carrier.Send(c)
		}
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.batch != h.batch {
		s.batch, s.sent = h.batch, 0
	}
	if s.sent++; s.sent <= wire.MaxWaiting {
		c.Link = s.Link()
		h.mailbox.Commands = append(h.mailbox.Commands, c)
	}
}

// Leave gives the seat up. Unless logout is set, the character stays a while for its player to come back.
func (s *Seat) Leave(logout bool) { s.leave(logout) }

// leave returns the host that the seat was at, if any.
func (s *Seat) leave(logout bool) *host {
	w, character := s.world, s.attach.Character
	w.mu.Lock()
	s.gone = true
	delete(w.seats, s.Link())
	if w.seated[character] == s {
		delete(w.seated, character)
		s.sight()
		w.tap(chat.Event{Went: s.speaker()})
	}
	w.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.carrier != nil {
		s.carrier.Leave(logout)
	}
	h := s.host
	s.setHost(nil)
	if s.left = true; h != nil {
		h.post(func(in *sim.Input) {
			in.Detaches = append(in.Detaches, sim.Detach{Link: s.Link(), Character: character, Logout: logout})
		})
	}
	return h
}
