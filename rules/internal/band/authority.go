package band

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

type lease struct {
	ID    game.ID
	Until time.Duration
}

// leases say until when a member counts as online, and an invitation holds.
type leases struct{ Online, Invited []lease }

func without(list []lease, id game.ID) []lease {
	return slices.DeleteFunc(list, func(l lease) bool { return l.ID == id })
}

func holds(list []lease, id game.ID) bool {
	return slices.ContainsFunc(list, func(l lease) bool { return l.ID == id })
}

// A sitting is a band's shared entity while it deals with one request.
type sitting struct {
	k *Kind
	e game.Entity
	z game.Zone
	Roll
	leases
	// changed means that everyone needs the whole roll again. admitted is one who waits for a verdict.
	changed  bool
	admitted game.ID
}

func (k *Kind) open(e game.Entity) *sitting {
	s := &sitting{k: k, e: e, z: e.Zone(), Roll: k.rolls.Get(e), leases: k.leases.Get(e)}
	now := e.Clock()
	lapsed := func(l lease) bool { return l.Until <= now }
	s.Online, s.Invited = slices.DeleteFunc(s.Online, lapsed), slices.DeleteFunc(s.Invited, lapsed)
	return s
}

// close saves the band and tells its members what changed.
func (s *sitting) close() {
	k := s.k
	if k.Casual && len(s.Members) == 1 && len(s.Invited) == 0 {
		s.remove(0, "The "+k.Noun+" has broken up.")
	}
	if len(s.Members) == 0 {
		s.report()
		s.publish()
		k.rolls.Set(s.e, Roll{})
		k.leases.Set(s.e, leases{})
		s.e.Cancel(k.sweep)
		return
	}
	var moved bool
	for i, m := range s.Members {
		if here := holds(s.Online, m.ID); here != m.Online {
			s.Members[i].Online, moved = here, true
		}
	}
	if i := s.Index(s.Leader); i < 0 || k.Casual && !s.Members[i].Online && len(s.online()) > 0 {
		s.lead(s.heir())
	}
	if s.changed {
		s.Version++
		s.report()
		s.publish()
		k.copy.Notify(s.z, s.Roll, s.online()...)
	} else if moved {
		k.presence.Notify(s.z, presence{s.ID, s.online()}, s.online()...)
	}
	if i := s.Index(s.admitted); i >= 0 {
		k.verdict.Post(s.z, s.admitted, verdict{Ticket: s.Members[i].Ticket, Roll: &s.Roll})
	}
	k.rolls.Set(s.e, s.Roll)
	k.leases.Set(s.e, s.leases)
}

func (s *sitting) report() {
	if s.k.Changed != nil && s.changed {
		s.k.Changed(s.e, s.k.rolls.Get(s.e), s.Roll)
	}
}

// Kept returns the roll that a shared entity keeps, if it is that of the band with an id.
func (k *Kind) Kept(e game.Entity, id string) (Roll, bool) {
	if roll := k.rolls.Get(e); roll.ID == id && id != "" {
		return roll, true
	}
	return Roll{}, false
}

// Hold replaces the holdings of the band that a shared entity keeps.
func (k *Kind) Hold(e game.Entity, holdings []Holding) {
	s := k.open(e)
	s.Holdings, s.changed = holdings, true
	s.close()
}

// publish brings the band's channel up to date.
func (s *sitting) publish() {
	var members []game.Speaker
	for _, m := range s.Members {
		members = append(members, m.Person)
	}
	s.k.channel.Set(s.e, s.Name, s.Notice, members)
}

// heir returns the member who should lead: the highest in rank, then one who is online, then the longest there.
func (s *sitting) heir() Member {
	order := func(m Member) int {
		switch {
		case m.ID == s.Leader:
			return 2 * len(s.k.Ranks)
		case m.Online:
			return 2 * s.k.Rank(s.Roll, m)
		}
		return 2*s.k.Rank(s.Roll, m) + 1
	}
	return slices.MinFunc(s.Members, func(a, b Member) int { return cmp.Compare(order(a), order(b)) })
}

func (s *sitting) announce(format string, args ...any) {
	s.changed = true
	s.k.dir.Tell(s.z, fmt.Sprintf(format, args...), s.online()...)
}

func (s *sitting) lead(m Member) {
	if i := s.Index(s.Leader); i >= 0 {
		s.Members[i].Rank = s.k.Ranks[1].Name
	}
	s.Leader = m.ID
	s.announce("%s now leads the %s.", m.Name, s.k.Noun)
}

func (s *sitting) remove(i int, why string) {
	m := s.Members[i]
	s.Members, s.Online, s.changed = slices.Delete(s.Members, i, i+1), without(s.Online, m.ID), true
	s.k.verdict.Post(s.z, m.ID, verdict{Ticket: m.Ticket, Text: why})
}

func (s *sitting) see(id game.ID, lasts time.Duration) {
	s.Online = append(without(s.Online, id), lease{id, s.e.Clock() + lasts})
}

func (k *Kind) serve(e game.Entity, v request) error {
	s := k.open(e)
	i := s.Index(v.From.ID)
	switch {
	case v.Verb == "found" || v.Verb == "join":
		if why := s.admit(v); why != "" {
			k.verdict.Post(s.z, v.From.ID, verdict{Ticket: v.Ticket, Text: why})
		}
	case v.Verb == "decline":
		if holds(s.Invited, v.From.ID) {
			s.Invited = without(s.Invited, v.From.ID)
			k.dir.Tell(s.z, v.From.Name+" declined the invitation.", s.online()...)
		}
	case i < 0 || s.Members[i].Ticket != v.Ticket:
		k.verdict.Post(s.z, v.From.ID, verdict{Ticket: v.Ticket, Text: "You are no longer in the " + k.Noun + "."})
	default:
		if why := s.obey(i, v); why != "" {
			k.dir.Tell(s.z, why, v.From.ID)
		}
	}
	// The answer to a beat makes up for whatever its sender has missed.
	switch s.close(); {
	case v.Verb != "beat" || s.Index(v.From.ID) < 0:
	case v.N != s.Version:
		k.copy.Notify(s.z, s.Roll, v.From.ID)
	default:
		k.presence.Notify(s.z, presence{s.ID, s.online()}, v.From.ID)
	}
	return nil
}

// admit returns why not, or "".
func (s *sitting) admit(v request) string {
	noun := s.k.Noun
	switch {
	case v.Verb == "found" && len(s.Members) > 0:
		return "There already is a " + noun + " called " + s.Name + "."
	case v.Verb == "found":
		s.Roll = Roll{ID: s.k.id(v.From.ID, v.Ticket), Name: v.Text, Leader: v.From.ID}
		if s.k.Casual {
			s.Invited = []lease{{v.Whom.ID, s.e.Clock() + inviteLasts}}
		}
	case !holds(s.Invited, v.From.ID):
		return "That invitation has run out."
	case len(s.Members) >= s.k.Size:
		return "The " + noun + " is full."
	default:
		s.Invited = without(s.Invited, v.From.ID)
		s.announce("%s has joined the %s.", v.From.Name, noun)
	}
	// Their letter of leaving may still be on its way from another zone.
	s.Members = slices.DeleteFunc(s.Members, func(m Member) bool { return m.ID == v.From.ID })
	s.Members = append(s.Members, Member{Person: v.From, Ticket: v.Ticket})
	s.see(v.From.ID, beatLasts)
	s.changed, s.admitted = true, v.From.ID
	return ""
}

func (k *Kind) id(founder game.ID, ticket int64) string {
	return fmt.Sprintf("%s-%d-%d", k.Noun, founder, ticket)
}

const lowly = "Your rank does not allow that."

// obey carries out a member's request, or returns why not.
func (s *sitting) obey(i int, v request) string {
	k := s.k
	if v.Verb == "away" {
		s.see(v.From.ID, grace)
		s.e.After(grace, k.sweep)
		return ""
	}
	switch s.see(v.From.ID, beatLasts); v.Verb {
	case "beat":
	case "say":
		s.publish()
		why, _ := s.z.Try(func() error { return k.channel.Say(s.e, v.From, v.Text) })
		return why
	case "leave":
		s.remove(i, "")
		s.announce("%s has left the %s.", v.From.Name, k.Noun)
	case "disband":
		if v.From.ID != s.Leader {
			return lowly
		}
		for len(s.Members) > 0 {
			s.remove(0, v.From.Name+" has disbanded the "+k.Noun+".")
		}
	case Notice:
		if !k.May(s.Roll, v.From.ID, Notice) {
			return lowly
		}
		s.Notice = v.Text
		s.announce("%s has changed the %s's notice.", v.From.Name, k.Noun)
	case Invite:
		return s.invite(v)
	default:
		return s.manage(v)
	}
	return ""
}

func (s *sitting) invite(v request) string {
	switch s.Invited = without(s.Invited, v.Whom.ID); {
	case !s.k.May(s.Roll, v.From.ID, Invite):
		return lowly
	case len(s.Members) >= s.k.Size:
		return "The " + s.k.Noun + " is full."
	case len(s.Invited) >= maxInvited:
		return "Too many invitations are open. Wait for some answers."
	}
	s.Invited = append(s.Invited, lease{v.Whom.ID, s.e.Clock() + inviteLasts})
	s.k.offer.Notify(s.z, Offer{Key: s.e.Title(), Name: s.Name, From: v.From.Name}, v.Whom.ID)
	s.k.dir.Tell(s.z, "You invited "+v.Whom.Name+".", v.From.ID)
	return ""
}

// manage carries out a request about another member.
func (s *sitting) manage(v request) string {
	k, name := s.k, game.NameKey(v.Text)
	j := slices.IndexFunc(s.Members, func(m Member) bool { return game.NameKey(m.Name) == name })
	if j < 0 {
		return "Nobody in the " + k.Noun + " has that name."
	}
	other := s.Members[j]
	switch {
	case !k.Over(s.Roll, v.From.ID, v.Verb, other):
		return lowly
	case v.Verb == Kick:
		s.remove(j, v.From.Name+" has removed you from the "+k.Noun+".")
		s.announce("%s has removed %s from the %s.", v.From.Name, other.Name, k.Noun)
	case v.Verb == Promote:
		to := k.Rank(s.Roll, other) - int(v.N)
		if to >= len(k.Ranks) {
			return "There is no lower rank."
		} else if to <= k.Rank(s.Roll, s.Members[s.Index(v.From.ID)]) {
			return "You can raise someone only to a rank below your own."
		}
		s.Members[j].Rank = k.Ranks[to].Name
		s.announce("%s's rank is now %s.", other.Name, k.Ranks[to].Name)
	case v.Verb == lead:
		s.lead(other)
	}
	return ""
}

// lead is a power that no rank but the leader's can have.
const lead = "lead"
