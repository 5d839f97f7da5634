package crafting

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type source struct {
	Gives  amounts       `kind:"item" min:"1" max:"1000000" doc:"What each use gives"`
	Loot   string        `ref:"loot" doc:"A table that each use rolls as well"`
	Tools  []game.Proto  `kind:"item" doc:"What must be carried or worn"`
	Skill  game.Skill    `doc:"The skill that it needs and trains"`
	Level  int           `min:"1" max:"10000" doc:"The level that it needs"`
	XP     int64         `toml:"xp" min:"0" max:"1000000000" doc:"The experience that each use gives"`
	Uses   int64         `default:"1" min:"0" max:"1000000" doc:"How many uses exhaust it; 0 is never"`
	Regrow time.Duration `default:"30s" min:"1ms" doc:"How long it stays exhausted"`
	Spent  string        `doc:"Its state meanwhile; it vanishes, if this is left out"`
	Sound  game.Sound    `doc:"Played at each use"`
	At     game.Origin
}

type sourceKeys struct {
	Gather *source `doc:"Lets players gather from it"`
}

func (c *Rules) gathering(r *game.Registry) {
	used := game.NewComponent(r, "crafting.used", game.ComponentConfig[int64]{})
	regrow := r.Timer("crafting.regrow", func(e game.Entity, args game.Args) error {
		e.SetHidden(false)
		if state := args.At(0).Text(); slices.Contains(e.Proto().States(), state) {
			e.SetState(state)
		}
		return nil
	})
	for _, object := range game.Fields[sourceKeys](r, game.Objects).All() {
		s := object.Value.Gather
		if s == nil {
			continue
		}
		checkSkill(s.At, s.Skill, s.Level, s.XP)
		if len(s.Gives) == 0 && s.Loot == "" {
			s.At.Complain("%s gives nothing; add loot, or something like gives = { ore = 1 }", object.Key.Name())
		}
		if s.Spent != "" && !slices.Contains(object.Key.States(), s.Spent) {
			s.At.Key("spent").Complain("%s has no state %q; add it to its states", object.Key.Name(), s.Spent)
		}
		r.OnUse(object.Key.Name(), func(a game.Actor, e game.Entity) error {
			if _, growing := e.Remaining(regrow); growing {
				return game.Refuse("There is nothing left to gather here yet.")
			}
			if err := c.gather(a, s); err != nil || s.Uses == 0 {
				return err
			}
			if n := used.Get(e) + 1; n < s.Uses {
				used.Set(e, n)
				return nil
			}
			used.Set(e, 0)
			if e.After(s.Regrow, regrow, game.Text(e.State())); s.Spent == "" {
				e.SetHidden(true)
			} else {
				e.SetState(s.Spent)
			}
			return nil
		})
	}
}

func (c *Rules) gather(a game.Actor, s *source) error {
	if err := cmp.Or(goods.Level(a, s.Skill, s.Level), hasTools(a, s.Tools)); err != nil {
		return err
	}
	items := slices.Clone(s.Gives)
	if s.Loot != "" {
		drops, err := c.loot.Draw(a.Zone(), s.Loot)
		if err != nil {
			return err
		}
		for _, d := range drops {
			items = append(items, game.Pair[game.Proto, int64]{Key: d.Item, Value: d.Count})
		}
	}
	if len(items) == 0 {
		a.Tell("You find nothing.")
	}
	return reward(a, items, s.Skill, s.XP, s.Sound, c.gathered)
}
