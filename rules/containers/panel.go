package containers

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// atOnce is how many stacks "Take all" tries, which keeps it inside a handler's budget.
const atOnce = 64

func (c *Rules) windows(r *game.Registry) {
	itself := func(a game.Actor, about game.Entity) (game.Entity, bool) { return about, c.mayOpen(a, about) == nil }
	c.open = c.window(r, "containers.open", true, itself)
	c.take = c.window(r, "containers.take", false, itself)
	c.banking = c.window(r, "containers.bank", true, func(a game.Actor, _ game.Entity) (game.Entity, bool) { return c.Bank(a), true })
	goods.NewWindow(r, "containers.load", game.PanelConfig{Title: "Load", Menu: c.bag.MaxWeight > 0 || c.bag.MaxBulk > 0}, func(f goods.Form) error {
		c.gauges(f, f.Actor().Entity)
		return nil
	}, nil)
}

// window adds a window on whatever inside returns, for as long as it does.
func (c *Rules) window(r *game.Registry, name string, putting bool, inside func(a game.Actor, about game.Entity) (game.Entity, bool)) goods.Window {
	var w goods.Window
	draw := func(f goods.Form) error {
		holder, ok := inside(f.Actor(), f.About())
		if !ok {
			return goods.ErrClose
		}
		c.draw(f, holder, putting)
		return nil
	}
	// A press is heard only if the window still draws, so inside has just agreed.
	w = goods.NewWindow(r, name, game.PanelConfig{}, draw, goods.Actions{
		"take": func(p game.Press, v goods.View, arg game.Args) error {
			holder, _ := inside(p.Actor(), p.About())
			return goods.Move(holder, p.Actor().Entity, v, arg)
		},
		"put": func(p game.Press, v goods.View, arg game.Args) error {
			holder, _ := inside(p.Actor(), p.About())
			return goods.Move(p.Actor().Entity, holder, v, arg)
		},
		"all": func(p game.Press, _ goods.View, _ game.Args) error {
			holder, _ := inside(p.Actor(), p.About())
			if takeAll(p.Actor(), holder); !putting && holder.Empty() {
				p.Actor().Hide(w.Panel)
			}
			return nil
		},
	})
	return w
}

func takeAll(a game.Actor, holder game.Entity) {
	var why string
	stacks := holder.Bag()
	for _, stack := range stacks[:min(len(stacks), atOnce)] {
		if reason, refused := a.Zone().Try(func() error { return a.Receive(stack) }); refused {
			why = reason
		}
	}
	if why != "" {
		a.Tell(why)
	}
}

func (c *Rules) draw(f goods.Form, holder game.Entity, putting bool) {
	f.Title(holder.Title())
	used := len(holder.Bag())
	f.Row(func() {
		switch {
		case putting:
			f.Text(fmt.Sprintf("%d of %d slots. Click to take.", used, holder.Slots()))
		case used > 0:
			f.Text("Click to take.")
		default:
			f.Text("Nothing is left.")
		}
		if used > 0 {
			f.Button("Take all", "all", f.With()...)
		}
	})
	f.Bag(0, holder, "Take", "take")
	c.gauges(f, holder)
	if putting {
		f.Heading("Your bag: click to store")
		f.Bag(1, f.Actor().Entity, "Store", "put")
	}
	c.gauges(f, f.Actor().Entity)
	if putting || used > 0 {
		f.Amounts("All")
	}
}

func (c *Rules) gauges(f goods.Form, e game.Entity) {
	for m, most := range c.most(e) {
		label := measures[m].name + " inside"
		if e == f.Actor().Entity {
			label = measures[m].carried
		}
		if most > 0 {
			f.Bar(label, c.load(e)[m], most)
		}
	}
}
