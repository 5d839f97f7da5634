package programs

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// What things cost, in steps.
const (
	turnCost = 60
	// compileCost is for each byte of a script, at its first turn since it was started or loaded.
	compileCost = 4
	// stepsPerWork is for each unit of the zone's own work.
	stepsPerWork = 2
	// faultCost is for a turn that fails, which is far more work than one that ends.
	faultCost = 1000
)

// A turn is what the running script has done so far.
type turn struct {
	actor game.Actor
	zone  *sim.Zone
	self  *sim.Entity
	steps int
	// work is how much of the zone's work has been paid for.
	work int
	// dice are its own, since the zone's would tell it what they will roll next.
	dice     rand.PCG
	commands int
	spoke    bool
	printed  []string
	alert    string
	panels   map[string][]wire.Widget
}

var errUndo = game.Refuse("")

func (p *Rules) takeTurn(a game.Actor) error {
	own := p.programOf(a)
	if !own.On {
		p.set(a, own)
		return nil
	}
	m := p.lua()
	z, e := p.inside(a)
	kept, cost := p.memory.Get(a.Entity), turnCost
	if e.Mind().Turns == 0 {
		cost += compileCost * len(own.Source)
	}
	chunk, fault := m.compile(own.Source, a.Zone().Now())
	m.turn = turn{actor: a, zone: z, self: e, work: z.Work()}
	m.dice.Seed(uint64(e.ID()), uint64(z.Now()))
	if fault == nil {
		a.Zone().Try(func() error {
			var next string
			if next, fault = m.run(chunk, kept); fault != nil {
				return errUndo
			}
			if next != kept {
				kept = next
				p.memory.Set(a.Entity, kept)
			}
			return nil
		})
	}
	done := m.turn
	m.turn = turn{}

	p.write(a, done.printed...)
	if fault != nil {
		cost += faultCost
		p.fail(a, own, fault)
	} else if p.noteFault(a, nil); done.alert != "" {
		p.alert(a, done.alert)
	}
	z.ReportTurn(e, cost+min(done.steps, p.cfg.Steps)+stepsPerWork*(z.Work()-done.work), len(kept))
	return nil
}

// run runs a script once, and returns its memory.
func (m *machine) run(chunk *sandbox.Chunk, kept string) (next string, fault *sandbox.Error) {
	vm := m.vm
	m.me.Value = m.self
	err := vm.Run(func() {
		vm.Globals().RawSetString("memory", m.recall(kept))
		next = m.memorise(vm.L.GetField(vm.Once(chunk), "memory"))
		if _, held := m.zone.Account(m.self.Payer()); len(next) > len(kept) && held-m.self.Mind().Held+len(next) > m.rules.cfg.OwnerMemory {
			vm.Overrun("your scripts may keep %d bytes of memory together, and this would be more; have one forget something", m.rules.cfg.OwnerMemory)
		}
	})
	m.forget()
	if err != nil && !errors.As(err, &fault) {
		fault = &sandbox.Error{Text: fmt.Sprint(err)}
	}
	return next, fault
}

// Pay stops a turn that has taken too many steps.
func (m *machine) Pay(steps int) {
	if m.steps += steps; m.steps > m.rules.cfg.Steps {
		m.vm.Overrun("a turn may take %d steps, and this took more; look for a loop that does not end, or a huge table or string", m.rules.cfg.Steps)
	}
}

func (m *machine) Roll(n int64) int64 { return int64(m.dice.Uint64() % uint64(n)) }

func (m *machine) Print(text string) {
	m.printed = append(m.printed, text[:min(len(text), 4*maxLineRunes)])
}
