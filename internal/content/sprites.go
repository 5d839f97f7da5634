package content

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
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
	picture         *picture
	cell            [2]int
	margin, spacing int
}

// readSheet returns nil for a sheet that cannot be used.
func (l *loader) readSheet(n node) *sheet {
	n.table("image", "cell", "margin", "spacing")
	s := &sheet{
		picture: l.picture(n.need("image", `"art/things.png"`)),
		cell:    n.get("cell").extent(defaultCell, maxImageSide),
		margin:  n.get("margin").integer(0, 0, maxImageSide),
		spacing: n.get("spacing").integer(0, 0, maxImageSide),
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
	p := l.picture(n)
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

// cut returns a frame of size cells for each of the columns, which count such frames rightwards from at.
func (l *loader) cut(n node, s *sheet, at, size [2]int, columns []int) []catalog.Frame {
	if s == nil {
		return nil
	}
	if s.spacing > 0 && size != oneCell {
		n.fail("%s covers several cells of a sheet with spacing, so the gaps would show; use a sheet with no spacing, or with larger cells", n.key)
		return nil
	}
	bounds := s.picture.pixels.Bounds().Size()
	stepX, stepY := s.cell[0]+s.spacing, s.cell[1]+s.spacing
	across, down := max(bounds.X-s.margin+s.spacing, 0)/stepX, max(bounds.Y-s.margin+s.spacing, 0)/stepY
	var frames []catalog.Frame
	for _, column := range columns {
		x := at[0] + column*size[0]
		if x+size[0] > across || at[1]+size[1] > down {
			n.fail("%s reaches cell %d,%d of %q, which has %d×%d cells; count columns and rows from 0, and check the sheet's cell size",
				n.key, x+size[0]-1, at[1]+size[1]-1, s.picture.path, across, down)
			return nil
		}
		frames = append(frames, catalog.Frame{
			Image: l.use(s.picture),
			X:     s.margin + x*stepX, Y: s.margin + at[1]*stepY,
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
	n.table("sheet", "image", "at", "size", "frames", "frame_time", "offset", "mirror")
	size = n.get("size").pair(size, 1, maxImageSide)
	columns := make([]int, n.get("frames").integer(1, 1, maxFrames))
	for i := range columns {
		columns[i] = i
	}
	from := l.source(n, [2]int{size[0] * len(columns), size[1]})
	return catalog.Sprite{
		Frames:  l.cut(n, from, n.get("at").pair([2]int{}, 0, maxImageSide), size, columns),
		FrameMs: frameMs(n, len(columns)),
		Offset:  n.get("offset").pair([2]int{}, -maxImageSide, maxImageSide),
		Mirror:  n.get("mirror").boolean(false),
	}
}

func (l *loader) shortSprite(n node, size [2]int) []catalog.Frame {
	if !sheetLike.MatchString(n.value.Text) {
		return l.cut(n, l.wholeImage(n, size), [2]int{}, size, []int{0})
	}
	parts := sheetCell.FindStringSubmatch(n.word())
	if parts == nil {
		n.wrong(spriteFix)
		return nil
	}
	// The pattern admits only short runs of digits.
	x, _ := strconv.Atoi(parts[2])
	y, _ := strconv.Atoi(parts[3])
	return l.cut(n, l.namedSheet(n, parts[1]), [2]int{x, y}, size, []int{0})
}

func frameMs(n node, frames int) int {
	d := n.get("frame_time").duration(defaultFrameTime, time.Millisecond, maxDuration)
	if frames < 2 {
		return 0
	}
	return int(d.Milliseconds())
}

func (l *loader) figure(n node) *catalog.Figure {
	if !n.table("sheet", "image", "at", "size", "rows", "stand", "walk", "frame_time", "offset") {
		return nil
	}
	rows := figureRows(n.get("rows"))
	stand := figureColumns(n.get("stand"), []int{0})
	walk := figureColumns(n.get("walk"), stand)
	at := n.get("at").pair([2]int{}, 0, maxImageSide)
	size := n.get("size").pair(oneCell, 1, maxImageSide)
	offset := n.get("offset").pair([2]int{}, -maxImageSide, maxImageSide)
	widest := max(slices.Max(stand), slices.Max(walk))
	from := l.source(n, [2]int{(widest + 1) * size[0], len(rows) * size[1]})
	// If the far corner is on the sheet then all is, and one mistake makes one problem.
	if l.cut(n, from, [2]int{at[0], at[1] + (len(rows)-1)*size[1]}, size, []int{widest}) == nil {
		from = nil
	}
	var f catalog.Figure
	for d := range grid.Dirs {
		row, mirror := rowFor(d, rows)
		pose := func(columns []int) catalog.Sprite {
			frames := l.cut(n, from, [2]int{at[0], at[1] + row*size[1]}, size, columns)
			s := catalog.Sprite{Frames: frames, FrameMs: frameMs(n, len(columns)), Offset: offset, Mirror: mirror}
			if mirror {
				s.Offset[0] = -offset[0]
			}
			return s
		}
		f.Stand[d], f.Walk[d] = pose(stand), pose(walk)
	}
	return &f
}

func figureRows(n node) []grid.Dir {
	var rows []grid.Dir
	for _, row := range n.words(int(grid.Dirs)) {
		d, _ := row.direction()
		rows = append(rows, d)
	}
	if rows == nil {
		return []grid.Dir{grid.Down, grid.Left, grid.Right, grid.Up}
	}
	return rows
}

func figureColumns(n node, otherwise []int) []int {
	if columns := n.numbers("a list of columns, such as [0, 1, 2, 1]", 1, maxFrames, 0, maxImageSide); columns != nil {
		return columns
	}
	return otherwise
}

// rowFor picks the row that shows a direction: its own, the opposite side's
// mirrored, a diagonal's left or right, or failing all those the first.
func rowFor(d grid.Dir, rows []grid.Dir) (row int, mirror bool) {
	side := d
	if dx, _ := d.Delta(); dx < 0 {
		side = grid.Left
	} else if dx > 0 {
		side = grid.Right
	}
	for _, want := range []grid.Dir{d, side} {
		if row := slices.Index(rows, want); row >= 0 {
			return row, false
		}
		if row := slices.Index(rows, (grid.Dirs-want)%grid.Dirs); row >= 0 {
			return row, true
		}
	}
	return 0, false
}
