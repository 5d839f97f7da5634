package gods

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/reward"
)

const maxMiracles = 32

type miracle struct {
	Title     string       `doc:"What the god's window calls it."`
	Cost      int64        `required:"true" min:"1" max:"1000000000" doc:"The favour that it takes."`
	Believers int64        `min:"0" max:"1000000" doc:"How many believers a god needs for it."`
	Raise     bool         `doc:"Whether it brings the dead back to life."`
	Heal      int64        `min:"0" max:"1000000000" doc:"The health that it restores."`
	Damage    int64        `min:"0" max:"1000000000" doc:"The damage that it does."`
	Gives     reward.Items `kind:"item" min:"1" max:"1000000000" doc:"Items that it gives."`
	Effect    game.Sprite  `doc:"What is seen on its target."`
}

type working struct {
	miracles  []game.Entry[miracle]
	onMiracle []func(god game.Actor, miracle string, target game.Entity) error
}

func (g *Rules) addWorking(r *game.Registry) {
	g.miracles = game.Entries[miracle](r, "miracle")
	for i, m := range g.miracles {
		g.miracles[i].Value.Title = prose.Title(m.Value.Title, m.Name)
		if reward.Check(m.Key("gives"), m.Value.Gives); i == maxMiracles {
			m.Complain("a game may have %d miracles; remove some", maxMiracles)
		}
	}
}

// OnMiracle runs when a god works a miracle, after what its definition does. A refusal undoes it, and costs nothing.
func (g *Rules) OnMiracle(f func(god game.Actor, miracle string, target game.Entity) error) {
	g.onMiracle = append(g.onMiracle, f)
}

// Work has a god pay for a miracle, and work it on a target.
func (g *Rules) Work(god game.Actor, name string, target game.Entity) error {
	i := slices.IndexFunc(g.miracles, func(m game.Entry[miracle]) bool { return m.Name == name })
	if !isAdmin(god) {
		return errMortal
	} else if i < 0 {
		return post.Refusef("No miracle is named %q. Type /god to see them.", name)
	}
	m, f := g.miracles[i].Value, g.following(god)
	switch {
	case f.Believers < m.Believers:
		return post.Refusef("%s needs %d believers, and you have %d.", m.Title, m.Believers, f.Believers)
	case f.Favour < m.Cost:
		return post.Refusef("%s takes %d favour, and your believers have given you %d.", m.Title, m.Cost, f.Favour)
	}
	return goods.Whole(god.Zone(), func() error {
		f.Favour -= m.Cost
		if g.followings.Set(god.Entity, f); m.Effect != (game.Sprite{}) {
			target.Effect(m.Effect)
		}
		if err := g.befall(m, target); err != nil {
			return err
		}
		for _, then := range g.onMiracle {
			if err := then(god, name, target); err != nil {
				return err
			}
		}
		return nil
	})
}

func (g *Rules) befall(m miracle, target game.Entity) error {
	if !m.Raise && m.Heal+m.Damage == 0 && len(m.Gives) == 0 {
		return nil
	}
	a, err := actorOf(target)
	switch {
	case err != nil:
		return err
	case m.Raise && !g.combat.Dead(a):
		return post.Refusef("%s is alive.", a.Title())
	case !m.Raise && g.combat.Dead(a):
		return post.Refusef("%s is dead.", a.Title())
	}
	if err := g.combat.Revive(a); err != nil {
		return err
	}
	g.combat.Heal(a, m.Heal)
	if err := reward.Give(a, m.Gives); err != nil || m.Damage == 0 {
		return err
	}
	return g.combat.Damage(combat.Hit{Victim: a, Amount: m.Damage})
}
