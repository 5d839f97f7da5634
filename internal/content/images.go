package content

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A picture is one PNG of the game folder.
type picture struct {
	pictureKey
	data   []byte
	pixels image.Image
	// index is its place in the catalog, or -1 until a sprite uses it.
	index int
	err   error
}

type pictureKey struct {
	// path is spelled as on disk.
	path string
	// transparent is a colour that stands for nothing, as 0xRRGGBBAA, or 0.
	transparent uint32
	// tiled allows the formats and sizes that Tiled does.
	tiled bool
}

// picture loads the image that n names, or returns nil.
func (l *loader) picture(n node, transparent uint32) *picture {
	if file := l.locate(n); file != "" {
		return l.load(n, pictureKey{file, transparent, false})
	}
	return nil
}

func (l *loader) load(n node, key pictureKey) *picture {
	p := l.images[key]
	if p == nil {
		p = &picture{pictureKey: key, index: -1}
		if p.err = l.decode(p); p.err == nil && (key.transparent != 0 || !isPNG(p.data)) {
			p.err = p.clearColor()
		}
		l.images[key] = p
	}
	if p.err != nil {
		n.fail("%v", p.err)
		return nil
	}
	return p
}

// clearColor replaces a picture with a PNG that has holes where its transparent colour was.
func (p *picture) clearColor() error {
	m := image.NewNRGBA(p.pixels.Bounds())
	draw.Draw(m, m.Rect, p.pixels, m.Rect.Min, draw.Src)
	for pixel := range slices.Chunk(m.Pix, 4) {
		if binary.BigEndian.Uint32(pixel) == p.transparent {
			clear(pixel)
		}
	}
	var b bytes.Buffer
	err := png.Encode(&b, m)
	p.pixels, p.data = m, b.Bytes()
	return err
}

type imageFormat struct {
	magic  string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

var formats = []imageFormat{
	{"\x89PNG", png.DecodeConfig, png.Decode}, {"\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
	{"GIF8", gif.DecodeConfig, gif.Decode}, {"BM", bmp.DecodeConfig, bmp.Decode},
}

func isPNG(data []byte) bool { return bytes.HasPrefix(data, []byte(formats[0].magic)) }

func (l *loader) decode(p *picture) (err error) {
	if p.data, err = l.readBinary(p.path, maxImageBytes); err != nil {
		return err
	}
	side, format := maxImageSide, formats[0]
	if p.tiled {
		side = maxTiledSide
		format = formats[max(0, slices.IndexFunc(formats, func(f imageFormat) bool { return bytes.HasPrefix(p.data, []byte(f.magic)) }))]
	}
	if !bytes.HasPrefix(p.data, []byte(format.magic)) {
		return fmt.Errorf("%q is not a PNG image; export it as PNG", p.path)
	}
	size, err := format.config(bytes.NewReader(p.data))
	if err == nil {
		if size.Width > side || size.Height > side || size.Width*size.Height > maxTiledPixels {
			return fmt.Errorf("%q is %d×%d pixels; split it into images of at most %d a side", p.path, size.Width, size.Height, maxImageSide)
		}
		if l.pixels += size.Width * size.Height; l.pixels > maxTotalPixels {
			return fmt.Errorf("%q takes the game's art past %d million pixels; crop or remove some images", p.path, maxTotalPixels/1_000_000)
		}
		p.pixels, err = format.decode(bytes.NewReader(p.data))
	}
	if err == nil && (p.pixels.Bounds().Empty() || p.pixels.Bounds().Min != image.Point{}) {
		err = errors.New("it has no pixels at its top left")
	}
	if err != nil {
		return fmt.Errorf("%q is damaged (%w); export it again", p.path, err)
	}
	return nil
}

// use publishes a picture and returns its index. Files with the same bytes share one.
func (l *loader) use(p *picture) int {
	if p.index < 0 {
		c := l.game.Catalog
		file := catalog.File{Hash: catalog.Hash(p.data), Size: len(p.data)}
		if p.index = slices.Index(c.Images, file); p.index < 0 {
			p.index = len(c.Images)
			c.Images = append(c.Images, file)
			l.published = append(l.published, p)
			l.game.Assets[file.Hash] = p.data
		}
	}
	return p.index
}

// minimapColor defaults to the average of what the sprite's first frame shows.
func (l *loader) minimapColor(n node, s catalog.Sprite) uint32 {
	if !n.set() {
		return l.average(s)
	}
	return n.color()
}

// color returns 0xRRGGBBAA, or 0 if there is no value.
func (n node) color() uint32 {
	const fix = `a colour such as "#4488cc"`
	if !n.want(tomltree.Text, fix) {
		return 0
	}
	digits := strings.TrimPrefix(strings.TrimSpace(n.value.Text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	rgba, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		n.wrong(fix)
	}
	return uint32(rgba)
}

func (l *loader) average(s catalog.Sprite) uint32 {
	if len(s.Frames) == 0 {
		return 0
	}
	// A large picture is sampled, about this many times along each side.
	const samples = 64
	f := s.Frames[0]
	var red, green, blue, alpha uint64
	for y := f.Y; y < f.Y+f.H; y += 1 + f.H/samples {
		for x := f.X; x < f.X+f.W; x += 1 + f.W/samples {
			r, g, b, a := l.published[f.Image].pixels.At(x, y).RGBA()
			red, green, blue, alpha = red+uint64(r), green+uint64(g), blue+uint64(b), alpha+uint64(a)
		}
	}
	if alpha == 0 {
		return 0
	}
	channel := func(sum uint64) uint32 { return uint32((sum*0xff + alpha/2) / alpha) }
	return channel(red)<<24 | channel(green)<<16 | channel(blue)<<8 | 0xff
}
