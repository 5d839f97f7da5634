package content

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

const settingsFile = "holm.toml"

// Load reads and checks a game folder. The same files always give the same
// game, with the same hashes. If any is wrong the error is [Problems].
// What it keeps in [Game.Extras] is not checked until packs have read it.
func Load(fsys fs.FS) (*Game, error) {
	g, problems := Inspect(fsys)
	if len(problems) > 0 {
		return nil, problems
	}
	return g, nil
}

// Inspect is [Load] that returns as much of the game as it could read, beside the
// problems. Packs can register with such a game to find more, but it must not be run.
// It is nil if the folder is not a game's.
func Inspect(fsys fs.FS) (*Game, Problems) {
	l := &loader{
		folder:  folder{fsys, map[string][]string{}, map[string][]byte{}},
		game:    &Game{Catalog: &catalog.Catalog{}, Assets: map[string][]byte{}, Extras: Extras{badSprites: map[string]string{}}},
		images:  map[pictureKey]*picture{},
		sheets:  map[string]*sheet{},
		things:  definitions{},
		sounds:  definitions{},
		systems: definitions{},
		zones:   map[string]*zoneFile{},

		tiledTiles: map[tiledKey]*Tile{}, checked: map[*tiled.Tileset]bool{}, ignored: map[string]bool{},
	}
	settings, found := l.openSettings()
	if !found {
		return nil, l.problems
	}
	l.readSettings(settings)
	l.readDefs(settings.get("player"))
	l.readMaps()
	l.readStart(settings)
	l.readScripts()
	// A file that was passed over is only a warning, unless it may explain a problem.
	findings := &l.warnings
	if len(l.problems) > 0 {
		findings = &l.problems
	}
	for _, p := range l.skipped {
		// A Tiled map may keep its tilesets in a folder beside it.
		if _, searched := l.folder.listings[p.Source.File]; !searched {
			findings.add(p.Source, "%s", p.Message)
		}
	}
	l.game.Unread = l.unread()
	l.publish()
	return l.game, l.problems.Sorted()
}

// A loader is one run of [Load].
type loader struct {
	folder                      folder
	game                        *Game
	problems, warnings, skipped Problems

	// images holds the pictures read so far, and pixels is their total size.
	images map[pictureKey]*picture
	pixels int
	// published lists the pictures of the catalog, in its order.
	published []*picture
	sheets    map[string]*sheet
	// things holds tiles, objects, items and creatures, which share their names.
	things definitions
	// sounds holds music too, and mediaBytes is the size of those and the fonts.
	sounds      definitions
	mediaBytes  int
	scriptBytes int
	systems     definitions
	zones       map[string]*zoneFile

	solidRef, openRef catalog.TileRef
	// These hold the tiles made for Tiled maps, the tilesets looked at, and what has been listed as ignored.
	tiledTiles map[tiledKey]*Tile
	checked    map[*tiled.Tileset]bool
	ignored    map[string]bool

	// After a file could not be read to its end, a name that seems unknown may
	// be in the unread part, and is not reported.
	defsUnread, mapsUnread bool
}

// unread reports whether a zone may be missing for that reason, since systems are written in defs/.
func (l *loader) unread() bool { return l.defsUnread || l.mapsUnread }

// open parses a TOML file, and reports whether it got to the end.
func (l *loader) open(file string) (root node, whole bool) {
	root = node{key: "this file", at: Source{File: file}, problems: &l.problems}
	data, err := l.folder.read(file, maxFileBytes)
	if err != nil {
		root.fail("%v", err)
		return root, false
	}
	tree, faults, whole := tomltree.Parse(data)
	for _, f := range faults {
		l.problems.add(Source{file, f.Line}, "%s", f.Message)
	}
	if !whole {
		return root, false
	}
	return root.child(root.key, tree), true
}

// tomlFiles lists the TOML files of a top-level directory, which need not exist. It offers the others to other, if that is set.
func (l *loader) tomlFiles(name string, other func(file string)) (files []string, ok bool) {
	dir, err := l.folder.find(name)
	if _, missing := errors.AsType[*missingError](err); missing {
		return nil, true
	}
	var names []string
	if err == nil {
		names, err = l.folder.list(dir)
	}
	if err != nil {
		l.problems.add(Source{File: name}, "%v", err)
		return nil, false
	}
	for _, name := range names {
		switch file := path.Join(dir, name); {
		case dropping(name):
		case fold(path.Ext(name)) == ".toml":
			files = append(files, file)
		case strings.Contains(fold(name), ".toml"):
			l.skipped.add(Source{File: file}, "this file is not read; end its name with .toml")
		case l.isFolder(file):
			l.skipped.add(Source{File: file}, "this folder is not read; move its files up into %s", dir)
		case other != nil:
			other(file)
		}
	}
	return files, true
}

func (l *loader) isFolder(name string) bool {
	info, err := fs.Stat(l.folder.fsys, name)
	return err == nil && info.IsDir()
}

// publish completes the catalog and files it under its hash.
func (l *loader) publish() {
	g, c := l.game, l.game.Catalog
	c.Title, c.Moves, c.BagSlots, c.WornSlots = g.Title, g.Moves, g.BagSlots, g.WornSlots
	for _, look := range g.Looks {
		c.Looks = append(c.Looks, look.Index)
	}
	for _, p := range g.Protos {
		c.Protos = append(c.Protos, p.Proto)
	}
	for i, s := range c.Sprites {
		g.Sprites = append(g.Sprites, &Sprite{s.Name, i})
	}
	data, err := json.Marshal(c)
	if err != nil {
		l.problems.add(Source{File: settingsFile}, "encoding the catalog: %v", err)
	}
	g.CatalogHash = catalog.Hash(data)
	g.Assets[g.CatalogHash] = data
	g.Files = l.folder.contents
	g.Warnings = l.warnings.Sorted()
}
