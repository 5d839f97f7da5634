//go:build !js

package play

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

func TestMarksStayOnTheirMap(t *testing.T) {
	m := testRuler()
	part := rapid.Custom(func(t *rapid.T) remote.Widget {
		return remote.Widget{
			Form: rapid.SampledFrom([]wire.Form{wire.FormMark, wire.FormLink, wire.FormMap}).Draw(t, "form"),
			X:    rapid.Int64().Draw(t, "x"), Y: rapid.Int64().Draw(t, "y"), Value: rapid.Uint64().Draw(t, "from"), Max: rapid.Uint64().Draw(t, "to"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		row := append([]remote.Widget{{Form: wire.FormMap}}, rapid.SliceOfN(part, 0, 8).Draw(t, "parts")...)
		var chart gfx.Rect
		for _, c := range m.lay(&remote.Panel{Rows: [][]remote.Widget{row}}, 0, rapid.Float64Range(130, 500).Draw(t, "most")).cells {
			if c.Form == wire.FormMap {
				chart = c.rect
			} else if !chart.Holds(c.rect) {
				t.Fatalf("a mark at %v is off its map at %v", c.rect, chart)
			}
		}
	})
}

func TestAMapKeepsItsShape(t *testing.T) {
	cells := testRuler().lay(&remote.Panel{Rows: [][]remote.Widget{{
		{Form: wire.FormMap}, {Form: wire.FormMark, X: -5, Y: 7}, {Form: wire.FormMark, X: 15, Y: 17, Key: 1},
		{Form: wire.FormLink, Max: 1}, {Form: wire.FormLink, Max: 2},
	}}}, 0, 400).cells
	from, to := cells[1].rect.Mid(), cells[2].rect.Mid()
	if way := to.Sub(from); way.X < 200 || way.X != 2*way.Y {
		t.Errorf("marks that are 20 by 10 apart are drawn %v apart", way)
	}
	if links := cells[0].links; len(links) != 1 || links[0].from != from || links[0].to != to {
		t.Errorf("the links are %v, not one from %v to %v", links, from, to)
	}
	if cells[1].id != "" || cells[2].id == "" {
		t.Error("a mark should be a control only if it has a key")
	}
}
