package content

import (
	"bytes"
	"slices"

	"golang.org/x/image/font/sfnt"

	"github.com/holm-engine/holm/internal/catalog"
)

func (l *loader) readTheme(n node) {
	n.table(themeShape)
	t := catalog.Theme{TextSize: n.get("text_size").integer(0, minTextSize, maxTextSize), Frame: l.nineSlice(n.get("frame"))}
	if radius := n.get("radius"); radius.set() {
		t.Radius = new(radius.integer(0, 0, maxRadius))
	}
	for _, k := range themeShape.Keys {
		if c := n.get(k.Name); c.set() && k.Shape == aColor {
			if t.Colors == nil {
				t.Colors = map[catalog.Role]uint32{}
			}
			t.Colors[catalog.Role(k.Name)] = c.color()
		}
	}
	l.game.Catalog.Theme = t
}

func (l *loader) nineSlice(n node) *catalog.NineSlice {
	if !n.table(frameShape) {
		return nil
	}
	frames := l.sprite(n.need("sprite", `"art/frame.png"`)).Frames
	border, scale := n.need("border", "4").extent(1, 1, maxImageSide), n.get("scale").integer(2, 1, maxFrameScale)
	if len(frames) == 0 {
		return nil
	}
	f := frames[0]
	if 2*border[0] >= f.W || 2*border[1] >= f.H {
		n.get("border").fail("this border leaves no middle in a frame of %d×%d pixels; make it less than half of each", f.W, f.H)
	}
	return &catalog.NineSlice{Frame: f, Border: border, Scale: scale}
}

func (l *loader) readFonts(n node) {
	n.table(fontsShape)
	plain := l.fonts(n.get("plain"))
	// A letter that no bold font has is better plain than missing.
	l.game.Catalog.Fonts = catalog.Fonts{Plain: plain, Bold: slices.Concat(l.fonts(n.get("bold")), plain)}
}

func (l *loader) fonts(n node) (files []catalog.File) {
	for _, item := range n.list(`a list of files, such as ["fonts/first.ttf", "fonts/second.otf"]`, maxFonts) {
		file, data := l.media(item, maxFontBytes)
		if data == nil {
			continue
		}
		switch _, err := sfnt.Parse(data); {
		case err == nil:
			files = append(files, l.asset(item, data))
		case bytes.HasPrefix(data, []byte("ttcf")):
			item.fail("%q is a collection of fonts; use the .ttf or .otf of one of them", file)
		case bytes.HasPrefix(data, []byte("wOF")):
			item.fail("%q is a web font; use its .ttf or .otf", file)
		default:
			item.fail("%q is not a TrueType or OpenType font that Holm can read (%v); use another .ttf or .otf", file, err)
		}
	}
	return files
}
