//go:build !js

package panel

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// A chart's drawing is plotWidth by plotHeight, and stretched to fit.
const plotWidth, plotHeight = 600, 100

// A span is how far back charts go, and how long each of their points stands for.
type span struct {
	Name         string
	length, step time.Duration
}

// A period is a span that ends now, as a page has chosen it from some.
type period struct {
	span
	Choices []span
	// start is in seconds since 1970, at a whole step.
	start int64
}

func choosePeriod(name string, choices []span, now time.Time) period {
	s := choices[max(slices.IndexFunc(choices, func(s span) bool { return s.Name == name }), 0)]
	return period{s, choices, now.Truncate(s.step).Add(-s.length).Unix()}
}

func (p period) seconds() int64 { return int64(p.step.Seconds()) }

// blank returns a value for each step, all unknown.
func (p period) blank() []float64 {
	return slices.Repeat([]float64{math.NaN()}, int(p.length/p.step)+1)
}

type series struct {
	Name string
	// values are NaN where nothing is known.
	values []float64
	// Path and Last are set by plot.
	Path, Last string
}

type chart struct {
	Title  string
	Series []series
	// Y labels the rules from the top, and X the start, the middle and the end.
	Y []string
	X []timeLabel
}

type timeLabel struct{ At, Show, Text string }

// plot draws some series on one scale that starts at 0.
func (p period) plot(title string, format func(float64) string, all ...series) chart {
	var most float64
	for _, s := range all {
		for _, value := range s.values {
			if value > most {
				most = value
			}
		}
	}
	top := ceiling(most)
	c := chart{Title: title, Series: all, Y: []string{format(top), format(top / 2), "0"}}
	for i := range all {
		var path strings.Builder
		s, drawing := &all[i], false
		for step, value := range s.values {
			if math.IsNaN(value) {
				drawing = false
				continue
			}
			x, y := float64(step)*plotWidth/float64(len(s.values)-1), plotHeight*(1-max(value, 0)/top)
			if !drawing {
				fmt.Fprintf(&path, "M%.1f %.1f", x, y)
			}
			fmt.Fprintf(&path, "L%.1f %.1f", x, y)
			drawing, s.Last = true, format(value)
		}
		s.Path = path.String()
	}
	show, layout := "clock", "15:04 UTC"
	if p.length >= 7*day {
		show, layout = "date", "Jan 2"
	} else if p.length >= day {
		show, layout = "day", "Mon 15:04 UTC"
	}
	for half := range time.Duration(3) {
		at := time.Unix(p.start, 0).UTC().Add(half * p.length / 2)
		c.X = append(c.X, timeLabel{at.Format(time.RFC3339), show, at.Format(layout)})
	}
	return c
}

// ceiling returns a round number that is not below n, and whose half is whole.
func ceiling(n float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, lead := range []float64{2, 4, 6, 8, 10} {
			if lead*power >= n {
				return lead * power
			}
		}
	}
}
