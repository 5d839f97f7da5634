package crafting

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/land"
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
	Once   bool          `doc:"It never comes back: once exhausted it is removed, or stays in the spent state"`
	Again  bool          `doc:"One use leads to the next, until it is exhausted or the gatherer leaves or is full"`
	Beam   game.Sprite   `doc:"Shot at it with each use"`
	Sound  game.Sound    `doc:"Played at each use"`
	At     game.Origin
}

type sourceKeys struct {
	Gather *source `doc:"Lets players gather from it"`
}

// leastRound is the least time between the uses of one who goes on gathering.
const leastRound = 200 * time.Millisecond

type gathering struct {
	sources       game.Lookup[game.Proto, sourceKeys]
	used          game.Component[int64]
	regrow, again game.Timer
	land          *land.Rules
}

func (c *Rules) addGathering(r *game.Registry) {
	c.sources, c.land = game.Fields[sourceKeys](r, game.Objects), land.From(r)
	c.used = game.NewComponent(r, "crafting.used", game.ComponentConfig[int64]{})
	c.regrow = r.Timer("crafting.regrow", func(e game.Entity, args game.Args) error {
		e.SetHidden(false)
		if state := args.At(0).Text(); slices.Contains(e.Proto().States(), state) {
			e.SetState(state)
		}
		return nil
	})
	c.again = r.SoftTimer("crafting.again", c.goOn)
	r.OnLeave(func(a game.Actor) error { a.Cancel(c.again); return nil })
	for _, object := range c.sources.All() {
		s := object.Value.Gather
		if s == nil {
			continue
		}
		goods.CheckSkill(s.At, s.Skill, s.Level, s.XP)
		if len(s.Gives) == 0 && s.Loot == "" {
			s.At.Complain("%s gives nothing; add loot, or something like gives = { ore = 1 }", object.Key.Name())
		}
		if s.Spent != "" && !slices.Contains(object.Key.States(), s.Spent) {
			s.At.Key("spent").Complain("%s has no state %q; add it to its states", object.Key.Name(), s.Spent)
		}
		r.OnUse(object.Key.Name(), func(a game.Actor, e game.Entity) error {
			// Using it while going on must not make the work faster.
			if left, busy := a.Remaining(c.again); busy && s.Again {
				a.After(left, c.again, goods.ID(e))
				return nil
			}
			a.Cancel(c.again)
			return c.use(a, e, s)
		})
	}
}

func (c *Rules) goOn(actor game.Entity, args game.Args) error {
	a := game.Actor{Entity: actor}
	e, found := a.Zone().Find(game.ID(args.At(0).Int()))
	if !found {
		return nil
	}
	if keys, _ := c.sources.Of(e.Proto()); keys.Gather != nil {
		reason, refused := a.Zone().Try(func() error {
			if err := goods.Reach(a, e); err != nil {
				return err
			}
			return c.use(a, e, keys.Gather)
		})
		if refused {
			a.Tell("You stop gathering. " + reason)
		}
	}
	return nil
}

func (c *Rules) use(a game.Actor, e game.Entity, s *source) error {
	if s.Once && s.Spent != "" && e.State() == s.Spent {
		return game.Refuse("There is nothing left to gather here.")
	}
	if _, growing := e.Remaining(c.regrow); growing {
		return game.Refuse("There is nothing left to gather here yet.")
	}
	if err := goods.SameSide(a, e); err != nil {
		return err
	}
	if s.Once && !a.Zone().IsSpace() {
		if err := c.land.Check(a, e.Place(), land.Clear); err != nil {
			return err
		}
	}
	if err := c.gather(a, s); err != nil {
		return err
	}
	if s.Beam != (game.Sprite{}) {
		a.Shoot(s.Beam, e, leastRound)
	}
	if n := c.used.Get(e) + 1; s.Uses == 0 || n < s.Uses {
		c.used.Set(e, min(n, s.Uses))
		if s.Again {
			a.After(max(e.Proto().UseTime(), leastRound), c.again, goods.ID(e))
		}
		return nil
	}
	c.used.Set(e, 0)
	if !s.Once {
		e.After(s.Regrow, c.regrow, game.Text(e.State()))
	}
	switch {
	case s.Spent != "":
		e.SetState(s.Spent)
	case s.Once:
		e.Remove()
	default:
		e.SetHidden(true)
	}
	return nil
}

func (c *Rules) gather(a game.Actor, s *source) error {
	if err := cmp.Or(goods.Level(a, s.Skill, s.Level), c.CheckTools(a, s.Tools)); err != nil {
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
	return goods.Work{Skill: s.Skill, XP: s.XP, Sound: s.Sound, Listeners: c.gathered}.Yield(a, items)
}
