//go:build !js

// Holm is the stock program: the engine with the packs that ship with it.
package main

import (
	"os"

	"github.com/holm-engine/holm/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:])) }
