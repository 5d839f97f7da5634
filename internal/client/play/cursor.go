package play

import (
	"math"

	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

// A Preview is what a panel's cursor shows on a cell.
type Preview struct {
	Cell grid.Cell `json:"cell"`
	Fits bool      `json:"fits"`
}

// preview returns what the game's cursor shows under the mouse, or else on the cell ahead. It is nil while there is no cursor.
func (l *land) preview(v *view) *Preview {
	_, cursor := v.w.Cursor()
	if cursor == nil {
		return nil
	}
	cell := ahead(v)
	if l.hover.set {
		cell = l.hover.cell
	}
	return &Preview{cell, cursor.Fits(cell)}
}

func ahead(v *view) grid.Cell {
	cell, facing, _ := v.w.Position()
	return cell.Step(facing)
}

// showPreview adds to the scene what the cursor would place, and returns the marks of its cell and of all that would do.
func showPreview(v *view, p *Preview) (marks []render.Mark) {
	_, cursor := v.w.Cursor()
	color := v.Theme.Bad
	if p.Fits {
		color = v.Theme.Good
	}
	if proto := cursor.Proto; proto != nil && len(proto.States) > 0 {
		v.scene.Preview(render.Piece{Proto: proto, State: &proto.States[0], At: render.Place(p.Cell), Stack: math.MaxInt16, Tint: color.Fade(0.8)})
	}
	reach := int32(min(cursor.Value, grid.ChunkSize))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if c := (grid.Cell{X: int32(cursor.X) + dx, Y: int32(cursor.Y) + dy, Z: p.Cell.Z}); cursor.Fits(c) {
				marks = append(marks, render.Mark{At: render.Place(c), Color: v.Theme.Text.Fade(0.22), Grow: -0.06})
			}
		}
	}
	return append(marks, render.Mark{At: render.Place(p.Cell), Color: color})
}

// pick gives a cell to the game's cursor, and reports whether there is one.
func pick(v *view, cell grid.Cell) bool {
	panel, cursor := v.w.Cursor()
	if cursor != nil {
		v.w.Pick(panel.Name, cursor.Key, cell)
	}
	return cursor != nil
}

// putCursorAway presses the button beside the game's cursor if the player asks to go back, and reports whether they did.
func putCursorAway(v *view) bool {
	panel, button := v.w.Hotkey("escape")
	if button == nil || button.Form != wire.FormButton || !back(v.Context) {
		return false
	}
	v.w.Press(panel.Name, button.Key, "")
	return true
}

func picking(w *remote.World) bool {
	_, cursor := w.Cursor()
	return cursor != nil
}
