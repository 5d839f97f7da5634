// Package watch tells when a game folder's files have been saved.
//
// It looks at their sizes and times instead of asking the system for events, which
// never come on the shared folders of containers and virtual machines.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	// interval is the pause between looks. A change counts once two looks agree, so
	// that a file which is half written is not read.
	interval = 100 * time.Millisecond
	// maxFiles is how many files and folders one look may visit.
	maxFiles = 100_000
)

// kinds are the files that a game can be made of.
var kinds = []string{".toml", ".lua", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".json", ".jxl", ".wav", ".ogg", ".mp3", ".ttf", ".otf", ".ttc", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world"}

type stamp struct{ size, modified int64 }

// A Folder remembers how a folder's files stood.
type Folder struct {
	files fs.FS
	known map[string]stamp
}

// New takes a first look. Call it before reading the files, so that no change is missed.
func New(files fs.FS) *Folder { return &Folder{files, look(files)} }

// Next waits until files have been saved, made or removed, and returns their paths. It returns nil when ctx ends.
func (f *Folder) Next(ctx context.Context) []string {
	for last, pause := f.known, interval; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		start := time.Now()
		now := look(f.files)
		// A huge folder is looked at less often, to keep to a fifth of a core.
		pause = max(interval, 4*time.Since(start))
		if maps.Equal(now, last) && !maps.Equal(now, f.known) {
			changed := differences(f.known, now)
			f.known = now
			return changed
		}
		last = now
	}
}

func differences(a, b map[string]stamp) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	maps.DeleteFunc(all, func(name string, _ stamp) bool { return a[name] == b[name] })
	return slices.Sorted(maps.Keys(all))
}

func look(files fs.FS) map[string]stamp {
	found, visited := map[string]stamp{}, 0
	// What cannot be read is left out, and loading the game says why.
	_ = fs.WalkDir(files, ".", func(name string, d fs.DirEntry, _ error) error {
		switch visited++; {
		case visited > maxFiles || d == nil:
			return fs.SkipAll
		case name == ".":
		case d.IsDir() && (name == "saves" || name == "tests" || strings.HasPrefix(d.Name(), ".")):
			return fs.SkipDir
		case slices.Contains(kinds, strings.ToLower(path.Ext(name))) && !strings.HasPrefix(d.Name(), "."):
			if info, err := fs.Stat(files, name); err == nil {
				found[name] = stamp{info.Size(), info.ModTime().UnixNano()}
			}
		}
		return nil
	})
	return found
}
