//go:build !js

package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// maxLag is the most time that one frame makes up for.
const maxLag = 100 * time.Millisecond

// A show is one viewer's place in the recordings.
type show struct {
	viewer   *Viewer
	file     int
	playback *replay.Playback
	playing  bool
	speed    int
	owed     time.Duration

	// people are those who are connected at this tick, by name.
	people []person
	// wanted is whom the viewer chose. Another is followed while they are away.
	wanted sim.ID
	// followed is whose view the client has. Its link is 0 while the client is sent nothing.
	followed person
	audience world.Audience[*show]

	batch []byte
	// seq is the viewer's last command, and visit counts how often it was shown the world anew.
	seq   uint32
	visit uint64
	// panel is the controls as last sent.
	panel []byte
	// clock is what the client of a star system was last told.
	clock clock
}

// A clock says how time passes in one visit. A tick is named only while it stands still.
type clock struct {
	visit, tick uint64
	speed       int
}

type person struct {
	id   sim.ID
	link sim.Link
	name string
	// A client needs all the land around someone to start drawing, and only that under them to go on.
	surrounded, grounded bool
}

func (v *Viewer) newShow(ctx context.Context) (*show, error) {
	s := &show{viewer: v, speed: 1}
	s.send(wire.Welcome{Resume: lobby.ReplayToken, Name: "Replay"})
	at, index := v.cfg.At, v.cfg.Index
	if at != nil {
		if err := s.seek(ctx, *at); err != nil || s.visit > 0 {
			return s, err
		}
	}
	// A client needs someone to look through, so the show starts where there first is one.
	err := s.open(0)
	for err == nil && s.visit == 0 {
		err = cmp.Or(ctx.Err(), s.step())
	}
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("no player is in %s in what was recorded, so there is nobody to watch; --at TICK prints the state", index[0].Zone)
	}
	if s.playing = at == nil; err == nil && at != nil {
		err = s.seek(ctx, *at)
	}
	return s, err
}

// open goes to the start of a file.
func (s *show) open(file int) error {
	r, err := replay.Open(s.viewer.cfg.Index[file].Path)
	if err != nil {
		return err
	}
	b, err := s.viewer.cfg.Program.Play(r)
	if err != nil {
		return err
	}
	s.viewer.offer(b.Content)
	s.file, s.playback = file, b
	s.lookAround()
	return nil
}

// seek runs the tick that it goes to, so that the viewer sees what was said and reported in it.
func (s *show) seek(ctx context.Context, tick uint64) error {
	if b := s.playback; b == nil || tick <= b.Start || tick > b.Last {
		file, err := s.viewer.cfg.Index.Find(tick)
		if err == nil && (b == nil || file != s.file) {
			err = s.open(file)
		}
		if err != nil {
			return err
		}
	}
	err := s.playback.Seek(ctx, max(tick, 1)-1)
	if s.lookAround(); err != nil || s.playback.Tick() >= tick {
		return err
	}
	return s.step()
}

// pass plays the ticks that fall in a span of the viewer's time.
func (s *show) pass(span time.Duration) {
	if !s.playing {
		return
	}
	length := s.playback.Content.Map(s.playback.Zone).Tick
	for s.owed += min(span, maxLag) * time.Duration(s.speed); s.owed >= length; s.owed -= length {
		if s.halt(s.step()); !s.playing {
			s.owed = 0
			return
		}
	}
}

// halt pauses and says why, if there is an error.
func (s *show) halt(err error) {
	if errors.Is(err, io.EOF) {
		s.playing = false
		s.tell(wire.ToneInfo, "The recording ends here.")
	} else if err != nil {
		s.playing = false
		s.tell(wire.ToneRefusal, err.Error())
	}
}

// step runs one tick, in the next file if this one is over.
func (s *show) step() error {
	known := s.playback.Difference
	out, err := s.playback.Step()
	if errors.Is(err, io.EOF) && s.file+1 < len(s.viewer.cfg.Index) {
		if err = s.open(s.file + 1); err == nil {
			return s.step()
		}
	}
	if err != nil {
		return err
	}
	if len(out.Held.Watches) > 0 {
		s.count()
		// A link that attaches again starts from nothing.
		if slices.ContainsFunc(out.Held.Watches, func(w sim.Watch) bool { return w.Link == s.followed.link && w.Area == sim.Everywhere }) {
			s.followed.link = 0
		}
	}
	if !s.follow() {
		s.relay(out)
	}
	for _, r := range out.Reports {
		if r.Failed {
			s.tell(wire.ToneRefusal, fmt.Sprintf("Tick %d: %s failed: %s %s", out.Tick, r.Handler, r.Place, r.Text))
		}
	}
	if s.playback.Difference != known {
		s.halt(s.playback.Difference)
	}
	return nil
}

func (s *show) count() {
	const middle = 4
	s.people = s.people[:0]
	space := s.inSpace()
	for _, e := range s.playback.State().Entities {
		if e.Link != 0 {
			s.people = append(s.people, person{e.ID, e.Link, e.Title, space || !slices.Contains(e.Seat.Sent[:], false), space || e.Seat.Sent[middle]})
		}
	}
	slices.SortStableFunc(s.people, func(a, b person) int { return cmp.Compare(a.name, b.name) })
}

func (s *show) inSpace() bool { return s.playback.Content.Map(s.playback.Zone).System != nil }

func (s *show) find(id sim.ID) int {
	return slices.IndexFunc(s.people, func(p person) bool { return p.id == id })
}

// lookAround shows the world anew.
func (s *show) lookAround() {
	s.count()
	s.followed.link = 0
	s.follow()
}

// follow settles whose view the client has. It reports whether the view broke off:
// then the client has been sent a new one, or keeps the old until there is one.
func (s *show) follow() (broke bool) {
	i := s.find(s.wanted)
	if i < 0 {
		i = s.find(s.followed.id)
	}
	if i < 0 {
		i = slices.IndexFunc(s.people, func(p person) bool { return p.surrounded })
	}
	if i >= 0 && s.people[i].link == s.followed.link && s.people[i].grounded {
		return false
	}
	if i < 0 || !s.people[i].surrounded {
		s.followed.link = 0
		return true
	}
	s.followed, s.audience, s.panel = s.people[i], world.Audience[*show]{}, nil
	s.wanted = cmp.Or(s.wanted, s.followed.id)
	s.visit++
	s.relay(s.playback.Retell(s.followed.link))
	return true
}

func (s *show) relay(out *sim.Output) {
	find := func(link sim.Link) *show {
		if link != s.followed.link {
			return nil
		}
		return s
	}
	s.audience.Show(&out.Soft, false, find)
	s.audience.Show(&out.Held, true, find)
}

// Receive takes what the followed player was sent, and makes its command numbers the viewer's.
func (s *show) Receive(messages []byte) {
	for len(messages) > 0 {
		m, rest, err := wire.FromServer(messages)
		if err != nil {
			return
		}
		switch m := m.(type) {
		case wire.Ack:
		case wire.Enter:
			m.Seq, m.Visit = s.seq, s.visit
			s.send(m)
		default:
			s.batch = append(s.batch, messages[:len(messages)-len(rest)]...)
		}
		messages = rest
	}
}

func (s *show) send(m wire.Message) { s.batch = m.Append(s.batch) }

func (s *show) tell(tone wire.Tone, text string) {
	if s.visit > 0 {
		s.send(wire.Notice{Tone: tone, Text: line(text)})
	}
}

func line(text string) string { return names.CleanLine(text, wire.MaxChatRunes) }

// keepTime has a client in space, which moves things by its own clock, keep pace with the show.
func (s *show) keepTime() {
	b, c := s.playback, clock{visit: s.visit, tick: s.playback.Tick()}
	if s.playing && s.followed.link != 0 {
		c = clock{visit: s.visit, speed: s.speed}
	}
	if c == s.clock || !s.inSpace() {
		return
	}
	s.clock = c
	s.send(wire.Clock{Speed: uint32(100 * c.speed)})
	s.send(wire.Time{Now: b.Now()})
}

// take returns what the client is yet to be sent.
func (s *show) take() []byte {
	s.keepTime()
	if panel := s.controls().Append(nil); !slices.Equal(panel, s.panel) {
		s.panel, s.batch = panel, append(s.batch, panel...)
	}
	batch := s.batch
	s.batch = nil
	return batch
}
