// Package haste shortens a game's waits, for tests that play it on a real server.
package haste

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

var (
	work  = regexp.MustCompile(`(?m)^(use_time|time) = "\w+"`)
	swing = regexp.MustCompile(`cooldown = \d+`)
)

// Work rewrites a game folder so that gathering, crafting and blows take next to no time. Costs, gains and needs stay as they are.
func Work(t testing.TB, dir string) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(dir, "defs", "*.toml")) // the pattern is sound
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err == nil {
			text = work.ReplaceAll(text, []byte(`$1 = "100ms"`))
			err = os.WriteFile(name, swing.ReplaceAll(text, []byte("cooldown = 100")), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
