//go:build !js

package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	client "github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/need/haste"
)

// TestFrontierFromBlankLandSurvivesKills gives its players nothing. The server is killed after each chapter.
func TestFrontierFromBlankLandSurvivesKills(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()
	trial := &trial{holm: program, dir: t.TempDir()}
	ada, bob := &pioneer{t: t, ctx: ctx, name: "Ada"}, &pioneer{t: t, ctx: ctx, name: "Bob"}
	ada.check(os.CopyFS(trial.game(), games.Frontier()))
	haste.Work(t, trial.game())
	// A step takes four ticks, so this has players run.
	wilds, err := fs.ReadFile(games.Frontier(), "maps/wilds.toml")
	ada.check(err)
	ada.check(os.WriteFile(filepath.Join(trial.game(), "maps", "wilds.toml"), append([]byte("tick = \"15ms\"\n"), wilds...), 0o600))

	var s *server
	start := func(players ...*pioneer) {
		var err error
		s, err = trial.serve(ctx)
		ada.check(err)
		for _, p := range players {
			p.join(s)
		}
	}
	// kill checks that the books balance, and that those who come back have all that they were shown.
	kill := func(players ...*pioneer) {
		t.Helper()
		var before []string
		for _, p := range players {
			before = append(before, p.estate())
		}
		ada.check(s.kill())
		ada.Close()
		bob.Close()
		if out, err := exec.CommandContext(ctx, program, "audit", "--db", trial.save()).CombinedOutput(); err != nil {
			t.Fatalf("holm audit: %v\n%s", err, out)
		}
		start(players...)
		for i, p := range players {
			p.await("what was there before the kill: "+before[i], func() bool { return p.estate() == before[i] })
		}
	}

	start(ada, bob)
	buildAHut(ada)
	lockAndMint(ada)
	keepAStall(bob)
	kill(ada, bob)

	bob.Close()
	foundATown(ada)
	kill(ada)

	ada.check(ada.UseItem(ctx, ada.item("axe")))
	ada.act("Bob", "Attack")
	ada.act("corpse", "Loot")
	ada.press("combat.loot", "Take all")
	ada.has("axe", 2)
	kill(ada)

	bob.join(s)
	bob.widget("mortality.death", "Make a new character")
	ada.act("Bob", "Resurrect")
	bob.hears("Ada has resurrected you.")
	bob.has("axe", 0)
	bob.use("stall")
	bob.press("markets", "Collect")
	bob.has("coin", 10)
	ada.has("poultice", 0)
	kill(ada, bob)

	if health, _ := bob.Health(); health == 0 {
		t.Error("Bob is dead again")
	}
	bob.use("door")
	bob.hears("It is locked.")
	bob.gather("flax", "fibre", 4)
	bob.walk(0, 20)
	bob.aim("Bedroll")
	bob.check(bob.Pick(ctx, at(0, 19)))
	bob.hears("That land belongs to Newhope.")
	ada.act("Tam", "Manage")
	ada.widget("folk.manage", "Give Key")
	coin, err := bob.Examine(ctx, bob.item("coin"))
	if bob.check(err); coin.Title != "Coin (Crown)" || !strings.Contains(coin.Text, "Made by Ada") {
		t.Errorf("Bob's coins are %+v", coin)
	}
	kill()
	ada.check(s.kill())
}

// estate describes what a pioneer carries, and what has been built in sight.
func (p *pioneer) estate() string {
	var built []string
	for _, t := range p.Things() {
		if slices.Contains([]string{"wall", "door", "campfire", "furnace", "coin_press", "stall", "banner", "settler", "corpse"}, t.Proto) {
			built = append(built, fmt.Sprint(t.Name, t.State, t.Cell))
		}
	}
	slices.Sort(built)
	return fmt.Sprint(p.Items(), built)
}

func at(x, y int) client.Cell { return client.Cell{X: x, Y: y} }

func makeAnAxe(p *pioneer) {
	p.gather("branches", "stick", 2)
	p.gather("loose_stones", "stone", 1)
	p.gather("flax", "fibre", 1)
	p.craft("Stone axe", "axe")
}

func buildAHut(p *pioneer) {
	makeAnAxe(p)
	p.gather("oak", "log", 13)
	p.walk(2, 0)
	p.build("Log wall", at(1, -1), at(3, -1), at(1, 1), at(3, 1), at(2, -1), at(1, 0), at(3, 0))
	p.walk(2, 2)
	p.build("Door", at(2, 1))
}

func lockAndMint(p *pioneer) {
	p.gather("branches", "stick", 6)
	p.gather("loose_stones", "stone", 3)
	p.gather("flax", "fibre", 7)
	p.craft("Stone pick", "pick")
	p.craft("Hammer", "hammer")
	p.gather("boulder", "stone", 17)
	p.gather("copper_vein", "copper_ore", 4)
	p.walk(-2, -1)
	p.build("Furnace", at(-3, -1))
	p.build("Coin press", at(-1, -1))
	p.craft("Copper bar", "copper_bar")
	p.craft("Copper bar", "copper_bar")
	p.craft("Lock", "lock")
	p.use("coin_press")
	p.fill("minting", "Name your currency", "Crown")
	p.hears("Your currency is Crown.")
	p.press("minting", "Mint 20")
	p.has("coin", 20)
	p.walk(0, 2)
	p.build("Campfire", at(-1, 3))
	p.walk(2, 2)
	p.act("door", "Fit lock")
	p.has("key", 1)
}

func keepAStall(p *pioneer) {
	makeAnAxe(p)
	p.gather("oak", "log", 8)
	p.gather("flax", "fibre", 3)
	p.walk(-2, 1)
	p.build("Stall", at(-3, 1))
	logs := p.Count("log")
	p.use("stall")
	p.press("markets", "Sell", "Choose Log")
	p.fill("markets", "Another currency", "Crown")
	p.press("markets", "Choose Coin (Crown)")
	p.fill("markets", "Price", "2")
	p.widget("markets", "Confirm")
	if logs != 5 {
		p.fill("markets", "How many", "5")
	}
	p.widget("markets", "Sell 5 × Log at 2")
	p.press("markets", "Confirm")
	p.has("log", logs-5)
}

// foundATown buys its timber at the stall of a keeper who has logged out.
func foundATown(p *pioneer) {
	p.use("stall")
	p.press("markets", "Buy all")
	p.has("coin", 10)
	p.gather("berry_bush", "berries", 8)
	p.craft("Poultice", "poultice")
	p.walk(0, 20)
	p.check(p.Say(p.ctx, "/town found Newhope"))
	p.hears("You are now in the town Newhope.")
	p.walk(-1, 2)
	p.act("campfire", "Call a settler")
	p.fill("folk.call", "Name", "Tam")
	p.hears("Tam has come to serve you.")
	p.thing("Tam")
	p.thing("banner")
}
