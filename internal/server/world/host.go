package world

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// maxBacklog is how many ticks of a zone may wait for the store or the relay. At
	// that point the zone stands still, so that nothing goes on unsaved and memory is bounded.
	maxBacklog = 256
	// A zone may log reportBurst reports at once, and then one a second.
	reportBurst = 20
)

// A host runs one zone.
type host struct {
	world   *World
	edition *edition
	epoch   uint64
	// live is set from when it is opened until its zone ends.
	live  atomic.Bool
	land  *content.Map
	tape  Tape
	zone  *sim.Zone
	relay *relay

	mu sync.Mutex
	// mailbox collects the next tick's input; batch counts how often it has been taken.
	mailbox *sim.Input
	batch   uint64

	// seats counts the seats that are at it.
	seats atomic.Int32
	// unsaved counts the ticks that the saver has yet to commit.
	unsaved atomic.Int32

	// In a cluster, life orders its opening and its being dropped. knocked means that its inbox is
	// about to be read, and handed, which is the saver's, holds what it has been given from there.
	life                      sync.Mutex
	closing, dropped, knocked atomic.Bool
	handed                    map[sim.ID]bool

	// The rest belongs to whoever calls tick.
	spare    *sim.Input
	curbs    *sim.Curbs
	stalled  bool
	reports  *rate.Limiter
	owed     time.Duration
	watch    stopwatch
	governor governor
}

// newHost returns a host that collects input until it is opened.
func (w *World) newHost(e *edition, m *content.Map) *host {
	return &host{
		world: w, edition: e, land: m, mailbox: &sim.Input{}, spare: &sim.Input{}, reports: rate.NewLimiter(1, reportBurst),
		governor: newGovernor(m.Tick, w.cfg.MaxBatch),
		relay:    &relay{world: w, wake: make(chan struct{}, 1), committed: commitMark{lag: &w.cfg.Meter.CommitLag}},
	}
}

func (h *host) open(rules *sim.Rules, lease Lease) {
	cfg, g := h.world.cfg, h.edition.game
	for _, gateway := range cfg.Gateways {
		if h.land.Name != sim.Shared {
			h.relay.outlets = append(h.relay.outlets, gateway.Outlet(g, h.land))
		}
	}
	if cfg.Recorder != nil {
		h.tape = cfg.Recorder.Tape(g, h.land)
	}
	h.epoch = lease.Epoch
	h.zone = sim.New(sim.Config{
		Game: g, Map: h.land, Rules: rules, Number: lease.Number, Epoch: lease.Epoch, Head: lease.Head,
		Digest: h.tape != nil, Lap: h.watch.lap, Early: h.relay.hasten,
	})
	h.live.Store(true)
}

// post adds to the next tick's input.
func (h *host) post(add func(*sim.Input)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	add(h.mailbox)
}

// tick steps the zone, unless too much of its past is still waiting.
func (h *host) tick() {
	stalled := h.unsaved.Load() >= maxBacklog || h.relay.backlog.Load() >= maxBacklog
	if stalled && !h.stalled {
		h.world.cfg.Log.Error("the zone is paused until its saves catch up", "zone", h.land.Name)
	} else if h.stalled && !stalled {
		h.world.cfg.Log.Info("the zone runs again", "zone", h.land.Name)
	}
	if h.stalled = stalled; !stalled && h.live.Load() {
		h.step()
	}
}

func (h *host) step() {
	h.mu.Lock()
	in := h.mailbox
	h.mailbox = h.spare
	h.batch++
	h.mu.Unlock()

	last := h.closing.Load()
	in.SaveAll = in.SaveAll || last
	if warden := h.world.cfg.Warden; warden != nil {
		if curbs := warden.Curbs(); curbs != h.curbs {
			in.Curbs, h.curbs = curbs, curbs
		}
	}
	out := h.relay.blank()
	var recording string
	if h.tape != nil {
		h.tape.Before(h.zone)
	}
	h.watch.start = time.Now()
	h.zone.Step(in, out)
	meter := h.world.cfg.Meter
	if meter.Steps.Add(uint64(out.Steps)); h.seats.Load() > 0 {
		h.watch.record(meter)
	}
	if out.Changes != nil {
		h.relay.committed.await(out.Tick)
	}
	if h.tape != nil {
		recording = h.tape.After(in, out)
	}
	in.Reset()
	h.spare = in

	for _, r := range out.Reports {
		h.report(out.Tick, r, recording)
	}
	if out.Ended || last {
		h.live.Store(false)
		// The saver may pump the relay once more, so it is told last.
		defer h.world.saver.add(job{host: h, changes: out.Changes, retire: out.Ended, last: last})
	} else if out.Changes != nil || len(out.Chunks)+len(out.Characters)+len(out.Post) > 0 {
		h.world.saver.add(job{host: h, changes: out.Changes, chunks: out.Chunks, characters: out.Characters, post: out.Post})
	}
	h.relay.add(out)
}

func (h *host) report(tick uint64, r sim.Report, recording string) {
	if failed := h.world.cfg.Failed; failed != nil && r.Failed {
		failed(h.land.Name, r, recording)
	}
	if report := h.world.cfg.Report; report != nil {
		report(h.land.Name, tick, r)
		return
	}
	if !h.reports.Allow() {
		return
	}
	log := h.world.cfg.Log.With("zone", h.land.Name, "tick", tick, "handler", r.Handler)
	if r.Failed && recording != "" {
		log = log.With("recording", recording)
	}
	switch {
	case r.Place != "":
		log.Error("a handler failed and was undone", "at", r.Place, "error", r.Text, "stack", r.Stack)
	case r.Failed:
		log.Error("a handler failed and was undone", "error", r.Text)
	default:
		log.Info("content says", "text", r.Text)
	}
}
