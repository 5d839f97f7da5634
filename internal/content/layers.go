package content

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

// A legend says what the keys in a map's rows stand for.
type legend struct {
	// length is how many characters each key has.
	length  int
	symbols map[string]symbol
}

// A symbol is a tile, a prototype, or neither if it stands for nothing or has been reported.
type symbol struct {
	tile  *Tile
	proto *Proto
}

// A spot is where a cell is written in a map's rows.
type spot struct{ line, column int }

func (z *zoneFile) readLegend(n node) legend {
	lg := legend{symbols: map[string]symbol{}}
	for _, entry := range n.members() {
		key := norm.NFC.String(entry.key)
		length := utf8.RuneCountInString(key)
		entry.key = "the legend's " + strconv.Quote(key)
		switch _, repeated := lg.symbols[key]; {
		case length < 1 || length > maxKeyLength:
			entry.fail("the key %.64q has %d characters; use 1 to %d", key, length, maxKeyLength)
		case isBlank(key):
			entry.fail("%q always stands for nothing; choose another key", key)
		case lg.length != 0 && length != lg.length:
			entry.fail("the key %q is not as long as the first; give every key the length %d", key, lg.length)
		case repeated:
			entry.fail("the key %q is in the legend twice; remove one", key)
		default:
			name, _ := z.refer(entry, append([]string{tileKind}, protoKinds...)...)
			lg.length, lg.symbols[key] = length, symbol{z.game.Tile(name), z.game.Proto(name)}
			z.holed = z.holed || name == ""
			continue
		}
		z.holed, lg.symbols[key] = true, symbol{}
	}
	lg.length = max(lg.length, 1)
	return lg
}

func isBlank(key string) bool {
	return strings.Trim(key, ".") == "" || strings.TrimSpace(key) == ""
}

// next splits the first key off a row. A short last one has lost its spaces to an editor.
func (lg legend) next(row string) (key, rest string) {
	end := 0
	for i := range lg.length {
		if end == len(row) {
			if isBlank(row) {
				return row, ""
			}
			return row + strings.Repeat(" ", lg.length-i), ""
		}
		_, size := utf8.DecodeRuneInString(row[end:])
		end += size
	}
	return row[:end], row[end:]
}

func (z *zoneFile) readLayers() {
	lg := z.readLegend(z.root.get("legend"))
	before := len(z.problems)
	blocks := z.root.get("layer").blocks()
	if len(blocks) == 0 && z.Endless == nil && z.root.set() && !z.root.get("layer").is(tomltree.Table) {
		z.root.fail("the map has no layer; add [[layer]] with its rows")
	}
	// Chunks are made with room for every layer, so those are counted first.
	layers := make([]int, len(blocks))
	for i, n := range blocks {
		layers[i] = z.declareLayer(n, i)
	}
	for i, n := range blocks {
		origin := n.get("origin").pair([2]int{}, 1-grid.MaxCoord, grid.MaxCoord-1)
		floor := n.get("floor").integer(0, -grid.MaxFloor, grid.MaxFloor)
		rows := n.need("rows", "'''...'''")
		if rows.want(tomltree.Text, "the rows between ''' and ''', one on each line") && layers[i] >= 0 {
			z.readRows(rows, lg, layers[i], grid.Cell{X: int32(origin[0]), Y: int32(origin[1]), Z: int32(floor)})
		}
	}
	z.holed = z.holed || len(z.problems) > before
}

// declareLayer returns the index of the layer that a block belongs to, or -1.
func (z *zoneFile) declareLayer(n node, block int) int {
	n.table(layerShape)
	name := n.get("name").label("layer_" + strconv.Itoa(block+1))
	above := n.get("above")
	if i := slices.Index(z.Layers, name); i >= 0 {
		if first := z.look.Layers[i].Above; above.boolean(first) != first {
			above.fail("the layer %q began with above = %t; say the same here, or use another name", name, first)
		}
		return i
	}
	if len(z.Layers) == maxLayers {
		n.fail("%q is one layer too many; keep to %d, by giving blocks on other floors the same name", name, maxLayers)
		return -1
	}
	z.addLayer(name, above.boolean(false))
	return len(z.Layers) - 1
}

func (z *zoneFile) readRows(n node, lg legend, layer int, origin grid.Cell) {
	text, line := norm.NFC.String(n.value.Text), n.value.TextLine
	// Spaces after the opening quotes cannot be seen, and must not move the map down a row.
	if first, rest, ok := strings.Cut(text, "\n"); ok && line == n.value.Line && strings.TrimSpace(first) == "" {
		text, line = rest, line+1
	}
	b := brush{zoneFile: z, layer: layer}
	cell := origin
	for row := range strings.Lines(text) {
		at := spot{line: max(line, n.value.Line), column: 1}
		row = strings.TrimRightFunc(row, unicode.IsSpace)
		for cell.X = origin.X; row != ""; cell.X++ {
			var key string
			key, row = lg.next(row)
			if !b.paint(lg.lookUp(z, key, at), cell, at) {
				return
			}
			at.column += lg.length
		}
		cell.Y++
		if line > 0 {
			line++
		}
	}
}

// lookUp reports an unknown key the first time that it is met.
func (lg legend) lookUp(z *zoneFile, key string, at spot) symbol {
	s, known := lg.symbols[key]
	if known || len(z.problems) > maxProblems {
		return s
	}
	lg.symbols[key] = symbol{}
	if strings.Contains(key, "\t") {
		z.problems.add(z.source(at), "column %d has a tab, whose width is unknown; use spaces or dots", at.column)
	} else if !isBlank(key) {
		z.problems.add(z.source(at), "%q in column %d is not in the legend; add it under [legend], or write %q for nothing", key, at.column, strings.Repeat(".", lg.length))
	}
	return s
}

func (z *zoneFile) source(at spot) Source { return Source{z.Source.File, at.line} }

// A brush fills one layer. It keeps the last chunk at hand, since cells come in rows.
type brush struct {
	*zoneFile
	layer int
	last  grid.Chunk
	cells *[grid.ChunkCells]catalog.TileRef
}

// paint puts a symbol on a cell, and returns false if a limit ends the layer.
func (b *brush) paint(s symbol, cell grid.Cell, at spot) bool {
	switch {
	case s == symbol{}:
		return true
	case !cell.Valid():
		b.problems.add(b.source(at), "column %d is at %v; move origin to keep x and y within ±%d", at.column, cell, grid.MaxCoord-1)
		return false
	case s.proto != nil:
		b.place(s.proto, cell, b.source(at))
		return true
	}
	return b.put(catalog.RefTile(s.tile.Index), cell, b.source(at)) && b.climb(s.tile, cell, b.source(at), at.column)
}

func (b *brush) put(ref catalog.TileRef, cell grid.Cell, at Source) bool {
	if b.cells == nil || b.last != cell.Chunk() {
		if c := b.Chunks[cell.Chunk()]; c == nil || c.Layers[b.layer] == nil {
			if b.chunkLayers++; b.chunkLayers > maxChunkLayers {
				b.problems.add(at, "the map's layers cover more than %d chunks in all; split it into zones", maxChunkLayers)
				return false
			}
			b.chunk(cell.Chunk()).Layers[b.layer] = new([grid.ChunkCells]catalog.TileRef)
		}
		b.last, b.cells = cell.Chunk(), b.Chunks[cell.Chunk()].Layers[b.layer]
	}
	b.cells[cell.Index()] = ref
	return true
}

func (b *brush) erase(cell grid.Cell) {
	if c := b.Chunks[cell.Chunk()]; c != nil && c.Layers[b.layer] != nil {
		c.Layers[b.layer][cell.Index()] = 0
	}
}

// climb notes a cell of stairs, to be checked once all floors are there.
func (b *brush) climb(tile *Tile, cell grid.Cell, at Source, column int) bool {
	if tile.Climb == 0 {
		return true
	}
	if len(b.stairs) == maxStairs {
		b.problems.add(at, "the map has more than %d cells of stairs; does %s need its climb?", maxStairs, tile.Name)
		return false
	}
	b.stairs = append(b.stairs, stair{cell, tile, at, column})
	return true
}
