// Package duel is a rule pack with one of each thing that the generator knows.
package duel

import (
	"time"

	"github.com/holm-engine/holm/game"
)

// Pack turns the rules on.
var Pack = game.Pack{Name: "duel", Register: func(r *game.Registry) { From(r) }}

// Rules are the pack's.
type Rules struct {
	r     *game.Registry
	blows []func(*Blow) error
	bonus func(game.Actor) int64
}

// From returns the rules.
func From(r *game.Registry) *Rules {
	return game.Once(r, "duel", func(r *game.Registry) *Rules {
		d := &Rules{r: r, bonus: func(game.Actor) int64 { return 0 }}
		r.Command("hit", func(a game.Actor, _ string) error { return d.Hurt(a, 1) })
		return d
	})
}

// Rest is a constant.
const Rest = 1500 * time.Millisecond

// An Element is a kind of damage.
type Element uint8

// The elements.
const (
	ElementPlain Element = iota
	ElementFire
)

// A Blow is damage on its way.
type Blow struct {
	Victim  game.Actor
	Damage  int64
	Element Element
	Dice    [2]uint8
	Drops   []game.Pair[game.Proto, int64]
	secret  int64
}

// A Move is a handle with a name.
type Move struct{ name string }

// Name returns its name.
func (m Move) Name() string { return m.name }

// Move returns the move of that name.
func (d *Rules) Move(name string) Move {
	if name != "lunge" {
		d.r.Complain("no move is named %q", name)
	}
	return Move{name}
}

// Perform has an actor make a move.
func (d *Rules) Perform(a game.Actor, m Move) { a.Tell(m.name) }

// OnBlow lets f change each blow.
func (d *Rules) OnBlow(f func(b *Blow) error) { d.blows = append(d.blows, f) }

// SetBonus replaces a formula.
func (d *Rules) SetBonus(f func(a game.Actor) int64) { d.bonus = f }

// Hurt deals a blow, and adds it to the variable "hurt".
func (d *Rules) Hurt(a game.Actor, damage int64) error {
	b := &Blow{Victim: a, Damage: damage + d.bonus(a), secret: 1}
	for _, f := range d.blows {
		if err := f(b); err != nil {
			return err
		}
	}
	a.SetVar("hurt", game.Int(a.Var("hurt").Int()+b.Damage*b.secret*int64(1+b.Element)+int64(b.Dice[1])))
	for _, drop := range b.Drops {
		if err := a.Give(drop.Key, drop.Value); err != nil {
			return err
		}
	}
	return nil
}
