package wilderness

import (
	"slices"

	"github.com/holm-engine/holm/game"
)

const (
	// A camp is open ground for campRadius cells round the start. Its climate gives way
	// to the world's by mildRadius, and no creature is made within safeRadius but its own.
	campRadius = 12
	mildRadius = 48
	safeRadius = 24
	// The middle is left clear to build on.
	clearRadius   = 3
	maxCampThings = 64
)

type start struct {
	Biome  string    `required:"true" ref:"biome" doc:"The biome whose ground it has"`
	Water  game.Tile `doc:"The tile of its pond"`
	Things things    `min:"0" max:"64" doc:"How many of each object, item or creature it has"`
	At     game.Origin
}

func (w *Rules) checkStart() {
	if w.Start == nil {
		return
	}
	checkThings(w.Start.At, w.Start.Things, maxCampThings)
	if i := slices.IndexFunc(w.habitats, func(h habitat) bool { return h.name == w.Start.Biome }); i >= 0 {
		w.home = &w.habitats[i]
	}
}

// A camp is the land round the start. A nil one is too far off to matter.
type camp struct {
	*Rules
	x, y int
}

func (w *Rules) campNear(plot game.Plot) *camp {
	x, y, floor := w.origin.Cell()
	left, top, _ := plot.Corner()
	if w.home == nil || floor != 0 || plot.Map() != w.origin.Zone() || max(x-left, left-x, y-top, top-y) > mildRadius+plotSize {
		return nil
	}
	return &camp{w, x, y}
}

func square(dx, dy int) int { return dx*dx + dy*dy }

func (c *camp) within(x, y, radius int) bool {
	return c != nil && square(x-c.x, y-c.y) <= radius*radius
}

func (c *camp) covers(x, y int) bool { return c.within(x, y, campRadius) }

func (c *camp) bars(x, y int, thing game.Proto) bool {
	return thing.IsCreature() && c.within(x, y, safeRadius)
}

// temper draws a climate towards the middle of the home biome's, so that the camp is no disc in a lake.
func (c *camp) temper(x, y int, wild climate) climate {
	if !c.within(x, y, mildRadius) {
		return wild
	}
	for i := range wild {
		mild := (c.home.low[i] + c.home.high[i]) / 2
		wild[i] = mild + (wild[i]-mild)*square(x-c.x, y-c.y)/(mildRadius*mildRadius)
	}
	return wild
}

// pitch adds the pond and the things. Those stand on every other row and column, so each can be walked up to.
func (c *camp) pitch(plot game.Plot) {
	if c == nil {
		return
	}
	roll := func(dx, dy int) int { return plot.Noise(dx, dy, 1, startNoise) }
	ponds := [...][2]int{{7, 1}, {5, 5}, {-1, 7}, {-5, 5}, {-7, -1}, {-5, -5}, {1, -7}, {5, -5}}
	pond := ponds[roll(0, 0)%len(ponds)]
	type spot struct{ dx, dy, roll int }
	var spots []spot
	for dy := -campRadius; dy <= campRadius; dy++ {
		for dx := -campRadius; dx <= campRadius; dx++ {
			shore, d := square(dx-pond[0], dy-pond[1]), square(dx, dy)
			switch {
			case shore <= 5 && c.Start.Water != (game.Tile{}):
				plot.SetTile(c.x+dx, c.y+dy, c.Layer, c.Start.Water)
			case shore > 13 && dx%2 == 0 && dy%2 == 0 && d > clearRadius*clearRadius && d < (campRadius-1)*(campRadius-1):
				spots = append(spots, spot{dx, dy, roll(dx, dy)})
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return a.roll - b.roll })
	for _, thing := range c.Start.Things {
		for _, s := range spots[:thing.Value] {
			plot.Put(c.x+s.dx, c.y+s.dy, thing.Key)
		}
		spots = spots[thing.Value:]
	}
}
