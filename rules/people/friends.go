package people

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
)

// Friends wave to one another, and one who stops counts as away. So a crash, which skips
// every farewell, leaves nobody online for good.
const (
	maxFriends  = 50
	maxRequests = 5
	waveEvery   = time.Minute
	waveLasts   = 150 * time.Second
	// grace covers the way from one zone to the next.
	grace = 5 * time.Second
)

type circle struct{ Friends, Requests []directory.Person }

type wave struct {
	From  game.ID
	Lasts time.Duration
	// Hello asks for a wave in return.
	Hello bool
}

type sighting struct {
	ID    game.ID
	Until time.Duration
}

type friendship struct {
	circles  game.Component[circle]
	seen     game.Component[[]sighting]
	request  directory.Call
	accepted post.Letter[directory.Person]
	parted   post.Letter[game.ID]
	wave     post.Letter[wave]
	waving   game.Timer
}

func withID(id game.ID) func(directory.Person) bool {
	return func(p directory.Person) bool { return p.ID == id }
}

func withName(name string) func(directory.Person) bool {
	return func(p directory.Person) bool { return directory.Same(p.Name, name) }
}

func (p *Rules) addFriendship(r *game.Registry) {
	p.circles = game.NewComponent(r, "people.friends", game.ComponentConfig[circle]{})
	p.seen = game.NewComponent(r, "people.seen", game.ComponentConfig[[]sighting]{Soft: true})
	p.request = p.dir.Call(r, "people.request", func(a game.Actor, from directory.Person, _ string) error {
		c := p.circles.Get(a.Entity)
		if !slices.ContainsFunc(c.Requests, withID(from.ID)) {
			c.Requests = append(c.Requests[max(len(c.Requests)+1-maxRequests, 0):], from)
			p.circles.Set(a.Entity, c)
			a.Tell(from.Name + " would like to be your friend. Answer under Friends.")
		}
		return nil
	}, func(a game.Actor, to directory.Person, _ string) error {
		a.Tell("You asked " + to.Name + " to be your friend.")
		return nil
	})
	p.accepted = post.ForPlayer(r, "people.accepted", func(a game.Actor, who directory.Person) error {
		if p.Ignores(a, who.Name) || p.add(a, who) != nil {
			p.parted.Post(a.Zone(), who.ID, a.ID())
		}
		return nil
	})
	p.parted = post.ForPlayer(r, "people.parted", func(a game.Actor, id game.ID) error {
		p.forget(a, id)
		return nil
	})
	p.wave = post.ForPlayer(r, "people.wave", p.waved)
	p.waving = r.SoftTimer("people.wave", func(e game.Entity, _ game.Args) error {
		p.waveAll(e, wave{Lasts: waveLasts})
		return nil
	})
	r.OnEnter(func(a game.Actor) error {
		p.seen.Set(a.Entity, nil)
		p.waveAll(a.Entity, wave{Lasts: waveLasts, Hello: true})
		return nil
	})
	r.OnLeave(func(a game.Actor) error {
		p.waveAll(a.Entity, wave{Lasts: grace})
		return nil
	})
}

func (p *Rules) waveAll(e game.Entity, w wave) {
	var ids []game.ID
	for _, friend := range p.circles.Get(e).Friends {
		ids = append(ids, friend.ID)
	}
	if w.From = e.ID(); len(ids) > 0 {
		p.wave.Notify(e.Zone(), w, ids...)
		e.After(waveEvery, p.waving)
	}
}

func (p *Rules) waved(a game.Actor, w wave) error {
	friends := p.circles.Get(a.Entity).Friends
	i := slices.IndexFunc(friends, withID(w.From))
	if i < 0 {
		return nil
	}
	if w.Hello {
		p.wave.Notify(a.Zone(), wave{From: a.ID(), Lasts: waveLasts}, w.From)
		if !p.online(a, w.From) {
			a.Tell(friends[i].Name + " is online.")
		}
	}
	now := a.Clock()
	seen := slices.DeleteFunc(p.seen.Get(a.Entity), func(s sighting) bool { return s.ID == w.From || s.Until <= now })
	p.seen.Set(a.Entity, append(seen, sighting{w.From, now + w.Lasts}))
	return nil
}

func (p *Rules) online(a game.Actor, id game.ID) bool {
	return slices.ContainsFunc(p.seen.Get(a.Entity), func(s sighting) bool { return s.ID == id && s.Until > a.Clock() })
}

var errFull = game.Refuse("You can have 50 friends. Remove one first.")

// befriend asks someone to be a friend, or agrees if they asked first.
func (p *Rules) befriend(a game.Actor, name string) error {
	c := p.circles.Get(a.Entity)
	switch i := slices.IndexFunc(c.Requests, withName(name)); {
	case i >= 0:
		p.accepted.Post(a.Zone(), c.Requests[i].ID, p.dir.Person(a))
		return p.add(a, c.Requests[i])
	case slices.ContainsFunc(c.Friends, withName(name)):
		return game.Refuse("You are friends already.")
	case p.Ignores(a, name):
		return game.Refuse("Stop ignoring them first.")
	case len(c.Friends) >= maxFriends:
		return errFull
	}
	return p.request.Ring(a, name, "")
}

func (p *Rules) add(a game.Actor, who directory.Person) error {
	c := p.circles.Get(a.Entity)
	if c.Friends = slices.DeleteFunc(c.Friends, withID(who.ID)); len(c.Friends) >= maxFriends {
		return errFull
	}
	p.circles.Set(a.Entity, circle{append(c.Friends, who), slices.DeleteFunc(c.Requests, withID(who.ID))})
	a.Tell("You and " + who.Name + " are friends now.")
	p.wave.Notify(a.Zone(), wave{a.ID(), waveLasts, true}, who.ID)
	a.After(waveEvery, p.waving)
	return nil
}

// unfriend ends a friendship, or turns a request down.
func (p *Rules) unfriend(a game.Actor, name string) error {
	c := p.circles.Get(a.Entity)
	all := slices.Concat(c.Friends, c.Requests)
	i := slices.IndexFunc(all, withName(name))
	if i < 0 {
		return game.Refuse("You have no friend of that name.")
	}
	p.part(a, all[i].ID)
	return nil
}

func (p *Rules) part(a game.Actor, id game.ID) {
	if slices.ContainsFunc(p.circles.Get(a.Entity).Friends, withID(id)) {
		p.parted.Post(a.Zone(), id, a.ID())
	}
	p.forget(a, id)
}

func (p *Rules) forget(a game.Actor, id game.ID) {
	p.circles.Update(a.Entity, func(c *circle) {
		c.Friends, c.Requests = slices.DeleteFunc(c.Friends, withID(id)), slices.DeleteFunc(c.Requests, withID(id))
	})
}

// A Friend is one of a player's friends.
type Friend struct {
	Name   string
	Online bool
}

// Friends returns a player's friends, with those who are online first.
func (p *Rules) Friends(player game.Actor) []Friend {
	var here, away []Friend
	for _, friend := range p.circles.Get(player.Entity).Friends {
		if p.online(player, friend.ID) {
			here = append(here, Friend{friend.Name, true})
		} else {
			away = append(away, Friend{friend.Name, false})
		}
	}
	return append(here, away...)
}
