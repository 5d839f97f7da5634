//go:build !js

// Holm is the stock program: the engine with the packs that ship with it.
package main

import "github.com/holm-engine/holm"

func main() { holm.Main() }
