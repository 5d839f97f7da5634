// Package games holds the game folders that ship inside the program.
package games

import (
	"embed"
	"io/fs"
)

// The pattern leaves out saves/, which appears when the folder is served from a checkout.
//
//go:embed meadow/*[^e]?
var folders embed.FS

// Meadow returns the folder of the stock game.
func Meadow() fs.FS {
	folder, _ := fs.Sub(folders, "meadow") // the name is valid
	return folder
}
