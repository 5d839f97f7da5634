//go:build !js && !race

package bot_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
)

// A pilot is a hero in space.
type pilot struct{ *hero }

func (p pilot) finished(quest string) func() bool {
	return func() bool { return p.wasTold("Quest done: " + quest) }
}

func (p pilot) shows(panel, text string) bool {
	return slices.ContainsFunc(p.panel(panel), func(w bot.Widget) bool { return strings.Contains(w.Text, text) })
}

func (p pilot) dock(station string) {
	p.until(func() bool { at, docked := p.Docked(); return docked && at.Proto == station }, func() {
		if thing, seen := p.Nearest(station); seen {
			p.try(p.Dock(p.ctx, thing))
		}
	})
}

// deal buys or sells one of an item at the station's shop.
func (p pilot) deal(tab, heading, title string) {
	switch credits := p.Count("credit"); {
	case p.panel("shops") == nil:
		p.press("stations", "Shop")
	case !p.shows("shops", heading):
		p.press("shops", tab)
	case p.press("shops", title):
		p.surely(func() bool { return p.Count("credit") != credits })
	}
}

func TestABotMinesSellsRefitsJumpsAndKillsAPirate(t *testing.T) {
	t.Parallel()
	p := pilot{newHero(t, games.Starfield())}

	p.until(p.tracks("to dock"), func() { p.try(p.FlyTo(p.ctx, bot.Point{X: 108, Y: 18})) })
	p.dock("port")

	p.until(p.has("iron_ore", 10), func() {
		rock, seen := p.Nearest("iron_rock")
		if _, docked := p.Docked(); docked || !seen {
			p.try(p.FlyTo(p.ctx, bot.Point{X: 100, Y: -4}))
			return
		}
		p.try(p.Use(p.ctx, rock))
		p.soon(p.has("iron_ore", 10))
	})

	p.dock("port")
	credits, ore := p.Count("credit"), p.Count("iron_ore")
	p.until(func() bool { return p.Count("iron_ore") == 0 }, func() { p.deal("Sell", "From your", "Iron ore") })
	p.until(p.finished("Paying Your Way"), func() {})
	if got := p.Count("credit") - credits; got < 8*ore+40 {
		t.Errorf("%d ore and the quest brought %d credits", ore, got)
	}

	p.until(p.has("deflector", 1), func() { p.deal("Buy", "For sale", "Deflector") })
	p.until(func() bool { return p.shows("ships.fitting", "Fitted: Deflector") }, func() {
		if !p.press("ships.fitting", "Fit Deflector") {
			p.press("stations", "Fitting")
		}
	})
	p.until(p.finished("A Thicker Skin"), func() {})

	p.until(func() bool { return p.Zone() == "cinder" }, func() {
		if _, docked := p.Docked(); docked {
			p.press("stations", "Undock")
			return
		}
		p.try(p.Say(p.ctx, "/jump cinder"))
		p.surely(func() bool { return p.Zone() == "cinder" })
	})

	p.until(p.tracks("container"), func() {
		raider, seen := p.Nearest("raider")
		if !seen || raider.Point.Distance(p.Point()) > 50 {
			p.try(p.FlyTo(p.ctx, bot.Point{X: -66, Y: 82}))
			return
		}
		p.try(p.Act(p.ctx, raider, "Attack"))
		p.within(3*time.Second, p.tracks("container"))
	})
	p.until(p.has("scrap", 1), func() {
		if wreck, seen := p.Nearest("container"); seen {
			p.try(p.Act(p.ctx, wreck, "Scoop"))
			p.soon(p.has("scrap", 1))
		}
	})
	if _, xp := p.Skill("gunnery"); xp == 0 || p.deaths > 0 || p.Count("repair_kit") != 2 {
		t.Errorf("it ends with %d experience of gunnery, %d deaths and %v", xp, p.deaths, p.Items())
	}
}
