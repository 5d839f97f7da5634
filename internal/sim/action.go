package sim

import "github.com/holm-engine/holm/internal/wire"

const errTooFar = Refusal("That is too far away.")

// runActions carries out the commands that are not steps, in each actor's order.
// An actor that will step this tick does nothing else, since its later commands
// assume the step.
func (z *Zone) runActions() {
	for _, e := range z.awake {
		a := e.actor
		if e.exists && a.using != nil && a.usedAt <= z.now {
			target := a.using
			a.using = nil
			z.transact(trigger{hookEngine, "use"}, e, func() error { return z.finishUse(e, target) })
		}
		for range actionsPerTick {
			c := a.queue.first()
			if !e.exists || e.bound != nil || c == nil || !z.mayRun(e, c.Verb) {
				break
			}
			z.run(e, z.dequeue(e))
		}
	}
}

func (z *Zone) mayRun(e *Entity, v Verb) bool {
	a := e.actor
	switch {
	case v.moves(), a.planned && !a.walking, z.journal.tickWork >= allWork:
		return false
	case v == VerbUse || v == VerbUseItem:
		return a.using == nil && a.actAt <= z.now
	}
	return true
}

func (z *Zone) run(e *Entity, c Command) {
	if e.Frozen && c.Verb.exerts() {
		if c.Verb != VerbTurn {
			z.notify(e, wire.ToneRefusal, "You cannot do that now.")
		}
		return
	}
	if c.Verb == VerbTurn || c.Verb == VerbUse {
		e.actor.stop()
		e.actor.planned = false
		z.getUp(e)
	}
	if c.Verb == VerbSay {
		z.chat(e, wire.Channel(c.N), c.Text, c.Link != 0)
		return
	}
	z.transact(trigger{hookEngine, "command"}, e, func() error {
		switch c.Verb {
		case VerbTurn:
			return z.geometry.turn(e, c.Dir)
		case VerbUse:
			return z.startUse(e, z.refs.entities[uint32(c.Subject)])
		case VerbAnswer:
			return z.answer(e, uint32(c.Subject), int64(c.N))
		case VerbPress:
			return z.press(e, c)
		case VerbClosePanel:
			if z.rules.panels[c.Panel].Anchor == wire.AnchorWindow {
				z.HidePanel(e, c.Panel)
			}
		case VerbOpenPanel:
			if z.rules.panels[c.Panel].Menu {
				z.ShowPanel(e, c.Panel, nil, nil)
			}
		case VerbSelect:
			thing := z.subject(e, c)
			if thing == nil && c.N != 0 {
				return errUnseen
			}
			z.SetTarget(e, thing)
		case VerbExamine:
			return z.examine(e, c)
		case VerbAct:
			return z.act(e, c)
		case VerbUseItem, VerbMoveItem, VerbDropItem:
			return z.handleItem(e, c)
		}
		return nil
	})
}

// Handles reports whether content has a handler of a hook for an entity's prototype.
func (z *Zone) Handles(hook Hook, e *Entity) bool { return z.rules.Has(hook, e.proto.Name) }

func (z *Zone) usable(e *Entity) bool { return e.isItem() || z.rules.Has(HookUse, e.proto.Name) }

// startUse begins an action. Its recoil is paid even if it is then refused, which
// bounds how often one actor can run a handler.
func (z *Zone) startUse(e, target *Entity) error {
	if err := z.geometry.checkReach(e, target); err != nil {
		return err
	}
	if !z.usable(target) {
		return z.actQuickly(e, target)
	}
	if span := millis(target.proto.UseTime); span > 0 && !target.isItem() {
		e.actor.using, e.actor.usedAt = target, z.now+span
		return nil
	}
	return z.finishUse(e, target)
}

func (z *Zone) finishUse(e, target *Entity) error {
	if err := z.geometry.checkReach(e, target); err != nil {
		return err
	}
	if target.isItem() {
		return z.Hand(target, e, target.count)
	}
	e.actor.actAt = z.now + millis(target.proto.Recoil)
	// Addressing a partner again starts afresh, so that a handler can tell whether an earlier one opened a dialogue.
	if e.TalkingTo(target) {
		z.turnPage(e, nil)
	}
	return z.raise(trigger{HookUse, target.proto.Name}, Event{Actor: e, Target: target})
}
