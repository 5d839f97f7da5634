package gods

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
)

// A faith is a player's god, and when they can choose another.
type faith struct {
	God   directory.Person `json:",omitzero"`
	Until time.Duration
}

// A following is what a god has, as of a time on their own clock.
type following struct {
	Believers, Favour int64
	At                time.Duration
}

type believing struct {
	altars     game.Component[directory.Person]
	faiths     game.Component[faith]
	followings game.Component[following]
	convert    post.Letter[int64]
}

func (g *Rules) addBelieving(r *game.Registry) {
	g.altars = game.NewComponent(r, "gods.altar", game.ComponentConfig[directory.Person]{})
	g.faiths = game.NewComponent(r, "gods.faith", game.ComponentConfig[faith]{})
	g.followings = game.NewComponent(r, "gods.following", game.ComponentConfig[following]{})
	g.convert = post.ForPlayer(r, "gods.convert", func(god game.Actor, change int64) error {
		f := g.following(god)
		f.Believers += change
		g.followings.Set(god.Entity, f)
		return nil
	})
	atAltar := func(name, label string, offered func(a game.Actor, god directory.Person) bool, run func(game.Actor, game.Entity) error) {
		r.Action(name, game.ActionConfig{
			Label: label, Approach: true, Quick: name == "gods.worship", Run: goods.InReach(run),
			Offered: func(a game.Actor, thing game.Entity) bool {
				return a.IsPlayer() && slices.Contains(g.cfg.Altars, thing.Proto()) && offered(a, g.altars.Get(thing))
			},
		})
	}
	atAltar("gods.worship", "Worship", func(a game.Actor, god directory.Person) bool { return god.ID != a.ID() }, g.worship)
	atAltar("gods.renounce", "Renounce your god", func(a game.Actor, _ directory.Person) bool { return g.God(a) != "" },
		func(a game.Actor, _ game.Entity) error {
			a.Tell("You no longer believe in " + g.God(a) + ".")
			g.renounce(a)
			return nil
		})
	atAltar("gods.consecrate", "Consecrate", func(a game.Actor, god directory.Person) bool { return isAdmin(a) && god.ID != a.ID() },
		func(a game.Actor, altar game.Entity) error {
			g.altars.Set(altar, g.dir.Person(a))
			g.Log(a, "consecrate, on "+identify(altar))
			a.Tell("The altar is yours.")
			return nil
		})
	r.OnRetire(func(a game.Actor) error {
		g.renounce(a)
		return nil
	})
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if god := g.altars.Get(thing); god.ID != 0 {
			return "Sacred to " + god.Name
		} else if god := g.faiths.Get(thing).God; god.ID != 0 {
			return "Believes in " + god.Name
		}
		return ""
	})
}

func (g *Rules) worship(a game.Actor, altar game.Entity) error {
	switch god, f := g.altars.Get(altar), g.faiths.Get(a.Entity); {
	case god.ID == 0:
		return game.Refuse("No god has made this altar their own.")
	case f.God == god:
		a.Tell("You pray to " + god.Name + ".")
	case a.Clock() < f.Until:
		return post.Refusef("You can choose a god again in %s.", prose.Span(f.Until-a.Clock()))
	default:
		g.renounce(a)
		g.faiths.Set(a.Entity, faith{god, a.Clock() + g.cfg.Vow})
		g.convert.Post(a.Zone(), god.ID, 1)
		a.Tell("You now believe in " + god.Name + ".")
	}
	return nil
}

func (g *Rules) renounce(a game.Actor) {
	if f := g.faiths.Get(a.Entity); f.God.ID != 0 {
		g.convert.Post(a.Zone(), f.God.ID, -1)
		g.faiths.Set(a.Entity, faith{Until: f.Until})
	}
}

// following returns what a god has now. Letters from two zones may pass each other, so for a moment the count can be below 0.
func (g *Rules) following(god game.Actor) following {
	f := g.followings.Get(god.Entity)
	believers, rounds := max(f.Believers, 0), max(god.Clock()-f.At, 0)/g.cfg.Every
	f.Favour = min(f.Favour+believers*min(int64(rounds), g.cfg.Store), believers*g.cfg.Store)
	if f.At += rounds * g.cfg.Every; believers == 0 {
		f.At = god.Clock()
	}
	return f
}

// God returns the name of the god in whom a player believes, or "".
func (g *Rules) God(player game.Actor) string { return g.faiths.Get(player.Entity).God.Name }

// Believers returns how many players believe in a god.
func (g *Rules) Believers(god game.Actor) int64 { return max(g.following(god).Believers, 0) }

// Favour returns how much a god has to spend on miracles.
func (g *Rules) Favour(god game.Actor) int64 { return g.following(god).Favour }
