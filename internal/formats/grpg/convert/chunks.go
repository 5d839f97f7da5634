package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/grid"
)

// chunks flattens floor 0 of the zone into GRPG's one tile and one object a cell.
func (ex *exporter) chunks() {
	ex.stacks = map[string]uint16{}
	keys := slices.SortedFunc(maps.Keys(ex.zone.Chunks), func(a, b grid.Chunk) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	for _, k := range keys {
		switch {
		case k.Z != 0:
			ex.losses.add("floors other than 0", fmt.Sprint("floor ", k.Z))
		case min(k.X, k.Y) < 0 || max(k.X, k.Y) > grpg.MaxChunk:
			ex.losses.add("cells whose x or y is below 0 or above 65535", "the chunk at "+k.Cell(0).String())
		default:
			ex.world.Chunks = append(ex.world.Chunks, ex.chunk(k, ex.zone.Chunks[k]))
		}
	}
	if len(ex.world.Chunks) == 0 {
		ex.err = cmp.Or(ex.err, fmt.Errorf("%s: floor 0 has no cell whose x and y are from 0 to 65535, and GRPG holds no others", ex.zone.Source.File))
	}
}

func (ex *exporter) chunk(k grid.Chunk, from *content.Chunk) *grpg.Chunk {
	c := &grpg.Chunk{X: uint16(k.X), Y: uint16(k.Y)}
	objects := ex.objectsOf(from)
	layers := ex.game.Catalog.Zones[ex.zone.Index].Layers
	for _, layer := range layers {
		ex.losses.when(len(layer.Pictures) > 0 || layer.Tint != 0 || layer.Offset != [2]int{}, "a layer's tile objects, image, tint and offset", layer.Name)
	}
	var stack []catalog.TileRef
	for i := range grpg.ChunkCells {
		stack = stack[:0]
		solid, empty := false, true
		for l, cells := range from.Layers {
			if cells == nil || cells[i].Index() == 0 {
				continue
			}
			tile := ex.game.Tiles[cells[i].Index()]
			if empty = false; !layers[l].Above {
				solid = solid && !tile.Bridge || tile.Solid
			}
			if tile.Name != content.SolidTile && tile.Name != content.OpenTile && !layers[l].Hidden {
				stack = append(stack, cells[i])
			}
			ex.losses.when(layers[l].Above, "layers drawn over actors (they become ground)", layers[l].Name)
		}
		c.Tiles[i] = ex.tileFor(stack)
		c.Objects[i] = ex.objectFor(objects[i], solid || empty)
	}
	return c
}

// objectsOf picks each cell's object: the top one, unless a lower one blocks and it does not.
func (ex *exporter) objectsOf(from *content.Chunk) (objects [grpg.ChunkCells]*content.Placement) {
	for _, p := range from.Placements {
		if p.Proto.Kind != catalog.Object {
			ex.losses.add("creatures and items placed on the map", p.Proto.Name)
			continue
		}
		ex.losses.when(p.State != 0 || p.Title != "" || len(p.Vars) > 0, "a placed object's own state, title and variables", p.Proto.Name)
		if lower := objects[p.Cell.Index()]; lower != nil {
			if blocks(lower) && !blocks(p) {
				lower, p = p, lower
			}
			ex.losses.add("a second object on a cell", lower.Proto.Name)
		}
		objects[p.Cell.Index()] = p
	}
	return objects
}

func blocks(p *content.Placement) bool { return p.Proto.States[p.State].Solid }

// objectFor keeps a blocked cell blocked. Only objects block in GRPG, so that may take an invisible one.
func (ex *exporter) objectFor(p *content.Placement, solidGround bool) uint16 {
	if p != nil {
		e, _ := ex.table.Objects.ByName(p.Proto.Name)
		if e.ID != 0 && (!e.Flags.Has(grpg.NoCollide) || !solidGround && !blocks(p)) {
			return e.ID
		}
		ex.losses.add("an object whose id is 0, or that does not block on a cell that does", p.Proto.Name)
	}
	if !solidGround && (p == nil || !blocks(p)) {
		return 0
	}
	if ex.blocker == 0 {
		h := ex.fresh(&ex.table.Objects, "(blocked)")
		texture := ex.art.texture(ids.Entry{Name: h.Name}, 0, blankCell())
		ex.world.Objects = append(ex.world.Objects, grpg.Object{Head: h, Textures: []uint16{texture}})
		ex.blocker = h.ID
	}
	return ex.blocker
}

// tileFor returns the tile that looks like a cell's layers, and makes one if there is none.
func (ex *exporter) tileFor(stack []catalog.TileRef) uint16 {
	if len(stack) == 1 && stack[0] == catalog.RefTile(stack[0].Index()) {
		if e, defined := ex.table.Tiles.ByName(ex.game.Tiles[stack[0].Index()].Name); defined {
			return e.ID
		}
	}
	names := make([]string, len(stack))
	for i, ref := range stack {
		names[i] = ex.game.Tiles[ref.Index()].Name
		if flips := ref - catalog.RefTile(ref.Index()); flips != 0 {
			names[i] += fmt.Sprint("/", flips)
		}
	}
	name := cmp.Or(strings.Join(names, "+"), "(void)")
	id, ok := ex.stacks[name]
	if !ok && ex.err == nil {
		h := ex.fresh(&ex.table.Tiles, name)
		ex.world.Tiles = append(ex.world.Tiles, grpg.Tile{Head: h, Texture: ex.art.texture(ids.Entry{Name: name}, 0, ex.art.stack(stack))})
		ex.losses.when(len(stack) > 0, "layered or flipped tiles (each pile becomes a new tile)", name)
		id, ex.stacks[name] = h.ID, h.ID
	}
	return id
}
