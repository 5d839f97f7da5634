// Package folk lets players gain NPCs who live by the players' rules, keep them, and hand them on.
//
// A person knows its owner. Each owner also has a household, a shared entity that lists their folk. A
// person reports to it whenever its land loads, and so learns of what happened while that was unloaded.
package folk

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/towns"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "folk", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	At        []game.Proto                 `kind:"object" doc:"The objects at which a player can call a settler."`
	Cost      goods.Cost                   `kind:"item" min:"1" max:"1000000000" doc:"What that takes from the player's bag."`
	Look      game.Proto                   `kind:"creature" doc:"What a settler looks like. Left out, it looks like the player."`
	PerPlayer int                          `min:"1" max:"100" doc:"How many folk a player can keep."`
	PerTown   int                          `min:"1" max:"100" doc:"How many a town can keep."`
	MaxLevel  int                          `min:"1" doc:"The highest level that folk reach in a skill."`
	Levels    []game.Pair[game.Skill, int] `min:"1" doc:"Other caps, by skill."`
}

// Rules are the pack's calls.
type Rules struct {
	cfg settings
	dir *directory.Directory
	// towns is nil in a game that has none.
	towns  *towns.Rules
	onCall []func(player, npc game.Actor) error

	keeping
	windows
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "folk", build) }

func build(r *game.Registry) *Rules {
	k := &Rules{cfg: game.Settings(r, "folk", settings{PerPlayer: 3, PerTown: 12, MaxLevel: 10}), dir: directory.From(r)}
	if r.Uses("towns") {
		k.towns = towns.From(r)
	}
	k.addKeeping(r)
	k.addWindows(r)
	r.CapLevel(func(a game.Actor, s game.Skill) int {
		if _, owned := a.Owner(); owned {
			return k.cap(s)
		}
		return 0
	})
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if master := k.services.Get(thing).Master; master != "" {
			return "Serves " + master
		}
		return ""
	})
	return k
}

func (k *Rules) cap(s game.Skill) int {
	if i := slices.IndexFunc(k.cfg.Levels, func(l game.Pair[game.Skill, int]) bool { return l.Key == s }); i >= 0 {
		return k.cfg.Levels[i].Value
	}
	return k.cfg.MaxLevel
}

// OnCall runs when a player has gained a new settler.
func (k *Rules) OnCall(f func(player, npc game.Actor) error) { k.onCall = append(k.onCall, f) }

// MayCommand reports whether an NPC is a player's own, or their town's and their role has the right "command".
func (k *Rules) MayCommand(player, npc game.Actor) bool {
	owner, owned := npc.Owner()
	return owned && (owner.Player == player.ID() || owner.Shared != "" && owner.Shared == k.Town(player))
}

// hasRoom refuses a player who can keep no more.
func (k *Rules) hasRoom(player game.Actor) error {
	switch own := k.copies.Get(player.Entity); {
	case own.Awaited != 0:
		return game.Refuse("You are going too fast. Wait a moment.")
	case len(own.Folk) >= k.cfg.PerPlayer:
		return post.Refusef("You can keep %d folk. Hand one over, or dismiss one.", k.cfg.PerPlayer)
	}
	return k.dir.Throttle(player)
}

func (k *Rules) take(player, npc game.Actor) {
	k.copies.Update(player.Entity, func(c *roster) { c.Awaited = npc.ID() })
	k.hand(npc, game.Owner{Player: player.ID()}, player.Title(), directory.Person{})
}

// Call has a player pay for a settler of that name, who appears beside them.
func (k *Rules) Call(player game.Actor, name string) (npc game.Actor, err error) {
	if name, err = game.CheckName(name); err != nil {
		return npc, err
	}
	z := player.Zone()
	if z.IsSpace() || z.Name() != z.Map() {
		return npc, game.Refuse("No settler would come here.")
	}
	err = goods.Whole(z, func() error {
		if err := k.hasRoom(player); err != nil {
			return err
		}
		if _, err := goods.Pay(player, k.cfg.Cost, "Calling a settler"); err != nil {
			return err
		}
		if npc, err = z.SpawnPerson(cmp.Or(k.cfg.Look, player.Proto()), beside(player), game.Owner{Player: player.ID()}); err != nil {
			return err
		}
		npc.SetTitle(name)
		k.take(player, npc)
		player.Tell(name + " has come to serve you.")
		for _, f := range k.onCall {
			if err := f(player, npc); err != nil {
				return err
			}
		}
		return nil
	})
	return npc, err
}

func beside(a game.Actor) game.Place {
	for _, d := range []game.Dir{game.Down, game.Right, game.Left, game.Up} {
		if at := a.Place().Step(d); a.Zone().Inside(at) && a.Zone().Open(at) {
			return at
		}
	}
	return a.Place()
}
