package world

import (
	"context"
	"errors"

	"github.com/holm-engine/holm/internal/sim"
)

// In a cluster zones come and go. All of a node's are kept as private copies are: by name, and opened by the saver.

// A Tenure is a zone that a node of a cluster has.
type Tenure struct {
	Zone    string
	Players int
	// Settled means that it runs, and is not being closed.
	Settled bool
}

// Tenures lists the zones that are open, opening or closing, by name.
func (w *World) Tenures() (all []Tenure) {
	for _, h := range w.edition.Load().privateHosts() {
		all = append(all, Tenure{h.land.Name, int(h.seats.Load()), h.live.Load() && !h.closing.Load()})
	}
	return all
}

// Open has a zone claimed and started, unless it is here already.
func (w *World) Open(zone string) {
	e := w.edition.Load()
	land := sim.Land(e.game, zone)
	e.mu.Lock()
	defer e.mu.Unlock()
	if land != nil && e.copies[zone] == nil {
		h := w.newHost(e, land)
		h.handed, e.copies[zone] = map[sim.ID]bool{}, h
		w.saver.add(job{host: h, open: true})
		w.queueErrand(h, Errand{Zone: zone})
	}
}

// Close has a zone's next tick save everything, and be its last.
func (w *World) Close(zone string) {
	if h := w.edition.Load().leased(zone); h != nil {
		h.closing.Store(true)
	}
}

// Abandon stops a zone that has become another node's. What it has not saved is dropped; nobody has been shown that.
func (w *World) Abandon(zone string) {
	if h := w.edition.Load().leased(zone); h != nil {
		w.drop(h)
	}
}

func (e *edition) leased(zone string) *host {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.copies[zone]
}

// hostFor is leased, but gives the starting zone what is meant for one that cannot run.
func (e *edition) hostFor(zone string) *host {
	if name, _ := sim.MapName(zone); zone != sim.Shared && e.game.Map(name) == nil {
		zone = e.game.Start.Zone
	}
	return e.leased(zone)
}

// begin opens a host that has been claimed, unless it was abandoned meanwhile.
func (w *World) begin(h *host, rules *sim.Rules, lease Lease) bool {
	h.life.Lock()
	defer h.life.Unlock()
	if h.dropped.Load() {
		return false
	}
	if h.open(rules, lease); w.cfg.Peers != nil {
		w.cfg.Peers.Opened(h.land.Name)
	}
	return true
}

// drop forgets a host, and the work that it has left with the saver.
func (w *World) drop(h *host) {
	h.life.Lock()
	defer h.life.Unlock()
	if h.dropped.Swap(true) {
		return
	}
	h.live.Store(false)
	// The peers hear first, so that the news cannot be taken for that of the zone's next host.
	w.cfg.Peers.Closed(h.land.Name)
	h.edition.mu.Lock()
	delete(h.edition.copies, h.land.Name)
	h.edition.mu.Unlock()
	w.cfg.Peers.Changed()
}

// finish ends a zone whose last tick has been saved.
func (w *World) finish(h *host) {
	h.relay.pump()
	w.drop(h)
}

// commitApart follows a commit that one stale zone spoilt for all. It saves the others, and drops that one.
func (w *World) commitApart(ctx context.Context, jobs []job) error {
	var hosts []*host
	ticks := map[*host][]*sim.Changes{}
	for _, j := range jobs {
		if j.changes == nil {
			continue
		}
		if ticks[j.host] == nil {
			hosts = append(hosts, j.host)
		}
		ticks[j.host] = append(ticks[j.host], j.changes)
	}
	for _, h := range hosts {
		if err := w.cfg.Store.Commit(ctx, ticks[h]); errors.Is(err, ErrSuperseded) {
			w.cfg.Log.Warn("another node has taken a zone over", "zone", h.land.Name)
			w.drop(h)
		} else if err != nil {
			return err
		}
	}
	return nil
}
