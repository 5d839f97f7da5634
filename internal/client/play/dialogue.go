package play

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	dialogueWidth = 520
	portraitSize  = 76
	// choiceIndent leaves room for a choice's number.
	choiceIndent = 36
	choiceGap    = 5
)

// dialogue shows the open page of a conversation.
type dialogue struct {
	open   bool
	page   uint32
	text   string
	scroll ui.Scroll
}

func choiceID(i int) string { return fmt.Sprint("choice/", i+1) }

// follow notices a new page, and reports whether one is open.
func (d *dialogue) follow(v *view) bool {
	page := v.w.Page()
	if page == nil {
		d.open = false
	} else if !d.open || page.Page != d.page || page.Text != d.text {
		*d = dialogue{open: true, page: page.Page, text: page.Text}
		v.Focus = choiceID(0)
		v.app.announce(strings.Join(append([]string{page.Name + ": " + page.Text}, page.Choices...), "\n"))
	}
	return d.open
}

func choices(v *view) []string {
	if page := v.w.Page(); len(page.Choices) > 0 {
		return page.Choices
	}
	return []string{"Continue"}
}

// speechWidth returns how much of a width the speaker's portrait leaves.
func speechWidth(v *view, width float64) float64 {
	if v.w.Thing(v.w.Page().Speaker) == nil {
		return width
	}
	return width - portraitSize - v.Theme.Pad
}

func speechHeight(v *view, width float64) float64 {
	t := &v.Theme
	height := t.Heading().LineHeight() + 4 + v.ParagraphHeight(speechWidth(v, width), v.w.Page().Text, t.Body())
	if speechWidth(v, width) < width {
		height = max(height, portraitSize)
	}
	return height + t.Pad - choiceGap
}

func choiceHeight(v *view, width float64, text string) float64 {
	pad := 14.0
	if v.In.Device == input.Touch {
		pad = 20
	}
	return v.ParagraphHeight(width-choiceIndent-v.Theme.Gap, text, v.Theme.Body()) + pad
}

func pageHeight(v *view, width float64) float64 {
	height := speechHeight(v, width)
	for _, text := range choices(v) {
		height += choiceGap + choiceHeight(v, width, text)
	}
	return height
}

func (d *dialogue) place(v *view, area gfx.Rect) gfx.Rect {
	width, pad := min(dialogueWidth, area.W), 2*v.Theme.Pad
	r := area.CutBottom(min(area.H, pageHeight(v, width-pad)+pad))
	return gfx.Around(r.Mid(), width, r.H)
}

func (d *dialogue) draw(v *view, box gfx.Rect) {
	page, answer := v.w.Page(), -1
	inside := v.Panel(box)
	v.Scroll(inside, pageHeight(v, inside.W), &d.scroll, func(r gfx.Rect) {
		drawSpeech(v, r.CutTop(speechHeight(v, r.W)))
		v.Focusable = true
		for i, text := range choices(v) {
			r.CutTop(choiceGap)
			if drawChoice(v, r.CutTop(choiceHeight(v, r.W, text)), i, text) {
				answer = min(i+1, len(page.Choices))
			}
		}
		v.Focusable = false
	})
	if v.Button(gfx.R(box.Right()-panelHead-6, box.Y+6, panelHead, panelHead), ui.Button{ID: "close", Icon: crossIcon, Quiet: true}) {
		answer = 0
	}
	if v.Inert {
		return
	}
	if back(v.Context) {
		answer = 0
	}
	if answer >= 0 {
		v.w.Answer(answer)
	}
	if len(page.Choices) > 1 {
		v.Navigate() // Arrows choose, where they would otherwise walk away.
	}
}

func drawSpeech(v *view, r gfx.Rect) {
	t, page := &v.Theme, v.w.Page()
	if speaker := v.w.Thing(page.Speaker); speaker != nil {
		frame := r.CutLeft(portraitSize)
		frame.H = portraitSize
		r.CutLeft(t.Pad)
		v.Fill(frame, t.Radius, t.Raised)
		v.art.Portrait(v.Canvas, render.Piece{Proto: speaker.Proto, State: speaker.State, Worn: speaker.Worn, Facing: grid.Down}, frame.Inset(2))
	}
	name := r.CutTop(t.Heading().LineHeight() + 4)
	name.W -= panelHead
	v.Text(page.Name, name.Move(0, -3), t.Heading())
	v.Paragraph(&r, page.Text, t.Body())
}

func drawChoice(v *view, r gfx.Rect, i int, text string) bool {
	const digits = 9
	t := &v.Theme
	sense := v.Sense(choiceID(i), r)
	v.Face(r, sense, t.Raised)
	if key := r.CutLeft(choiceIndent); i < digits {
		v.KeyCap(key, fmt.Sprint(i+1))
	}
	r.W -= t.Gap
	r.CutTop((r.H - v.ParagraphHeight(r.W, text, t.Body())) / 2)
	v.Paragraph(&r, text, t.Body())
	return sense.Clicked || !v.Inert && (i < digits && v.In.Take(ebiten.KeyDigit1+input.Key(i), ebiten.KeyNumpad1+input.Key(i)) ||
		v.Focus == choiceID(i) && v.In.Take(ebiten.KeyE))
}
