package world

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A job is what one tick wants of the store.
type job struct {
	host       *host
	changes    *sim.Changes
	chunks     []sim.ChunkRequest
	characters []sim.ID
	post       []sim.PostRequest
	// open and retire start and end a private copy.
	open, retire bool
	// last and errand are for a cluster: the tick of a zone that is closing, and what has come for one.
	last   bool
	errand *Errand
}

// The saver does the store's work for all zones, in order. Loads wait for the
// commits before them, so a zone never reads what it has since overwritten.
type saver struct {
	wake chan struct{}

	mu   sync.Mutex
	jobs []job

	// taken belongs to whoever calls Flush. It holds what a failure left undone.
	taken []job
}

func (s *saver) add(j job) {
	if j.changes != nil {
		j.host.unsaved.Add(1)
	}
	s.mu.Lock()
	s.jobs = append(s.jobs, j)
	s.mu.Unlock()
	signal(s.wake)
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Flush commits every waiting tick in one transaction, and then does the waiting
// loads. After an error, call it again: nothing is lost or done twice.
func (w *World) Flush(ctx context.Context) error {
	s := &w.saver
	s.mu.Lock()
	s.taken, s.jobs = append(s.taken, s.jobs...), nil
	s.mu.Unlock()

	if err := w.commit(ctx, s.taken); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	for len(s.taken) > 0 {
		if err := w.load(ctx, &s.taken[0]); err != nil {
			return fmt.Errorf("load: %w", err)
		}
		if s.taken[0].errand != nil {
			w.errands.Add(-1)
		}
		s.taken = s.taken[1:]
	}
	s.taken = nil
	return nil
}

func (w *World) commit(ctx context.Context, jobs []job) error {
	var ticks []*sim.Changes
	for i, j := range jobs {
		if j.host.dropped.Load() {
			jobs[i].changes = nil
		} else if j.changes != nil {
			ticks = append(ticks, j.changes)
		}
	}
	if len(ticks) == 0 {
		return nil
	}
	err := w.cfg.Store.Commit(ctx, ticks)
	if w.cfg.Peers != nil && errors.Is(err, ErrSuperseded) {
		err = w.commitApart(ctx, jobs)
	}
	if err != nil {
		return err
	}
	for i, j := range jobs {
		if j.changes == nil || j.host.dropped.Load() {
			continue
		}
		// A traveller is delivered before the output that hands its link over is released.
		w.send(j.host, j.changes)
		tick := j.changes.Head.Tick
		j.host.post(func(in *sim.Input) { in.Committed = tick })
		j.host.relay.committed.Store(tick)
		j.host.unsaved.Add(-1)
		jobs[i].changes = nil
	}
	return nil
}

func (w *World) load(ctx context.Context, j *job) error {
	switch {
	case j.host.dropped.Load():
		return nil
	case j.errand != nil:
		return w.runErrand(ctx, j.host, *j.errand)
	case j.open:
		return w.openCopy(ctx, j.host)
	case j.retire:
		return w.retire(ctx, j.host)
	case j.last:
		w.finish(j.host)
	}
	for ; len(j.post) > 0; j.post = j.post[1:] {
		letters, err := w.cfg.Store.Post(ctx, j.post[0].Character)
		if err != nil && !w.damaged(err) {
			return err
		}
		j.host.post(func(in *sim.Input) {
			in.Post = append(in.Post, sim.LoadedPost{PostRequest: j.post[0], Messages: letters})
		})
	}
	for ; len(j.characters) > 0; j.characters = j.characters[1:] {
		found, err := w.cfg.Store.FindCharacter(ctx, j.characters[0])
		if found.Damaged = w.damaged(err); found.Damaged {
			w.turnAway(found.ID, wire.Goodbye{Reason: wire.ReasonDenied, Text: "This character's save is damaged. Tell the game's operator."})
		} else if err != nil {
			return err
		} else if found.Retired {
			w.turnAway(found.ID, wire.Goodbye{Reason: wire.ReasonRetired, Text: "This character has ended for good. Make a new one."})
		}
		j.host.post(func(in *sim.Input) { in.Characters = append(in.Characters, found) })
	}
	for ; len(j.chunks) > 0; j.chunks = j.chunks[1:] {
		loaded, err := w.cfg.Store.LoadChunk(ctx, j.host.land.Name, j.chunks[0])
		if err != nil && !w.damaged(err) {
			return err
		}
		j.host.post(func(in *sim.Input) { in.Chunks = append(in.Chunks, loaded) })
	}
	return nil
}

// damaged reports whether an error is one bad row, which must not hold up the rest.
func (w *World) damaged(err error) bool {
	if !errors.As(err, new(DamageError)) {
		return false
	}
	w.cfg.Log.Error("a record was passed over", "error", err)
	return true
}
