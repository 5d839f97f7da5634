//go:build !js

package swarm

import (
	"fmt"
	"strings"
)

// MiB turns bytes into mebibytes.
func MiB(bytes uint64) float64 { return float64(bytes) / (1 << 20) }

func (t Times) String() string {
	if t.Count == 0 {
		return "none"
	}
	digits := 0
	if t.P99 < 10 {
		digits = 2
	}
	return fmt.Sprintf("median %.*f ms, 99%% within %.*f ms, worst %.*f ms", digits, t.Median, digits, t.P99, digits, t.Worst)
}

type page struct{ strings.Builder }

func (p *page) row(label, format string, args ...any) {
	fmt.Fprintf(p, "  %-20s %s\n", label, fmt.Sprintf(format, args...))
}

// String lays the report out for a person.
func (r *Report) String() string {
	p, verdict := &page{}, "held"
	if !r.Held {
		verdict = "NOT held"
	}
	fmt.Fprintf(p, "%q, %s, %d players for %.0f s: %s\n", r.Game, r.Scenario, r.Players, r.Seconds, verdict)
	if r.InSpace {
		p.row("Density", "%.1f contacts on a ship's radar", r.Contacts)
	} else {
		p.row("Density", "%.1f to a chunk, in %d chunks", r.PerChunk, r.Chunks)
	}
	if r.Dropped > 0 {
		p.row("Dropped", "%d; the first because %s", r.Dropped, r.DropReason)
	}
	if r.Refused > 0 {
		p.row("Could not come back", "%d times; see the server's log, and its --max-per-address", r.Refused)
	}
	if r.Scenario == Storm {
		p.row("All back in", "%.1f s", r.BackIn)
	}
	if r.Entry.Count > 0 {
		p.row("Entering", "%d times: %v", r.Entry.Count, r.Entry)
	}
	if r.walks() && r.InSpace {
		p.row("Orders on time", "%.1f%% of %d, one every %.0f ms; %d more changed no path", r.OnTime, r.StepsDue-r.Blocked, r.PaceMs, r.Blocked)
		p.row("Your new path", "%v", r.Own)
		p.row("A path seen", "%.1f bytes, or %.1f with framing and all other traffic", r.StepBytes, r.AllBytes)
		p.row("Fought", "%d shots fired, %d fights won", r.Deeds.Shots, r.Deeds.Fights)
		if r.Deeds.Shots == 0 {
			p.row("", "Bots need a weapon, and creatures on their radar.")
		}
	} else if r.walks() {
		p.row("Steps on time", "%.1f%% of %d, one every %.0f ms; %d were blocked", r.OnTime, r.StepsDue, r.PaceMs, r.Blocked)
		p.row("Your own step", "%v", r.Own)
		p.row("A neighbour's step", "%v", r.Others)
		p.row("A step seen", "%.2f bytes, or %.2f with framing and all other traffic", r.StepBytes, r.AllBytes)
	}
	if r.Scenario == Play {
		p.row("Played", "%d fights won, %d corpses looted, %d pickups, %d trades, %d lines of chat",
			r.Deeds.Fights, r.Deeds.Loots, r.Pickup.Count, r.Deeds.Trades/2, r.Deeds.Lines)
		p.row("A pickup", "%v", r.Pickup)
		if min(r.Deeds.Fights, r.Deeds.Loots, r.Pickup.Count, r.Deeds.Trades) == 0 {
			p.row("", "Bots need foes and items in their own chunk, and the packs combat and trade.")
		}
	}
	p.row("To each player", "%.0f bytes a second", r.BytesPerSecond)
	if r.Scenario == Idle {
		p.row("Besides heartbeats", "%d messages", r.News)
	}
	r.Server.write(p)
	if len(r.Samples) > 0 {
		p.WriteString("Memory\n")
	}
	for i, sample := range r.Samples {
		if every := (len(r.Samples) + 9) / 10; (len(r.Samples)-1-i)%every == 0 {
			p.row(fmt.Sprintf("After %.0f s", sample.Second), "%.1f MiB live, %.1f MiB resident, %d players", MiB(sample.Heap), MiB(sample.Resident), sample.Players)
		}
	}
	if r.Behind.P99 > milliseconds(ownWithin)/4 {
		fmt.Fprintf(p, "The bots themselves ran up to %.0f ms late, so their machine lacked CPU. The server may hold more.\n", r.Behind.Worst)
	}
	return p.String()
}

func (s *Server) write(p *page) {
	if s == nil {
		p.WriteString("For tick time by phase, commit lag, CPU and memory, start the server with --stats.\n")
		return
	}
	p.WriteString("Server\n")
	cpu := fmt.Sprintf("%.2f cores", s.Cores)
	if s.CPUPerStep > 0 {
		cpu += fmt.Sprintf(", %.1f µs a move", s.CPUPerStep)
	}
	p.row("CPU", "%s", cpu)
	p.row("Memory", "%.1f MiB live, %.1f MiB resident", MiB(s.Heap), MiB(s.Resident))
	p.row("Ticks", "%d, of which %d were late, %d batched and %d slowed", s.Tick.Count, s.LateTicks, s.BatchedTicks, s.SlowedTicks)
	p.row("Tick time", "%v", s.Tick)
	for _, phase := range s.Phases {
		p.row("  "+phase.Name, "%v", phase.Times)
	}
	p.row("Reading sockets", "%v; %d reads", s.Read, s.Reads)
	p.row("Sending", "%v; %d writes", s.Send, s.Writes)
	p.row("Commit lag", "%v", s.CommitLag)
}
