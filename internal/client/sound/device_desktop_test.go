//go:build !js

package sound

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/holm-engine/holm/internal/catalog"
)

func TestMeadowsSoundsDecodeAndLoop(t *testing.T) {
	for pattern, format := range map[string]catalog.Format{"*.wav": catalog.WAV, "*.ogg": catalog.Vorbis} {
		paths, _ := filepath.Glob("../../../games/meadow/sounds/" + pattern)
		if len(paths) == 0 {
			t.Fatal("meadow has no", pattern)
		}
		file, err := os.ReadFile(paths[0])
		if err != nil {
			t.Fatal(err)
		}
		sound := catalog.Sound{Format: format}
		c, err := (&speaker{}).decode(sound, file)
		if err != nil {
			t.Fatal(paths[0], err)
		}
		if _, err := io.CopyN(io.Discard, &stream{open: c.(recording).open, loop: true}, keptBytes+frameBytes*4096); err != nil {
			t.Errorf("%s does not loop: %v", paths[0], err)
		}
		if _, err := (&speaker{}).decode(sound, file[:30]); err == nil {
			t.Errorf("the start of %s was taken for a sound", paths[0])
		}
	}
}
