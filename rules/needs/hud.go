package needs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

func (n *Rules) addHUD(r *game.Registry) {
	n.hud = r.Panel("needs.hud", game.PanelConfig{
		Anchor: game.TopLeft, EachStep: true, Draw: n.drawHUD,
		Actions: map[string]func(game.Press) error{
			"sleep": func(p game.Press) error { return n.sleep(p.Actor()) },
			"wake":  func(p game.Press) error { p.Actor().SetLying(false); return nil },
			"drink": func(p game.Press) error {
				def, err := n.named(p.Args().At(0).Text())
				if err != nil {
					return err
				}
				return n.drink(p.Actor(), def)
			},
		},
	})
	r.OnDescribe(n.describe)
}

func (n *Rules) drawHUD(f game.Form) error {
	a := f.Actor()
	if !n.has(a) {
		return goods.ErrClose
	}
	now, _, _ := n.present(a)
	for _, def := range n.needs {
		label, percent := def.Title, now.of(def).percent()
		if s := def.stageAt(percent); s != nil {
			label += ": " + strings.ToLower(s.Title)
		}
		f.Bar(label, percent, 100)
	}
	// A button shows only when it would do some good.
	wanted := func(def *need) bool { return now.of(def).percent() <= sated }
	wells := slices.DeleteFunc(n.wells(a), func(def *need) bool { return !wanted(def) })
	sleepy := slices.ContainsFunc(n.needs, func(def *need) bool { return def.Sleep > 0 && wanted(def) })
	if now.Mode.Dead || len(wells) == 0 && !sleepy && !a.Lying() {
		return nil
	}
	f.Row(func() {
		for _, def := range wells {
			f.Button(def.Action, "drink", game.Text(def.name))
		}
		if a.Lying() {
			f.Button("Get up", "wake")
		} else if sleepy {
			f.Button("Sleep", "sleep")
		}
	})
	return nil
}

func (n *Rules) describe(_ game.Actor, thing game.Entity) string {
	var lines []string
	source, _ := n.sources.Of(thing.Proto())
	for _, p := range source.Restores {
		if def, err := n.named(p.Key); err == nil {
			lines = append(lines, fmt.Sprintf("%s: %+d%%", def.Title, p.Value))
		}
	}
	if bed, is := n.beds.Of(thing.Proto()); is {
		lines = append(lines, fmt.Sprintf("Comfort: %d%%", bed.Comfort))
	}
	if a, ok := thing.Actor(); ok && n.has(a) && !n.combat.Dead(a) {
		if a.Lying() {
			lines = append(lines, "Asleep")
		}
		for _, s := range n.stages(a) {
			lines = append(lines, s.Title)
		}
	}
	return strings.Join(lines, "\n")
}
