package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/wire"
)

// A character that possesses a person stays in the zone, keeps its land awake and gets its letters,
// while its link steers and watches the person. Handlers only set whom it wishes to possess. The
// switch is a handoff to the same zone, so all that was held for the old view leaves before the new Enter.

const errNobody = Refusal("They are nowhere to be found in this land.")

// Possess has a character take control of a person once that is loaded, or of itself again if id is 0.
func (z *Zone) Possess(e *Entity, id ID) error {
	switch {
	case e.player == nil || id != 0 && id.IsCharacter():
		misuse("only a player can possess, and only a person that has an owner")
	case id == e.wish:
		return nil
	case id != 0 && (z.space != nil || e.player.away):
		return Refusal("You cannot do that now.")
	}
	z.edit(e, changedData)
	e.wish = id
	z.listPossessor(e)
	return nil
}

// Possessing returns the person that a character controls, or nil.
func (e *Entity) Possessing() *Entity {
	if p := e.player; p != nil && p.puppet != nil && p.puppet.exists {
		return p.puppet
	}
	return nil
}

// Possessor returns the character that controls a person, or nil.
func (e *Entity) Possessor() *Entity { return e.possessor }

// Played reports whether a player steers the entity.
func (e *Entity) Played() bool { return e.seat() != nil && !e.Away() }

// seat returns the player whose commands the entity takes and whose screen shows it, or nil.
func (e *Entity) seat() *player {
	switch {
	case e.possessor != nil:
		return e.possessor.player
	case e.player != nil && e.player.puppet == nil:
		return e.player
	}
	return nil
}

// steered returns the actor that takes the commands of a character's link.
func (e *Entity) steered() *Entity { return cmp.Or(e.player.puppet, e) }

func (z *Zone) listPossessor(e *Entity) {
	if e.wish != 0 && !slices.Contains(z.possessors, e) {
		z.possessors = append(z.possessors, e)
	}
}

// takeOver gives those who wait for a person that person, if it is ready and content agrees.
func (z *Zone) takeOver() {
	slices.SortFunc(z.possessors, func(a, b *Entity) int { return cmp.Compare(a.id, b.id) })
	for _, e := range z.possessors {
		if !e.exists || e.wish == 0 || e.wish == e.steered().id {
			continue
		}
		npc := z.wake(e.wish, e.changed&(changedData|changedView) != 0 || z.tick%z.ticks(second) == 0)
		if npc == nil {
			continue
		}
		if z.transact(trigger{hookEngine, "possess"}, e.steered(), func() error { return z.mayPossess(e, npc) }) && npc.exists {
			z.swap(e, npc)
		} else {
			z.giveUp(e)
		}
	}
	z.letGo()
}

func (z *Zone) mayPossess(e, npc *Entity) error {
	switch {
	case npc.owner == nil || npc.Hidden:
		return errNobody
	case npc.possessor != nil:
		return Refusal(npc.possessor.Title() + " has control of " + npc.Title() + ".")
	}
	return z.raise(trigger{hook: HookPossess}, Event{Actor: e, Target: npc})
}

// giveUp leaves a character with whom it has.
func (z *Zone) giveUp(e *Entity) {
	if e.wish = 0; e.player.puppet != nil {
		e.wish = e.player.puppet.id
	}
	z.mark(e, changedData)
}

// missPerson tells those who wait for a person that it will not come.
func (z *Zone) missPerson(id ID) {
	for _, e := range z.possessors {
		if e.exists && e.wish == id {
			z.giveUp(e)
			z.notify(e.steered(), wire.ToneRefusal, string(errNobody))
		}
	}
}

// letGo returns those who wish to, and those whose person is gone. It runs no handler.
func (z *Zone) letGo() {
	z.possessors = slices.DeleteFunc(z.possessors, func(e *Entity) bool {
		if npc := e.player.puppet; npc != nil && (e.wish == 0 || !npc.exists || npc.Hidden) {
			e.wish = 0
			z.swap(e, nil)
		}
		return e.wish == 0
	})
}

// swap moves a character's link to a person, or back to itself if that is nil.
func (z *Zone) swap(e, to *Entity) {
	p := e.player
	if link := p.link; link != 0 {
		z.out.Handoffs = append(z.out.Handoffs, Handoff{link, z.land.Name})
		z.unlink(e)
		p.accepted, p.leaveAt = p.done, z.now+lingerFor
	}
	z.dispossess(e)
	if p.puppet = to; to != nil {
		to.possessor = e
		z.mark(to, changedView)
		z.noteSwap(to)
	}
	e.steered().actor.queue.clear()
	e.steered().actor.stop()
	z.mark(e, changedData)
	z.noteSwap(e)
}

// dispossess frees the person of a character that has no link.
func (z *Zone) dispossess(e *Entity) {
	if npc := e.player.puppet; npc != nil {
		z.dropView(npc)
		npc.possessor, e.player.puppet, e.player.afar = nil, nil, view{}
		z.noteSwap(npc)
	}
}

func (z *Zone) noteSwap(e *Entity) {
	if e.exists {
		z.actors.set(e, z.now)
		z.reactions.push(reaction{e, HookChange})
	}
}

// notifyAfar tells a player what their own character is told while they are in another. Its refusals concern only its script.
func (z *Zone) notifyAfar(e *Entity, tone wire.Tone, text string) {
	if npc := e.Possessing(); npc != nil && tone != wire.ToneRefusal {
		z.notify(npc, tone, "To "+e.Title()+": "+text)
	}
}
