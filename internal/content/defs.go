package content

import (
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	// SolidTile and OpenTile draw nothing. One blocks its cell, and the other is a bridge.
	SolidTile = "@solid"
	OpenTile  = "@open"

	tileKind     = "tile"
	defaultMaxXP = 99_999_999
)

// A definition is a [kind.name] table.
type definition struct {
	kind string
	node
}

// definitions is one namespace.
type definitions map[string]definition

func (ds definitions) add(kind string, n node) {
	n.checkName(n.key)
	if old, ok := ds[n.key]; ok {
		n.fail("%q is already the name of the %s at %v; rename one", n.key, old.kind, old.at)
		return
	}
	ds[n.key] = definition{kind, n}
}

// repeats reports a second copy of a table that a game has only one of.
func (n node) repeats(first node) {
	n.fail("[%s] is already at %v; move these keys there", n.key, first.at)
}

// names lists, in order, the definitions of the given kinds, or all if none is given.
func (ds definitions) names(kinds ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(ds)), func(name string) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, ds[name].kind)
	})
}

var engineTables = DefsShape.names()

var protoKinds = []string{string(catalog.Object), string(catalog.Item), string(catalog.Creature)}

// readDefs gathers every name before it reads any definition, and reads them
// by name, so that it does not matter which file holds what.
func (l *loader) readDefs(player node) {
	sheets, sprites, skills, singles := definitions{}, definitions{}, definitions{}, definitions{}
	namespaces := map[string]definitions{
		"sheet": sheets, "sprite": sprites, "skill": skills, soundKind: l.sounds, musicKind: l.sounds, tileKind: l.things,
		systemKind: l.systems,
	}
	for _, kind := range protoKinds {
		namespaces[kind] = l.things
	}
	var others []node
	files, ok := l.tomlFiles("defs", nil)
	l.defsUnread = !ok
	for _, file := range files {
		root, whole := l.open(file)
		l.defsUnread = l.defsUnread || !whole
		for _, group := range root.members() {
			switch into := namespaces[group.key]; {
			case into != nil:
				for _, n := range group.members() {
					into.add(group.key, n)
				}
			case singles[group.key].set():
				group.repeats(singles[group.key].node)
			case group.key == "fonts", group.key == "theme":
				singles.add(group.key, group)
			default:
				others = append(others, group)
			}
		}
	}
	l.defineDefaultLook(player.get("looks"))
	for _, name := range sheets.names() {
		l.sheets[name] = l.readSheet(sheets[name].node)
	}
	for _, n := range others {
		l.keepTable(n)
	}
	l.readTiles()
	for _, name := range l.things.names(protoKinds...) {
		l.readProto(l.things[name], player.get("worn"))
	}
	for _, name := range skills.names() {
		l.readSkill(skills[name].node)
	}
	for _, name := range sprites.names() {
		l.nameSprite(name, l.sprite(sprites[name].node))
	}
	for _, name := range l.sounds.names() {
		l.readSound(l.sounds[name])
	}
	l.readFonts(singles["fonts"].node)
	l.readTheme(singles["theme"].node)
	l.readLooks(player.get("looks"))
	l.game.Renames = Renames{l.things.formerNames(protoKinds...), skills.formerNames(), l.things.formerNames(tileKind)}
}

// refer reads the name of a tile, object, item or creature, which must be of one of the kinds.
func (l *loader) refer(n node, kinds ...string) (string, bool) {
	name := n.word()
	d, found := l.things[name]
	if (name == SolidTile || name == OpenTile) && len(kinds) > 1 && kinds[0] == tileKind || found && slices.Contains(kinds, d.kind) {
		return name, true
	}
	wanted := kinds[0]
	for i, kind := range kinds[1:] {
		if i == len(kinds)-2 {
			wanted += " or " + kind
		} else {
			wanted += ", " + kind
		}
	}
	if found {
		n.fail("%q is the %s at %v; name %s instead", name, d.kind, d.at, indefinite(wanted))
	} else if name != "" && !l.defsUnread && len(l.problems) <= maxProblems {
		n.fail("no %s is named %q; %s", wanted, name, hint(name, l.things.names(kinds...), "define it in defs/"))
	}
	return "", false
}

func (l *loader) readTiles() {
	g := l.game
	g.Tiles, g.madeTiles = []*Tile{{}}, map[string]*Tile{}
	for _, name := range l.things.names(tileKind) {
		g.Tiles = append(g.Tiles, &Tile{Name: name, Index: len(g.Tiles), Source: l.things[name].at})
	}
	looks := make([]catalog.Tile, len(g.Tiles))
	for _, t := range g.Tiles[1:] {
		looks[t.Index] = l.readTile(t, l.things[t.Name].node)
	}
	for _, t := range g.Tiles[1:] {
		under := looks[t.Index].Under
		for depth := 1; under != 0 && depth <= maxUnder; depth++ {
			under = looks[under].Under
		}
		if under != 0 {
			l.things[t.Name].get("under").fail("the tiles under %q go round in a circle, or more than %d deep; remove an under", t.Name, maxUnder)
		}
	}
	g.Catalog.Tiles = looks
	l.solidRef = catalog.RefTile(l.makeTile(Tile{Name: SolidTile, Solid: true}, catalog.Tile{}).Index)
	l.openRef = catalog.RefTile(l.makeTile(Tile{Name: OpenTile, Bridge: true}, catalog.Tile{}).Index)
}

// makeTile adds a tile that has no definition. Its name must be new, and one that no definition can have.
func (l *loader) makeTile(t Tile, look catalog.Tile) *Tile {
	g := l.game
	t.Index, look.Name = len(g.Tiles), t.Name
	g.Tiles, g.Catalog.Tiles, g.madeTiles[t.Name] = append(g.Tiles, &t), append(g.Catalog.Tiles, look), &t
	return &t
}

// tileIndex reads a reference to a tile, and returns 0 for none.
func (l *loader) tileIndex(n node) int {
	name, _ := l.refer(n, tileKind)
	if t := l.game.Tile(name); t != nil {
		return t.Index
	}
	return 0
}

func (l *loader) readTile(t *Tile, n node) catalog.Tile {
	n.table(tileShape)
	t.Solid = n.get("solid").boolean(false)
	t.Climb = int32(n.get("climb").integer(0, -grid.MaxFloor, grid.MaxFloor))
	if t.Solid && t.Climb != 0 {
		n.get("climb").fail("nobody can step on solid stairs; remove solid or climb")
	}
	if t.Bridge = n.get("bridge").boolean(false); t.Bridge && t.Solid {
		n.get("bridge").fail("nobody can cross a solid bridge; remove solid or bridge")
	}
	look := catalog.Tile{Name: t.Name, Under: l.tileIndex(n.get("under"))}
	variants := n.get("variants").list("a list of sprites", maxFrames)
	if single := n.get("sprite"); single.set() {
		if variants != nil {
			single.fail("%s has both sprite and variants; move the sprite into variants", t.Name)
		}
		variants = append(variants, single)
	}
	for _, v := range variants {
		look.Variants = append(look.Variants, l.sprite(v))
	}
	var typical catalog.Sprite
	if edges := n.get("edges"); edges.set() {
		look.Edges = &catalog.Edges{Block: l.sizedSprite(edges, edgesBlock)}
		typical = look.Edges.Block
	}
	for _, other := range n.get("joins").words(maxListed) {
		if index := l.tileIndex(other); look.Edges != nil {
			look.Edges.Joins = append(look.Edges.Joins, index)
		} else {
			l.warnings.add(n.get("joins").at, "joins does nothing on a tile with no edges; put it on the tile that has them")
		}
	}
	if len(look.Variants) > 0 {
		typical = look.Variants[0]
	}
	look.Color = l.minimapColor(n.get("color"), typical)
	return look
}

func (l *loader) readSkill(n node) {
	g := l.game
	if len(g.Skills) == maxSkills {
		n.fail("%q is one skill too many; keep to %d", n.key, maxSkills)
	}
	l.openTable("skill", n, skillShape)
	s := &Skill{Name: n.key, Title: n.get("title").title(TitleOf(n.key)), Index: len(g.Skills), Source: n.at}
	for i, level := range n.get("levels").list("a rising list, such as [0, 200, 500]", maxLevels) {
		least, most := int64(0), int64(0)
		if i > 0 {
			least, most = s.Levels[i-1]+1, maxXP
		}
		if level.is(tomltree.Int) && (level.value.Int < least || i == 0 && level.value.Int != 0) {
			level.fail("level %d cannot begin at %d; start levels with 0, and make each larger than the last", i+1, level.value.Int)
			break
		}
		s.Levels = append(s.Levels, level.number(least, least, most))
	}
	top := int64(0)
	if len(s.Levels) > 0 {
		top = s.Levels[len(s.Levels)-1]
	}
	s.MaxXP = n.get("max_xp").number(max(defaultMaxXP, top), top, maxXP)
	if s.Levels == nil {
		s.Levels = defaultLevels(s.MaxXP)
	}
	g.Skills = append(g.Skills, s)
	g.Catalog.Skills = append(g.Catalog.Skills, catalog.Skill{Name: s.Name, Title: s.Title, Icon: l.sprite(n.get("icon"))})
}

// defaultLevels has up to 99 levels, each taking 100 more experience than the last: 0, 200, 500, 900 and so on.
func defaultLevels(most int64) []int64 {
	var levels []int64
	for xp := int64(0); len(levels) < 99 && xp <= most; xp += 100 * int64(len(levels)+1) {
		levels = append(levels, xp)
	}
	return levels
}
