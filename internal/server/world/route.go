package world

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// maxCopies is how many private copies may run at once. Travellers to one more come to the starting zone.
const maxCopies = 1024

// Deliver hands a message to the next tick of the zone that it concerns.
func (w *World) Deliver(m sim.Message) {
	add := func(in *sim.Input) { in.Messages = append(in.Messages, m) }
	switch {
	case m.To != "":
		w.post(m.To, add)
	case m.Letter == nil && w.cfg.Peers != nil:
		w.dispatch(Errand{Input: inputOf(add)})
	case m.Letter == nil:
		for _, h := range w.edition.Load().privateHosts() {
			if h.land.Name != m.From {
				h.post(add)
			}
		}
	case m.Passing:
		w.postToSeat(m.Letter.Character, add)
	default:
		w.postToSeat(m.Letter.Character, func(in *sim.Input) { in.Knocks = append(in.Knocks, m.Letter.Character) })
	}
}

func (w *World) postToSeat(character sim.ID, add func(*sim.Input)) {
	if w.cfg.Peers != nil {
		w.dispatch(Errand{Character: character, Input: inputOf(add)})
		return
	}
	w.mu.Lock()
	s := w.seated[character]
	w.mu.Unlock()
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.host != nil {
		s.host.post(add)
	}
}

// post adds to a zone's next input, and returns its host. It starts a private copy
// if need be. What is meant for a zone that cannot run goes to the starting zone.
// In a cluster it starts nothing, and returns nil.
func (w *World) post(zone string, add func(*sim.Input)) *host {
	if w.cfg.Peers != nil {
		w.dispatch(Errand{Zone: cmp.Or(zone, w.Game().Start.Zone), Input: inputOf(add)})
		return nil
	}
	e := w.edition.Load()
	e.mu.Lock()
	defer e.mu.Unlock()
	h := e.copies[zone]
	if h == nil {
		land := sim.Land(e.game, zone)
		switch _, private := sim.MapName(zone); {
		case land == nil || private && len(e.copies) >= maxCopies:
			h = e.hosts[e.game.Map(e.game.Start.Zone).Index]
		case private:
			h = w.newHost(e, land)
			e.copies[zone] = h
			w.saver.add(job{host: h, open: true})
		default:
			h = e.hosts[land.Index]
		}
	}
	h.post(add)
	return h
}

func (e *edition) privateHosts() []*host {
	e.mu.Lock()
	defer e.mu.Unlock()
	var hosts []*host
	for _, name := range slices.Sorted(maps.Keys(e.copies)) {
		hosts = append(hosts, e.copies[name])
	}
	return hosts
}

// running returns the hosts whose zones can be stepped.
func (e *edition) running() []*host {
	return slices.DeleteFunc(slices.Concat(e.hosts, e.privateHosts()), func(h *host) bool { return !h.live.Load() })
}

// openCopy claims a private copy and sets it running. A reload since it was asked for has asked again.
func (w *World) openCopy(ctx context.Context, h *host) error {
	e := h.edition
	if e != w.edition.Load() {
		return nil
	}
	rules, err := NewRules(e.game, w.cfg.Packs, w.cfg.Always...)
	if err != nil {
		return err
	}
	lease, err := w.cfg.Store.Claim(ctx, h.land.Name)
	if w.cfg.Peers != nil && errors.Is(err, ErrSuperseded) {
		w.drop(h)
		return nil
	} else if err != nil {
		return err
	}
	if w.begin(h, rules, lease) && e.launch != nil {
		e.launch(h)
	}
	return nil
}

// retire ends a private copy. Whoever was on their way to it starts a new one.
func (w *World) retire(ctx context.Context, h *host) error {
	if err := w.cfg.Store.Retire(ctx, h.land.Name, h.epoch); err != nil {
		return err
	}
	if w.cfg.Peers != nil {
		w.finish(h)
		return nil
	}
	e := h.edition
	e.mu.Lock()
	delete(e.copies, h.land.Name)
	e.mu.Unlock()
	var late sim.Input
	h.post(func(in *sim.Input) { late = *in })
	for _, m := range late.Messages {
		if !m.Passing {
			w.Deliver(m)
		}
	}
	for _, a := range late.Attaches {
		w.handOff(sim.Handoff{Link: a.Link, Zone: h.land.Name})
	}
	return nil
}
