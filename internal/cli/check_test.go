//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/holm-engine/holm/internal/stock"
)

// authoring runs new, check or pack, and returns all that it printed.
func authoring(t *testing.T, wantFailure bool, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := &cobra.Command{Use: "holm", SilenceUsage: true}
	root.AddCommand(newCommand(stock.Packs()), checkCommand(stock.Packs()), packCommand(stock.Packs()), renderCommand(stock.Packs()))
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	if err := root.ExecuteContext(t.Context()); (err != nil) != wantFailure {
		t.Fatalf("holm %v: %v\n%s", args, err, &out)
	}
	return out.String()
}

func blankWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my game")
	authoring(t, false, "new", dir, "--template", "blank")
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCheckListsEverythingAtOnce(t *testing.T) {
	dir := blankWith(t, map[string]string{
		"defs/x.toml": "[item.gem]\nsprite = 'art/Coin.png'\nstak = 2\n[creature.imp]\nsprite = 'art/imp.png'\n[itme.ring]",
		"maps/x.toml": `legend.w = "water"
[[layer]]
rows = "w"
[[thing]]
is = "imp"
at = [0, 0]
[[thing]]
is = "imp"
at = [5, 5]
[[portal]]
at = [0, 0]
to = "home:stort"`,
	})
	want := `warning: defs/x.toml:2: "art/Coin.png" is spelled "art/coin.png" on disk; make them the same, as other programs may not find it
warning: maps/x.toml:10: nobody can step on this portal: (0, 0) is inside the solid tile water; move it onto open ground
defs/x.toml:3: gem has no key "stak"; did you mean "stack"?
defs/x.toml:5: there is no file "art/imp.png"; add it, or correct the path, which starts at the game folder
defs/x.toml:6: this file has no key "itme"; did you mean "item"?
maps/x.toml:4: imp at (0, 0) is inside the solid tile water; move it onto open ground
maps/x.toml:7: imp at (5, 5) is off the map; move it onto open ground
maps/x.toml:12: home has no place "stort"; did you mean "start"?
Error: 6 problems
`
	if got := authoring(t, true, "check", dir); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestBrokenDefinitionsHideNoMistakeInScripts(t *testing.T) {
	const script = "holm.on_use_item('gem', function(user)\n user:tel('x')\nend)"
	for _, defs := range []string{"[item.gem]\nstack = 0", "[item.gem"} {
		dir := blankWith(t, map[string]string{"defs/x.toml": defs, "scripts/a.lua": script})
		got := regexp.MustCompile(`(?m)^\w+/\w+\.\w+`).FindAllString(authoring(t, true, "check", dir), -1)
		if want := []string{"defs/x.toml", "scripts/a.lua"}; !slices.Equal(got, want) {
			t.Errorf("with %q there are problems in %q, want %q", defs, got, want)
		}
	}
}

func TestNoLinkLeavesTheFolder(t *testing.T) {
	dir := blankWith(t, map[string]string{"../out/a.lua": "", "../out/a.mp3": "ID3", "defs/x.toml": "sound.a.file = 'a.mp3'"})
	for link, target := range map[string]string{"a.mp3": "../out/a.mp3", "scripts/a.lua": "../../out/a.lua", "scripts/out": "../../out", "scripts/loop": "."} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, link)); err != nil {
			t.Skipf("this system makes no links: %v", err)
		}
	}
	got := authoring(t, true, "check", dir)
	for _, want := range []string{`"a.mp3" cannot be read`, `"scripts/a.lua" cannot be read`, `"scripts/out" cannot be read`, "scripts/loop"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAPackCarriesScriptsSoundsAndFonts(t *testing.T) {
	dir := blankWith(t, map[string]string{
		"defs/x.toml": "sound.a.file = 'a.mp3'\nfonts.plain = ['a.ttf']", "a.mp3": "ID3", "a.ttf": string(goregular.TTF), "scripts/deep/a.lua": "-- ok",
	})
	packed := filepath.Join(t.TempDir(), "game.holm")
	authoring(t, false, "pack", dir, "-o", packed)
	if got, want := authoring(t, false, "check", packed), authoring(t, false, "check", dir); got != want || !strings.Contains(got, "1 sound") {
		t.Errorf("the pack gives %q, and the folder %q", got, want)
	}
}

func TestPackFindsWhatCheckFinds(t *testing.T) {
	packed := filepath.Join(t.TempDir(), "game.holm")
	dir := blankWith(t, map[string]string{"scripts/a.lua": "holm.on_use("})
	if got := authoring(t, true, "pack", dir, "-o", packed); !strings.Contains(got, "scripts/a.lua:1") {
		t.Errorf("a broken script gives:\n%s", got)
	}
	dir = blankWith(t, map[string]string{
		"holm.toml":   "start = 'home:start'\npacks = ['gear']",
		"defs/x.toml": "[stat.luck]\n[item.coin]\nstack = 9\n[item.ring]\nstats = { luck = 1 }\nroll = { luck = 5 }",
	})
	if got := authoring(t, false, "pack", dir, "-o", packed); !strings.Contains(got, "never differs") {
		t.Errorf("a rule pack's warning is not in:\n%s", got)
	}
}

func TestASaveStandsForItself(t *testing.T) {
	dir := blankWith(t, map[string]string{"monday": "SQLite format 3\x00", "game.holm": "HOLMPACK"})
	for name, want := range map[string]string{"monday": "monday", "game.holm": "saves/world.db", ".": "saves/world.db"} {
		if got := defaultSave([]string{filepath.Join(dir, name)}); got != filepath.Join(dir, want) {
			t.Errorf("the save of %s is %s, want %s", name, got, want)
		}
	}
}
