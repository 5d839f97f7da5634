package sim

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
)

const (
	// MaxSlots is the most that one container can have.
	MaxSlots = 1024
	// maxNesting is how many bags may lie round an item, and maxHeld how many
	// stacks one thing on the ground may hold in all.
	maxNesting = 4
	maxHeld    = 2048
	// refillTries is how many waiting stacks may be turned down before the rest wait too.
	refillTries = 8
)

// A slot is an item's place in its holder: in the bag, or worn if worn is set.
type slot struct {
	bag  int
	worn string
}

// aside holds items that wait for room in the bag.
var aside = slot{bag: -1}

const errFull = Refusal("Your bag is full.")

func (s slot) change() change {
	if s.worn != "" && s.worn[0] != engineMark {
		return changedBag | changedLook
	}
	return changedBag
}

// engineMark starts the names of the prototypes that no definition makes.
const engineMark = '#'

func engineProto(name, title string) *content.Proto {
	name = string(engineMark) + name
	return &content.Proto{Index: -1, Proto: catalog.Proto{Name: name, Title: title, Kind: catalog.Object, Wear: name, States: []catalog.State{{}}}}
}

// Tangible reports whether the entity is one that players can see, and so not a box, an owner or the zone itself.
func (e *Entity) Tangible() bool { return e.proto != nil && e.proto.Index >= 0 }

// SetSlots says how many stacks a kind of thing holds.
func (r *Rules) SetSlots(proto *content.Proto, n int) { r.slots[proto] = n }

// DefineBox adds a kind of unseen container that any entity can have one of.
func (r *Rules) DefineBox(name, title string, slots int) *content.Proto {
	p := engineProto("box "+name, title)
	r.boxes[p.Name], r.slots[p] = p, slots
	return p
}

// Box returns an entity's box of a kind, and makes it if need be.
func (z *Zone) Box(e *Entity, kind *content.Proto) *Entity {
	box := e.heldIn(slot{worn: kind.Name})
	if box == nil {
		if e == z.self || e.isItem() || e.holder != nil {
			misuse("only objects and actors can have a box")
		}
		box = z.create(kind)
		z.insert(box, e, slot{worn: kind.Name})
	}
	return box
}

// Slots returns how many stacks an entity's bag holds.
func (z *Zone) Slots(e *Entity) int {
	switch n, set := z.rules.slots[e.proto]; {
	case set && !e.IsPerson():
		return n
	case e == z.self || e.isItem():
		return 0
	}
	return z.game.BagSlots
}

func (z *Zone) fits(item *Entity, s slot) bool {
	if s.worn != "" {
		return s.worn == item.proto.Wear
	}
	return 0 <= s.bag && s.bag < z.Slots(item.holder)
}

func (e *Entity) heldIn(s slot) *Entity {
	for _, item := range e.holds {
		if item.slot == s {
			return item
		}
	}
	return nil
}

// Holder returns what holds the entity, or nil.
func (e *Entity) Holder() *Entity { return e.holder }

// WornOn returns the slot on which an item is worn, or "".
func (e *Entity) WornOn() string {
	if !e.isItem() {
		return ""
	}
	return e.slot.worn
}

// Worn returns the item that an entity wears in a slot, or nil.
func (e *Entity) Worn(name string) *Entity {
	if name == "" || name[0] == engineMark {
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

// Waiting returns the items that wait for room in an entity's bag.
func (e *Entity) Waiting() []*Entity {
	return slices.DeleteFunc(slices.Clone(e.holds), func(item *Entity) bool { return item.slot != aside })
}

// Empty reports whether an entity holds nothing, counting items whose prototype is gone.
func (e *Entity) Empty() bool { return len(e.holds)+len(e.inert) == 0 }

// spendable reports whether a stack counts as some of that item. A pouch with
// something in it does not, since taking it would destroy that too.
func (e *Entity) spendable(proto *content.Proto) bool {
	return e.proto == proto && e.slot.worn == "" && e.slot != aside && e.Empty()
}

// Has returns how many items of a kind are in an entity's bag.
func (e *Entity) Has(proto *content.Proto) (n int64) {
	for _, item := range e.holds {
		if item.spendable(proto) {
			n += item.count
		}
	}
	return n
}

func (z *Zone) freeSlot(holder *Entity) (slot, bool) {
	var taken [MaxSlots]bool
	for _, item := range holder.holds {
		if s := item.slot; s.worn == "" && 0 <= s.bag && s.bag < MaxSlots {
			taken[s.bag] = true
		}
	}
	i := slices.Index(taken[:min(z.Slots(holder), MaxSlots)], false)
	return slot{bag: i}, i >= 0
}

// extent returns how many entities lie in one, itself included, and how deep its items nest.
func (e *Entity) extent() (size, depth int) {
	for _, held := range e.holds {
		s, d := held.extent()
		size, depth = size+s, max(depth, d)
	}
	if e.isItem() {
		depth++
	}
	return size + 1, depth
}

// checkNesting refuses a move that would put a bag in itself, or pass a limit.
func (z *Zone) checkNesting(item, holder *Entity) error {
	size, depth := item.extent()
	for h := holder; h != nil; h = h.holder {
		if h == item {
			return Refusal("That cannot go inside itself.")
		}
		if h.isItem() {
			depth++
		}
	}
	if depth > maxNesting+1 {
		return Refusal("Bags cannot lie any deeper in bags.")
	}
	if root := holder.root(); root != item.root() {
		held, _ := root.extent()
		if z.Spend(held / 16); held+size > maxHeld {
			return Refusal("There is no room for more.")
		}
	}
	return nil
}

func (z *Zone) checkHolder(e *Entity) {
	if z.Slots(e) == 0 && (e == z.self || e.isItem()) {
		misuse("only objects, actors and items with slots can hold items")
	}
}

// stow puts an item in a bag: onto stacks of its kind first, then in the first free
// slot. After an error the caller must undo it.
func (z *Zone) stow(item, holder *Entity) error {
	if err := z.checkNesting(item, holder); err != nil {
		return err
	}
	from := item.holder
	for _, stack := range holder.Bag() {
		if z.merge(item, stack); !item.exists {
			return z.received(stack, from)
		}
	}
	s, ok := z.freeSlot(holder)
	if !ok && holder.actor == nil {
		return Refusal(fmt.Sprintf("%s: there is no room.", holder.Title()))
	} else if !ok {
		return errFull
	}
	z.insert(item, holder, s)
	return z.received(item, from)
}

// received lets content turn down an item that has just been put somewhere.
func (z *Zone) received(stack, from *Entity) error {
	return z.raiseWithin(trigger{hook: HookReceive}, Event{Target: stack, From: from})
}

// unpack moves a loaded entity's items from aside to whatever slots are free.
func (z *Zone) unpack(holder *Entity) {
	for _, item := range holder.holds {
		if z.unpack(item); item.slot == aside {
			if s, ok := z.freeSlot(holder); ok {
				item.slot = s
			}
		}
	}
}

func (e *Entity) hasWaiting() bool {
	return slices.ContainsFunc(e.holds, func(held *Entity) bool { return held.slot == aside || held.hasWaiting() })
}

// refill gives room that has come free to items that wait for it.
func (z *Zone) refill(holder *Entity) {
	tries := refillTries
	for _, item := range holder.holds {
		if z.refill(item); item.slot == aside && tries > 0 && z.journal.work < maxWork/2 &&
			z.atomically(func() error { return z.stow(item, holder) }) != nil {
			tries--
		}
	}
}
