package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
)

// Items come into being only in mint and cease only in burn and Remove, which count
// them. Everything else moves them, so what exists is what was made less what was
// destroyed. An item placed by a map is not counted until someone takes it.

func (z *Zone) tally(proto string, count int64) {
	z.pending.tallies = append(z.pending.tallies, Tally{proto, count})
}

// AppendLosses counts the items of a record as destroyed.
func (r *Record) AppendLosses(tallies []Tally) []Tally {
	if r.Count > 0 {
		tallies = append(tallies, Tally{r.Proto, -r.Count})
	}
	for i := range r.Holds {
		tallies = r.Holds[i].AppendLosses(tallies)
	}
	return tallies
}

// mint makes a stack that is nowhere yet.
func (z *Zone) mint(proto *content.Proto, count int64) *Entity {
	item := z.create(proto)
	item.count = count
	z.tally(proto.Name, count)
	z.trace(Made, item, 0, count)
	return item
}

// burn destroys some or all of a stack.
func (z *Zone) burn(item *Entity, count int64) { z.Remove(z.split(item, count)) }

// split returns count of a stack as an item of their own: the stack itself if that is all of it.
func (z *Zone) split(item *Entity, count int64) *Entity {
	if count >= item.count {
		return item
	}
	z.edit(item, changedLook)
	item.count -= count
	part := z.create(item.proto)
	part.count, part.title, part.vars, part.timers, part.components = count, item.title, item.vars, item.timers, item.components
	z.file(part)
	z.trace(Split, part, item.id, count)
	z.pending.traces[len(z.pending.traces)-1].locate(item)
	return part
}

// own returns an entity that can be moved freely. A map's item is exchanged for a
// counted one, so that its placement stays taken wherever the item goes.
func (z *Zone) own(e *Entity) *Entity {
	if e.origin == nil || !e.isItem() {
		return e
	}
	item := z.mint(e.proto, e.count)
	item.title, item.vars, item.timers, item.components = e.title, e.vars, e.timers, e.components
	z.file(item)
	for len(e.holds) > 0 {
		z.insert(e.holds[0], item, e.holds[0].slot)
	}
	z.Remove(e)
	if len(item.components) == 0 {
		if err := z.made(item); err != nil {
			panic(err)
		}
	}
	return item
}

func (z *Zone) insert(item, holder *Entity, s slot) {
	z.lift(item)
	z.edit(holder, s.change())
	holder.holds = append(slices.Clip(holder.holds), item)
	item.holder, item.slot = holder, s
	z.file(item)
}

// merge moves as much of a stack onto another as is alike and fits, and reports whether any did.
func (z *Zone) merge(from, onto *Entity) bool {
	n := min(from.count, onto.proto.Stack-onto.count)
	if n <= 0 || from == onto || from.proto != onto.proto || from.title != onto.title ||
		!slices.Equal(from.vars, onto.vars) || !sameComponents(from.components, onto.components) ||
		len(from.timers)+len(onto.timers)+len(from.holds)+len(from.inert) > 0 {
		return false
	}
	z.edit(onto, changedData)
	onto.count += n
	z.trace(Joined, onto, from.id, n)
	if z.edit(from, changedLook); from.count > n {
		from.count -= n
	} else {
		z.dissolve(from)
	}
	return true
}

func checkAmount(proto *content.Proto, count int64) {
	if proto.Kind != catalog.Item || count < 0 {
		misuse("%d of %s is not an amount of an item", count, proto.Name)
	}
}

// makeStacks mints an amount of an item as full stacks, and has put place each.
func (z *Zone) makeStacks(proto *content.Proto, count int64, put func(*Entity) error) error {
	checkAmount(proto, count)
	if count/proto.Stack > maxHeld {
		return errFull
	}
	return z.atomically(func() error {
		for ; count > 0; count -= proto.Stack {
			item := z.mint(proto, min(count, proto.Stack))
			if err := z.made(item); err != nil {
				return err
			}
			if err := put(item); err != nil {
				return err
			}
		}
		return nil
	})
}

// made lets content finish a new item, before it can join a stack.
func (z *Zone) made(item *Entity) error {
	return z.raiseWithin(trigger{HookMake, item.proto.Name}, Event{Target: item})
}

// Give makes items in a bag: all of them, or none if they do not fit.
func (z *Zone) Give(holder *Entity, proto *content.Proto, count int64) error {
	return z.Make(holder, proto, count, func(*Entity) error { return nil })
}

// Make is Give, but finish has each new stack before it can join another.
func (z *Zone) Make(holder *Entity, proto *content.Proto, count int64, finish func(*Entity) error) error {
	z.checkHolder(holder)
	return z.makeStacks(proto, count, func(item *Entity) error {
		if err := finish(item); err != nil {
			return err
		}
		if !item.exists {
			misuse("a stack that is being finished cannot be destroyed; refuse it instead")
		}
		return z.stow(item, holder)
	})
}

// Award is Give, but what does not fit waits until there is room.
func (z *Zone) Award(holder *Entity, proto *content.Proto, count int64) error {
	z.checkHolder(holder)
	waiting := len(holder.Waiting())
	err := z.makeStacks(proto, count, func(item *Entity) error { return z.stowOrKeep(item, holder) })
	z.tellWaiting(holder, proto, waiting)
	return err
}

// Deliver is Hand, but a stack that does not fit waits until there is room.
func (z *Zone) Deliver(item, holder *Entity) error {
	z.checkHolder(holder)
	checkAmount(item.proto, item.count)
	waiting := len(holder.Waiting())
	err := z.atomically(func() error { return z.stowOrKeep(z.own(item), holder) })
	z.tellWaiting(holder, item.proto, waiting)
	return err
}

func (z *Zone) tellWaiting(holder *Entity, proto *content.Proto, before int) {
	if len(holder.Waiting()) > before {
		z.Tell(holder, proto.Title+" will come to your bag when there is room.")
	}
}

func (z *Zone) stowOrKeep(item, holder *Entity) error {
	err := z.atomically(func() error { return z.stow(item, holder) })
	if errors.As(err, new(Refusal)) {
		if err = z.checkNesting(item, holder); err == nil {
			z.insert(item, holder, aside)
		}
	}
	return err
}

// Take destroys items in a bag: all of them, or none if it has too few.
func (z *Zone) Take(holder *Entity, proto *content.Proto, count int64) error {
	checkAmount(proto, count)
	if holder.Has(proto) < count {
		return Refusal("You do not have enough: " + proto.Title + ".")
	}
	// The plainest go first, so that a sharpened sword outlasts a new one.
	stacks := slices.DeleteFunc(holder.Bag(), func(item *Entity) bool { return !item.spendable(proto) })
	slices.SortStableFunc(stacks, func(a, b *Entity) int { return len(b.components) + len(b.vars) - len(a.components) - len(a.vars) })
	for _, item := range slices.Backward(stacks) {
		if n := min(count, item.count); n > 0 {
			z.burn(item, n)
			count -= n
		}
	}
	return nil
}

func (z *Zone) checkPart(item *Entity, count int64) error {
	if checkAmount(item.proto, 0); !item.exists {
		return Refusal("That is no longer there.")
	} else if count < 1 || count > item.count {
		return Refusal(fmt.Sprintf("Choose from 1 to %d.", item.count))
	}
	return nil
}

// Hand moves some or all of a stack from wherever it is into a bag, or moves none.
func (z *Zone) Hand(item, holder *Entity, count int64) error {
	z.checkHolder(holder)
	if err := z.checkPart(item, count); err != nil {
		return err
	}
	return z.atomically(func() error {
		whole := z.own(item)
		if whole != item && count < whole.count {
			z.place(whole, z.Place(item))
		}
		part := z.split(whole, count)
		if part != whole && whole.holder != nil {
			z.insert(part, whole.holder, aside)
		}
		return z.stow(part, holder)
	})
}

// Consume destroys some or all of one stack.
func (z *Zone) Consume(item *Entity, count int64) error {
	if err := z.checkPart(item, count); err != nil {
		return err
	}
	whole := z.own(item)
	if whole != item {
		z.place(whole, z.Place(item))
	}
	z.burn(whole, count)
	return nil
}
