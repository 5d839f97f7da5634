package mapfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// square is the side of a new block, and how far right of an old one or below it a cell may be and still join it.
const square = 32

// patchBlocks returns the file's blocks and then any new ones, holding d's cells. It also returns the names that it wrote.
func (f *File) patchBlocks(d *draft.Doc) (blocks []*block, used map[string]bool) {
	used = map[string]bool{}
	for _, b := range f.blocks {
		blocks = append(blocks, &b)
	}
	for _, l := range d.Layers {
		var before map[grid.Chunk]*draft.Sheet
		if old := f.base.Layer(l.Name); old != nil {
			before = old.Sheets
		}
		sheetOf := func(k grid.Chunk) *draft.Sheet { return cmp.Or(before[k], &draft.Sheet{}) }
		changed := maps.Clone(l.Sheets)
		maps.DeleteFunc(changed, func(k grid.Chunk, s *draft.Sheet) bool { return *s == *sheetOf(k) })
		for _, k := range slices.SortedFunc(maps.Keys(changed), chunkOrder) {
			whole, old := draft.Area{At: k.Cell(0), W: grid.ChunkSize, H: grid.ChunkSize}, sheetOf(k)
			near := slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return b.layer != l.Name || !b.reach().Overlaps(whole) })
			for i, ref := range changed[k] {
				if ref == old[i] {
					continue
				}
				c, name := k.Cell(i), d.Names[ref.Index()]
				used[name] = true
				if !f.put(near, c, name) {
					b := &block{layer: l.Name, area: draft.Area{At: grid.Cell{X: max(c.X&-square, 1-grid.MaxCoord), Y: max(c.Y&-square, 1-grid.MaxCoord), Z: c.Z}}}
					blocks, near = append(blocks, b), append(near, b)
					f.put(near, c, name)
				}
			}
		}
		// A new layer is only known by its blocks.
		if old := f.base.Layer(l.Name); (old == nil || old.Above != l.Above) && !slices.ContainsFunc(blocks, func(b *block) bool { return b.layer == l.Name }) {
			blocks = append(blocks, &block{layer: l.Name})
		}
	}
	return blocks, used
}

func chunkOrder(a, b grid.Chunk) int {
	return cmp.Or(cmp.Compare(b.Z, a.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

func (b *block) reach() draft.Area {
	return draft.Area{At: b.area.At, W: b.area.W + square, H: b.area.H + square}
}

// put writes a cell into the last block that holds it, or else one that can grow to, and
// clears it in the rest. It reports whether there was one.
func (f *File) put(near []*block, c grid.Cell, name string) bool {
	var home *block
	for _, b := range near {
		if b.area.Has(c) {
			home = b
			b.set(&f.legend, c, f.legend.nothing())
		}
	}
	for _, b := range near {
		if home == nil && b.reach().Has(c) {
			home = b
		}
	}
	if home != nil && name != "" {
		home.set(&f.legend, c, f.legend.key(name))
	}
	return home != nil
}

func (b *block) set(lg *legend, c grid.Cell, key string) {
	x, y := int(c.X-b.area.At.X), c.Y-b.area.At.Y
	keys, patched := b.patched[y]
	if !patched && int(y) < len(b.rows) {
		keys = lg.split(nil, b.rows[y])
	}
	if blank(key) && (x >= len(keys) || blank(keys[x])) {
		return
	}
	for len(keys) <= x {
		keys = append(keys, lg.nothing())
	}
	if b.patched == nil {
		b.patched = map[int32][]string{}
	}
	keys[x], b.patched[y] = key, keys
}

// text returns the block's rows as a TOML value.
func (b *block) text(lg *legend) string {
	rows := slices.Clone(b.rows)
	for y, keys := range b.patched {
		for len(rows) <= int(y) {
			rows = append(rows, lg.nothing())
		}
		rows[y] = strings.Join(keys, "")
	}
	return rowsText(rows)
}

func rowsText(rows []string) string {
	quotes := "'''"
	if slices.ContainsFunc(rows, func(row string) bool {
		return strings.Contains(row, quotes) || strings.ContainsFunc(row, unicode.IsControl)
	}) {
		quotes, rows = `"""`, slices.Clone(rows)
		for i := range rows {
			rows[i] = tomltree.Escape(rows[i])
		}
	}
	return strings.Join(slices.Concat([]string{quotes}, rows, []string{quotes}), "\n")
}
