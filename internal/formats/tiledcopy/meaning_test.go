//go:build !js

package tiledcopy

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/scenario"
)

func TestClassesAndPropertiesMakeAZone(t *testing.T) {
	dir := filepath.Dir(studio(t, map[string]string{"Yard.tmx": meaningful, "../holm.toml": "", "../defs/all.toml": defs}))
	g := load(t, dir)
	m := g.Map("yard")
	w, err := scenario.New(scenario.Config{Game: g, DB: filepath.Join(t.TempDir(), "w.db")})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	ada := w.Player("ada")
	if err := ada.Join(); err != nil {
		t.Fatal(err)
	}
	var rows, water string
	err = ada.Do(func(a game.Actor) error {
		z := a.Zone()
		for i := range 24 {
			at := z.Cell(i%6, i/6, 0)
			if i%6 == 0 {
				rows += " "
			}
			rows += map[bool]string{true: ".", false: "#"}[z.Open(at)]
		}
		tile, _ := z.Tile(z.Cell(0, 3, 0), "ground")
		water = tile.Name()
		return nil
	})
	maren, coins := m.Named["maren"], m.Chunks[grid.Chunk{}].Placements
	for _, c := range [][3]any{
		{"the error", err, nil},
		{"what blocks", rows, " .#..## ...... ..#..# #.#.##"},
		{"the tile that a class names", water, "water"},
		{"the title, tick and start", fmt.Sprint(g.Title, m.Tick, ada.Cell()), "The yard40ms (0, 0)"},
		{"the elder", fmt.Sprint(maren.Proto.Name, maren.Cell, maren.Facing, maren.Vars.Get("age") == plain.Int(70), maren.Vars.Get("motto") == plain.Text("Hello")), `elder(3, 1) left true true`},
		{"the coins", fmt.Sprint(coins[len(coins)-1].Count, coins[len(coins)-1].Cell), "5 (3, 2)"},
		{"the region", fmt.Sprint(m.Regions["pond"].Parts), "[(0,2)-(2,4)]"},
		{"the portal", fmt.Sprint(m.Portals), "map[(0, 1):{yard (1, 1) on floor -1 [0 0]} (1, 1):{yard (1, 1) on floor -1 [0 0]}]"},
	} {
		if c[1] != c[2] {
			t.Errorf("%s: %v, want %v", c[0], c[1], c[2])
		}
	}
	for _, listed := range []string{`layer "roof": parallax is ignored`, `the class "eldr" is ignored; did you mean "elder"?`, `the property "soild" is ignored; did you mean "solid"?`, "text is ignored"} {
		if !strings.Contains(g.Warnings.Error(), listed) || len(g.Warnings) != 4 {
			t.Errorf("the warnings lack %q, or are not four:\n%v", listed, g.Warnings)
		}
	}
}
