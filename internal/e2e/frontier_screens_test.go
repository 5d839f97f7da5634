//go:build linux && !noclient

package e2e

import (
	"fmt"
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need/haste"
)

// frontierShortcuts put up a camp round the start, go to where a town can be, and end a life.
const frontierShortcuts = `
holm.command("camp", function(player)
  local zone = player:zone()
  zone:spawn("coin_press", zone:cell(-1, 0, 0))
  zone:spawn("campfire", zone:cell(2, 2, 0))
  zone:spawn("exchange", zone:cell(1, 0, 0))
  for _, item in ipairs({ "scroll", "copper_bar", "log", "stone", "fibre" }) do
    player:give(item, item == "scroll" and 1 or 9)
  end
end)
holm.command("roam", function(player) player:travel(player:zone():cell(0, 20, 0)) end)
holm.command("die", function(player) holm.combat.kill(player) end)`

func TestFrontiersWindowsInTheBrowser(t *testing.T) {
	dir := gameWith(t, "frontier", map[string]string{"scripts/shortcuts.lua": frontierShortcuts})
	haste.Work(t, dir)
	s, b := serve(t, dir), newBrowser(t, 900, 620)
	p := b.open(s.url)
	start := p.register("Ada")
	p.press(p.widget("hints", "Hide hints"))
	p.say("/camp")
	enter := func(panel, prompt, text string) {
		field := p.widgetLike(panel, prompt)
		p.press(field)
		p.fill(field, text)
		p.tap("Enter")
	}
	leave := func(panel, picture string) {
		b.picture(picture)
		p.press("panel/" + panel + "/close")
		p.closed(panel)
	}

	scroll := p.holds("scroll")
	p.tap("KeyB")
	b.rightClick(p.control(fmt.Sprint("slot/", scroll.Slot)))
	p.choose("Read")
	area := p.widget("writing", "Write here")
	p.press(area)
	p.fill(area, "Logs for sale, by the pond.\r<b>Crowns</b> only.")
	p.press(area + "/send")
	p.widget("writing", "Logs for sale, by the pond.\n<b>Crowns</b> only.")
	p.widget("writing", "Written by Ada")
	leave("writing", "writing")
	p.tap("KeyB")

	p.click(p.spot(offset(start, -1, 0)).Mid())
	enter("minting", "Name your currency", "Crown")
	p.press(p.widgetLike("minting", "Mint 20"))
	p.holds("coin")
	leave("minting", "minting")

	p.click(p.spot(offset(start, 1, 0)).Mid())
	for _, order := range [][]string{
		{"Sell…", "What will you sell?", "Choose Copper bar", "What do you want for it?"},
		{"Buy…", "What will you buy?", "Choose Berries", "What will you pay with?"},
	} {
		for i := 0; i < len(order); i += 2 {
			p.press(p.widget("markets", order[i]))
			p.widget("markets", order[i+1])
		}
		p.press(p.widget("markets", "Choose Coin (Crown)"))
		enter("markets", "Price", "2")
		p.press(p.widget("markets", "Confirm"))
		p.widgetLike("markets", "Ada sells")
	}
	p.widgetLike("markets", "Ada buys")
	leave("markets", "market")

	p.walk(grid.Down)
	p.tap("KeyV")
	p.press(p.widget("building", "Log wall"))
	b.hover(p.spot(start).Mid())
	p.until("the preview to refuse", func(s play.Status) bool { return s.Preview != nil && *s.Preview == play.Preview{Cell: start} })
	p.click(p.spot(start).Mid())
	p.reads("Newcomers arrive there. Leave it clear.")
	p.tap("Escape")
	p.until("the cursor to go", func(s play.Status) bool { return s.Preview == nil })

	// An action from a menu walks to its thing.
	b.rightClick(p.spot(offset(start, 2, 2)).Mid())
	p.choose("Call a settler")
	p.widgetLike("folk.call", "Name")
	p.press("panel/folk.call/close")

	p.say("/roam")
	p.arrive(offset(start, 0, 20))
	p.tap("KeyT")
	enter("towns.town", "Name a new", "Newhope")
	p.widgetLike("towns.town", "Land: 1 of")
	leave("towns.town", "town")

	p.say("/die")
	anew := p.widget("mortality.death", "Make a new character")
	b.picture("death")
	p.press(anew)
	p.press(p.widget("mortality.death", "End Ada for good"))
	p.onScreen("make")
}
