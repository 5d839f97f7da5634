package ships

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
)

func slotTitle(slot string) string { return prose.Title("", slot) }

// OpenFitting shows a player the window in which they fit their ship.
func (s *Rules) OpenFitting(player game.Actor) { s.window.Show(player, game.Entity{}, goods.View{}) }

// The window's pick is a fitted device's id, or the kind of an empty slot.
func (s *Rules) addPanel(r *game.Registry) {
	find := func(p game.Press, id game.Value) game.Entity {
		e, _ := p.Actor().Zone().Find(game.ID(id.Int()))
		return e
	}
	unpick := func(p game.Press, v goods.View, err error) error {
		if v.Pick = (game.Value{}); err == nil {
			s.window.Show(p.Actor(), game.Entity{}, v)
		}
		return err
	}
	cfg := game.PanelConfig{Title: "Fitting", Menu: true, Hotkey: "h"}
	s.window = goods.NewWindow(r, "ships.fitting", cfg, s.drawFitting, goods.Actions{
		"fit": func(p game.Press, v goods.View, arg game.Args) error {
			if v.Pick.Kind() == game.KindInt {
				return unpick(p, v, s.replace(p.Actor(), find(p, v.Pick), find(p, arg.At(0))))
			}
			return unpick(p, v, s.Fit(p.Actor(), find(p, arg.At(0)), v.Pick.Text()))
		},
		"unfit": func(p game.Press, v goods.View, _ game.Args) error {
			return unpick(p, v, s.Unfit(p.Actor(), find(p, v.Pick)))
		},
		"switch": func(p game.Press, v goods.View, arg game.Args) error {
			return s.Switch(p.Actor(), find(p, v.Pick), arg.At(0).Bool())
		},
	})
}

func (s *Rules) drawFitting(f goods.Form) error {
	a := f.Actor()
	hull, has := s.Hull(a)
	if !has {
		f.Text("You have no ship.")
		return nil
	}
	f.Title("Fitting: " + hull.Title())
	held := goods.Held(hull)
	picked := slices.IndexFunc(held, func(e game.Entity) bool { return goods.ID(e) == f.View.Pick })
	if picked < 0 && s.Slots(hull.Proto(), f.View.Pick.Text()) == 0 {
		f.View.Pick = game.Value{}
	}
	if a.Zone().IsSpace() {
		f.Text(s.summary(a))
	}
	s.drawSlots(f, hull)

	hint := "Click a device to fit it, or a slot above to change it."
	if picked >= 0 {
		hint = "Click a device to fit it in place of " + held[picked].Title() + "."
		s.drawPicked(f, held[picked])
	} else if slot := f.View.Pick.Text(); slot != "" {
		hint = "Click a device for the " + spelt(slot) + " slot."
	}
	f.Heading("In the hold")
	spare := slices.DeleteFunc(a.Bag(), func(e game.Entity) bool { return s.SlotOf(e.Proto()) == "" })
	if reason, refused := a.Zone().Try(func() error { return s.mayRefit(a) }); refused {
		hint = reason
	} else if len(spare) == 0 {
		hint = "You have no spare devices."
	}
	if f.Text(hint); len(spare) > 0 {
		f.Grid(0, len(spare), 0, func(i int) game.Slot {
			return game.Slot{Stack: spare[i], Label: "Fit " + spare[i].Title(), Action: "fit", Args: f.With(goods.ID(spare[i]))}
		})
	}
	return nil
}

func (s *Rules) summary(a game.Actor) string {
	h := a.Handling()
	_, health := a.Health()
	_, shield := s.combat.Shield(a)
	return fmt.Sprintf("Hull %d, shield %d\nSpeed %d, turn %d, radar %d, masking %d", health, shield, h.Speed, h.Turn, h.Radar, h.Masking)
}

// drawSlots gives each kind of slot a line, and one more to what the hull no longer has a slot for.
func (s *Rules) drawSlots(f goods.Form, hull game.Entity) {
	working := s.Devices(hull)
	line := func(title, slot string, devices []game.Entity, free int) {
		f.Row(func() {
			var names []string
			for _, device := range devices {
				name := device.Title()
				if !s.stats.IsOn(device) {
					name += " (off)"
				}
				names = append(names, name)
				f.Slot(toggles(f, game.Slot{Stack: device, Label: "Fitted: " + name}, goods.ID(device)))
			}
			for range free {
				// A slot with no picture shows how its label begins.
				f.Slot(toggles(f, game.Slot{Label: "+ Empty " + spelt(slot) + " slot"}, game.Text(slot)))
			}
			if len(names) > 0 {
				title += ": " + strings.Join(names, ", ")
			}
			f.Text(title)
		})
	}
	keys, _ := s.hulls.Of(hull.Proto())
	for _, slot := range keys.Hull {
		devices := slices.DeleteFunc(s.in(hull, slot.Key), func(e game.Entity) bool { return !slices.Contains(working, e) })
		line(slotTitle(slot.Key), slot.Key, devices, slot.Value-len(devices))
	}
	if idle := slices.DeleteFunc(goods.Held(hull), func(e game.Entity) bool { return slices.Contains(working, e) }); len(idle) > 0 {
		line("No slot", "", idle[:min(len(idle), maxSlots)], 0)
	}
}

// toggles returns a slot that picks something, or lets go of it if it is picked.
func toggles(f goods.Form, slot game.Slot, pick game.Value) game.Slot {
	if pick == f.View.Pick {
		pick = game.Value{}
	}
	return f.Picks(slot, pick)
}

func (s *Rules) drawPicked(f goods.Form, device game.Entity) {
	f.Row(func() {
		f.Text(device.Title() + ":")
		if s.stats.IsOn(device) {
			f.Button("Switch off", "switch", f.With(game.Bool(false))...)
		} else {
			f.Button("Switch on", "switch", f.With(game.Bool(true))...)
		}
		f.Button("Take out", "unfit", f.With()...)
	})
}
