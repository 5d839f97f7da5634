package sim

// A reaction is an event that the engine owes content. It waits for the end of the
// tick, so that many changes to one entity raise one event.
type reaction struct {
	entity *Entity
	hook   Hook
}

// noticed are the changes that raise [HookChange].
const noticed = changedBag | changedSkills | changedVars | changedComponents

func (z *Zone) react() {
	for _, r := range z.reactions.all() {
		r.entity.reacting = r.entity.reacting || r.hook == HookChange
	}
	// Whatever does not fit this tick's work is done in the next.
	for z.gatherReactions(); z.reactions.len() > 0 && z.journal.tickWork < allWork+ownWork; {
		if r := z.reactions.pop(); r.entity.exists {
			z.runReaction(r)
			z.reacted = append(z.reacted, r.entity)
		}
		if z.reactions.len() == 0 {
			z.gatherReactions()
		}
	}
	z.gatherReactions()
	for _, r := range z.reactions.all() {
		r.entity.reacting = false
	}
	for _, e := range z.reacted {
		e.reacting = false
	}
	clear(z.reacted)
	z.reacted = z.reacted[:0]
}

func (z *Zone) gatherReactions() {
	for _, e := range z.pending.changed {
		if e.changed&noticed != 0 && !e.reacting && e.exists && e.grounded && z.heeds(e) {
			e.reacting = true
			z.reactions.push(reaction{e, HookChange})
		}
	}
}

func (z *Zone) heeds(e *Entity) bool {
	return e.actor != nil && z.rules.Has(HookChange, "") || e.hasWaiting()
}

func (z *Zone) runReaction(r reaction) {
	e := r.entity
	if r.hook == HookAppear {
		z.fire(trigger{HookAppear, e.proto.Name}, Event{Target: e})
		return
	}
	if e.hasWaiting() {
		z.transact(trigger{hookEngine, "refill"}, nil, func() error { z.refill(e); return nil })
	}
	if e.actor != nil {
		z.fire(trigger{hook: HookChange}, Event{Actor: e})
	}
}
