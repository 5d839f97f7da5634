// Package packer does the work of grpgpack: it turns a manifest into one of GRPG's asset files.
//
// The bytes are those that grpgpack gives, except that images need only decode to
// the same pixels. Where grpgpack would pack a mistake, this refuses it by line.
package packer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/gcfg"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/picture"
)

const maxImageSize = 64 << 20

// A Job says what to pack.
type Job struct {
	// Kind is any but [grpg.KindMap].
	Kind grpg.Kind
	// Manifest is a path. So is Textures, the packed file that every other kind takes its texture ids from.
	Manifest, Textures string
	Progress           picture.Progress
}

// Pack returns the packed file, and warnings of what in the manifest may be a slip.
func Pack(ctx context.Context, job Job) (packed []byte, warnings []string, err error) {
	source, err := disk.Read(job.Manifest, gcfg.MaxFileSize)
	if err != nil {
		return nil, nil, err
	}
	if kind := grpg.KindOf(source); kind != "" {
		return nil, nil, fmt.Errorf("%s:1: this is a packed %s file; a manifest is needed", job.Manifest, kind)
	}
	m := &manifest{}
	if job.Kind != grpg.KindTextures {
		if m.textures, err = textureIDs(job.Textures); err != nil {
			return nil, nil, err
		}
	}
	if packed, err = m.pack(ctx, job, source); ctx.Err() != nil {
		return nil, nil, ctx.Err()
	} else if err != nil {
		return nil, nil, fmt.Errorf("%s:%w", job.Manifest, err)
	}
	for _, w := range m.warnings {
		warnings = append(warnings, job.Manifest+":"+w.Error())
	}
	return packed, warnings, nil
}

func textureIDs(path string) (map[string][]uint16, error) {
	textures, err := grpg.ReadFile(path, grpg.DecodeTextures)
	ids := make(map[string][]uint16, len(textures))
	for _, t := range textures {
		ids[t.Name] = append(ids[t.Name], t.ID)
	}
	return ids, err
}

func (m *manifest) pack(ctx context.Context, job Job, source []byte) ([]byte, error) {
	file, err := gcfg.Parse(source)
	if err != nil {
		return nil, err
	}
	switch job.Kind {
	case grpg.KindTiles:
		return packList(m, file, "Tile", m.tile, grpg.EncodeTiles)
	case grpg.KindObjects:
		return packList(m, file, "Obj", m.object, grpg.EncodeObjects)
	case grpg.KindNPCs:
		return packList(m, file, "Npc", m.npc, grpg.EncodeNPCs)
	case grpg.KindItems:
		return packList(m, file, "Item", m.item, grpg.EncodeItems)
	}
	one := func(b gcfg.Block) art { return m.art(b, filepath.Dir(job.Manifest)) }
	return packList(m, file, "Texture", one, func(all []art) ([]byte, error) { return encodeArt(ctx, all, job.Progress) })
}

func packList[T any](m *manifest, file *gcfg.File, list string, one func(gcfg.Block) T, encode func([]T) ([]byte, error)) ([]byte, error) {
	m.list = list
	records := entries(m, file, one)
	if m.err != nil {
		return nil, m.err
	}
	return encode(records)
}

// An art is a texture whose file has been found.
type art struct {
	head grpg.Head
	path string
	line int
}

// art looks from the working directory, as grpgpack does, and then from the manifest's.
func (m *manifest) art(b gcfg.Block, beside string) art {
	a := art{head: m.head(b, 1), line: b.Values["path"].Line}
	written := m.text(b, "path")
	var err error
	if a.path, err = disk.Find(".", written); errors.Is(err, fs.ErrNotExist) {
		a.path, err = disk.Find(beside, written)
	}
	if errors.Is(err, fs.ErrNotExist) {
		m.fail(a.line, "there is no file %.200q in the working directory or beside the manifest", written)
	} else if err != nil {
		m.fail(a.line, "%w", err)
	}
	return a
}

func encodeArt(ctx context.Context, all []art, progress picture.Progress) ([]byte, error) {
	textures := make([]grpg.Texture, len(all))
	err := picture.Each(ctx, len(all), progress, func(i int) error {
		a := all[i]
		data, err := disk.Read(a.path, maxImageSize)
		if err != nil {
			return gcfg.Errorf(a.line, "%w", err)
		}
		pixels, err := picture.DecodePNG(data)
		if err == nil {
			data, err = picture.EncodeJXL(pixels)
		}
		if err != nil {
			return gcfg.Errorf(a.line, "%s: %w", a.path, err)
		}
		textures[i] = grpg.Texture{Head: a.head, Image: data}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return grpg.EncodeTextures(textures)
}
