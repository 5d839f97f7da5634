//go:build !js

package holmtest

import (
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
)

// fieldSize is the width and height of the map that a test gets if it brings no game.
const fieldSize = 32

// field returns a game with one open map, which turns on the given packs.
func field(packs []game.Pack) fs.FS {
	var names []string
	for _, p := range packs {
		names = append(names, fmt.Sprintf("%q", p.Name))
	}
	return fstest.MapFS{
		"holm.toml": {Data: []byte("title = \"Test\"\npacks = [" + strings.Join(names, ", ") + "]\ndirections = 8\nstart = \"field:start\"\n" +
			"[player]\nlooks = [\"hero\"]\n")},
		"defs/field.toml": {Data: []byte("[tile.grass]\n[tile.wall]\nsolid = true\n[creature.hero]\n")},
		"maps/field.toml": {Data: []byte("[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n" +
			strings.Repeat(strings.Repeat(",", fieldSize)+"\n", fieldSize) + "'''\n[places]\nstart = [2, 2]\n")},
	}
}

// load reads a game with some files added or replaced, and with those that are empty left out.
func load(folder fs.FS, files map[string]string) (*content.Game, error) {
	if len(files) == 0 {
		return content.Load(folder)
	}
	merged := fstest.MapFS{}
	err := fs.WalkDir(folder, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case d.IsDir() && (name == "saves" || strings.HasPrefix(d.Name(), ".")):
			return fs.SkipDir
		}
		// Loading reports what it needs and cannot find, which is clearer than failing here.
		if data, err := fs.ReadFile(folder, name); err == nil {
			merged[name] = &fstest.MapFile{Data: data}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for name, text := range files {
		if merged[name] = (&fstest.MapFile{Data: []byte(text)}); text == "" {
			delete(merged, name)
		}
	}
	return content.Load(merged)
}
