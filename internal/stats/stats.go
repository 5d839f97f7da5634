// Package stats is what a server measures of itself, and what `holm swarm` reads of that.
//
// Counts and histograms only grow. A reader takes a [Report] before and after the
// span that it cares about, and subtracts with [Report.Since].
package stats

import (
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"time"
)

// Path is where `holm serve --stats` serves a [Report] as JSON, below the server's address.
const Path = "stats"

// A Report is a server's figures at one moment, summed over its zones. Durations are nanoseconds.
type Report struct {
	Uptime time.Duration `json:"uptime"`

	// Tick is the time that a zone's step takes, and Phases are its parts in order.
	// Zones with no player in them are left out, so that they do not dilute the figures.
	Tick   Histogram `json:"tick"`
	Phases []Phase   `json:"phases"`
	// Read is the time that a poll of the sockets takes, and Send that of passing a tick's output to them.
	Read Histogram `json:"read"`
	Send Histogram `json:"send"`
	// CommitLag is the time from a tick to the commit of its changes.
	CommitLag Histogram `json:"commit_lag"`

	// Steps counts the steps that actors took.
	Steps uint64 `json:"steps"`
	// LateTicks counts the ticks that ended after the next was due.
	LateTicks uint64 `json:"late_ticks"`
	// BatchedTicks and SlowedTicks count the ticks that ran with Batch above 1, and with Speed below 100.
	BatchedTicks uint64 `json:"batched_ticks"`
	SlowedTicks  uint64 `json:"slowed_ticks"`
	// Reads and Writes count system calls on players' sockets.
	Reads  uint64 `json:"reads"`
	Writes uint64 `json:"writes"`
	// Sent and Received count the bytes on those sockets, without those of TLS.
	Sent     uint64 `json:"sent"`
	Received uint64 `json:"received"`
	// CPU is the process's time on a processor, the kernel's share included.
	CPU time.Duration `json:"cpu"`

	// The rest are values of the moment, which Since leaves alone.

	// Batch is the most ticks that a neighbour's movement takes to be sent, from 1 to 4.
	Batch int `json:"batch"`
	// Speed is the slowest zone's clock, as a percentage of real time.
	Speed   int `json:"speed"`
	Players int `json:"players"`
	// Queue is how many logins wait for a place.
	Queue int `json:"queue"`
	// Heap is the bytes that were live at the last collection, with goroutines' stacks.
	Heap uint64 `json:"heap"`
	// Resident is the process's bytes in memory, or 0 where the system does not say.
	Resident uint64 `json:"resident"`
}

// A Phase is one part of a tick.
type Phase struct {
	Name string    `json:"name"`
	Time Histogram `json:"time"`
}

// Since returns what happened between an earlier report of the same process and this one.
func (r Report) Since(earlier Report) Report {
	r.Uptime, r.CPU = r.Uptime-earlier.Uptime, r.CPU-earlier.CPU
	r.Tick, r.CommitLag = r.Tick.Since(earlier.Tick), r.CommitLag.Since(earlier.CommitLag)
	r.Read, r.Send = r.Read.Since(earlier.Read), r.Send.Since(earlier.Send)
	r.Steps, r.LateTicks = r.Steps-earlier.Steps, r.LateTicks-earlier.LateTicks
	r.BatchedTicks, r.SlowedTicks = r.BatchedTicks-earlier.BatchedTicks, r.SlowedTicks-earlier.SlowedTicks
	r.Reads, r.Writes = r.Reads-earlier.Reads, r.Writes-earlier.Writes
	r.Sent, r.Received = r.Sent-earlier.Sent, r.Received-earlier.Received
	r.Phases = slices.Clone(r.Phases)
	for i := range min(len(r.Phases), len(earlier.Phases)) {
		r.Phases[i].Time = r.Phases[i].Time.Since(earlier.Phases[i].Time)
	}
	return r
}

// A Meter collects the figures of a [Report], from any goroutine.
type Meter struct {
	Tick, Read, Send, CommitLag Timer
	// Phases has a timer for each name given to [NewMeter].
	Phases []Timer

	Steps, LateTicks, BatchedTicks, SlowedTicks, Reads, Writes, Sent, Received atomic.Uint64

	names []string
	start time.Time
}

// NewMeter starts measuring ticks that have these phases.
func NewMeter(phases ...string) *Meter {
	return &Meter{Phases: make([]Timer, len(phases)), names: phases, start: time.Now()}
}

// Report returns the figures so far, and the process's. Batch, Speed, Players and Queue are left to the caller.
func (m *Meter) Report() Report {
	memory := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(memory)
	r := Report{
		Uptime: time.Since(m.start), CPU: CPUTime(), Heap: memory[0].Value.Uint64() + memory[1].Value.Uint64(), Resident: resident(),
		Tick: m.Tick.Histogram(), Read: m.Read.Histogram(), Send: m.Send.Histogram(), CommitLag: m.CommitLag.Histogram(),
		Steps: m.Steps.Load(), LateTicks: m.LateTicks.Load(), BatchedTicks: m.BatchedTicks.Load(), SlowedTicks: m.SlowedTicks.Load(),
		Reads: m.Reads.Load(), Writes: m.Writes.Load(), Sent: m.Sent.Load(), Received: m.Received.Load(),
	}
	for i, name := range m.names {
		r.Phases = append(r.Phases, Phase{name, m.Phases[i].Histogram()})
	}
	return r
}
