package content

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// Extras are the parts of defs/ that the engine does not know, kept for packs to read.
type Extras struct {
	// tables are the top-level ones, in the order of their files.
	tables []node
	// open holds the definitions to which packs may add keys.
	open []openDef
	// badSprites says why text that looks like a sprite is not one.
	badSprites map[string]string
}

type openDef struct {
	definition
	// shape holds the engine's own keys.
	shape *Shape
}

// engineTable returns the engine's table that a name is, or is an obvious slip for.
func engineTable(name string) (string, bool) {
	for _, table := range engineTables {
		if strings.TrimSuffix(fold(name), "s") == strings.TrimSuffix(table, "s") {
			return table, true
		}
	}
	return "", false
}

// keepTable keeps a top-level table that the engine does not know.
func (l *loader) keepTable(n node) {
	if meant, ok := engineTable(n.key); ok {
		n.fail("this file has no key %.64q; did you mean %q?", n.key, meant)
		l.defsUnread = true
		return
	}
	l.offerSprites(n)
	n.problems = nil
	l.game.Extras.tables = append(l.game.Extras.tables, n)
}

// openTable is [node.table] for a definition whose other keys may be a pack's.
func (l *loader) openTable(kind string, n node, shape *Shape) {
	for _, m := range n.members() {
		if !shape.has(m.key) {
			l.offerSprites(m)
		}
	}
	n.problems = nil
	l.game.Extras.open = append(l.game.Extras.open, openDef{definition{kind, n}, shape})
}

// offerSprites names each sprite that a pack's value spells out. The catalog is
// complete before any pack runs, so this cannot wait until one asks.
func (l *loader) offerSprites(n node) {
	for _, v := range n.value.Items {
		l.offerSprites(n.child(cmp.Or(v.Key, n.key), v))
	}
	text := strings.TrimSpace(n.value.Text)
	if !n.is(tomltree.Text) || !sheetCell.MatchString(text) && !strings.HasSuffix(fold(text), ".png") {
		return
	}
	var problems Problems
	n.problems = &problems
	if s := l.sprite(n); len(problems) == 0 {
		l.nameSprite(n.word(), s)
	} else {
		l.game.Extras.badSprites[n.word()] = problems[0].Message
	}
}

// nameSprite adds a sprite that packs can refer to.
func (l *loader) nameSprite(name string, s catalog.Sprite) {
	c := l.game.Catalog
	i, found := slices.BinarySearchFunc(c.Sprites, name, func(s catalog.NamedSprite, name string) int { return strings.Compare(s.Name, name) })
	if !found {
		c.Sprites = slices.Insert(c.Sprites, i, catalog.NamedSprite{Name: name, Sprite: s})
	}
}

// BadSprite says why text in a pack's definition, which looks like a sprite, is not one.
func (x *Extras) BadSprite(text string) (why string, bad bool) {
	why, bad = x.badSprites[text]
	return why, bad
}
