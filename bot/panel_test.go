//go:build !js

package bot_test

import (
	"slices"
	"testing"

	"github.com/holm-engine/holm/game"
)

func registerStall(r *game.Registry) {
	berries := r.Item("berries")
	stall := r.Panel("stall", game.PanelConfig{
		Title: "Stall",
		Draw: func(f game.Form) error {
			f.Row(func() {
				f.Icon(berries, f.Actor().Has(berries), "Yours")
				f.Button("Buy", "buy")
			})
			f.Field("Order", "order")
			return nil
		},
		Actions: map[string]func(game.Press) error{
			"buy":   func(p game.Press) error { return p.Actor().Give(berries, 2) },
			"order": func(p game.Press) error { return game.Refuse("No " + p.Text() + ".") },
		},
	})
	r.Command("stall", func(player game.Actor, _ string) error {
		player.Show(stall, game.Entity{})
		return nil
	})
}

func TestPanels(t *testing.T) {
	y := newYard(t)
	b := y.join("Ada")
	y.must(b.Say(y.ctx, "/stall"))
	y.wait(b, func() bool { return len(b.Panels()) == 1 })
	stall, _ := b.Panel("stall")
	buy, _ := stall.Control("Buy")
	order, _ := stall.Control("Order")
	if icon := stall.Widgets[0]; stall.Title != "Stall" || icon.Kind != "icon" || icon.Proto != "berries" || buy.Row != 0 || order.Row != 1 {
		t.Fatalf("the panel is %+v", stall)
	}

	y.must(b.Press(y.ctx, buy))
	y.wait(b, func() bool { return b.Panels()[0].Widgets[0].Value == 2 })
	y.must(b.Type(y.ctx, order, " crème "))
	y.wait(b, func() bool { return slices.Contains(b.Told(), "No crème.") })
	y.fails(b.Press(y.ctx, order), `the button "Order"`)

	y.must(b.ClosePanel(y.ctx, "stall"))
	y.wait(b, func() bool { return len(b.Panels()) == 0 })
	y.fails(b.Press(y.ctx, buy), "no open panel")
	y.fails(b.ClosePanel(y.ctx, "stall"), "no window")
}
