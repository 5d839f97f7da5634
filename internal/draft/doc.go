// Package draft is a map as the editor sees it: its layers and marks, the edits
// that change them, and what an editor and a server say to each other.
//
// It holds names, never definitions, so a draft outlives a reload. Its text form
// belongs to package mapfile, and sharing one to package studio.
package draft

import (
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

// A Sheet is one chunk of one layer. Its references index [Doc.Names].
type Sheet = [grid.ChunkCells]catalog.TileRef

// A Layer holds a tile, object, item or creature in each of its cells, on every floor.
type Layer struct {
	Name   string                `json:"name"`
	Above  bool                  `json:"above,omitempty"`
	Sheets map[grid.Chunk]*Sheet `json:"-"`
}

// A Kind says what a [Mark] is. Each is also the name of its table in a map's file.
type Kind string

// The kinds of mark.
const (
	Thing  Kind = "thing"
	Place  Kind = "places"
	Portal Kind = "portal"
	Region Kind = "region"
)

// A Mark is something on a map that has properties. What is zero is left to its default.
type Mark struct {
	// ID tells marks apart while a draft is open, and orders them.
	ID   int64     `json:"id"`
	Kind Kind      `json:"kind"`
	At   grid.Cell `json:"at"`
	// Size is a portal's or a region's.
	Size [2]int32 `json:"size,omitzero"`
	// Name is a place's or a region's, or a thing's id.
	Name   string `json:"name,omitempty"`
	To     string `json:"to,omitempty"`
	Is     string `json:"is,omitempty"`
	Title  string `json:"title,omitempty"`
	Facing string `json:"facing,omitempty"`
	State  string `json:"state,omitempty"`
	// Count and Wander are whole numbers, spelled out.
	Count  string `json:"count,omitempty"`
	Wander string `json:"wander,omitempty"`
	Vars   []Var  `json:"vars,omitempty"`
}

// A Var is one of a thing's first variables. Unless it is Text, its value is a whole number, true or false.
type Var struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Text  bool   `json:"text,omitempty"`
}

// Area returns the cells that the mark covers.
func (m Mark) Area() Area { return Area{m.At, max(1, m.Size[0]), max(1, m.Size[1])} }

// Like reports whether two marks differ in nothing but their IDs.
func (m Mark) Like(n Mark) bool {
	return m.At == n.At && m.Size == n.Size && m.Kind == n.Kind && m.words() == n.words() && slices.Equal(m.Vars, n.Vars)
}

func (m Mark) words() [8]string {
	return [...]string{m.Name, m.To, m.Is, m.Title, m.Facing, m.State, m.Count, m.Wander}
}

// An Area is a rectangle of cells on one floor.
type Area struct {
	At   grid.Cell
	W, H int32
}

// Between returns the area that has two cells as corners, on the floor of the first.
func Between(a, b grid.Cell) Area {
	at := grid.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: a.Z}
	return Area{at, max(a.X, b.X) - at.X + 1, max(a.Y, b.Y) - at.Y + 1}
}

// Last returns the bottom right cell.
func (a Area) Last() grid.Cell { return grid.Cell{X: a.At.X + a.W - 1, Y: a.At.Y + a.H - 1, Z: a.At.Z} }

// Size returns how many cells the area has.
func (a Area) Size() int64 { return int64(a.W) * int64(a.H) }

// Has reports whether a cell is in the area.
func (a Area) Has(c grid.Cell) bool { return a.Overlaps(Area{c, 1, 1}) }

// Overlaps reports whether two areas share a cell.
func (a Area) Overlaps(b Area) bool {
	return a.At.Z == b.At.Z && a.At.X < b.At.X+b.W && b.At.X < a.At.X+a.W && a.At.Y < b.At.Y+b.H && b.At.Y < a.At.Y+a.H
}

// Cells yields the area's cells, row by row.
func (a Area) Cells(yield func(grid.Cell) bool) {
	for c := a.At; c.Y < a.At.Y+a.H; c.Y++ {
		for c.X = a.At.X; c.X < a.At.X+a.W; c.X++ {
			if !yield(c) {
				return
			}
		}
	}
}

// Chunks yields the chunks that the area touches.
func (a Area) Chunks(yield func(grid.Chunk) bool) {
	first, last := a.At.Chunk(), a.Last().Chunk()
	for k := first; k.Y <= last.Y && a.W > 0; k.Y++ {
		for k.X = first.X; k.X <= last.X; k.X++ {
			if !yield(k) {
				return
			}
		}
	}
}

// A Doc is a map, or as much of one as an editor has fetched.
type Doc struct {
	Title        string
	TileW, TileH int
	// Names lists what cells hold. It only grows, and starts with "" for nothing.
	Names  []string
	Layers []*Layer
	Marks  map[int64]Mark

	index map[string]catalog.TileRef
	// keeps, if set, is asked before a chunk is painted. One that it turns down is passed over.
	keeps func(grid.Chunk) bool
}

// New returns an empty map.
func New() *Doc {
	return &Doc{TileW: 16, TileH: 16, Names: []string{""}, Marks: map[int64]Mark{}, index: map[string]catalog.TileRef{"": 0}}
}

// Clone returns a copy that shares nothing that edits change.
func (d *Doc) Clone() *Doc {
	c := *d
	c.Names, c.Marks, c.index, c.Layers = slices.Clone(d.Names), maps.Clone(d.Marks), maps.Clone(d.index), nil
	for _, l := range d.Layers {
		sheets := c.AddLayer(l.Name, l.Above).Sheets
		for k, s := range l.Sheets {
			sheets[k] = new(*s)
		}
	}
	return &c
}

// Ref returns how cells refer to a name.
func (d *Doc) Ref(name string) catalog.TileRef {
	ref, known := d.index[name]
	if !known {
		ref = catalog.RefTile(len(d.Names))
		d.Names, d.index[name] = append(d.Names, name), ref
	}
	return ref
}

// Layer returns the layer of a name, or nil.
func (d *Doc) Layer(name string) *Layer {
	if i := slices.IndexFunc(d.Layers, func(l *Layer) bool { return l.Name == name }); i >= 0 {
		return d.Layers[i]
	}
	return nil
}

// AddLayer puts an empty layer on top.
func (d *Doc) AddLayer(name string, above bool) *Layer {
	l := &Layer{name, above, map[grid.Chunk]*Sheet{}}
	d.Layers = append(d.Layers, l)
	return l
}

// At returns what a cell of a layer holds, or "". The layer may be nil.
func (d *Doc) At(l *Layer, c grid.Cell) string {
	if l != nil {
		if s := l.Sheets[c.Chunk()]; s != nil {
			return d.Names[s[c.Index()].Index()]
		}
	}
	return ""
}

// Sheet returns a chunk of the layer, which it makes if need be.
func (l *Layer) Sheet(k grid.Chunk) *Sheet {
	s := l.Sheets[k]
	if s == nil {
		s = new(Sheet)
		l.Sheets[k] = s
	}
	return s
}

// SortedMarks returns the marks in the order in which they were made.
func (d *Doc) SortedMarks() []Mark {
	marks := make([]Mark, 0, len(d.Marks))
	for _, id := range slices.Sorted(maps.Keys(d.Marks)) {
		marks = append(marks, d.Marks[id])
	}
	return marks
}

// Bounds returns the smallest area that holds every cell in use on a floor. It has no size if none is.
func (d *Doc) Bounds(floor int32) (a Area) {
	for _, l := range d.Layers {
		for k, s := range l.Sheets {
			if k.Z != floor || a.Has(k.Cell(0)) && a.Has(k.Cell(grid.ChunkCells-1)) {
				continue
			}
			for i, ref := range s {
				switch c := k.Cell(i); {
				case ref == 0:
				case a.W == 0:
					a = Area{c, 1, 1}
				default:
					last := a.Last()
					a = Between(grid.Cell{X: min(a.At.X, c.X), Y: min(a.At.Y, c.Y), Z: floor}, grid.Cell{X: max(last.X, c.X), Y: max(last.Y, c.Y)})
				}
			}
		}
	}
	return a
}
