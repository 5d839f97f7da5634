//go:build !js

package remote

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	maxCacheBytes = 512 << 20
	partPrefix    = "holm-part-"
)

// A cache keeps assets in a folder, under their hashes. It only saves time, so
// its errors are ignored: a full or read-only disk must not stop play.
type cache struct {
	dir   string
	limit int64
}

func newCache(dir string) cache { return cache{dir, maxCacheBytes} }

func (c cache) get(hash string) []byte {
	if c.dir == "" {
		return nil
	}
	path := filepath.Join(c.dir, hash)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return data
}

// put renames a finished file into place, so that another client never reads half of one.
func (c cache) put(hash string, data []byte) {
	if c.dir == "" || os.MkdirAll(c.dir, 0o755) != nil {
		return
	}
	part, err := os.CreateTemp(c.dir, partPrefix)
	if err != nil {
		return
	}
	_, err = part.Write(data)
	if part.Close() != nil || err != nil || os.Rename(part.Name(), filepath.Join(c.dir, hash)) != nil {
		_ = os.Remove(part.Name())
	}
}

// trim removes the files that were used longest ago, and none that it did not write.
func (c cache) trim() {
	if c.dir == "" {
		return
	}
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil && (isHash(e.Name()) || strings.HasPrefix(e.Name(), partPrefix)) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, f := range files {
		if total += f.Size(); total > c.limit {
			_ = os.Remove(filepath.Join(c.dir, f.Name()))
		}
	}
}
