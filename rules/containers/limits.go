package containers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// The two measures of a load, which follow the same rules.
const (
	weight = iota
	bulk
)

// A burden has an amount for each measure.
type burden [2]int64

var measures = [len(burden{})]struct{ name, excess, carried string }{
	weight: {"Weight", "heavy", "You carry"},
	bulk:   {"Bulk", "bulky", "Your bulk"},
}

// Weight returns what a stack weighs with all that is in it, or what an actor or an object carries.
func (c *Rules) Weight(e game.Entity) int64 { return c.total.Of(e)[weight] }

// Bulk is Weight for the room that things take up.
func (c *Rules) Bulk(e game.Entity) int64 { return c.total.Of(e)[bulk] }

// own returns a stack's burden without what is in it.
func (c *Rules) own(e game.Entity) burden {
	keys, _ := c.items.Of(e.Proto())
	return burden{weight: keys.Weight * e.Count(), bulk: keys.Bulk * e.Count()}
}

// sum cannot overflow: 2,048 stacks of a billion that weigh a million each fit in 63 bits.
func (c *Rules) sum(e game.Entity) burden {
	total := c.own(e)
	held := goods.Held(e)
	if a, ok := e.Actor(); ok {
		held = append(held, a.Gear()...)
		for _, box := range c.carried {
			held = append(held, goods.Held(a.Box(box))...)
		}
	}
	for _, stack := range held {
		for m, amount := range c.total.Of(stack) {
			total[m] += amount
		}
	}
	return total
}

// Carry makes what lies in a kind of box count towards the weight and bulk that its player carries.
//
//holm:go
func (c *Rules) Carry(box game.Box) { c.carried = append(c.carried, box) }

// AddCapacity adds to how much each player may carry. f may return less than 0. With no max_weight the sum is the limit, or 1 if it is less.
func (c *Rules) AddCapacity(f func(player game.Actor) int64) { c.capacities = append(c.capacities, f) }

// Capacity returns the most that an entity may carry, or 0 if there is no limit.
func (c *Rules) Capacity(e game.Entity) int64 {
	const most = 1_000_000_000_000
	a, isActor := e.Actor()
	if !isActor || !a.IsPerson() {
		return c.limitsOf(e).MaxWeight
	}
	total := c.bag.MaxWeight
	for _, f := range c.capacities {
		total += min(max(f(a), -most), most)
	}
	if c.bag.MaxWeight == 0 && len(c.capacities) == 0 {
		return 0
	}
	return max(total, 1)
}

// most returns an entity's limits, in which 0 is none.
func (c *Rules) most(e game.Entity) burden {
	if a, ok := e.Actor(); ok && a.IsPerson() {
		return burden{weight: c.Capacity(e), bulk: c.bag.MaxBulk}
	}
	return burden{weight: c.Capacity(e), bulk: c.limitsOf(e).MaxBulk}
}

func (c *Rules) limitsOf(e game.Entity) limits {
	if e.IsBox(c.vault) {
		return c.bank
	}
	if def := c.definition(e.Proto()); def != nil {
		return limits{MaxWeight: def.MaxWeight, MaxBulk: def.MaxBulk, Accepts: def.Accepts, Refuses: def.Refuses}
	}
	return limits{}
}

// Matches reports whether a list names an item or its category.
func (c *Rules) Matches(item game.Proto, kinds []string) bool {
	category := c.Category(item)
	return slices.Contains(kinds, item.Name()) || category != "" && slices.Contains(kinds, category)
}

// CheckKinds complains of each word in a definition's list that is neither an item nor a category.
//
//holm:go
func (c *Rules) CheckKinds(at game.Origin, kinds []string) {
	for i, kind := range kinds {
		if kind == "" || !slices.Contains(c.names, kind) {
			at.Index(i).Complain("no item is named %q, and none has that category; correct it, or give an item category = %q", kind, kind)
		}
	}
}

// carriers returns a holder and all that bear its weight, from the inside out.
func (c *Rules) carriers(e game.Entity) (all []game.Entity) {
	for ok := e.Exists(); ok; e, ok = e.Holder() {
		all = append(all, e)
		if !e.Proto().IsItem() && !slices.ContainsFunc(c.carried, e.IsBox) {
			break
		}
	}
	return all
}

// admit holds every move of an item to the limits, whoever makes it.
func (c *Rules) admit(stack, from game.Entity) error {
	holder, ok := stack.Holder()
	if !ok || stack.WornOn() != "" {
		return nil
	}
	if accepts := c.limitsOf(holder).Accepts; len(accepts) > 0 && !c.Matches(stack.Proto(), accepts) {
		return game.Refuse(fmt.Sprintf("%s takes only: %s.", holder.Title(), strings.ReplaceAll(strings.Join(accepts, ", "), "_", " ")))
	}
	before := c.carriers(from)
	for _, h := range c.carriers(holder) {
		if banned, found := c.find(stack, c.limitsOf(h).Refuses); found {
			return game.Refuse(fmt.Sprintf("%s does not take: %s.", h.Title(), banned.Title()))
		}
		// What one already carried may be moved about, even by one who carries too much.
		if h != from && slices.Contains(before, h) || h == from && h != holder {
			continue
		}
		if err := c.bear(h, stack, h == from); err != nil {
			return err
		}
	}
	return nil
}

// bear refuses a stack that has taken one of its carriers over a limit.
func (c *Rules) bear(h, stack game.Entity, waited bool) error {
	for m, most := range c.most(h) {
		if most == 0 || c.total.Of(stack)[m] == 0 {
			continue
		}
		load := c.load(h)[m]
		if waited {
			// Were the rest of the queue counted, none of it could ever come.
			for _, waiting := range h.Waiting() {
				load -= c.total.Of(waiting)[m]
			}
		}
		if _, isActor := h.Actor(); load > most && isActor {
			return game.Refuse(fmt.Sprintf("That is too %s: you would carry %d of %d.", measures[m].excess, load, most))
		} else if load > most {
			return game.Refuse(fmt.Sprintf("That is too %s: %s would hold %d of %d.", measures[m].excess, h.Title(), load, most))
		}
	}
	return nil
}

// load returns the burden of what an entity holds, without its own.
func (c *Rules) load(e game.Entity) burden {
	total := c.total.Of(e)
	for m, amount := range c.own(e) {
		total[m] -= amount
	}
	return total
}

// find returns a stack, or anything in it, that is of one of the kinds.
func (c *Rules) find(stack game.Entity, kinds []string) (game.Entity, bool) {
	if len(kinds) == 0 || c.Matches(stack.Proto(), kinds) {
		return stack, len(kinds) > 0
	}
	for _, inner := range goods.Held(stack) {
		if found, ok := c.find(inner, kinds); ok {
			return found, true
		}
	}
	return stack, false
}
