// Package programs runs the Lua that players write for their persons: for those they own, and
// for their own character while they are away.
//
// A script runs from its first line once a second. It gives a player's commands, sees what its
// person sees, and keeps only its memory from one turn to the next. All that it does is counted
// in steps, so a replay stops it at the same instruction. Its calls mirror a client's, so unlike
// other packs this one reaches into the zone.
package programs

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/rules/combat"
	wants "github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/possession"
)

// Pack turns players' scripts on.
//
//holm:go
var Pack = game.Pack{Name: "programs", Register: func(r *game.Registry) { From(r) }}

// MaxSource is how many bytes a script may have.
//
//holm:go
const MaxSource = 16 << 10

type settings struct {
	Every       time.Duration `min:"1s" max:"1m" doc:"The time between a script's turns."`
	Steps       int           `min:"1000" max:"80000" doc:"The steps that one turn may take."`
	OwnerSteps  int           `min:"1000" max:"100000000" doc:"The steps that one owner's scripts may take in a second, in one zone."`
	ZoneSteps   int           `min:"1000" max:"100000000" doc:"The steps that all of a zone's scripts may take in a tick."`
	Memory      int           `min:"64" max:"16384" doc:"The bytes that one script may keep."`
	OwnerMemory int           `min:"64" max:"100000000" doc:"The bytes that one owner's running scripts may keep, in one zone."`
	Places      int           `min:"0" max:"2048" doc:"Around how many chunks of a zone the land stays loaded for scripts."`
}

// Rules are a game's scripts by players.
type Rules struct {
	cfg    settings
	engine *sim.Rules
	// combat and needs are nil in a game without them.
	combat *combat.Rules
	needs  *needs.Rules

	program game.Component[program]
	memory  game.Component[string]
	trouble game.Component[trouble]
	log     game.Component[[]Line]
	struck  game.Component[blow]
	onAlert []func(game.Actor, string) error

	// machine is made when the first script needs it.
	machine *machine
}

// A program is a person's script, and for whom it was written.
type program struct {
	Source string     `json:"source"`
	Owner  game.Owner `json:"owner,omitzero"`
	On     bool       `json:"on,omitempty"`
	// Writer is the player who saved it, who need not be the owner.
	Writer game.ID `json:"writer,omitempty"`
}

// A blow is the last attack on a person.
type blow struct {
	By game.ID       `json:"by"`
	At time.Duration `json:"at"`
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "programs", build) }

func build(r *game.Registry) *Rules {
	p := &Rules{
		cfg: game.Settings(r, "programs", settings{
			Every: time.Second, Steps: 20_000, OwnerSteps: 60_000, ZoneSteps: 200_000, Memory: 4096, OwnerMemory: 32 << 10, Places: 2048,
		}),
		engine:  (*sim.Rules)(r),
		program: game.NewComponent(r, "programs.program", game.ComponentConfig[program]{}),
		memory:  game.NewComponent(r, "programs.memory", game.ComponentConfig[string]{Soft: true}),
		trouble: game.NewComponent(r, "programs.trouble", game.ComponentConfig[trouble]{Soft: true}),
		log:     game.NewComponent(r, "programs.log", game.ComponentConfig[[]Line]{Soft: true}),
		struck:  game.NewComponent(r, "programs.struck", game.ComponentConfig[blow]{Soft: true}),
	}
	const turn = "programs.turn"
	r.Timer(turn, func(e game.Entity, _ game.Args) error { return p.takeTurn(game.Actor{Entity: e}) })
	p.engine.TakeTurns(sim.TurnRules{
		Timer: turn, Every: p.cfg.Every.Milliseconds(), OwnerSteps: p.cfg.OwnerSteps, ZoneSteps: p.cfg.ZoneSteps, Places: p.cfg.Places,
	})
	// These bring folk and combat, wherever the game lists them.
	if r.Uses("possession") || r.Uses("alerts") {
		possession.From(r)
	}
	if r.Uses("needs") {
		p.needs = needs.From(r)
	}
	if wants.Combat(r) {
		p.followCombat(combat.From(r))
	}
	addEditor(r, p)
	return p
}

func (p *Rules) followCombat(c *combat.Rules) {
	p.combat = c
	follow := func(a game.Actor) error {
		if a.Exists() && p.program.Has(a.Entity) {
			p.set(a, p.programOf(a))
		}
		return nil
	}
	c.OnDeath(follow)
	c.OnRevive(follow)
	c.OnHit(func(hit combat.Hit) error {
		if hit.Attacker.Exists() && p.program.Has(hit.Victim.Entity) {
			p.struck.Set(hit.Victim.Entity, blow{hit.Attacker.ID(), hit.Victim.Clock()})
		}
		return nil
	})
}

// inside returns an actor as its zone has it.
func (p *Rules) inside(a game.Actor) (*sim.Zone, *sim.Entity) {
	id, z := sim.ID(a.ID()), p.engine.Running()
	return z, z.Find(id)
}

// programOf returns an actor's script, unless that was written for an earlier owner.
func (p *Rules) programOf(a game.Actor) program {
	owner, _ := a.Owner()
	if own := p.program.Get(a.Entity); own.Owner == owner {
		return own
	}
	return program{}
}

// set replaces a script. With none, all that the last one left goes too.
func (p *Rules) set(a game.Actor, to program) {
	if to.Source == "" {
		to = program{}
		p.memory.Set(a.Entity, "")
		p.trouble.Set(a.Entity, trouble{})
		p.log.Set(a.Entity, nil)
		p.struck.Set(a.Entity, blow{})
	}
	if old := p.program.Get(a.Entity).Source; old != to.Source && p.machine != nil {
		p.machine.drop(old)
	}
	p.program.Set(a.Entity, to)
	z, e := p.inside(a)
	z.SetScripted(e, to.On && (p.combat == nil || !p.combat.Dead(a)), sim.ID(to.Writer))
}

// Source returns a person's script, or "".
func (p *Rules) Source(person game.Actor) string { return p.programOf(person).Source }

// SetSource gives a person a script and starts it, with the memory of the last. One that has a mistake is
// kept but does not run, and its status says why. "" removes the script and its memory. Nobody's rights are checked.
func (p *Rules) SetSource(person game.Actor, source string) error {
	return p.save(person, source, 0)
}

func (p *Rules) save(person game.Actor, source string, writer game.ID) error {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(strings.ToValidUTF8(source, "\ufffd"), "\ufeff"))
	if !person.IsPerson() {
		return game.Refuse("Only a person can have a script.")
	}
	if len(source) > MaxSource {
		return game.Refuse(fmt.Sprintf("That script has %d bytes, and there is room for %d. Shorten it.", len(source), MaxSource))
	}
	if saved, _ := json.Marshal(source); len(saved) > 3*MaxSource {
		return game.Refuse("That script has too many symbols to be saved. Shorten it.")
	}
	if strings.TrimSpace(source) == "" {
		source = ""
	}
	if source == "" || p.Source(person) == "" {
		p.set(person, program{})
	}
	owner, _ := person.Owner()
	p.start(person, program{Source: source, Owner: owner, Writer: writer})
	return nil
}

// SetRunning stops a person's script, or starts it again.
func (p *Rules) SetRunning(person game.Actor, running bool) {
	own := p.programOf(person)
	if own.On = false; running {
		p.start(person, own)
	} else {
		p.set(person, own)
	}
}

func (p *Rules) start(a game.Actor, own program) {
	if own.Source == "" {
		return
	}
	a.Zone().Work(len(own.Source) * compileCost / stepsPerWork)
	_, mistake := p.lua().compile(own.Source, a.Zone().Now())
	own.On = mistake == nil
	p.set(a, own)
	p.noteFault(a, mistake)
}

// A Status says how a script is doing.
type Status struct {
	// Running is false for one that was stopped, has a mistake or met a limit.
	Running bool
	// Fault says what went wrong in its last turn or why it stopped, at Line. It is "" if all is well.
	Fault string
	Line  int
	// Steps is what its last turn took, and OwnerSteps what all of its owner's scripts in the zone took in the last second.
	Steps, MaxSteps           int
	OwnerSteps, MaxOwnerSteps int
	// Memory is how many bytes it keeps.
	Memory, MaxMemory int
}

// Status returns how a person's script is doing.
func (p *Rules) Status(person game.Actor) Status {
	s := Status{MaxSteps: p.cfg.Steps, MaxOwnerSteps: p.cfg.OwnerSteps, MaxMemory: p.cfg.Memory}
	z, e := p.inside(person)
	s.OwnerSteps, _ = z.Account(e.Payer())
	if own := p.programOf(person); own.Source != "" {
		t := p.trouble.Get(person.Entity)
		s.Running, s.Fault, s.Line = own.On, t.Fault, t.Line
		s.Steps, s.Memory = e.Mind().Steps, len(p.memory.Get(person.Entity))
	}
	return s
}
