package pack

import (
	"bytes"
	"compress/flate"
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/picture"
)

// Open checks and unpacks a whole pack into memory, and returns its game folder.
// An image's bytes depend on that image alone, so its hash stays the same from
// one start to the next, and in the next pack of the game.
func Open(path string) (fs.FS, error) {
	data, err := disk.Read(path, MaxSize)
	if err != nil {
		return nil, err
	}
	var folder fs.FS
	entries, err := Decode(data)
	if err == nil {
		folder, err = Unpack(entries)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return folder, nil
}

// Unpack returns the folder that entries make.
func Unpack(entries []Entry) (fs.FS, error) {
	files := make([]fstest.MapFile, len(entries))
	var pixels atomic.Int64
	err := picture.Each(context.Background(), len(entries), nil, func(i int) error {
		e := entries[i]
		data, err := e.unpack(&pixels)
		if err != nil {
			return errorAt(e.offset, "%q: %w", e.Path, err)
		}
		files[i] = fstest.MapFile{Data: data, Mode: 0o444}
		return nil
	})
	if err != nil {
		return nil, err
	}
	folder := make(fstest.MapFS, len(entries))
	for i, e := range entries {
		folder[e.Path] = &files[i]
	}
	return folder, nil
}

// unpack adds an image's size to pixels before decoding it.
func (e Entry) unpack(pixels *atomic.Int64) ([]byte, error) {
	if e.Method == JPEGXL {
		size, err := picture.SizeJXL(e.Data)
		if err != nil {
			return nil, err
		}
		if pixels.Add(int64(size.X*size.Y)) > maxPixels {
			return nil, fmt.Errorf("the pack's images have more than the limit of %d pixels", maxPixels)
		}
		m, err := picture.DecodeJXL(e.Data)
		if err != nil {
			return nil, err
		}
		return picture.EncodePNG(m)
	}
	var r io.Reader = bytes.NewReader(e.Data)
	if e.Method == Deflate {
		r = flate.NewReader(r)
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(e.Size)+1))
	if err == nil && len(data) != e.Size {
		err = fmt.Errorf("it does not unpack to its stated %d bytes", e.Size)
	}
	return data, err
}
