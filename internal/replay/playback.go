package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// markEvery is how many ticks lie between the snapshots that make going back quick.
const markEvery = 1024

// A Playback is a recording being run. One goroutine uses it.
type Playback struct {
	*Recording
	Content *content.Game
	// Difference is the first that has been met, or nil.
	Difference *Difference

	program *Program
	zone    *sim.Zone
	out     sim.Output
	cursor
	marks []mark
}

// A cursor is a place in a recording.
type cursor struct {
	tick uint64
	// ahead holds the entries that are yet to come of those before the block next.
	ahead []entry
	next  int
	// digests are those that were recorded for tick.
	digests []sim.Digest
}

type mark struct {
	cursor
	snapshot *sim.Snapshot
}

// Play returns a playback that stands at the recording's snapshot.
func (p *Program) Play(r *Recording) (*Playback, error) {
	g, err := p.Game(r)
	if err != nil {
		return nil, err
	}
	var s sim.Snapshot
	if err = r.snapshot.decoder(maxSnapshotBytes).Decode(&s); err == nil && (s.Head.Tick != r.Start || sim.Land(g, r.Zone) == nil) {
		err = errors.New("it is of another zone or tick")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: its snapshot cannot be read: %w", r.Path, err)
	}
	b := &Playback{Recording: r, Content: g, program: p, marks: []mark{{cursor{tick: r.Start}, &s}}}
	if err := b.jump(b.marks[0]); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Playback) jump(m mark) error {
	z, err := b.program.restore(b.Recording, b.Content, m.snapshot)
	if err == nil {
		b.zone, b.cursor = z, m.cursor
	}
	return err
}

// Tick returns the last tick that has run.
func (b *Playback) Tick() uint64 { return b.tick }

// State returns all that the zone has in memory.
func (b *Playback) State() *sim.Snapshot { return b.zone.Snapshot() }

// Hash sums up [Playback.State].
func (b *Playback) Hash() string {
	data, _ := json.Marshal(b.State()) // a snapshot always encodes
	return hashOf(data)
}

// Now is [sim.Zone.Now].
func (b *Playback) Now() sim.Time { return b.zone.Now() }

// Retell is [sim.Zone.Retell].
func (b *Playback) Retell(link sim.Link) *sim.Output { return b.zone.Retell(link) }

// Step runs the next tick, and returns what it produced, which is good until the
// next call. At the end its error is [io.EOF]. A difference is no error.
func (b *Playback) Step() (*sim.Output, error) {
	if b.tick == b.Last {
		if b.damage != nil {
			return nil, fmt.Errorf("%s: after tick %d, %w", b.Path, b.tick, b.damage)
		}
		return nil, io.EOF
	}
	e, err := b.advance()
	if err == nil {
		err = b.run(&e.Input)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: tick %d cannot be replayed: %w", b.Path, b.tick+1, err)
	}
	b.tick, b.digests = e.Tick, e.Digests
	if b.Difference == nil || b.tick < b.Difference.Tick {
		b.Difference = cmp.Or(b.compare(&e), b.Difference)
	}
	return &b.out, nil
}

func (b *Playback) run(in *sim.Input) (err error) {
	// A zone trusts its input, and this comes from a file.
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("the zone broke on it: %v", v)
		}
	}()
	b.zone.Step(in, &b.out)
	return nil
}

// advance returns the next tick as it was recorded.
func (b *Playback) advance() (entry, error) {
	for len(b.ahead) == 0 && b.next < len(b.ticks) {
		entries, err := b.ticks[b.next].entries(b.tick)
		if err != nil {
			return entry{}, err
		}
		b.ahead, b.next = entries, b.next+1
	}
	e := entry{Tick: b.tick + 1, Digests: b.digests}
	if len(b.ahead) > 0 && b.ahead[0].Tick == e.Tick {
		e, b.ahead = b.ahead[0], b.ahead[1:]
	}
	return e, nil
}

func (k block) entries(after uint64) (entries []entry, err error) {
	for d := k.decoder(maxTickBytes); ; {
		var e entry
		switch err := d.Decode(&e); {
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil:
			return nil, err
		case e.Tick <= after || e.Tick > k.tick:
			return nil, errors.New("its ticks are out of order")
		}
		entries, after = append(entries, e), e.Tick
	}
}

// Seek goes to the state after a tick, or to the nearer end. Going back starts
// from a snapshot, which content that keeps state of its own does not survive.
func (b *Playback) Seek(ctx context.Context, tick uint64) error {
	tick = min(max(tick, b.Start), b.Last)
	i, found := slices.BinarySearchFunc(b.marks, tick, func(m mark, tick uint64) int { return cmp.Compare(m.tick, tick) })
	if !found {
		i--
	}
	if m := b.marks[i]; tick < b.tick || m.tick > b.tick {
		if err := b.jump(m); err != nil {
			return err
		}
	}
	for b.tick < tick && ctx.Err() == nil {
		if _, err := b.Step(); err != nil {
			return err
		}
		if b.tick >= b.marks[len(b.marks)-1].tick+markEvery {
			b.marks = append(b.marks, mark{b.cursor, b.State()})
		}
	}
	return ctx.Err()
}
