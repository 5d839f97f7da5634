//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

// A source is the game that a command line names.
type source struct {
	files fs.FS
	// save is the path of its save, unless --db says otherwise.
	save string
	// packs are those that the game can turn on.
	packs []game.Pack
}

// openGame opens the game that args name, or meadow if they are empty.
func openGame(args []string) (source, error) {
	if len(args) == 0 {
		return source{files: games.Meadow(), save: defaultSave(args)}, nil
	}
	files, err := folderOrPack(args[0])
	return source{files: files, save: defaultSave(args)}, err
}

// defaultSave returns the save of the game that args name: inside a folder, or beside a pack.
func defaultSave(args []string) string {
	dir := "."
	if len(args) > 0 {
		dir = args[0]
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, "saves", "world.db")
}

func (s source) load(warnings io.Writer) (*content.Game, error) {
	g, err := content.Load(s.files)
	if err != nil {
		// Packs and scripts may find more, such as the misspelled table that explains an unknown name.
		_, all := world.Check(s.files, s.packs, stock.Always()...)
		return nil, cmp.Or(all, err)
	}
	for _, w := range g.Warnings {
		fmt.Fprintln(warnings, "warning:", w)
	}
	return g, nil
}
