package play

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// lineTime is how long a line stays up while the player is not typing.
	lineTime = 20 * time.Second
	// The log shows this many rows at rest, and while the player types.
	restRows, openRows = 6, 12
	minLogWidth        = 240
	// privateColor is mixed with the text's, so that it reads on light and dark themes.
	privateColor gfx.Color = 0xd860ffff
)

// A logLine is a line of chat or a notice. The lead, which begins it, has a colour of its own.
type logLine struct {
	serial      uint64
	at          time.Time
	lead, whole string
	channel     wire.Channel
	refusal     bool
}

type chat struct {
	field   ui.Field
	channel wire.Channel
	tabs    tabs
	serial  uint64
	scroll  ui.Scroll
	// reading opens the whole log, in box: while typing, and then until a press elsewhere.
	reading bool
	box     gfx.Rect
}

func newChat(session *remote.Session) chat {
	return chat{tabs: newTabs(session), field: ui.Field{ID: "chat", Label: "Chat", Limit: wire.MaxChatRunes, Chat: true}}
}

// collect merges what was said and told since the last frame into the log.
func (c *chat) collect(v *view, n *news) {
	var fresh []logLine
	for _, line := range v.w.Chat() {
		if line.Serial > c.serial {
			l := logLine{serial: line.Serial, at: line.At, lead: line.Name + ":", channel: line.Channel}
			switch line.Channel {
			case wire.ChannelWorld:
				l.lead = "[World] " + l.lead
			case wire.ChannelPrivate:
				l.lead = "[" + cmp.Or(line.Label, "Private") + "] " + l.lead
			}
			l.whole = l.lead + " " + line.Text
			fresh = append(fresh, l)
		}
	}
	for _, notice := range v.w.Notices() {
		if notice.Serial > c.serial {
			fresh = append(fresh, logLine{serial: notice.Serial, at: notice.At, whole: notice.Text, refusal: notice.Tone == wire.ToneRefusal})
		}
	}
	slices.SortFunc(fresh, func(a, b logLine) int { return cmp.Compare(a.serial, b.serial) })
	for _, line := range fresh {
		c.serial = line.serial
		c.tabs.add(v, c.tabs.all[0], line)
		if line.refusal {
			n.tell(v, line.whole, v.Theme.Bad)
		}
	}
	c.tabs.collect(v)
}

// draw puts the field at the bottom of an area and the log above it, clear of what covers them.
func (c *chat) draw(v *view, area gfx.Rect, covers []gfx.Rect, typable bool) {
	t := &v.Theme
	row := area.CutBottom(t.Row - 4)
	area.CutBottom(t.Gap)
	typing := v.Focus == c.field.ID
	c.reading = typing || c.reading && v.In.Device != input.Keyboard && c.box.Has(v.In.Pointer.From.Mul(1/v.Scale))
	for _, cover := range covers {
		switch beside := cover.X - t.Gap - area.X; {
		case !cover.Overlaps(area):
		case beside >= minLogWidth:
			area.W = beside
		default:
			area.H = cover.Y - t.Gap - area.Y
		}
	}
	top := v.Bounds.H * 0.55 // At rest the log keeps clear of the player.
	if height := t.Row - 12; typable && len(c.tabs.all) > 1 && area.H >= height {
		if c.tabs.draw(v, area.CutBottom(height)) {
			c.scroll, v.Focus = ui.Scroll{}, c.field.ID
		}
		area.CutBottom(4)
		top -= height + 4
	}
	if !c.reading {
		area.CutTop(top - area.Y)
	}
	c.drawLog(v, area)
	if typable && !slices.ContainsFunc(covers, row.Overlaps) {
		c.drawField(v, row, typing)
	}
}

func (c *chat) drawField(v *view, row gfx.Rect, typing bool) {
	label, other := "Local", wire.ChannelWorld
	if c.channel == wire.ChannelWorld {
		label, other = "World", wire.ChannelLocal
	}
	abroad := c.tabs.shown.ID != 0
	if abroad {
		label = "Leave"
	}
	pressed := v.Button(row.CutLeft(66), ui.Button{ID: "channel", Label: label, Chosen: !abroad && c.channel == wire.ChannelWorld})
	row.CutLeft(4)
	switch {
	case abroad:
		c.field.Hint = c.tabs.shown.Channel + " on " + c.tabs.shown.Network
	case typing && v.In.Device != input.Touch:
		c.field.Hint = "Tab changes the channel"
	case v.In.Device == input.Touch:
		c.field.Hint = "Say something"
	default:
		c.field.Hint = "Press Enter to chat"
	}
	text, entered := v.Field(row, &c.field)
	if text = strings.TrimSpace(text); entered && text != "" && !c.tabs.enter(v, c.channel, text) {
		c.field.SetText(text) // It could not be sent, and should not have to be typed again.
	}
	switch tabbed := typing && v.In.Take(ebiten.KeyTab); {
	case pressed && abroad:
		c.tabs.enter(v, c.channel, "/part")
	case tabbed && (abroad || c.channel == wire.ChannelWorld):
		c.tabs.next()
		c.channel, v.Focus = wire.ChannelLocal, c.field.ID
	case pressed || tabbed:
		c.channel, v.Focus = other, c.field.ID
	}
	if typing && back(v.Context) {
		v.Focus = ""
	}
}

func (c *chat) drawLog(v *view, area gfx.Rect) {
	t := &v.Theme
	style := gfx.Style{Size: t.TextSize - 1, Color: t.Text}
	lines, rows := c.tabs.shown.lines, openRows
	if !c.reading {
		recent := slices.IndexFunc(lines, func(l logLine) bool { return v.w.Now().Sub(l.at) < lineTime })
		if recent < 0 {
			return
		}
		lines, rows, c.scroll = lines[max(recent, len(lines)-restRows):], restRows, ui.Scroll{FromEnd: true}
	}
	c.scroll.FromEnd = true
	width, height, widest := area.W-2*t.Gap-4, 0.0, 0.0
	for _, line := range lines {
		wrapped := v.Wrap(line.whole, width, style)
		height += float64(len(wrapped)) * style.LineHeight()
		if !c.reading {
			widest = max(widest, v.Extent(wrapped, style).X)
		}
	}
	rows = min(rows, int((area.H-2*t.Gap)/style.LineHeight()))
	if rows <= 0 || height == 0 {
		return
	}
	box := area.CutBottom(min(height, float64(rows)*style.LineHeight()) + 2*t.Gap)
	if c.box = box; c.reading {
		v.Panel(box)
	} else {
		box.W = widest + 2*t.Gap + 4
		v.Fill(box, t.Radius, t.Panel.Fade(0.86))
	}
	inert, view := v.Inert, box.Inset(t.Gap)
	v.Inert = inert || !c.reading
	v.Scroll(view, height, &c.scroll, func(r gfx.Rect) {
		for _, line := range lines {
			line.draw(v, &r, view, v.Wrap(line.whole, width, style), style)
		}
	})
	v.Inert = inert
}

func (l *logLine) draw(v *view, r *gfx.Rect, view gfx.Rect, wrapped []string, style gfx.Style) {
	t := &v.Theme
	lead := style.In(t.Link)
	switch {
	case l.refusal:
		style.Color = t.Bad
	case l.lead == "":
		style.Color = t.Accent
	case l.channel == wire.ChannelWorld:
		lead.Color = t.Good
	case l.channel == wire.ChannelPrivate:
		style.Color = t.Text.Mix(privateColor)
		lead.Color = style.Color
	}
	for i, text := range wrapped {
		row := r.CutTop(style.LineHeight())
		if !row.Inset(2).Overlaps(view) {
			continue
		}
		if rest, ok := strings.CutPrefix(text, l.lead); ok && i == 0 {
			v.Text(l.lead, row.CutLeft(v.Width(l.lead, lead)), lead)
			text = rest
		}
		v.Text(text, row, style)
	}
}
