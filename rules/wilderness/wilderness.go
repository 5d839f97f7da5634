// Package wilderness generates endless land from the biomes in defs/.
package wilderness

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/game"
)

// Pack is turned on by packs = ["wilderness"] in holm.toml.
var Pack = game.Pack{Name: "wilderness", Register: func(r *game.Registry) { From(r) }}

const (
	plotSize = 16
	// whole is the range of noise, and the number of cells in which things are counted.
	whole   = 10_000
	percent = whole / 100
	// A border strays up to maxSway cells from its line, in bays of about swaySize.
	maxSway, swaySize = 3, 14
)

// The channels of noise. They are negative, to leave the rest to a game's own generator.
const (
	heightNoise = -1 - iota
	wetNoise
	warmNoise
	thingNoise
	startNoise
	swayXNoise
	swayYNoise
	patchNoise
)

type things = []game.Pair[game.Proto, int]

type settings struct {
	Scale int    `min:"8" max:"100000" doc:"About how many cells a region is across"`
	Layer string `doc:"The layer that gets the tiles"`
	Start *start `doc:"What is certain to be round the place where characters begin"`
	At    game.Origin
}

type biome struct {
	Tile    game.Tile `required:"true" doc:"Its ground"`
	Height  *[2]int   `min:"0" max:"100" doc:"From how low to how high it lies; 0 to 20 is the lowest fifth of the world"`
	Wet     *[2]int   `min:"0" max:"100" doc:"The same for rain"`
	Warm    *[2]int   `min:"0" max:"100" doc:"The same for warmth"`
	Things  things    `min:"0" max:"10000" doc:"How many of each object, item or creature 10,000 cells have"`
	Patches []patch   `doc:"Ponds, groves and fields of ore; the first that covers a cell has it"`
	At      game.Origin
}

type patch struct {
	Tile   game.Tile `doc:"Its ground, if not the biome's"`
	Cover  int       `default:"10" min:"1" max:"100" doc:"The percentage of the biome that it covers"`
	Size   int       `default:"8" min:"2" max:"10000" doc:"About how many cells one is across"`
	Things things    `min:"0" max:"10000" doc:"What it has in place of the biome's things"`
	At     game.Origin
}

// maxPatches keeps a plot within a handler's work.
const maxPatches = 16

// A climate is a cell's height, rain and warmth, each less than whole.
type climate [3]int

// A habitat is a biome with its ranges worked out.
type habitat struct {
	biome
	name      string
	low, high climate
	// channel is that of its first patch. It follows from the name, so that a new biome moves no other's patches.
	channel int
}

// Rules is the pack, for others to build on.
type Rules struct {
	settings
	// habitats are sorted with the narrowest first.
	habitats []habitat
	home     *habitat
	origin   game.Place
}

// From returns a registry's wilderness, and turns the pack on.
func From(r *game.Registry) *Rules {
	return game.Once(r, "wilderness", func(r *game.Registry) *Rules {
		w := &Rules{settings: game.Settings(r, "wilderness", settings{Scale: 96, Layer: "ground"}), origin: r.Start()}
		for _, entry := range game.Entries[biome](r, "biome") {
			w.habitats = append(w.habitats, newHabitat(entry.Name, entry.Value))
		}
		slices.SortStableFunc(w.habitats, func(a, b habitat) int { return cmp.Compare(a.volume(), b.volume()) })
		w.checkStart()
		if len(w.habitats) > 0 {
			r.Generate("", func(plot game.Plot) error { w.Fill(plot); return nil })
		}
		return w
	})
}

func newHabitat(name string, b biome) habitat {
	h := habitat{biome: b, name: name, high: climate{whole, whole, whole}}
	for i, span := range []*[2]int{b.Height, b.Wet, b.Warm} {
		if span == nil {
			continue
		}
		if h.low[i], h.high[i] = span[0]*percent, span[1]*percent; span[0] >= span[1] {
			key := [...]string{"height", "wet", "warm"}[i]
			b.At.Key(key).Complain("%s runs from %d to %d; put the lower number first, as in [20, 60]", key, span[0], span[1])
		}
	}
	for _, letter := range name {
		h.channel = (31*h.channel + int(letter)) % (1 << 20)
	}
	h.channel = patchNoise - maxPatches*h.channel
	if len(b.Patches) > maxPatches {
		b.At.Key("patches").Complain("%s has %d patches; keep to %d", name, len(b.Patches), maxPatches)
	}
	checkThings(b.At, b.Things, whole)
	for _, p := range b.Patches {
		checkThings(p.At, p.Things, whole)
	}
	return h
}

func checkThings(at game.Origin, all things, most int) {
	total := 0
	for _, thing := range all {
		total += thing.Value
	}
	if total > most {
		at.Key("things").Complain("these things add up to %d, and there is room for %d; lower some", total, most)
	}
}

func (h *habitat) volume() int64 {
	v := int64(1)
	for i := range h.low {
		v *= int64(h.high[i] - h.low[i])
	}
	return v
}

// distance is 0 for a climate that the habitat has.
func (h *habitat) distance(c climate) (d int) {
	for i := range c {
		d += max(h.low[i]-c[i], c[i]+1-h.high[i], 0)
	}
	return d
}

// habitatOf returns the narrowest habitat that has a climate, or else the nearest.
func (w *Rules) habitatOf(c climate) *habitat {
	best, least := 0, 3*whole
	for i := 0; i < len(w.habitats) && least > 0; i++ {
		if d := w.habitats[i].distance(c); d < least {
			best, least = i, d
		}
	}
	return &w.habitats[best]
}

// Fill gives a plot on floor 0 the land that the biomes describe. A game's own generator can call it, and then add to it.
func (w *Rules) Fill(plot game.Plot) {
	left, top, floor := plot.Corner()
	if floor != 0 || len(w.habitats) == 0 {
		return
	}
	camp := w.campNear(plot)
	for y := top; y < top+plotSize; y++ {
		for x := left; x < left+plotSize; x++ {
			tile, all := w.cell(plot, x, y, camp)
			plot.SetTile(x, y, w.Layer, tile)
			roll := plot.Noise(x, y, 1, thingNoise)
			for _, thing := range all {
				if roll -= thing.Value; roll < 0 {
					if !camp.bars(x, y, thing.Key) {
						plot.Put(x, y, thing.Key)
					}
					break
				}
			}
		}
	}
	camp.pitch(plot)
}

// cell returns a cell's ground, and what may stand on it.
func (w *Rules) cell(plot game.Plot, x, y int, camp *camp) (game.Tile, things) {
	if camp.covers(x, y) {
		return w.home.Tile, nil
	}
	// A cell takes the climate of one nearby, which makes borders ragged.
	sway := func(channel int) int { return plot.Noise(x, y, swaySize, channel)*(2*maxSway+1)/whole - maxSway }
	u, v := x+sway(swayXNoise), y+sway(swayYNoise)
	c := climate{plot.Noise(u, v, w.Scale, heightNoise), plot.Noise(u, v, w.Scale, wetNoise), plot.Noise(u, v, 3*w.Scale, warmNoise)}
	h := w.habitatOf(camp.temper(u, v, c))
	for i, p := range h.Patches {
		if plot.Noise(x, y, p.Size, h.channel-i) < p.Cover*percent {
			return cmp.Or(p.Tile, h.Tile), p.Things
		}
	}
	return h.Tile, h.Things
}
