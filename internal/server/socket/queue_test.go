package socket

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"
)

// A line is a door, and what its guests have heard.
type line struct {
	*testing.T
	Door
	heard []string
}

func (l *line) join(name string, character uint64) *Guest {
	hear := func(what string) { l.heard = append(l.heard, name+" "+what) }
	g := &Guest{Character: character, Admit: func() { hear("in") }, Tell: func(place int) { hear(fmt.Sprint(place)) }, Replace: func() { hear("replaced") }}
	l.Join(g)
	return g
}

func (l *line) want(heard ...string) {
	l.Helper()
	if !slices.Equal(l.heard, heard) {
		l.Fatalf("the guests heard %q, want %q", l.heard, heard)
	}
	l.heard = nil
}

func TestTheQueueKeepsItsOrderAndSaysOnlyWhatIsNews(t *testing.T) {
	l := &line{T: t, Door: Door{Max: 1}}
	ada, bob, cy, di := l.join("ada", 1), l.join("bob", 2), l.join("cy", 3), l.join("di", 4)
	l.Sweep(time.Now())
	l.want("ada in", "bob 1", "cy 2", "di 3")
	l.Leave(bob, false)
	l.Sweep(time.Now())
	l.want("cy 1", "di 2")

	again := l.join("cy again", 3)
	l.Leave(cy, false)
	l.Leave(ada, true)
	l.Sweep(time.Now())
	l.want("cy replaced", "cy again 1", "cy again in", "di 1")
	l.Leave(di, true)
	l.Leave(again, true)
	if len(l.places)+len(l.waiting)+l.Queued() > 0 {
		t.Errorf("the door still has %v and %v", l.places, l.waiting)
	}
}

func TestAPlayerWhoComesBackDoesNotQueue(t *testing.T) {
	l := &line{T: t, Door: Door{Max: 1}}
	first, _, second := l.join("ada", 1), l.join("bob", 2), l.join("takeover", 1)
	l.Leave(first, true)
	l.Leave(second, false)
	l.Sweep(time.Now().Add(-time.Minute))
	resumed := l.join("resumed", 1)
	l.Sweep(time.Now().Add(time.Hour))
	l.want("ada in", "bob 1", "takeover in", "resumed in")

	l.Leave(resumed, false)
	l.want()
	l.Sweep(time.Now().Add(holdPlaceFor + time.Second))
	l.want("bob in")
}

func TestTheQueueHasAnEndAndZeroLiftsEveryLimit(t *testing.T) {
	limited, open := &Door{Max: 2}, &line{T: t}
	for i := range 2 + MaxQueue + 1 {
		if _, err := limited.Admit("10.0.0.1:1"); errors.Is(err, ErrFull) != (i == 2+MaxQueue) {
			t.Fatalf("connection %d got %v", i, err)
		}
		if _, err := open.Admit("10.0.0.1:1"); err != nil {
			t.Fatal(err)
		}
		open.join("guest", uint64(i))
		open.want("guest in")
	}
}
