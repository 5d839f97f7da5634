package tiled

import (
	"image"
	"regexp"
	"strconv"
)

// maxMaps is the most in one world.
const maxMaps = 4096

func (r *Reader) world(root *element) (maps []*Map) {
	if !r.is(root, "world") {
		return nil
	}
	listed := root.all("map")
	for _, pattern := range root.all("pattern") {
		listed = append(listed, r.matches(pattern)...)
	}
	switch {
	case len(listed) == 0:
		r.fail(root, "the world has no map; add one to it in Tiled")
	case len(listed) > maxMaps:
		r.fail(root, "the world has %d maps; keep to %d", len(listed), maxMaps)
	}
	for _, e := range listed {
		at := r.pair(e, "x", "y", -maxPixel, maxPixel)
		if e.attrs["fileName"] == "" {
			r.fail(e, "this map has no fileName; save the world again in Tiled")
		}
		r.within(r.find(e, "fileName", "map"), func(root *element) { maps = append(maps, r.readMap(root)) })
		if r.err != nil {
			return nil
		}
		m, size := maps[len(maps)-1], maps[0].TileSize
		switch m.At = at; {
		case m.TileSize != size:
			r.fail(e, "%s has tiles of %v and %s of %v, but a world is one zone; give them one size, or take one out", m.File, m.TileSize, maps[0].File, size)
		case at.X%size.X != 0 || at.Y%size.Y != 0:
			r.fail(e, "%s lies at %v, between cells of %v; move it onto the grid", m.File, at, size)
		}
	}
	return maps
}

// matches lists the maps beside the world whose names a pattern turns into places.
func (r *Reader) matches(e *element) (found []*element) {
	pattern, err := regexp.Compile(e.attrs["regexp"])
	if err != nil || pattern.NumSubexp() != 2 {
		r.fail(e, `the pattern %.64q cannot be used; write one with two groups, such as "map_(\\d+)_(\\d+)\\.tmx"`, e.attrs["regexp"])
		return nil
	}
	offset := r.pair(e, "offsetX", "offsetY", -maxPixel, maxPixel)
	step := image.Pt(int(r.number(e, "multiplierX", 1)), int(r.number(e, "multiplierY", 1)))
	for _, name := range r.files.Beside(r.at.File) {
		if groups := pattern.FindStringSubmatch(name); groups != nil && IsMap(name) {
			x, _ := strconv.ParseInt(groups[1], 10, 32) // as in Tiled, what is no number is 0
			y, _ := strconv.ParseInt(groups[2], 10, 32)
			found = append(found, &element{line: e.line, attrs: map[string]string{
				"fileName": name, "x": strconv.FormatInt(x*int64(step.X)+int64(offset.X), 10), "y": strconv.FormatInt(y*int64(step.Y)+int64(offset.Y), 10),
			}})
		}
	}
	return found
}
