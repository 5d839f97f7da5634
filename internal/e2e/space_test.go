//go:build linux && !noclient

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
)

// ambush spares the test the flight to the raiders' nest, and keeps the pilot alive there however slow the machine is.
const ambush = `
holm.command("ambush", function(pilot) pilot:travel(pilot:zone():point(-6, 122)) end)
holm.combat.on_hit(function(hit)
  if hit.victim:is_player() then holm.combat.restore(hit.victim) end
end)
`

func TestStarfieldInTheBrowser(t *testing.T) {
	width, height := int64(760), int64(600)
	if *pictures != "" {
		width, height = 1200, 700
	}
	dir := gameWith(t, "starfield", map[string]string{"scripts/ambush.lua": ambush})
	rewrite(t, dir, "defs/galaxy.toml", `charge = "\w+"`, `charge = "1s"`)
	// Only the player's own order may fire a shot.
	rewrite(t, dir, "defs/combat.toml", `(?m)^\[combat\]`, "[combat]\nfight_back = false")
	s, b := serve(t, dir), newBrowser(t, width, height)
	b.prepare(witness)
	p := b.open(s.url)
	start := p.register("Ada")
	p.click(p.spot(offset(start, 4, -5)).Mid())
	p.arrive(offset(start, 4, -5))

	p.tap("KeyT")
	p.until("the ship to dock", func(s play.Status) bool { return s.Docked == "Haven Port" })
	p.press(p.widget("stations", "Undock"))
	p.until("the ship to undock", func(s play.Status) bool { return s.Docked == "" && s.Panels["stations"] == nil })

	p.tap("KeyG")
	p.press(p.widget("galaxy", "Cinder"))
	p.press(p.widget("galaxy", "Jump to Cinder"))
	p.until("the jump", func(s play.Status) bool { return s.Zone == "cinder" && s.Settled })
	if p.status().Panels["galaxy"] != nil {
		p.tap("KeyG")
		p.closed("galaxy")
	}
	pinch(p, b)
	dogfight(p, b)
}

func rewrite(t *testing.T, dir, name, pattern, with string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	old := regexp.MustCompile(pattern)
	if err != nil || !old.Match(text) {
		t.Fatalf("%s has no %s (%v)", name, pattern, err)
	}
	save(t, dir, name, old.ReplaceAll(text, []byte(with)))
}

func pinch(p player, b *browser) {
	before := p.settled()
	mid, unit := before.Spot.Mid(), before.Spot.W
	apart := func(by float64) []gfx.Vec { return []gfx.Vec{mid.Sub(gfx.Vec{Y: by}), mid.Add(gfx.Vec{Y: by})} }
	b.finger(input.DispatchTouchEventTypeTouchStart, apart(80)...)
	b.finger(input.DispatchTouchEventTypeTouchMove, apart(100)...)
	b.finger(input.DispatchTouchEventTypeTouchEnd)
	after := p.until("a pinch to enlarge the view by a quarter", func(s play.Status) bool { return s.Spot.W > 1.24*unit && s.Spot.W < 1.26*unit })
	if !after.Settled || after.Cell != before.Cell {
		p.t.Error("a pinch moved the ship")
	}
}

func dogfight(p player, b *browser) {
	p.say("/ambush")
	p.until("a raider close by", func(s play.Status) bool {
		return slices.ContainsFunc(s.Actors, func(a play.Actor) bool { return a.Name == "Raider" && a.Spot.W > 0 })
	})
	p.tap("Tab")
	attack := p.labelled("Attack", func(s play.Status) []play.Widget { return s.Actions })
	if *pictures != "" {
		run(b, chromedp.Evaluate[bool](`globalThis.stopAt = (s) => s.effects > 1 && s.floats?.length > 0 && s.order === "orbit" &&
			s.actors.every((a) => a.name !== "Raider" || Math.hypot(a.cell.X - s.cell.X, a.cell.Y - s.cell.Y) > 5) &&
			s.actors.some((a) => a.target && a.wound > 10 && a.wound < 100), true`))
	}
	p.press(attack)
	// Raiders die and run for home, so the pilot presses a key again, at a new target if need be.
	insist := func(key, what string, done func(play.Status) bool) {
		p.t.Helper()
		last := time.Now()
		p.until(what, func(s play.Status) bool {
			if time.Since(last) > time.Second {
				if last = time.Now(); targetOf(s).Name != "Raider" {
					p.tap("Tab")
				}
				p.tap(key)
			}
			return done(s)
		})
	}
	insist("KeyE", "the laser to cool from a shot", func(s play.Status) bool {
		return slices.ContainsFunc(s.Panels["ships.weapons"], func(w play.Widget) bool { return w.Wait > 0 })
	})
	insist("KeyE", "a shot, a number and a wounded raider", func(play.Status) bool {
		return run(b, chromedp.Evaluate[bool](`seen.effect && seen.numbers && seen.bar`))
	})
	p.tap("KeyR")
	insist("KeyR", "the ship to orbit", func(s play.Status) bool {
		return s.Order == "orbit" && run(b, chromedp.Evaluate[bool](`!globalThis.stopAt || !!globalThis.stopped`))
	})
	b.picture("starfield")
}
