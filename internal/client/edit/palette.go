package edit

import (
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/draft"
)

const swatchSide = 41

// shelves are the palette's parts, in order.
var shelves = []string{"Terrain", "Tiles", "Objects", "Creatures", "Items"}

// An entry is one thing that can be put on a map.
type entry struct {
	name, title, note string
	shelf             int
	// search is what a search looks in.
	search string
}

type palette struct {
	search  ui.Field
	entries []entry
	// icons has each tile's pictures, from the bottom.
	icons  map[string][]*catalog.Sprite
	chosen string
	// carrying is being dragged to the map.
	carrying string
	folded   [5]bool
	scroll   ui.Scroll
	// reveal scrolls to the choice, and summoned gives the search the focus, in the next frame.
	reveal, summoned bool

	// found has the entries of each shelf that match query.
	found [5][]entry
	query *string
}

func (p *palette) stock(c *catalog.Catalog) {
	p.entries, p.icons, p.query = nil, map[string][]*catalog.Sprite{}, nil
	add := func(name, title, note string, shelf int) {
		search := strings.ToLower(strings.Join([]string{name, strings.ReplaceAll(name, "_", " "), title, shelves[shelf]}, " "))
		p.entries = append(p.entries, entry{name, title, note, shelf, search})
	}
	for i := 1; i < len(c.Tiles); i++ {
		t := &c.Tiles[i]
		// It is the first of those that no definition makes, and that a legend mostly cannot name.
		if t.Name == solidTile {
			break
		}
		for under, depth := t, 0; depth < 4 && under.Name != ""; under, depth = &c.Tiles[under.Under], depth+1 {
			p.icons[t.Name] = slices.Insert(p.icons[t.Name], 0, iconOf(under))
		}
		if t.Edges != nil {
			add(t.Name, t.Name, "Chooses its own edges as you paint.", 0)
		} else {
			add(t.Name, t.Name, "", 1)
		}
	}
	for _, proto := range c.Protos {
		add(proto.Name, proto.Title, proto.Description, map[catalog.Kind]int{catalog.Object: 2, catalog.Creature: 3, catalog.Item: 4}[proto.Kind])
	}
}

// iconOf returns a tile's lone patch if it has edges, and otherwise its first look.
func iconOf(t *catalog.Tile) *catalog.Sprite {
	switch {
	case t.Edges != nil && len(t.Edges.Block.Frames) > 0:
		f := t.Edges.Block.Frames[0]
		f.W, f.H = max(1, f.W/2), max(1, f.H/3)
		return &catalog.Sprite{Frames: []catalog.Frame{f}}
	case len(t.Variants) > 0:
		return &t.Variants[0]
	}
	return &catalog.Sprite{}
}

// drawIcon draws a tile or a thing as large as fits, and reports whether it has any art.
func (e *Editor) drawIcon(name string, r gfx.Rect, tint gfx.Color) (drawn bool) {
	if piece := e.land.pieceOf(draft.Mark{Is: name}); piece.Proto != nil {
		if piece.Proto.Kind == catalog.Object {
			return e.art.Icon(e.c.Canvas, &piece.State.Sprite, r, tint)
		}
		e.art.Portrait(e.c.Canvas, piece, r)
		return true
	}
	for _, s := range e.palette.icons[name] {
		drawn = e.art.Icon(e.c.Canvas, s, r, tint) || drawn
	}
	return drawn
}

func (p *palette) find(query string) {
	if p.query != nil && *p.query == query {
		return
	}
	if p.query != nil {
		p.scroll = ui.Scroll{}
	}
	p.query, p.found = &query, [5][]entry{}
	words := strings.Fields(strings.ToLower(query))
	for _, en := range p.entries {
		if !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(en.search, w) }) {
			p.found[en.shelf] = append(p.found[en.shelf], en)
		}
	}
}

func (e *Editor) drawPalette(r gfx.Rect) {
	c, t, p := e.c, &e.c.Theme, &e.palette
	_, entered := c.Field(r.CutTop(t.Row+2), &p.search)
	if p.summoned {
		p.search.SetText("")
		c.Focus, p.summoned = p.search.ID, false
	}
	p.find(p.search.Text())
	if entered {
		all := slices.Concat(p.found[:]...)
		if c.Focus = ""; len(all) > 0 {
			e.chooseBrush(all[max(0, slices.IndexFunc(all, func(en entry) bool { return en.name == *p.query }))].name)
		}
	}
	r.CutTop(t.Gap)
	e.drawBrush(r.CutBottom(52))
	r.CutBottom(t.Pad)

	columns := max(1, int(r.W/swatchSide))
	side, height := math.Floor(r.W/float64(columns)), 0.0
	open := func(shelf int) bool { return !p.folded[shelf] || *p.query != "" }
	for shelf, found := range p.found {
		if len(found) > 0 {
			if height += t.Row; open(shelf) {
				height += side * float64((len(found)+columns-1)/columns)
			}
		}
	}
	if height == 0 {
		c.Paragraph(&r, "Nothing matches. The palette holds what defs/ defines.", t.Small())
	}
	carrying := p.carrying
	p.carrying = ""
	c.Scroll(r, height, &p.scroll, func(all gfx.Rect) {
		for shelf, found := range p.found {
			if len(found) == 0 {
				continue
			}
			if e.heading(all.CutTop(t.Row), shelves[shelf], len(found), open(shelf)) {
				p.folded[shelf] = !p.folded[shelf]
			}
			if !open(shelf) {
				continue
			}
			rows := all.CutTop(side * float64((len(found)+columns-1)/columns))
			for i, en := range found {
				at := gfx.R(rows.X+side*float64(i%columns), rows.Y+side*float64(i/columns), side, side).Inset(1)
				if p.reveal && en.name == p.chosen {
					p.scroll.By(at.Y - at.Within(r).Y)
				}
				if at.Overlaps(r) || en.name == carrying {
					e.drawSwatch(at, en)
				}
			}
		}
	})
	p.reveal = false
}

func (e *Editor) drawSwatch(r gfx.Rect, en entry) {
	c, t, p := e.c, &e.c.Theme, &e.palette
	s := c.Sense("edit/palette/"+en.name, r)
	c.Face(r, s, t.Well.Mix(t.Raised))
	if !e.drawIcon(en.name, r.Inset(3), gfx.White) {
		c.Text(en.name[:min(3, len(en.name))], r, t.Small().Aligned(gfx.Center))
	}
	if en.name == p.chosen {
		c.Stroke(r, t.Radius, 2, t.Accent)
	}
	thing := e.land.known[en.name].proto != nil
	switch pointer := c.In.Pointer; {
	case s.Clicked:
		e.chooseBrush(en.name)
	case s.Held && thing && pointer.Released && e.view.over:
		e.use(moveTool)
		e.make(draft.Mark{Kind: draft.Thing, At: e.view.cursor, Is: en.name})
	case s.Held && thing && pointer.Down:
		p.carrying, c.Dragging = en.name, true
	case s.Hovered:
		if e.tip = (ui.Tip{Near: r, Title: en.title, Note: en.note}); thing {
			e.tip.Facts = en.name
		} else if e.land.known[en.name].solid {
			e.tip.Facts = "Solid"
		}
	}
}

// drawBrush shows the palette's choice and the brush's size.
func (e *Editor) drawBrush(r gfx.Rect) {
	c, t, name := e.c, &e.c.Theme, e.palette.chosen
	c.Block(gfx.R(r.X-t.Pad, r.Y-4, r.W+2*t.Pad, 1), t.Raised)
	r.CutTop(4)
	icon := r.CutLeft(r.H)
	c.Fill(icon, t.Radius, t.Well)
	e.drawIcon(name, icon, gfx.White)
	r.CutLeft(t.Pad)
	if line := r.CutTop(22); name == "" {
		c.Text("Nothing chosen", line, t.Body().In(t.Muted))
	} else {
		c.Text(name, line, t.Strong())
	}
	r.W = min(r.W, 120)
	e.hand.size = max(1, min(maxBrush, e.hand.size+e.stepper(r, "size", "Size", e.hand.size, "[", "]")))
}
