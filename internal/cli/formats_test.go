//go:build !js

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/stock"
)

// wantFormatOutput runs a command line, and looks for want in what it prints or its error.
func wantFormatOutput(t *testing.T, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	root := &cobra.Command{Use: "holm", SilenceUsage: true}
	root.AddCommand(append(formatCommands(stock.Packs()), adminCommand(stock.Packs()))...)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.ExecuteContext(t.Context())
	if !strings.Contains(out.String(), want) || (err != nil) != strings.HasPrefix(want, "Error: ") {
		t.Fatalf("holm %s: no %q in:\n%s", strings.Join(args, " "), want, &out)
	}
}

func wantSameBytes(t *testing.T, a, b string) {
	t.Helper()
	dataA, errA := os.ReadFile(a)
	dataB, errB := os.ReadFile(b)
	if errA != nil || errB != nil || !bytes.Equal(dataA, dataB) {
		t.Errorf("%s differs from %s (%v, %v)", a, b, errA, errB)
	}
}

func TestImportPackExport(t *testing.T) {
	world := filepath.Join(need.Shared(t), "grpg", "world")
	t.Chdir(t.TempDir())
	wantFormatOutput(t, "22 textures, 4 tiles, 8 objects, 2 NPCs, 7 items, 4 chunks", "import", "grpg", world, "g")
	wantFormatOutput(t, "Error: g: is not empty", "import", "grpg", world, "g")
	wantFormatOutput(t, "becomes an admin", "admin", "claim-code", "Zoë雪", "g")
	wantFormatOutput(t, `Error: no unclaimed character is named "Bob"; did you mean "bob"?`, "admin", "claim-code", "Bob", "g")
	wantFormatOutput(t, "as JPEG XL", "pack", "g")
	wantFormatOutput(t, "skills: foraging", "export", "grpg", "game.holm", "back")
	for _, name := range []string{"maps/0_0.grpgmap", "maps/1_1.grpgmap", "assets/objs.grpgobj"} {
		wantSameBytes(t, filepath.Join("back", name), filepath.Join(world, name))
	}
}

func TestPackNPCsHasItsOwnDefaultOutput(t *testing.T) {
	world := filepath.Join(need.Shared(t), "grpg", "world")
	t.Chdir(t.TempDir())
	wantFormatOutput(t, "", "pack", "npc", "--manifest", world+`\source\NPCS.gcfg`, "-t", world+"/assets/textures.grpgtex")
	wantSameBytes(t, "npcs.grpgnpc", world+"/assets/npcs.grpgnpc")
	wantFormatOutput(t, "Error: npcs.grpgnpc: is both an input and the output", "pack", "npc", "-m", "m", "-t", "npcs.grpgnpc")
}

func TestFormatCommandsExplainMisuse(t *testing.T) {
	wantFormatOutput(t, `Error: "grgp" is not a format`, "import", "grgp", "a", "b")
	wantFormatOutput(t, "Error: map.jpg: the picture is a PNG", "render", "-o", "map.jpg")
	wantFormatOutput(t, "Error: usage: holm export grpg DIR OUT", "export", "grpg", "a")
	wantFormatOutput(t, "Error: usage: holm pack tile -m MANIFEST -t TEXTURES", "pack", "tile", "-m", "a")
}
