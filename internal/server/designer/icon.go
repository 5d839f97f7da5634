//go:build !js

package designer

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"

	"github.com/holm-engine/holm/internal/catalog"
)

// maxIconSide is the most pixels across an icon. A larger sprite is thinned.
const maxIconSide = 96

// An icon is a sprite's first frame. It is part of the page, since a preview's may not be in the running game.
type icon struct {
	Data   template.URL
	Mirror bool
}

// An album decodes each of a game's images once for a page.
type album struct {
	*shelf
	images map[int]image.Image
}

func newAlbum(s *shelf) album { return album{s, map[int]image.Image{}} }

func (a album) sprite(kind, name string) catalog.Sprite {
	if p := a.proto(kind, name); p != nil {
		return p.States[0].Sprite
	}
	if t := a.game.Tile(name); kind == "tile" && t != nil && len(a.game.Catalog.Tiles[t.Index].Variants) > 0 {
		return a.game.Catalog.Tiles[t.Index].Variants[0]
	}
	return catalog.Sprite{}
}

func (a album) icon(kind, name string) *icon {
	sprite := a.sprite(kind, name)
	if len(sprite.Frames) == 0 {
		return nil
	}
	f := sprite.Frames[0]
	if a.images[f.Image] == nil {
		whole, err := png.Decode(bytes.NewReader(a.game.Assets[a.game.Catalog.Images[f.Image].Hash]))
		if err != nil {
			return nil
		}
		a.images[f.Image] = whole
	}
	step := 1 + (max(f.W, f.H)-1)/maxIconSide
	cut := image.NewNRGBA(image.Rect(0, 0, max(f.W/step, 1), max(f.H/step, 1)))
	for y := range cut.Bounds().Dy() {
		for x := range cut.Bounds().Dx() {
			cut.Set(x, y, a.images[f.Image].At(f.X+x*step, f.Y+y*step))
		}
	}
	var data bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, cut) != nil {
		return nil
	}
	return &icon{template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())), sprite.Mirror}
}
