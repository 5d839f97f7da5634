//go:build !js

package replay

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// muster arms a pilot and sends them to the Tyrant. It is a script, since a recording holds only what players do.
const muster = `
holm.command("muster", function(pilot)
  pilot:give("rocket", 30)
  pilot:give("missile_rack", 1)
  pilot:dock_at(pilot:zone():placed("port"))
  for _, stack in ipairs(pilot:bag()) do
    if stack:proto() == holm.item("missile_rack") then holm.ships.fit(pilot, stack, "") end
  end
  pilot:travel(holm.place("maw:gate"):offset(150 + math.random(8), 60 + math.random(20)))
end)

holm.combat.on_death(function(ship) print("destroyed: " .. (ship:is_player() and "a pilot" or ship:title())) end)
`

// recordBattle records six pilots who fight the Tyrant and its escorts, and returns the folder.
func recordBattle(t *testing.T) string {
	dir, dice := t.TempDir(), rand.New(rand.NewPCG(9, 1))
	check(t, os.CopyFS(dir, games.Starfield()), os.WriteFile(filepath.Join(dir, "scripts", "muster.lua"), []byte(muster), 0o600))
	s := record(t, must(content.Load(os.DirFS(dir))), stock.Packs(), Config{})
	var wing []*scenario.Player
	for i := range 6 {
		wing = append(wing, s.join(fmt.Sprint("Pilot ", i)))
	}
	for _, p := range wing {
		p.Send(wire.Say{Text: "/muster"})
	}
	missiles := false
	for range 60 {
		check(t, s.Run(500*time.Millisecond))
		for _, p := range wing {
			_, seen := p.Nearest("missile")
			missiles = missiles || seen
			foe, seen := p.Nearest([]string{"tyrant", "tyrant", "raider", "container"}[dice.IntN(4)])
			if roll := dice.IntN(8); seen && roll < 4 {
				p.Send(wire.Act{Target: foe.Ref})
			} else if seen && roll == 4 {
				p.Send(wire.Fly{Order: wire.OrderOrbit, Target: foe.Ref, Distance: 12 * flight.Unit})
			}
		}
	}
	if s.stop(); !missiles {
		t.Fatal("no missile flew")
	}
	return s.dir
}

func TestABattleReplaysToTheSameHashesNativelyAndAsWasm(t *testing.T) {
	dir := recordBattle(t)
	native, err := replayed(t, dir, stock.Packs())
	check(t, err)
	wantText(t, native, "recordings replay", "destroyed: The Tyrant", "destroyed: a pilot")
	if wasm := output(t, asWasm(t, dir)); wasm != native {
		t.Fatalf("natively:\n%sas wasm:\n%s", native, wasm)
	}
}
