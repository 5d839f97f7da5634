package world

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// maxErrands is how many errands may wait for the saver. More are lost, as they may be on their way.
const maxErrands = 4096

// Peers are the other nodes of a cluster. A world that has them starts with no zone,
// and runs those that it is told to [World.Open]. Only Inbox may block.
type Peers interface {
	// Forward takes an errand to the other nodes that it may concern, at most once.
	Forward(Errand)
	// Carry makes the far end of a gateway's seat.
	Carry(*Seat) Carrier
	// Opened says that a zone runs here, and Closed that it no longer does.
	Opened(zone string)
	Closed(zone string)
	// Changed says that [World.Tenures] has lost a zone.
	Changed()
	// Inbox returns the saved messages to one zone, each sender's in order.
	Inbox(ctx context.Context, zone string) ([]sim.Message, error)
}

// An Errand is something for a zone that may run on another node.
type Errand struct {
	// It is for a Zone, for the zone in which a Character is played, or else for all private copies.
	Zone      string `json:"zone,omitempty"`
	Character sim.ID `json:"character,omitempty"`
	// Input is added to the zone's next. With none, the zone reads its inbox in the store.
	Input *sim.Input `json:"input,omitempty"`
	// An Answer is for the node that asked, and comes alone.
	Answer *sim.Answer `json:"answer,omitempty"`
}

func inputOf(add func(*sim.Input)) *sim.Input {
	in := &sim.Input{}
	add(in)
	return in
}

// addTo appends each list of the errand's input to another input's.
func (e Errand) addTo(in *sim.Input) {
	from, to := reflect.ValueOf(e.Input).Elem(), reflect.ValueOf(in).Elem()
	for i := range from.NumField() {
		if list := from.Field(i); list.Kind() == reflect.Slice && list.Len() > 0 {
			to.Field(i).Set(reflect.AppendSlice(to.Field(i), list))
		}
	}
}

// dispatch runs an errand here, or forwards it.
func (w *World) dispatch(e Errand) {
	if !w.Accept(e) {
		w.cfg.Peers.Forward(e)
	}
}

// Accept runs an errand as far as it concerns this node, and reports whether that was all of it.
func (w *World) Accept(e Errand) bool {
	switch {
	case e.Answer != nil:
		return w.askers.answer(*e.Answer)
	case e.Zone != "":
		h := w.edition.Load().hostFor(e.Zone)
		if h != nil {
			w.queueErrand(h, e)
		}
		return h != nil
	case e.Input == nil:
		return true
	case e.Character != 0:
		g := w.guests.of(e.Character)
		if g != nil {
			g.host.post(e.addTo)
		}
		return g != nil
	}
	for _, h := range w.edition.Load().privateHosts() {
		name := h.land.Name
		if _, private := sim.MapName(name); private && !slices.ContainsFunc(e.Input.Messages, func(m sim.Message) bool { return m.From == name }) {
			h.post(e.addTo)
		}
	}
	return false
}

// queueErrand goes through the saver, so that a passing message cannot overtake a saved one.
func (w *World) queueErrand(h *host, e Errand) {
	if e.Input == nil && e.Zone == h.land.Name && h.knocked.Swap(true) {
		return
	}
	if w.errands.Add(1) > maxErrands {
		w.errands.Add(-1)
		h.knocked.Store(false)
		return
	}
	w.saver.add(job{host: h, errand: &e})
}

// runErrand reads an inbox between commits. So what it finds has either been handed to the zone and not yet consumed, or is new.
func (w *World) runErrand(ctx context.Context, h *host, e Errand) error {
	if e.Input == nil {
		h.knocked.Store(false)
		waiting, err := w.cfg.Peers.Inbox(ctx, e.Zone)
		if damage := (DamageError{}); errors.As(err, &damage) {
			if h.hand(damage.ID) {
				w.damaged(err)
			}
		} else if err != nil {
			return err
		}
		e.Input = &sim.Input{Messages: slices.DeleteFunc(waiting, func(m sim.Message) bool { return !h.hand(m.ID) })}
	}
	h.post(e.addTo)
	return nil
}

// hand notes that the zone is being given a saved message, and reports whether that is the first time.
func (h *host) hand(message sim.ID) bool {
	first := !h.handed[message]
	h.handed[message] = true
	return first
}

// send passes on what a committed tick sent. In a cluster a saved message is only
// knocked for, since the knock may be lost or its zone may move.
func (w *World) send(h *host, c *sim.Changes) {
	for _, id := range c.Consumed {
		delete(h.handed, id)
	}
	var knocked []string
	for _, m := range c.Sent {
		switch {
		case w.cfg.Peers == nil || m.Passing || m.To == "":
			w.Deliver(m)
		case !slices.Contains(knocked, m.To):
			knocked = append(knocked, m.To)
			w.dispatch(Errand{Zone: m.To})
		}
	}
}

// answer gives an answer to whoever asked, on any node.
func (w *World) answer(a sim.Answer) {
	if !w.askers.answer(a) && w.cfg.Peers != nil {
		w.cfg.Peers.Forward(Errand{Answer: &a})
	}
}
