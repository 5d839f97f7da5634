package tiled

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// maxPoints is the most corners of one shape.
const maxPoints = 1024

// A template is an object to start from. Its map holds only the tileset that it names.
type template struct {
	object *element
	m      Map
}

func (r *Reader) template(e *element) *template {
	file := r.find(e, "template", "template")
	if file != "" && r.templates[file] == nil {
		r.within(file, func(root *element) {
			if !r.is(root, "template") {
				return
			}
			t := &template{object: root.first("object")}
			// An empty entry ends a circle of a template and a tileset that name each other.
			r.templates[file] = &template{object: &element{}}
			if r.useTilesets(&t.m, root); r.err != nil {
				delete(r.templates, file)
			} else {
				r.templates[file] = t
			}
		})
	}
	return r.templates[file]
}

func (r *Reader) objects(m *Map, group *element) (objects []*Object) {
	for _, e := range group.all("object") {
		if r.err != nil {
			return nil
		}
		ids := m
		if t := r.template(e); t != nil {
			if e.attrs["gid"] == "" {
				ids = &t.m
			}
			for _, set := range t.m.Tilesets {
				if !slices.Contains(m.Tilesets, set) && !slices.Contains(m.Borrowed, set) {
					m.Borrowed = append(m.Borrowed, set)
				}
			}
			e = overlay(t.object, e)
		}
		objects = append(objects, r.object(ids, e))
	}
	return objects
}

// overlay returns an instance with all that it takes from its template.
func overlay(base, instance *element) *element {
	e := &element{name: instance.name, line: instance.line, attrs: maps.Clone(base.attrs)}
	for key, value := range instance.attrs {
		e.set(key, value)
	}
	if own := cmp.Or(instance.attrs["class"], instance.attrs["type"]); own != "" {
		e.set("class", own)
	}
	// The last property of a name counts, and the first shape.
	e.children = slices.Concat(base.all("property"), instance.children)
	for _, c := range base.children {
		if c.name != "property" {
			e.children = append(e.children, c)
		}
	}
	return e
}

func (r *Reader) object(ids *Map, e *element) *Object {
	o := &Object{
		Traits: r.traits(e), ID: r.whole(e, "id", 0, maxPixel), Hidden: hidden(e),
		At: r.point(e, "x", "y"), Size: r.point(e, "width", "height"), Turn: r.number(e, "rotation", 0),
	}
	has := func(name string) bool { return flag(e, name) || len(e.all(name)) > 0 }
	switch gid := e.attrs["gid"]; {
	case gid != "" && gid != "0":
		id, err := strconv.ParseUint(gid, 10, 32)
		if o.Shape, o.Cell = TileObject, ids.Cell(uint32(id)); err != nil || o.Cell.Tileset == nil {
			r.fail(e, "object %d has the tile id %.20s, which is in no tileset; delete it, or add its tileset", o.ID, gid)
		} else if tile := o.Cell.Tileset.Tiles[o.Cell.ID]; tile != nil {
			r.spend(e, len(tile.Properties))
			o.Class, o.Properties = cmp.Or(o.Class, tile.Class), slices.Concat(tile.Properties, o.Properties)
		}
	case has("polygon"):
		o.Shape, o.Points = Polygon, r.points(e.first("polygon"))
	case has("polyline"):
		o.Shape, o.Points = Polyline, r.points(e.first("polyline"))
	case has("text"):
		o.Shape = Writing
	case has("point") || o.Size == Point{}:
		o.Shape = Dot
	case has("ellipse") || has("capsule"):
		o.Shape = Ellipse
	}
	if r.number(e, "opacity", 1) != 1 {
		r.ignore(e, "an object's own opacity")
	}
	return o
}

func (r *Reader) points(e *element) (points []Point) {
	vertices := e.all("vertex")
	for pair := range strings.FieldsSeq(e.attrs["points"]) {
		x, y, _ := strings.Cut(pair, ",")
		if vertices = append(vertices, &element{line: e.line, attrs: map[string]string{"x": x, "y": y}}); len(vertices) > maxPoints {
			break
		}
	}
	if len(vertices) > maxPoints {
		r.fail(e, "this shape has more than %d points; make it simpler", maxPoints)
		return nil
	}
	r.spend(e, len(vertices))
	for _, v := range vertices {
		points = append(points, r.point(v, "x", "y"))
	}
	return points
}
