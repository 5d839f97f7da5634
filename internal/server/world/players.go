package world

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// These keep a notice and a goodbye within the protocol's bounds, whatever their letters.
const (
	maxToldRunes    = 1024
	maxGoodbyeRunes = 256
)

// A Warden decides who may play. Its methods must not block.
type Warden interface {
	// Verdict returns what an account at a host:port is told if it is banned, and if it is muted.
	Verdict(account int64, remote string) (banned, muted string)
	// Sight is told as one enters or leaves.
	Sight(account int64, remote string)
	// Curbs returns whose scripts are held back. It returns the same pointer until that changes, and nil at first.
	Curbs() *sim.Curbs
}

// An Origin says who is behind a seat. A gateway sets it before the seat is entered.
type Origin struct {
	// Account is 0 for an unclaimed character. Remote is a host:port.
	Account int64
	Remote  string
	// Tell, if set, shows a sentence without going through a zone, so that no recording has it.
	Tell func(text string)
}

// A Player is a character that is being played.
type Player struct {
	Character uint64 `json:"character"`
	Name      string `json:"name"`
	Account   int64  `json:"account,omitempty"`
	Role      string `json:"role,omitempty"`
	Remote    string `json:"remote"`
	Zone      string `json:"zone"`
	// Muted is what they are told when they speak, if they are muted.
	Muted string `json:"muted,omitempty"`
}

// An Order concerns one character. Apart from Retire, it does nothing unless they are being played.
type Order struct {
	Character uint64 `json:"character"`
	// Role and Muted, if set, replace those of its [Player].
	Role  string  `json:"role,omitempty"`
	Muted *string `json:"muted,omitempty"`
	Tell  string  `json:"tell,omitempty"`
	// Drop logs them out, with that reason.
	Drop string `json:"drop,omitempty"`
	// Retire ends the character for good, wherever it is.
	Retire bool `json:"retire,omitempty"`
}

// Players returns those who are in the world, by name.
func (w *World) Players() []Player {
	w.mu.Lock()
	seats := slices.Collect(maps.Values(w.seated))
	w.mu.Unlock()
	players := make([]Player, 0, len(seats))
	for _, s := range seats {
		zone := s.Zone()
		s.mu.Lock()
		if a := s.attach; !a.Retire {
			players = append(players, Player{uint64(a.Character), a.Name, s.Origin.Account, a.Role, s.Origin.Remote, zone, a.Muted})
		}
		s.mu.Unlock()
	}
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.Name, b.Name) })
	return players
}

// Obey carries out an order.
func (w *World) Obey(o Order) {
	id := sim.ID(o.Character)
	if o.Retire {
		// A seat finds the character as a login does, and its session outranks any other.
		w.NewSeat(sim.Attach{Character: id, Session: math.MaxInt64, Name: "Someone", Retire: true}, func(wire.Goodbye) {}).Enter()
		return
	}
	if o.Drop != "" {
		w.turnAway(id, denied(o.Drop))
		return
	}
	w.mu.Lock()
	s := w.seated[id]
	w.mu.Unlock()
	if s == nil {
		return
	}
	if o.Role != "" || o.Muted != nil {
		s.restand(o)
	}
	if o.Tell != "" && s.Origin.Tell != nil {
		s.Origin.Tell(names.CleanLine(o.Tell, maxToldRunes))
	}
}

func denied(why string) wire.Goodbye {
	return wire.Goodbye{Reason: wire.ReasonDenied, Text: names.CleanLine(why, maxGoodbyeRunes)}
}

func (s *Seat) restand(o Order) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := &s.attach
	if a.Role = cmp.Or(o.Role, a.Role); o.Muted != nil {
		a.Muted = *o.Muted
	}
	if s.carrier != nil {
		s.carrier.Restand(a.Role, a.Muted)
	}
	if s.host != nil {
		s.host.post(func(in *sim.Input) {
			in.Standings = append(in.Standings, sim.Standing{Character: a.Character, Role: a.Role, Muted: a.Muted})
		})
	}
}

// vet asks the warden whether a seat may be entered, and evicts it if not.
func (s *Seat) vet() bool {
	warden := s.world.cfg.Warden
	if warden == nil || s.attach.Retire {
		return true
	}
	banned, muted := warden.Verdict(s.Origin.Account, s.Origin.Remote)
	if banned != "" {
		s.evict(denied(banned))
		return false
	}
	s.restand(Order{Muted: &muted})
	s.sight()
	return true
}

func (s *Seat) sight() {
	if warden := s.world.cfg.Warden; warden != nil {
		warden.Sight(s.Origin.Account, s.Origin.Remote)
	}
}
