//go:build !js

package replay

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

func TestEndlessLandReplaysNativelyAndAsWasm(t *testing.T) {
	s := record(t, must(content.Load(os.DirFS("../bench/testdata/wild"))), stock.Packs(), Config{})
	for d := range grid.Dirs {
		dx, dy := d.Delta()
		s.join(fmt.Sprint("Guest ", d)).Send(wire.GoTo{Cell: grid.Cell{X: 15 * dx, Y: 15 * dy}})
	}
	check(t, s.Run(6*time.Second), s.Restart())
	s.drain()
	ada := s.join("Ada")
	for x := int32(10); x <= 60; x += 10 {
		check(t, ada.WalkTo(grid.Cell{X: x}))
	}
	s.stop()
	native, err := replayed(t, s.dir, stock.Packs())
	check(t, err)
	wantText(t, native, "All 2 recordings replay")
	if wasm := output(t, asWasm(t, s.dir)); wasm != native {
		t.Fatalf("natively:\n%sas wasm:\n%s", native, wasm)
	}
}
