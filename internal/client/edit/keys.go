package edit

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/draft"
)

// help lists the shortcuts that no button's tip tells of.
var help = [][2]string{
	{"Pan", "Space and drag; right or middle drag; arrows"},
	{"Zoom", "Wheel, + and −; 0 shows the whole floor"},
	{"Floors", "Page Up, Page Down"},
	{"Layers", "1 to 9"},
	{"Brush size", "[ and ]"},
	{"Pick", "Right click"},
	{"Search the palette", "/"},
	{"Undo, redo", "Ctrl+Z; Ctrl+Y or Ctrl+Shift+Z"},
	{"Copy, cut, paste", "Ctrl+C, Ctrl+X, Ctrl+V; Shift pastes again"},
	{"Delete, let go", "Delete; Esc"},
	{"Save now", "Ctrl+S"},
	{"Play from the pointer", "P"},
}

func (e *Editor) shortcuts() {
	c, h, v := e.c, &e.hand, &e.view
	press := c.In.Press
	switch typing := c.Focus != ""; {
	case press.Key == input.NoKey:
	case typing && c.In.Take(ebiten.KeyEscape):
		e.props.abandon()
		c.Focus = ""
	case press.Ctrl && (!typing || labelled(press.Key) == ebiten.KeyS):
		e.command(press)
	case typing:
	case c.In.Take(ebiten.KeyEscape):
		h.letGo()
	case c.In.Take(ebiten.KeyDelete, ebiten.KeyBackspace):
		e.deleteSelection()
	case c.In.TakeRepeating(ebiten.KeyBracketLeft):
		h.size = max(1, h.size-1)
	case c.In.TakeRepeating(ebiten.KeyBracketRight):
		h.size = min(maxBrush, h.size+1)
	case c.In.TakeRepeating(ebiten.KeyEqual, ebiten.KeyNumpadAdd):
		e.zoomBy(1, v.pixels.Mid())
	case c.In.TakeRepeating(ebiten.KeyMinus, ebiten.KeyNumpadSubtract):
		e.zoomBy(-1, v.pixels.Mid())
	case c.In.Take(ebiten.KeyDigit0, ebiten.KeyHome):
		e.fit()
	case c.In.Take(ebiten.KeyPageUp):
		e.climb(1)
	case c.In.Take(ebiten.KeyPageDown):
		e.climb(-1)
	case c.In.Take(ebiten.KeyG):
		e.grid = !e.grid
	case c.In.Take(ebiten.KeyX):
		e.collision = !e.collision
	case c.In.Take(ebiten.KeyK):
		e.marks = !e.marks
	case c.In.Take(ebiten.KeySlash):
		e.palette.summoned = true
	case c.In.Take(ebiten.KeyP):
		if e.playFrom(v.middleCell()); v.over {
			e.departure.At = v.cursor
		}
	default:
		for _, t := range slices.Concat(tools...) {
			if c.In.Take(t.key) {
				e.use(t)
			}
		}
		for i, l := range e.m.Doc.Layers[:min(9, len(e.m.Doc.Layers))] {
			if c.In.Take(ebiten.KeyDigit1 + input.Key(i)) {
				e.layer = l.Name
			}
		}
	}
}

// command carries out a key that was pressed with Ctrl.
func (e *Editor) command(press input.Press) {
	switch key := labelled(press.Key); {
	case key == ebiten.KeyY, key == ebiten.KeyZ && press.Shift:
		e.do(draft.Command{Verb: draft.Redo})
	case key == ebiten.KeyZ:
		e.do(draft.Command{Verb: draft.Undo})
	case press.Repeat:
	case key == ebiten.KeyS:
		e.save()
	case key == ebiten.KeyC:
		e.copySelection()
	case key == ebiten.KeyX:
		if e.copySelection() {
			e.deleteSelection()
		}
	case key == ebiten.KeyV:
		e.startPasting()
	}
}

func (e *Editor) save() {
	e.props.commit()
	e.do(draft.Command{Verb: draft.Save})
}
