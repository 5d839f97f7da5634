package combat

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	corpseSlots = 1024
	// mostLost is the largest bag. Moving many more stacks would spend the budget of the blow, and undo the death.
	mostLost = 256
	// The window shows shownLoot stacks at a time.
	shownLoot = 32
	// emptyTime is how long a corpse lasts with nothing in it.
	emptyTime = 5 * time.Second
)

type looting struct {
	corpse          game.Component[corpse]
	decay, approach game.Timer
	lootWindow      game.Panel
	onScoop         []func(game.Actor, game.Entity) error
}

type corpse struct {
	Corpse  bool
	Of      game.ID   `json:",omitempty"`
	Looters []game.ID `json:",omitempty"`
	// Anyone may loot one that is Free.
	Free bool `json:",omitempty"`
}

func (c *Rules) addLooting(r *game.Registry) {
	c.corpse = game.NewComponent(r, "combat.corpse", game.ComponentConfig[corpse]{})
	c.decay = r.Timer("combat.decay", func(e game.Entity, _ game.Args) error { e.Remove(); return nil })
	c.approach = r.SoftTimer("combat.approach", c.keepApproaching)
	if c.cfg.Container = cmp.Or(c.cfg.Container, c.cfg.Corpse); c.cfg.Container != (game.Proto{}) {
		r.SetSlots(c.cfg.Container, corpseSlots)
		r.SetSlots(cmp.Or(c.cfg.Corpse, c.cfg.Container), corpseSlots)
	} else if c.cfg.Lose != "nothing" {
		c.cfg.At.Key("lose").Complain("what a dead player loses needs a corpse to lie in; set corpse to an object")
	}
	for _, p := range c.creatures.All() {
		if p.Value.Corpse != (game.Proto{}) {
			r.SetSlots(p.Value.Corpse, corpseSlots)
		}
	}
	c.lootWindow = r.Panel("combat.loot", game.PanelConfig{
		Title: "Loot", Draw: drawLoot,
		Actions: map[string]func(game.Press) error{"take": c.take},
	})
	r.Action("combat.loot", game.ActionConfig{
		Label: "Loot", Quick: true,
		Offered: func(_ game.Actor, thing game.Entity) bool { return c.corpse.Has(thing) && !thing.Zone().IsSpace() },
		Run:     c.startLooting,
	})
	r.Action("combat.scoop", game.ActionConfig{
		Label: "Scoop", Quick: true,
		Offered: func(_ game.Actor, thing game.Entity) bool { return c.corpse.Has(thing) && thing.Zone().IsSpace() },
		Run:     c.Scoop,
	})
}

// Deceased returns the actor that left a corpse, if that is still about.
func (c *Rules) Deceased(corpse game.Entity) (game.Actor, bool) {
	return find(corpse.Zone(), c.corpse.Get(corpse).Of)
}

// remains returns what the dead leave where an actor is, or the zero Proto.
func (c *Rules) remains(a game.Actor) game.Proto {
	if a.Zone().IsSpace() {
		return c.cfg.Container
	}
	return c.cfg.Corpse
}

// leaveCorpse reports false if the game has no corpses, or there is no room for one.
func (c *Rules) leaveCorpse(victim game.Actor, proto game.Proto, looters []game.Actor) (game.Entity, bool) {
	if proto == (game.Proto{}) {
		return game.Entity{}, false
	}
	body, err := victim.Zone().Spawn(proto, victim.Place())
	if err != nil {
		return game.Entity{}, false
	}
	state := corpse{Corpse: true, Of: victim.ID(), Free: len(looters) == 0}
	for _, a := range looters {
		state.Looters = append(state.Looters, a.ID())
	}
	c.corpse.Set(body, state)
	if body.Zone().IsSpace() {
		body.SetTitle(victim.Title() + " (cargo)")
	} else {
		body.SetTitle(victim.Title() + " (dead)")
	}
	return body, true
}

func (c *Rules) leaveLoot(victim game.Actor, keys creatureKeys, credited []game.Actor) error {
	rolls := len(credited) > 0 && keys.Loot != ""
	var cargo []game.Entity
	if victim.Zone().IsSpace() {
		if cargo = victim.Bag(); len(cargo) == 0 && !rolls && keys.Corpse == (game.Proto{}) {
			return nil
		}
	}
	into, lies := c.leaveCorpse(victim, cmp.Or(keys.Corpse, c.remains(victim)), credited)
	if !lies && len(credited) == 0 {
		return nil
	} else if !lies {
		into = credited[0].Entity
	}
	for _, stack := range cargo[:min(len(cargo), mostLost)] {
		// What another pack will not let go of stays aboard.
		_ = into.AwardStack(stack)
	}
	if rolls {
		if err := c.loot.Roll(keys.Loot, into); err != nil {
			return err
		}
	}
	if lies {
		into.After(c.cfg.CorpseTime, c.decay)
		c.hurryIfEmpty(into)
	}
	return nil
}

// leaveBelongings reports whether the player lost anything.
func (c *Rules) leaveBelongings(player game.Actor, credited []game.Actor) (lost bool) {
	if c.cfg.Lose == "nothing" {
		return false
	}
	stacks := append(player.Bag(), player.Waiting()...)
	stacks = stacks[:min(len(stacks), mostLost)]
	if c.cfg.Lose == "everything" {
		stacks = append(stacks, player.Gear()...)
	}
	body, lies := c.leaveCorpse(player, c.remains(player), append([]game.Actor{player}, credited...))
	if !lies {
		return false
	}
	for _, stack := range stacks {
		// What another pack will not let go of stays with the player.
		if keys, _ := c.items.Of(stack.Proto()); (c.lasting || !keys.KeptAtDeath) && body.Receive(stack) == nil {
			lost = true
		}
	}
	body.After(c.cfg.PlayerCorpseTime, c.decay)
	c.hurryIfEmpty(body)
	return lost
}

func (c *Rules) hurryIfEmpty(body game.Entity) bool {
	empty := len(body.Bag())+len(body.Waiting()) == 0
	if left, _ := body.Remaining(c.decay); empty && left > emptyTime {
		body.After(emptyTime, c.decay)
	}
	return empty
}

func (c *Rules) mayLoot(a game.Actor, body game.Entity) error {
	switch state := c.corpse.Get(body); {
	case a.Frozen() || a.Hidden():
		return game.Refuse("You cannot do that now.")
	case len(body.Bag()) == 0:
		return game.Refuse("There is nothing to take.")
	case !c.cfg.FreeLoot && !state.Free && !slices.Contains(state.Looters, a.ID()):
		return game.Refuse("That is not yours to loot.")
	}
	return nil
}

func beside(a game.Actor, body game.Entity) bool {
	if body.Zone().IsSpace() {
		return a.Distance(body.Place()) <= a.Radius()+max(body.Proto().Reach(), scoopReach)
	}
	return a.Distance(body.Place()) <= 1 && a.Sees(body.Place())
}

// open is what one does on reaching a corpse.
func (c *Rules) open(a game.Actor, body game.Entity) error {
	if body.Zone().IsSpace() {
		return c.scoopUp(a, body)
	}
	a.Show(c.lootWindow, body)
	return nil
}

func (c *Rules) startLooting(a game.Actor, body game.Entity) error {
	switch err := c.mayLoot(a, body); {
	case err != nil:
		return err
	case beside(a, body):
		return c.open(a, body)
	case !c.InChase(a, body):
		return game.Refuse("That is too far away.")
	default:
		a.Follow(body, 1)
		a.After(max(lookEvery, 2*a.Zone().Tick()), c.approach, game.Int(int64(body.ID())))
	}
	return nil
}

func (c *Rules) keepApproaching(e game.Entity, args game.Args) error {
	a := game.Actor{Entity: e}
	switch body, ok := a.Following(); {
	case !ok || int64(body.ID()) != args.At(0).Int():
	case beside(a, body):
		a.Stop()
		// A timer has no player to refuse, so the reason is told by hand.
		if reason, _ := a.Zone().Try(func() error { return c.open(a, body) }); reason != "" {
			a.Tell(reason)
		}
	default:
		a.After(lookEvery, c.approach, args...)
	}
	return nil
}

func drawLoot(f game.Form) error {
	f.Title(f.About().Title())
	stacks := f.About().Bag()
	if len(stacks) == 0 {
		f.Text("There is nothing left.")
		return nil
	}
	for _, stack := range stacks[:min(len(stacks), shownLoot)] {
		f.Slot(game.Slot{Stack: stack, Action: "take", Args: game.Args{game.Int(int64(stack.ID()))}})
	}
	f.Button("Take all", "take")
	return nil
}

// take moves the stack that was pressed, or else all that fit.
func (c *Rules) take(p game.Press) error {
	a, body, only := p.Actor(), p.About(), game.ID(p.Args().At(0).Int())
	if err := c.mayLoot(a, body); err != nil {
		return err
	}
	if !beside(a, body) {
		return game.Refuse("That is too far away.")
	}
	var refused error
	for _, stack := range body.Bag() {
		if only == 0 || only == stack.ID() {
			refused = cmp.Or(refused, a.Receive(stack))
		}
	}
	if refused != nil {
		a.Tell(refused.Error())
	}
	if c.hurryIfEmpty(body) {
		a.Hide(c.lootWindow)
	}
	return nil
}
