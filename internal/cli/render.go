//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/paint"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
)

func renderCommand(packs []game.Pack) *cobra.Command {
	var zone, to string
	var floor int32
	var cells []int32
	cmd := &cobra.Command{
		Use:     "render [DIR] -o FILE",
		Short:   "Draw a zone as a PNG, at its art's own scale",
		Example: "  holm render mygame --zone forest -o forest.png\n  holm render mygame --floor -1 --cells 0,0,64,48 -o cave.png",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var part image.Rectangle
			switch {
			case to == "":
				return errors.New("name the PNG to write with -o FILE")
			case slices.Contains([]string{".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".toml", ".tmx", ".tmj"}, strings.ToLower(filepath.Ext(to))):
				return fmt.Errorf("%s: the picture is a PNG; end its name in .png", to)
			case len(cells) == 4 && min(cells[2], cells[3]) > 0 && slices.Max(cells) <= grid.MaxCoord && slices.Min(cells) >= -grid.MaxCoord:
				part = image.Rect(0, 0, int(cells[2]), int(cells[3])).Add(image.Pt(int(cells[0]), int(cells[1])))
			case cells != nil:
				return errors.New("--cells needs a corner and a size above 0, such as 0,0,64,48")
			}
			g, m, err := zoneToDraw(cmd, args, zone)
			if err != nil {
				return err
			}
			if m.Endless != nil {
				if m, part, err = generated(g, m, packs, floor, part); err != nil {
					return err
				}
			}
			img, err := paint.Zone(g, m, floor, part)
			if err != nil {
				return err
			}
			var file bytes.Buffer
			if err = png.Encode(&file, img); err == nil {
				err = disk.WriteFile(to, file.Bytes())
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, %d×%d pixels\n", to, img.Rect.Dx(), img.Rect.Dy())
			}
			return err
		},
	}
	f := cmd.Flags()
	f.StringVar(&zone, "zone", "", "the `NAME` of the zone (default the one where players start)")
	f.StringVarP(&to, "output", "o", "", "the PNG `FILE` to write")
	f.Int32Var(&floor, "floor", 0, "the floor to draw")
	f.Int32SliceVar(&cells, "cells", nil, "draw only the cells `X,Y,WIDTH,HEIGHT`")
	return cmd
}

// maxGenerated is how many cells of an endless map may be drawn each way.
const maxGenerated = 1024

// generated returns an endless map with some cells drawn in. If none are chosen, they are those round the start.
func generated(g *content.Game, m *content.Map, packs []game.Pack, floor int32, cells image.Rectangle) (*content.Map, image.Rectangle, error) {
	if cells.Empty() {
		if cells = image.Rect(-64, -48, 64, 48); g.Start.Zone == m.Name {
			cells = cells.Add(image.Pt(int(g.Start.Cell.X), int(g.Start.Cell.Y)))
		}
	}
	if max(cells.Dx(), cells.Dy()) > maxGenerated {
		return nil, cells, fmt.Errorf("%s is endless, and %d cells of it can be drawn each way; choose fewer with --cells", m.Name, maxGenerated)
	}
	rules, err := world.NewRules(g, packs, stock.Always()...)
	if err != nil {
		return nil, cells, err
	}
	// Trees and shores just outside reach into the picture.
	wider := cells.Inset(-grid.ChunkSize / 2)
	chunk := func(p image.Point) grid.Chunk { return grid.Cell{X: int32(p.X), Y: int32(p.Y), Z: floor}.Chunk() }
	m, problems := sim.Preview(rules, m, chunk(wider.Min), chunk(wider.Max))
	if problems != nil {
		return nil, cells, problems
	}
	return m, cells, nil
}

// zoneToDraw lets a game pass whose only fault is a portal to a map that it does not have yet.
func zoneToDraw(cmd *cobra.Command, args []string, name string) (*content.Game, *content.Map, error) {
	source, err := openGame(args)
	if err != nil {
		return nil, nil, err
	}
	g, problems := content.Inspect(source.files)
	if g == nil || slices.ContainsFunc(problems, func(p content.Problem) bool { return !p.Dangling }) {
		return nil, nil, problems
	}
	for _, w := range append(problems, g.Warnings...) {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", w)
	}
	name = cmp.Or(name, g.Start.Zone)
	if m := cmp.Or(g.Map(name), g.Map(content.ZoneName(name+".tmx")), g.Map(content.ZoneName(name))); m != nil {
		return g, m, nil
	}
	var names []string
	for _, m := range g.Maps {
		names = append(names, m.Name)
	}
	return nil, nil, fmt.Errorf("no zone is named %q; use one of: %s", name, strings.Join(names, ", "))
}
