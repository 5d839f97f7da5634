//go:build linux && !noclient

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
)

const mortalDefs = `
[need.hunger]
title = "Food"
lasts = "40m"
start = 20
stages = [{ below = 25, title = "Hungry" }]
[need.thirst]
title = "Water"
lasts = "40m"
start = 70
[need.rest]
lasts = "60m"
start = 50
sleep = "10m"
`

func TestDyingAndStartingAnewInTheBrowser(t *testing.T) {
	dir := gameWith(t, "meadow", map[string]string{
		"defs/needs.toml": mortalDefs,
		"scripts/die.lua": `holm.command("die", function(a) holm.combat.perish(a, "You fell.") end)`,
	})
	settings, err := os.ReadFile(filepath.Join(dir, "holm.toml"))
	if err != nil {
		t.Fatal(err)
	}
	mortal := strings.NewReplacer("packs = [", `packs = ["bodies", "needs", "mortality", `, "[player]", "[player]\nper_account = 1")
	save(t, dir, "holm.toml", []byte(mortal.Replace(string(settings))))
	s, b := serve(t, dir), newBrowser(t, 760, 600)
	p := b.open(s.url)
	p.register("Ada")
	p.widget("needs.hud", "Food: hungry")
	p.press(p.widget("needs.hud", "Sleep"))
	p.widget("needs.hud", "Get up")
	b.picture("asleep")

	p.say("/die")
	p.widget("mortality.death", "You fell.")
	b.picture("dead")
	p.press(p.widget("mortality.death", "Make a new character"))
	p.press(p.widget("mortality.death", "End Ada for good"))
	p.onScreen("make")
	p.fill("character", "Ada")
	p.press("create")
	p.until("the old name to be refused", func(s play.Status) bool { return strings.Contains(s.Message, "already a character") })
	p.press("character")
	p.fill("character", "line")
	p.create()
	p.widget("needs.hud", "Sleep")
	if dead := p.status().Panels["mortality.death"]; dead != nil {
		t.Errorf("the new character sees %v", dead)
	}
}
