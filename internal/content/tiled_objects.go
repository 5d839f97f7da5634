package content

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

// thingKeys are the properties that a [[thing]] has as keys. Its others become variables.
var thingKeys = []string{"id", "is", "title", "facing", "state", "count", "wander"}

// A tiledPortal waits until every zone's places are known.
type tiledPortal struct {
	to    node
	cells []grid.Cell
}

// protoOf returns what an object places, or nil.
func (z *tiledZone) protoOf(o *tiled.Object) *Proto {
	is, _ := o.Get("is")
	return z.game.Proto(tidyName(cmp.Or(is.Value, o.Class)))
}

func (z *tiledZone) readObject(s *tiledSheet, original *tiled.Object) {
	o, n := *original, z.at(original.Source)
	n.key = fmt.Sprint("object ", o.ID)
	o.At = o.At.Add(s.Offset).Add(tiled.Point{X: float64(s.m.At.X), Y: float64(s.m.At.Y)})
	class := tidyName(o.Class)
	_, names := o.Get("is")
	_, leads := o.Get("to")
	places := names || z.protoOf(&o) != nil
	var walls []image.Rectangle
	if o.Shape == tiled.TileObject {
		var ok bool
		if walls, ok = z.drawObject(n, s, &o, places); !ok {
			return
		}
	}
	cells := func() []image.Rectangle { return o.Outline().Cells(s.m.TileSize, &z.work) }
	switch solid := z.property(&o.Traits, "solid").boolean(s.solid || z.solid(&o.Traits) || containsFold(solidClasses, class)); {
	case places:
		z.placeObject(n, s, &o)
		return
	case class == "portal" || leads:
		z.notePortal(n, s, &o, cells())
	case class == "region":
		name := z.nameOf(n, &o)
		for _, part := range cells() {
			z.addRegion(n, name, RegionPart{part, s.floor})
		}
	case class == "place" || class == "spawn" || class == "start" || class == "" && o.Shape == tiled.Dot && o.Name != "":
		z.notePlace(n, s, &o, class)
	case solid && len(walls) == 0:
		walls = cells()
	case z.property(&o.Traits, "bridge").boolean(s.bridge || class == "bridge"):
		for _, r := range cells() {
			z.wall(s, r, false)
		}
	case o.Shape == tiled.TileObject && (class == "" || solid || z.game.Tile(class) != nil):
	case o.Shape == tiled.Writing:
		z.ignoreOnce(o.Source, "text", "place an object that shows it when used")
	case class == "":
		z.ignoreOnce(o.Source, "a shape with no class", "give it one: collision, portal, region, place, or a name from defs/")
	case !z.defsUnread:
		known := append(z.things.names(protoKinds...), "collision", "bridge", "portal", "region", "place")
		z.ignoreOnce(o.Source, fmt.Sprintf("the class %.64q", o.Class), hint(class, known, "define an object, item or creature of that name in defs/"))
	}
	z.ignoreProperties(&o.Traits, "is", "to", "solid", "collides", "bridge")
	for _, r := range walls {
		z.wall(s, r, true)
	}
}

// drawObject gives a tile object its size and its picture, and returns the cells that its tile's shapes block.
func (z *tiledZone) drawObject(n node, s *tiledSheet, o *tiled.Object, marker bool) ([]image.Rectangle, bool) {
	set := o.Cell.Tileset
	t := z.tiledTile(n, set, o.Cell.ID, n.key)
	if t == nil {
		return nil, false
	}
	own, _ := z.cutTile(set, o.Cell.ID)
	o.Size = tiled.Point{X: cmp.Or(o.Size.X, float64(own.W)), Y: cmp.Or(o.Size.Y, float64(own.H))}
	if o.Size.X < 0 || o.Size.Y < 0 {
		n.fail("%s has a size below 0; flip it instead", n.key)
		return nil, false
	}
	box := stretched(image.Pt(own.W, own.H), o.Size, set)
	box[0], box[1] = box[0]+o.At.X-set.Anchor.X*o.Size.X, box[1]+o.At.Y-set.Anchor.Y*o.Size.Y
	if o.Cell.Swap {
		box = [4]float64{box[0], box[1] + box[3] - box[2], box[3], box[2]}
	}
	if s.look != nil && !o.Hidden && !z.picture(s, catalog.Picture{
		Tile: refOf(t, o.Cell), Rect: box, Turn: math.Mod(o.Turn, 360), Pivot: [2]float64{o.At.X, o.At.Y}, Marker: marker,
	}) {
		return nil, false
	}
	if s.above {
		return nil, true
	}
	walls := z.tileWalls(o.Cell, box, o.At, o.Turn)
	if len(walls) == 0 && t.Solid {
		walls = o.Outline().Cells(s.m.TileSize, &z.work)
	}
	return walls, true
}

// standing returns the cell that an object marks: that of its middle, or for a tile object that of its foot.
func (z *tiledZone) standing(n node, s *tiledSheet, o *tiled.Object) (grid.Cell, bool) {
	low, high := o.Outline().Bounds()
	at := tiled.Point{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
	if o.Shape == tiled.TileObject {
		at.Y = max(at.Y, high.Y-float64(z.look.TileH)/2)
	}
	return z.cellAt(n, s, tiled.CellOf(at, s.m.TileSize))
}

func (z *tiledZone) nameOf(n node, o *tiled.Object) string {
	name := tidyName(o.Name)
	if name == "" {
		n.fail("%s is a %s, and needs a name; give it one with some of a to z, or digits", n.key, cmp.Or(o.Class, "place"))
	}
	return name
}

func (z *tiledZone) notePlace(n node, s *tiledSheet, o *tiled.Object, class string) {
	if class == "start" || class == "spawn" && tidyName(o.Name) == "" {
		o.Name = defaultStart
	}
	if class == "" && tidyName(o.Name) == "" {
		z.ignoreOnce(o.Source, fmt.Sprintf("the point %.64q", o.Name), "to make it a place, name it with a to z")
		return
	}
	name := z.nameOf(n, o)
	if old, taken := z.placedAt[name]; taken {
		z.ignoreOnce(o.Source, fmt.Sprintf("a second place %q", name), "the first is at "+old.String())
	} else if c, ok := z.standing(n, s, o); ok {
		z.Places[name], z.placedAt[name] = c, n.at
	}
}

func (z *tiledZone) notePortal(n node, s *tiledSheet, o *tiled.Object, parts []image.Rectangle) {
	p := tiledPortal{to: z.property(&o.Traits, "to")}
	if !p.to.set() {
		n.fail(`%s is a portal that leads nowhere; give it a property to, such as "forest:west_gate"`, n.key)
		return
	}
	for _, part := range parts {
		z.each(s, part, func(c grid.Cell) bool {
			p.cells = append(p.cells, c)
			return len(p.cells) <= maxPortalCells
		})
	}
	z.portals = append(z.portals, p)
}

// openPortals takes a target as Tiled spells it: "Old Mill:Front door".
func (z *tiledZone) openPortals() {
	for _, p := range z.portals {
		names := strings.SplitN(p.to.word(), ":", 2)
		for i, name := range names {
			if names[i] = tidyName(name); i == 0 && len(names) == 2 {
				names[i] = ZoneName(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(name), ".tmx"), ".tmj") + ".tmx")
			}
		}
		place, _ := z.destination(p.to, strings.Join(names, ":"), z.Name)
		z.lead(p.to, p.cells, place)
	}
}

// placeObject reads an object as the [[thing]] that says the same.
func (z *tiledZone) placeObject(n node, s *tiledSheet, o *tiled.Object) {
	c, ok := z.standing(n, s, o)
	if !ok {
		return
	}
	text := func(key, text string) *tomltree.Value {
		return &tomltree.Value{Key: key, Kind: tomltree.Text, Text: text}
	}
	at, vars := &tomltree.Value{Key: "at", Kind: tomltree.List}, &tomltree.Value{Key: "vars", Kind: tomltree.Table}
	for _, v := range [...]int32{c.X, c.Y, c.Z} {
		at.Items = append(at.Items, &tomltree.Value{Kind: tomltree.Int, Int: int64(v)})
	}
	is, _ := o.Get("is")
	thing := &tomltree.Value{Kind: tomltree.Table, Items: []*tomltree.Value{at, vars, text("is", cmp.Or(tidyName(cmp.Or(is.Value, o.Class)), is.Value))}}
	for _, key := range thingKeys {
		if v := z.property(&o.Traits, key).value; v != nil && key != "is" {
			v.Key = key
			thing.Items = append(thing.Items, v)
		}
	}
	if name := tidyName(o.Name); thing.Get("id") == nil && name != "" && z.objectNames[name] == 1 {
		thing.Items = append(thing.Items, text("id", name))
	}
	met := map[string]bool{}
	for _, p := range slices.Backward(o.Properties) {
		if name := strings.ToLower(p.Name); !met[name] && !containsFold(thingKeys, p.Name) && len(vars.Items) <= maxVars {
			met[name], vars.Items = true, append(vars.Items, propertyValue(p))
		}
	}
	slices.Reverse(vars.Items)
	z.readThing(n.child(n.key, thing))
}
