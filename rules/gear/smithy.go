package gear

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type smithy struct {
	Gain     int64      `min:"1" max:"100" doc:"The percentage of its main stat that each success adds to an item"`
	Chances  []int64    `min:"1" max:"100" doc:"The percentage of tries that succeed, for each level in turn"`
	Fee      int64      `min:"0" max:"1000000" doc:"What a try at +1 costs; +2 costs twice that, and so on"`
	Material game.Proto `kind:"item" doc:"An item that each try uses up"`
	Setback  bool       `doc:"A failure takes a level away"`
	ChipFee  int64      `min:"0" max:"1000000" doc:"What setting a chip, or taking one out, costs"`
}

type smithKeys struct {
	Smithy bool `doc:"Players can sharpen and set chips at it"`
}

// Sharpness returns how many levels sharpening has given an item.
func (g *Rules) Sharpness(item game.Entity) int { return g.edge.Get(item) }

// Sockets returns how many chips a kind of item takes.
func (g *Rules) Sockets(item game.Proto) int {
	keys, _ := g.items.Of(item)
	return keys.Sockets
}

// Chips returns the stacks in an item's sockets.
func (g *Rules) Chips(item game.Entity) []game.Entity {
	if g.keys(item).Sockets == 0 {
		return nil
	}
	return item.Bag()
}

// gain returns what a level of sharpness adds to an item's main stat. No success adds nothing.
func (g *Rules) gain(item game.Entity, level int) int64 {
	stat := g.keys(item).MainStat
	rolled := g.base(item.Proto(), stat) + amountOf(g.rolls.Get(item), stat)
	return max(rolled*g.smithy.Gain*int64(level)/100, int64(level))
}

// fee returns what a try costs for an item that is at a level.
func (g *Rules) fee(level int) int64 { return g.smithy.Fee * int64(level+1) }

// OnSharpen runs after each try at sharpening. A refusal undoes the try.
func (g *Rules) OnSharpen(f func(player game.Actor, item game.Entity, success bool) error) {
	g.sharpened = append(g.sharpened, f)
}

func (g *Rules) owned(a game.Actor) []game.Entity { return append(g.stats.Equipment(a), a.Bag()...) }

func (g *Rules) mayWork(a game.Actor, item game.Entity) error {
	if !slices.Contains(g.owned(a), item) {
		return game.Refuse("You do not have that.")
	}
	return goods.Able(a)
}

// Sharpen has a player pay for one try at sharpening an item that they carry or wear.
func (g *Rules) Sharpen(player game.Actor, item game.Entity) error {
	if err := g.mayWork(player, item); err != nil {
		return err
	}
	level := g.Sharpness(item)
	switch {
	case g.keys(item).MainStat == "":
		return game.Refuse("That cannot be sharpened.")
	case level >= len(g.smithy.Chances):
		return game.Refuse("That is as sharp as it can be.")
	}
	return goods.Whole(player.Zone(), func() error {
		if err := g.money.Pay(player, g.fee(level)); err != nil {
			return err
		}
		if m := g.smithy.Material; m != (game.Proto{}) {
			if err := player.Take(m, 1); err != nil {
				return err
			}
		}
		success := player.Zone().Roll(1, 100) <= g.smithy.Chances[level]
		switch {
		case success:
			g.edge.Set(item, level+1)
			player.Tell(fmt.Sprintf("Success! %s is now +%d.", item.Title(), level+1))
		case g.smithy.Setback && level > 0:
			g.edge.Set(item, level-1)
			player.Tell(fmt.Sprintf("It failed. %s falls to +%d.", item.Title(), level-1))
		default:
			player.Tell("It failed. " + item.Title() + " is unharmed.")
		}
		for _, f := range g.sharpened {
			if err := f(player, item, success); err != nil {
				return err
			}
		}
		return nil
	})
}

// SetChip has a player pay to put one of a stack of chips in a socket of an item.
func (g *Rules) SetChip(player game.Actor, item, chip game.Entity) error {
	if err := cmp.Or(g.mayWork(player, item), g.mayWork(player, chip)); err != nil {
		return err
	}
	if count(item.Bag()) >= g.keys(item).Sockets {
		return game.Refuse("That has no empty socket.")
	}
	return goods.Whole(player.Zone(), func() error { return cmp.Or(item.ReceiveSome(chip, 1), g.money.Pay(player, g.smithy.ChipFee)) })
}

// RemoveChip has a player pay to take a chip out of an item, whole.
func (g *Rules) RemoveChip(player game.Actor, item, chip game.Entity) error {
	if err := g.mayWork(player, item); err != nil {
		return err
	}
	if !slices.Contains(g.inside(item), chip) {
		return game.Refuse("That is no longer there.")
	}
	return goods.Whole(player.Zone(), func() error { return cmp.Or(g.money.Pay(player, g.smithy.ChipFee), player.ReceiveSome(chip, 1)) })
}

// inside returns an item's chips, and those whose sockets its definition has lost.
func (g *Rules) inside(item game.Entity) []game.Entity {
	if g.containers.IsContainer(item.Proto()) {
		return nil
	}
	// What else an item holds, such as a hull's devices, is not the smith's to take out.
	return slices.DeleteFunc(goods.Held(item), func(e game.Entity) bool { return g.keys(item).Sockets == 0 && !g.keys(e).Chip })
}

// OpenSmithy shows a player the smithy's window, until they walk away from a thing.
func (g *Rules) OpenSmithy(player game.Actor, at game.Entity) {
	g.window.Show(player, at, goods.View{})
}

func (g *Rules) panel(r *game.Registry) {
	on := func(do func(a game.Actor, item, chip game.Entity) error) goods.Do {
		return func(p game.Press, v goods.View, arg game.Args) error {
			item, _ := p.Actor().Zone().Find(game.ID(v.Pick.Int()))
			chip, _ := p.Actor().Zone().Find(game.ID(arg.At(0).Int()))
			return do(p.Actor(), item, chip)
		}
	}
	g.window = goods.NewWindow(r, "gear.smithy", game.PanelConfig{Title: "Smithy"}, g.draw, goods.Actions{
		"sharpen": on(func(a game.Actor, item, _ game.Entity) error { return g.Sharpen(a, item) }),
		"set":     on(g.SetChip),
		"remove":  on(g.RemoveChip),
	})
	smiths := game.Fields[smithKeys](r, game.Objects|game.Creatures)
	goods.Place(r, "gear.smithy", "Smithy", func(p game.Proto) bool { keys, _ := smiths.Of(p); return keys.Smithy },
		func(a game.Actor, at game.Entity) error { g.OpenSmithy(a, at); return nil })
}

func (g *Rules) draw(f goods.Form) error {
	items := slices.DeleteFunc(g.owned(f.Actor()), func(e game.Entity) bool {
		return g.keys(e).MainStat == "" && g.keys(e).Sockets == 0 && len(g.inside(e)) == 0
	})
	if len(items) == 0 {
		f.Text("Bring gear that can be sharpened, or that has sockets.")
		return nil
	}
	item := items[max(slices.IndexFunc(items, func(e game.Entity) bool { return goods.ID(e) == f.View.Pick }), 0)]
	f.View.Pick = goods.ID(item)
	f.Text("Click the gear to work on.")
	f.Grid(0, len(items), 8, func(i int) game.Slot { return f.Picks(game.Slot{Stack: items[i]}, goods.ID(items[i])) })
	if level := g.Sharpness(item); level > 0 {
		f.Heading(fmt.Sprintf("%s +%d", item.Title(), level))
	} else {
		f.Heading(item.Title())
	}
	g.drawEdge(f, item)
	g.drawSockets(f, item)
	if _, ok := g.money.Item(); ok {
		f.Text("You have " + g.money.Format(g.money.Balance(f.Actor())) + ".")
	}
	return nil
}

func (g *Rules) drawEdge(f goods.Form, item game.Entity) {
	stat, level := g.keys(item).MainStat, g.Sharpness(item)
	if stat == "" {
		return
	}
	if f.Bar("Sharpness", int64(level), int64(len(g.smithy.Chances))); level >= len(g.smithy.Chances) {
		return
	}
	now := g.stats.OfItem(item, stat)
	text := fmt.Sprintf("%s %d to %d, with a %d%% chance.", g.stats.Title(stat), now, now+g.gain(item, level+1)-g.gain(item, level), g.smithy.Chances[level])
	if m := g.smithy.Material; m != (game.Proto{}) {
		text += fmt.Sprintf("\nUses: %s (you have %d).", m.Title(), f.Actor().Has(m))
	}
	if g.smithy.Setback && level > 0 && g.smithy.Chances[level] < 100 {
		text += "\nA failure costs a level."
	}
	f.Text(text)
	// The level is an argument so that a double click does not pay a higher fee unseen.
	f.Button("Sharpen"+g.priced(g.fee(level)), "sharpen", f.With(game.Int(0), game.Int(int64(level)))...)
}

func (g *Rules) priced(fee int64) string {
	if fee == 0 {
		return ""
	}
	return " for " + g.money.Format(fee)
}

func (g *Rules) drawSockets(f goods.Form, item game.Entity) {
	set := g.inside(item)
	free := g.keys(item).Sockets - count(set)
	if len(set) == 0 && free == 0 {
		return
	}
	if f.Heading("Sockets"); len(set) > 0 {
		f.Text("Click a chip to take it out" + g.priced(g.smithy.ChipFee) + ".")
	}
	f.Row(func() {
		for _, chip := range set[:min(len(set), 8)] {
			for range min(chip.Count(), 8) {
				f.Slot(game.Slot{Stack: chip, Count: 1, Label: "Take out " + chip.Title(), Action: "remove", Args: f.With(goods.ID(chip))})
			}
		}
		for range free {
			f.Slot(game.Slot{Label: "Empty socket"})
		}
	})
	switch chips := slices.DeleteFunc(f.Actor().Bag(), func(e game.Entity) bool { return !g.keys(e).Chip }); {
	case free <= 0:
	case len(chips) == 0:
		f.Text("You have no chips to set.")
	default:
		f.Text("Click one of your chips to set it" + g.priced(g.smithy.ChipFee) + ".")
		f.Grid(1, len(chips), 0, func(i int) game.Slot {
			return game.Slot{Stack: chips[i], Label: "Set " + chips[i].Title(), Action: "set", Args: f.With(goods.ID(chips[i]))}
		})
	}
}
