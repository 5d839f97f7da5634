package watch

import (
	"context"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
)

func TestOnlyAGamesOwnFilesCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := fstest.MapFS{"holm.toml": {Data: []byte("a")}, "art/Old.PNG": {Data: []byte("a")}}
		f := New(files)
		next := func() []string {
			ctx, stop := context.WithTimeout(t.Context(), time.Second)
			defer stop()
			return f.Next(ctx)
		}
		for _, name := range []string{"saves/world.db", ".git/x.toml", "scripts/.#a.lua", "scripts/a.lua~", "tests/a.lua"} {
			files[name] = &fstest.MapFile{Data: []byte("a")}
		}
		if got := next(); got != nil {
			t.Errorf("saves, backups and tests were taken for the game's files: %q", got)
		}
		files["holm.toml"] = &fstest.MapFile{Data: []byte("b"), ModTime: time.Now()}
		files["scripts/new folder/é.lua"] = &fstest.MapFile{Data: []byte("a")}
		delete(files, "art/Old.PNG")
		if got, want := next(), []string{"art/Old.PNG", "holm.toml", "scripts/new folder/é.lua"}; !slices.Equal(got, want) {
			t.Errorf("the changes are %q, want %q", got, want)
		}
		if got := next(); got != nil {
			t.Errorf("the same changes came again: %q", got)
		}
	})
}
