//go:build !js

package holmtest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/wire"
)

// Items returns how many of an item the player holds and wears.
func (p *Player) Items(item string) int64 {
	p.w.t.Helper()
	_, err := find(p.w, (*game.Registry).Item, item)
	p.do(func() error { return err })
	return p.p.Count(item)
}

// Cell returns where the player stands.
func (p *Player) Cell() (x, y, floor int) {
	c := p.p.Cell()
	return int(c.X), int(c.Y), int(c.Z)
}

// Health returns the health that the player is shown.
func (p *Player) Health() (now, full int64) { return int64(p.p.Health.Now), int64(p.p.Health.Max) }

// Sees reports whether another thing with that name is in view.
func (p *Player) Sees(name string) bool {
	_, ok := p.p.Nearest(name)
	return ok
}

// Choices returns the choices on the page of dialogue that is being shown.
func (p *Player) Choices() []string {
	if p.p.Page == nil {
		return nil
	}
	return slices.Clone(p.p.Page.Choices)
}

// Panel returns the text of each widget in a panel, from the top. It is empty if the panel is closed.
func (p *Player) Panel(panel string) []string {
	var lines []string
	for _, w := range p.p.Panels[panel].Widgets {
		if w.Text != "" {
			lines = append(lines, w.Text)
		}
	}
	return lines
}

// WantItems checks how many of an item the player holds and wears.
func (p *Player) WantItems(item string, count int64) {
	p.w.t.Helper()
	n := p.Items(item)
	p.do(func() error { return want(n == count, "%s has %d %s, not %d", p.p.Name, n, item, count) })
}

// WantAt checks which zone the player is in, and on which cell.
func (p *Player) WantAt(zone string, x, y int) {
	p.w.t.Helper()
	p.do(func() error {
		atX, atY, _ := p.Cell()
		return want(p.p.Zone() == zone && atX == x && atY == y, "%s is in %s at (%d, %d), not in %s at (%d, %d)", p.p.Name, p.p.Zone(), atX, atY, zone, x, y)
	})
}

func containing(text string, lines []string) int {
	return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
}

// WantTold checks that the player got a notice or a refusal that contains some
// text, after the one that the last WantTold found.
func (p *Player) WantTold(text string) {
	p.w.t.Helper()
	p.do(func() error {
		lines := p.p.Told[p.told:]
		i := containing(text, lines)
		p.told += i + 1
		return want(i >= 0, "%s was not told %q, but %q", p.p.Name, text, lines)
	})
}

// WantHeard is WantTold for chat, and for what creatures say. Each line reads "Speaker: text".
func (p *Player) WantHeard(text string) {
	p.w.t.Helper()
	p.do(func() error {
		var lines []string
		for _, said := range p.p.Heard[p.heard:] {
			lines = append(lines, said.Name+": "+said.Text)
		}
		i := containing(text, lines)
		p.heard += i + 1
		return want(i >= 0, "%s did not hear %q, but %q", p.p.Name, text, lines)
	})
}

// WantPage turns the dialogue's pages until one contains some text. It makes no choice.
func (p *Player) WantPage(text string) {
	p.w.t.Helper()
	p.do(func() error {
		var read []string
		for page := p.p.Page; page != nil; page = p.p.Page {
			if read = append(read, page.Text); strings.Contains(page.Text, text) {
				return nil
			} else if len(page.Choices) > 0 {
				break
			}
			if err := p.p.Act(wire.Answer{Page: page.Page}); err != nil {
				return err
			}
		}
		return fmt.Errorf("%s did not read %q, but %q", p.p.Name, text, read)
	})
}

// WantPanel checks that a panel is open, with a widget that contains some text.
func (p *Player) WantPanel(panel, text string) {
	p.w.t.Helper()
	p.do(func() error {
		if _, open := p.p.Panels[panel]; !open {
			return fmt.Errorf("%s does not have the panel %q open", p.p.Name, panel)
		}
		lines := p.Panel(panel)
		return want(text == "" || containing(text, lines) >= 0, "the panel %q does not show %q, but %q", panel, text, lines)
	})
}

// WantState checks the state of the nearest object with that name.
func (p *Player) WantState(object, state string) {
	p.w.t.Helper()
	p.do(func() error {
		thing, ok := p.p.Nearest(object)
		if !ok {
			return fmt.Errorf("%s sees no %s", p.p.Name, object)
		}
		var is string
		if states := p.w.s.Game.Protos[thing.Proto].States; int(thing.Value) < len(states) {
			is = states[thing.Value].Name
		}
		return want(is == state, "the %s is %q, not %q", object, is, state)
	})
}

// WantVar checks one of the player's variables.
func (p *Player) WantVar(name string, v game.Value) {
	p.w.t.Helper()
	var is game.Value
	p.Exec(func(a game.Actor) error {
		is = a.Var(name)
		return nil
	})
	p.do(func() error {
		return want(is == v, "%s's variable %q is %s, not %s", p.p.Name, name, show(is), show(v))
	})
}

func show(v game.Value) string {
	var parts []string
	switch v.Kind() {
	case game.KindNil:
		return "not set"
	case game.KindBool:
		return fmt.Sprint(v.Bool())
	case game.KindInt:
		return fmt.Sprint(v.Int())
	case game.KindText:
		return fmt.Sprintf("%q", v.Text())
	case game.KindList:
		for _, inner := range v.List() {
			parts = append(parts, show(inner))
		}
	case game.KindTable:
		for key, inner := range v.Table() {
			parts = append(parts, key+" = "+show(inner))
		}
		slices.Sort(parts)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// WantGauge checks how full the first bar with that label is, in an open panel.
func (p *Player) WantGauge(panel, label string, value int64) {
	p.w.t.Helper()
	p.do(func() error {
		for _, w := range p.p.Panels[panel].Widgets {
			if w.Form == wire.FormBar && w.Text == label {
				return want(int64(w.Value) == value, "the bar %q is at %d, not %d", label, w.Value, value)
			}
		}
		return fmt.Errorf("the panel %q has no bar %q, but %q", panel, label, p.Panel(panel))
	})
}
