package combat

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

const (
	// scoopReach is the least distance from a ship's rim at which it scoops.
	scoopReach = 3
	// One scoop takes up to mostScooped stacks, which keeps it inside a handler's budget.
	mostScooped = 64
)

// OnScoop runs after a ship has taken something from a container. A refusal puts it back.
func (c *Rules) OnScoop(f func(ship game.Actor, container game.Entity) error) {
	c.onScoop = append(c.onScoop, f)
}

// Scoop has a ship fly to a container and take what fits in its hold.
func (c *Rules) Scoop(ship game.Actor, container game.Entity) error {
	if !container.Exists() || !c.corpse.Has(container) {
		return game.Refuse("There is nothing to take.")
	}
	return c.startLooting(ship, container)
}

func (c *Rules) scoopUp(a game.Actor, body game.Entity) error {
	if err := c.mayLoot(a, body); err != nil {
		return err
	}
	var got []string
	var refused error
	stacks := body.Bag()
	for _, stack := range stacks[:min(len(stacks), mostScooped)] {
		title, count := stack.Title(), stack.Count()
		if err := a.Receive(stack); err != nil && refused == nil {
			refused, count = err, takeSome(a, stack)
		} else if err != nil {
			continue
		}
		if count > 0 {
			got = append(got, goods.Amount(title, count))
		}
	}
	if len(got) == 0 {
		return refused
	}
	if a.Tell("Scooped: " + strings.Join(got, ", ") + "."); refused != nil {
		a.Tell("There is no room for the rest.")
	}
	for _, f := range c.onScoop {
		if err := f(a, body); err != nil {
			return err
		}
	}
	if body.Exists() && body.Empty() {
		body.Remove()
	}
	return nil
}

// takeSome moves as much as fits of a stack that does not fit whole, and returns how many that was.
func takeSome(a game.Actor, stack game.Entity) (taken int64) {
	for n := int64(1) << 30; n > 0; n /= 2 {
		if n < stack.Count() && a.ReceiveSome(stack, n) == nil {
			taken += n
		}
	}
	return taken
}

// Discard puts a stack in a corpse or a container beside an actor, which anyone may loot until it decays.
//
//holm:go
func (c *Rules) Discard(actor game.Actor, stack game.Entity) (game.Entity, error) {
	// One that is still beside them is used again, so that a hold does not become a thousand containers.
	near := actor.Zone().Near(actor.Place(), scoopReach)
	var body game.Entity
	if i := slices.IndexFunc(near, func(e game.Entity) bool {
		state := c.corpse.Get(e)
		return state.Free && slices.Contains(state.Looters, actor.ID())
	}); i >= 0 {
		body = near[i]
	} else if made, lies := c.leaveCorpse(actor, c.remains(actor), []game.Actor{actor}); lies {
		body = made
		c.corpse.Update(body, func(state *corpse) { state.Free = true })
	} else {
		return body, game.Refuse("You cannot leave that here.")
	}
	body.After(c.cfg.CorpseTime, c.decay)
	return body, body.Receive(stack)
}
