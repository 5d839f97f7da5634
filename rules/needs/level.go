package needs

import (
	"slices"
	"time"
)

// A level changes by a whole number each millisecond, so it is the same however often it is looked at.
const (
	onePercent int64 = 1e13
	full             = 100 * onePercent
	half             = full / 2
	// An empty need takes an actor's health in this many wounds.
	wounds = 20
	never  = 1 << 50
)

// A record is an actor's needs as they stood at a time, and what has driven them since.
type record struct {
	At     time.Duration `json:"at"`
	Levels []level       `json:"levels"`
	Mode   mode          `json:"mode,omitzero"`
}

type level struct {
	Need string `json:"need"`
	Left int64  `json:"left"`
	// Lack is how long it has been empty since the last wound, in milliseconds times the percentage of its rate.
	Lack int64 `json:"lack,omitempty"`
}

type mode struct {
	Asleep  bool  `json:"asleep,omitempty"`
	Away    bool  `json:"away,omitempty"`
	Dead    bool  `json:"dead,omitempty"`
	Comfort int64 `json:"comfort,omitempty"`
}

// of returns a need's level, and adds it if the need is new to the actor.
func (r *record) of(n *need) *level {
	i := slices.IndexFunc(r.Levels, func(l level) bool { return l.Need == n.name })
	if i < 0 {
		i, r.Levels = len(r.Levels), append(r.Levels, level{Need: n.name, Left: n.Start * onePercent})
	}
	return &r.Levels[i]
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }

// percent is 0 only for one that is empty.
func (l *level) percent() int64 { return divideUp(l.Left, onePercent) }

func (l *level) add(percent int64) {
	if l.Left = min(max(l.Left+percent*onePercent, 0), full); l.Left > 0 {
		l.Lack = 0
	}
}

// rate returns how much a need gains each millisecond. If it loses, pace is the percentage of its waking rate.
func (n *need) rate(m mode) (gain, pace int64) {
	switch pace = 100; {
	case m.Dead:
		return 0, 0
	case m.Asleep && n.Sleep > 0:
		return divideUp(onePercent*m.Comfort, max(n.Sleep.Milliseconds(), 1)), 0
	case m.Away && m.Asleep:
		pace = n.Away
	case m.Asleep:
		pace = n.Asleep
	}
	return -divideUp(onePercent*pace, max(n.Lasts.Milliseconds(), 1)), pace
}

// woundLack is the lack that costs one wound.
func (n *need) woundLack() int64 { return max(n.KillsAfter.Milliseconds(), 1) * 100 / wounds }

// pass lets milliseconds go by, and returns the wounds that they cost.
func (n *need) pass(l *level, m mode, span int64) (hurt int64) {
	switch gain, pace := n.rate(m); {
	case gain > 0 && span > 0:
		l.Left, l.Lack = min(l.Left+gain*min(span, divideUp(full, gain)), full), 0
	case gain < 0:
		falling := min(span, divideUp(l.Left, -gain))
		if l.Left = max(l.Left+gain*falling, 0); n.KillsAfter > 0 {
			l.Lack += (span - falling) * pace
			hurt, l.Lack = l.Lack/n.woundLack(), l.Lack%n.woundLack()
		}
	}
	return min(hurt, wounds)
}

// next returns the milliseconds until a level reaches a stage, the half or an end, or costs a wound.
func (n *need) next(l *level, m mode) int64 {
	gain, pace := n.rate(m)
	if gain < 0 && l.Left == 0 && n.KillsAfter > 0 {
		return divideUp(n.woundLack()-l.Lack, pace)
	}
	// Each mark is the highest level on its lower side.
	marks := []int64{0, half, full - 1}
	for _, s := range n.Stages {
		marks = append(marks, max(s.Below-1, s.Above)*onePercent)
	}
	soonest := int64(never)
	for _, mark := range marks {
		if gain < 0 && mark < l.Left && mark < full-1 {
			soonest = min(soonest, divideUp(l.Left-mark, -gain))
		} else if gain > 0 && mark >= l.Left {
			soonest = min(soonest, divideUp(mark+1-l.Left, gain))
		}
	}
	return soonest
}
