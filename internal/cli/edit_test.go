//go:build !js

package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/stock"
)

func TestEditingOpensAndExportsGRPGMAP(t *testing.T) {
	src := filepath.Join(t.TempDir(), "old")
	if err := os.CopyFS(src, os.DirFS(filepath.Join(need.Shared(t), "grpg", "world"))); err != nil {
		t.Fatal(err)
	}
	cmd, file := &cobra.Command{}, filepath.Join(src, "maps", "1_1.grpgmap")
	cmd.SetOut(io.Discard)
	cmd.SetContext(t.Context())
	for range 2 {
		if dir, at, err := adoptGRPG(cmd, file); err != nil || dir != src+"-holm" || at.X != 24 || at.Y != 24 {
			t.Fatalf("it opens %s at %v (%v)", dir, at, err)
		}
	}
	args := []string{src + "-holm"}
	source, err := openGame(args)
	if err != nil {
		t.Fatal(err)
	}
	source.packs = stock.Packs()
	g, err := source.load(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	news, err := editing(args, source).Export(t.Context(), g, g.Start.Zone)
	exported, _ := filepath.Glob(filepath.Join(args[0], "saves", "exports", "*", "maps", "1_1.grpgmap"))
	if err != nil || len(exported) != 1 || !strings.Contains(news, "4 GRPGMAP files") {
		t.Fatalf("the export made %q and said %q (%v)", exported, news, err)
	}
	wantSameBytes(t, exported[0], file)

	lone := filepath.Join(src, "lone.grpgmap")
	if err := os.Rename(file, lone); err != nil {
		t.Fatal(err)
	}
	if _, _, err := adoptGRPG(cmd, lone); err == nil || !strings.Contains(err.Error(), "put it in maps/") {
		t.Errorf("a file with no assets gave %v", err)
	}
	wantFormatOutput(t, `Error: there is no role "bilder"`, "admin", "role", "ada", "bilder", args[0])
	wantFormatOutput(t, `Error: no account is named "ada"`, "admin", "role", "ada", "builder", args[0])
}
