//go:build !js

package cli

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
)

// A source is the game that a command line names.
type source struct {
	files fs.FS
	// save is the path of its save, unless --db says otherwise.
	save string
}

// openGame opens the game that args name, or meadow if they are empty.
func openGame(args []string) (source, error) {
	if len(args) == 0 {
		return source{games.Meadow(), filepath.Join("saves", "world.db")}, nil
	}
	files, err := content.Dir(args[0])
	return source{files, filepath.Join(args[0], "saves", "world.db")}, err
}

func (s source) load(warnings io.Writer) (*content.Game, error) {
	g, err := content.Load(s.files)
	if err == nil {
		for _, w := range g.Warnings {
			fmt.Fprintln(warnings, "warning:", w)
		}
	}
	return g, err
}
