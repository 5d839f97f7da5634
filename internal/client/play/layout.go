package play

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	iconSize, barHeight = 40, 22
	// leastText is the width below which a sentence would rather have a line of their own.
	leastText = 88
	// sendWidth is the room for a field's button.
	sendWidth = 46
	// smallSlot is the side of a slot in a corner of the HUD, or on a narrow screen.
	smallSlot = 32
	// mostLines is the height of the tallest text area.
	mostLines = 40
)

// A sheet is a panel's widgets in their places, from its content's top left corner.
type sheet struct {
	size  gfx.Vec
	cells []cell
}

type cell struct {
	*remote.Widget
	rect gfx.Rect
	// id names what can be pressed. It follows the widget when others come and go.
	id string
	// value says that it is a short text at the end of a row, such as a price.
	value bool
	// links are a map's lines.
	links []link
}

// A column is how much room a widget needs, and how much it would like.
type column struct {
	least, want float64
	greed       greed
}

// The greediest columns of a line take the room that is left over.
type greed uint8

const (
	pictures greed = iota
	buttons
	words
	gauges
)

// A ruler measures widgets.
type ruler struct {
	*ui.Context
	// control is the height of a button or a field, and slot the side of a slot.
	control, slot float64
}

func newRuler(c *ui.Context) ruler {
	m := ruler{c, c.Theme.Row - 8, slotPitch - slotGap}
	if c.In.Device == input.Touch {
		m.control = c.Theme.Row
	}
	if c.Bounds.W < leastBetween+2*c.Theme.Pad {
		m.slot = smallSlot
	}
	return m
}

// gap returns the space between a row's widgets. Slots stand closer than the rest.
func (m ruler) gap(row []remote.Widget) float64 {
	if slices.ContainsFunc(row, func(w remote.Widget) bool { return w.Form != wire.FormSlot }) {
		return m.Theme.Gap
	}
	return slotGap
}

func textStyle(t *ui.Theme, w *remote.Widget) gfx.Style {
	if w.Form == wire.FormHeading {
		return t.Strong().In(t.Accent)
	}
	return t.Body()
}

func barStyle(t *ui.Theme) gfx.Style { return t.Floating().Aligned(gfx.Left) }

func barCount(w *remote.Widget) string { return fmt.Sprint(w.Value, " / ", w.Max) }

func (m ruler) column(w *remote.Widget) column {
	t := &m.Theme
	style := textStyle(t, w)
	text := math.Ceil(m.Extent(m.Wrap(w.Text, math.MaxInt16, style), style).X) + 1
	squeezed := min(text, leastText)
	if text < 2*leastText {
		squeezed = m.longestWord(w.Text, style)
	}
	switch {
	case w.Form == wire.FormMap:
		return column{leastChart, widestChart, gauges}
	case w.Form == wire.FormSlot:
		return column{m.slot, m.slot, pictures}
	case w.Form == wire.FormButton:
		label := m.Width(w.Text, t.Strong())
		return column{max(m.control, label+1.5*t.Gap), max(m.control, label+1.5*t.Pad), buttons}
	case w.Form == wire.FormField:
		return column{2 * leastText, max(2*leastText, text+2*t.Pad+sendWidth), gauges}
	case w.Form == wire.FormTextArea && w.Code:
		return column{2 * leastText, codeWindow, gauges}
	case w.Form == wire.FormTextArea:
		return column{2 * leastText, widestWindow, gauges}
	case w.Form == wire.FormBar:
		width := m.Width(w.Text+barCount(w), barStyle(t)) + 2*t.Pad
		return column{min(width, 1.5*leastText), max(width, 1.5*leastText), gauges}
	case w.Form == wire.FormIcon && w.Text == "":
		return column{iconSize, iconSize, pictures}
	case w.Form == wire.FormIcon:
		return column{iconSize + t.Gap + squeezed, iconSize + t.Gap + text, words}
	}
	return column{squeezed, text, words}
}

func (m ruler) longestWord(text string, style gfx.Style) float64 {
	return math.Ceil(m.Extent(strings.Fields(text), style).X) + 1
}

func (m ruler) height(w *remote.Widget, width float64) float64 {
	t := &m.Theme
	switch w.Form {
	case wire.FormButton, wire.FormField:
		return m.control
	case wire.FormTextArea:
		return t.AreaHeight(int(min(w.Value, mostLines))) + t.Gap + m.control
	case wire.FormSlot:
		return m.slot
	case wire.FormMap:
		return max(leastChart, math.Round(width*0.75))
	case wire.FormBar:
		return barHeight
	case wire.FormIcon:
		return max(iconSize, m.ParagraphHeight(width-iconSize-t.Gap, w.Text, t.Body()))
	}
	return m.ParagraphHeight(width, w.Text, textStyle(t, w))
}

// columns measures every row. Neighbouring rows with the same forms share their columns, as a table's do.
func (m ruler) columns(rows [][]remote.Widget) [][]column {
	all := make([][]column, len(rows))
	for i, row := range rows {
		if i > 0 && slices.EqualFunc(row, rows[i-1], func(a, b remote.Widget) bool { return a.Form == b.Form }) {
			all[i] = all[i-1]
		} else {
			all[i] = make([]column, len(row))
		}
		for j := range row {
			own, shared := m.column(&row[j]), &all[i][j]
			*shared = column{max(own.least, shared.least), max(own.want, shared.want), max(own.greed, shared.greed)}
		}
	}
	return all
}

// lay places a panel's widgets in as much of a range of widths as they want.
func (m ruler) lay(p *remote.Panel, least, most float64) sheet {
	rows, charts := withoutCharts(p.Rows)
	columns := m.columns(rows)
	s := sheet{size: gfx.Vec{X: least}}
	for i, row := range columns {
		gap := m.gap(rows[i])
		want := -gap
		for _, c := range row {
			want += c.want + gap
		}
		s.size.X = max(s.size.X, want)
	}
	s.size.X = min(math.Ceil(s.size.X), most)
	for i, row := range rows {
		gap := m.gap(row)
		if i > 0 {
			// A row leaves its own gap below it, which is too little unless both are of slots.
			s.size.Y += max(0, gap-m.gap(rows[i-1]))
		}
		if i > 0 && row[0].Form == wire.FormHeading {
			s.size.Y += gap / 2
		}
		for from := 0; from < len(row); {
			to := from + fitting(columns[i][from:], s.size.X, gap)
			// Buttons that are neighbours go to the next line together.
			for to < len(row) && to > from+1 && row[from].Form != wire.FormButton && row[to].Form == wire.FormButton && row[to-1].Form == wire.FormButton {
				to--
			}
			m.line(&s, row[from:to], share(columns[i][from:to], s.size.X, gap), gap)
			from = to
		}
	}
	if n := len(rows); n > 0 {
		s.size.Y -= m.gap(rows[n-1])
	}
	s.plot(charts, m.Theme.Small().LineHeight())
	s.name(p.Name)
	return s
}

// fitting returns how many columns go on one line, which is at least one.
func fitting(columns []column, width, gap float64) int {
	for i, c := range columns {
		if width -= c.least; width < -0.5 {
			return max(1, i)
		}
		width -= gap
	}
	return len(columns)
}

// share divides a line among its columns.
func share(columns []column, width, gap float64) []float64 {
	spare, give, most := width-gap*float64(len(columns)-1), 0.0, pictures
	for _, c := range columns {
		spare, give, most = spare-c.want, give+c.want-c.least, max(most, c.greed)
	}
	widths, takers := make([]float64, len(columns)), []int(nil)
	for i, c := range columns {
		if widths[i] = c.want; spare < 0 && give > 0 {
			widths[i] += max(-1, spare/give) * (c.want - c.least)
		}
		widths[i] = min(widths[i], width)
		// Of several texts only the first grows, which pushes the rest to the right.
		if c.greed == most && most != pictures && (most != words || len(takers) == 0) {
			takers = append(takers, i)
		}
	}
	for _, i := range takers {
		widths[i] += max(0, spare) / float64(len(takers))
	}
	return widths
}

func (m ruler) line(s *sheet, widgets []remote.Widget, widths []float64, gap float64) {
	first, x, tallest := len(s.cells), 0.0, 0.0
	for i := range widgets {
		w := &widgets[i]
		c := cell{Widget: w, rect: gfx.R(x, s.size.Y, widths[i], m.height(w, widths[i]))}
		c.value = i > 0 && w.Form == wire.FormText && widths[i] <= 1.5*leastText && (widgets[i-1].Text != "" || widgets[i-1].Form != wire.FormIcon)
		s.cells, x, tallest = append(s.cells, c), x+widths[i]+gap, max(tallest, c.rect.H)
	}
	for i := first; i < len(s.cells); i++ {
		s.cells[i].rect.Y += (tallest - s.cells[i].rect.H) / 2
	}
	s.size.Y += tallest + gap
}

func (s *sheet) name(panel string) {
	seen := map[uint32]int{}
	for i := range s.cells {
		if c := &s.cells[i]; c.Pressable() {
			c.id = fmt.Sprintf("panel/%s/%x.%d", panel, c.Key, seen[c.Key])
			seen[c.Key]++
		}
	}
}
