//go:build !js

package swarm

import (
	"time"

	"github.com/holm-engine/holm/internal/stats"
)

// A Report is what one measurement saw.
type Report struct {
	Game     string   `json:"game"`
	Scenario Scenario `json:"scenario"`
	Players  int      `json:"players"`
	Seconds  float64  `json:"seconds"`
	// Held means that nobody was dropped or refused and, if they walked, that their steps were shown in time.
	Held bool `json:"held"`
	// Dropped counts the bots that the server let go, the first of them for DropReason.
	Dropped    int    `json:"dropped"`
	DropReason string `json:"drop_reason,omitempty"`
	// Refused counts the times that a bot could not come back.
	Refused int `json:"refused"`

	// PerChunk is how many bots are in the average bot's chunk, and Chunks how many chunks they are in.
	PerChunk float64 `json:"per_chunk"`
	Chunks   int     `json:"chunks"`
	// InSpace means that steps are flight orders, and steps seen are paths. Contacts is what the average ship detects.
	InSpace  bool    `json:"in_space,omitempty"`
	Contacts float64 `json:"contacts,omitempty"`

	PaceMs float64 `json:"pace_ms"`
	// OnTime is the percentage of StepsDue that were shown back in time. Blocked ones were, but led nowhere.
	StepsDue int     `json:"steps_due"`
	OnTime   float64 `json:"on_time_percent"`
	Blocked  int     `json:"steps_blocked"`
	Own      Times   `json:"own_step"`
	Others   Times   `json:"neighbours_step"`
	Pickup   Times   `json:"pickup,omitzero"`
	Entry    Times   `json:"entry,omitzero"`
	// Behind is how late the bots took their turns. If it is long, the swarm lacked CPU.
	Behind Times `json:"bots_behind"`
	Deeds  Deeds `json:"deeds,omitzero"`

	// BytesPerSecond is what one player receives, WebSocket's framing included.
	BytesPerSecond float64 `json:"bytes_per_player_second"`
	StepsSeen      int     `json:"steps_seen"`
	// StepBytes is the size of a step seen, and AllBytes is all traffic divided by the steps seen.
	StepBytes float64 `json:"bytes_per_step_seen"`
	AllBytes  float64 `json:"all_bytes_per_step_seen"`
	// News counts the messages that were not heartbeats.
	News int `json:"messages_besides_pings"`

	// BackIn is the seconds until the last bot of a storm was shown its body.
	BackIn  float64  `json:"back_in_seconds,omitempty"`
	Samples []Sample `json:"memory_samples,omitempty"`
	// Server is nil unless it runs with --stats.
	Server *Server `json:"server,omitempty"`
}

// Times sum up some waits.
type Times struct {
	Count  int     `json:"count"`
	Median float64 `json:"median_ms"`
	P99    float64 `json:"p99_ms"`
	Worst  float64 `json:"worst_ms"`
}

// Deeds counts what playing bots did, besides picking up. Each side of a trade counts.
type Deeds struct {
	Fights int `json:"fights_won"`
	Loots  int `json:"corpses_looted"`
	Trades int `json:"trades"`
	Lines  int `json:"lines_said"`
	Shots  int `json:"shots_fired,omitempty"`
}

// A Sample is the server's memory at one moment, in bytes.
type Sample struct {
	Second   float64 `json:"second"`
	Players  int     `json:"players"`
	Heap     uint64  `json:"heap"`
	Resident uint64  `json:"resident"`
}

// Server is what the server measured of itself meanwhile.
type Server struct {
	Cores float64 `json:"cores"`
	// CPUPerStep is in microseconds, for each step shown back to a bot.
	CPUPerStep   float64 `json:"us_per_step"`
	Tick         Times   `json:"tick"`
	Phases       []Phase `json:"phases"`
	Read         Times   `json:"read"`
	Send         Times   `json:"send"`
	CommitLag    Times   `json:"commit_lag"`
	LateTicks    uint64  `json:"late_ticks"`
	BatchedTicks uint64  `json:"batched_ticks"`
	SlowedTicks  uint64  `json:"slowed_ticks"`
	Reads        uint64  `json:"reads"`
	Writes       uint64  `json:"writes"`
	Heap         uint64  `json:"heap"`
	Resident     uint64  `json:"resident"`
}

// A Phase is one part of a tick.
type Phase struct {
	Name string `json:"name"`
	Times
}

func (r *Report) walks() bool { return r.Scenario != Idle && r.Scenario != Storm }

func ratio[A, B int | float64](a A, b B) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func (s *Swarm) fill(r *Report, took time.Duration) {
	t, groups := s.tally, s.neighbours()
	r.Seconds, r.PaceMs, r.Chunks = took.Seconds(), milliseconds(s.pace), len(groups)
	pairs := 0
	for _, group := range groups {
		pairs += len(group) * len(group)
	}
	r.PerChunk = ratio(pairs, s.present())
	if r.Dropped, r.Refused = t.dropped, t.refused; t.firstDrop != nil {
		r.DropReason = t.firstDrop.Error()
	}
	prompt := t.own.under(ownWithin)
	r.StepsDue, r.OnTime, r.Blocked = t.due, 100*ratio(prompt, t.due), t.blocked
	r.Own, r.Others, r.Pickup, r.Entry = t.own.times(), t.others.times(), t.pickups.times(), t.entries.times()
	r.Behind, r.Deeds = t.behind.times(), t.Deeds
	r.BytesPerSecond = ratio(t.bytes, r.Seconds*float64(r.Players))
	r.StepsSeen, r.StepBytes, r.AllBytes, r.News = t.seen, ratio(t.stepBytes, t.seen), ratio(t.bytes, t.seen), t.news

	inTime := t.due > 0 && prompt*100 >= t.due*99 && r.Others.P99 <= milliseconds(othersWithin)
	r.Held = t.dropped+t.refused == 0 && (inTime || !r.walks())
}

func serverFigures(r stats.Report, steps int) *Server {
	times := func(h stats.Histogram) Times {
		return Times{int(h.Count), milliseconds(h.Quantile(0.5)), milliseconds(h.Quantile(0.99)), milliseconds(h.Quantile(1))}
	}
	s := &Server{
		Cores: ratio(r.CPU.Seconds(), r.Uptime.Seconds()), CPUPerStep: ratio(r.CPU.Seconds()*1e6, steps),
		Tick: times(r.Tick), Read: times(r.Read), Send: times(r.Send), CommitLag: times(r.CommitLag),
		LateTicks: r.LateTicks, BatchedTicks: r.BatchedTicks, SlowedTicks: r.SlowedTicks,
		Reads: r.Reads, Writes: r.Writes, Heap: r.Heap, Resident: r.Resident,
	}
	for _, p := range r.Phases {
		s.Phases = append(s.Phases, Phase{p.Name, times(p.Time)})
	}
	return s
}
