package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/holm-engine/holm/internal/sim"
)

// A Session is one use of holm replay: it runs recordings, and says in words what came of it.
type Session struct {
	Program *Program
	// Path is a recording or a folder of them. Zone, if set, picks among them.
	Path, Zone string
	// Out takes what was asked for, and Notes what else there is to say.
	Out, Notes io.Writer

	// builds are the other builds that have been noted.
	builds []string
}

// say writes a line. Much of it comes from a file, which must not steer a terminal.
func say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

// Check replays every recording to its end. It fails if any differs or cannot be read.
func (s *Session) Check(ctx context.Context) error {
	paths, err := List(s.Path)
	if err != nil {
		return err
	}
	var zones []string
	var checked, failed int
	for _, path := range paths {
		r, err := Open(path)
		if err == nil {
			if zones = append(zones, r.Zone); s.Zone != "" && r.Zone != s.Zone {
				continue
			}
			err = s.check(ctx, r)
		}
		switch {
		case err == nil:
			checked++
		case path == s.Path || ctx.Err() != nil:
			return err
		case errors.Is(err, ErrNothing):
			say(s.Notes, "note: %v", err)
		default:
			say(s.Notes, "%v", err)
			failed++
		}
	}
	switch {
	case failed > 0:
		return fmt.Errorf("%d of %d recordings did not replay as they were recorded", failed, failed+checked)
	case len(zones) == 0:
		return errors.New(s.Path + ": has nothing to replay")
	case checked == 0:
		slices.Sort(zones)
		return noZone(s.Path, s.Zone, slices.Compact(zones))
	case checked > 1:
		say(s.Out, "All %d recordings replay as they were recorded.", checked)
	}
	return nil
}

func (s *Session) check(ctx context.Context, r *Recording) error {
	b, err := s.run(ctx, r, math.MaxUint64, s.Out)
	if err != nil {
		return err
	}
	if b.Difference != nil {
		return b.explain()
	}
	note := ""
	if !r.Finished {
		note = "; the file is cut short or still being written"
	}
	say(s.Out, "%s: ticks %d to %d of %s (%v) match, and end in the state %s%s",
		r.Path, r.Start+1, r.Last, r.Zone, r.Span().Round(100*time.Millisecond), b.Hash(), note)
	return nil
}

func (b *Playback) explain() error {
	cause := "a pack or script may keep state outside variables, or use a clock or dice of its own"
	if b.Build != Build() {
		cause = "replay it with the build that recorded it"
	}
	return fmt.Errorf("%s: %w; %s", b.Path, b.Difference, cause)
}

// run plays a recording up to a tick. If that is past its end, it stops at the first difference.
func (s *Session) run(ctx context.Context, r *Recording, until uint64, reports io.Writer) (*Playback, error) {
	s.noteBuild(r.Build)
	b, err := s.Program.Play(r)
	if err != nil {
		return nil, err
	}
	for b.tick < until && ctx.Err() == nil && (until <= r.Last || b.Difference == nil) {
		out, err := b.Step()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, report := range out.Reports {
			say(reports, "%s, tick %d: %s", r.Zone, b.tick, wording(report))
		}
	}
	return b, ctx.Err()
}

func wording(r sim.Report) string {
	if !r.Failed {
		return r.Handler + " says: " + r.Text
	}
	text := r.Handler + " failed and was undone: "
	if r.Place != "" {
		text += r.Place + ": "
	}
	return strings.ReplaceAll(strings.TrimSpace(text+r.Text+"\n"+r.Stack), "\n", "\n    ")
}

func (s *Session) noteBuild(other string) {
	if other != Build() && !slices.Contains(s.builds, other) {
		s.builds = append(s.builds, other)
		say(s.Notes, "note: this was recorded by another build, so it may not replay exactly\n    recorded by: %s\n    this one:    %s", other, Build())
	}
}

// Index lists the recordings of the session's zone.
func (s *Session) Index() (Index, error) {
	index, err := newIndex(s.Path, s.Zone, func(err error) { say(s.Notes, "note: %v", err) })
	for _, summary := range index {
		s.noteBuild(summary.Build)
	}
	return index, err
}

// PrintState writes the zone's state after a tick as JSON. It does so even if the replay differs by then, and then fails.
func (s *Session) PrintState(ctx context.Context, tick uint64) error {
	index, err := s.Index()
	if err != nil {
		return err
	}
	i, err := index.Find(tick)
	if err != nil {
		return err
	}
	r, err := Open(index[i].Path)
	if err != nil {
		return err
	}
	b, err := s.run(ctx, r, tick, s.Notes)
	if err != nil {
		return err
	}
	e := json.NewEncoder(s.Out)
	e.SetIndent("", "  ")
	err = e.Encode(struct {
		Zone string `json:"zone"`
		Tick uint64 `json:"tick"`
		*sim.Snapshot
	}{r.Zone, b.tick, b.State()})
	if b.Difference != nil {
		err = cmp.Or(err, b.explain())
	}
	return err
}
