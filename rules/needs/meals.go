package needs

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// Nobody eats or drinks for a need that is above sated.
const sated = 95

type restores = []game.Pair[string, int64]

func (n *Rules) addMeals(r *game.Registry) {
	for _, p := range n.sources.All() {
		if p.Key.IsItem() {
			r.OnUseItem(p.Key.Name(), n.Feed)
		} else {
			r.OnUse(p.Key.Name(), func(a game.Actor, _ game.Entity) error { return n.partake(a, p.Value.Restores) })
		}
	}
	for _, p := range n.items.All() {
		if p.Value.Fills != (game.Proto{}) {
			r.OnUseItem(p.Key.Name(), n.refill)
		}
	}
	r.Action("needs.feed", game.ActionConfig{
		Label: "Feed", Approach: true, Run: n.feedOther,
		Offered: func(a game.Actor, thing game.Entity) bool {
			other, ok := thing.Actor()
			return ok && a.IsPerson() && other.ID() != a.ID() && n.has(other) && !n.combat.Dead(other) &&
				(other.Away() || !other.IsPlayer()) && n.bestMeal(a, other).Exists()
		},
	})
	r.Action("needs.sleep", game.ActionConfig{
		Label: "Sleep", Approach: true, Quick: true, Run: n.goToBed,
		Offered: func(_ game.Actor, thing game.Entity) bool { _, is := n.beds.Of(thing.Proto()); return is },
	})
	r.Command("sleep", func(a game.Actor, _ string) error { return n.sleep(a) })
	r.Command("drink", func(a game.Actor, _ string) error {
		if near := n.wells(a); len(near) > 0 {
			return n.drink(a, near[0])
		}
		return game.Refuse("There is nothing to drink here.")
	})
}

// Feed has an actor eat or drink one of a stack, whoever holds that. It is refused if the actor has no need of it.
func (n *Rules) Feed(eater game.Actor, stack game.Entity) error {
	source, edible := n.sources.Of(stack.Proto())
	if !edible || !stack.Proto().IsItem() {
		return game.Refuse("That is no food.")
	}
	keys, _ := n.items.Of(stack.Proto())
	holder, held := stack.Holder()
	return goods.Whole(eater.Zone(), func() error {
		if err := stack.Consume(1); err != nil {
			return err
		}
		if held && keys.Leaves != (game.Proto{}) {
			if err := holder.Award(keys.Leaves, 1); err != nil {
				return err
			}
		}
		return n.partake(eater, source.Restores)
	})
}

// neediest returns the lowest level among the needs that something restores, or 100.
func (n *Rules) neediest(r *record, gives restores) int64 {
	least := int64(100)
	for _, p := range gives {
		if def, err := n.named(p.Key); err == nil && p.Value > 0 {
			least = min(least, r.of(def).percent())
		}
	}
	return least
}

func (n *Rules) partake(a game.Actor, gives restores) error {
	if now, _, _ := n.present(a); !n.has(a) || now.Mode.Dead || n.neediest(&now, gives) > sated {
		return game.Refuse("There is no need for that now.")
	}
	for _, p := range gives {
		err := n.Restore(a, p.Key, p.Value)
		if def, _ := n.named(p.Key); err == nil && p.Value > 0 {
			a.Float("+"+def.Title, game.TintGain)
			err = n.restored(a, p.Key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bestMeal returns the stack in a bag that serves an eater's lowest need, or the zero Entity.
func (n *Rules) bestMeal(from, eater game.Actor) (best game.Entity) {
	now, _, _ := n.present(eater)
	least := int64(sated + 1)
	for _, stack := range from.Bag() {
		source, _ := n.sources.Of(stack.Proto())
		if level := n.neediest(&now, source.Restores); level < least {
			best, least = stack, level
		}
	}
	return best
}

func (n *Rules) feedOther(a game.Actor, thing game.Entity) error {
	if err := goods.Reach(a, thing); err != nil {
		return err
	}
	other := game.Actor{Entity: thing}
	meal := n.bestMeal(a, other)
	a.Tell("You feed " + other.Title() + ": " + meal.Title() + ".")
	return n.Feed(other, meal)
}

// wells returns the needs that can be filled from the ground on or beside an actor.
func (n *Rules) wells(a game.Actor) []*need {
	z, at := a.Zone(), a.Place()
	near := []game.Tile{ground(z, at)}
	for d := game.Up; d <= game.UpLeft; d++ {
		near = append(near, ground(z, at.Step(d)))
	}
	return slices.DeleteFunc(slices.Clone(n.needs), func(def *need) bool {
		return !slices.ContainsFunc(near, func(t game.Tile) bool { return slices.Contains(def.Tiles, t) })
	})
}

func (n *Rules) drink(a game.Actor, def *need) error {
	if err := goods.Able(a); err != nil {
		return err
	}
	a.SetLying(false)
	return n.partake(a, restores{{Key: def.name, Value: 100}})
}

func (n *Rules) refill(a game.Actor, stack game.Entity) error {
	if len(n.wells(a)) == 0 {
		return game.Refuse("There is nothing to fill it with here.")
	}
	keys, _ := n.items.Of(stack.Proto())
	if err := stack.Consume(1); err != nil {
		return err
	}
	return a.Give(keys.Fills, 1)
}

// comfort returns that of the best bed that an actor can touch, or 100.
func (n *Rules) comfort(a game.Actor) int64 {
	best := int64(100)
	if !a.IsPerson() {
		return best
	}
	for _, thing := range a.Zone().Near(a.Place(), 1) {
		if bed, _ := n.beds.Of(thing.Proto()); bed.Comfort > best && a.Sees(thing.Place()) {
			best = bed.Comfort
		}
	}
	return best
}

func (n *Rules) goToBed(a game.Actor, bed game.Entity) error {
	if err := goods.Reach(a, bed); err != nil {
		return err
	}
	if a.Zone().Open(bed.Place()) {
		if err := a.Travel(bed.Place()); err != nil {
			return err
		}
	}
	return n.sleep(a)
}

func (n *Rules) sleep(a game.Actor) error {
	if n.combat.Fighting(a) {
		return game.Refuse("You cannot sleep in a fight.")
	}
	err := goods.Able(a)
	a.Stop()
	a.SetLying(true)
	for _, def := range n.needs {
		if def.Sleep > 0 && err == nil {
			err = n.restored(a, def.name)
		}
	}
	return err
}
