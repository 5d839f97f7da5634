//go:build !js

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnEndlessMapIsDrawnFromItsGenerator(t *testing.T) {
	draw := func(tile string) []byte {
		dir := blankWith(t, map[string]string{
			"maps/wilds.toml":  "[endless]",
			"defs/bare.toml":   "[tile.bare]",
			"scripts/land.lua": `holm.generate("wilds", function(plot) plot:set_tile(5000, -3, "ground", "` + tile + `") end)`,
		})
		to := filepath.Join(dir, "land.png")
		if out := authoring(t, true, "render", dir, "--zone", "wilds", "--cells", "0,0,9999,1", "-o", to); !strings.Contains(out, "choose fewer") {
			t.Error(out)
		}
		authoring(t, false, "render", dir, "--zone", "wilds", "--cells", "4998,-4,4,4", "-o", to)
		picture, err := os.ReadFile(to)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	if bytes.Equal(draw("grass"), draw("bare")) {
		t.Error("the generator's tile is not in the picture")
	}
}
