package game

import (
	"cmp"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// maxCursorReach keeps the cells that a cursor asks about within a handler's budget.
const maxCursorReach = 8

// A TextArea is a box in which the player writes several lines.
type TextArea struct {
	// Prompt shows while it is empty. Submit labels its button, which is otherwise "OK".
	Prompt, Submit string
	// Text is what it starts with. A new one replaces only what the player has not changed, or has submitted.
	Text string
	// Limit is the most characters, 2,000 if left out. No text may take more than 32,768 bytes.
	Limit int
	// Lines is its height, from 2 to 40, and 8 if left out.
	Lines int
	// Code gives it letters of one width and numbered lines that do not wrap, and has Tab indent.
	Code bool
	// Marked is a line of code to point out, such as one with an error, counting from 1.
	Marked int
	// Action is the panel's action that submitting it runs, with Args.
	Action string
	Args   Args
}

// TextArea adds a text area. Its action gets the text with line breaks, tabs and spaces
// kept, and no other control character. One that is too long is refused, and never cut.
func (f Form) TextArea(t TextArea) {
	f.add(wire.Widget{
		Form: wire.FormTextArea, Text: t.Prompt, Tip: cmp.Or(t.Submit, "OK"), Body: t.Text, Code: t.Code, Y: int64(t.Marked),
		Max: uint64(min(max(cmp.Or(t.Limit, 2000), 1), wire.MaxText)), Value: uint64(min(max(cmp.Or(t.Lines, 8), 2), 40)),
	}, t.Action, t.Args)
}

// A Cursor has the player pick a cell of the map, such as where to build.
type Cursor struct {
	// Label says what it is for.
	Label string
	// Proto, if it is given, is drawn on the cell as a preview.
	Proto Proto
	// Reach is how many cells away the player may pick, in any direction, from 1 to 8.
	Reach int
	// Action is the panel's action that picking a cell runs, and Cancel the one that Esc and its button run. Both get Args.
	Action, Cancel string
	Args           Args
}

// Cursor adds a cursor. While it shows, a click on the map picks a cell and does nothing else.
// fits tints the preview for each cell in reach. The action runs for the others too, so that it can say why not.
func (f Form) Cursor(c Cursor, fits func(at Place) bool) {
	if f.Actor().Zone().IsSpace() {
		panic(sim.Misuse("a cursor picks a cell, and space has none"))
	}
	middle, reach := f.Actor().Place(), int32(min(max(c.Reach, 1), maxCursorReach))
	var cells []byte
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			at, mark := middle, byte('0')
			if at.p.Cell.X, at.p.Cell.Y = at.p.Cell.X+x, at.p.Cell.Y+y; f.Actor().Zone().Inside(at) && fits(at) {
				mark = '1'
			}
			cells = append(cells, mark)
		}
	}
	w := wire.Widget{Form: wire.FormCursor, Text: c.Label, Value: uint64(reach), X: int64(middle.p.Cell.X), Y: int64(middle.p.Cell.Y), Body: string(cells)}
	if w.Blank = c.Proto.p == nil || c.Proto.p.Index < 0; !w.Blank {
		w.Proto = uint32(c.Proto.p.Index)
	}
	f.Row(func() {
		f.add(w, c.Action, c.Args)
		f.add(wire.Widget{Form: wire.FormButton, Text: "Done", Hotkey: "escape"}, c.Cancel, c.Args)
	})
}
