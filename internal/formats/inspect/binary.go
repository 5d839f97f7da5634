//go:build !js

package inspect

import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/pack"
	"github.com/holm-engine/holm/internal/formats/picture"
)

type pixels struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	CRC    string `json:"crc32"`
}

func pixelsOf(m *image.NRGBA) *pixels {
	return &pixels{m.Rect.Dx(), m.Rect.Dy(), fmt.Sprintf("%08x", picture.CRC(m))}
}

type head struct {
	ID   uint16 `json:"id"`
	Name string `json:"name"`
}

type texture struct {
	head
	Bytes int `json:"bytes"`
	*pixels
}

type drawn struct {
	head
	Texture uint16 `json:"texture"`
}

type item struct {
	drawn
	Stackable bool `json:"stackable"`
}

type object struct {
	head
	Flags     grpg.Flags `json:"flags"`
	FlagNames []string   `json:"flag_names"`
	Textures  []uint16   `json:"textures"`
	// Action is absent without INTERACT, which is not the same as empty.
	Action *string `json:"action,omitempty"`
}

type chunk struct {
	X       uint16     `json:"x"`
	Y       uint16     `json:"y"`
	Tiles   [][]uint16 `json:"tiles"`
	Objects [][]uint16 `json:"objects"`
}

type packFile struct {
	Path   string `json:"path"`
	Method string `json:"method"`
	Size   int    `json:"size"`
	Stored int    `json:"stored"`
	*pixels
}

func described[T, D any](data []byte, decode func([]byte) ([]T, error), describe func(T) D) ([]D, error) {
	records, err := decode(data)
	out := make([]D, len(records))
	for i, r := range records {
		out[i] = describe(r)
	}
	return out, err
}

func (r *report) fillGRPG(ctx context.Context, kind grpg.Kind, data []byte) (err error) {
	switch kind {
	case grpg.KindTextures:
		r.Textures, err = textures(ctx, data)
	case grpg.KindTiles:
		r.Tiles, err = described(data, grpg.DecodeTiles, func(t grpg.Tile) drawn { return drawn{head{t.ID, t.Name}, t.Texture} })
	case grpg.KindObjects:
		r.Objects, err = described(data, grpg.DecodeObjects, objectOf)
	case grpg.KindNPCs:
		r.NPCs, err = described(data, grpg.DecodeNPCs, func(n grpg.NPC) drawn { return drawn{head{n.ID, n.Name}, n.Texture} })
	case grpg.KindItems:
		r.Items, err = described(data, grpg.DecodeItems, func(i grpg.Item) item { return item{drawn{head{i.ID, i.Name}, i.Texture}, i.Stackable} })
	case grpg.KindMap:
		c, err := grpg.DecodeChunk(data)
		if err != nil {
			return err
		}
		r.Chunk = &chunk{c.X, c.Y, rows(c.Tiles[:]), rows(c.Objects[:])}
	}
	return err
}

func rows(cells []uint16) [][]uint16 { return slices.Collect(slices.Chunk(cells, grpg.ChunkSize)) }

func objectOf(o grpg.Object) object {
	out := object{head{o.ID, o.Name}, o.Flags, o.Flags.Names(), append([]uint16{}, o.Textures...), nil}
	if o.Flags.Has(grpg.Interact) {
		out.Action = &o.Action
	}
	return out
}

func textures(ctx context.Context, data []byte) ([]texture, error) {
	records, err := grpg.DecodeTextures(data)
	if err != nil {
		return nil, err
	}
	out := make([]texture, len(records))
	return out, picture.Each(ctx, len(records), nil, func(i int) error {
		t := records[i]
		m, err := picture.DecodeJXL(t.Image)
		if err != nil {
			return t.Errorf("texture", "%w", err)
		}
		out[i] = texture{head{t.ID, t.Name}, len(t.Image), pixelsOf(m)}
		return nil
	})
}

func packFiles(ctx context.Context, data []byte) ([]packFile, error) {
	entries, err := pack.Decode(data)
	if err != nil {
		return nil, err
	}
	folder, err := pack.Unpack(entries)
	if err != nil {
		return nil, err
	}
	out := make([]packFile, len(entries))
	return out, picture.Each(ctx, len(entries), nil, func(i int) error {
		e := entries[i]
		out[i] = packFile{Path: e.Path, Method: e.Method.String(), Size: e.Size, Stored: len(e.Data)}
		file, err := fs.ReadFile(folder, e.Path)
		if m, notImage := picture.DecodePNG(file); notImage == nil {
			out[i].pixels = pixelsOf(m)
		}
		return err
	})
}
