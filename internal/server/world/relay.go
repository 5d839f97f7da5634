package world

import (
	"sync"
	"sync/atomic"

	"github.com/holm-engine/holm/internal/sim"
)

// spareOutputs is how many used outputs a relay keeps for the zone to fill again.
const spareOutputs = 4

// A relay passes a zone's output to the gateways: the soft part at once, and the
// held part in tick order once what it shows has been saved.
type relay struct {
	world   *World
	outlets []Outlet
	wake    chan struct{}

	// committed is the zone's last saved tick, and backlog how many outputs are not done with.
	committed commitMark
	backlog   atomic.Int32

	// batch and slowness, which is what the speed lacks of full, are the governor's last word.
	batch, slowness atomic.Int32
	// took is the real time that the last pump took.
	took atomic.Int64

	mu           sync.Mutex
	fresh, spare []*sim.Output

	// pumping guards the rest. The outputs in held have had their soft part sent.
	pumping      sync.Mutex
	held         []*sim.Output
	delay        delay
	beats        uint64
	toldSlowness int32
}

func (r *relay) blank() *sim.Output {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := len(r.spare)
	if n == 0 {
		return &sim.Output{}
	}
	out := r.spare[n-1]
	r.spare = r.spare[:n-1]
	return out
}

func (r *relay) add(out *sim.Output) {
	r.backlog.Add(1)
	r.mu.Lock()
	r.fresh = append(r.fresh, out)
	r.mu.Unlock()
}

// pump sends all that may be sent. It runs after each tick and not after each
// commit, so that a connection is written to once a tick at most.
func (r *relay) pump() {
	r.pumping.Lock()
	defer r.pumping.Unlock()
	first := len(r.held)
	r.mu.Lock()
	r.held = append(r.held, r.fresh...)
	clear(r.fresh)
	r.fresh = r.fresh[:0]
	r.mu.Unlock()
	for _, out := range r.held[first:] {
		r.show(&out.Soft, false)
	}

	waiting, committed := r.held[:0], r.committed.Load()
	r.tellDelay(committed)
	r.tellClock()
	for _, out := range r.held {
		// After never falls, so what is released is always the oldest.
		if out.After > committed && (!out.Held.Empty() || len(out.Handoffs)+len(out.Chat)+len(out.Answers) > 0) {
			waiting = append(waiting, out)
			continue
		}
		r.show(&out.Held, true)
		r.tellNewcomers(&out.Held)
		r.world.tap(out.Chat...)
		for _, h := range out.Handoffs {
			r.world.handOff(h)
		}
		for _, a := range out.Answers {
			r.world.answer(a)
		}
		r.recycle(out)
	}
	clear(r.held[len(waiting):])
	r.held = waiting

	r.beats++
	r.flush()
}

// hasten sends a part of the tick that is running, unless it would pass an earlier tick.
func (r *relay) hasten(part *sim.Part) {
	if !r.pumping.TryLock() {
		return
	}
	defer r.pumping.Unlock()
	r.mu.Lock()
	behind := len(r.fresh) > 0
	r.mu.Unlock()
	if !behind {
		r.show(part, false)
		r.flush()
	}
}

func (r *relay) flush() {
	for _, o := range r.outlets {
		o.Flush(Beat{r.beats, int(max(r.batch.Load(), 1))})
	}
}

func (r *relay) show(part *sim.Part, held bool) {
	if !part.Empty() || len(part.Doers) > 0 {
		for _, o := range r.outlets {
			o.Show(part, held)
		}
	}
}

// tellEveryone sends the relay's own messages on the held stream, which all of a zone's links watch.
func (r *relay) tellEveryone(messages []byte) {
	r.show(&sim.Part{Deltas: []sim.Delta{{Area: sim.Everywhere, Bytes: messages}}}, true)
}

func (r *relay) recycle(out *sim.Output) {
	r.backlog.Add(-1)
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.spare) < spareOutputs {
		r.spare = append(r.spare, out)
	}
}
