package edit

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// The tiles that paint collision, and the layer that holds them.
const solidTile, openTile, collisionLayer = "@solid", "@open", "collision"

// A meaning is what a name stands for in the running game. An unknown one is neither tile nor prototype.
type meaning struct {
	tile          catalog.TileRef
	proto         *catalog.Proto
	solid, bridge bool
	color         gfx.Color
}

// A patch is one chunk of the draft, ready to draw.
type patch struct {
	layers render.Layers
	// things are those that the layers hold.
	things  []layerThing
	blocked [grid.ChunkCells]bool
	// colors is made when it is first seen from a distance.
	colors *[4 * grid.ChunkCells]byte
}

type layerThing struct {
	handle
	proto *catalog.Proto
}

// land is the draft in the catalog's terms.
type land struct {
	art   *render.Art
	game  draft.Game
	zone  catalog.Zone
	known map[string]meaning
	// byRef has the meanings of the draft's names, in their order.
	byRef   []meaning
	patches map[grid.Chunk]*patch
	// things are the marks that are, by chunk. areas are the other marks.
	things map[grid.Chunk][]draft.Mark
	areas  []draft.Mark
	// drawn has what each piece of the last scene is, by its ID.
	drawn []handle
	// aside is for scenes that are not the screen's.
	aside render.Scene
	// changes counts the times that any patch went stale.
	changes int
}

// refresh forgets what the draft or the game has changed.
func (l *land) refresh(e *Editor) {
	m := e.m
	if l.art != e.art {
		e.palette.stock(e.art.Catalog)
	}
	// Most editions differ only in a map, and change no name's meaning.
	if l.art != e.art || l.game.Edition != m.Game.Edition && (!slices.Equal(l.game.Solid, m.Game.Solid) || !slices.Equal(l.game.Bridges, m.Game.Bridges)) {
		l.learn(e.art, m.Game)
		m.Relaid, e.far.painted = true, false
	}
	l.game = m.Game
	if m.Relaid {
		l.relay(e)
	}
	if m.Relaid || m.Reshaped {
		e.mosaic.spoilAll()
		l.things, l.areas = map[grid.Chunk][]draft.Mark{}, nil
		for _, mark := range m.Doc.SortedMarks() {
			if mark.Kind == draft.Thing {
				l.things[mark.At.Chunk()] = append(l.things[mark.At.Chunk()], mark)
			} else {
				l.areas = append(l.areas, mark)
			}
		}
	}
	for k := range m.Stale {
		delete(l.patches, k)
		e.mosaic.spoil(k)
		l.changes++
	}
	clear(m.Stale)
	m.Relaid, m.Reshaped = false, false
	for _, name := range m.Doc.Names[len(l.byRef):] {
		l.byRef = append(l.byRef, l.known[name])
	}
}

func (l *land) learn(art *render.Art, g draft.Game) {
	l.art, l.known = art, map[string]meaning{}
	c := art.Catalog
	for i := 1; i < len(c.Tiles); i++ {
		l.known[c.Tiles[i].Name] = meaning{tile: catalog.RefTile(i), color: art.TileColor(i)}
	}
	for _, name := range g.Solid {
		m := l.known[name]
		m.solid = true
		l.known[name] = m
	}
	for _, name := range g.Bridges {
		m := l.known[name]
		m.bridge = true
		l.known[name] = m
	}
	for i := range c.Protos {
		l.known[c.Protos[i].Name] = meaning{proto: &c.Protos[i], color: gfx.Color(c.Protos[i].Color)}
	}
}

// relay starts again with the draft's layers. Those that the game has keep its way of drawing them.
func (l *land) relay(e *Editor) {
	d := e.m.Doc
	l.zone, l.byRef, l.patches = catalog.Zone{}, nil, map[grid.Chunk]*patch{}
	l.changes++
	if i := slices.IndexFunc(l.art.Catalog.Zones, func(z catalog.Zone) bool { return z.Name == e.m.Zone }); i >= 0 {
		l.zone = l.art.Catalog.Zones[i]
	}
	looks := l.zone.Layers
	l.zone.TileW, l.zone.TileH, l.zone.Layers = d.TileW, d.TileH, make([]catalog.Layer, len(d.Layers))
	for i, layer := range d.Layers {
		look := &l.zone.Layers[i]
		if i < len(looks) && looks[i].Name == layer.Name {
			*look = looks[i]
		}
		look.Name, look.Above, look.Hidden = layer.Name, layer.Above, look.Hidden || e.hidden[layer.Name]
	}
	if d.Layer(e.layer) == nil && len(d.Layers) > 0 {
		e.layer = d.Layers[0].Name
	}
}

// patch returns nil for a chunk that has not come.
func (e *Editor) patch(k grid.Chunk) *patch {
	l := &e.land
	if p := l.patches[k]; p != nil || !e.m.Loaded(k) {
		return p
	}
	p := &patch{layers: make(render.Layers, len(l.zone.Layers))}
	for i, layer := range e.m.Doc.Layers {
		sheet := layer.Sheets[k]
		if sheet == nil {
			continue
		}
		tiles, hidden := new(draft.Sheet), e.hidden[layer.Name]
		for at, ref := range sheet {
			switch m := &l.byRef[ref.Index()]; {
			case m.proto != nil && !hidden:
				p.things = append(p.things, layerThing{handle{layer: layer.Name, at: k.Cell(at)}, m.proto})
			case m.tile != 0:
				tiles[at] = m.tile | (ref - catalog.RefTile(ref.Index()))
				if !layer.Above {
					p.blocked[at] = m.solid || p.blocked[at] && !m.bridge
				}
			}
		}
		if !hidden {
			p.layers[i] = tiles
		}
	}
	l.patches[k] = p
	return p
}

// pieceOf returns how a thing is drawn. Its Proto is nil if the game lacks that.
func (l *land) pieceOf(m draft.Mark) render.Piece {
	p := render.Piece{Proto: l.known[m.Is].proto, At: render.Place(m.At)}
	if p.Facing, _ = grid.ParseDir(m.Facing); p.Proto != nil {
		p.State = &p.Proto.States[max(0, slices.IndexFunc(p.Proto.States, func(s catalog.State) bool { return s.Name == m.State }))]
	}
	return p
}

func (e *Editor) drawMap() {
	v, clock := &e.view, e.clock
	if v.detail == inFull {
		e.compose(e.scene, v.camera, v.area(overhang), clock, true)
	} else {
		e.begin(e.scene, v.camera, clock)
		e.far.draw(e)
	}
	if v.detail == inStills {
		e.mosaic.draw(e)
	}
	outer := e.c.Clip
	e.c.Clip = v.port
	e.drawOverlays()
	e.c.Clip = outer
}

const ghost gfx.Color = 0xffffffa0

// begin starts a scene on the editor's backdrop, whatever the game's is.
func (e *Editor) begin(scene *render.Scene, camera render.Camera, clock time.Duration) {
	scene.Begin(e.art, &e.land.zone, camera, clock)
	scene.Batch.Add(e.c.Solid(), gfx.R(0, 0, camera.Size.X, camera.Size.Y), e.c.Theme.Backdrop, 0)
}

// compose builds a scene of the ground and of an area's things. With ghosts, it shows what the hand is about to put down.
func (e *Editor) compose(scene *render.Scene, camera render.Camera, a draft.Area, clock time.Duration, ghosts bool) {
	l := &e.land
	e.begin(scene, camera, clock)
	l.drawn = l.drawn[:0]
	add := func(h handle, p render.Piece) {
		if p.Proto == nil {
			return
		}
		if ghosts && h == e.hand.held && e.hand.moving {
			p.Tint = ghost.Fade(0.4)
		}
		p.ID, l.drawn = uint32(len(l.drawn)), append(l.drawn, h)
		scene.Add(p)
	}
	for k := range a.Chunks {
		if p := e.patch(k); p != nil {
			for _, t := range p.things {
				add(t.handle, render.Piece{Proto: t.proto, State: &t.proto.States[0], At: render.Place(t.at), Facing: grid.Down})
			}
		}
		for i, m := range l.things[k] {
			p := l.pieceOf(m)
			p.Stack = i + 1
			p.Raised = p.Proto != nil && p.Proto.Kind == catalog.Item && e.furnished(m.At)
			add(handle{id: m.ID}, p)
		}
	}
	if m, ok := e.carried(); ok && ghosts {
		p := l.pieceOf(m)
		p.Tint = ghost
		add(handle{}, p)
	}
	scene.Finish(func(k grid.Chunk) render.Layers {
		if p := e.patch(k); p != nil {
			return p.layers
		}
		return nil
	}, nil)
}

// under lists what a cell holds, from the bottom.
func (e *Editor) under(c grid.Cell) (names []string) {
	for _, l := range e.m.Doc.Layers {
		if name := e.m.Doc.At(l, c); name != "" {
			names = append(names, name)
		}
	}
	for _, m := range e.land.things[c.Chunk()] {
		if m.At == c {
			names = append(names, m.Is)
		}
	}
	return names
}

// furnished reports whether an upright object stands on a cell.
func (e *Editor) furnished(c grid.Cell) bool {
	return slices.ContainsFunc(e.under(c), func(name string) bool {
		p := e.land.known[name].proto
		return p != nil && p.Kind == catalog.Object && !p.Flat
	})
}

// labelOf names a mark in a few words.
func labelOf(m draft.Mark) string {
	switch m.Kind {
	case draft.Thing:
		return m.Is
	case draft.Portal:
		return "→ " + cmp.Or(m.To, "nowhere")
	}
	return m.Name
}
