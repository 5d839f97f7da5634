//go:build !js

// Package holm is an engine for persistent 2D online worlds.
//
// A game that has content in Go is a program of its own:
//
//	func main() { holm.Main(game.Pack{Name: "mine", Register: register}) }
//
// It has every command of the stock program. Package game is the API for packs.
package holm

import (
	"os"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/cli"
)

// Main runs the command line and exits. A game's holm.toml can turn on any of the
// given packs, as well as those that ship with Holm. Call it from the main goroutine.
func Main(packs ...game.Pack) { os.Exit(cli.Run(os.Args[1:], packs)) }
