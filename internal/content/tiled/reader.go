package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

const (
	// MaxCells is how many cells the layers of one map or world may have in all.
	MaxCells = 64 << 20
	// maxPixel bounds every number.
	maxPixel = 1 << 30
)

// A Reader reads each tileset and template once, however many maps use it.
type Reader struct {
	files     Files
	tilesets  map[string]*Tileset
	templates map[string]*template

	// Ignored lists what the files hold that has no effect.
	Ignored []*Error

	// at is the file and layer being read, and err the first thing wrong. After it, readers return zeros.
	at    Source
	err   *Error
	cells int
	parts int
}

// NewReader returns a reader of files.
func NewReader(files Files) *Reader {
	return &Reader{files: files, tilesets: map[string]*Tileset{}, templates: map[string]*template{}}
}

// Read returns the map in a file, or those of a world. Its error is an [*Error].
func (r *Reader) Read(file string) ([]*Map, error) {
	r.at, r.err, r.cells, r.parts = Source{}, nil, 0, 0
	var maps []*Map
	if IsWorld(file) {
		r.within(file, func(root *element) { maps = r.world(root) })
	} else {
		r.within(file, func(root *element) { maps = append(maps, r.readMap(root)) })
	}
	if r.err != nil {
		return nil, r.err
	}
	return maps, nil
}

func (r *Reader) source(e *element) Source { return Source{r.at.File, e.line, r.at.Layer} }

func (r *Reader) fail(e *element, format string, args ...any) {
	if r.err == nil {
		r.err = &Error{r.source(e), fmt.Sprintf(format, args...)}
	}
}

// spend counts parts each time that they are used, since templates, tiles, groups and worlds let a small file repeat them.
func (r *Reader) spend(e *element, parts int) {
	if r.parts += parts; r.parts > maxElements {
		r.fail(e, "with all that its objects and layers inherit, the map has more than %d million parts; split it, or use fewer properties and points", maxElements/1_000_000)
	}
}

func (r *Reader) ignore(e *element, what string) {
	r.Ignored = append(r.Ignored, &Error{r.source(e), what + " is ignored"})
}

// within parses a file and has it read, unless something is wrong already.
func (r *Reader) within(file string, read func(root *element)) {
	if r.err != nil {
		return
	}
	outer := r.at
	defer func() { r.at = outer }()
	r.at = Source{File: file}
	data, err := r.files.Read(file)
	if err != nil {
		r.fail(&element{}, "%v", err)
	} else if root, line, err := parse(data); err != nil {
		r.fail(&element{line: line}, "this file is damaged or cut short (%v); save it again in Tiled", err)
	} else {
		read(root)
	}
}

// find returns "" if an element names no file under a key, or one that is missing.
func (r *Reader) find(e *element, key, what string) string {
	if e.attrs[key] == "" || r.err != nil {
		return ""
	}
	file, err := r.files.Find(r.at.File, e.attrs[key])
	if err != nil {
		r.fail(e, "its %s cannot be used: %v", what, err)
	}
	return file
}

func (r *Reader) number(e *element, key string, otherwise float64) float64 {
	text := strings.TrimSpace(e.attrs[key])
	if text == "" {
		return otherwise
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > maxPixel {
		r.fail(e, "%s cannot be %.32q; write a number within ±%d", key, text, maxPixel)
		return otherwise
	}
	return n
}

func (r *Reader) whole(e *element, key string, least, most int) int {
	n := r.number(e, key, 0)
	if n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		r.fail(e, "%s cannot be %s; write a whole number from %d to %d", key, cmp.Or(e.attrs[key], "left out"), least, most)
		return least
	}
	return int(n)
}

func (r *Reader) pair(e *element, x, y string, least, most int) image.Point {
	return image.Pt(r.whole(e, x, least, most), r.whole(e, y, least, most))
}

func (r *Reader) point(e *element, x, y string) Point {
	return Point{r.number(e, x, 0), r.number(e, y, 0)}
}

func flag(e *element, key string) bool { return e.attrs[key] == "1" || e.attrs[key] == "true" }

func hidden(e *element) bool { return e.attrs["visible"] != "" && !flag(e, "visible") }

// color reads #RRGGBB or #AARRGGBB as 0xRRGGBBAA.
func (r *Reader) color(e *element, key string, otherwise uint32) uint32 {
	digits := strings.TrimPrefix(e.attrs[key], "#")
	if digits == "" {
		return otherwise
	} else if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		r.fail(e, "%s cannot be %.32q; write a colour such as #ff00ff", key, e.attrs[key])
	}
	return uint32(argb<<8 | argb>>24)
}

func (r *Reader) image(e *element) Image {
	if flag(e, "embedded") || strings.HasPrefix(e.attrs["image"], "data:") {
		r.fail(e, "its image is inside the file; save the image as a PNG, and choose that in Tiled")
	}
	return Image{r.find(e, "image", "image"), r.color(e, "transparentcolor", 0)}
}

func (r *Reader) traits(e *element) Traits {
	r.spend(e, len(e.children))
	t := Traits{Source: r.source(e), Name: e.attrs["name"], Class: e.attrs["class"]}
	// An object's or a tile's class was once its type, and is again.
	if e.name == "object" || e.name == "tile" {
		t.Class = cmp.Or(t.Class, e.attrs["type"])
	}
	if len(e.first("properties").attrs)+len(e.all("tileproperties")) > 0 {
		r.fail(e, "its properties are written as before Tiled 1.2; open the file in a newer Tiled, and save it")
	}
	for _, p := range e.all("property") {
		if p.attrs["type"] == "class" {
			r.ignore(p, fmt.Sprintf("the property %.64q, whose value is a class,", p.attrs["name"]))
		} else {
			t.Properties = append(t.Properties, Property{p.attrs["name"], p.attrs["type"], p.attrs["value"]})
		}
	}
	return t
}

// is checks that a file's root is what was asked for.
func (r *Reader) is(root *element, kind string) bool {
	found := root.name
	if found == "root" {
		found = cmp.Or(root.attrs["type"], kind)
	}
	if found != kind {
		r.fail(root, "this file holds a %.32s, not a %s; name another", found, kind)
	}
	return r.err == nil
}
