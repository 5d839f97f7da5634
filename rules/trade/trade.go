// Package trade lets two players swap items safely.
//
// What a player offers lies in a box of their own, where no command reaches it. An
// acceptance names both offers as they were, so any change to either voids it.
package trade

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/needs"
)

const (
	offerSlots = 16
	// reach is how near two players must be to begin, and spaceReach the same between the rims of two ships.
	// The trade is off a step further.
	reach      = 3
	spaceReach = 10
	askEvery   = 3 * time.Second
)

// Pack turns trade on.
var Pack = game.Pack{Name: "trade", Register: func(r *game.Registry) { From(r) }}

// A side is one player's part in a trade.
type side struct {
	// With is 0 once the trade is over.
	With game.ID
	// Accepted is the seal of the offers that the player agreed to, or "".
	Accepted string
	// Holding is set for as long as anything may lie in their box.
	Holding bool
}

// Rules are a game's trade.
type Rules struct {
	side    game.Component[side]
	askAt   game.Component[time.Duration]
	offer   game.Box
	passing game.Box
	window  goods.Window
	request game.Panel
	traded  []func(a, b game.Actor) error
}

// From returns the game's trade, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "trade", build) }

func build(r *game.Registry) *Rules {
	t := &Rules{
		side:    game.NewComponent(r, "trade.side", game.ComponentConfig[side]{}),
		askAt:   game.NewComponent(r, "trade.ask_at", game.ComponentConfig[time.Duration]{Soft: true}),
		offer:   r.Box("trade.offer", "Your offer", offerSlots),
		passing: r.Box("trade.passing", "Trade", offerSlots),
	}
	containers.From(r).Carry(t.offer)
	r.OnLeave(t.Cancel)
	r.OnEnter(t.Cancel)
	r.OnRetire(t.Cancel)
	r.OnChange(func(a game.Actor) error {
		if !t.side.Has(a.Entity) {
			return nil
		}
		if _, ok := t.Partner(a); ok {
			return nil
		}
		return t.Cancel(a)
	})
	if needs.Combat(r) {
		c := combat.From(r)
		c.OnDeath(t.Cancel)
		// The offer comes back before the last blow lands, or it would escape what the dead drop.
		c.OnHit(func(hit combat.Hit) error {
			if health, _ := hit.Victim.Health(); hit.Amount < health {
				return nil
			}
			return t.Cancel(hit.Victim)
		})
	}
	t.panels(r)
	return t
}

// OnTrade runs when two players have swapped their offers. A refusal undoes the swap.
func (t *Rules) OnTrade(f func(a, b game.Actor) error) { t.traded = append(t.traded, f) }

// Partner returns the player with whom a player is trading.
func (t *Rules) Partner(player game.Actor) (game.Actor, bool) {
	other, ok := t.other(player)
	if !ok || player.Frozen() || other.Frozen() || !player.Showing(t.window.Panel) || !other.Showing(t.window.Panel) ||
		!near(player, other, 1) {
		return game.Actor{}, false
	}
	return other, true
}

// near reports whether two players are in reach, give or take some steps. Those who are docked must be in one station.
func near(a, b game.Actor, slack int) bool {
	if station, docked := a.Docked(); docked {
		return goods.Inside(b, station)
	}
	if a.Zone().IsSpace() {
		return a.Detects(b.Entity) && a.Distance(b.Place()) <= a.Radius()+b.Radius()+spaceReach+slack
	}
	return a.Distance(b.Place()) <= reach+slack
}

// other returns the player whose side matches this one's, even if they can no longer trade.
func (t *Rules) other(a game.Actor) (game.Actor, bool) {
	with := t.side.Get(a.Entity).With
	if e, ok := a.Zone().Find(with); ok && with != 0 && t.side.Get(e).With == a.ID() {
		return e.Actor()
	}
	return game.Actor{}, false
}

// Offer returns the stacks that a player has put up.
func (t *Rules) Offer(player game.Actor) []game.Entity {
	if !t.side.Has(player.Entity) {
		return nil
	}
	return player.Box(t.offer).Bag()
}

func (t *Rules) mayBegin(a, b game.Actor) error {
	switch {
	case !a.IsPerson() || !b.IsPerson() || a.ID() == b.ID():
		return game.Refuse("You can trade only with another player.")
	case !near(a, b, 0) || !a.Sees(b.Place()):
		return game.Refuse(b.Title() + " is too far away.")
	case t.side.Get(a.Entity).With != 0:
		return game.Refuse("Finish your trade first.")
	case t.side.Get(b.Entity).With != 0 || b.Frozen() || b.Away():
		return game.Refuse(b.Title() + " is busy.")
	}
	return goods.Able(a)
}

// Ask has a player ask another to trade.
func (t *Rules) Ask(player, other game.Actor) error {
	switch err := t.mayBegin(player, other); {
	case err != nil:
		return err
	case other.Showing(t.request):
		return game.Refuse(other.Title() + " has yet to answer a request.")
	case player.Clock() < t.askAt.Get(player.Entity):
		return game.Refuse("Wait a moment before you ask again.")
	}
	t.askAt.Set(player.Entity, player.Clock()+askEvery)
	player.Tell("You ask " + other.Title() + " to trade.")
	key := game.NameKey(player.Title())
	if !slices.ContainsFunc(other.Ignored(), func(name string) bool { return game.NameKey(name) == key }) {
		other.Show(t.request, game.Entity{}, goods.ID(player.Entity))
	}
	return nil
}

func (t *Rules) begin(a, b game.Actor) error {
	if err := t.mayBegin(a, b); err != nil {
		return err
	}
	for _, pair := range [][2]game.Actor{{a, b}, {b, a}} {
		t.side.Set(pair[0].Entity, side{With: pair[1].ID(), Holding: true})
		pair[0].Hide(t.request)
		t.window.Show(pair[0], game.Entity{}, goods.View{})
	}
	return nil
}

// Cancel ends a player's trade, if they have one, and gives both their offers back.
func (t *Rules) Cancel(player game.Actor) error {
	if !t.side.Has(player.Entity) {
		return nil
	}
	const news = "The trade is off."
	if other, ok := t.other(player); ok {
		if err := t.end(other, news); err != nil {
			return err
		}
	}
	return t.end(player, news)
}

func (t *Rules) end(a game.Actor, news string) error {
	if t.side.Get(a.Entity).With != 0 {
		a.Tell(news)
	}
	a.Hide(t.window.Panel)
	box := a.Box(t.offer)
	for _, stack := range goods.Held(box) {
		if err := a.AwardStack(stack); err != nil {
			return err
		}
	}
	// An item whose definition has gone stays, and is handed back when that returns.
	t.side.Set(a.Entity, side{Holding: !box.Empty()})
	return nil
}

// seal sums up both offers, the same for both players.
func (t *Rules) seal(a, b game.Actor) string {
	if a.ID() > b.ID() {
		a, b = b, a
	}
	h := fnv.New128a()
	write(h, t.Offer(a))
	write(h, t.Offer(b))
	return fmt.Sprintf("%x", h.Sum(nil))
}

func write(w io.Writer, stacks []game.Entity) {
	for _, stack := range stacks {
		fmt.Fprintf(w, "(%d %d %q", stack.ID(), stack.Count(), stack.Title())
		write(w, goods.Held(stack))
	}
	fmt.Fprint(w, ")")
}

func (t *Rules) setAccepted(a game.Actor, seal string) {
	t.side.Update(a.Entity, func(s *side) { s.Accepted = seal })
	a.Redraw()
}

func (t *Rules) accept(a, b game.Actor) error {
	seal := t.seal(a, b)
	if t.side.Get(b.Entity).Accepted != seal {
		t.setAccepted(a, seal)
		b.Redraw()
		return nil
	}
	a.LogTrade(b.ID(), "gave "+t.list(a)+" to "+b.Title()+" for "+t.list(b))
	// Both offers leave before either arrives, so that a swap of heavy things fits.
	pairs := [][2]game.Actor{{a, b}, {b, a}}
	for _, pair := range pairs {
		if err := pour(pair[0].Box(t.offer), pair[0].Box(t.passing)); err != nil {
			return err
		}
	}
	if err := pour(b.Box(t.passing), a.Entity); err != nil {
		return err
	}
	if _, refused := a.Zone().Try(func() error { return pour(a.Box(t.passing), b.Entity) }); refused {
		return game.Refuse(b.Title() + " cannot carry all that you offer.")
	}
	if err := cmp.Or(t.end(a, "You trade with "+b.Title()+"."), t.end(b, "You trade with "+a.Title()+".")); err != nil {
		return err
	}
	for _, f := range t.traded {
		if err := f(a, b); err != nil {
			return err
		}
	}
	return nil
}

// list spells a player's offer out for the trade log.
func (t *Rules) list(a game.Actor) string { return cmp.Or(goods.Spell(t.Offer(a)), "nothing") }

func pour(from, to game.Entity) error {
	for _, stack := range from.Bag() {
		if err := to.Receive(stack); err != nil {
			return err
		}
	}
	return nil
}
