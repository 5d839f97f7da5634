//go:build !js

package holmtest

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// A Player is a character and its client. It can do only what a person at the
// keyboard can, except through Exec, Give and Travel.
type Player struct {
	w *World
	p *scenario.Player
	// told and heard count the lines that Wants have passed.
	told, heard int
}

// do is World.do for a step that needs the player in the world.
func (p *Player) do(step func() error) {
	p.w.t.Helper()
	p.w.do(func() error {
		if !p.p.Online() {
			return fmt.Errorf("%s has left; join again first", p.p.Name)
		}
		return step()
	})
}

func (p *Player) act(c wire.Command) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Act(c) })
}

// ID returns the id of the player's actor.
func (p *Player) ID() game.ID { return game.ID(p.p.ID) }

// Leave logs out.
func (p *Player) Leave() { p.w.t.Helper(); p.do(p.p.Leave) }

// Retired reports whether the character has ended for good, which also logs its player out.
func (p *Player) Retired() bool { return p.p.Retired }

// SetRole gives the player's account a role, such as "admin", and reconnects.
func (p *Player) SetRole(role string) {
	p.w.t.Helper()
	p.p.Role = role
	p.do(p.p.Resume)
}

// Exec runs f as a handler on the player's actor, to set a scene or to look behind
// it. If it is refused or fails, so does the test.
func (p *Player) Exec(f func(actor game.Actor) error) {
	p.w.t.Helper()
	p.do(func() error { return errors.Join(p.p.Do(f), p.w.failures()) })
}

// Give makes items in the player's bag.
func (p *Player) Give(item string, count int64) {
	p.w.t.Helper()
	p.Exec(func(a game.Actor) error {
		proto, err := lookup(a.Zone(), item)
		if err != nil {
			return err
		}
		return a.Give(proto, count)
	})
}

// Travel moves the player at once to a place that a map names, given as "zone:place".
func (p *Player) Travel(place string) {
	p.w.t.Helper()
	to, err := find(p.w, (*game.Registry).Place, place)
	p.do(func() error { return err })
	p.Exec(func(a game.Actor) error { return a.Travel(to) })
}

// Step tries to take one step.
func (p *Player) Step(d game.Dir) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Step(grid.Dir(d)) })
}

// WalkTo walks to a cell on the player's floor, or as near as there is a way.
func (p *Player) WalkTo(x, y int) {
	p.w.t.Helper()
	p.do(func() error { return p.p.WalkTo(grid.Cell{X: int32(x), Y: int32(y), Z: p.p.Cell().Z}) })
}

// Use walks up to the nearest thing in view with that name, and uses it, talks to it or picks it up.
func (p *Player) Use(name string) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Use(name) })
}

func (p *Player) withItem(name string, command func(id uint64) wire.Command) {
	p.w.t.Helper()
	p.do(func() error {
		item, err := p.p.Item(name)
		if err != nil {
			return err
		}
		return p.p.Act(command(item.ID))
	})
}

// UseItem uses, wears or takes off an item.
func (p *Player) UseItem(item string) {
	p.w.t.Helper()
	p.withItem(item, func(id uint64) wire.Command { return wire.UseItem{Item: id} })
}

// Drop drops some of the player's first stack of an item, or all of it if count is 0.
func (p *Player) Drop(item string, count int) {
	p.w.t.Helper()
	p.do(func() error { return want(count >= 0 && count <= math.MaxInt32, "no client can drop %d", count) })
	p.withItem(item, func(id uint64) wire.Command { return wire.DropItem{Item: id, Count: uint32(count)} })
}

// Say types a line of chat, or a command that starts with a slash.
func (p *Player) Say(text string) { p.w.t.Helper(); p.act(wire.Say{Text: text}) }

// Choose turns to the dialogue's last page, and picks the first choice that contains some text.
func (p *Player) Choose(text string) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Choose(text) })
}

// Press presses the first button of an open panel whose label contains some text.
func (p *Player) Press(panel, label string) { p.w.t.Helper(); p.Fill(panel, label, "") }

// Fill types into the first field or text area of an open panel whose prompt contains some text, and submits it.
func (p *Player) Fill(panel, prompt, line string) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Press(panel, prompt, line) })
}

// widget returns the first widget of a form in an open panel whose text contains some text.
func (p *Player) widget(panel string, form wire.Form, text string) (found wire.Widget) {
	p.w.t.Helper()
	p.do(func() error {
		for _, found = range p.p.Panels[panel].Widgets {
			if found.Form == form && strings.Contains(found.Text, text) {
				return nil
			}
		}
		return fmt.Errorf("the panel %q has no such widget, but %q", panel, p.Panel(panel))
	})
	return found
}

// Written returns what the first text area of an open panel whose prompt contains some text starts with.
func (p *Player) Written(panel, prompt string) string {
	p.w.t.Helper()
	return p.widget(panel, wire.FormTextArea, prompt).Body
}

// Pick picks a cell on the player's floor with the cursor of an open panel.
func (p *Player) Pick(panel string, x, y int) {
	p.w.t.Helper()
	p.act(wire.Press{Panel: panel, Key: p.widget(panel, wire.FormCursor, "").Key, X: int64(x), Y: int64(y)})
}

// Fits reports whether the cursor of an open panel shows that a cell will do.
func (p *Player) Fits(panel string, x, y int) bool {
	p.w.t.Helper()
	return p.widget(panel, wire.FormCursor, "").Fits(grid.Cell{X: int32(x), Y: int32(y)})
}

// Close closes a window.
func (p *Player) Close(panel string) { p.w.t.Helper(); p.act(wire.ClosePanel{Panel: panel}) }
