package sim

// handleItem carries out an actor's command about something that it holds.
func (z *Zone) handleItem(e *Entity, c Command) error {
	item := z.entities[ID(c.Subject)]
	if item == nil || item.holder != e || item.slot == aside || !item.isItem() {
		return Refusal("You do not have that.")
	}
	switch c.Verb {
	case VerbUseItem:
		return z.useItem(e, item)
	case VerbMoveItem:
		return z.moveItem(e, item, int64(c.N))
	}
	return z.dropItem(e, item, int64(c.N))
}

// Wear has an actor put on one of a stack in its bag.
func (z *Zone) Wear(e, item *Entity) error {
	switch {
	case item.holder != e || item.slot == aside || !item.isItem():
		return Refusal("You do not have that.")
	case item.proto.Wear == "":
		return Refusal("That cannot be worn.")
	}
	return z.atomically(func() error { return z.wear(e, item) })
}

func (z *Zone) useItem(e, item *Entity) error {
	switch {
	case item.slot.worn != "":
		return z.stow(item, e)
	case z.rules.Has(HookUseItem, item.proto.Name):
		e.actor.actAt = z.now + millis(item.proto.Recoil)
		return z.raise(trigger{HookUseItem, item.proto.Name}, Event{Actor: e, Target: item})
	case item.proto.Wear != "":
		return z.wear(e, item)
	}
	return z.actQuickly(e, item)
}

// wear puts one of a stack on. What was worn before takes its place in the bag.
func (z *Zone) wear(e, item *Entity) error {
	from, to := item.slot, slot{worn: item.proto.Wear}
	old := e.heldIn(to)
	if old == item {
		return nil
	}
	item = z.split(item, 1)
	z.insert(item, e, to)
	switch {
	case old == nil:
	case e.heldIn(from) == nil:
		z.insert(old, e, from)
	default:
		if err := z.stow(old, e); err != nil {
			return err
		}
	}
	return z.received(item, e)
}

// moveItem takes the slot's number as the protocol counts it.
func (z *Zone) moveItem(e, item *Entity, number int64) error {
	if worn := number - int64(z.game.BagSlots); worn >= 0 {
		if worn >= int64(len(z.game.WornSlots)) || z.game.WornSlots[worn] != item.proto.Wear {
			return Refusal("That cannot be worn there.")
		}
		return z.wear(e, item)
	}
	from, to := item.slot, slot{bag: int(number)}
	other := e.heldIn(to)
	switch {
	case other == item:
	case other == nil:
		z.insert(item, e, to)
	case z.merge(item, other):
	case from.worn == "":
		z.insert(item, e, to)
		z.insert(other, e, from)
	case other.proto.Wear == from.worn:
		return z.wear(e, other)
	default:
		return z.stow(item, e)
	}
	return nil
}

func (z *Zone) dropItem(e, item *Entity, count int64) error {
	if count > item.count {
		return Refusal("You do not have that many.")
	}
	at := z.Place(e)
	if err := z.geometry.checkRoom(at); err != nil {
		return err
	}
	if count > 0 {
		item = z.split(item, count)
	}
	z.place(item, at)
	return nil
}
