package content

import (
	"image"

	"github.com/holm-engine/holm/internal/grid"
)

// A Region is a named set of a map's cells.
type Region struct {
	Zone, Name string
	Parts      []RegionPart
	// bounds holds all parts, on whichever floor.
	bounds image.Rectangle
}

// A RegionPart is a rectangle of cells.
type RegionPart struct {
	image.Rectangle
	Floor int32
}

// Has reports whether a cell is in the region.
func (r *Region) Has(c grid.Cell) bool {
	at := image.Pt(int(c.X), int(c.Y))
	if !at.In(r.bounds) {
		return false
	}
	for _, part := range r.Parts {
		if part.Floor == c.Z && at.In(part.Rectangle) {
			return true
		}
	}
	return false
}

func (z *zoneFile) readRegion(n node) {
	n.table(regionShape)
	name := n.need("name", `"market"`).name()
	size := n.get("size").pair(oneCell, 1, grid.MaxCoord)
	if c, placed := n.need("at", "[12, 9]").cell(); placed && name != "" {
		z.addRegion(n, name, RegionPart{image.Rect(0, 0, size[0], size[1]).Add(image.Pt(int(c.X), int(c.Y))), c.Z})
	}
}

func (z *zoneFile) addRegion(n node, name string, part RegionPart) {
	if z.regionParts++; z.regionParts > maxRegionParts {
		n.fail("the map's regions have more than %d rectangles; make them simpler", maxRegionParts)
		return
	}
	r := z.Regions[name]
	if r == nil {
		r = &Region{Zone: z.Name, Name: name}
		z.Regions[name] = r
	}
	r.Parts, r.bounds = append(r.Parts, part), r.bounds.Union(part.Rectangle)
}
