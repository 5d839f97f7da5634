package content

import (
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

// A pose is a figure's sprite for each direction.
type pose = [grid.Dirs]catalog.Sprite

// A layout is how a figure's block is arranged: a line of frames for each direction.
type layout struct {
	dirs []grid.Dir
	// upright says that the lines are columns, not rows.
	upright      bool
	size, offset [2]int
}

// cell returns where a frame of a line is, counted in frames from the block's corner.
func (a layout) cell(line, frame int) [2]int {
	if a.upright {
		return [2]int{line, frame}
	}
	return [2]int{frame, line}
}

func (l *loader) figure(n node) *catalog.Figure {
	if !n.table(figureShape) {
		return nil
	}
	a := readLayout(n)
	stand, walk := n.get("stand"), n.get("walk")
	var f catalog.Figure
	var standFrames, walkFrames []int
	if !stand.is(tomltree.Table) {
		standFrames = frameNumbers(stand, []int{0})
	}
	if !walk.is(tomltree.Table) {
		walkFrames = frameNumbers(walk, standFrames)
	}
	switch ownBlock := n.get("sheet").set() || n.get("image").set(); {
	case !stand.set() && walk.is(tomltree.Table) && !ownBlock:
		f.Walk = l.separatePose(walk, a)
		for d, s := range f.Walk {
			f.Stand[d] = catalog.Sprite{Frames: s.Frames[:min(1, len(s.Frames))], Offset: s.Offset, Mirror: s.Mirror}
		}
	default:
		if standFrames != nil || walkFrames != nil {
			cut := l.block(n, a, slices.Max(slices.Concat(standFrames, walkFrames)))
			f.Stand, f.Walk = cut(standFrames), cut(walkFrames)
		}
		if standFrames == nil {
			f.Stand = l.separatePose(stand, a)
		}
		if walk.is(tomltree.Table) {
			f.Walk = l.separatePose(walk, a)
		} else if !walk.set() {
			f.Walk = f.Stand
		}
	}
	for _, d := range readDirs(n.get("behind")) {
		f.Behind[d] = true
	}
	return &f
}

func readLayout(n node) layout {
	a := layout{
		dirs:   readDirs(n.get("rows")),
		size:   n.get("size").pair(oneCell, 1, maxImageSide),
		offset: n.get("offset").pair([2]int{}, -maxImageSide, maxImageSide),
	}
	if columns := n.get("columns"); columns.set() {
		if a.dirs != nil {
			columns.fail("%s has both rows and columns; keep the one along which the directions change", n.key)
		}
		a.dirs, a.upright = readDirs(columns), true
	}
	if a.dirs == nil {
		a.dirs = []grid.Dir{grid.Down, grid.Left, grid.Right, grid.Up}
	}
	return a
}

func readDirs(n node) []grid.Dir {
	var dirs []grid.Dir
	for _, item := range n.words(int(grid.Dirs)) {
		d, _ := item.direction()
		dirs = append(dirs, d)
	}
	return dirs
}

// block returns what cuts poses from the block that n places, whose lines reach the frame last.
func (l *loader) block(n node, a layout, last int) func(frames []int) pose {
	at := n.get("at").pair([2]int{}, 0, maxImageSide)
	corner := a.cell(len(a.dirs)-1, last)
	from := l.source(n, [2]int{(corner[0] + 1) * a.size[0], (corner[1] + 1) * a.size[1]})
	// If the far corner is on the sheet then all is, and one mistake makes one problem.
	if l.cut(n, from, at, a.size, [][2]int{corner}) == nil {
		from = nil
	}
	return func(frames []int) pose {
		lines := make([]catalog.Sprite, len(a.dirs))
		for line := range lines {
			var cells [][2]int
			for _, frame := range frames {
				cells = append(cells, a.cell(line, frame))
			}
			lines[line] = catalog.Sprite{Frames: l.cut(n, from, at, a.size, cells), FrameMs: frameMs(n, len(frames)), Offset: a.offset}
		}
		return spread(a.dirs, lines)
	}
}

// separatePose reads a pose that is a block of its own, or a sprite for each direction.
func (l *loader) separatePose(n node, a layout) pose {
	if !slices.ContainsFunc(directionNames(), func(name string) bool { return n.get(name).set() }) {
		n.table(poseBlockShape)
		frames := frameNumbers(n.get("frames"), []int{0})
		return l.block(n, a, slices.Max(frames))(frames)
	}
	n.table(poseDirsShape)
	var dirs []grid.Dir
	var sprites []catalog.Sprite
	for _, m := range n.members() {
		if d, ok := grid.ParseDir(m.key); ok {
			s := l.sizedSprite(m, a.size)
			s.Offset = [2]int{s.Offset[0] + a.offset[0], s.Offset[1] + a.offset[1]}
			dirs, sprites = append(dirs, d), append(sprites, s)
		}
	}
	return spread(dirs, sprites)
}

// spread fills every direction from the sprites of some.
func spread(dirs []grid.Dir, sprites []catalog.Sprite) (p pose) {
	for d := range grid.Dirs {
		i, mirror := nearest(d, dirs)
		if p[d] = sprites[i]; mirror {
			p[d].Mirror, p[d].Offset[0] = !p[d].Mirror, -p[d].Offset[0]
		}
	}
	return p
}

// nearest picks which of dirs shows a direction: its own, the opposite side's
// mirrored, a diagonal's left or right, or failing all those the first.
func nearest(d grid.Dir, dirs []grid.Dir) (index int, mirror bool) {
	side := d
	if dx, _ := d.Delta(); dx < 0 {
		side = grid.Left
	} else if dx > 0 {
		side = grid.Right
	}
	for _, want := range []grid.Dir{d, side} {
		if i := slices.Index(dirs, want); i >= 0 {
			return i, false
		}
		if i := slices.Index(dirs, (grid.Dirs-want)%grid.Dirs); i >= 0 {
			return i, true
		}
	}
	return 0, false
}
