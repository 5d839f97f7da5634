package content

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A picture is one PNG of the game folder.
type picture struct {
	path   string
	data   []byte
	pixels image.Image
	// index is its place in the catalog, or -1 until a sprite uses it.
	index int
	err   error
}

// picture loads the image that n names, or returns nil.
func (l *loader) picture(n node) *picture {
	written := strings.TrimSpace(n.path())
	if written == "" {
		return nil
	}
	tidy, err := tidyPath(written)
	file := ""
	if err == nil {
		file, err = l.folder.find(tidy)
	}
	if err != nil {
		n.fail("%v", err)
		return nil
	}
	if file != tidy {
		l.warnings.add(n.at, "%+q is spelled %+q on disk; make them the same, as other programs may not find it", tidy, file)
	}
	p := l.images[file]
	if p == nil {
		p = &picture{path: file, index: -1}
		p.err = l.decode(p)
		l.images[file] = p
	}
	if p.err != nil {
		n.fail("%v", p.err)
		return nil
	}
	return p
}

// path is word without Unicode normalisation, which a file's name may lack.
func (n node) path() string {
	if n.is(tomltree.Text) && strings.TrimSpace(n.value.Text) == "" {
		n.wrong(`a path, such as "art/rock.png"`)
	}
	if n.text("", maxTextBytes) == "" {
		return ""
	}
	return n.value.Text
}

func (l *loader) decode(p *picture) (err error) {
	if p.data, err = l.folder.read(p.path, maxImageBytes); err != nil {
		return err
	}
	if bytes.HasPrefix(p.data, []byte("version https://git-lfs")) {
		return fmt.Errorf("%q is only a Git LFS pointer; run git lfs pull", p.path)
	}
	if !bytes.HasPrefix(p.data, []byte("\x89PNG")) {
		return fmt.Errorf("%q is not a PNG image; export it as PNG", p.path)
	}
	size, err := png.DecodeConfig(bytes.NewReader(p.data))
	if err == nil {
		if size.Width > maxImageSide || size.Height > maxImageSide {
			return fmt.Errorf("%q is %d×%d pixels; split it into images of at most %d a side", p.path, size.Width, size.Height, maxImageSide)
		}
		if l.pixels += size.Width * size.Height; l.pixels > maxTotalPixels {
			return fmt.Errorf("%q takes the game's art past %d million pixels; crop or remove some images", p.path, maxTotalPixels/1_000_000)
		}
		p.pixels, err = png.Decode(bytes.NewReader(p.data))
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

// color reads a minimap colour. The default is the average of what the sprite's first frame shows.
func (l *loader) color(n node, s catalog.Sprite) uint32 {
	const fix = `a colour such as "#4488cc"`
	if !n.want(tomltree.Text, fix) {
		return l.average(s)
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
