package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

// The limits of an edit and of a draft.
const (
	// MaxCells is how many cells one edit may paint.
	MaxCells = 1 << 18
	// MaxChanges is how many marks one edit may change.
	MaxChanges = 4096

	maxLayers    = 64
	maxSheets    = 1 << 18
	maxNames     = 1<<16 - 1
	maxMarks     = 1 << 20
	maxSide      = 4096
	maxVars      = 64
	maxNameBytes = 64
	maxWordBytes = 256
	maxTextBytes = 4096
)

// An Edit is a change to a map. Its parts apply in order.
type Edit struct {
	// Layers are made, or moved above or below actors.
	Layers []Layer  `json:"layers,omitempty"`
	Paints []Paint  `json:"paints,omitempty"`
	Marks  []Change `json:"marks,omitempty"`
	// Drop names layers to take away if they are empty. Only undoing asks for it.
	Drop []string `json:"drop,omitempty"`
}

// A Paint puts one name, or nothing, in cells of a layer.
type Paint struct {
	Layer string `json:"layer"`
	Name  string `json:"name"`
	// Over, if set, spares the cells that hold anything else.
	Over *string `json:"over,omitempty"`
	Runs []Run   `json:"runs"`
}

// A Run is the X, Y and floor of a cell, and how many cells go rightwards from it.
type Run [4]int32

// Add includes a cell, if it is within the world's limits.
func (p *Paint) Add(c grid.Cell) {
	if n := len(p.Runs) - 1; !c.Valid() {
		return
	} else if n >= 0 && p.Runs[n][0]+p.Runs[n][3] == c.X && p.Runs[n][1] == c.Y && p.Runs[n][2] == c.Z {
		p.Runs[n][3]++
		return
	}
	p.Runs = append(p.Runs, Run{c.X, c.Y, c.Z, 1})
}

// Put adds a cell to the edit's paint of that layer and name.
func (e *Edit) Put(layer, name string, c grid.Cell) {
	for i := len(e.Paints) - 1; i >= 0; i-- {
		if p := &e.Paints[i]; p.Name == name && p.Layer == layer {
			p.Add(c)
			return
		}
	}
	e.Paints = append(e.Paints, Paint{Layer: layer, Name: name})
	e.Paints[len(e.Paints)-1].Add(c)
}

// A Change makes, alters or removes a mark. It does nothing if no mark is still like Was.
type Change struct {
	Was *Mark `json:"was,omitempty"`
	Now *Mark `json:"now,omitempty"`
}

// Weight measures the memory that an edit takes. An empty edit has none.
func (e Edit) Weight() int {
	n := len(e.Layers) + len(e.Drop) + 32*len(e.Marks)
	for _, p := range e.Paints {
		n += 4 + len(p.Runs)
	}
	return n
}

// Check says why an edit from an editor cannot be applied, in a sentence for the builder.
func (d *Doc) Check(e Edit) error {
	var cells int64
	sheets := 0
	for _, l := range d.Layers {
		sheets += len(l.Sheets)
	}
	adds := len(e.Layers) > 0
	for _, l := range e.Layers {
		if l.Name == "" || l.Name != strings.TrimSpace(l.Name) || len(l.Name) > maxNameBytes || strings.ContainsFunc(l.Name, unicode.IsControl) {
			return Refuse("A layer's name has 1 to %d bytes, on one line.", maxNameBytes)
		}
		if d.Layer(l.Name) == nil && len(d.Layers)+len(e.Layers) > maxLayers {
			return Refuse("A map has at most %d layers.", maxLayers)
		}
	}
	touched := map[grid.Chunk]bool{}
	for _, p := range e.Paints {
		if d.Layer(p.Layer) == nil && !slices.ContainsFunc(e.Layers, func(l Layer) bool { return l.Name == p.Layer }) {
			return Refuse("The layer %.64q is gone. Choose another.", p.Layer)
		}
		if len(p.Name) > maxWordBytes {
			return tooLong(p.Name)
		}
		adds = adds || p.Name != ""
		clear(touched)
		for _, r := range p.Runs {
			row := Area{grid.Cell{X: r[0], Y: r[1], Z: r[2]}, r[3], 1}
			if cells += int64(max(1, r[3])); cells > MaxCells {
				return ErrTooLarge
			}
			if row.W < 1 || !row.At.Valid() || !row.Last().Valid() {
				return errOutside
			}
			for k := range row.Chunks {
				touched[k] = true
			}
		}
		sheets += len(touched)
	}
	switch {
	case len(e.Drop) > 0:
		return Refuse("Layers are removed in the map's file.")
	case len(e.Marks) > MaxChanges:
		return Refuse("One edit changes at most %d things. Take a smaller area.", MaxChanges)
	case adds && (sheets > maxSheets || len(d.Names)+len(e.Paints) > maxNames), len(d.Marks)+len(e.Marks) > maxMarks+MaxChanges:
		return Refuse("This map is as large as one can be. Go on in a new zone.")
	}
	for _, c := range e.Marks {
		if c.Now != nil {
			if err := c.Now.check(); err != nil {
				return err
			}
		}
	}
	return nil
}

// ErrTooLarge refuses an edit of more than [MaxCells].
var ErrTooLarge = Refuse("One edit paints at most %d cells, such as 512×512. Take a smaller area.", MaxCells)

var errOutside = Refuse("That is outside the world. Keep X and Y within ±%d, and floors within ±%d.", grid.MaxCoord-1, grid.MaxFloor)

func tooLong(word string) error {
	return Refuse("%.20q… is too long. Keep to %d bytes.", word, maxWordBytes)
}

// A Refusal is a sentence for the builder.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse makes a [Refusal].
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

func (m Mark) check() error {
	switch a := m.Area(); {
	case !slices.Contains([]Kind{Thing, Place, Portal, Region}, m.Kind):
		return Refuse("A map has no %.64q.", m.Kind)
	case min(m.Size[0], m.Size[1]) < 0 || max(a.W, a.H) > maxSide:
		return Refuse("A side has 1 to %d cells.", maxSide)
	case !m.At.Valid() || !a.Last().Valid():
		return errOutside
	case len(m.Vars) > maxVars:
		return Refuse("A thing has at most %d variables.", maxVars)
	}
	for _, word := range m.words() {
		if len(word) > maxWordBytes {
			return tooLong(word)
		}
	}
	for _, number := range []string{m.Count, m.Wander} {
		if number != "" && !whole(number) {
			return Refuse("%q is not a whole number.", number)
		}
	}
	for _, v := range m.Vars {
		if v.Name == "" || len(v.Name) > maxNameBytes || len(v.Value) > maxTextBytes {
			return Refuse("A variable's name has 1 to %d bytes, and its text at most %d.", maxNameBytes, maxTextBytes)
		}
		if !v.Text && VarOf(v.Name, v.Value) != v {
			return Refuse("%s is not a whole number, true or false.", v.Name)
		}
	}
	return nil
}

func whole(text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == text
}

// VarOf reads a value as typed: a whole number, true, false, or else text. Quotes around it make anything text.
func VarOf(name, typed string) Var {
	if text, err := strconv.Unquote(typed); err == nil && typed[0] == '"' {
		return Var{name, text, true}
	}
	return Var{name, typed, !whole(typed) && typed != "true" && typed != "false"}
}

// Typed is the inverse of [VarOf].
func (v Var) Typed() string {
	if v.Text && (VarOf(v.Name, v.Value) != v || strings.ContainsFunc(v.Value, unicode.IsControl)) {
		return strconv.Quote(v.Value)
	}
	return v.Value
}

// Apply makes an edit. It returns what that really changed, and an edit which takes
// it back but spares whatever has been changed again since.
func (d *Doc) Apply(e Edit) (done, undo Edit) {
	for _, want := range e.Layers {
		switch l := d.Layer(want.Name); {
		case l == nil:
			d.AddLayer(want.Name, want.Above)
			undo.Drop = append(undo.Drop, want.Name)
		case l.Above != want.Above:
			undo.Layers = append(undo.Layers, Layer{Name: l.Name, Above: l.Above})
			l.Above = want.Above
		default:
			continue
		}
		done.Layers = append(done.Layers, want)
	}
	for _, p := range e.Paints {
		if painted, back := d.paint(p); len(back) > 0 {
			done.Paints, undo.Paints = append(done.Paints, painted), append(undo.Paints, back...)
		}
	}
	for _, c := range e.Marks {
		if c, ok := d.change(c); ok {
			done.Marks, undo.Marks = append(done.Marks, c), append(undo.Marks, Change{c.Now, c.Was})
		}
	}
	for _, name := range e.Drop {
		if l := d.Layer(name); l != nil && l.empty() {
			d.Layers = slices.DeleteFunc(d.Layers, func(k *Layer) bool { return k == l })
			done.Drop, undo.Layers = append(done.Drop, name), append(undo.Layers, Layer{Name: name, Above: l.Above})
		}
	}
	slices.Reverse(undo.Layers)
	slices.Reverse(undo.Paints)
	slices.Reverse(undo.Marks)
	return done, undo
}

func (l *Layer) empty() bool {
	for _, s := range l.Sheets {
		if *s != (Sheet{}) {
			return false
		}
	}
	return true
}

func (d *Doc) paint(p Paint) (done Paint, undo []Paint) {
	l, ref := d.Layer(p.Layer), d.Ref(p.Name)
	if l == nil {
		return done, nil
	}
	done = Paint{Layer: p.Layer, Name: p.Name}
	byOld := map[catalog.TileRef]int{}
	for _, r := range p.Runs {
		for c := range (Area{grid.Cell{X: r[0], Y: r[1], Z: r[2]}, r[3], 1}).Cells {
			old := d.At(l, c)
			if old == p.Name || p.Over != nil && old != *p.Over || d.keeps != nil && !d.keeps(c.Chunk()) {
				continue
			}
			cell := &l.Sheet(c.Chunk())[c.Index()]
			i, met := byOld[*cell]
			if !met {
				i, undo = len(undo), append(undo, Paint{Layer: p.Layer, Name: old, Over: &p.Name})
				byOld[*cell] = i
			}
			*cell = ref
			undo[i].Add(c)
			done.Add(c)
		}
	}
	return done, undo
}

func (d *Doc) change(c Change) (done Change, ok bool) {
	if c.Was != nil {
		old, found := d.find(*c.Was)
		if !found || c.Now != nil && (c.Now.Like(old) || c.Now.Kind != old.Kind) {
			return done, false
		}
		done.Was = &old
		delete(d.Marks, old.ID)
	}
	if c.Now != nil {
		now := *c.Now
		if done.Was != nil {
			now.ID = done.Was.ID
		}
		for d.Marks[now.ID].Kind != "" {
			now.ID++
		}
		done.Now, d.Marks[now.ID] = &now, now
	}
	return done, c != Change{}
}

// find looks beyond a mark's ID, which is new each time that its file is read.
func (d *Doc) find(want Mark) (Mark, bool) {
	if m := d.Marks[want.ID]; m.Kind != "" && m.Like(want) {
		return m, true
	}
	for _, m := range d.Marks {
		if m.At == want.At && m.Like(want) {
			return m, true
		}
	}
	return Mark{}, false
}

// Flood returns the edit that gives a name to all cells which are joined to one and
// hold the same on a layer. It ends where no layer has anything, unless it starts there.
func (d *Doc) Flood(layer, name string, from grid.Cell) (Edit, error) {
	l := d.Layer(layer)
	mapped := func(c grid.Cell) bool {
		return slices.ContainsFunc(d.Layers, func(l *Layer) bool { return d.At(l, c) != "" })
	}
	old, inside := d.At(l, from), mapped(from)
	seen := map[grid.Chunk]*[grid.ChunkCells]bool{}
	open := func(c grid.Cell) bool {
		s := seen[c.Chunk()]
		return c.Valid() && (s == nil || !s[c.Index()]) && d.At(l, c) == old && (old != "" || mapped(c) == inside)
	}
	p, cells := Paint{Layer: layer, Name: name}, 0
	for seeds := []grid.Cell{from}; len(seeds) > 0; {
		c := seeds[len(seeds)-1]
		if seeds = seeds[:len(seeds)-1]; !open(c) {
			continue
		}
		for n := 0; n <= MaxCells && open(c.Step(grid.Left)); n++ {
			c.X--
		}
		for ; open(c); c.X++ {
			if cells++; cells > MaxCells {
				return Edit{}, Refuse("This area is open, or has more than %d cells. Close it off first, or draw a rectangle.", MaxCells)
			}
			if seen[c.Chunk()] == nil {
				seen[c.Chunk()] = new([grid.ChunkCells]bool)
			}
			seen[c.Chunk()][c.Index()] = true
			p.Add(c)
			seeds = append(seeds, c.Step(grid.Up), c.Step(grid.Down))
		}
	}
	return Edit{Paints: []Paint{p}}, nil
}
