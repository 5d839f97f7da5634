package content

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

// tiledFiles lets Tiled's files refer to one another within the game folder.
type tiledFiles struct{ *folder }

func (f tiledFiles) Find(from, written string) (string, error) {
	written = strings.ReplaceAll(written, `\`, "/")
	tidy, err := tidyPath(path.Join(path.Dir(from), written))
	if err != nil || path.IsAbs(written) || strings.Contains(written, ":") {
		return "", fmt.Errorf("%q is outside the game folder; move it in and tell Tiled, or copy the map in with holm import tiled", written)
	}
	file, err := f.find(tidy)
	if missing, ok := errors.AsType[*missingError](err); ok {
		missing.fix = strings.Replace(missing.fix, "the game folder", "this file's folder", 1)
	}
	return file, err
}

func (f tiledFiles) Read(name string) ([]byte, error) { return f.read(name, maxFileBytes) }

func (f tiledFiles) Beside(name string) []string {
	names, _ := f.list(path.Dir(name)) // the file was found in it
	return names
}

// ZoneName returns the zone that a Tiled map or world is: its file's name, spelled as names must be.
func ZoneName(file string) string {
	base := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if name := tidyName(base); name != "" {
		return name
	}
	return fmt.Sprintf("map_%08x", crc32.ChecksumIEEE([]byte(fold(base))))
}

// tidyName turns "Old Mill (east)" into old_mill_east. It leaves a name as it is.
func tidyName(text string) string {
	if name := SpelledAsName(text); name == fold(text) && len(name) <= maxNameBytes {
		return name
	}
	name := strings.Join(strings.FieldsFunc(SpelledAsName(text), func(r rune) bool { return r == '_' }), "_")
	return name[:min(len(name), maxNameBytes)]
}

// openTiled makes a zone of each world, and of each map that is in no world.
func (l *loader) openTiled(files []string) {
	reader, inWorld := tiled.NewReader(tiledFiles{&l.folder}), map[string]bool{}
	for _, worlds := range []bool{true, false} {
		for _, file := range files {
			if tiled.IsWorld(file) != worlds || inWorld[file] {
				continue
			}
			maps, err := reader.Read(file)
			if e, failed := errors.AsType[*tiled.Error](err); failed {
				l.problems.add(Source{e.File, e.Line}, "%s", e.Text())
			}
			for _, m := range maps {
				inWorld[m.File] = true
			}
			if z := l.addZone(ZoneName(file), node{at: Source{File: file}, problems: &l.problems}, err == nil); z != nil {
				z.tiled = &tiledZone{zoneFile: z, maps: maps, work: maxShapeWork}
			}
		}
	}
	for _, e := range reader.Ignored {
		l.warnings.add(Source{e.File, e.Line}, "%s", e.Text())
	}
}

// A tiledZone is a zone being read from Tiled's maps.
type tiledZone struct {
	*zoneFile
	maps   []*tiled.Map
	sheets []tiledSheet
	// walls paints the layer that holds what blocks apart from solid tiles.
	walls    brush
	portals  []tiledPortal
	pictures int
	// work is what is left for turning shapes into cells.
	work int
	// objectNames counts the things of each name.
	objectNames map[string]int
}

func (z *tiledZone) read() {
	base := strings.TrimSuffix(path.Base(z.Source.File), path.Ext(z.Source.File))
	z.look = catalog.Zone{Name: z.Name, Title: TitleOf(textNode(z.root, base).label("")), TileW: defaultCell, TileH: defaultCell}
	if z.Tick = defaultTick; z.maps == nil {
		return
	}
	before, first := len(z.problems), z.maps[0]
	if z.look.TileW, z.look.TileH = first.TileSize.X, first.TileSize.Y; max(z.look.TileW, z.look.TileH) > maxTileSide {
		z.at(first.Source).fail("its tiles are %d×%d pixels; keep to %d", z.look.TileW, z.look.TileH, maxTileSide)
		z.holed = true
		return
	}
	// In a world, the first map that says something speaks for the zone.
	for i := range z.maps {
		m := z.maps[len(z.maps)-1-i]
		z.look.Title = z.property(&m.Traits, "title").title(z.look.Title)
		z.look.Music = cmp.Or(z.music(z.property(&m.Traits, "music")), z.look.Music)
		z.Tick = z.property(&m.Traits, "tick").duration(z.Tick, minTick, maxTick)
		z.ignoreProperties(&m.Traits, "title", "music", "tick", "floor")
		for _, set := range append(m.Tilesets, m.Borrowed...) {
			z.checkTileset(set)
		}
	}
	z.planLayers()
	if z.holed = len(z.problems) > before; z.holed {
		return
	}
	z.frame()
	z.paintLayers()
	z.holed = len(z.problems) > before
	z.checkPlacements()
	z.ensureStart()
}

// at returns a node with no value, for reporting.
func (l *loader) at(s tiled.Source) node {
	return node{at: Source{s.File, s.Line}, problems: &l.problems, layer: s.Layer}
}

func (l *loader) ignore(s tiled.Source, format string, args ...any) {
	n := l.at(s)
	n.problems = &l.warnings
	n.fail(format, args...)
}

func textNode(n node, text string) node {
	return n.child(n.key, &tomltree.Value{Kind: tomltree.Text, Text: text})
}

// property returns one as a value that a node's readers can check. Authors often leave a number's or a switch's type at string.
func (l *loader) property(t *tiled.Traits, name string) node {
	p, ok := t.Get(name)
	if !ok {
		return l.at(t.Source).child(name, nil)
	}
	switch name {
	case "floor", "climb", "count", "wander":
		p.Type = "int"
	case "solid", "collides", "bridge", "above":
		p.Type = "bool"
	default:
		p.Type = "string"
	}
	return l.at(t.Source).child(name, propertyValue(p))
}

func propertyValue(p tiled.Property) *tomltree.Value {
	v := &tomltree.Value{Key: p.Name, Kind: tomltree.Text, Text: p.Value}
	word := strings.ToLower(strings.TrimSpace(p.Value))
	if n, err := strconv.ParseInt(word, 10, 64); err == nil && (p.Type == "int" || p.Type == "object") {
		v.Kind, v.Int = tomltree.Int, n
	} else if p.Type == "bool" && (word == "true" || word == "false") {
		v.Kind, v.Text = tomltree.Bool, word
	}
	return v
}

func (l *loader) solid(t *tiled.Traits) bool {
	return l.property(t, "solid").boolean(l.property(t, "collides").boolean(false))
}

// ignoreProperties lists those that mean nothing where they are.
func (l *loader) ignoreProperties(t *tiled.Traits, known ...string) {
	for _, p := range t.Properties {
		if !containsFold(known, p.Name) {
			l.ignoreOnce(t.Source, fmt.Sprintf("the property %.64q", p.Name), oneOf(p.Name, known))
		}
	}
}

// ignoreOnce spares the author a line for each of a thousand alike.
func (l *loader) ignoreOnce(s tiled.Source, what, fix string) {
	if key := s.File + "\x00" + s.Layer + "\x00" + what; !l.ignored[key] {
		l.ignored[key] = true
		l.ignore(s, "%s is ignored; %s", what, fix)
	}
}

func containsFold(words []string, word string) bool {
	for _, w := range words {
		if strings.EqualFold(w, strings.TrimSpace(word)) {
			return true
		}
	}
	return false
}

// frame finds the pixels that Tiled shows: each map, and as far as its layers' offsets reach.
func (z *tiledZone) frame() {
	for _, m := range z.maps {
		own := image.Rectangle{scale(m.Bounds.Min, m.TileSize), scale(m.Bounds.Max, m.TileSize)}.Add(m.At)
		z.Frame = z.Frame.Union(own)
		for _, layer := range m.Layers {
			z.Frame = z.Frame.Union(own.Add(image.Pt(roundAway(layer.Offset.X), roundAway(layer.Offset.Y))))
		}
	}
}

func scale(p, by image.Point) image.Point { return image.Pt(p.X*by.X, p.Y*by.Y) }

// ensureStart gives a map that names no start one near its middle, so that it can be played as it stands.
func (z *tiledZone) ensureStart() {
	if _, has := z.Places[defaultStart]; has || z.holed {
		return
	}
	m := z.maps[0]
	at := m.Bounds.Min.Add(m.Bounds.Max).Div(2).Add(tiled.CellOf(tiled.Point{X: float64(m.At.X), Y: float64(m.At.Y)}, m.TileSize))
	middle := grid.Cell{X: int32(at.X), Y: int32(at.Y)}
	best, least := middle, int64(-1)
	distance := func(c grid.Cell) int64 {
		dx, dy, dz := int64(c.X-middle.X), int64(c.Y-middle.Y), int64(c.Z)
		return dx*dx + dy*dy + dz*dz<<50
	}
	for _, k := range z.sortedChunks() {
		for i := range grid.ChunkCells {
			if c := k.Cell(i); (least < 0 || distance(c) < least) && z.obstacle(c) == "" {
				best, least = c, distance(c)
			}
		}
	}
	if least < 0 {
		z.ignore(m.Source, "nobody can stand anywhere on this map, so the start is made open; paint some ground")
		z.walls.put(z.openRef, best, z.Source)
	}
	z.Places[defaultStart] = best
}
