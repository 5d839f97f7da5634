package pack

import (
	"bytes"
	"compress/flate"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/picture"
)

const (
	// maxDepth bounds how deep folders nest, and so ends a loop of links.
	maxDepth = 32
	// pngDepthOffset is where a PNG gives its bits a channel.
	pngDepthOffset = 24
)

// Build returns the entries of a game folder's pack, once it has seen that those files load as a game.
func Build(ctx context.Context, folder fs.FS, progress picture.Progress) ([]Entry, error) {
	c := collector{folder: folder, files: fstest.MapFS{}}
	if err := c.walk(".", 0); err != nil {
		return nil, err
	}
	if _, err := content.Load(c.files); err != nil {
		if _, whole := content.Load(folder); whole == nil {
			return nil, fmt.Errorf("the game uses a file that a pack leaves out, under saves/ or recordings/ or with a name that starts with a dot:\n%w", err)
		}
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(c.files))
	entries, pixels := make([]Entry, len(paths)), make([]int, len(paths))
	err := picture.Each(ctx, len(paths), progress, func(i int) (err error) {
		entries[i], pixels[i], err = smallest(paths[i], c.files[paths[i]].Data)
		return err
	})
	if err != nil {
		return nil, err
	}
	total := 0
	for i, e := range entries {
		if total += pixels[i]; total > maxPixels {
			return nil, fmt.Errorf("%s: the images have more than the limit of %d pixels; move unused art out of the game folder", e.Path, maxPixels)
		}
	}
	return entries, nil
}

type collector struct {
	folder fs.FS
	files  fstest.MapFS
	// size counts the files as they would be if stored raw.
	size int64
}

// leftOut spares a pack the players' data, and earlier packs.
func leftOut(name string) bool {
	return disk.Litter(path.Base(name)) || strings.EqualFold(name, "saves") || strings.EqualFold(name, "recordings") ||
		slices.Contains([]string{Extension, ".holmrec", ".exe"}, strings.ToLower(path.Ext(name)))
}

// foreign is how files start that are no part of a game, whatever their names: a save or a backup,
// which holds accounts; its write-ahead log; and a program for Linux or macOS.
var foreign = []string{disk.SQLite, "\x37\x7f\x06\x82", "\x37\x7f\x06\x83", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

func (c *collector) walk(dir string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%s: folders nest more than %d deep; is there a link to a folder above it?", dir, maxDepth)
	}
	entries, err := fs.ReadDir(c.folder, dir)
	if err != nil {
		return disk.Explain(dir, err)
	}
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		if leftOut(name) {
			continue
		}
		if err := checkPath(name); err != nil {
			return err
		}
		info, err := fs.Stat(c.folder, name)
		switch {
		case err != nil:
			err = fmt.Errorf("%w; if it is a link, put a copy in its place", disk.Explain(name, err))
		case info.IsDir():
			err = c.walk(name, depth+1)
		case !info.Mode().IsRegular() || !disk.StartsWith(c.folder, name, foreign...):
			err = c.add(name, info)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) add(name string, info fs.FileInfo) error {
	c.size += info.Size() + int64(entrySize+len(name))
	switch {
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: is not an ordinary file; move it out of the game folder", name)
	case info.Size() > maxFileSize:
		return fmt.Errorf("%s: is larger than the limit of %d MiB; move it out of the game folder", name, maxFileSize>>20)
	case len(c.files) == maxFiles || c.size > int64(MaxSize-headerSize-sha256.Size):
		return fmt.Errorf("%s: the game is past a pack's limit of %d files or %d MiB", name, maxFiles, MaxSize>>20)
	}
	data, err := fs.ReadFile(c.folder, name)
	if err != nil {
		return disk.Explain(name, err)
	}
	c.files[name] = &fstest.MapFile{Data: data}
	return nil
}

// smallest stores a file by the method that takes least room. It counts the pixels of what becomes JPEG XL.
func smallest(name string, data []byte) (e Entry, pixels int, err error) {
	e = Entry{Path: name, Method: Raw, Size: len(data), Data: data}
	// An image of 16 bits a channel, or one that cannot be converted, is kept as it is.
	if m, err := picture.DecodePNG(data); err == nil && data[pngDepthOffset] <= 8 {
		if jxl, err := picture.EncodeJXL(m); err == nil && len(jxl) < len(data) {
			e.Method, e.Data, pixels = JPEGXL, jxl, m.Rect.Dx()*m.Rect.Dy()
		}
		return e, pixels, nil
	}
	var deflated bytes.Buffer
	w, err := flate.NewWriter(&deflated, flate.BestCompression)
	if err != nil {
		return e, 0, err
	}
	if _, err = w.Write(data); err == nil {
		err = w.Close()
	}
	if deflated.Len() < len(data) {
		e.Method, e.Data = Deflate, deflated.Bytes()
	}
	return e, 0, err
}
