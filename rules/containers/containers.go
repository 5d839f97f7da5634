// Package containers gives chests, pouches and banks their windows, and limits
// what any of them, or a player's bag, may hold by slots, kinds, weight and bulk.
package containers

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/loot"
)

// Pack turns containers on.
var Pack = game.Pack{Name: "containers", Register: func(r *game.Registry) { From(r) }}

type itemKeys struct {
	Weight   int64  `min:"0" max:"1000000" doc:"What one weighs"`
	Bulk     int64  `min:"0" max:"1000000" doc:"How much room one takes up"`
	Category string `doc:"A word for its kind, such as ammo, which containers and gear slots can ask for"`
}

type limits struct {
	Slots     int      `min:"1" max:"1024" doc:"How many stacks it holds"`
	MaxWeight int64    `min:"0" max:"1000000000000" doc:"The most that its contents may weigh; 0 is no limit"`
	MaxBulk   int64    `min:"0" max:"1000000000000" doc:"The most room that its contents may take up; 0 is no limit"`
	Accepts   []string `doc:"The only items or categories that go in"`
	Refuses   []string `doc:"Items or categories that never go in, even inside a bag"`
	At        game.Origin
}

type container struct {
	Slots     int           `required:"true" min:"1" max:"1024" doc:"How many stacks it holds"`
	MaxWeight int64         `min:"0" max:"1000000000000" doc:"The most that its contents may weigh; 0 is no limit"`
	MaxBulk   int64         `min:"0" max:"1000000000000" doc:"The most room that its contents may take up; 0 is no limit"`
	Accepts   []string      `doc:"The only items or categories that go in"`
	Refuses   []string      `doc:"Items or categories that never go in, even inside a bag"`
	Key       game.Proto    `kind:"item" doc:"An item without which it does not open"`
	Loot      string        `ref:"loot" doc:"A table that fills an object when it is first opened"`
	Refill    time.Duration `doc:"How long after that it is filled again, if it is empty; never, if left out"`
	At        game.Origin
}

type holderKeys struct {
	Container *container `doc:"Makes it a chest or a pouch"`
}

type bankKeys struct {
	Bank bool `doc:"Players reach their bank through it"`
}

type bagSettings struct {
	MaxWeight int64 `min:"0" max:"1000000000000" doc:"The most that a player may carry; 0 is no limit"`
	MaxBulk   int64 `min:"0" max:"1000000000000" doc:"The most room that a player's things may take up; 0 is no limit"`
}

// Rules are a game's containers.
type Rules struct {
	items   game.Lookup[game.Proto, itemKeys]
	holders game.Lookup[game.Proto, holderKeys]
	names   []string
	loot    *loot.Rules

	bag        bagSettings
	bank       limits
	vault      game.Box
	carried    []game.Box
	total      game.Derived[burden]
	capacities []func(player game.Actor) int64
	guards     []func(player game.Actor, container game.Entity) error
	// filled is when an object was last filled, plus a millisecond.
	filled game.Component[time.Duration]

	open, take, banking goods.Window
}

// From returns the game's containers, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "containers", build) }

func build(r *game.Registry) *Rules {
	c := &Rules{
		items:   game.Fields[itemKeys](r, game.Items),
		holders: game.Fields[holderKeys](r, game.Items|game.Objects),
		bag:     game.Settings(r, "bag", bagSettings{}),
		bank:    game.Settings(r, "bank", limits{Slots: 48}),
		loot:    loot.From(r),
		filled:  game.NewComponent(r, "containers.filled", game.ComponentConfig[time.Duration]{}),
	}
	c.vault = r.Box("containers.bank", "Bank", max(c.bank.Slots, 1))
	c.total = game.Derive(r, c.sum)
	for _, p := range r.Protos() {
		if p.IsItem() {
			c.names = append(c.names, p.Name(), c.Category(p))
		}
	}
	c.CheckKinds(c.bank.At.Key("accepts"), c.bank.Accepts)
	c.CheckKinds(c.bank.At.Key("refuses"), c.bank.Refuses)
	for _, h := range c.holders.All() {
		if def := h.Value.Container; def != nil {
			c.define(r, h.Key, def)
		}
	}
	r.OnReceive(c.admit)
	r.OnDescribe(c.describe)
	c.windows(r)

	banks := game.Fields[bankKeys](r, game.Objects|game.Creatures)
	goods.Place(r, "containers.open", "Open", c.IsContainer, c.Open)
	goods.Place(r, "containers.bank", "Bank", func(p game.Proto) bool { keys, _ := banks.Of(p); return keys.Bank },
		func(a game.Actor, at game.Entity) error { c.OpenBank(a, at); return nil })
	return c
}

func (c *Rules) define(r *game.Registry, p game.Proto, def *container) {
	c.CheckKinds(def.At.Key("accepts"), def.Accepts)
	c.CheckKinds(def.At.Key("refuses"), def.Refuses)
	switch {
	case p.IsItem() && p.Stack() > 1:
		def.At.Complain("%s cannot be a container, because it stacks; remove its stack", p.Name())
	case p.IsItem() && def.Loot != "":
		def.At.Key("loot").Complain("only an object is filled from a loot table; remove loot")
	case def.Refill > 0 && def.Loot == "":
		def.At.Key("refill").Complain("there is nothing to refill it with; add loot")
	case def.Slots > 0:
		r.SetSlots(p, def.Slots)
	}
}

func (c *Rules) definition(p game.Proto) *container {
	keys, _ := c.holders.Of(p)
	return keys.Container
}

// IsContainer reports whether a kind of object or item is a chest or a pouch.
func (c *Rules) IsContainer(proto game.Proto) bool { return c.definition(proto) != nil }

// Category returns an item's category, or "".
func (c *Rules) Category(item game.Proto) string {
	keys, _ := c.items.Of(item)
	return keys.Category
}

// Bank returns a player's bank, which has a bag like any entity.
func (c *Rules) Bank(player game.Actor) game.Entity { return player.Box(c.vault) }

// OpenBank shows a player their bank, until they walk away from a thing.
func (c *Rules) OpenBank(player game.Actor, at game.Entity) { c.banking.Show(player, at, goods.View{}) }

// Open shows a player a chest or a pouch, to take from and to put in.
func (c *Rules) Open(player game.Actor, container game.Entity) error {
	if err := c.mayOpen(player, container); err != nil {
		return err
	}
	if def := c.definition(container.Proto()); def != nil && def.Loot != "" {
		if at := c.filled.Get(container); at == 0 || def.Refill > 0 && container.Clock() >= at+def.Refill && container.Empty() {
			c.filled.Set(container, container.Clock()+time.Millisecond)
			if err := c.loot.Roll(def.Loot, container); err != nil {
				return err
			}
		}
	}
	c.open.Show(player, container, goods.View{})
	return nil
}

// Show shows a player what is in any entity's bag, such as a corpse's, for taking only.
// The window closes when they walk away, or the entity is hidden or removed.
func (c *Rules) Show(player game.Actor, holder game.Entity) error {
	err := c.mayOpen(player, holder)
	if err == nil {
		c.take.Show(player, holder, goods.View{})
	}
	return err
}

// Guard adds a check that can refuse Open and Show. It runs again while the window is open, and a refusal closes it.
func (c *Rules) Guard(f func(player game.Actor, container game.Entity) error) {
	c.guards = append(c.guards, f)
}

func (c *Rules) mayOpen(a game.Actor, e game.Entity) error {
	if !e.Exists() {
		return game.Refuse("That is no longer there.")
	}
	// A pouch that has gone into a trade, a bank or another's bag is out of reach, however near.
	if _, held := e.Holder(); held && e.Proto().IsItem() && !at(a, e) {
		return game.Refuse("You do not have that.")
	}
	if e.Slots() == 0 {
		return game.Refuse("That holds nothing.")
	}
	if def := c.definition(e.Proto()); def != nil && def.Key != (game.Proto{}) && a.Has(def.Key) == 0 {
		return game.Refuse("It is locked. You need: " + def.Key.Title() + ".")
	}
	for _, guard := range c.guards {
		if err := guard(a, e); err != nil {
			return err
		}
	}
	return nil
}

// at reports whether an item is in an actor's own bag, or worn.
func at(a game.Actor, item game.Entity) bool {
	holder, _ := item.Holder()
	_, err := goods.Stack(a.Entity, goods.ID(item))
	return err == nil || holder == a.Entity && item.WornOn() != ""
}

func (c *Rules) describe(viewer game.Actor, e game.Entity) string {
	if !e.Proto().IsItem() {
		return ""
	}
	var lines []string
	if def := c.definition(e.Proto()); def != nil {
		lines = append(lines, fmt.Sprintf("Holds (%d of %d slots): %s", len(e.Bag()), def.Slots, cmp.Or(contents(e, 300), "nothing")))
	}
	for m, amount := range c.total.Of(e) {
		if amount == 0 {
			continue
		}
		line := fmt.Sprintf("%s %d", measures[m].name, amount)
		if most := c.most(viewer.Entity)[m]; most > 0 && !viewer.Zone().IsSpace() {
			line += fmt.Sprintf(" (you carry %d of %d)", c.load(viewer.Entity)[m], most)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// contents lists the first things in a pouch, and in those, until it has used up room bytes.
// A window full of pouches must still fit in a panel.
func contents(e game.Entity, room int) string {
	var text string
	held := goods.Held(e)
	for i, stack := range held {
		if i > 0 {
			text += ", "
		}
		if len(text) >= room {
			return fmt.Sprintf("%s%d more", text, len(held)-i)
		}
		if text += goods.Amount(stack.Title(), stack.Count()); !stack.Empty() {
			text += " (" + contents(stack, room-len(text)) + ")"
		}
	}
	return text
}
