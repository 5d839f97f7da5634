// Package guilds gives players lasting companies with a name, ranks, a notice and a chat channel.
package guilds

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/people"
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

func (r rank) Rank() (band.Rank, game.Origin) { return band.Rank{Name: r.Name, May: r.May}, r.At }

// Rules are the pack's calls.
type Rules struct {
	band   *band.Kind
	window game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "guilds", build) }

func build(r *game.Registry) *Rules {
	people.From(r)
	g, cfg := &Rules{}, game.Settings(r, "guilds", settings{Size: 50})
	ranks := band.ReadRanks("guilds.rank", cfg.Ranks, []band.Rank{
		{Name: "Leader"}, {Name: "Officer", May: []string{band.Invite, band.Kick, band.Notice}}, {Name: "Member"},
	})
	g.band = band.New(r, band.Config{
		Pack: "guilds", Noun: "guild", Channel: "Guild", Size: cfg.Size, Ranks: ranks, Cost: cfg.Cost,
		Invited: func(a game.Actor) { a.Show(g.window, game.Entity{}) },
	})
	orders := g.band.Orders()
	orders.Add("found", g.Found)
	g.window = g.band.Window(r, "guilds.guild", "g", orders, func(f game.Form) { g.band.Draw(f, "g", nil) })
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if a, ok := thing.Actor(); ok && g.band.In(a) {
			return g.Rank(a) + " of " + g.Name(a)
		}
		return ""
	})
	return g
}

// Found has a player pay for a new guild and lead it. If the name turns out to be taken, they are told and paid back.
func (g *Rules) Found(player game.Actor, name string) error {
	_, err := g.band.Found(player, name)
	return err
}

// Name returns the name of a player's guild, or "" if they are in none.
func (g *Rules) Name(player game.Actor) string { return g.band.Seat(player).Name }

// Key returns a word that stands for a player's guild, or "". It can be a private copy's key.
func (g *Rules) Key(player game.Actor) string { return g.band.Seat(player).ID }

// Rank returns the name of a player's rank, or "".
func (g *Rules) Rank(player game.Actor) string { return g.band.Title(player) }

// Together reports whether two players are in one guild.
func (g *Rules) Together(one, other game.Actor) bool { return g.band.Together(one, other) }

// Invite has a member invite the player of that name, if their rank allows it.
func (g *Rules) Invite(player game.Actor, name string) error { return g.band.Invite(player, name) }

// Leave takes a player out of their guild. A leader is followed by the highest in rank.
func (g *Rules) Leave(player game.Actor) error { return g.band.Leave(player) }
