package sim

import (
	"fmt"
	"slices"
)

const (
	// catchUpWork is how much a tick's backlogs may do together. Each timer costs them firingWork and its handler's.
	catchUpWork = maxWork / 2
	firingWork  = 32
)

// A backlog holds things that were loaded in one tick with timers to catch up, and what
// those timers touch. It has its own agenda, so that a long one holds up neither the
// zone's timers nor another backlog. Its things do not act, and cannot be used.
type backlog struct {
	timers agenda
	things []*Entity
}

// catchUp is a zone's backlogs.
type catchUp struct {
	backlogs []*backlog
	// forming is the backlog of this tick's loads, and running the one whose timer is firing.
	forming, running *backlog
	// lag is how long ago the timer that is firing should have.
	lag Time
}

// CatchUp has a timer see the time at which it should have fired.
func (r *Rules) CatchUp(name string) { r.catchingUp[name] = true }

// noteArrears puts a thing that has come into memory in a backlog, if it has missed a timer that catches up.
func (z *Zone) noteArrears(e *Entity) {
	missed := func(t Timer) bool { return t.Due <= z.now-z.tickLength && z.rules.catchingUp[t.Name] }
	// A snapshot is restored outside any tick, and lists its backlogs itself.
	if z.out == nil || !slices.ContainsFunc(e.timers, missed) {
		return
	}
	c := &z.catchUp
	if c.forming == nil {
		c.forming = new(backlog)
		c.backlogs = append(c.backlogs, c.forming)
	}
	z.join(e, c.forming)
	z.join(e.root(), c.forming)
}

func (z *Zone) join(e *Entity, b *backlog) {
	if b != nil && e.backlog == nil && e != z.self {
		z.timers.remove(e)
		e.backlog, b.things = b, append(b.things, e)
		z.fileTimers(e)
	}
}

// runBacklogs gives each backlog a share of the tick's allowance, and what one leaves to the next.
func (z *Zone) runBacklogs() {
	c := &z.catchUp
	c.forming = nil
	left, all := catchUpWork, c.backlogs
	c.backlogs = nil
	var served []*backlog
	for i, b := range all {
		if left <= 0 {
			// Those that had no turn go first in the next tick.
			c.backlogs = all[i:]
			break
		}
		if left -= z.runBacklog(b, left/(len(all)-i)); b.things != nil {
			served = append(served, b)
		}
	}
	c.backlogs = append(c.backlogs, served...)
}

// runBacklog fires timers until share is spent, and returns what was. It ends a backlog that has reached the present.
func (z *Zone) runBacklog(b *backlog, share int) (spent int) {
	for spent <= share {
		e := b.timers.next(z.now - z.tickLength)
		if e == nil {
			for _, e := range b.things {
				b.timers.remove(e)
				e.backlog = nil
				z.fileTimers(e)
			}
			b.things = nil
			break
		}
		before := z.journal.tickWork
		z.catchUp.running = b
		z.fireTimer(e)
		z.catchUp.running = nil
		spent += firingWork + z.journal.tickWork - before
	}
	return spent
}

// rewind sets the clock and the dice as a timer that catches up must find them, and returns what sets them back.
func (z *Zone) rewind(e *Entity, t Timer) (restore func()) {
	dice := z.dice
	z.catchUp.lag = (z.now - t.Due) / z.tickLength * z.tickLength
	z.dice = uint64(hashedID(fmt.Appendf(nil, "%d %d %s", e.id, t.Due, t.Name)))
	return func() { z.catchUp.lag, z.dice = 0, dice }
}

// behind reports whether a thing has yet to catch up, as anything but its own backlog sees it.
func (z *Zone) behind(e *Entity) bool { return e.backlog != nil && e.backlog != z.catchUp.running }

// sitOut takes the actors that are behind out of the tick.
func (z *Zone) sitOut() {
	if len(z.catchUp.backlogs) > 0 {
		z.awake = slices.DeleteFunc(z.awake, func(e *Entity) bool {
			if e.exists && z.behind(e) {
				z.actors.set(e, z.now)
				return true
			}
			return false
		})
	}
}

func (c *catchUp) snapshot() (all [][]ID) {
	for _, b := range c.backlogs {
		ids := []ID{}
		for _, e := range b.things {
			if e.exists {
				ids = append(ids, e.id)
			}
		}
		all = append(all, ids)
	}
	return all
}

func (z *Zone) restoreBacklogs(all [][]ID) {
	for _, ids := range all {
		b := &backlog{things: []*Entity{}}
		z.catchUp.backlogs = append(z.catchUp.backlogs, b)
		for _, id := range ids {
			z.join(z.entities[id], b)
		}
	}
}
