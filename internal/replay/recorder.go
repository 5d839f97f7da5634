//go:build !js

package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
)

const (
	// DefaultSize is how many bytes a folder of recordings may take, and MinSize the least that it may be given.
	DefaultSize = 512 << 20
	MinSize     = 1 << 20

	// maxQueue is how many bytes of ticks may wait for the disk.
	maxQueue = 64 << 20
	// writeEvery is how long a tick may wait to be written, and so the most that a killed server loses.
	writeEvery = time.Second
	// closeWithin is how long a server that stops waits for the disk.
	closeWithin = 10 * time.Second
)

// Config says where to record.
type Config struct {
	// Dir is made if it is missing.
	Dir string
	// Size is how many bytes the recordings may take. The oldest go to make room. 0 means [DefaultSize].
	Size int64
	Log  *slog.Logger

	// Tests shorten the queue, and put faults in the disk.
	queue  int
	create func(path string) (io.WriteCloser, error)
}

// A Recorder keeps a rolling recording of a world. Whatever the disk does, it never makes a zone wait.
type Recorder struct {
	cfg        Config
	number     atomic.Uint64
	wake       chan struct{}
	stop, done chan struct{}

	mu    sync.Mutex
	tapes []*tape
	queue []job
	// weight is that of the queue and of what is being written.
	weight int
	// behind is set from when the queue is full until half of it has gone.
	behind bool
}

// A job is a tick for the writer, or else the end of a stretch after the tick last.
type job struct {
	stretch *stretch
	entry   *entry
	weight  int
	last    uint64
}

// NewRecorder takes a folder. Call [Recorder.Close] once the world has stopped.
func NewRecorder(cfg Config) (*Recorder, error) {
	cfg.Size, cfg.queue = cmp.Or(cfg.Size, DefaultSize), cmp.Or(cfg.queue, maxQueue)
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	f, err := openFolder(cfg)
	if err != nil {
		return nil, err
	}
	r := &Recorder{cfg: cfg, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{})}
	r.number.Store(f.lastNumber)
	go r.write(&writer{folder: f, log: cfg.Log})
	return r, nil
}

// Tape implements [world.Recorder]. It ends the tapes that the new one supersedes, whose zones have stopped.
func (r *Recorder) Tape(g *content.Game, zone *content.Map) world.Tape {
	t := &tape{recorder: r, game: g, land: zone}
	r.finish(func(old *tape) bool { return old.game != g || old.land.Name == zone.Name || old.ended.Load() })
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tapes = append(r.tapes, t)
	return t
}

func (r *Recorder) finish(over func(*tape) bool) {
	r.mu.Lock()
	all := r.tapes
	r.tapes = slices.DeleteFunc(slices.Clone(all), over)
	r.mu.Unlock()
	for _, t := range all {
		if over(t) {
			t.finish()
		}
	}
}

// Close writes what is waiting, and gives the folder up. No tick may be running.
func (r *Recorder) Close() error {
	r.finish(func(*tape) bool { return true })
	close(r.stop)
	select {
	case <-r.done:
		return nil
	case <-time.After(closeWithin):
		return errors.New("the disk did not take the end of the recording in time")
	}
}

var notForNames = regexp.MustCompile(`[^\pL\pN_-]`)

// name returns the path of a new file. Names sort by age.
func (r *Recorder) name(h *Header) string {
	return filepath.Join(r.cfg.Dir, fmt.Sprintf("%08d-%s-%s%s",
		r.number.Add(1), h.Began.Format("20060102T150405Z"), notForNames.ReplaceAllString(h.Zone, "_"), Extension))
}

// caughtUp reports whether a new stretch may begin.
func (r *Recorder) caughtUp() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.behind = r.behind && r.weight > r.cfg.queue/2
	return !r.behind
}

// offer queues ticks, unless the queue is full.
func (r *Recorder) offer(jobs []job, urgent bool) bool {
	r.mu.Lock()
	full, known := r.weight >= r.cfg.queue, r.behind
	if full {
		r.behind = true
	} else {
		r.queue = append(r.queue, jobs...)
		for _, j := range jobs {
			r.weight += j.weight
		}
	}
	urgent = urgent || r.weight > r.cfg.queue/8
	r.mu.Unlock()
	if full && !known {
		r.cfg.Log.Warn("the disk is too slow for the recording, which has a gap until it catches up; play goes on", "dir", r.cfg.Dir)
	}
	if urgent {
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
	return !full
}

// end is never refused. No stretch begins while the queue is full, so ends cannot pile up.
func (r *Recorder) end(j job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = append(r.queue, j)
}

func (r *Recorder) write(w *writer) {
	defer close(r.done)
	defer w.folder.close()
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	for stopping := false; !stopping; {
		select {
		case <-ticker.C:
		case <-r.wake:
		case <-r.stop:
			stopping = true
		}
		r.mu.Lock()
		jobs, weight := r.queue, r.weight
		r.queue = nil
		r.mu.Unlock()

		w.write(jobs)

		r.mu.Lock()
		r.weight -= weight
		r.mu.Unlock()
	}
}
