package sim

import (
	"maps"
	"slices"
)

const (
	// A soft change waits softDelay, and then goes with the next commit, which comes
	// within softBatch. That leaves a second of saveWithin for the disk.
	softDelay  = 3 * second
	softBatch  = 1 * second
	saveWithin = 5 * second
	// idleSave is how often a zone with nothing loaded saves its clock.
	idleSave = 60 * second
)

type unsavedEntity struct {
	entity *Entity
	due    Time
}

func (z *Zone) changes() *Changes {
	if z.out.Changes == nil {
		z.out.Changes = &Changes{Zone: z.land.Name, Epoch: z.epoch}
	}
	return z.out.Changes
}

// lasting returns the tick's changes, and holds back its output until they are saved.
func (z *Zone) lasting() *Changes {
	z.durableAt = z.tick
	return z.changes()
}

// save turns one entity's change into rows. What is held is saved with its holder.
func (z *Zone) save(e *Entity) {
	switch standing := e.exists && e.grounded; {
	case e.changed&durable == 0:
		if e.player == nil && e.changed == changedPlace && e.actor != nil && e.nearHome(e.Cell()) {
			// Where a creature has wandered to is not worth a row, until its land unloads or the zone stops.
			e.drifted = true
		} else if standing && e.changed&soft != 0 {
			z.saveSoon(e)
		}
	case e == z.self:
		z.lasting()
	case standing && (e.proto != z.rules.owner || !e.blank()):
		z.put(z.lasting(), e)
	case e.player != nil:
		// It has departed, and was saved or sent then.
	case e.origin != nil:
		c := z.lasting()
		c.Put = append(c.Put, Record{ID: e.id, Proto: e.proto.Name, Origin: &Origin{e.origin.ID, spotOf(e.origin.Cell)}, Gone: true})
	case e.grownAt != nil:
		z.uproot(z.lasting(), e)
	case e.stored:
		c := z.lasting()
		c.Delete = append(c.Delete, e.id)
		e.stored, e.unsaved = false, false
	}
}

func (z *Zone) saveSoon(e *Entity) {
	if !e.unsaved {
		e.unsaved = true
		z.unsaved.push(unsavedEntity{e, z.now + softDelay})
	}
}

// saveDrifted has the creatures that have wandered in some chunks saved, and reports whether there were any.
func (z *Zone) saveDrifted(chunks ...*chunk) bool {
	var drifted []*Entity
	for _, c := range chunks {
		for _, e := range c.things {
			if e.drifted {
				drifted = append(drifted, e)
			}
		}
	}
	slices.SortFunc(drifted, byOrder)
	for _, e := range drifted {
		z.saveSoon(e)
	}
	return len(drifted) > 0
}

func (z *Zone) put(c *Changes, e *Entity) {
	z.uproot(c, e)
	c.Put = append(c.Put, z.record(e))
	e.stored, e.unsaved, e.drifted = true, false, false
}

// closeChanges adds what does not belong to one entity, and the soft state that is due.
func (z *Zone) closeChanges(saveAll bool) {
	p := &z.pending
	if len(p.sent)+len(p.consumed)+len(p.tallies) > 0 {
		c := z.lasting()
		c.Sent, c.Consumed, c.Tallies = slices.Clone(p.sent), slices.Clone(p.consumed), slices.Clone(p.tallies)
		clear(p.sent)
		p.sent, p.consumed, p.tallies = p.sent[:0], p.consumed[:0], p.tallies[:0]
	}
	z.emitTraces()
	z.emitNotes()
	z.out.After = z.durableAt
	if z.out.Changes == nil && !saveAll && z.now < z.savedAt+z.saveEvery() {
		return
	}
	if saveAll {
		z.saveDrifted(slices.Collect(maps.Values(z.chunks))...)
	}
	c := z.changes()
	due := slices.IndexFunc(z.unsaved.all(), func(u unsavedEntity) bool { return u.due > z.now })
	if due < 0 || saveAll {
		due = z.unsaved.len()
	}
	c.Put = slices.Grow(c.Put, due)
	for z.unsaved.len() > 0 && (saveAll || z.unsaved.first().due <= z.now) {
		if e := z.unsaved.pop().entity; e.unsaved && e.exists && e.grounded {
			z.put(c, e)
		}
	}
	c.Head, z.savedAt = z.head(), z.now
}

func (z *Zone) head() Head {
	return Head{z.tick, z.now, z.dice, z.lastID, z.lastOrder, z.self.vars, z.self.timers, z.self.savedComponents()}
}

func (z *Zone) saveEvery() Time {
	switch {
	case z.unsaved.len() > 0 && z.unsaved.first().due <= z.now:
		return softBatch
	case len(z.chunks) > 0 || len(z.self.timers) > 0:
		return softDelay + softBatch
	}
	return idleSave
}
