package render

import (
	"math"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	// heroMargin is how many cells stay between the player and the view's edge, where the HUD is.
	heroMargin = 3
	// glideSpeed is how fast the camera makes up for land coming into view, in cells a second.
	glideSpeed = 12
)

// A Follower keeps the camera on the player, and stops it at the edge of the land.
// A client is never told a map's size, so the land is whatever tiles it knows.
type Follower struct {
	land  gfx.Rect
	clock time.Duration
	// lag takes up the jump that a change of land would cause, and then shrinks.
	lag gfx.Vec
}

// Land returns the cells that bound the tiles in the chunks near a cell.
func Land(ground Ground, near grid.Cell) gfx.Rect {
	const reach = 2 // The view is slow to follow one who is just over a border.
	from, to := gfx.Vec{X: math.Inf(1), Y: math.Inf(1)}, gfx.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	middle := near.Chunk()
	for dy := int32(-reach); dy <= reach; dy++ {
		for dx := int32(-reach); dx <= reach; dx++ {
			at := grid.Chunk{X: middle.X + dx, Y: middle.Y + dy, Z: middle.Z}
			for _, sheet := range ground(at) {
				for i := 0; sheet != nil && i < len(sheet); i++ {
					if sheet[i].Index() != 0 {
						c := Place(at.Cell(i))
						from, to = gfx.Vec{X: min(from.X, c.X), Y: min(from.Y, c.Y)}, gfx.Vec{X: max(to.X, c.X), Y: max(to.Y, c.Y)}
					}
				}
			}
		}
	}
	if from.X > to.X {
		return gfx.Rect{}
	}
	return gfx.R(from.X, from.Y, to.X-from.X+1, to.Y-from.Y+1)
}

// Look returns the place for the middle of a view that spans some cells.
func (f *Follower) Look(hero, span gfx.Vec, land gfx.Rect, clock time.Duration) gfx.Vec {
	at := framed(hero, span, land)
	if f.land.W > 0 {
		f.lag = f.lag.Add(framed(hero, span, f.land).Sub(at))
	}
	if far := f.lag.Len(); far > 0 {
		f.lag = f.lag.Mul(max(0, 1-glideSpeed*(clock-f.clock).Seconds()/far))
	}
	f.land, f.clock = land, clock
	return at.Add(f.lag)
}

// Gliding reports whether the camera would move even if the player did not.
func (f *Follower) Gliding() bool { return f.lag != gfx.Vec{} }

// framed keeps the view inside the land, or land that is smaller in the middle of the view.
func framed(hero, span gfx.Vec, land gfx.Rect) gfx.Vec {
	if land.W == 0 {
		return hero
	}
	along := func(hero, span, from, length float64) float64 {
		middle, play := from+(length-1)/2, max(0, length-span)/2
		leash := max(0, (span-1)/2-heroMargin)
		return max(hero-leash, min(hero+leash, max(middle-play, min(middle+play, hero))))
	}
	return gfx.Vec{X: along(hero.X, span.X, land.X, land.W), Y: along(hero.Y, span.Y, land.Y, land.H)}
}
