//go:build !js

package script_test

import (
	"maps"
	"os"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/script"
)

func TestMain(m *testing.M) {
	script.API.Modules = append(script.API.Modules, API.Modules...)
	script.API.Classes = append(script.API.Classes, API.Classes...)
	os.Exit(m.Run())
}

const defs = `
[object.bush]
states = [{ name = "ripe" }, { name = "bare" }]
[item.coin]
stack = 100
[creature.sage]
[skill.foraging]
levels = [0, 10]
`

// play starts a field whose scripts/a.lua is code, and has a player join.
func play(t testing.TB, code string, packs ...game.Pack) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	return playWith(t, holmtest.Config{Packs: packs}, code)
}

func playWith(t testing.TB, cfg holmtest.Config, code string) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	files := map[string]string{"defs/things.toml": defs, "scripts/a.lua": code}
	maps.Copy(files, cfg.Files)
	cfg.Files = files
	w := holmtest.New(t, cfg)
	return w, w.Join("ada")
}

// command returns a script whose command /go runs a body, from line 1, with the player as a.
func command(body string) string {
	return `holm.command("go", function(a) local z = a:zone() ` + body + "\nend)"
}

// change reloads with another scripts/a.lua, which must be sound.
func change(t *testing.T, w *holmtest.World, code string) {
	t.Helper()
	if problems := w.Reload(map[string]string{"scripts/a.lua": code}); problems != "" {
		t.Fatalf("%s\nwas refused: %s", code, problems)
	}
}
