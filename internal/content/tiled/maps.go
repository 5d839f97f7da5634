package tiled

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

const (
	maxTileSide = 1 << 15
	maxSide     = 1 << 24
	maxTilesets = 1024
	// chunkSide is the step in which an infinite map grows.
	chunkSide = 16
)

func (r *Reader) readMap(e *element) *Map {
	if !r.is(e, "map") {
		return nil
	}
	m := &Map{Traits: r.traits(e), infinite: flag(e, "infinite")}
	if o := cmp.Or(e.attrs["orientation"], "orthogonal"); o != "orthogonal" {
		layer := e.first("layer")
		r.at.Layer = layer.attrs["name"]
		r.fail(e, "the map is %.32s, and only orthogonal maps can be zones; draw it again as an orthogonal one", o)
	}
	m.TileSize = r.pair(e, "tilewidth", "tileheight", 1, maxTileSide)
	m.Leftwards, m.Upwards = strings.HasPrefix(e.attrs["renderorder"], "left"), strings.HasSuffix(e.attrs["renderorder"], "up")
	if e.attrs["backgroundcolor"] != "" {
		r.ignore(e, "the background colour")
	}
	broken := r.useTilesets(m, e)
	// The layers are read all the same, to say which needs that tileset.
	cause := r.err
	if broken != nil {
		r.err = nil
	}
	r.layers(m, e, Layer{Opacity: 1, Tint: [4]float64{1, 1, 1, 1}})
	if broken != nil {
		cause.Layer, r.err = m.firstUse(broken), cause
	}
	if m.Bounds.Max = r.pair(e, "width", "height", 0, maxSide); m.infinite {
		m.Bounds = usedChunks(m)
	}
	return m
}

// useTilesets returns the first that could not be read, if that is the first thing wrong.
func (r *Reader) useTilesets(m *Map, e *element) (broken *Tileset) {
	sound := r.err == nil
	for _, t := range e.all("tileset") {
		if len(m.Tilesets) == maxTilesets {
			r.fail(t, "the map has more than %d tilesets; remove those that it does not use", maxTilesets)
			return broken
		}
		m.firsts, m.Tilesets = append(m.firsts, uint32(r.whole(t, "firstgid", 1, idMask))), append(m.Tilesets, r.tileset(t))
		if sound && r.err != nil {
			sound, broken = false, m.Tilesets[len(m.Tilesets)-1]
		}
	}
	return broken
}

// firstUse returns the name of the first layer that shows some of a tileset, or "".
func (m *Map) firstUse(t *Tileset) string {
	for _, l := range m.Layers {
		used, seen := slices.ContainsFunc(l.Objects, func(o *Object) bool { return o.Cell.Tileset == t }), map[uint32]bool{}
		for _, b := range l.Blocks {
			for _, gid := range b.Cells {
				if !used && !seen[gid] && len(seen) < maxTileSide {
					used, seen[gid] = m.Cell(gid).Tileset == t, true
				}
			}
		}
		if used {
			return l.Name
		}
	}
	return ""
}

func usedChunks(m *Map) (used image.Rectangle) {
	for _, l := range m.Layers {
		for _, b := range l.Blocks {
			for i, gid := range b.Cells {
				if at := b.Min.Add(image.Pt(i%b.Dx(), i/b.Dx())); gid != 0 && !at.In(used) {
					at = image.Pt(at.X&-chunkSide, at.Y&-chunkSide)
					used = used.Union(image.Rect(0, 0, chunkSide, chunkSide).Add(at))
				}
			}
		}
	}
	return cmp.Or(used, image.Rect(0, 0, 1, 1))
}

// layers adds those of a map or a group.
func (r *Reader) layers(m *Map, parent *element, group Layer) {
	outer := r.at.Layer
	defer func() { r.at.Layer = outer }()
	for _, e := range parent.children {
		if !slices.Contains([]string{"layer", "objectgroup", "imagelayer", "group"}, e.name) || r.err != nil {
			continue
		}
		r.at.Layer = e.attrs["name"]
		l := r.look(e, group)
		switch e.name {
		case "group":
			r.layers(m, e, l)
			continue
		case "layer":
			l.Blocks = r.blocks(m, e)
		case "objectgroup":
			l.Objects = r.objects(m, e)
			if l.TopDown = e.attrs["draworder"] != "index"; l.TopDown {
				slices.SortStableFunc(l.Objects, func(a, b *Object) int { return cmp.Compare(a.At.Y, b.At.Y) })
			}
		case "imagelayer":
			l.Image, l.Repeat = r.image(e), [2]bool{flag(e, "repeatx"), flag(e, "repeaty")}
			if e.attrs["offsetx"]+e.attrs["offsety"] == "" {
				// Before Tiled 0.15 its position stood in for an offset.
				at := r.point(e, "x", "y")
				l.Offset = Point{l.Offset.X + at.X, l.Offset.Y + at.Y}
			}
		}
		m.Layers = append(m.Layers, &l)
	}
}

// look reads what every kind of layer has, on top of what its groups say.
func (r *Reader) look(e *element, group Layer) Layer {
	l, offset := group, r.point(e, "offsetx", "offsety")
	l.Traits = r.traits(e)
	r.spend(e, len(group.Properties))
	l.Class, l.Properties = cmp.Or(l.Class, group.Class), slices.Concat(group.Properties, l.Properties)
	l.Hidden = group.Hidden || hidden(e)
	l.Opacity *= max(0, min(1, r.number(e, "opacity", 1)))
	l.Offset = Point{group.Offset.X + offset.X, group.Offset.Y + offset.Y}
	tint := r.color(e, "tintcolor", 0xffffffff)
	for i := range l.Tint {
		l.Tint[i] *= float64(tint>>(24-8*i)&0xff) / 0xff
	}
	if r.number(e, "parallaxx", 1) != 1 || r.number(e, "parallaxy", 1) != 1 {
		r.ignore(e, "parallax")
	}
	if mode := e.attrs["mode"]; mode != "" && mode != "normal" {
		r.ignore(e, "the blend mode")
	}
	return l
}
