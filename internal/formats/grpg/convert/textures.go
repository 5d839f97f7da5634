package convert

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/formats/picture"
)

// maxExportBytes bounds the pixels of all the textures of an export.
const maxExportBytes = 1 << 30

// A studio turns a game's sprites into GRPG's textures. It keeps its first error.
type studio struct {
	game   *content.Game
	images []*image.NRGBA
	// cell is the size of the zone's cells, in the game's pixels.
	cell   image.Point
	losses *losses

	list     *ids.List
	heads    []grpg.Head
	pixels   []*image.NRGBA
	byPixels map[fingerprint][]uint16
	names    map[string]bool
	bytes    int
	err      error
}

type fingerprint struct {
	size image.Point
	sum  [sha256.Size]byte
}

func fingerprintOf(m *image.NRGBA) fingerprint {
	return fingerprint{m.Rect.Size(), sha256.Sum256(m.Pix)}
}

func newStudio(game *content.Game, zone *content.Map, list *ids.List, l *losses) (*studio, error) {
	z := game.Catalog.Zones[zone.Index]
	s := &studio{game: game, cell: image.Pt(z.TileW, z.TileH), losses: l, list: list, byPixels: map[fingerprint][]uint16{}, names: map[string]bool{}}
	for _, file := range game.Catalog.Images {
		m, err := picture.DecodePNG(game.Assets[file.Hash])
		if err != nil {
			return nil, err
		}
		s.images = append(s.images, m)
	}
	return s, nil
}

// restore adds the textures that grpg.toml lists, so those that nothing draws survive too.
func (s *studio) restore(folder fs.FS) error {
	for _, e := range s.list.All() {
		data, err := fs.ReadFile(folder, artPath(e.Name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var m *image.NRGBA
		if err == nil {
			m, err = picture.DecodePNG(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", artPath(e.Name), err)
		}
		s.add(grpg.Head{ID: e.ID, Name: e.Original}, m)
	}
	return s.err
}

func (s *studio) add(h grpg.Head, m *image.NRGBA) {
	if s.bytes += len(m.Pix); s.bytes > maxExportBytes {
		s.err = cmp.Or(s.err, fmt.Errorf("the textures take more than the limit of %d MiB as pixels", maxExportBytes>>20))
		return
	}
	s.heads, s.pixels = append(s.heads, h), append(s.pixels, m)
	s.names[h.Name] = true
	key := fingerprintOf(m)
	s.byPixels[key] = append(s.byPixels[key], h.ID)
}

// texture returns the id of a texture with these pixels. Among twins it picks the one that e was imported with.
func (s *studio) texture(e ids.Entry, state int, m *image.NRGBA) uint16 {
	if twins := s.byPixels[fingerprintOf(m)]; len(twins) > 0 {
		if state < len(e.Textures) && slices.Contains(twins, e.Textures[state]) {
			return e.Textures[state]
		}
		return twins[0]
	}
	name := e.Name
	for n := 1; s.names[name]; n++ {
		name = fmt.Sprintf("%s_%d", e.Name, n)
	}
	id, err := s.list.Fresh(name)
	if s.err = cmp.Or(s.err, err); s.err == nil {
		s.add(grpg.Head{ID: id, Name: name}, m)
	}
	return id
}

func (s *studio) encode(ctx context.Context, progress picture.Progress) ([]grpg.Texture, error) {
	textures := make([]grpg.Texture, len(s.heads))
	err := picture.Each(ctx, len(textures), progress, func(i int) error {
		data, err := picture.EncodeJXL(s.pixels[i])
		if err != nil {
			return fmt.Errorf("texture %q: %w", s.heads[i].Name, err)
		}
		textures[i] = grpg.Texture{Head: s.heads[i], Image: data}
		return nil
	})
	return textures, err
}
