// Package games holds the game folders that ship inside the program.
package games

import (
	"embed"
	"io/fs"
)

// The patterns match all but saves/, which appears when a folder is served from a checkout.
//
//go:embed meadow/*[^e]? starfield/*[^e]? frontier/*[^e]? blank/*[^e]?
var folders embed.FS

// Meadow returns the folder of the stock game.
func Meadow() fs.FS { return folder("meadow") }

// Starfield returns the folder of the stock game in space.
func Starfield() fs.FS { return folder("starfield") }

// Frontier returns the folder of the stock sandbox.
func Frontier() fs.FS { return folder("frontier") }

// Blank returns a small folder from which to start a game.
func Blank() fs.FS { return folder("blank") }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(folders, name) // the name is valid
	return sub
}
