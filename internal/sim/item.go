package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
)

// Items come into being only in mint and cease only in burn and Remove, which count
// them. Everything else moves them, so what exists is what was made less what was
// destroyed. An item placed by a map is not counted until someone takes it.

// A slot is an item's place in its holder: in the bag, or worn if worn is set.
type slot struct {
	bag  int
	worn string
}

// aside holds items whose slot has gone from the game, until the bag has room.
var aside = slot{bag: -1}

const errFull = Refusal("Your bag is full.")

func (s slot) change() change {
	if s.worn != "" {
		return changedBag | changedLook
	}
	return changedBag
}

func (z *Zone) fits(item *Entity, s slot) bool {
	if s.worn != "" {
		return s.worn == item.proto.Wear
	}
	return 0 <= s.bag && s.bag < z.game.BagSlots
}

func (e *Entity) heldIn(s slot) *Entity {
	for _, item := range e.holds {
		if item.slot == s {
			return item
		}
	}
	return nil
}

// Worn returns the item that an entity wears in a slot, or nil.
func (e *Entity) Worn(name string) *Entity {
	if name == "" {
		return nil
	}
	return e.heldIn(slot{worn: name})
}

// Bag returns the items in an entity's bag, in slot order.
func (e *Entity) Bag() []*Entity {
	items := slices.DeleteFunc(slices.Clone(e.holds), func(item *Entity) bool { return item.slot.worn != "" || item.slot == aside })
	slices.SortFunc(items, func(a, b *Entity) int { return a.slot.bag - b.slot.bag })
	return items
}

// Has returns how many items of a kind are in an entity's bag.
func (e *Entity) Has(proto *content.Proto) (n int64) {
	for _, item := range e.Bag() {
		if item.proto == proto {
			n += item.count
		}
	}
	return n
}

func (z *Zone) freeSlot(holder *Entity) (slot, bool) {
	for i := range z.game.BagSlots {
		if holder.heldIn(slot{bag: i}) == nil {
			return slot{bag: i}, true
		}
	}
	return slot{}, false
}

// unpack moves a restored entity's items from aside to whatever slots are free.
func (z *Zone) unpack(holder *Entity) {
	for _, item := range holder.holds {
		if item.slot == aside {
			if s, ok := z.freeSlot(holder); ok {
				item.slot = s
			}
		}
	}
}

func (z *Zone) tally(proto string, count int64) {
	z.pending.tallies = append(z.pending.tallies, Tally{proto, count})
}

func (z *Zone) tallyLoss(r Record) {
	z.tally(r.Proto, -r.Count)
	for _, held := range r.Holds {
		z.tallyLoss(held)
	}
}

// mint makes a stack that is nowhere yet.
func (z *Zone) mint(proto *content.Proto, count int64) *Entity {
	item := z.create(proto)
	item.count = count
	z.tally(proto.Name, count)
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
	part.count, part.title, part.vars, part.timers = count, item.title, item.vars, item.timers
	z.file(part)
	return part
}

// own returns an entity that can be moved freely. A map's item is exchanged for a
// counted one, so that its placement stays taken wherever the item goes.
func (z *Zone) own(e *Entity) *Entity {
	if e.origin == nil || !e.isItem() {
		return e
	}
	item := z.mint(e.proto, e.count)
	item.title, item.vars, item.timers = e.title, e.vars, e.timers
	z.Remove(e)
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
		!slices.Equal(from.vars, onto.vars) || len(from.timers)+len(onto.timers) > 0 {
		return false
	}
	z.edit(onto, changedData)
	onto.count += n
	if z.edit(from, changedLook); from.count > n {
		from.count -= n
	} else {
		z.dissolve(from)
	}
	return true
}

// stow puts an item in a bag: onto stacks of its kind first, then in the first free slot.
func (z *Zone) stow(item, holder *Entity) error {
	for _, stack := range holder.Bag() {
		if z.merge(item, stack); !item.exists {
			return nil
		}
	}
	s, ok := z.freeSlot(holder)
	if !ok {
		return errFull
	}
	z.insert(item, holder, s)
	return nil
}

func (z *Zone) checkHolder(e *Entity) {
	if e == z.self || e.isItem() {
		misuse("only objects and actors can hold items")
	}
}

func checkAmount(proto *content.Proto, count int64) {
	if proto.Kind != catalog.Item || count < 0 {
		misuse("%d of %s is not an amount of an item", count, proto.Name)
	}
}

// Give makes items in a bag: all of them, or none if they do not fit.
func (z *Zone) Give(holder *Entity, proto *content.Proto, count int64) error {
	z.checkHolder(holder)
	checkAmount(proto, count)
	return z.atomically(func() error {
		for ; count > 0; count -= proto.Stack {
			if err := z.stow(z.mint(proto, min(count, proto.Stack)), holder); err != nil {
				return err
			}
		}
		return nil
	})
}

// Take destroys items in a bag: all of them, or none if it has too few.
func (z *Zone) Take(holder *Entity, proto *content.Proto, count int64) error {
	checkAmount(proto, count)
	if holder.Has(proto) < count {
		return Refusal("You do not have enough: " + proto.Title + ".")
	}
	for _, item := range slices.Backward(holder.Bag()) {
		if n := min(count, item.count); item.proto == proto && n > 0 {
			z.burn(item, n)
			count -= n
		}
	}
	z.refill(holder)
	return nil
}

// Hand moves a stack from wherever it is into a bag: all of it, or none.
func (z *Zone) Hand(item, holder *Entity) error {
	z.checkHolder(holder)
	checkAmount(item.proto, item.count)
	return z.atomically(func() error { return z.stow(z.own(item), holder) })
}

// refill gives slots that have come free to items that were kept aside.
func (z *Zone) refill(holder *Entity) {
	for item := holder.heldIn(aside); item != nil; item = holder.heldIn(aside) {
		s, ok := z.freeSlot(holder)
		if !ok {
			return
		}
		z.insert(item, holder, s)
	}
}
