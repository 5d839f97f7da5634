//go:build linux && !noclient

package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need/haste"
)

// A newcomer plays frontier with the mouse and the keys. The status lists no objects, so a scout says where they are.
type newcomer struct {
	player
	b     *browser
	scout friend
}

func TestFrontiersFirstTenMinutesInTheBrowser(t *testing.T) {
	width, height := int64(760), int64(600)
	if *pictures != "" {
		width, height = 1200, 700
	}
	dir := gameWith(t, "frontier", nil)
	haste.Work(t, dir)
	s, b := serve(t, dir), newBrowser(t, width, height)
	p := newcomer{b.open(s.url), b, join(s, "Bob")}
	p.scout.walkTo(grid.Cell{X: -9, Y: -3}) // A click on him would not be one on the ground.
	p.register("Ada")

	p.hinted("sticks")
	p.gather("branches", "stick", 5)
	p.hinted("stones")
	p.gather("loose_stones", "stone", 4)
	p.hinted("fibre")
	p.gather("flax", "fibre", 5)

	p.hinted("stone axe")
	p.tap("KeyR")
	p.press(p.widget("crafting", "Make one"))
	p.holds("axe")
	p.tap("KeyR")
	p.closed("crafting")

	p.hinted("Hunger")
	p.gather("berry_bush", "berries", 1)
	food := p.level("Food")
	p.tap("KeyB")
	b.rightClick(p.control(fmt.Sprint("slot/", p.holds("berries").Slot)))
	p.choose("Eat")
	p.tap("KeyB")
	p.until("the meal to count", func(play.Status) bool { return p.level("Food") > food })

	p.hinted("Thirst")
	p.goTo(offset(pond, 0, 3))
	p.press(p.widget("needs.hud", "Drink"))
	p.until("the drink to count", func(play.Status) bool { return p.level("Water") > 95 })

	p.hinted("campfire")
	p.goTo(grid.Cell{X: 0, Y: 1})
	p.build("Campfire", grid.Cell{X: -1, Y: 2})

	p.hinted("fell")
	p.gather("oak", "log", 9)
	p.hinted("walls")
	p.goTo(grid.Cell{X: 2})
	p.build("Log wall", grid.Cell{X: 1, Y: -1}, grid.Cell{X: 3, Y: -1}, grid.Cell{X: 1, Y: 1}, grid.Cell{X: 3, Y: 1},
		grid.Cell{X: 2, Y: -1}, grid.Cell{X: 1}, grid.Cell{X: 3})
	p.hinted("door")
	p.walk(grid.Down, grid.Down)
	p.build("Door", grid.Cell{X: 2, Y: 1})
	p.hinted("bedroll")
	p.click(p.spot(grid.Cell{X: 2, Y: 1}).Mid())
	p.until("the door to open", func(s play.Status) bool { return s.Action == "Close" })
	p.build("Bedroll", grid.Cell{X: 2})

	p.hinted("sleep")
	rest := p.level("Rest")
	p.walk(grid.Up, grid.Up)
	p.press(p.widget("needs.hud", "Sleep"))
	p.hinted("lock")
	p.until("sleep to do some good", func(play.Status) bool { return p.level("Rest") > rest })
	b.picture("frontier")
}

// Frontier's seed puts a pond round this cell.
var pond = grid.Cell{X: 1, Y: -7}

func (p newcomer) hinted(words string) {
	p.t.Helper()
	p.until("a hint about "+words, func(s play.Status) bool {
		return slices.ContainsFunc(s.Panels["hints"], func(w play.Widget) bool { return strings.Contains(w.Text, words) })
	})
}

// level returns how full a need's bar is.
func (p newcomer) level(need string) uint64 {
	for _, w := range p.status().Panels["needs.hud"] {
		if strings.HasPrefix(w.Text, need) {
			return w.Value
		}
	}
	return 0
}

func cellOf(t bot.Thing) grid.Cell { return grid.Cell{X: int32(t.Cell.X), Y: int32(t.Cell.Y)} }

// near is how far off a cell can be without lying under the HUD.
const near = 2

// goTo clicks its way to a cell, over ground that nothing is drawn on.
func (p newcomer) goTo(to grid.Cell) {
	p.t.Helper()
	p.approach(to, 0)
}

func (p newcomer) approach(to grid.Cell, within int32) {
	p.t.Helper()
	tried := map[grid.Cell]bool{}
	for here := p.settled().Cell; grid.Eight.Distance(here, to) > within; here = p.settled().Cell {
		tried[here] = true
		best, things := here, p.scout.Things()
		for dx := int32(-near); dx <= near; dx++ {
			for dy := int32(-near); dy <= near; dy++ {
				c := offset(here, dx, dy)
				if !tried[c] && grid.Eight.Distance(c, pond) > 2 && !covered(things, c, bot.Thing{}) && (best == here || grid.Four.Distance(c, to) < grid.Four.Distance(best, to)) {
					best = c
				}
			}
		}
		if tried[best] = true; best == here {
			p.t.Fatalf("there is no way from %v to %v", here, to)
		}
		p.click(p.spot(best).Mid())
		p.arrive(best)
	}
}

// covered reports whether a click on a cell might hit some thing but one.
func covered(things []bot.Thing, c grid.Cell, but bot.Thing) bool {
	return slices.ContainsFunc(things, func(t bot.Thing) bool {
		tall := int32(0)
		if t.Proto == "oak" || t.Proto == "birch" {
			tall = 2
		}
		at := cellOf(t)
		return t != but && at.X == c.X && at.Y >= c.Y && at.Y <= c.Y+tall
	})
}

func (p newcomer) gather(source, item string, count uint32) {
	p.t.Helper()
	for s := p.settled(); held(s, item).Count < count; s = p.settled() {
		things := p.scout.Things()
		sources := slices.DeleteFunc(slices.Clone(things), func(t bot.Thing) bool {
			return t.Proto != source || t.State == "cut" || t.State == "bare" || covered(things, cellOf(t), t)
		})
		nearest := slices.MinFunc(sources, func(a, b bot.Thing) int {
			return cmp.Compare(grid.Four.Distance(s.Cell, cellOf(a)), grid.Four.Distance(s.Cell, cellOf(b)))
		})
		p.approach(cellOf(nearest), near)
		p.click(p.spot(cellOf(nearest)).Mid())
		p.until("the "+source+" to be used up", func(now play.Status) bool {
			left, there := p.scout.Again(nearest)
			return (!there || left.State != nearest.State) && held(now, item).Count > held(s, item).Count
		})
	}
}

// pictured is the wall whose preview the manual shows.
var pictured = grid.Cell{X: 3}

// build points at each cell, so that the preview shows, and clicks.
func (p newcomer) build(title string, cells ...grid.Cell) {
	p.t.Helper()
	p.tap("KeyV")
	p.press(p.widget("building", title))
	p.widgetLike("building.place", title)
	for _, c := range cells {
		p.b.hover(p.spot(c).Mid())
		p.until("the preview to allow it", func(s play.Status) bool { return s.Preview != nil && *s.Preview == play.Preview{Cell: c, Fits: true} })
		if c == pictured {
			p.b.picture("building")
		}
		p.click(p.spot(c).Mid())
		p.until(title+" to stand", func(play.Status) bool {
			return slices.ContainsFunc(p.scout.Things(), func(t bot.Thing) bool { return t.Name == title && cellOf(t) == c })
		})
	}
	p.tap("Escape")
	p.closed("building.place")
}
