package edit

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const maxBrush = 32

// A tool is what a press on the map does.
type tool struct {
	id, title, hint string
	key             ebiten.Key
	icon            image.Image
	// sized says that the brush's size applies, and makes names the mark that it makes.
	sized bool
	makes draft.Kind
}

var (
	moveTool      = &tool{"move", "Move", "Click a thing or a mark to see its properties. Drag to move it.", ebiten.KeyV, arrowIcon, false, ""}
	selectTool    = &tool{"select", "Select", "Drag over an area, and then copy, cut or delete all its layers.", ebiten.KeyM, selectIcon, false, ""}
	brushTool     = &tool{"brush", "Brush", "Paint with the palette's choice. [ and ] change the size.", ebiten.KeyB, brushIcon, true, ""}
	rectangleTool = &tool{"rectangle", "Rectangle", "Drag to fill a rectangle. Shift draws only its edge.", ebiten.KeyR, rectangleIcon, false, ""}
	fillTool      = &tool{"fill", "Fill", "Replace all that is alike and joined, on this layer.", ebiten.KeyF, fillIcon, false, ""}
	eraserTool    = &tool{"eraser", "Eraser", "Clear this layer. Shift clears every layer, and things.", ebiten.KeyE, eraserIcon, true, ""}
	pickerTool    = &tool{"picker", "Picker", "Take up what you click, and its layer. So does a right click.", ebiten.KeyI, pickerIcon, false, ""}
	collisionTool = &tool{"collision", "Collision", "Paint cells that block; with Shift, cells that do not. Start on one to clear.", ebiten.KeyC, collisionIcon, true, ""}
	placeTool     = &tool{"place", "Place", "Click to name a cell, for portals and scripts to lead to.", ebiten.KeyL, placeIcon, false, draft.Place}
	portalTool    = &tool{"portal", "Portal", "Drag over the cells of a portal, and then choose where it leads.", ebiten.KeyO, portalIcon, false, draft.Portal}
	regionTool    = &tool{"region", "Region", "Drag over an area to name it for scripts.", ebiten.KeyN, regionIcon, false, draft.Region}
	panTool       = &tool{"pan", "Pan", "Drag the map. So do Space and the right and middle buttons.", ebiten.KeyH, panIcon, false, ""}

	tools = [][]*tool{
		{moveTool, selectTool, panTool},
		{brushTool, rectangleTool, fillTool, eraserTool, pickerTool, collisionTool},
		{placeTool, portalTool, regionTool},
	}
)

// A hand is the tool in use, and what it is in the middle of.
type hand struct {
	tool *tool
	size int32
	// drag is called in each frame of a press on the map, the last time with done set.
	drag       func(done bool)
	from, last grid.Cell
	// stroke names the drag, so that it is undone as one.
	stroke int64
	// framing says that the drag spans a rectangle, and moving that it carries what is held.
	framing, moving bool
	held            handle
	selection       draft.Area
	clip            clip
	pasting         bool
	// picking says that the right button went down at pickAt, and has not moved.
	picking bool
	pickAt  [2]float64
	lastID  int64
}

func (h *hand) endDrag() { h.drag, h.stroke, h.framing, h.moving = nil, 0, false, false }

func (h *hand) letGo() {
	h.endDrag()
	h.held, h.selection, h.pasting = handle{}, draft.Area{}, false
}

func (e *Editor) use(t *tool) {
	e.props.commit()
	e.hand.letGo()
	e.hand.tool = t
}

// fresh returns a number that rises, and that another builder is unlikely to have.
func (h *hand) fresh() int64 {
	h.lastID = max(h.lastID+1, time.Now().UnixMicro())
	return h.lastID
}

func (e *Editor) shifted() bool { return e.c.In.Holds(ebiten.KeyShiftLeft, ebiten.KeyShiftRight) }

// work carries out what the pointer does on the map.
func (e *Editor) work() {
	h, v, p := &e.hand, &e.view, e.c.In.Pointer
	at := [2]float64{p.At.X, p.At.Y}
	if p.Secondary && v.over {
		h.picking, h.pickAt = true, at
	}
	if h.picking = h.picking && at == h.pickAt; h.picking && !p.Aside {
		h.picking = false
		e.pick()
	}
	if p.Pressed && v.over && !v.panning {
		h.from, h.last, h.stroke = v.cursor, v.cursor, h.fresh()
		h.drag = e.press()
	}
	if h.drag != nil {
		h.drag(!p.Down)
		h.last = v.cursor
	}
	if !p.Down {
		h.endDrag()
	}
}

// press starts the tool's work, and returns how it goes on, if it does.
func (e *Editor) press() func(done bool) {
	h, at := &e.hand, e.view.cursor
	switch t := h.tool; {
	case h.pasting:
		e.paste()
	case t == moveTool:
		return e.grab()
	case t == selectTool:
		h.selection = draft.Area{}
		return e.frame(func(a draft.Area) { h.selection = a })
	case t == pickerTool:
		e.pick()
	case t == eraserTool:
		all := e.shifted()
		return e.trail(func(edit *draft.Edit, c grid.Cell) { e.erase(edit, c, all) })
	case t == collisionTool:
		name := solidTile
		if e.shifted() {
			name = openTile
		}
		if e.m.Doc.At(e.m.Doc.Layer(collisionLayer), at) == name {
			name = ""
		}
		return e.trail(func(edit *draft.Edit, c grid.Cell) { e.put(edit, collisionLayer, name, c) })
	case t == placeTool:
		e.make(draft.Mark{Kind: draft.Place, At: at, Name: e.unusedName("place")})
	case t.makes != "":
		return e.frame(e.makeArea)
	case e.palette.chosen == "":
		e.tell(draft.Notice{Text: "Choose something in the palette first."})
	case e.placesOne():
		e.make(draft.Mark{Kind: draft.Thing, At: at, Is: e.palette.chosen})
	default:
		return e.paint()
	}
	return nil
}

// placesOne reports whether the palette's choice is put down one at a time, as a creature or an item is.
func (e *Editor) placesOne() bool {
	p := e.land.known[e.palette.chosen].proto
	return p != nil && p.Kind != catalog.Object && e.paints()
}

func (e *Editor) paints() bool {
	return slices.Contains([]*tool{brushTool, rectangleTool, fillTool}, e.hand.tool)
}

func (e *Editor) paint() func(done bool) {
	name := e.palette.chosen
	if e.layer = e.layerFor(name); e.hidden[e.layer] {
		e.toggleHidden(e.layer)
	}
	layer, proto := e.layer, e.land.known[name].proto
	put := func(edit *draft.Edit, c grid.Cell) {
		// Two alike on one cell could not be told apart in a save.
		if proto == nil || !slices.Contains(e.under(c), name) {
			e.put(edit, layer, name, c)
		}
	}
	switch e.hand.tool {
	case fillTool:
		e.apply(draft.Edit{Layers: e.lacking(layer)})
		e.do(draft.Command{Verb: draft.Fill, Layer: layer, Name: name, At: e.view.cursor, Stroke: e.hand.stroke})
		return nil
	case rectangleTool:
		return e.frame(func(a draft.Area) {
			inside := draft.Area{At: a.At.Step(grid.DownRight), W: a.W - 2, H: a.H - 2}
			hollow := e.shifted() && min(inside.W, inside.H) > 0
			e.applyOver(a, func(edit *draft.Edit, c grid.Cell) {
				if !hollow || !inside.Has(c) {
					put(edit, c)
				}
			})
		})
	}
	return e.trail(put)
}

// layerFor returns where a name is painted. Objects and tiles keep to their own layers, so that neither wipes out the other.
func (e *Editor) layerFor(name string) string {
	d, object := e.m.Doc, e.land.known[name].proto != nil
	suits := func(l *draft.Layer) (fits, used bool) {
		for _, sheet := range l.Sheets {
			for _, ref := range sheet {
				if ref != 0 {
					if used = true; (e.land.byRef[ref.Index()].proto != nil) == object {
						return l.Name != collisionLayer, true
					}
				}
			}
		}
		return false, used
	}
	if l := d.Layer(e.layer); l != nil {
		if fits, used := suits(l); fits || !used && l.Name != collisionLayer {
			return l.Name
		}
	}
	for _, l := range d.Layers {
		if fits, _ := suits(l); fits {
			return l.Name
		}
	}
	if object {
		return "objects"
	}
	return "ground"
}

func (e *Editor) lacking(layer string) []draft.Layer {
	if e.m.Doc.Layer(layer) != nil {
		return nil
	}
	return []draft.Layer{{Name: layer}}
}

// put adds a cell to an edit, and the layer if the map lacks it.
func (e *Editor) put(edit *draft.Edit, layer, name string, c grid.Cell) {
	if !slices.ContainsFunc(edit.Layers, func(l draft.Layer) bool { return l.Name == layer }) {
		edit.Layers = append(edit.Layers, e.lacking(layer)...)
	}
	edit.Put(layer, name, c)
}

func (e *Editor) erase(edit *draft.Edit, c grid.Cell, all bool) {
	for _, l := range e.m.Doc.Layers {
		if l.Name == e.layer && !all || all && !e.hidden[l.Name] {
			edit.Put(l.Name, "", c)
		}
	}
	for _, m := range e.land.things[c.Chunk()] {
		if all && m.At == c {
			edit.Marks = append(edit.Marks, draft.Change{Was: &m})
		}
	}
}

func (e *Editor) applyOver(a draft.Area, each func(*draft.Edit, grid.Cell)) bool {
	if a.Size() > draft.MaxCells {
		e.tell(draft.Notice{Text: draft.ErrTooLarge.Error(), Bad: true})
		return false
	}
	var edit draft.Edit
	for c := range a.Cells {
		each(&edit, c)
	}
	return e.apply(edit)
}

// tipAt returns the cells that the brush covers.
func (e *Editor) tipAt(c grid.Cell) draft.Area {
	size := e.hand.size
	c.X, c.Y = c.X-(size-1)/2, c.Y-(size-1)/2
	return draft.Area{At: c, W: size, H: size}
}

// trail edits each cell that the brush passes over, however fast it moves.
func (e *Editor) trail(each func(*draft.Edit, grid.Cell)) func(bool) {
	var covered draft.Area
	return func(bool) {
		var edit draft.Edit
		for _, at := range line(e.hand.last, e.view.cursor) {
			tip := e.tipAt(at)
			for c := range tip.Cells {
				if !covered.Has(c) {
					each(&edit, c)
				}
			}
			covered = tip
		}
		e.apply(edit)
	}
}

// line returns the cells from one to another. None is diagonal to the last, so a wall has no gaps.
func line(from, to grid.Cell) []grid.Cell {
	span := draft.Between(from, to)
	w, h := int64(span.W-1), int64(span.H-1)
	cells := []grid.Cell{from}
	for x, y, at := int64(0), int64(0), from; x < w || y < h; cells = append(cells, at) {
		if (1+2*x)*h < (1+2*y)*w {
			x, at.X = x+1, at.X+int32(cmp.Compare(to.X, from.X))
		} else {
			y, at.Y = y+1, at.Y+int32(cmp.Compare(to.Y, from.Y))
		}
	}
	return cells
}

// frame lets the drag span a rectangle.
func (e *Editor) frame(finish func(draft.Area)) func(bool) {
	e.hand.framing = true
	return func(done bool) {
		if done {
			finish(draft.Between(e.hand.from, e.view.cursor))
		}
	}
}

func (e *Editor) makeArea(a draft.Area) {
	m := draft.Mark{Kind: e.hand.tool.makes, At: a.At, Size: [2]int32{a.W, a.H}}
	if m.Kind == draft.Region {
		m.Name = e.unusedName("region")
		e.make(m)
		return
	}
	// A portal that leads nowhere could not be saved, so that is asked first.
	e.choose(e.rect(a).Clip(e.view.port), e.destinations(), "", func(to string) {
		m.To = to
		e.make(m)
	})
	e.menu.title = "Where does it lead?"
}

func (e *Editor) unusedName(stem string) string {
	taken := map[string]bool{}
	for _, m := range e.land.areas {
		taken[m.Name] = true
	}
	for n := 1; ; n++ {
		if name := stem + "_" + strconv.Itoa(n); !taken[name] {
			return name
		}
	}
}

// pick takes up what the pointer is on.
func (e *Editor) pick() {
	name, d := "", e.m.Doc
	for _, l := range d.Layers {
		if here := d.At(l, e.view.cursor); here != "" && !e.hidden[l.Name] && l.Name != collisionLayer {
			name, e.layer = here, l.Name
		}
	}
	if m, ok := e.markOf(e.thingAtPointer()); ok {
		name = m.Is
	}
	if name != "" {
		e.chooseBrush(name)
		e.palette.reveal = true
	}
}

func (e *Editor) chooseBrush(name string) {
	if e.palette.chosen = name; !e.paints() {
		e.use(brushTool)
	}
}
