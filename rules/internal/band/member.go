package band

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
)

func (k *Kind) addMember(r *game.Registry, name string) {
	k.verdict = post.ForPlayer(r, name+"verdict", k.judged)
	k.copy = post.ForPlayer(r, name+"copy", func(a game.Actor, roll Roll) error {
		if roll.ID == k.Seat(a).ID && roll.ID != "" {
			k.keep(a, roll)
		}
		return nil
	})
	k.presence = post.ForPlayer(r, name+"presence", func(a game.Actor, v presence) error {
		if v.Band == k.Seat(a).ID {
			k.online.Set(a.Entity, v.Online)
		}
		return nil
	})
	k.line = post.ForPlayer(r, name+"line", func(a game.Actor, v line) error {
		if !slices.Contains(a.Ignored(), v.From) {
			a.Chat(k.Channel, v.From, v.Text)
		}
		return nil
	})
	k.offer = post.ForPlayer(r, name+"offer", func(a game.Actor, o Offer) error {
		offers := slices.DeleteFunc(k.Offers(a), func(old Offer) bool { return old.Key == o.Key })
		o.Until = a.Clock() + inviteLasts
		k.offers.Set(a.Entity, append(offers[max(len(offers)+1-maxOffers, 0):], o))
		a.Tell(k.describe(o))
		k.Invited(a)
		return nil
	})
	k.probe = k.dir.Call(r, name+"probe", func(a game.Actor, _ directory.Person, _ string) error {
		if k.Seat(a).Key != "" {
			return post.Refusef("%s is already in a %s.", a.Title(), k.Noun)
		}
		return nil
	}, k.probed)
	k.beating = r.SoftTimer(name+"beat", func(e game.Entity, _ game.Args) error { return k.beat(game.Actor{Entity: e}) })
	r.OnEnter(k.beat)
	r.OnRetire(func(a game.Actor) error {
		if k.Seat(a).Key != "" {
			k.send(a, request{Verb: "leave"})
			k.seats.Set(a.Entity, Seat{})
		}
		return nil
	})
	r.OnLeave(func(a game.Actor) error {
		if k.In(a) {
			k.send(a, request{Verb: "away"})
		}
		return nil
	})
	r.Action(name+"invite", game.ActionConfig{
		Label: "Invite to " + k.Noun,
		Offered: func(a game.Actor, thing game.Entity) bool {
			other, ok := directory.Other(a, thing)
			return ok && !k.In(other) && (k.Casual && !k.In(a) || k.May(k.Roll(a), a.ID(), Invite))
		},
		Run: func(a game.Actor, thing game.Entity) error {
			return k.Invite(a, k.dir.Person(game.Actor{Entity: thing}).Name)
		},
	})
}

// Seat returns a player's seat.
func (k *Kind) Seat(a game.Actor) Seat { return k.seats.Get(a.Entity) }

// In reports whether a player is in a band.
func (k *Kind) In(a game.Actor) bool { return k.Seat(a).ID != "" }

// Together reports whether two players are in one band.
func (k *Kind) Together(a, b game.Actor) bool { return k.In(a) && k.Seat(a).ID == k.Seat(b).ID }

// Roll returns a player's copy of their band's roll.
func (k *Kind) Roll(a game.Actor) Roll {
	roll, online := k.copies.Get(a.Entity), k.online.Get(a.Entity)
	for i, m := range roll.Members {
		roll.Members[i].Online = slices.Contains(online, m.ID)
	}
	return roll
}

func (k *Kind) keep(a game.Actor, roll Roll) {
	k.copies.Set(a.Entity, roll)
	k.online.Set(a.Entity, roll.online())
}

// Offers returns a player's open invitations, oldest first.
func (k *Kind) Offers(a game.Actor) []Offer {
	return slices.DeleteFunc(k.offers.Get(a.Entity), func(o Offer) bool {
		return o.Until <= a.Clock() || slices.Contains(a.Ignored(), o.From)
	})
}

func (k *Kind) describe(o Offer) string {
	return strings.TrimSpace(o.From+" invites you to the "+k.Noun+" "+o.Name) + "."
}

func (k *Kind) send(a game.Actor, v request) {
	seat := k.Seat(a)
	v.From, v.Ticket = k.dir.Person(a), seat.Ticket
	k.request.Share(a.Zone(), seat.Key, v)
}

func (k *Kind) outside() error { return post.Refusef("You are not in a %s.", k.Noun) }

// ask sends a member's request.
func (k *Kind) ask(a game.Actor, v request) error {
	if !k.In(a) {
		return k.outside()
	}
	err := k.dir.Throttle(a)
	if err == nil {
		k.send(a, v)
	}
	return err
}

func (k *Kind) beat(a game.Actor) error {
	if k.In(a) && !a.Away() {
		k.send(a, request{Verb: "beat", N: k.Roll(a).Version})
		a.After(beatEvery, k.beating)
	}
	return nil
}

// Free refuses a player who is in a band, or has asked to be.
func (k *Kind) Free(a game.Actor) error {
	if k.Seat(a).Key != "" {
		return post.Refusef("You are already in a %s.", k.Noun)
	}
	return k.dir.Throttle(a)
}

func (k *Kind) apply(a game.Actor, key string, v request) {
	k.seats.Set(a.Entity, Seat{Key: key, Ticket: k.Seat(a).Ticket + 1})
	k.send(a, v)
}

// Invite invites the player of that name, who must be online.
func (k *Kind) Invite(a game.Actor, name string) error {
	if !k.Casual && !k.In(a) {
		return k.outside()
	}
	return k.probe.Ring(a, name, "")
}

func (k *Kind) probed(a game.Actor, whom directory.Person, _ string) error {
	switch seat := k.Seat(a); {
	case seat.Key != "":
	case k.Casual:
		k.apply(a, k.id(a.ID(), seat.Ticket+1), request{Verb: "found", Whom: whom})
	default:
		return k.outside()
	}
	k.send(a, request{Verb: Invite, Whom: whom})
	return nil
}

// answer accepts or declines the invitation with a key, or the latest if that is "".
func (k *Kind) answer(a game.Actor, key string, accept bool) error {
	offers := k.Offers(a)
	i := len(offers) - 1
	if key != "" {
		i = slices.IndexFunc(offers, func(o Offer) bool { return o.Key == key })
	}
	if i < 0 {
		return post.Refusef("You have no invitation to a %s.", k.Noun)
	}
	if !accept {
		k.request.Share(a.Zone(), offers[i].Key, request{Verb: "decline", From: k.dir.Person(a)})
	} else if err := k.Free(a); err != nil {
		return err
	} else {
		k.apply(a, offers[i].Key, request{Verb: "join"})
	}
	k.offers.Set(a.Entity, slices.Delete(offers, i, i+1))
	return nil
}

// Leave takes a player out of their band at once.
func (k *Kind) Leave(a game.Actor) error {
	if !k.In(a) {
		return k.outside()
	}
	k.send(a, request{Verb: "leave"})
	k.unseat(a, "You have left the "+k.Noun+".")
	return nil
}

func (k *Kind) unseat(a game.Actor, why string) {
	k.seats.Set(a.Entity, Seat{Ticket: k.Seat(a).Ticket})
	k.keep(a, Roll{})
	a.Cancel(k.beating)
	a.Tell(why)
}

func (k *Kind) judged(a game.Actor, v verdict) error {
	seat := k.Seat(a)
	switch {
	case seat.Key == "" || seat.Ticket != v.Ticket:
		return nil
	case v.Roll == nil:
		k.unseat(a, v.Text)
	default:
		k.seats.Set(a.Entity, Seat{seat.Key, v.Roll.ID, v.Roll.Name, seat.Ticket})
		k.keep(a, *v.Roll)
		k.offers.Set(a.Entity, nil)
		a.Tell(strings.TrimSpace("You are now in the "+k.Noun+" "+v.Roll.Name) + ".")
		// The roll may have changed while this was on its way.
		if err := k.beat(a); err != nil {
			return err
		}
	}
	if v.Roll == nil {
		if err := k.paid.Get(a.Entity).Refund(a); err != nil {
			return err
		}
	}
	if k.paid.Set(a.Entity, nil); seat.ID == "" && k.Settled != nil {
		return k.Settled(a, v.Roll != nil)
	}
	return nil
}

// Say says a line to the band's members, in any zone.
func (k *Kind) Say(a game.Actor, text string) error {
	if strings.TrimSpace(text) == "" {
		return game.Refuse("Type what to say after the command.")
	}
	if err := a.MaySpeak(); err != nil {
		return err
	}
	return k.ask(a, request{Verb: "say", Text: text[:min(len(text), 1024)]})
}
