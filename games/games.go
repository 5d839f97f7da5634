// Package games holds the game folders that ship inside the program.
package games

import (
	"embed"
	"io/fs"
)

//go:embed meadow/holm.toml meadow/art meadow/defs meadow/maps
var folders embed.FS

// Meadow returns the folder of the stock game.
func Meadow() fs.FS {
	folder, _ := fs.Sub(folders, "meadow") // the name is valid
	return folder
}
