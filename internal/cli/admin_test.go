//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/server/db"
)

func TestAdminOnAStoppedGame(t *testing.T) {
	dir, backups := t.TempDir(), t.TempDir()
	t.Setenv("HOLM_BACKUP_DIR", backups)
	if err := os.CopyFS(dir, games.Meadow()); err != nil {
		t.Fatal(err)
	}
	d, err := db.Open(t.Context(), filepath.Join(dir, "saves", "world.db"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := d.Write.Exec(`INSERT INTO characters (name, name_key, look, created) VALUES ('Bo', 'bo', '', 0)`); err != nil || d.Close() != nil {
		t.Fatal(err)
	}
	wantFormatOutput(t, "192.0.2.7/32 is banned for good.", "admin", "ban", "192.0.2.7", "forever", dir, "--reason", "two words")
	wantFormatOutput(t, "by (console). Reason: two words", "admin", "bans", dir)
	wantFormatOutput(t, "Bo gets 5 × Coin when they next play.", "admin", "give", "Bo", "coin", dir, "--count", "5")
	wantFormatOutput(t, `Error: no place or character is named "moon"`, "admin", "teleport", "Bo", "moon", dir)
	wantFormatOutput(t, "Error: the game is not running", "admin", "reload", dir)
	wantFormatOutput(t, "Error: usage: holm admin announce TEXT [DIR]", "admin", "announce", "no", "quotes", dir)
	wantFormatOutput(t, "Wrote and checked "+backups, "admin", "backup", dir)
	wantFormatOutput(t, "[holm admin] (console): give Bo coin 5", "admin", "audit", dir, "--search", "COIN")
}
