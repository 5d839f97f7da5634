package play

import (
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
)

// help lists the controls that every stage has, as what and how.
func help(device input.Device) [][2]string {
	switch device {
	case input.Touch:
		return [][2]string{
			{"More actions", "Tap an item, or the target's plate"},
			{"Move an item", "Drag it to a slot"}, {"Drop an item", "Drag it out of the bag"},
		}
	case input.Gamepad:
		return [][2]string{
			{"Back", "B"}, {"Next target", "RT"}, {"More actions", "LT"}, {"Bag", "Y"}, {"Panels, skills", "LB"}, {"Next panel", "X"}, {"Menu", "Start"},
		}
	}
	return [][2]string{
		{"More actions", "Right-click"}, {"Hotbar, answer", "1 to 9"},
		{"Chat", "Enter; Tab for the channel"}, {"Bag", "B"}, {"Skills", "X"}, {"Into a panel", "Tab or Shift+Tab"}, {"Menu", "Esc"},
	}
}

// menu shows the controls, the volumes and the way out.
type menu struct {
	open, fresh bool
	scroll      ui.Scroll
}

func (m *menu) show() { *m = menu{open: true, fresh: true} }

// draw reports whether the player chose to log out.
func (m *menu) draw(v *view) bool {
	t, lines := &v.Theme, append(v.stage.help(v.In.Device), help(v.In.Device)...)
	row, mixer := t.Body().LineHeight()+5, 0.0
	if len(v.w.Catalog().Sounds) > 0 {
		mixer = 2*sliderRow + t.Pad
	}
	v.Block(v.Bounds, t.Veil)
	height := float64(len(lines)) * row
	r := v.Panel(gfx.Around(v.Bounds.Mid(), cardInside(v.Context)+2*t.Pad, min(v.Bounds.H-t.Gap, panelHead+height+mixer+t.Row+3*t.Pad)))
	v.Text("How to play", r.CutTop(panelHead).Move(0, -4), t.Heading())
	buttons := r.CutBottom(t.Row)
	r.CutBottom(t.Pad)
	levels := r.CutBottom(mixer)
	v.Scroll(r, height, &m.scroll, func(r gfx.Rect) {
		for _, line := range lines {
			at := r.CutTop(row)
			v.Text(line[0], at.CutLeft(at.W*0.36), t.Body().In(t.Muted))
			v.Text(line[1], at, t.Body())
		}
	})
	if m.fresh {
		v.Focus, m.fresh = "resume", false
	}
	v.Focusable = true
	if mixer > 0 {
		drawLevels(v, levels)
	}
	resume := v.Button(buttons.CutLeft((buttons.W-t.Gap)/2), ui.Button{ID: "resume", Label: "Back to the game", Primary: true})
	m.open = !resume && !back(v.Context) && !v.In.Take(input.PadStart)
	buttons.CutLeft(t.Gap)
	return v.Button(buttons, ui.Button{ID: "logout", Label: "Log out"})
}

const sliderRow = 32

func drawLevels(v *view, r gfx.Rect) {
	t, levels := &v.Theme, &v.app.mixer.Levels
	v.Block(gfx.R(r.X, r.Y+t.Gap, r.W, 1), t.Raised)
	r.CutTop(t.Pad)
	mute, color := r.CutRight(76), t.Accent
	if levels.Muted {
		color = t.Muted
	}
	slider := func(id, label string, value *float64) {
		at := r.CutTop(sliderRow)
		v.Text(label, at.CutLeft(72), t.Body().In(t.Muted))
		at.CutRight(t.Gap)
		*value = v.Slider(id, at, *value, color)
	}
	slider("music", "Music", &levels.Music)
	slider("effects", "Sounds", &levels.Effects)
	if v.Button(gfx.Around(mute.Mid(), mute.W, t.Row), ui.Button{ID: "mute", Label: "Mute", Chosen: levels.Muted}) {
		levels.Muted = !levels.Muted
	}
}
