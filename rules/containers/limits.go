package containers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// Weight returns what a stack weighs with all that is in it, or what an actor or an object carries.
func (c *Rules) Weight(e game.Entity) int64 { return c.weight.Of(e) }

// weigh cannot overflow: 2,048 stacks of a billion that weigh a million each fit in 63 bits.
func (c *Rules) weigh(e game.Entity) int64 {
	keys, _ := c.items.Of(e.Proto())
	total := keys.Weight * e.Count()
	held := goods.Held(e)
	if a, ok := e.Actor(); ok {
		held = append(held, a.Gear()...)
		for _, box := range c.carried {
			held = append(held, goods.Held(a.Box(box))...)
		}
	}
	for _, stack := range held {
		total += c.weight.Of(stack)
	}
	return total
}

// Carry makes what lies in a kind of box count towards the weight that its player carries.
//
//holm:go
func (c *Rules) Carry(box game.Box) { c.carried = append(c.carried, box) }

// AddCapacity adds to how much each player may carry. f may return less than 0. With no max_weight, a sum above 0 is the limit.
func (c *Rules) AddCapacity(f func(player game.Actor) int64) { c.capacities = append(c.capacities, f) }

// Capacity returns the most that an entity may carry, or 0 if there is no limit.
func (c *Rules) Capacity(e game.Entity) int64 {
	const most = 1_000_000_000_000
	a, isActor := e.Actor()
	if !isActor || !a.IsPlayer() {
		return c.limitsOf(e).MaxWeight
	}
	total := c.bag.MaxWeight
	for _, f := range c.capacities {
		total += min(max(f(a), -most), most)
	}
	return max(total, min(c.bag.MaxWeight, 1))
}

func (c *Rules) limitsOf(e game.Entity) limits {
	if e.IsBox(c.vault) {
		return c.bank
	}
	if def := c.definition(e.Proto()); def != nil {
		return limits{MaxWeight: def.MaxWeight, Accepts: def.Accepts, Refuses: def.Refuses}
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
		most := c.Capacity(h)
		// What one already carried may be moved about, even by one who carries too much.
		if most == 0 || c.Weight(stack) == 0 || h != from && slices.Contains(before, h) || h == from && h != holder {
			continue
		}
		load := c.load(h)
		if h == from {
			// It has waited for room. Were the rest of the queue counted, none of it could ever come.
			for _, waiting := range h.Waiting() {
				load -= c.Weight(waiting)
			}
		}
		if _, isActor := h.Actor(); load > most && isActor {
			return game.Refuse(fmt.Sprintf("That is too heavy: you would carry %d of %d.", load, most))
		} else if load > most {
			return game.Refuse(fmt.Sprintf("That is too heavy: %s would hold %d of %d.", h.Title(), load, most))
		}
	}
	return nil
}

// load returns the weight of what an entity holds, without its own.
func (c *Rules) load(e game.Entity) int64 {
	keys, _ := c.items.Of(e.Proto())
	return c.Weight(e) - keys.Weight*e.Count()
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
