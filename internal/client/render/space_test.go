package render

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
)

var testLens = Lens{Size: gfx.Vec{X: 800, Y: 600}, Unit: 10, Point: 1}

func craft(art *Art, id uint32, proto int, x, radius float64) Craft {
	p := &art.Catalog.Protos[proto]
	return Craft{Piece: Piece{ID: id, Proto: p, State: &p.States[0], At: gfx.Vec{X: x}}, Radius: radius}
}

func TestAClickPicksAShipOverItsPlanet(t *testing.T) {
	var s Space
	art := testArt(t)
	s.Begin(new(Scene), art, testLens, 0)
	hero := craft(art, 3, ghost, -5, 1)
	hero.Hero = true
	s.DrawCrafts([]Craft{craft(art, 1, ghost, 1, 1), craft(art, 2, tree, 0, 20), hero, craft(art, 4, coin, 30, 0)})
	for x, want := range map[float64]uint32{0.2: 1, 10: 2, -5: 2, 25: 0, 31: 4} {
		var got uint32
		if p := s.Pick(testLens.Pixel(gfx.Vec{X: x}), 14); p != nil {
			got = p.ID
		}
		if got != want {
			t.Errorf("at %v units a click picks %d, not %d", x, got, want)
		}
	}
}

func TestATrailIsForgottenOnceItHasFaded(t *testing.T) {
	var s Space
	art, scene := testArt(t), new(Scene)
	fly := func(clock time.Duration, thrust float64) {
		c := craft(art, 1, ghost, clock.Seconds(), 1)
		c.Thrust = thrust
		s.Begin(scene, art, testLens, clock)
		s.DrawCrafts([]Craft{c})
	}
	for clock := time.Second; clock <= 10*time.Second; clock += 10 * time.Millisecond {
		fly(clock, 1)
	}
	if n := len(s.wakes[1].puffs); n < 2 || n > int(trailTime/trailGap)+1 {
		t.Errorf("the trail has %d puffs", n)
	}
	if fly(12*time.Second, 0); len(s.wakes) != 0 {
		t.Error("a ship at rest still has a trail")
	}
}

func TestShrinkingIgnoresTheColourOfClearPixels(t *testing.T) {
	img := image.NewNRGBA(image.Rect(3, 3, 5, 4))
	img.SetNRGBA(3, 3, color.NRGBA{R: 200, A: 255})
	img.SetNRGBA(4, 3, color.NRGBA{G: 255})
	if got, want := shrink(img, image.Pt(1, 1)).RGBAAt(0, 0), (color.RGBA{R: 100, A: 127}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
