package game

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// Count returns the size of an item's stack, and 0 for anything else.
func (e Entity) Count() int64 { return e.thing().Count() }

// Holder returns what holds or wears an item, or has a box.
func (e Entity) Holder() (Entity, bool) {
	holder := e.thing().Holder()
	return e.zone.wrap(holder), holder != nil
}

// WornOn returns the slot on which an item is being worn, or "".
func (e Entity) WornOn() string { return e.thing().WornOn() }

// Bag returns the stacks that an entity holds, in slot order.
func (e Entity) Bag() []Entity { return e.zone.wrapAll(e.thing().Bag()) }

// Waiting returns the stacks that wait for room in an entity's bag.
func (e Entity) Waiting() []Entity { return e.zone.wrapAll(e.thing().Waiting()) }

// Empty reports whether the entity holds nothing at all, not even an item whose definition has gone.
func (e Entity) Empty() bool { return e.thing().Empty() }

// Slots returns how many stacks the entity's bag has room for.
func (e Entity) Slots() int { return e.zone.live().Slots(e.thing()) }

// Has returns how many of an item are in the entity's bag. It does not look into bags
// in the bag, or count one that has something in it.
func (e Entity) Has(item Proto) int64 { return e.thing().Has(item.p) }

// Give makes items in the entity's bag. If they do not all fit, it makes none and returns a refusal.
func (e Entity) Give(item Proto, count int64) error {
	return e.zone.live().Give(e.thing(), item.p, count)
}

// Make is Give, but finish has each new stack first, to set what keeps it from joining unlike ones.
//
//holm:go
func (e Entity) Make(item Proto, count int64, finish func(stack Entity) error) error {
	return e.zone.live().Make(e.thing(), item.p, count, func(stack *sim.Entity) error { return finish(e.zone.wrap(stack)) })
}

// Award is Give for a reward that must not be lost: what does not fit waits, and comes to
// the bag when there is room. It is refused only for one who would hold over 2,048 stacks.
func (e Entity) Award(item Proto, count int64) error {
	return e.zone.live().Award(e.thing(), item.p, count)
}

// Take destroys items in the entity's bag. If there are too few, it takes none and returns a refusal.
func (e Entity) Take(item Proto, count int64) error {
	return e.zone.live().Take(e.thing(), item.p, count)
}

// Receive moves a stack into the entity's bag, from the ground or from another bag.
// If it does not all fit, it moves none and returns a refusal. The stack ceases to
// exist if all of it joins others. Bags may lie four deep in bags, and never in themselves.
func (e Entity) Receive(stack Entity) error { return e.ReceiveSome(stack, stack.Count()) }

// ReceiveSome is Receive for a part of a stack. A count that the stack does not have is refused.
func (e Entity) ReceiveSome(stack Entity, count int64) error {
	return e.zone.live().Hand(stack.thing(), e.thing(), count)
}

// AwardStack is to Receive what Award is to Give.
func (e Entity) AwardStack(stack Entity) error {
	return e.zone.live().Deliver(stack.thing(), e.thing())
}

// Consume destroys some or all of this stack. A count that it does not have is refused.
func (e Entity) Consume(count int64) error { return e.zone.live().Consume(e.thing(), count) }

// Worn returns the item that the actor wears in a slot.
func (a Actor) Worn(slot string) (Entity, bool) {
	item := a.thing().Worn(slot)
	return a.zone.wrap(item), item != nil
}

// Gear returns all that the actor wears, in the order of the game's slots.
func (a Actor) Gear() []Entity {
	var gear []Entity
	for _, slot := range a.zone.live().Game().WornSlots {
		if item := a.thing().Worn(slot); item != nil {
			gear = append(gear, a.zone.wrap(item))
		}
	}
	return gear
}

// Wear has the actor put on one of a stack in its bag, in place of what it wore there.
func (a Actor) Wear(stack Entity) error { return a.zone.live().Wear(a.thing(), stack.thing()) }

// UseItem has the actor use, wear or take off a stack that it has, as a click on it would, from the next tick.
func (a Actor) UseItem(stack Entity) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbUseItem, Subject: uint64(stack.thing().ID())})
}

// SetSlots gives a kind of object, item or creature a bag of 1 to 1,024 slots. Without
// it items have none, and the rest as many as a player. A player's is set in holm.toml.
func (r *Registry) SetSlots(proto Proto, slots int) {
	switch {
	case slots < 1 || slots > sim.MaxSlots:
		r.complain("%q cannot have %d slots; give it 1 to %d", proto.Name(), slots, sim.MaxSlots)
	case proto.IsItem() && proto.Stack() > 1:
		r.complain("%q cannot hold items, because it stacks; set its stack to 1", proto.Name())
	default:
		r.rules().SetSlots(proto.p, slots)
	}
}

// A Box is a kind of unseen container, such as a bank, of which each actor or object can have one.
type Box struct{ p *content.Proto }

// Box adds a kind of box with 1 to 1,024 slots. Saves know it by name.
func (r *Registry) Box(name, title string, slots int) Box {
	if slots < 1 || slots > sim.MaxSlots {
		r.complain("the box %q cannot have %d slots; give it 1 to %d", name, slots, sim.MaxSlots)
	}
	r.define(sim.HookBox, name, func(sim.Event) error { return nil })
	return Box{r.rules().DefineBox(name, title, slots)}
}

// Box returns the entity's box of a kind: an entity that has a bag, and goes where
// its holder goes. No command of a player reaches into it.
func (e Entity) Box(kind Box) Entity { return e.zone.wrap(e.zone.live().Box(e.thing(), kind.p)) }

// IsBox reports whether the entity is a box of that kind.
func (e Entity) IsBox(kind Box) bool { return e.subject().Proto() == kind.p }

// OnMake runs for each new stack of an item of that name, before it is put anywhere. A
// map's item is made when someone first takes it.
func (r *Registry) OnMake(item string, f func(stack Entity) error) {
	r.rules().On(sim.HookMake, r.Item(item).Name(), func(ev sim.Event) error { return f(zoneOf(ev).wrap(ev.Target)) })
}

// OnReceive runs when a stack has just been put in any bag or worn, and can refuse that.
// from is what held it before; it does not exist for one that is new or lay on the ground.
func (r *Registry) OnReceive(f func(stack, from Entity) error) {
	r.rules().On(sim.HookReceive, "", func(ev sim.Event) error {
		z := zoneOf(ev)
		return f(z.wrap(ev.Target), z.wrap(ev.From))
	})
}
