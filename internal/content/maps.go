package content

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

const defaultTick = 60 * time.Millisecond

// A zoneFile is a map being read.
type zoneFile struct {
	*loader
	*Map
	// root has no value if tiled is set, or if the file is unread.
	root   node
	tiled  *tiledZone
	unread bool
	// placedAt says where each place is written, even one that is wrong.
	placedAt map[string]Source
	look     catalog.Zone
	// holed says that a mistake left cells out, so that checking what stands where would mislead.
	holed                                bool
	chunkLayers, placements, regionParts int

	stairs []stair
}

// readMaps reads every map, and then checks what leads from one to another.
func (l *loader) readMaps() {
	var drawn []string
	files, ok := l.tomlFiles("maps", func(file string) {
		if tiled.IsMap(file) || tiled.IsWorld(file) {
			drawn = append(drawn, file)
		}
	})
	l.mapsUnread = !ok
	for _, file := range files {
		name := fold(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		root, whole := l.open(file)
		root.checkName(name)
		l.addZone(name, root, whole)
	}
	l.openTiled(drawn)
	for _, name := range l.systems.names() {
		if z := l.addZone(name, l.systems[name].node, true); z != nil {
			z.System = &System{}
		}
	}
	for i, name := range slices.Sorted(maps.Keys(l.zones)) {
		z := l.zones[name]
		z.Index = i
		switch {
		case z.tiled != nil:
			z.tiled.read()
		case z.System != nil:
			z.readSystem()
		default:
			z.read()
		}
		l.game.Maps = append(l.game.Maps, z.Map)
		l.game.Catalog.Zones = append(l.game.Catalog.Zones, z.look)
	}
	for _, m := range l.game.Maps {
		z := l.zones[m.Name]
		if m.System != nil {
			continue
		}
		for _, portal := range z.root.get("portal").blocks() {
			z.readPortal(portal)
		}
		if z.tiled != nil {
			z.tiled.openPortals()
		}
		z.checkStairs()
	}
}

// addZone returns nil if the name is taken.
func (l *loader) addZone(name string, root node, whole bool) *zoneFile {
	if old := l.zones[name]; old != nil {
		root.fail("the zone %q is already %s; rename one", name, old.Source.File)
		return nil
	}
	l.mapsUnread = l.mapsUnread || !whole
	l.zones[name] = &zoneFile{loader: l, root: root, unread: !whole, holed: !whole, placedAt: map[string]Source{}, Map: &Map{
		Name:    name,
		Source:  root.at,
		Chunks:  map[grid.Chunk]*Chunk{},
		Places:  map[string]grid.Cell{},
		Portals: map[grid.Cell]Place{},
		Named:   map[string]*Placement{},
		Regions: map[string]*Region{},
	}}
	return l.zones[name]
}

func (z *zoneFile) read() {
	root := z.root
	root.table(MapShape)
	size := root.get("tile_size").extent(defaultCell, 1, maxTileSide)
	z.look = catalog.Zone{Name: z.Name, Title: root.get("title").title(TitleOf(z.Name)), TileW: size[0], TileH: size[1]}
	z.look.Music = z.music(root.get("music"))
	z.Tick = root.get("tick").duration(defaultTick, minTick, maxTick)
	z.readEndless(root.get("endless"))
	z.readLayers()
	for _, thing := range root.get("thing").blocks() {
		z.readThing(thing)
	}
	for _, place := range root.get("places").members() {
		place.checkName(place.key)
		z.placedAt[place.key] = place.at
		if c, ok := place.cell(); ok {
			z.Places[place.key] = c
		}
	}
	for _, region := range root.get("region").blocks() {
		z.readRegion(region)
	}
	z.checkPlacements()
}

func (z *zoneFile) chunk(at grid.Chunk) *Chunk {
	c := z.Chunks[at]
	if c == nil {
		c = &Chunk{Layers: make([]*[grid.ChunkCells]catalog.TileRef, len(z.Layers))}
		z.Chunks[at] = c
	}
	return c
}

// place puts a prototype on a cell. Past the limit, what it returns is on no map.
func (z *zoneFile) place(proto *Proto, cell grid.Cell, at Source) *Placement {
	p := &Placement{Source: at, Proto: proto, Cell: cell, Facing: grid.Down, Count: 1, Wander: proto.Wander}
	if z.placements++; z.placements <= maxPlacements {
		c := z.chunk(cell.Chunk())
		c.Placements = append(c.Placements, p)
	} else if z.placements == maxPlacements+1 {
		z.problems.add(at, "the map has more than %d things; make scenery of tiles, or split the map", maxPlacements)
	}
	return p
}

func (z *zoneFile) readThing(n node) {
	n.table(thingShape)
	name, _ := z.refer(n.need("is", `"elder"`), protoKinds...)
	cell, placed := n.need("at", "[12, 9]").cell()
	proto := z.game.Proto(name)
	if proto == nil || !placed {
		return
	}
	p := z.place(proto, cell, n.at)
	p.ID = n.get("id").name()
	if old := z.Named[p.ID]; old != nil {
		n.get("id").fail("the id %q is already used on line %d; change one", p.ID, old.Source.Line)
	} else if p.ID != "" {
		z.Named[p.ID] = p
	}
	if p.Facing, _ = n.get("facing").direction(); !z.game.Moves.Allows(p.Facing) {
		n.get("facing").fail("nothing faces %v in a game of four directions; use up, down, left or right, or set directions = 8 in %s", p.Facing, settingsFile)
	}
	describePlacement(p, n)
	if proto.Kind != catalog.Creature && !z.holed && !z.hasGround(cell) && z.Endless == nil {
		z.warnings.add(n.at, "%s at %v is off the map; move it, or put ground there", proto.Name, cell)
	}
}

// describePlacement reads what a thing may say of itself in a map and in a star system alike.
func describePlacement(p *Placement, n node) {
	proto := p.Proto
	p.Title = n.get("title").label("")
	p.State = stateOf(onlyFor(catalog.Object, proto, n.get("state")), proto)
	if count := onlyFor(catalog.Item, proto, n.get("count")); count.number(1, 1, maxStack) > proto.Stack {
		count.fail("a stack of %s holds %d; lower count, or raise stack at %v", proto.Name, proto.Stack, proto.Source)
	} else {
		p.Count = count.number(1, 1, maxStack)
	}
	p.Wander = int32(onlyFor(catalog.Creature, proto, n.get("wander")).integer(int(proto.Wander), 0, maxWander))
	p.Vars = readVars(n.get("vars"))
}

// onlyFor returns n, emptied if it is set on a thing of the wrong kind.
func onlyFor(kind catalog.Kind, proto *Proto, n node) node {
	if n.set() && proto.Kind != kind {
		n.fail("%s is only for %ss, and %s is %s; remove it", n.key, kind, proto.Name, indefinite(string(proto.Kind)))
		n.value = nil
	}
	return n
}

func stateOf(n node, proto *Proto) int {
	name := n.word()
	state := proto.State(name)
	if name != "" && state < 0 {
		var names []string
		for _, s := range proto.States {
			names = append(names, s.Name)
		}
		fix := oneOf(name, names)
		if names[0] == "" {
			fix = "give it states at " + proto.Source.String()
		}
		n.fail("%s has no state %q; %s", proto.Name, name, fix)
	}
	return max(state, 0)
}

func readVars(n node) plain.Vars {
	members := n.members()
	if len(members) > maxVars {
		n.fail("vars has %d entries; keep to %d", len(members), maxVars)
		return nil
	}
	var vars plain.Vars
	for _, v := range members {
		if v.key == "" || len(v.key) > maxNameBytes {
			v.fail("a variable's name is %d bytes long; give it from 1 to %d", len(v.key), maxNameBytes)
		}
		switch v.value.Kind {
		case tomltree.Text:
			vars = vars.With(v.key, plain.Text(v.text("", maxTextBytes)))
		case tomltree.Int:
			vars = vars.With(v.key, plain.Int(v.value.Int))
		case tomltree.Bool:
			vars = vars.With(v.key, plain.Bool(v.boolean(false)))
		default:
			v.wrong("text, a whole number, true or false")
		}
	}
	return vars
}

func (z *zoneFile) readPortal(n node) {
	n.table(portalShape)
	corner, placed := n.need("at", "[63, 20]").cell()
	size := n.get("size").pair(oneCell, 1, maxPortalSide)
	to := n.need("to", `"forest:west_gate"`)
	place, _ := z.destination(to, to.word(), z.Name)
	if !placed {
		return
	}
	if len(z.Portals)+size[0]*size[1] > maxPortalCells {
		n.fail("the map's portals cover more than %d cells; make them smaller", maxPortalCells)
		return
	}
	cells := make([]grid.Cell, size[0]*size[1])
	for i := range cells {
		cells[i] = grid.Cell{X: corner.X + int32(i%size[0]), Y: corner.Y + int32(i/size[0]), Z: corner.Z}
	}
	z.lead(n, cells, place)
}

// lead makes some cells a portal.
func (z *zoneFile) lead(n node, cells []grid.Cell, place Place) {
	usable := z.holed || len(cells) == 0
	for _, c := range cells {
		switch old, taken := z.Portals[c]; {
		case taken && (z.tiled == nil || old != place):
			n.fail("another portal already covers %v; move one", c)
			return
		case !c.Valid():
			n.fail("this portal reaches %v; keep x and y within ±%d", c, grid.MaxCoord-1)
			return
		case len(z.Portals) == maxPortalCells:
			n.fail("the map's portals cover more than %d cells; make them smaller", maxPortalCells)
			return
		}
		z.Portals[c] = place
		usable = usable || z.obstacle(c) == ""
	}
	if !usable {
		z.warnings.add(n.at, "nobody can step on this portal: %v is %s; move it onto open ground", cells[0], z.obstacle(cells[0]))
	}
}

// destination resolves "zone:place", or "place" in the zone here, and checks that one can stand there.
func (l *loader) destination(n node, target, here string) (Place, bool) {
	if target == "" {
		return Place{}, false
	}
	zone, place, qualified := strings.Cut(target, ":")
	if !qualified {
		zone, place = here, target
	}
	zone, place = fold(strings.TrimSpace(zone)), strings.TrimSpace(place)
	z := l.zones[zone]
	if z == nil && l.unread() {
		return Place{}, false
	}
	if before := len(*n.problems); z == nil {
		n.fail("no zone is named %q; %s", zone, hint(zone, slices.Sorted(maps.Keys(l.zones)), "add maps/"+zone+".toml"))
		for i := before; i < len(*n.problems); i++ {
			(*n.problems)[i].Dangling = true
		}
		return Place{}, false
	}
	cell, ok := z.Places[place]
	switch {
	case ok && z.System != nil:
	case ok:
		if what := z.obstacle(cell); what != "" && !z.holed {
			n.fail("the place %q, at %v, is %s; move it onto open ground (%v)", place, cell, what, z.placedAt[place])
		}
	case z.unread || z.tiled != nil && z.holed || z.placedAt[place] != Source{}:
		// What is wrong with the map, or with the place, has been reported there.
	case !qualified && l.zones[place] != nil:
		n.fail("%q is a zone; name a place in it too, as in %q", place, place+":"+defaultStart)
	case z.System != nil:
		n.fail("%s has no place %q; %s", zone, place, hint(place, slices.Sorted(maps.Keys(z.Places)), "add it to its places at "+z.Source.String()))
	case z.tiled != nil:
		n.fail("%s has no place %q; %s", zone, place, hint(place, slices.Sorted(maps.Keys(z.Places)), "add a point of that name to "+z.Source.File))
	default:
		n.fail("%s has no place %q; %s", zone, place, hint(place, slices.Sorted(maps.Keys(z.Places)), "add it under [places] in "+z.Source.File))
	}
	return Place{Zone: zone, Cell: cell}, ok
}
