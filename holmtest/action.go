//go:build !js

package holmtest

import (
	"fmt"
	"strings"

	"github.com/holm-engine/holm/internal/wire"
)

// point finds the player's first stack of that name, or else the nearest thing or player of that name.
func (p *Player) point(name string) (wire.Examine, error) {
	if item, err := p.p.Item(name); err == nil {
		return wire.Examine{Item: item.ID}, nil
	}
	if t, ok := p.p.Nearest(name); ok {
		return wire.Examine{Target: t.Ref}, nil
	}
	return wire.Examine{}, fmt.Errorf("%s neither has nor sees %s", p.p.Name, name)
}

func (p *Player) pointing(name string, then func(at wire.Examine) error) {
	p.w.t.Helper()
	p.do(func() error {
		at, err := p.point(name)
		if err != nil {
			return err
		}
		return then(at)
	})
}

// Click does the quick action, such as to attack, to what the player carries or sees of that name.
func (p *Player) Click(name string) {
	p.w.t.Helper()
	p.pointing(name, func(at wire.Examine) error { return p.p.Act(wire.Act{Target: at.Target, Item: at.Item}) })
}

// Select makes the nearest thing of that name the player's target.
func (p *Player) Select(name string) {
	p.w.t.Helper()
	p.pointing(name, func(at wire.Examine) error { return p.p.Act(wire.Select{Target: at.Target}) })
}

// Act opens the menu of what the player carries or sees of that name, and picks the first action whose label contains some text.
func (p *Player) Act(name, label string) {
	p.w.t.Helper()
	p.pointing(name, func(at wire.Examine) error {
		if err := p.p.Act(at); err != nil {
			return err
		}
		var labels []string
		for _, a := range p.p.Card.Actions {
			if labels = append(labels, a.Label); strings.Contains(a.Label, label) {
				return p.p.Act(wire.Act{Target: at.Target, Item: at.Item, Action: a.Name})
			}
		}
		return fmt.Errorf("%s cannot do %q to %s; its menu has %q", p.p.Name, label, name, labels)
	})
}

// Tooltip returns the title and description of what the player carries or sees of that name.
func (p *Player) Tooltip(name string) string {
	p.w.t.Helper()
	p.pointing(name, func(at wire.Examine) error { return p.p.Act(at) })
	return p.p.Card.Title + "\n" + p.p.Card.Text
}

// Open opens a panel from the player's menu.
func (p *Player) Open(panel string) { p.w.t.Helper(); p.act(wire.OpenPanel{Panel: panel}) }

// Floats returns the numbers and words that the player has seen rise from things.
func (p *Player) Floats() []string { return append([]string(nil), p.p.Floats...) }
