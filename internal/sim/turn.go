package sim

import (
	"cmp"
	"maps"
	"slices"
)

// A scripted person takes turns while nobody plays it. What a turn does is up to a pack. The
// zone says whose turn it is, from what the pack reports each one to have cost.

// TurnRules say how often turns come, and how many steps they may take.
type TurnRules struct {
	// Timer names the handler that is a turn. Its target is the person.
	Timer string
	Every Time
	// OwnerSteps is what all of one owner's turns may take in a second, and ZoneSteps what a tick's may.
	OwnerSteps, ZoneSteps int
	// Places is around how many chunks the land stays loaded for scripted persons.
	Places int
}

// TakeTurns has scripted persons take turns.
func (r *Rules) TakeTurns(t TurnRules) { r.turns = t }

// A Mind is what the zone knows of a scripted person. It is not saved.
type Mind struct {
	// At is when its next turn is due, and Turns how many it has had since it came into memory.
	At    Time  `json:"at,omitempty"`
	Turns int64 `json:"turns,omitempty"`
	// Steps is what its last turn cost, and Held how many bytes it then kept on Payer's account.
	Steps int   `json:"steps,omitempty"`
	Held  int   `json:"held,omitempty"`
	Payer Owner `json:"payer,omitzero"`
	// Heard is what has reached it since its last turn.
	Heard []Heard `json:"heard,omitempty"`
}

// An account counts the steps of one owner's turns.
type account struct {
	Owner Owner `json:"owner"`
	// Steps are those of the zone's second Second, and Before those of the second before.
	Second int64 `json:"second"`
	Steps  int   `json:"steps,omitempty"`
	Before int   `json:"before,omitempty"`
	// Served is the last tick in which the owner had a turn.
	Served uint64 `json:"served,omitempty"`
	// QuietAt is when all that its persons have said will have been paid for.
	QuietAt Time `json:"quiet_at,omitempty"`
}

// turns is a zone's scripted persons.
type turns struct {
	// persons are in no order that anything may depend on. Each has a mind.
	persons []*Entity
	// grew and stale say that persons has gained one in this tick, or holds one that no longer belongs.
	grew, stale bool
	accounts    map[Owner]*account
	held        map[Owner]int
	curbs       Curbs
	// due is room for a tick's turns.
	due []dueTurn
}

type dueTurn struct {
	person  *Entity
	account *account
}

// A queue is one owner's turns in a tick, and the steps that it has had in that tick.
type queue struct {
	turns []dueTurn
	steps int
}

func (o Owner) compare(p Owner) int {
	return cmp.Or(cmp.Compare(o.Character, p.Character), cmp.Compare(o.Key, p.Key))
}

// Payer returns on whose account a person's turns are: its owner's, or a character's own.
func (e *Entity) Payer() Owner {
	if e.owner != nil {
		return *e.owner
	}
	return Owner{Character: e.id}
}

// SetScripted has a person take turns, or no longer.
func (z *Zone) SetScripted(e *Entity, scripted bool, writer ID) {
	if scripted != e.Scripted || writer != e.Writer {
		z.edit(e, changedData)
		e.Scripted, e.Writer = scripted, writer
		z.file(e)
	}
}

// Mind returns what the zone knows of a scripted person.
func (e *Entity) Mind() Mind {
	if e.actor == nil || e.actor.mind == nil {
		return Mind{}
	}
	return *e.actor.mind
}

func (t *turns) file(e *Entity) {
	switch wanted := e.exists && e.Scripted; {
	case e.actor == nil:
	case wanted && e.actor.mind == nil:
		e.actor.mind, t.persons, t.grew = new(Mind), append(t.persons, e), true
	case !wanted && e.actor.mind != nil:
		t.stale = true
	}
}

// prune ends a tick.
func (t *turns) prune() {
	if t.stale {
		t.persons = slices.DeleteFunc(t.persons, func(e *Entity) bool {
			if !e.exists || !e.Scripted {
				t.hold(e.actor.mind, Owner{}, 0)
				e.actor.mind = nil
			}
			return e.actor.mind == nil
		})
	}
	t.grew, t.stale = false, false
}

func (t *turns) hold(m *Mind, payer Owner, bytes int) {
	if m.Payer == payer && m.Held == bytes {
		return
	}
	if t.held[m.Payer] -= m.Held; t.held[m.Payer] == 0 {
		delete(t.held, m.Payer)
	}
	if m.Payer, m.Held = payer, bytes; bytes > 0 {
		t.held[payer] += bytes
	}
}

// ReportTurn notes what the running turn has cost, and how many bytes its person now keeps. It is not undone.
func (z *Zone) ReportTurn(e *Entity, steps, held int) {
	e.actor.mind.Steps = steps
	z.turns.hold(e.actor.mind, e.Payer(), held)
}

// Account returns the steps that an owner's turns took in the last whole second, and the bytes that they keep.
func (z *Zone) Account(o Owner) (steps, held int) {
	if a := z.turns.accounts[o]; a != nil {
		steps = z.settled(*a).Before
	}
	return steps, z.turns.held[o]
}

// settled brings an account to the present second. What it took beyond its share is carried over.
func (z *Zone) settled(a account) account {
	if gone := z.now/second - a.Second; gone > 0 {
		if a.Before = a.Steps; gone > 1 {
			a.Before = 0
		}
		a.Second, a.Steps = a.Second+gone, int(max(int64(a.Steps)-gone*int64(z.rules.turns.OwnerSteps), 0))
	}
	return a
}

// Work returns how much the running handler has done.
func (z *Zone) Work() int { return z.journal.work }

func (z *Zone) hasTurns() bool { return z.rules.turns.Every > 0 && z.space == nil }

// takeTurns gives each turn to the owner who has had the fewest steps in this tick, and of
// those to the one who has waited longest. What does not fit the tick waits for the next.
func (z *Zone) takeTurns() {
	if !z.hasTurns() {
		return
	}
	rules, queues := z.rules.turns, z.queueTurns()
	for left := rules.ZoneSteps; left > 0 && len(queues) > 0; {
		q := queues[0]
		turn := q.turns[0]
		steps := z.takeTurn(turn.person)
		turn.account.Steps, turn.account.Served = turn.account.Steps+steps, z.tick
		queues, q.turns, q.steps, left = queues[1:], q.turns[1:], q.steps+steps, left-steps
		if len(q.turns) > 0 && turn.account.Steps < rules.OwnerSteps {
			i, _ := slices.BinarySearchFunc(queues, q.steps+1, func(q queue, steps int) int { return cmp.Compare(q.steps, steps) })
			queues = slices.Insert(queues, i, q)
		}
	}
	clear(z.turns.due)
}

func (z *Zone) queueTurns() (queues []queue) {
	t, rules := &z.turns, z.rules.turns
	t.due = t.due[:0]
	for _, e := range t.persons {
		m := e.actor.mind
		if m.At > z.now || !z.mayTakeTurn(e) {
			continue
		}
		if m.At == 0 {
			// Those that load together start apart.
			m.At = z.now + 1 + Time((uint64(e.id)*0x9e3779b97f4a7c15)>>32*uint64(rules.Every)>>32)
			continue
		}
		a := t.accounts[e.Payer()]
		if a == nil {
			a = &account{Owner: e.Payer(), Second: z.now / second}
			t.accounts[a.Owner] = a
		}
		if *a = z.settled(*a); a.Steps < rules.OwnerSteps {
			t.due = append(t.due, dueTurn{e, a})
		}
	}
	slices.SortFunc(t.due, func(a, b dueTurn) int {
		if a.account != b.account {
			return cmp.Or(cmp.Compare(a.account.Served, b.account.Served), a.account.Owner.compare(b.account.Owner))
		}
		return cmp.Or(cmp.Compare(a.person.actor.mind.At, b.person.actor.mind.At), cmp.Compare(a.person.id, b.person.id))
	})
	for from, i := 0, 1; i <= len(t.due); i++ {
		if i == len(t.due) || t.due[i].account != t.due[from].account {
			queues, from = append(queues, queue{turns: t.due[from:i]}), i
		}
	}
	return queues
}

func (z *Zone) mayTakeTurn(e *Entity) bool {
	return e.exists && e.Scripted && e.grounded && !e.Hidden && !e.Played() && !z.Barred(e) &&
		!z.behind(e) && !e.filed.chunk.closing && z.landAround(e.cell.Chunk())
}

// takeTurn returns what the turn cost. That is paid in steps, and so not in the tick's work.
func (z *Zone) takeTurn(e *Entity) int {
	m, rules, work := e.actor.mind, z.rules.turns, z.journal.tickWork
	if !e.exists || !e.Scripted {
		return 0
	}
	if m.At += rules.Every; m.At <= z.now {
		m.At = z.now + rules.Every
	}
	m.Steps = 0
	z.stir(e.cell)
	z.fire(trigger{HookTimer, rules.Timer}, Event{Target: e})
	m.Steps = max(m.Steps, z.journal.tickWork-work)
	m.Turns, m.Heard, z.journal.tickWork = m.Turns+1, nil, work
	return m.Steps
}

// closeAccounts forgets the owners who have had no turn for a while.
func (z *Zone) closeAccounts() {
	maps.DeleteFunc(z.turns.accounts, func(_ Owner, a *account) bool {
		return a.Served+z.ticks(z.rules.turns.Every+10*second) < z.tick && z.settled(*a).Steps == 0
	})
}

type turnsSnapshot struct {
	Minds    map[ID]Mind `json:"minds,omitempty"`
	Accounts []account   `json:"accounts,omitempty"`
	Curbs    Curbs       `json:"curbs,omitzero"`
}

func (t *turns) snapshot() (s turnsSnapshot) {
	if s.Curbs = t.curbs; len(t.persons) > 0 {
		s.Minds = map[ID]Mind{}
	}
	for _, e := range t.persons {
		s.Minds[e.id] = *e.actor.mind
	}
	for _, o := range slices.SortedFunc(maps.Keys(t.accounts), Owner.compare) {
		s.Accounts = append(s.Accounts, *t.accounts[o])
	}
	return s
}

func (t *turns) restore(s turnsSnapshot) {
	for _, e := range t.persons {
		m := s.Minds[e.id]
		t.hold(e.actor.mind, m.Payer, m.Held)
		*e.actor.mind = m
	}
	for _, a := range s.Accounts {
		t.accounts[a.Owner] = &a
	}
	t.curbs = s.Curbs
	t.prune()
}
