package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/plain"
)

const (
	// timersPerTick is how many timers may fire in one tick. The rest wait their turn.
	timersPerTick = 4096
	// maxDelay is a hundred years, which keeps sums of times far from overflow.
	maxDelay = 100 * 365 * 24 * 3600 * second
)

// A Timer is a call that falls due. An entity keeps its timers soonest first.
type Timer struct {
	Call
	Due Time `json:"due"`
}

// After sets an entity's timer of that name, in place of any that is running.
func (z *Zone) After(e *Entity, delay Time, name string, args []plain.Value) {
	checkValues(args...)
	z.Cancel(e, name)
	z.edit(e, z.timerChange(name))
	t := Timer{Call{name, slices.Clone(args)}, z.Now() + min(max(delay, 1), maxDelay)}
	i := slices.IndexFunc(e.timers, func(other Timer) bool { return other.Due > t.Due })
	if i < 0 {
		i = len(e.timers)
	}
	e.timers = slices.Insert(slices.Clone(e.timers), i, t)
	if z.catchUp.lag > 0 {
		z.join(e, z.catchUp.running)
	}
	z.file(e)
}

// Cancel stops an entity's timer, if it is running.
func (z *Zone) Cancel(e *Entity, name string) {
	if i := slices.IndexFunc(e.timers, func(t Timer) bool { return t.Name == name }); i >= 0 {
		z.edit(e, z.timerChange(name))
		e.timers = slices.Delete(slices.Clone(e.timers), i, i+1)
		z.file(e)
	}
}

// Remaining returns how long an entity's timer has yet to run, and whether it is running.
func (z *Zone) Remaining(e *Entity, name string) (Time, bool) {
	if i := slices.IndexFunc(e.timers, func(t Timer) bool { return t.Name == name }); i >= 0 {
		return max(e.timers[i].Due-z.Now(), 0), true
	}
	return 0, false
}

func (z *Zone) timerChange(name string) change {
	if z.rules.softTimers[name] {
		return changedSoft
	}
	return changedData
}

// fileTimers enters an entity in the agenda that its timers belong to.
func (z *Zone) fileTimers(e *Entity) {
	a := &z.timers
	if e.backlog != nil {
		a = &e.backlog.timers
	}
	if e.exists && len(e.timers) > 0 {
		a.set(e, e.timers[0].Due)
	} else {
		a.remove(e)
	}
}

func (z *Zone) fireTimers() {
	if !z.geometry.ready() {
		return
	}
	z.runBacklogs()
	for fired := 0; fired < timersPerTick && z.journal.tickWork < ownWork; {
		e := z.timers.next(z.now)
		if e == nil {
			return
		}
		if c := e.root().filed.chunk; c != nil && c.closing {
			z.timers.remove(e)
		} else {
			z.fireTimer(e)
			fired++
		}
	}
}

// fireTimer runs an entity's first timer.
func (z *Zone) fireTimer(e *Entity) {
	// The timer is spent outside the transaction, so that a failing handler is not run for ever.
	due := e.timers[0]
	e.timers = e.timers[1:]
	what := z.timerChange(due.Name)
	z.mark(e, what)
	z.file(e)

	t := trigger{HookTimer, due.Name}
	if !z.rules.Has(t.hook, t.name) {
		z.reportGone(t)
	}
	if z.rules.catchingUp[due.Name] {
		defer z.rewind(e, due)()
	}
	z.transact(t, nil, func() error {
		z.log(e, what&soft)
		return z.raise(t, Event{Target: e, Args: due.Args})
	})
}
