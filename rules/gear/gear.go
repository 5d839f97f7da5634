// Package gear limits what can be worn, and makes items differ: by rolls, by
// sharpening and by the chips in their sockets.
package gear

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/money"
	"github.com/holm-engine/holm/rules/stats"
)

const mostRolls = 3

// Pack turns gear on.
var Pack = game.Pack{Name: "gear", Register: func(r *game.Registry) { From(r) }}

type itemKeys struct {
	Roll     stats.Vector                 `keys:"stat" min:"1" max:"100" doc:"Up to three of its stats, and by what percentage each may differ when it is made"`
	MainStat string                       `ref:"stat" doc:"The stat that sharpening raises"`
	Sockets  int                          `min:"0" max:"8" doc:"How many chips it takes"`
	Chip     bool                         `doc:"It goes in a socket, and adds its stats to that item"`
	Requires []game.Pair[game.Skill, int] `min:"1" max:"10000" doc:"The skill levels that a player needs to wear it"`
	Blocks   []string                     `doc:"Slots that must stay empty while it is worn"`
	At       game.Origin
}

type fitKeys struct {
	Fits []game.Pair[string, []string] `doc:"For a worn slot, the only items or categories that go in it"`
	At   game.Origin
}

// Rules are a game's gear.
type Rules struct {
	stats      *stats.Rules
	money      *money.Rules
	containers *containers.Rules
	items      game.Lookup[game.Proto, itemKeys]
	wearers    game.Lookup[game.Proto, fitKeys]
	fits       fitKeys
	smithy     smithy

	// rolls holds how far each stat is from its definition, and edge the successes at sharpening.
	rolls     game.Component[stats.Vector]
	edge      game.Component[int]
	window    goods.Window
	sharpened []func(smith game.Actor, item game.Entity, success bool) error
}

// From returns the game's gear, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "gear", build) }

func build(r *game.Registry) *Rules {
	g := &Rules{
		stats: stats.From(r), money: money.From(r), containers: containers.From(r),
		items:   game.Fields[itemKeys](r, game.Items),
		wearers: game.Fields[fitKeys](r, game.Creatures),
		fits:    game.Settings(r, "gear", fitKeys{}),
		smithy:  game.Settings(r, "smithy", smithy{Gain: 10, Chances: []int64{100, 80, 60, 40, 20}}),
		rolls:   game.NewComponent(r, "gear.rolls", game.ComponentConfig[stats.Vector]{}),
		edge:    game.NewComponent(r, "gear.edge", game.ComponentConfig[int]{}),
	}
	var slots []string
	for _, p := range r.Protos() {
		slots = append(slots, p.Wear())
	}
	checkSlot := func(at game.Origin, slot string) {
		if slot == "" || !slices.Contains(slots, slot) {
			at.Complain("no item is worn on %q; correct it, or give an item wear = %q", slot, slot)
		}
	}
	for _, keys := range append(slices.Clone(g.wearers.All()), game.Pair[game.Proto, fitKeys]{Value: g.fits}) {
		for _, fit := range keys.Value.Fits {
			at := keys.Value.At.Key("fits").Key(fit.Key)
			checkSlot(at, fit.Key)
			g.containers.CheckKinds(at, fit.Value)
		}
	}
	for _, item := range g.items.All() {
		g.define(r, item.Key, item.Value)
		for _, slot := range item.Value.Blocks {
			checkSlot(item.Value.At.Key("blocks"), slot)
		}
	}
	g.stats.AddItemSource(g.bonus)
	r.OnReceive(g.admit)
	r.OnDescribe(g.describe)
	g.panel(r)
	return g
}

func (g *Rules) define(r *game.Registry, p game.Proto, keys itemKeys) {
	switch {
	case p.Stack() > 1 && (len(keys.Roll) > 0 || keys.MainStat != "" || keys.Sockets > 0):
		keys.At.Key("stack").Complain("%s stacks, so it cannot have roll, main_stat or sockets; remove its stack", p.Name())
	case keys.Sockets > 0 && (keys.Chip || g.containers.IsContainer(p)):
		keys.At.Key("sockets").Complain("a chip or a container cannot have sockets; remove them")
	case keys.Sockets > 0:
		r.SetSlots(p, keys.Sockets)
	}
	if len(keys.Roll) > mostRolls {
		keys.At.Key("roll").Complain("%s rolls %d stats; keep up to %d", p.Name(), len(keys.Roll), mostRolls)
	}
	if g.stats.Defined(keys.MainStat) && g.base(p, keys.MainStat) <= 0 {
		keys.At.Key("main_stat").Complain("%s has no %s to sharpen; give it some under stats", p.Name(), keys.MainStat)
	}
	for _, roll := range keys.Roll {
		if at := keys.At.Key("roll").Key(roll.Key); g.stats.Defined(roll.Key) && g.base(p, roll.Key) == 0 {
			at.Complain("%s has no %s to roll; give it some under stats", p.Name(), roll.Key)
		} else if g.span(p, roll) == 0 {
			r.Warn(at, "%d%% of %s's %s is less than 1, so it never differs; raise the percentage", roll.Value, p.Name(), roll.Key)
		}
	}
	if len(keys.Roll) > 0 {
		r.OnMake(p.Name(), g.roll)
	}
}

func amountOf(v stats.Vector, stat string) int64 {
	for _, p := range v {
		if p.Key == stat {
			return p.Value
		}
	}
	return 0
}

func (g *Rules) base(p game.Proto, stat string) int64 { return amountOf(g.stats.Base(p), stat) }

func (g *Rules) keys(item game.Entity) itemKeys {
	keys, _ := g.items.Of(item.Proto())
	return keys
}

// span returns how far a stat may roll either way.
func (g *Rules) span(p game.Proto, roll game.Pair[string, int64]) int64 {
	base := g.base(p, roll.Key)
	return max(base, -base) * roll.Value / 100
}

func (g *Rules) roll(item game.Entity) error {
	var rolls stats.Vector
	for _, roll := range g.keys(item).Roll {
		span := g.span(item.Proto(), roll)
		rolls = append(rolls, game.Pair[string, int64]{Key: roll.Key, Value: item.Zone().Roll(-span, span)})
	}
	g.rolls.Set(item, rolls)
	return nil
}

// bonus is all that this pack adds to an item's own stats.
func (g *Rules) bonus(item game.Entity) stats.Vector {
	v := g.rolls.Get(item)
	if level := g.Sharpness(item); level > 0 {
		v = append(v, game.Pair[string, int64]{Key: g.keys(item).MainStat, Value: g.gain(item, level)})
	}
	for _, chip := range g.Chips(item) {
		for _, p := range g.stats.Item(chip) {
			v = append(v, game.Pair[string, int64]{Key: p.Key, Value: p.Value * chip.Count()})
		}
	}
	return v
}

// Worth returns what an item is worth, given the price of a plain one. Its rolls move that by
// their mean percentage, and each success at sharpening adds its fee.
func (g *Rules) Worth(item game.Entity, price int64) int64 {
	rolls := g.rolls.Get(item)
	worth := g.rolled(item.Proto(), price, func(stat string) int64 { return amountOf(rolls, stat) })
	for level := range min(g.Sharpness(item), len(g.smithy.Chances)) {
		worth += g.fee(level)
	}
	return worth
}

// BestWorth returns the most that a new item can be worth.
func (g *Rules) BestWorth(item game.Proto, price int64) int64 {
	return g.rolled(item, price, func(string) int64 { return stats.Limit })
}

func (g *Rules) rolled(p game.Proto, price int64, by func(stat string) int64) int64 {
	price = min(max(price, 0), 1_000_000_000_000)
	keys, _ := g.items.Of(p)
	var thousandths int64
	for _, roll := range keys.Roll {
		span, base := g.span(p, roll), g.base(p, roll.Key)
		thousandths += min(max(by(roll.Key), -span), span) * 1000 / max(base, -base, 1)
	}
	return price + price*thousandths/1000/int64(max(len(keys.Roll), 1))
}

func (g *Rules) admit(stack, _ game.Entity) error {
	holder, _ := stack.Holder()
	if wearer, ok := holder.Actor(); ok && stack.WornOn() != "" {
		return g.mayWear(wearer, stack)
	}
	switch sockets := g.keys(holder).Sockets; {
	case sockets == 0:
	case !g.keys(stack).Chip:
		return game.Refuse("Only chips go in sockets.")
	case count(holder.Bag()) > sockets:
		return game.Refuse("Every socket is full.")
	}
	return nil
}

func count(stacks []game.Entity) (n int) {
	for _, stack := range stacks {
		n += int(min(stack.Count(), 1024))
	}
	return n
}

// CheckSkills refuses a player who lacks a level that an item requires.
func (g *Rules) CheckSkills(actor game.Actor, item game.Entity) error {
	for _, need := range g.keys(item).Requires {
		if err := goods.Level(actor, need.Key, need.Value); err != nil && actor.IsPerson() {
			return err
		}
	}
	return nil
}

func (g *Rules) mayWear(a game.Actor, item game.Entity) error {
	slot, keys := item.WornOn(), g.keys(item)
	own, _ := g.wearers.Of(a.Proto())
	// A creature's own list for a slot replaces the game's.
	fits := slices.Concat(own.Fits, g.fits.Fits)
	i := slices.IndexFunc(fits, func(fit game.Pair[string, []string]) bool { return fit.Key == slot })
	if i >= 0 && !g.containers.Matches(item.Proto(), fits[i].Value) {
		return game.Refuse(fmt.Sprintf("%s does not fit your %s slot.", item.Title(), strings.ReplaceAll(slot, "_", " ")))
	}
	if err := g.CheckSkills(a, item); err != nil {
		return err
	}
	for _, other := range a.Gear() {
		if other != item && (slices.Contains(keys.Blocks, other.WornOn()) || slices.Contains(g.keys(other).Blocks, slot)) {
			return game.Refuse("Take this off first: " + other.Title() + ".")
		}
	}
	return nil
}

func (g *Rules) describe(_ game.Actor, item game.Entity) string {
	var lines []string
	keys := g.keys(item)
	var rolled []string
	for _, roll := range g.rolls.Get(item) {
		if roll.Value != 0 {
			rolled = append(rolled, g.stats.Lines(stats.Vector{roll})...)
		}
	}
	if len(rolled) > 0 {
		lines = append(lines, "Made with "+strings.Join(rolled, ", "))
	}
	if level := g.Sharpness(item); level > 0 {
		lines = append(lines, fmt.Sprintf("Sharpened +%d", level))
	}
	if keys.Sockets > 0 {
		var sockets []string
		for _, chip := range g.Chips(item) {
			sockets = append(sockets, goods.Amount(chip.Title(), chip.Count()))
		}
		if free := keys.Sockets - count(item.Bag()); free > 0 {
			sockets = append(sockets, fmt.Sprintf("%d empty", free))
		}
		lines = append(lines, "Sockets: "+strings.Join(sockets, ", "))
	}
	if keys.Chip {
		lines = append(lines, "A smith can set it in a socket")
	}
	for _, need := range keys.Requires {
		lines = append(lines, fmt.Sprintf("Needs %s level %d", need.Key.Title(), need.Value))
	}
	return strings.Join(lines, "\n")
}
