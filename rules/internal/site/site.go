// Package site holds what the packs that work on cells share: whether a cell is fit for that, and the cursor that picks it.
package site

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
)

// Reach refuses an actor who cannot work on a cell from where they stand. It counts a diagonal as one cell, as a cursor does.
func Reach(a game.Actor, at game.Place, cells int) error {
	fromX, fromY, _ := a.Place().Cell()
	x, y, _ := at.Cell()
	switch {
	case a.Zone().IsSpace():
		return game.Refuse("There is no land here.")
	case a.Distance(at) > 2*cells, max(x-fromX, fromX-x, y-fromY, fromY-y) > cells:
		return game.Refuse("That is too far away.")
	case !a.Zone().Inside(at):
		return game.Refuse("That is past the edge of the world.")
	case !a.Sees(at):
		return game.Refuse("Something stands between you and that.")
	}
	return goods.Able(a)
}

// Clear refuses a cell with anyone on it, or anything that harmless does not pass.
func Clear(z game.Zone, at game.Place, harmless func(game.Entity) bool) error {
	for _, e := range z.Near(at, 0) {
		if _, someone := e.Actor(); someone || harmless == nil || !harmless(e) {
			return game.Refuse(e.Title() + " is in the way.")
		}
	}
	return nil
}

// Ground refuses a cell whose top tile is none of some. With none listed, any will do that can be walked on.
func Ground(z game.Zone, at game.Place, on []game.Tile) error {
	layer := z.TopLayer(at)
	if layer == "" || len(on) == 0 && !z.Open(at) {
		return game.Refuse("The ground there will not bear it.")
	}
	if tile, _ := z.Tile(at, layer); len(on) == 0 || slices.Contains(on, tile) {
		return nil
	}
	var names []string
	for _, tile := range on {
		names = append(names, prose.Title("", tile.Name()))
	}
	return game.Refuse("That can be done only on: " + strings.Join(names, ", ") + ".")
}

// An Aim is a part of the HUD with a cursor. A player has one at a time.
type Aim struct {
	panel game.Panel
	all   *[]game.Panel
}

// NewAim adds one. cursor describes it for what was passed to Show, or closes it with a Reach of 0.
// fits is asked about each cell in reach, and do runs for the one that is picked.
func NewAim(r *game.Registry, name string, cursor func(a game.Actor, what string) game.Cursor, fits, do func(a game.Actor, what string, at game.Place) error) Aim {
	aim := Aim{all: game.Once(r, "site.aims", func(*game.Registry) *[]game.Panel { return new([]game.Panel) })}
	aim.panel = r.Panel(name, game.PanelConfig{
		Anchor: game.Bottom, EachStep: true,
		Draw: func(f game.Form) error {
			a, what := f.Actor(), f.Args().At(0).Text()
			c := cursor(a, what)
			if c.Reach == 0 || a.Zone().IsSpace() || a.Frozen() {
				return goods.ErrClose
			}
			c.Action, c.Cancel, c.Args = "pick", "done", f.Args()
			f.Cursor(c, func(at game.Place) bool { return fits(a, what, at) == nil })
			return nil
		},
		Actions: map[string]func(game.Press) error{
			"pick": func(p game.Press) error { return do(p.Actor(), p.Args().At(0).Text(), p.Place()) },
			"done": func(p game.Press) error { p.Actor().Hide(aim.panel); return nil },
		},
	})
	*aim.all = append(*aim.all, aim.panel)
	r.OnLeave(func(a game.Actor) error { a.Hide(aim.panel); return nil })
	return aim
}

// Show gives a player the cursor, in place of any other.
func (aim Aim) Show(a game.Actor, what string) error {
	for _, other := range *aim.all {
		a.Hide(other)
	}
	a.Show(aim.panel, game.Entity{}, game.Text(what))
	return Reach(a, a.Place(), 0)
}
