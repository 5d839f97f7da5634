package galaxy

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type listener = func(pilot game.Actor, system string) error

type jumping struct {
	charge  game.Component[charge]
	passage game.Component[passage]
	// overdue follows full, and fires only if a listener's error has undone that.
	full, overdue game.Timer

	onCharge, onReady, onInterrupt, onArrive []listener
}

// A charge is a jump that is being made ready. It is full once its timer has fired.
type charge struct {
	To    string
	Takes time.Duration
}

// A passage marks a ship from the moment that it jumps until it arrives.
type passage struct {
	From string
	At   time.Duration
}

// OnCharge runs when a ship has begun to charge for a system. A refusal undoes that.
func (g *Rules) OnCharge(f func(pilot game.Actor, system string) error) {
	g.onCharge = append(g.onCharge, f)
}

// OnReady runs when a ship's charge is full, before it jumps. A refusal calls the jump off.
func (g *Rules) OnReady(f func(pilot game.Actor, system string) error) {
	g.onReady = append(g.onReady, f)
}

// OnInterrupt runs when a charge has ended without a jump, for whatever reason.
func (g *Rules) OnInterrupt(f func(pilot game.Actor, system string) error) {
	g.onInterrupt = append(g.onInterrupt, f)
}

// OnArrive runs once for each jump, in the system that the ship has come to.
func (g *Rules) OnArrive(f func(pilot game.Actor, from string) error) {
	g.onArrive = append(g.onArrive, f)
}

func announce(to []listener, a game.Actor, system string) error {
	for _, f := range to {
		if err := f(a, system); err != nil {
			return err
		}
	}
	return nil
}

// report is announce for what a refusal must not undo.
func report(to []listener, a game.Actor, system string) {
	a.Zone().Try(func() error { return announce(to, a, system) })
}

func (g *Rules) addJumping(r *game.Registry) {
	g.charge = game.NewComponent(r, "galaxy.charge", game.ComponentConfig[charge]{})
	g.passage = game.NewComponent(r, "galaxy.passage", game.ComponentConfig[passage]{})
	g.full = r.Timer("galaxy.full", func(e game.Entity, _ game.Args) error { g.ready(game.Actor{Entity: e}); return nil })
	g.overdue = r.Timer("galaxy.overdue", func(e game.Entity, _ game.Args) error {
		g.interrupt(game.Actor{Entity: e}, "Something went wrong.")
		return nil
	})
	r.Command("jump", func(a game.Actor, typed string) error {
		to, ready := g.Charging(a)
		switch typed = g.named(strings.TrimSpace(typed)); {
		case typed == "" && to == "":
			return game.Refuse("Type /jump and the name of a system.")
		case typed == "":
			g.Cancel(a)
			return nil
		case typed == to && ready:
			return g.Jump(a)
		}
		return g.Charge(a, typed)
	})
	r.OnLeave(func(a game.Actor) error { g.Cancel(a); return nil })
	r.OnEnter(g.arrive)
	r.OnChange(func(a game.Actor) error {
		if _, docked := a.Docked(); docked {
			g.interrupt(a, "You have docked.")
		} else if g.charge.Has(a.Entity) && !a.Showing(g.gauge) {
			a.Show(g.gauge, game.Entity{})
		}
		return nil
	})

	fights := combat.From(r)
	fights.OnDeath(func(a game.Actor) error { g.Cancel(a); return nil })
	fights.OnHit(func(hit combat.Hit) error {
		if !hit.Missed && hit.Amount+hit.Absorbed > 0 {
			g.interrupt(hit.Victim, "You were hit.")
		}
		return nil
	})
	// A traveller leaves when the tick ends, but one who has jumped is already out of reach.
	fights.OnCorrect(func(hit *combat.Hit) error {
		if p := g.passage.Get(hit.Victim.Entity); p.From != "" && p.At == hit.Victim.Clock() {
			hit.Amount = 0
		}
		return nil
	})
}

// Charging returns the system for which a ship is charging, or "", and whether the charge is full.
func (g *Rules) Charging(pilot game.Actor) (system string, ready bool) {
	system = g.charge.Get(pilot.Entity).To
	_, running := pilot.Remaining(g.full)
	return system, system != "" && !running
}

// check returns the way by which a ship could jump to a system now.
func (g *Rules) check(a game.Actor, system string) (way, error) {
	w, found := g.way(a.Zone().Map(), system)
	_, known := g.system(system)
	switch _, docked := a.Docked(); {
	case !a.IsPlayer():
		return w, game.Refuse("Only a player's ship can jump.")
	case !known:
		return w, game.Refuse("No such system is on the map.")
	case a.Zone().Map() == system:
		return w, game.Refuse("You are in " + g.title(system) + " already.")
	case !found:
		return w, game.Refuse("No lane leads from here to " + g.title(system) + ".")
	case docked:
		return w, game.Refuse("Undock first.")
	case w.Within > 0 && a.Distance(w.from) > w.Within:
		x, y := w.from.Point()
		return w, game.Refuse(fmt.Sprintf("Fly to within %d of the lane's end, at (%d, %d).", w.Within, x, y))
	}
	return w, cmp.Or(goods.Afford(a, w.Needs), goods.Able(a))
}

func (g *Rules) chargeTime(a game.Actor, w way) time.Duration {
	haste := min(max(g.stats.Get(a, g.cfg.Haste), -90), 10_000)
	return (*cmp.Or(w.Charge, &g.cfg.Charge) * 100 / time.Duration(100+haste)).Truncate(time.Millisecond)
}

// Charge has a player's ship begin to charge for a system that is one jump away, in place of any other.
func (g *Rules) Charge(pilot game.Actor, system string) error {
	w, err := g.check(pilot, system)
	if to, _ := g.Charging(pilot); err != nil || to == system {
		return err
	}
	return goods.Whole(pilot.Zone(), func() error {
		g.Cancel(pilot)
		c := charge{To: system, Takes: g.chargeTime(pilot, w)}
		g.charge.Set(pilot.Entity, c)
		pilot.After(c.Takes, g.full)
		pilot.After(c.Takes+time.Second, g.overdue)
		pilot.Show(g.gauge, game.Entity{})
		pilot.Tell("Charging for the jump to " + g.title(system) + ".")
		return announce(g.onCharge, pilot, system)
	})
}

func (g *Rules) ready(a game.Actor) {
	to, _ := g.Charging(a)
	a.Cancel(g.overdue)
	a.Redraw()
	why, refused := a.Zone().Try(func() error { return announce(g.onReady, a, to) })
	// A listener may have called it off, jumped, or begun another.
	switch _, still := g.Charging(a); {
	case refused || !still:
	case g.cfg.Confirm:
		a.Tell("Ready to jump to " + g.title(to) + ".")
	default:
		why, refused = a.Zone().Try(func() error { return g.Jump(a) })
	}
	if refused {
		g.interrupt(a, why)
	}
}

// Jump sends off a ship whose charge is full. Without confirm that happens by itself.
func (g *Rules) Jump(pilot game.Actor) error {
	to, ready := g.Charging(pilot)
	if !ready {
		return game.Refuse("The jump is not charged.")
	}
	w, err := g.check(pilot, to)
	if err != nil {
		return err
	}
	return goods.Whole(pilot.Zone(), func() error {
		for _, need := range w.Needs {
			if err := pilot.Take(need.Key, need.Value); err != nil {
				return err
			}
		}
		g.discharge(pilot)
		g.passage.Set(pilot.Entity, passage{pilot.Zone().Map(), pilot.Clock()})
		g.flash(pilot)
		pilot.Hide(g.chart)
		return pilot.Travel(w.to)
	})
}

func (g *Rules) flash(a game.Actor) {
	if g.cfg.Effect != (game.Sprite{}) {
		a.Zone().Effect(g.cfg.Effect, a.Place())
	}
	if g.cfg.Sound != (game.Sound{}) {
		a.Play(g.cfg.Sound)
	}
}

func (g *Rules) arrive(a game.Actor) error {
	// A crash leaves a charge on one who was logged out by it.
	g.Cancel(a)
	if from := g.passage.Get(a.Entity).From; from != "" {
		g.passage.Set(a.Entity, passage{})
		g.flash(a)
		a.Tell("You arrive in " + g.title(a.Zone().Map()) + ".")
		report(g.onArrive, a, from)
	}
	return nil
}

// Cancel ends a ship's charge, if it has one.
func (g *Rules) Cancel(pilot game.Actor) { g.interrupt(pilot, "") }

func (g *Rules) interrupt(a game.Actor, why string) {
	if !g.charge.Has(a.Entity) {
		return
	}
	to, _ := g.Charging(a)
	g.discharge(a)
	a.Tell(strings.TrimSpace("The jump is off. " + why))
	report(g.onInterrupt, a, to)
}

func (g *Rules) discharge(a game.Actor) {
	g.charge.Set(a.Entity, charge{})
	a.Cancel(g.full)
	a.Cancel(g.overdue)
	a.Hide(g.gauge)
}
