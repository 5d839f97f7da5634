//go:build !js

package viewer

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	panelName = "holm.replay"
	// leap is how far the outer buttons go.
	leap     = 10 * time.Second
	maxSpeed = 16
)

// The keys of the controls.
const (
	keyLeapBack = iota + 1
	keyBack
	keyPlay
	keyStep
	keyLeap
	keySpeed
	keyNext
	keyGoTo
)

func (s *show) controls() wire.Panel {
	b, index := s.playback, s.viewer.cfg.Index
	first, last := min(index[0].Start, b.Tick()), max(index[len(index)-1].Last, b.Tick())
	when := b.Began.Add(time.Duration(b.Tick()-b.Start) * b.TickLength)
	seconds := func(tick uint64) uint64 { return uint64(time.Duration(tick-first) * b.TickLength / time.Second) }
	who, play := "Nobody is here", "Play"
	if s.followed.link != 0 {
		who = fmt.Sprintf("Following %s (%d of %d)", line(s.followed.name), s.find(s.followed.id)+1, len(s.people))
	}
	if s.playing {
		play = "Pause"
	}
	button := func(key uint32, text string) wire.Widget {
		return wire.Widget{Form: wire.FormButton, Key: key, Text: text}
	}
	row, end := wire.Widget{Form: wire.FormRow}, wire.Widget{Form: wire.FormEndRow}
	widgets := []wire.Widget{
		{Form: wire.FormText, Text: fmt.Sprintf("Tick %d of %d\n%s", b.Tick(), last, who)},
		{Form: wire.FormBar, Text: "Seconds", Value: seconds(b.Tick()), Max: max(1, seconds(last))},
		row, button(keyBack, "Back"), button(keyPlay, play), button(keyStep, "Step"), end,
		row, button(keyLeapBack, "−10 s"), button(keySpeed, fmt.Sprint(s.speed, "×")), button(keyLeap, "+10 s"), end,
		button(keyNext, "Next player"),
		{Form: wire.FormField, Key: keyGoTo, Text: "A tick, or a name"},
	}
	if d := b.Difference; d != nil && d.Tick <= b.Tick() {
		widgets = append(widgets, wire.Widget{Form: wire.FormText, Text: fmt.Sprintf("Not as recorded since tick %d", d.Tick)})
	}
	return wire.Panel{Name: panelName, Title: when.Format("Replay of 2 Jan, 15:04:05 UTC"), Anchor: wire.AnchorTopLeft, Widgets: widgets}
}

// obey carries out a press of the controls. No command reaches the zone.
func (s *show) obey(ctx context.Context, c wire.Command) {
	if c.Sequence() <= s.seq {
		return
	}
	s.seq = c.Sequence()
	s.send(wire.Ack{Seq: s.seq})
	switch c := c.(type) {
	case wire.Press:
		if c.Panel == panelName {
			s.halt(s.press(ctx, c.Key, strings.TrimSpace(c.Text)))
		}
	case wire.ClosePanel:
		// The followed player's window may be in the way.
		if c.Panel != panelName {
			s.send(wire.PanelEnd{Name: c.Panel})
		}
	case wire.Say:
		s.tell(wire.ToneRefusal, "This is a replay, so nobody can hear you.")
	}
}

func (s *show) press(ctx context.Context, key uint32, text string) error {
	b, index := s.playback, s.viewer.cfg.Index
	far := int64(leap / b.Content.Map(b.Zone).Tick)
	switch key {
	case keyPlay:
		if s.playing = !s.playing; s.playing && b.Tick() == b.Last && s.file == len(index)-1 {
			return s.open(0)
		}
	case keyStep:
		s.playing = false
		return s.step()
	case keyBack:
		s.playing = false
		return s.move(ctx, -1)
	case keyLeapBack:
		return s.move(ctx, -far)
	case keyLeap:
		return s.move(ctx, far)
	case keySpeed:
		if s.speed *= 4; s.speed > maxSpeed {
			s.speed = 1
		}
	case keyNext:
		if len(s.people) > 0 {
			s.wanted = s.people[(s.find(s.followed.id)+1)%len(s.people)].id
			s.follow()
		}
	case keyGoTo:
		return s.goTo(ctx, text)
	}
	return nil
}

// move goes some ticks on or back, over any gaps, and no further than the ends.
func (s *show) move(ctx context.Context, by int64) error {
	index, file := s.viewer.cfg.Index, s.file
	length := func() int64 { return int64(index[file].Last - index[file].Start) }
	offset := int64(s.playback.Tick()-index[file].Start) + by
	for ; offset <= 0 && file > 0; offset += length() {
		file--
	}
	for ; offset > length() && file < len(index)-1; file++ {
		offset -= length()
	}
	if file != s.file {
		if err := s.open(file); err != nil {
			return err
		}
	}
	return s.seek(ctx, index[file].Start+uint64(min(max(offset, 0), length())))
}

func (s *show) goTo(ctx context.Context, text string) error {
	if tick, err := strconv.ParseUint(text, 10, 64); err == nil {
		s.playing = false
		return s.seek(ctx, tick)
	}
	i := slices.IndexFunc(s.people, func(p person) bool { return names.Key(p.name) == names.Key(text) })
	if i >= 0 {
		s.wanted = s.people[i].id
		s.follow()
	} else if text != "" {
		s.tell(wire.ToneRefusal, fmt.Sprintf("Nobody named %q is here at this tick.", text))
	}
	return nil
}
