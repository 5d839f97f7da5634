//go:build !js

package server

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/paint"
	"github.com/holm-engine/holm/internal/server/classic"
)

func TestToolsForMapsSayThatAZoneIsAStarSystem(t *testing.T) {
	dir := t.TempDir()
	cfg := Config{Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "world.db"), Files: os.DirFS(dir), Editing: Editing{Dir: dir}}
	err := os.CopyFS(dir, fstest.MapFS{
		"holm.toml":   {},
		"defs/a.toml": {Data: []byte("[tile.deck]\n[system.sol]\nplaces = { start = [0, 0] }")},
	})
	if err == nil {
		cfg.Game, err = content.Load(cfg.Files)
	}
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t, cfg)
	ada := s.builder("Ada", "builder")
	_, drawing := paint.Zone(cfg.Game, cfg.Game.Maps[0], 0, image.Rectangle{})
	_, export := convert.Export(s.ctx, cfg.Game, cfg.Files, filepath.Join(t.TempDir(), "out"), convert.ExportOptions{})
	_, gateway := classic.New(cfg.Game, cfg.Files)
	for _, word := range []string{fmt.Sprint(drawing), fmt.Sprint(export), fmt.Sprint(gateway), ada.State.Locked} {
		if !strings.Contains(word, "star system") {
			t.Errorf("a tool says %q", word)
		}
	}

	s.ok(ada.Do(draft.Command{Verb: draft.Create, Zone: "bar", Name: "deck"}))
	ada.until(func() bool { return s.world.Game().Map("bar") != nil })
	if s.file("bar.toml") == "" {
		t.Error("the game's first map is not in maps/")
	}
}
