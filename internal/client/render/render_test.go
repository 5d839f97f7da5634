package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

// The prototypes of testArt.
const tree, rug, coin, ghost, walker = 0, 1, 2, 3, 4

func testArt(t testing.TB) *Art {
	sheet := image.NewNRGBA(image.Rect(0, 0, 48, 48))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	sprite := func(w, h int) catalog.Sprite { return catalog.Sprite{Frames: []catalog.Frame{{W: w, H: h}}} }
	proto := func(kind catalog.Kind, s catalog.Sprite) catalog.Proto {
		return catalog.Proto{Kind: kind, States: []catalog.State{{Sprite: s}}}
	}
	c := &catalog.Catalog{
		Tiles: []catalog.Tile{{}, {Variants: []catalog.Sprite{sprite(16, 16)}}, {Edges: &catalog.Edges{Block: sprite(32, 48)}, Under: 1}},
		Protos: []catalog.Proto{
			proto(catalog.Object, sprite(48, 48)), proto(catalog.Object, sprite(16, 16)), proto(catalog.Item, catalog.Sprite{}),
			proto(catalog.Creature, catalog.Sprite{}), proto(catalog.Creature, catalog.Sprite{}),
		},
		Zones: []catalog.Zone{{TileW: 16, TileH: 16, Layers: make([]catalog.Layer, 1)}},
	}
	c.Protos[rug].Flat, c.Protos[walker].Figure = true, &catalog.Figure{}
	for d := range grid.Dirs {
		c.Protos[walker].Figure.Stand[d] = sprite(16, 24)
		c.Protos[walker].Figure.Walk[d].Frames = []catalog.Frame{{W: 16, H: 24}, {X: 16, W: 16, H: 24}}
	}
	img, err := Decode(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return NewArt(c, []*image.NRGBA{img})
}

func piece(art *Art, id uint32, proto int, x, y float64) Piece {
	p := &art.Catalog.Protos[proto]
	return Piece{ID: id, Proto: p, State: &p.States[0], At: gfx.Vec{X: x, Y: y}}
}

func frame(s *Scene, art *Art, clock time.Duration, ground Ground, pieces []Piece) {
	zone, size := &art.Catalog.Zones[0], gfx.Vec{X: 1280, Y: 720}
	s.Begin(art, zone, NewCamera(zone, size, PlayZoom(zone, size), gfx.Vec{}, 0), clock)
	for _, p := range pieces {
		s.Add(p)
	}
	s.Finish(ground, nil)
}

func noGround(grid.Chunk) Layers { return nil }

func TestAViewNeverOutrunsWhatIsKnown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tile := rapid.SampledFrom([]int{8, 16, 24, 32, 64, 128}).Draw(t, "tile")
		size := gfx.Vec{X: float64(rapid.IntRange(200, 5000).Draw(t, "w")), Y: float64(rapid.IntRange(200, 5000).Draw(t, "h"))}
		zone := &catalog.Zone{TileW: tile, TileH: tile}
		c := NewCamera(zone, size, PlayZoom(zone, size), gfx.Vec{X: -7}, 0)
		if from, to := c.CellAt(gfx.Vec{}), c.CellAt(size); from.X < -7-15 || to.X > -7+15 || from.Y < -15 || to.Y > 15 {
			t.Errorf("the view runs from %v to %v", from, to)
		}
		if c.Zoom > 1 && c.Zoom != math.Floor(c.Zoom) {
			t.Errorf("the zoom is %v", c.Zoom)
		}
	})
}

func TestQuartersFollowTheirNeighbours(t *testing.T) {
	for name, test := range map[string]struct {
		n    catalog.Joins
		want [4][2]int
	}{
		"alone":         {0, [4][2]int{{0, 2}, {3, 2}, {0, 5}, {3, 5}}},
		"middle":        {catalog.AllJoin, [4][2]int{{2, 4}, {1, 4}, {2, 3}, {1, 3}}},
		"crossing":      {1<<grid.Up | 1<<grid.Right | 1<<grid.Down | 1<<grid.Left, [4][2]int{{2, 0}, {3, 0}, {2, 1}, {3, 1}}},
		"left to right": {1<<grid.Left | 1<<grid.Right, [4][2]int{{2, 2}, {1, 2}, {2, 5}, {1, 5}}},
	} {
		for q, want := range test.want {
			if col, row := test.n.Quarter(q%2, q/2); [2]int{col, row} != want {
				t.Errorf("%s: quarter %d is part %d,%d, not %v", name, q, col, row, want)
			}
		}
	}
}

func TestEdgesLookAcrossChunksAndJoinTheUnknown(t *testing.T) {
	var west, east [grid.ChunkCells]catalog.TileRef
	for i := range west {
		west[i], east[i] = catalog.RefTile(1), catalog.RefTile(2)
	}
	var win window
	win.read(func(k grid.Chunk) Layers { return map[grid.Chunk]Layers{{X: -1}: {&west}, {}: {&east}}[k] },
		1, grid.Cell{X: -1, Y: -1}, grid.Cell{X: 1, Y: 1})
	if got, want := win.joins(win.layers[0], 4, nil), catalog.AllJoin&^(1<<grid.Left|1<<grid.DownLeft); got != want {
		t.Errorf("the corner cell joins %08b, not %08b", got, want)
	}
}

func TestPiecesAreDrawnFromBackToFront(t *testing.T) {
	art, s := testArt(t), &Scene{}
	pieces := []Piece{
		piece(art, 1, rug, 0, 1), piece(art, 2, coin, 0, 2), piece(art, 3, ghost, 0, -0.5),
		piece(art, 4, tree, 0, 0), piece(art, 5, walker, 0, 0), piece(art, 6, tree, 1, 1),
	}
	for range 2 {
		frame(s, art, 0, noGround, append(pieces, piece(art, 7, tree, 99, 0)))
		var got []uint32
		for _, key := range s.order {
			got = append(got, s.shown[key%maxPieces].ID)
		}
		if !slices.Equal(got, []uint32{1, 2, 3, 4, 5, 6}) || s.Batch.Len() != 6 {
			t.Errorf("%d pictures were drawn, in the order %v", s.Batch.Len(), got)
		}
		slices.Reverse(pieces)
	}
}

func TestOnlyWhatHidesTheHeroFades(t *testing.T) {
	art, s := testArt(t), &Scene{}
	hero := piece(art, 1, walker, 0, 0)
	hero.Hero = true
	pieces := []Piece{hero, piece(art, 2, tree, 0, 1), piece(art, 3, tree, 0, -1), piece(art, 4, tree, 4, 1)}
	frame(s, art, fadeTime, noGround, pieces)
	if len(s.fades) != 1 || s.fades[2].share != 1 {
		t.Errorf("the fades are %v", s.fades)
	}
	if p := s.Pick(s.Camera.Rect(gfx.Vec{}).Mid(), func(*Piece) bool { return true }); p == nil || p.ID != 2 {
		t.Errorf("a click on the hero picks %v", p)
	}
	pieces[0].At.X = -4
	if frame(s, art, 2*fadeTime, noGround, pieces); len(s.fades) != 0 {
		t.Errorf("after the hero left, the fades are %v", s.fades)
	}
}

func TestArtThatIsNotAnImageIsRefused(t *testing.T) {
	if _, err := Decode([]byte("GIF89a")); err == nil {
		t.Error("it was accepted")
	}
}

// BenchmarkCrowd builds a frame with 2,000 walking actors in view, each wearing something.
func BenchmarkCrowd(b *testing.B) {
	art, s := testArt(b), &Scene{}
	var sheet [grid.ChunkCells]catalog.TileRef
	for i := range sheet {
		sheet[i] = catalog.RefTile(1 + i%3/2)
	}
	layers, crowd := Layers{&sheet}, make([]Piece, 2000)
	for i := range crowd {
		crowd[i] = piece(art, uint32(i), walker, float64(i*37%240)/10-12, float64(i*53%130)/10-6)
		crowd[i].Walking, crowd[i].Worn = true, []*catalog.Proto{crowd[i].Proto}
	}
	for b.Loop() {
		frame(s, art, 0, func(grid.Chunk) Layers { return layers }, crowd)
	}
}

func TestWornLayersGoBehindOrInFront(t *testing.T) {
	art := testArt(t)
	cloak := &catalog.Proto{Figure: new(*art.Catalog.Protos[walker].Figure)}
	cloak.Figure.Behind[grid.Down] = true
	for facing, want := range map[grid.Dir][2]int{grid.Down: {1, 0}, grid.Up: {0, 1}, grid.UpLeft: {0, 1}} {
		p := piece(art, 1, walker, 0, 0)
		p.Facing, p.Worn = facing, []*catalog.Proto{cloak, &art.Catalog.Protos[coin]}
		var got [2]int
		for i, behind := range []bool{true, false} {
			for range art.layers(&p, behind, 0) {
				got[i]++
			}
		}
		if got != want {
			t.Errorf("facing %v, the layers behind and in front number %v, not %v", facing, got, want)
		}
	}
}

func TestTheCameraStopsAtTheEdgeOfTheLand(t *testing.T) {
	span, land := gfx.Vec{X: 21, Y: 11}, gfx.R(0, 0, 80, 5)
	for hero, want := range map[float64]float64{40: 40, 5: 10, 75: 69, 0: 7} {
		var f Follower
		if got := f.Look(gfx.Vec{X: hero, Y: 1}, span, land, 0); got != (gfx.Vec{X: want, Y: 2}) {
			t.Errorf("with the player at %v the camera looks at %v, not %v and the land's middle row", hero, got, want)
		}
	}
	var f Follower
	hero, wider := gfx.Vec{X: 5}, gfx.R(-16, 0, 96, 5)
	f.Look(hero, span, land, 0)
	if soon, later := f.Look(hero, span, wider, 0), f.Look(hero, span, wider, time.Second); soon.X != 10 || later.X != 5 || f.Gliding() {
		t.Errorf("as land came into view the camera went to %v and then %v", soon, later)
	}
}

func TestAnEffectIsDrawnOnlyWhileItLastsAndIsInView(t *testing.T) {
	art, s := testArt(t), &Scene{}
	frame(s, art, 0, noGround, nil)
	arrow := Effect{Sprite: &art.Catalog.Protos[rug].States[0].Sprite, To: gfx.Vec{X: 100}, Flies: true, Lasts: time.Second}
	for age, want := range map[time.Duration]bool{-1: false, 0: true, 50 * time.Millisecond: true, 500 * time.Millisecond: false, time.Second: false} {
		arrow.Age = age
		before := s.Batch.Len()
		if got := s.Play(arrow); got != want || s.Batch.Len() > before != want {
			t.Errorf("at %v it was drawn: %v", age, got)
		}
	}
}
