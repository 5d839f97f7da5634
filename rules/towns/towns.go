// Package towns lets players found and run towns, with land, roles, a treasury and a chat channel.
//
// The town's shared entity is the authority on members and claims. Each claim is a stone in
// the world, which keeps a copy of who may build there. So a zone holds only the claims of its loaded land.
package towns

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/people"
)

// The rights that a role can have, besides those of any band.
const (
	rightBuild    = "build"
	rightClaim    = "claim"
	rightWithdraw = "withdraw"
	rightCommand  = "command"
)

var rights = []string{band.Invite, band.Kick, band.Promote, band.Notice, rightBuild, rightClaim, rightWithdraw, rightCommand}

var errLowly = game.Refuse("Your role in the town does not allow that.")

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "towns", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Stone     game.Proto `required:"true" kind:"object" doc:"The object that marks a claim. It should not be solid."`
	Size      int        `min:"2" max:"100" doc:"How many members a town can have."`
	Cost      goods.Cost `kind:"item" min:"1" max:"1000000000" doc:"What founding a town takes from the founder's bag."`
	ClaimCost goods.Cost `kind:"item" min:"1" max:"1000000000" doc:"What each further stone takes."`
	Radius    int        `min:"1" max:"7" doc:"How many cells a stone claims to each side."`
	Claims    int        `min:"1" max:"64" doc:"How many stones a town can have."`
	Slots     int        `min:"1" max:"1024" doc:"How many stacks the treasury holds."`
	Roles     []role     `toml:"role" doc:"The roles, from the leader's down to a newcomer's."`
}

type role struct {
	At   game.Origin
	Name string   `required:"true" doc:"What players see, and what saves know it by."`
	May  []string `oneof:"invite kick promote notice build claim withdraw command" doc:"What its members may do. The leader may do anything."`
}

func (r role) Rank() (band.Rank, game.Origin) { return band.Rank{Name: r.Name, May: r.May}, r.At }

// Rules are the pack's calls.
type Rules struct {
	cfg    settings
	band   *band.Kind
	dir    *directory.Directory
	window game.Panel
	onEnd  []func(z game.Zone, key string)

	claiming
	banking
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "towns", build) }

func build(r *game.Registry) *Rules {
	people.From(r)
	t := &Rules{cfg: game.Settings(r, "towns", settings{Size: 50, Radius: 7, Claims: 16, Slots: 48}), dir: directory.From(r)}
	roles := band.ReadRanks("towns.role", t.cfg.Roles, []band.Rank{
		{Name: "Mayor"}, {Name: "Steward", May: rights}, {Name: "Citizen", May: []string{rightBuild}}, {Name: "Guest"},
	})
	t.band = band.New(r, band.Config{
		Pack: "towns", Noun: "town", Channel: "Town", Size: t.cfg.Size, Ranks: roles, Cost: t.cfg.Cost, Changed: t.changed,
		Invited: func(a game.Actor) { a.Show(t.window, game.Entity{}) },
	})
	t.addClaiming(r)
	t.addBanking(r)
	t.addWindow(r)
	r.OnDescribe(t.describe)
	return t
}

func (t *Rules) describe(_ game.Actor, thing game.Entity) string {
	if a, ok := thing.Actor(); ok && t.band.In(a) {
		return t.Role(a) + " of " + t.Name(a)
	}
	if thing.Proto() == t.cfg.Stone && t.stones.Has(thing) {
		return t.stones.Get(thing).describe(t.cfg.Radius)
	}
	return ""
}

// Found has a player pay for a new town and lead it. Its hall stands where they do. If the
// name turns out to be taken, they are told and paid back.
func (t *Rules) Found(player game.Actor, name string) error {
	return goods.Whole(player.Zone(), func() error {
		seat, err := t.band.Found(player, name)
		if err != nil {
			return err
		}
		return t.raise(player, stone{Town: seat.ID, Key: seat.Key, Name: seat.Name, Hall: true, Builders: []game.ID{player.ID()}}, nil)
	})
}

// Name returns the name of a player's town, or "" if they are in none.
func (t *Rules) Name(player game.Actor) string { return t.band.Seat(player).Name }

// Key returns a word that stands for a player's town, or "". No later town has it again.
func (t *Rules) Key(player game.Actor) string { return t.band.Seat(player).ID }

// Role returns the name of a player's role, or "".
func (t *Rules) Role(player game.Actor) string { return t.band.Title(player) }

// May reports whether a player's role has a right, such as "build".
func (t *Rules) May(player game.Actor, right string) bool {
	if !slices.Contains(rights, right) {
		panic(fmt.Sprintf("no right is named %q; use one of %q", right, rights))
	}
	return t.band.May(t.band.Roll(player), player.ID(), right)
}

// OnEnd runs in the zone of shared entities when the town with a key has ended.
//
//holm:go
func (t *Rules) OnEnd(f func(z game.Zone, key string)) { t.onEnd = append(t.onEnd, f) }
