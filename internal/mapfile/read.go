// Package mapfile is the text form of a draft: a map in TOML, as docs/maps.md describes it.
//
// Writing patches the text that was read. What was not edited keeps its bytes, so
// comments, the legend and the order stay, and a diff shows only the edit.
package mapfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	byteOrderMark = "\uFEFF"
	maxSheets     = 1 << 19
	maxLayers     = 64
)

// A File is a map's text as it was read.
type File struct {
	sections []section
	rest     string
	// marked and crlf say how the file was saved.
	marked, crlf bool
	base         *draft.Doc
	legend       legend
	blocks       []block
}

// A block is one [[layer]] table.
type block struct {
	layer string
	// area starts at its origin, and holds its rows.
	area draft.Area
	rows []string
	// patched holds the keys of the rows that have changed.
	patched map[int32][]string
}

// Read parses a map. It checks only what it must to find the cells and marks; loading the game checks the rest.
// Name is the file's, for errors.
func Read(name string, data []byte) (*File, *draft.Doc, error) {
	root, faults, _ := tomltree.Parse(data)
	if len(faults) > 0 {
		return nil, nil, fmt.Errorf("%s:%d: %s", name, faults[0].Line, faults[0].Message)
	}
	f := &File{marked: bytes.HasPrefix(data, []byte(byteOrderMark)), crlf: bytes.Contains(data, []byte("\r\n")), base: draft.New()}
	text, _ := tomltree.Clean(data)
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(slices.Clip(text), '\n')
	}
	var err error
	if f.sections, f.rest, err = outline(text); err != nil {
		return nil, nil, fmt.Errorf("%s: a space in it is not an ordinary one (%w); retype the no-break spaces", name, err)
	}
	f.spreadOut(root)
	d := f.base
	d.Title = word(root.Get("title"))
	if size := numbers(root.Get("tile_size")); size[0] > 0 {
		d.TileW, d.TileH = int(size[0]), int(cmp.Or(size[1], size[0]))
	}
	f.legend = readLegend(root.Get("legend"))
	for _, name := range items(root.Get("endless").Get("layers")) {
		if d.Layer(word(name)) == nil && len(d.Layers) < maxLayers {
			d.AddLayer(word(name), false)
		}
	}
	if root.Get("endless") != nil && len(d.Layers) == 0 {
		d.AddLayer("ground", false)
	}
	for i, table := range items(root.Get("layer")) {
		if err := f.readBlock(i, table); err != nil {
			return nil, nil, fmt.Errorf("%s:%d: %w", name, table.Line, err)
		}
	}
	for _, kind := range kinds {
		for i, table := range items(root.Get(string(kind))) {
			m := readMark(kind, table)
			m.ID = markID(kind, i)
			d.Marks[m.ID] = m
		}
	}
	if err := f.checkHeaders(root); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, d.Clone(), nil
}

var kinds = []draft.Kind{draft.Place, draft.Portal, draft.Region, draft.Thing}

// markID names the marks of a file by their kind and order.
func markID(kind draft.Kind, i int) int64 { return int64(slices.Index(kinds, kind)+1)<<32 | int64(i) }

// spreadOut gives headers to the tables that the top of the file sets inline, so that all are patched alike.
func (f *File) spreadOut(root *tomltree.Value) {
	for _, key := range []string{"places", "legend", "layer", "portal", "region", "thing"} {
		if !slices.ContainsFunc(f.sections[0].lines, func(l statement) bool { return l.key == key }) {
			continue
		}
		f.sections[0].set(key, "")
		header, tables := "[["+key+"]]", items(root.Get(key))
		if root.Get(key).Kind != tomltree.List {
			header, tables = "["+key+"]", []*tomltree.Value{root.Get(key)}
		}
		for _, table := range tables {
			s := newSection(header)
			for _, member := range table.Items {
				s.set(member.Key, spell(member))
			}
			f.sections = append(f.sections, s)
		}
	}
}

// checkHeaders makes sure that the sections are the tables that were read, one for one.
func (f *File) checkHeaders(root *tomltree.Value) error {
	for _, key := range []string{"layer", "portal", "region", "thing"} {
		if v := root.Get(key); v != nil && v.Kind != tomltree.List {
			return fmt.Errorf("[%s] needs two brackets; write [[%s]]", key, key)
		}
	}
	for _, key := range []string{"places", "legend"} {
		v, i := root.Get(key), slices.IndexFunc(f.sections, func(s section) bool { return s.name == key })
		if v != nil && (v.Kind != tomltree.Table || i < 0 || len(f.sections[i].lines) != len(v.Items)) {
			return fmt.Errorf("[%s] is not a plain table; write it once, with one entry on each line", key)
		}
	}
	return nil
}

func spell(v *tomltree.Value) string {
	if v.Kind == tomltree.Text && v.Key == "rows" {
		return rowsText(rowsOf(v))
	}
	return v.Spell()
}

func items(v *tomltree.Value) []*tomltree.Value {
	if v == nil {
		return nil
	}
	return v.Items
}

func word(v *tomltree.Value) string {
	switch {
	case v == nil:
		return ""
	case v.Kind == tomltree.Int:
		return strconv.FormatInt(v.Int, 10)
	}
	return strings.TrimSpace(v.Text)
}

// numbers reads a number or a list of them. Those that it lacks are 0.
func numbers(v *tomltree.Value) (n [3]int32) {
	list := items(v)
	if v != nil && v.Kind == tomltree.Int {
		list = []*tomltree.Value{v}
	}
	for i, item := range list[:min(len(list), len(n))] {
		n[i] = int32(max(-grid.MaxCoord, min(grid.MaxCoord, item.Int)))
	}
	return n
}

func readMark(kind draft.Kind, table *tomltree.Value) draft.Mark {
	get := func(key string) string { return word(table.Get(key)) }
	m, at := draft.Mark{Kind: kind}, numbers(table.Get("at"))
	switch size := numbers(table.Get("size")); kind {
	case draft.Place:
		m.Name, at = table.Key, numbers(table)
	case draft.Portal:
		m.To, m.Size = get("to"), [2]int32(size[:2])
	case draft.Region:
		m.Name, m.Size = get("name"), [2]int32(size[:2])
	case draft.Thing:
		m.Name, m.Is, m.Title, m.Facing = get("id"), get("is"), get("title"), get("facing")
		m.State, m.Count, m.Wander = get("state"), get("count"), get("wander")
		for _, v := range items(table.Get("vars")) {
			if v.Kind == tomltree.Text {
				m.Vars = append(m.Vars, draft.Var{Name: v.Key, Value: v.Text, Text: true})
			} else {
				m.Vars = append(m.Vars, draft.VarOf(v.Key, word(v)))
			}
		}
	}
	m.At = grid.Cell{X: at[0], Y: at[1], Z: at[2]}
	return m
}

func rowsOf(v *tomltree.Value) (rows []string) {
	if v == nil {
		return nil
	}
	text := norm.NFC.String(v.Text)
	if first, rest, ok := strings.Cut(text, "\n"); ok && v.TextLine == v.Line && strings.TrimSpace(first) == "" {
		text = rest
	}
	for row := range strings.Lines(text) {
		rows = append(rows, strings.TrimSuffix(row, "\n"))
	}
	return rows
}

func (f *File) readBlock(index int, table *tomltree.Value) error {
	d, origin := f.base, numbers(table.Get("origin"))
	b := block{layer: "layer_" + strconv.Itoa(index+1), rows: rowsOf(table.Get("rows"))}
	if name := table.Get("name"); name != nil {
		b.layer = word(name)
	}
	b.area = draft.Area{At: grid.Cell{X: origin[0], Y: origin[1], Z: numbers(table.Get("floor"))[0]}, H: int32(len(b.rows))}
	l := d.Layer(b.layer)
	if l == nil {
		l = d.AddLayer(b.layer, word(table.Get("above")) == "true")
	}
	refs, sheets := map[string]catalog.TileRef{}, 0
	for key, name := range f.legend.names {
		refs[key] = d.Ref(name)
	}
	for _, l := range d.Layers {
		sheets += len(l.Sheets)
	}
	var sheet *draft.Sheet
	var last grid.Chunk
	var keys []string
	for y, row := range b.rows {
		keys = f.legend.split(keys[:0], row)
		b.area.W = max(b.area.W, int32(len(keys)))
		for x, key := range keys {
			ref, known := refs[key]
			if !known {
				if refs[key] = 0; !blank(key) {
					return fmt.Errorf("%q in row %d of this layer is not in the legend; add it under [legend]", key, y+1)
				}
			}
			if c := (grid.Cell{X: b.area.At.X + int32(x), Y: b.area.At.Y + int32(y), Z: b.area.At.Z}); ref != 0 {
				if sheet == nil || c.Chunk() != last {
					if last = c.Chunk(); l.Sheets[last] == nil {
						sheets++
					}
					sheet = l.Sheet(last)
				}
				sheet[c.Index()] = ref
			}
			if sheets > maxSheets || len(d.Layers) > maxLayers {
				return fmt.Errorf("the map has more than %d layers or %d chunks in them; split it into zones", maxLayers, maxSheets)
			}
		}
	}
	f.blocks = append(f.blocks, b)
	return nil
}

func blank(key string) bool { return strings.Trim(key, ".") == "" || strings.TrimSpace(key) == "" }

// split appends a row's keys. A short last one has lost its spaces to an editor.
func (lg *legend) split(keys []string, row string) []string {
	for row = strings.TrimRightFunc(row, unicode.IsSpace); row != ""; {
		end, n := 0, 0
		for ; n < lg.length && end < len(row); n++ {
			_, size := utf8.DecodeRuneInString(row[end:])
			end += size
		}
		key := row[:end]
		if n < lg.length {
			if key += strings.Repeat(" ", lg.length-n); blank(row) {
				key = lg.nothing()
			}
		}
		keys, row = append(keys, key), row[end:]
	}
	return keys
}
