//go:build !js

package server

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

// The fixture is what `go test ./bot -run Meadow -save FILE` leaves. Add one for each
// version of the save, and never replace one that has been released.
func TestASaveOfVersion3OpensWhole(t *testing.T) {
	t.Parallel()
	cfg, log := meadow(t), &logBook{}
	fixture := filepath.Join(t.TempDir(), "w.db")
	cfg.Log = log.logger()
	file, err := os.Open("testdata/v3.db.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var data []byte
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		data, err = io.ReadAll(unzipped)
	}
	if err != nil || os.WriteFile(fixture, data, 0o600) != nil {
		t.Fatal("the fixture cannot be copied:", err)
	}
	if !db.IsURL(cfg.DB) {
		cfg.DB = fixture
	} else if err := db.Copy(t.Context(), fixture, cfg.DB); err != nil {
		t.Fatal(err)
	}

	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("coin") == 318 && ada.Count("warden_heart") == 1 }))
	if _, xp := ada.Skill("smithing"); xp != 1040 {
		t.Errorf("her smithing has %d experience, want 1040", xp)
	}
	journal, err := ada.OpenPanel(s.ctx, "quests.journal")
	if s.ok(err); !slices.ContainsFunc(journal.Widgets, func(w bot.Widget) bool { return w.Text == "Done (6)" }) {
		t.Errorf("her journal lacks her six quests: %+v", journal.Widgets)
	}
	lines, err := store.New(s.db).History(s.ctx, 3298534883342)
	if s.ok(err); len(lines) == 0 || lines[0].By.Title != "Ada" {
		t.Errorf("the history of her coins is %+v", lines)
	}
	if s.stop(); s.berries(cfg.DB) != 0 || log.has("a handler failed") {
		t.Errorf("the server logged:\n%s", &log.text)
	}
}
