package convert

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
)

const (
	// blockChunks is the side of one block of rows. It keeps lines short enough
	// to edit, and spends no text on the gaps between far-apart chunks.
	blockChunks = 8
	// keyLetters need no escape in a TOML key or a literal string.
	keyLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
)

type cell struct{ x, y int }

// A layer is one of a chunk's two arrays.
type layer struct {
	name  string
	list  *ids.List
	cells func(*grpg.Chunk) *[grpg.ChunkCells]uint16
	// sparse layers have nothing where the id is 0.
	sparse bool
	// keys has the legend's key for each id in use.
	keys map[uint16]string
}

func (im *importer) worldMap(mapTitle string) ([]byte, error) {
	start, ok := im.nearestOpen(cell{})
	if !ok {
		return nil, errors.New("every cell of the maps is blocked, so a player has nowhere to stand")
	}
	layers := []*layer{
		{name: "ground", list: &im.table.Tiles, cells: func(c *grpg.Chunk) *[grpg.ChunkCells]uint16 { return &c.Tiles }},
		{name: "objects", list: &im.table.Objects, cells: func(c *grpg.Chunk) *[grpg.ChunkCells]uint16 { return &c.Objects }, sparse: true},
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, "title = %s\ntile_size = %d\ntick = \"60ms\"\n\n", quote(mapTitle), grpg.CellPixels)
	fmt.Fprintf(&b, "[places]\nstart = [%d, %d]\n\n", start.x, start.y)
	if slices.Contains(im.stock, stockGuide) {
		home, _ := im.nearestOpen(guideHome)
		fmt.Fprintf(&b, "[[thing]]\nid = %[1]q\nis = %[1]q\nat = [%d, %d]\n\n", stockGuide, home.x, home.y)
	}
	width := writeLegend(&b, im.world.Chunks, layers)
	for _, block := range squares(im.world.Chunks) {
		for _, l := range layers {
			l.writeBlock(&b, block, width)
		}
	}
	return b.Bytes(), nil
}

// nearestOpen returns the unblocked cell that is fewest steps from a cell.
func (im *importer) nearestOpen(from cell) (best cell, ok bool) {
	least := 0
	for _, c := range im.world.Chunks {
		for i, id := range c.Objects {
			x, y := c.Cell(i)
			steps := max(x-from.x, from.x-x) + max(y-from.y, from.y-y)
			if ok && steps >= least {
				continue
			}
			if object, _ := im.table.Objects.ByID(id); id == 0 || object.Flags.Has(grpg.NoCollide) {
				best, least, ok = cell{x, y}, steps, true
			}
		}
	}
	return best, ok
}

// writeLegend gives a key to each tile and object in use, and returns the keys' length.
func writeLegend(b *bytes.Buffer, chunks []*grpg.Chunk, layers []*layer) int {
	inUse := 0
	for _, l := range layers {
		l.keys = map[uint16]string{}
		for _, c := range chunks {
			for _, id := range l.cells(c) {
				if id != 0 || !l.sparse {
					l.keys[id] = ""
				}
			}
		}
		inUse += len(l.keys)
	}
	ring := keyRing{width: 1, taken: map[string]bool{}}
	for room := len(keyLetters); room < inUse; room *= len(keyLetters) {
		ring.width++
	}
	b.WriteString("[legend]\n")
	for _, l := range layers {
		for _, id := range slices.Sorted(maps.Keys(l.keys)) {
			e, _ := l.list.ByID(id)
			l.keys[id] = ring.take(e.Name, l.sparse)
			fmt.Fprintf(b, "%q = %q\n", l.keys[id], e.Name)
		}
	}
	return ring.width
}

// A keyRing hands out legend keys of one length.
type keyRing struct {
	width, next int
	taken       map[string]bool
}

// take prefers letters of the name, and capitals for objects, so that the rows can be read.
func (r *keyRing) take(name string, capitals bool) string {
	name = strings.ReplaceAll(name, "_", "")
	if capitals {
		name = strings.ToUpper(name)
	}
	for {
		var key string
		if len(name) >= r.width {
			key, name = name[:r.width], name[1:]
		} else {
			for n := r.next; len(key) < r.width; n /= len(keyLetters) {
				key = string(keyLetters[n%len(keyLetters)]) + key
			}
			r.next++
		}
		if !r.taken[key] {
			r.taken[key] = true
			return key
		}
	}
}

// squares groups chunks into blocks, in order of first appearance.
func squares(chunks []*grpg.Chunk) [][]*grpg.Chunk {
	var groups [][]*grpg.Chunk
	index := map[cell]int{}
	for _, c := range chunks {
		square := cell{int(c.X) / blockChunks, int(c.Y) / blockChunks}
		i, ok := index[square]
		if !ok {
			i, index[square] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

func (l *layer) writeBlock(b *bytes.Buffer, chunks []*grpg.Chunk, width int) {
	var box image.Rectangle
	chunks = slices.DeleteFunc(slices.Clone(chunks), func(c *grpg.Chunk) bool {
		return l.sparse && *l.cells(c) == [grpg.ChunkCells]uint16{}
	})
	for _, c := range chunks {
		x, y := c.Cell(0)
		box = box.Union(image.Rect(x, y, x+grpg.ChunkSize, y+grpg.ChunkSize))
	}
	if box.Empty() {
		return
	}
	line := strings.Repeat(".", box.Dx()*width) + "\n"
	rows := bytes.Repeat([]byte(line), box.Dy())
	for _, c := range chunks {
		for i, id := range l.cells(c) {
			x, y := c.Cell(i)
			copy(rows[(y-box.Min.Y)*len(line)+(x-box.Min.X)*width:], l.keys[id])
		}
	}
	fmt.Fprintf(b, "\n[[layer]]\nname = %q\norigin = [%d, %d]\nrows = '''\n%s'''\n", l.name, box.Min.X, box.Min.Y, rows)
}
