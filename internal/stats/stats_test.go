package stats

import (
	"encoding/json"
	"testing"
	"time"
)

func TestAQuantileIsCloseAndNeverTooLow(t *testing.T) {
	for d := time.Duration(1); d < time.Minute; d += d/7 + 1 {
		var timer Timer
		timer.Add(d)
		if got := timer.Histogram().Quantile(1); got <= d || got > d+max(d/8, time.Microsecond) {
			t.Fatalf("%v is reported as %v", d, got)
		}
	}
}

func TestAReaderSeesOnlyItsOwnSpan(t *testing.T) {
	m := NewMeter("think")
	read := func() (r Report) {
		data, err := json.Marshal(m.Report())
		if err == nil {
			err = json.Unmarshal(data, &r)
		}
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	m.Phases[0].Add(time.Hour)
	m.Steps.Add(5)
	before := read()
	for range 99 {
		m.Phases[0].Add(time.Millisecond)
	}
	m.Phases[0].Add(101 * time.Millisecond)
	m.Steps.Add(2)
	r := read().Since(before)
	h := r.Phases[0].Time
	if r.Steps != 2 || h.Count != 100 || h.Mean() != 2*time.Millisecond || h.Quantile(0.99) != 1024*time.Microsecond || h.Quantile(1) > time.Second {
		t.Errorf("got %d steps, and %+v", r.Steps, h)
	}
	if got := r.Tick.Quantile(0.5) + r.Tick.Mean(); got != 0 {
		t.Errorf("no ticks took %v", got)
	}
}
