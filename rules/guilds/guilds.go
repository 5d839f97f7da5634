// Package guilds gives players lasting companies with a name, ranks, a notice and a chat channel.
package guilds

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/people"
)

const (
	maxRanks     = 10
	maxRankBytes = 48
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "guilds", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	At    game.Origin
	Size  int                            `min:"2" max:"100" doc:"How many members a guild can have."`
	Cost  []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000000" doc:"What founding a guild takes from the founder's bag."`
	Ranks []rank                         `toml:"rank" doc:"The ranks, from the leader's down to a newcomer's."`
}

type rank struct {
	At   game.Origin
	Name string   `required:"true" doc:"What players see, and what saves know it by."`
	May  []string `oneof:"invite kick promote notice" doc:"What its members may do. The leader may do anything."`
}

// A payment is kept until the name is known to be free, so that it can be given back.
type payment struct {
	Item  string
	Count int64
}

// Rules are the pack's calls.
type Rules struct {
	cfg    settings
	band   *band.Kind
	paid   game.Component[[]payment]
	window game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "guilds", build) }

func build(r *game.Registry) *Rules {
	people.From(r)
	g := &Rules{cfg: game.Settings(r, "guilds", settings{Size: 50})}
	g.paid = game.NewComponent(r, "guilds.paid", game.ComponentConfig[[]payment]{})
	g.band = band.New(r, band.Config{
		Pack: "guilds", Noun: "guild", Channel: "Guild", Size: g.cfg.Size, Ranks: g.cfg.ranks(), Settled: g.settled,
		Invited: func(a game.Actor) { a.Show(g.window, game.Entity{}) },
	})
	orders := g.band.Orders()
	orders.Add("found", g.Found)
	g.window = g.band.Window(r, "guilds.guild", "g", orders, g.draw)
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if a, ok := thing.Actor(); ok && g.band.In(a) {
			return g.Rank(a) + " of " + g.Name(a)
		}
		return ""
	})
	return g
}

func (s settings) ranks() []band.Rank {
	var ranks []band.Rank
	for _, r := range s.Ranks {
		if len(r.Name) > maxRankBytes || slices.ContainsFunc(ranks, func(other band.Rank) bool { return other.Name == r.Name }) {
			r.At.Key("name").Complain("a rank cannot be named %q; give each a name of its own, of up to %d bytes", r.Name, maxRankBytes)
		}
		ranks = append(ranks, band.Rank{Name: r.Name, May: r.May})
	}
	if n := len(ranks); n == 1 || n > maxRanks {
		s.Ranks[n-1].At.Complain("a guild needs 2 to %d ranks, and this makes %d; add or remove a [[guilds.rank]]", maxRanks, n)
	}
	if len(ranks) < 2 {
		return []band.Rank{{Name: "Leader"}, {Name: "Officer", May: []string{band.Invite, band.Kick, band.Notice}}, {Name: "Member"}}
	}
	return ranks
}

// Found has a player pay for a new guild and lead it. If the name turns out to be taken, they are told and paid back.
func (g *Rules) Found(player game.Actor, name string) error {
	name, err := game.CheckName(name)
	if err == nil {
		err = g.band.Free(player)
	}
	if err != nil {
		return err
	}
	var paid []payment
	for _, c := range g.cfg.Cost {
		if paid = append(paid, payment{c.Key.Name(), c.Value}); player.Has(c.Key) < c.Value {
			return post.Refusef("Founding a guild takes %d %s.", c.Value, c.Key.Title())
		}
	}
	for _, c := range g.cfg.Cost {
		if err := player.Take(c.Key, c.Value); err != nil {
			return err
		}
	}
	g.paid.Set(player.Entity, paid)
	g.band.Found(player, name)
	return nil
}

func (g *Rules) settled(a game.Actor, in bool) error {
	for _, p := range g.paid.Get(a.Entity) {
		if item, ok := a.Zone().Lookup(p.Item); ok && !in {
			if err := a.Award(item, p.Count); err != nil {
				return err
			}
		}
	}
	g.paid.Set(a.Entity, nil)
	return nil
}

// Name returns the name of a player's guild, or "" if they are in none.
func (g *Rules) Name(player game.Actor) string { return g.band.Seat(player).Name }

// Key returns a word that stands for a player's guild, or "". It can be a private copy's key.
func (g *Rules) Key(player game.Actor) string { return g.band.Seat(player).ID }

// Rank returns the name of a player's rank, or "".
func (g *Rules) Rank(player game.Actor) string {
	roll := g.band.Roll(player)
	if i := roll.Index(player.ID()); i >= 0 {
		return g.band.Ranks[g.band.Rank(roll, roll.Members[i])].Name
	}
	return ""
}

// Together reports whether two players are in one guild.
func (g *Rules) Together(one, other game.Actor) bool { return g.band.Together(one, other) }

// Invite has a member invite the player of that name, if their rank allows it.
func (g *Rules) Invite(player game.Actor, name string) error { return g.band.Invite(player, name) }

// Leave takes a player out of their guild. A leader is followed by the highest in rank.
func (g *Rules) Leave(player game.Actor) error { return g.band.Leave(player) }
