//go:build linux

package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A panel is a titled group of bars on one scale.
type panel struct {
	title string
	bars  []bar
}

type bar struct {
	who   contender
	value float64
}

// panels returns the comparisons for which there are figures.
func (b *bench) panels() []panel {
	all := []panel{
		{title: fmt.Sprintf("Town of %s: µs of CPU per step (less is better)", commas(b.town))},
		{title: "Town: players held"},
		{title: "Crowd in one chunk: players held"},
	}
	for _, who := range []contender{classic, native, yardstick, colyseus} {
		for i, value := range []float64{
			b.costs[who].value.cost, float64(b.limits[contest{who, town}].value.held), float64(b.limits[contest{who, crowd}].value.held),
		} {
			if value > 0 {
				all[i].bars = append(all[i].bars, bar{who, value})
			}
		}
	}
	return slices.DeleteFunc(all, func(p panel) bool { return p.bars == nil })
}

// chart draws panels as SVG. It has a background of its own, so that it can be read on a dark page.
func chart(panels []panel) string {
	const width, left, longest, line = 640, 124, 450, 24
	var body strings.Builder
	y := 4
	for _, p := range panels {
		y += line + 4
		fmt.Fprintf(&body, `<text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y, p.title)
		most := 0.0
		for _, b := range p.bars {
			most = max(most, b.value)
		}
		for _, b := range p.bars {
			y += line
			length, colour := int(longest*b.value/most), "#a3abb5"
			if b.who == classic || b.who == native {
				colour = "#2f8552"
			}
			fmt.Fprintf(&body, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y, b.who)
			fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%d" height="17" fill="%s"/>`, left, y-13, length, colour)
			fmt.Fprintf(&body, `<text x="%d" y="%d">%s</text>`+"\n", left+length+6, y, commas(int(math.Round(b.value))))
		}
		y += 10
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="%[1]d" height="%[2]d" rx="6" fill="#fff"/>
%s</svg>
`, width, y+10, body.String())
}
