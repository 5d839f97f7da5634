package scaffold

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/schema"
	"github.com/holm-engine/holm/internal/script"
	"github.com/holm-engine/holm/internal/server/world"
)

// EditorDir is the folder of a game that holds what editors complete from.
const EditorDir = ".holm"

//go:embed files/luarc.json.tmpl
var luarc []byte

func editorFiles(g *content.Game, packs []game.Pack) files {
	all := schema.Files(world.Offers(g, packs))
	all["holm.d.lua"] = []byte(script.Annotations)
	return all
}

// UpdateEditor writes a game's [EditorDir] again, for this program and its packs.
func UpdateEditor(dir string, g *content.Game, packs []game.Pack) error {
	return writeEditor(dir, editorFiles(g, packs))
}

// Annotate readies a folder of Lua files for an editor, with one file of annotations. It keeps settings that are there.
func Annotate(dir, name, annotations string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return disk.Explain(dir, err)
	}
	settings := filepath.Join(dir, ".luarc.json")
	if _, err := os.Lstat(settings); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(settings, luarc, 0o666); err != nil {
			return disk.Explain(settings, err)
		}
	}
	return writeEditor(dir, files{name: []byte(annotations)})
}

func writeEditor(dir string, all files) error {
	// Through a root, a link in someone else's game cannot have a file outside it replaced.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return disk.Explain(dir, err)
	}
	defer root.Close()
	if err := root.MkdirAll(EditorDir, 0o777); err != nil {
		return disk.Explain(EditorDir, err)
	}
	for name, data := range all {
		if err := root.WriteFile(EditorDir+"/"+name, data, 0o666); err != nil {
			return disk.Explain(EditorDir+"/"+name, err)
		}
	}
	return nil
}
