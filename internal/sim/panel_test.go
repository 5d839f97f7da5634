//go:build !js

package sim_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// workshop has a lever that opens a window, whose buttons sell a berry and dig a cell.
func workshop(r *game.Registry) {
	berry, coin, wall, grass := r.Item("berry"), r.Item("coin"), r.Tile("wall"), r.Tile("grass")
	bench := r.Panel("bench", game.PanelConfig{
		Title: "Bench",
		Draw: func(f game.Form) error {
			f.Actor().SetVar("drawn", game.Bool(true))
			f.Text(fmt.Sprint(f.Actor().Has(berry), " berries", f.Actor().Zone().Self().Var("news").Text()))
			if f.Actor().Has(berry) > 0 {
				f.Button("Sell", "sell", game.Int(2))
			}
			f.Button("Dig", "dig")
			f.Field("Motto", "motto")
			return nil
		},
		Actions: map[string]func(game.Press) error{
			"sell": func(p game.Press) error {
				if err := p.Actor().Take(berry, 1); err != nil {
					return err
				}
				return p.Actor().Give(coin, p.Args().At(0).Int())
			},
			"motto": func(p game.Press) error { p.Actor().Tell(p.Text()); return nil },
			"dig": func(p game.Press) error {
				z, at := p.Actor().Zone(), p.Actor().Zone().Cell(2, 3, 0)
				if tile, _ := z.Tile(at, "ground"); tile == wall {
					return z.SetTile(at, "ground", grass)
				}
				return z.SetTile(at, "ground", wall)
			},
		},
	})
	r.OnUse("lever", func(a game.Actor, lever game.Entity) error { a.Show(bench, lever); return nil })
}

func benchText(p *scenario.Player) string {
	if panel, open := p.Panels["bench"]; open {
		return panel.Widgets[0].Text
	}
	return "closed"
}

func TestAPanelFollowsTheWorld(t *testing.T) {
	w := start(t, workshop, "wander = 2", "")
	ada := w.join("ada")
	w.give(ada, "berry", 1)
	w.ok(ada.Use("lever"))
	want(t, "the panel", benchText(ada), "1 berries")
	sell := wire.Press{Panel: "bench", Key: ada.Panels["bench"].Widgets[1].Key}
	w.ok(ada.Act(sell), ada.Act(sell))
	want(t, "the panel and the coins", fmt.Sprint(benchText(ada), ada.Count("coin"), len(ada.Told)), "0 berries2 0")
	w.ok(ada.Press("bench", "Motto", "a\nb"))
	w.told(ada, "a b")

	before := ada.Received
	w.ok(w.Run(5 * time.Second))
	want(t, "the bytes sent for a panel that stays the same", ada.Received-before, 0)
	w.ok(ada.Do(func(a game.Actor) error {
		want(t, "what drawing changed", a.Var("drawn"), game.Value{})
		a.Zone().Self().SetVar("news", game.Text("!"))
		return nil
	}), w.Run(time.Second))
	want(t, "the panel a second after the zone changed", benchText(ada), "0 berries!")

	w.ok(w.Crash(), w.Run(2*tick))
	want(t, "the panel after a crash", benchText(ada), "0 berries!")
	w.ok(ada.Act(wire.ClosePanel{Panel: "bench"}))
	want(t, "the panel", benchText(ada), "closed")
	w.ok(ada.Use("lever"), ada.WalkTo(at(4, 7)), w.Run(time.Second))
	want(t, "the panel after walking away", benchText(ada), "closed")
}

func TestAChangedTileIsSeenSavedAndUndone(t *testing.T) {
	w := start(t, workshop)
	ada, bob := w.join("ada"), w.join("bob")
	blocked := func() bool {
		var flags [grid.ChunkCells]uint8
		wire.UnpackRuns(bob.Ground[grid.Chunk{}].Flags, &flags)
		return flags[at(2, 3).Index()] == wire.FlagBlocked
	}
	w.ok(bob.Step(grid.Down), ada.Use("lever"), ada.Press("bench", "Dig", ""), w.Run(tick))
	want(t, "whether the wall is seen, and has moved him", blocked() && bob.Cell() != at(2, 3), true)

	undone := errors.New("undone")
	err := w.Do("field", func(z game.Zone) error {
		w.ok(z.SetTile(z.Cell(2, 3, 0), "ground", game.Tile{}))
		want(t, "whether far land can be changed", z.SetTile(z.Cell(100, 3, 0), "ground", game.Tile{}) == nil, false)
		return undone
	})
	want(t, "the error", errors.Is(err, undone), true)
	w.report("undone")
	w.ok(w.Crash(), ada.Step(grid.Down))
	want(t, "whether the wall stands after a crash", blocked() && ada.Cell() == at(2, 2), true)
	w.ok(ada.Press("bench", "Dig", ""), ada.Step(grid.Down))
	want(t, "the cell once it is dug away", ada.Cell(), at(2, 3))
}

func TestAReloadKeepsPlayersTimersAndDialogues(t *testing.T) {
	entered := 0
	w := start(t, func(r *game.Registry) {
		bushes(r)
		dialogue(r)
		r.OnEnter(func(a game.Actor) error { entered++; a.Tell("Welcome to " + a.Zone().Name()); return nil })
	})
	ada, bob := w.join("ada"), w.join("bob")
	bob.Told = nil
	w.ok(bob.WalkTo(at(7, 7)))
	w.told(bob, "Welcome to house")
	w.ok(ada.Use("bush"), ada.Use("sage"))

	broken := *w.Game
	broken.Packs = []string{"missing"}
	want(t, "whether content with a mistake is taken", w.Reload(&broken) == nil, false)
	w.ok(w.Reload(load(t, `motto = "old"`, `motto = "new"`, "[item.berry]", "[item.apple]\n[item.berry]")))
	w.ok(ada.Choose("Pay"))
	want(t, "the page", ada.Page.Text, "Here: new")
	want(t, "what they have and where", fmt.Sprint(w.bag(ada), bob.Zone(), value(ada, "bush")), "[0:berry×1 1:coin×3]house1")
	w.ok(w.Run(6 * time.Second))
	want(t, "the bush's state", value(ada, "bush"), 0)
	want(t, "the arrivals", entered, 3)
}

func TestRunawayHandlersLeaveTheTickItsBudget(t *testing.T) {
	runs := 0
	w := start(t, func(r *game.Registry) {
		r.OnThink("sage", tick, func(a game.Actor) error { runs++; a.Zone().Work(1 << 20); return nil })
	})
	ada := w.join("ada")
	w.ok(ada.Do(func(a game.Actor) (err error) {
		for x := 10; x < 30 && err == nil; x++ {
			_, err = a.Zone().Spawn(lookup(a.Zone(), "sage"), a.Zone().Cell(x, 0, 0))
		}
		return err
	}))
	runs = 0
	w.ok(w.Run(10 * tick))
	want(t, "the runaways in ten ticks", runs, 20)
	w.ok(ada.Use("coin"))
	want(t, "the coins picked up meanwhile", ada.Count("coin"), 7)
	w.Reports = nil
}

func TestOneWindowTooManyClosesTheOldest(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		for i := range 16 {
			r.Panel(fmt.Sprint("w", i), game.PanelConfig{Title: "Window", Menu: true, Draw: func(f game.Form) error { f.Text("Here."); return nil }})
		}
		last := r.Panel("last", game.PanelConfig{Draw: func(f game.Form) error { f.Text("Here."); return nil }})
		r.Command("last", func(a game.Actor, _ string) error { a.Show(last, game.Entity{}); return nil })
	})
	ada := w.join("ada")
	for i := range 16 {
		w.ok(ada.Act(wire.OpenPanel{Panel: fmt.Sprint("w", i)}))
	}
	w.ok(ada.Act(wire.Say{Text: "/last"}))
	want(t, "the panels", fmt.Sprint(len(ada.Panels), ada.Panels["w0"].Name, ada.Panels["last"].Name), "16last")
}
