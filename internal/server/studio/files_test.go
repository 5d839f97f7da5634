//go:build !js

package studio

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
)

func TestAPanicOrALateChangeStopsOnlyTheSave(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, games.Blank()); err != nil {
		t.Fatal(err)
	}
	const file = "defs/new.toml"
	text, check := []byte("[item.pebble]\n"), func() { panic("a bug") }
	s := New(Config{
		Dir: dir, Files: os.DirFS(dir), Log: slog.New(slog.DiscardHandler),
		Check:  func(*content.Game) error { check(); return nil },
		Reload: func(context.Context, *content.Game) error { return errors.New("the disk is full") },
	})
	replace := func(old string) error { return s.Replace(t.Context(), file, []byte(old), text, func() {}) }
	_, tried := s.Try(file, text)
	for _, err := range []error{tried, replace(""), s.publish([]attempt{{zone: &zone{path: file}, text: text}}, nil)} {
		if err == nil || !strings.Contains(err.Error(), "a bug") {
			t.Errorf("a panic gave %v", err)
		}
	}
	check = func() { _ = os.WriteFile(filepath.Join(dir, file), []byte("# mine"), 0o600) }
	err := replace("")
	if now, _ := s.Read(file); !errors.Is(err, ErrConflict) || string(now) != "# mine" {
		t.Errorf("a change during the check gave %v, and left %q", err, now)
	}
	before, _ := os.Stat(filepath.Join(dir, file))
	if err := replace("# mine"); !errors.Is(err, ErrNotLive) {
		t.Errorf("a failed reload gave %v", err)
	}
	if after, _ := os.Stat(filepath.Join(dir, file)); after.Mode() != before.Mode() || after.Size() != int64(len(text)) {
		t.Errorf("the file is now %v, of %d bytes", after.Mode(), after.Size())
	}
}
