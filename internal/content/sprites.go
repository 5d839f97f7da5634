package content

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

const (
	defaultCell      = 16
	defaultFrameTime = 200 * time.Millisecond
	spriteFix        = `"art/rock.png", "sheet:column,row" or { sheet = "things", at = [3, 1] }`
)

var (
	oneCell    = [2]int{1, 1}
	edgesBlock = [2]int{2, 3}
	sheetCell  = regexp.MustCompile(`^([^:/\\]+?)\s*:\s*(\d{1,6})\s*,\s*(\d{1,6})$`)
	// sheetLike is a try at sheetCell: it has a colon, but is no Windows path.
	sheetLike = regexp.MustCompile(`^[^/\\]*:([^/\\]|$)`)
)

// A sheet is a picture divided into cells.
type sheet struct {
	picture               *picture
	cell, margin, spacing [2]int
}

// readSheet returns nil for a sheet that cannot be used.
func (l *loader) readSheet(n node) *sheet {
	n.table(sheetShape)
	s := &sheet{
		picture: l.picture(n.need("image", `"art/things.png"`), n.get("transparent").color()),
		cell:    n.get("cell").extent(defaultCell, 1, maxImageSide),
		margin:  n.get("margin").extent(0, 0, maxImageSide),
		spacing: n.get("spacing").extent(0, 0, maxImageSide),
	}
	if s.picture == nil {
		return nil
	}
	return s
}

func (l *loader) namedSheet(n node, name string) *sheet {
	s, ok := l.sheets[name]
	if !ok && name != "" && !l.defsUnread {
		n.fail("no sheet is named %q; %s", name, hint(name, slices.Sorted(maps.Keys(l.sheets)), "define [sheet."+name+"] in defs/"))
	}
	return s
}

// wholeImage makes a sheet of an image that is exactly so many cells wide and high.
func (l *loader) wholeImage(n node, cells [2]int) *sheet {
	p := l.picture(n, 0)
	if p == nil {
		return nil
	}
	size := p.pixels.Bounds().Size()
	if size.X%cells[0] != 0 || size.Y%cells[1] != 0 {
		n.fail("%q is %d×%d pixels, which is not %d×%d equal cells; resize it, or define a sheet for it", p.path, size.X, size.Y, cells[0], cells[1])
		return nil
	}
	return &sheet{picture: p, cell: [2]int{size.X / cells[0], size.Y / cells[1]}}
}

// source returns the sheet that a sprite or figure table cuts from, or nil. An image counts as a sheet of so many cells.
func (l *loader) source(n node, cells [2]int) *sheet {
	switch named, image := n.get("sheet"), n.get("image"); {
	case named.set() == image.set():
		n.fail(`%s needs either a sheet or an image; write sheet = "things" or image = "art/rock.png"`, n.key)
	case named.set():
		return l.namedSheet(named, named.word())
	case n.get("at").pair([2]int{}, 0, maxImageSide) != [2]int{}:
		n.fail("at counts the cells of a sheet, and an image is used whole; define a sheet for it, or remove at")
	default:
		return l.wholeImage(image, cells)
	}
	return nil
}

// cut returns a frame of size cells for each of the places, which count such frames right and down from at.
func (l *loader) cut(n node, s *sheet, at, size [2]int, places [][2]int) []catalog.Frame {
	if s == nil {
		return nil
	}
	if s.spacing[0] > 0 && size[0] > 1 || s.spacing[1] > 0 && size[1] > 1 {
		n.fail("%s covers several cells of a sheet with spacing, so the gaps would show; use a sheet with no spacing, or with larger cells", n.key)
		return nil
	}
	bounds := s.picture.pixels.Bounds().Size()
	stepX, stepY := s.cell[0]+s.spacing[0], s.cell[1]+s.spacing[1]
	across, down := max(bounds.X-s.margin[0]+s.spacing[0], 0)/stepX, max(bounds.Y-s.margin[1]+s.spacing[1], 0)/stepY
	var frames []catalog.Frame
	for _, place := range places {
		x, y := at[0]+place[0]*size[0], at[1]+place[1]*size[1]
		if x+size[0] > across || y+size[1] > down {
			n.fail("%s reaches cell %d,%d of %q, which has %d×%d cells; count columns and rows from 0, and check the sheet's cell size",
				n.key, x+size[0]-1, y+size[1]-1, s.picture.path, across, down)
			return nil
		}
		frames = append(frames, catalog.Frame{
			Image: l.use(s.picture),
			X:     s.margin[0] + x*stepX, Y: s.margin[1] + y*stepY,
			W: size[0] * s.cell[0], H: size[1] * s.cell[1],
		})
	}
	return frames
}

func (l *loader) sprite(n node) catalog.Sprite { return l.sizedSprite(n, oneCell) }

// sizedSprite reads a sprite that covers size cells unless it says otherwise.
func (l *loader) sizedSprite(n node, size [2]int) catalog.Sprite {
	if n.is(tomltree.Text) {
		return catalog.Sprite{Frames: l.shortSprite(n, size)}
	}
	if !n.want(tomltree.Table, spriteFix) {
		return catalog.Sprite{}
	}
	n.table(spriteShape)
	size = n.get("size").pair(size, 1, maxImageSide)
	frames := frameNumbers(n.get("frames"), []int{0})
	last := slices.Max(frames)
	across := n.get("across").integer(last+1, 1, maxImageSide)
	var places [][2]int
	for _, frame := range frames {
		places = append(places, [2]int{frame % across, frame / across})
	}
	from := l.source(n, [2]int{size[0] * across, size[1] * (last/across + 1)})
	return catalog.Sprite{
		Frames:  l.cut(n, from, n.get("at").pair([2]int{}, 0, maxImageSide), size, places),
		FrameMs: frameMs(n, len(places)),
		Offset:  n.get("offset").pair([2]int{}, -maxImageSide, maxImageSide),
		Mirror:  n.get("mirror").boolean(false),
	}
}

func (l *loader) shortSprite(n node, size [2]int) []catalog.Frame {
	if !sheetLike.MatchString(n.value.Text) {
		return l.cut(n, l.wholeImage(n, size), [2]int{}, size, [][2]int{{}})
	}
	parts := sheetCell.FindStringSubmatch(n.word())
	if parts == nil {
		n.wrong(spriteFix)
		return nil
	}
	// The pattern admits only short runs of digits.
	x, _ := strconv.Atoi(parts[2])
	y, _ := strconv.Atoi(parts[3])
	return l.cut(n, l.namedSheet(n, parts[1]), [2]int{x, y}, size, [][2]int{{}})
}

func frameMs(n node, frames int) int {
	d := n.get("frame_time").duration(defaultFrameTime, time.Millisecond, maxDuration)
	if frames < 2 {
		return 0
	}
	return int(d.Milliseconds())
}

// frameNumbers reads a list of frames, or a count that stands for so many from 0.
func frameNumbers(n node, otherwise []int) []int {
	if n.is(tomltree.Int) {
		frames := make([]int, n.integer(1, 1, maxFrames))
		for i := range frames {
			frames[i] = i
		}
		return frames
	}
	if frames := n.numbers("a count of frames, or a list such as [0, 1, 2, 1]", 1, maxFrames, 0, maxImageSide); frames != nil {
		return frames
	}
	return otherwise
}
