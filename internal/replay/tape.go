//go:build !js

package replay

import (
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// stretchTime is the most of a zone's time that one file covers.
	stretchTime = 10 * time.Minute
	// gapTime is how long a zone goes unrecorded after the disk has failed it.
	gapTime = 10 * time.Second
)

// A stretch is what becomes one file.
type stretch struct {
	game   *content.Game
	header Header
	start  uint64
	// path is empty until something has happened that is worth a file.
	path string
	// The writer sets full to ask for a new file, and lost once it has given this one up.
	full, lost atomic.Bool

	// The rest is the writer's, once the stretch has been queued.
	snapshot *sim.Snapshot
	file     *file
}

// A tape records one zone. It only copies, and leaves the rest to the writer.
type tape struct {
	recorder *Recorder
	game     *content.Game
	land     *content.Map

	// stretch is nil in a gap, which lasts at least pause more ticks.
	stretch *stretch
	pause   time.Duration
	// tick is the last that the stretch has, and digests are that tick's.
	tick    uint64
	digests []sim.Digest
	// unsent holds the entries of a stretch that has no path yet.
	unsent []job
	// ended is set once its zone, a private copy, will tick no more.
	ended atomic.Bool
}

// Before implements [world.Tape].
func (t *tape) Before(z *sim.Zone) {
	switch s := t.stretch; {
	case s == nil:
	case s.lost.Load():
		t.finish()
		t.pause = gapTime
	case s.full.Load() || time.Duration(t.tick-s.start)*t.land.Tick >= stretchTime:
		t.finish()
	default:
		return
	}
	if t.pause > 0 {
		t.pause -= t.land.Tick
	} else if t.recorder.caughtUp() {
		snapshot := z.Snapshot()
		t.tick, t.digests = snapshot.Head.Tick, nil
		t.stretch = &stretch{game: t.game, start: t.tick, snapshot: snapshot, header: Header{
			Title: t.game.Title, Zone: t.land.Name, Began: time.Now().UTC().Truncate(time.Millisecond), TickLength: t.land.Tick,
		}}
	}
}

// After implements [world.Tape].
func (t *tape) After(in *sim.Input, out *sim.Output) string {
	if out.Ended {
		defer t.ended.Store(true)
		defer t.finish()
	}
	s := t.stretch
	if s == nil {
		return ""
	}
	given, changed := hasNews(in), !slices.Equal(out.Digests, t.digests)
	if !given && !changed && in.Committed == 0 && !in.SaveAll && len(out.Reports) == 0 {
		t.tick = out.Tick
		return s.path
	}
	e := &entry{Tick: out.Tick, Input: in.Clone(), Digests: slices.Clone(out.Digests), Failures: failures(out)}
	t.unsent = append(t.unsent, job{stretch: s, entry: e, weight: e.weight()})
	if s.path == "" {
		// An idle zone only saves its clock now and then, which is not worth a file.
		if !given && len(out.Reports) == 0 && (t.digests == nil && len(out.Digests) == 1 || t.digests != nil && !changed) {
			t.tick, t.digests = e.Tick, e.Digests
			return ""
		}
		s.path = t.recorder.name(&s.header)
		t.unsent[0].weight += len(s.snapshot.Entities) * recordWeight
	}
	// Whoever reads of a failure in the log may replay it at once.
	if !t.recorder.offer(t.unsent, len(e.Failures) > 0) {
		t.finish()
		return ""
	}
	clear(t.unsent)
	t.tick, t.digests, t.unsent = e.Tick, e.Digests, t.unsent[:0]
	return s.path
}

// finish ends the stretch after the last tick that it has.
func (t *tape) finish() {
	if s := t.stretch; s != nil && s.path != "" {
		t.recorder.end(job{stretch: s, last: t.tick})
	}
	t.stretch, t.unsent = nil, nil
}

// hasNews reports whether an input has more than word of saving.
func hasNews(in *sim.Input) bool {
	if len(in.Commands) > 0 {
		return true
	}
	rest := *in
	rest.Commands, rest.Committed, rest.SaveAll = nil, 0, false
	return !reflect.ValueOf(&rest).Elem().IsZero()
}

// recordWeight is about what a record takes in memory, in bytes.
const recordWeight = 1024

// weight estimates the bytes that an entry keeps in memory.
func (e *entry) weight() int {
	in := &e.Input
	records := len(in.Characters) + len(in.Messages) + len(in.Attaches) + len(in.Detaches) + len(e.Failures)
	for _, c := range in.Chunks {
		records += 1 + len(c.Records)
	}
	weight := 512 + records*recordWeight + 16*len(e.Digests)
	for i := range in.Commands {
		weight += 96 + len(in.Commands[i].Text)
	}
	for _, r := range in.Requests {
		weight += 96 + len(r.Name) + len(r.Text)
	}
	return weight
}
