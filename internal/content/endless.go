package content

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	defaultEdge = 1_000_000
	// maxEdge leaves room to look past it without leaving the coordinates.
	minEdge, maxEdge = grid.ChunkSize, 16_000_000
)

// Endless describes a map whose land is generated as it is needed. What its file draws lies on top.
type Endless struct {
	Source Source
	Seed   int64
	// Limit is the greatest X and Y, in both directions.
	Limit int32
}

var endlessShape = recordOf(
	key("seed", between(0, math.MaxInt64), "Each seed gives other land. Default: 0."),
	key("layers", upTo(maxLayers, aText), `The layers that the generator and play can put tiles on, in drawing order. Default: ["ground"].`),
	key("limit", between(minEdge, maxEdge), "Cells from [0, 0] to the edge of the world. Default: 1,000,000."),
)

// Inside reports whether a cell is within the map's coordinate limit.
func (m *Map) Inside(c grid.Cell) bool {
	return c.Valid() && (m.Endless == nil || max(c.X, -c.X, c.Y, -c.Y) <= m.Endless.Limit)
}

func (z *zoneFile) readEndless(n node) {
	if !n.set() {
		return
	}
	n.table(endlessShape)
	z.Endless = &Endless{n.at, n.get("seed").number(0, 0, math.MaxInt64), int32(n.get("limit").integer(defaultEdge, minEdge, maxEdge))}
	for _, layer := range n.get("layers").list(`a list of names, such as ["ground", "floor"]`, maxLayers) {
		if name := layer.label(""); slices.Contains(z.Layers, name) {
			layer.fail("the layer %q is listed twice; remove one", name)
		} else if name != "" {
			z.addLayer(name, false)
		}
	}
	if len(z.Layers) == 0 {
		z.addLayer("ground", false)
	}
}

func (z *zoneFile) addLayer(name string, above bool) {
	z.Layers = append(z.Layers, name)
	z.look.Layers = append(z.look.Layers, catalog.Layer{Name: name, Above: above})
}
