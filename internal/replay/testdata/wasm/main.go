// Wasm checks recordings as holm replay does, on a platform that holm itself does not build for.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/stock"
)

func main() {
	program := &replay.Program{Packs: stock.Packs(), Always: stock.Always()}
	s := replay.Session{Program: program, Path: os.Args[1], Out: os.Stdout, Notes: os.Stderr}
	if err := s.Check(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
