package sim

import "github.com/holm-engine/holm/internal/grid"

// Where bodies stay, a character whose player has gone is away: it keeps no land awake, and
// is saved, loaded and unloaded with the chunk that it lies in. It always comes into memory
// with that chunk, also for a login, so there is never a second one.

// KeepBodies has characters stay on maps when their players go.
func (r *Rules) KeepBodies() { r.keepsBodies = true }

func (z *Zone) keepsBodies() bool { return z.rules.keepsBodies && z.space == nil && !z.private() }

// Away reports whether the entity is a character whose player has gone.
func (e *Entity) Away() bool { return e.player != nil && e.player.away }

// leaveBody keeps a character in the zone once it has lost its link and its view.
func (z *Zone) leaveBody(e *Entity) {
	p := e.player
	p.away, p.view, p.screen, p.askedAt, p.askAgain = true, view{}, screen{}, 0, false
	e.Lying = true
	z.mark(e, changedLook)
	z.reactions.push(reaction{e, HookChange})
}

// receiveBody takes in a traveller who has logged out.
func (z *Zone) receiveBody(r Record) {
	e := z.character(&r)
	e.grounded = true
	z.geometry.adopt(e)
	z.awaken(e)
	z.geometry.greet(e)
	z.leaveBody(e)
}

// bodyOf makes the entity of a character's record that came with its land, or nil if bodies no longer stay.
func (z *Zone) bodyOf(r *Record) *Entity {
	if !z.keepsBodies() {
		return nil
	}
	e := z.character(r)
	e.player.away = true
	// A restart or a crash caught it in play.
	if r.Player.Present {
		e.Lying = true
		z.reactions.push(reaction{e, HookChange})
	}
	return e
}

// overslept reports whether a body has to catch up before it can be played.
func (z *Zone) overslept(e *Entity) bool {
	return e.Away() && (z.behind(e) || e.filed.chunk.closing)
}

// awaitBody brings a body's land in, and has a login look for its character again.
func (z *Zone) awaitBody(a Attach, at grid.Cell) {
	z.keepLoaded(z.need(at.Chunk()))
	z.await(a)
}

// resume gives a link a character that is in memory.
func (z *Zone) resume(e *Entity, a Attach) {
	p := e.player
	if !p.away {
		z.link(e, a)
		return
	}
	// To content, one who stays connected through a restart or a reload never left.
	entered := p.leaving || a.Session != p.session
	p.away, p.leaving, p.missed, e.Lying = false, false, nil, false
	z.characters[e.id] = e
	z.mark(e, changedPlace|changedLook|changedBag)
	z.geometry.greet(e)
	z.actors.set(e, z.now)
	if z.link(e, a); entered {
		z.fire(trigger{hook: HookEnter}, Event{Actor: e})
	}
}
