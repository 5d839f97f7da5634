package play

import (
	"fmt"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/wire"
)

// keepArea has an area take the game's text, unless the player has changed its own since that was given or submitted.
func (p *pane) keepArea(c cell, f *ui.Field, was areaText) {
	f.Area, f.Code, f.Limit = true, c.Code, int(min(c.Max, wire.MaxText))
	f.Marked = int(c.Y)
	if c.Body != was.given && f.Text() == was.clean {
		f.SetText(c.Body)
		was.clean = c.Body
	}
	was.given = c.Body
	p.areas[c.id] = was
}

// widest returns how wide a window may be.
func (p *pane) widest() float64 {
	for _, row := range p.Rows {
		if row[0].Code {
			return codeWindow
		}
	}
	return widestWindow
}

// An areaText is what the game last gave a text area, and what that held when it last had nothing to lose.
type areaText struct{ given, clean string }

func (p *pane) drawArea(v *view, c cell, r gfx.Rect) {
	t, f := &v.Theme, p.fields[c.id]
	foot := r.CutBottom(p.laid.control)
	r.CutBottom(t.Gap)
	text, entered := v.Field(r, f)
	if v.Button(foot.CutRight(v.Width(c.Tip, t.Strong())+2*t.Pad), ui.Button{ID: c.id + "/send", Label: c.Tip}) {
		text, entered = f.Text(), true
	}
	count, style := fmt.Sprint(utf8.RuneCountInString(f.Text()), " / ", c.Max), t.Small()
	if len(f.Text()) > wire.MaxText {
		count, style = fmt.Sprintf("Too long: %d of %d bytes", len(f.Text()), wire.MaxText), style.In(t.Bad)
	}
	if v.Text(count, foot, style); entered && v.w.Submit(p.Name, c.Key, text) {
		p.areas[c.id] = areaText{c.Body, text}
	}
}
