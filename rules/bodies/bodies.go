// Package bodies leaves a character in the world when its player logs out, and lets others
// rob whoever cannot stop them.
package bodies

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// Pack turns bodies on.
var Pack = game.Pack{Name: "bodies", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's bodies.
type Rules struct {
	// robbed is set on a body until its player has been told.
	robbed game.Component[bool]
	onRob  []func(thief, victim game.Actor, stack game.Entity) error
}

// From returns the game's bodies, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "bodies", build) }

func build(r *game.Registry) *Rules {
	r.KeepBodies()
	b := &Rules{robbed: game.NewComponent(r, "bodies.robbed", game.ComponentConfig[bool]{})}
	window := goods.NewWindow(r, "bodies.rob", game.PanelConfig{Title: "Rob"}, draw, goods.Actions{"take": b.take})
	r.Action("bodies.rob", game.ActionConfig{
		Label: "Rob", Approach: true, Offered: helpless,
		Run: func(a game.Actor, victim game.Entity) error {
			window.Show(a, victim, goods.View{})
			return goods.Reach(a, victim)
		},
	})
	r.OnEnter(func(a game.Actor) error {
		if b.robbed.Get(a.Entity) {
			b.robbed.Set(a.Entity, false)
			a.Tell("You were robbed while you were away.")
		}
		return nil
	})
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if a, ok := thing.Actor(); ok && a.Away() {
			return "Logged out"
		}
		return ""
	})
	return b
}

// OnRob runs before a thief takes a stack, and can refuse that.
func (b *Rules) OnRob(f func(thief, victim game.Actor, stack game.Entity) error) {
	b.onRob = append(b.onRob, f)
}

// helpless reports whether a thing is another person who is asleep or dead.
func helpless(thief game.Actor, thing game.Entity) bool {
	victim, ok := thing.Actor()
	if !ok || !victim.IsPerson() || victim.ID() == thief.ID() {
		return false
	}
	health, _ := victim.Health()
	return victim.Lying() || health == 0
}

func belongings(victim game.Actor) []game.Entity {
	return slices.Concat(victim.Gear(), goods.Held(victim.Entity))
}

func draw(f goods.Form) error {
	if !helpless(f.Actor(), f.About()) || goods.Reach(f.Actor(), f.About()) != nil {
		return goods.ErrClose
	}
	f.Title(f.About().Title())
	stacks := belongings(game.Actor{Entity: f.About()})
	if len(stacks) == 0 {
		f.Text("There is nothing to take.")
		return nil
	}
	f.Grid(0, len(stacks), 0, func(i int) game.Slot {
		return game.Slot{Stack: stacks[i], Label: "Take " + stacks[i].Title(), Action: "take", Args: f.With(goods.ID(stacks[i]))}
	})
	f.Amounts("All")
	return nil
}

// take runs only for a slot that the window shows now, so the victim is helpless, is in reach and has the stack.
func (b *Rules) take(p game.Press, v goods.View, arg game.Args) error {
	thief, victim := p.Actor(), game.Actor{Entity: p.About()}
	stack, _ := thief.Zone().Find(game.ID(arg.At(0).Int()))
	for _, f := range b.onRob {
		if err := f(thief, victim, stack); err != nil {
			return err
		}
	}
	if victim.Away() {
		b.robbed.Set(victim.Entity, true)
	} else {
		victim.SetLying(false)
		victim.Tell(thief.Title() + " robs you: " + goods.Amount(stack.Title(), v.Of(stack.Count())) + ".")
	}
	return thief.ReceiveSome(stack, v.Of(stack.Count()))
}
