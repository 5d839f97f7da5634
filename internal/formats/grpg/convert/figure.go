package convert

import (
	"image"
	"image/color"
	"slices"

	"github.com/holm-engine/holm/internal/formats/grpg"
)

// GRPG keeps its player's picture in its client, so an imported game gets this one.
const (
	figureSide  = 16
	figureScale = grpg.CellPixels / figureSide
	figureDefs  = `[sheet.player]
image = "art/player.png"
cell = 64

[creature.player]
title = "Player"
figure = { sheet = "player", at = [0, 0], rows = ["down", "left", "right", "up"], stand = [1], walk = [0, 1, 2, 1] }
pace = "166ms"
health = 100
`
)

var (
	figureInk = map[byte]color.NRGBA{
		'#': {0x2b, 0x22, 0x33, 0xff}, // outline
		'h': {0x8a, 0x52, 0x2f, 0xff}, // hair
		'H': {0xb0, 0x72, 0x40, 0xff},
		's': {0xf4, 0xc9, 0x9b, 0xff}, // skin
		'c': {0x3f, 0x74, 0xc4, 0xff}, // coat
		'C': {0x2f, 0x55, 0x96, 0xff},
		'y': {0xe8, 0xb8, 0x4a, 0xff}, // buckle
		'b': {0x5a, 0x3d, 0x2e, 0xff}, // belt and boots
		'l': {0x5d, 0x60, 0x72, 0xff}, // legs
		',': {0x00, 0x00, 0x00, 0x40}, // shadow
	}
	bodyFront = []string{
		".....######.....",
		"....#hHHHhh#....",
		"...#hHHhhhhh#...",
		"...#hhsshssh#...",
		"...#hs#ss#sh#...",
		"...#ss#ss#ss#...",
		"....#ssssss#....",
		"....#CcsscC#....",
		"...#cCccccCc#...",
		"...#cCccccCc#...",
		"...#sbbyybbs#...",
		"....#CccccC#....",
	}
	bodyBack = []string{
		".....######.....",
		"....#hHHHhh#....",
		"...#hHHhhhhh#...",
		"...#hHhhhhhh#...",
		"...#hhhhhhhh#...",
		"...#shhhhhhs#...",
		"....#shhhhs#....",
		"....#CccccC#....",
		"...#cCccccCc#...",
		"...#cCccccCc#...",
		"...#sbbbbbbs#...",
		"....#CccccC#....",
	}
	bodyRight = []string{
		".....######.....",
		"....#hHHHhh#....",
		"...#hHHhhhhh#...",
		"...#hhhhshss#...",
		"...#hhhsss#s#...",
		"...#hhssss#s#...",
		"....#hsssss#....",
		".....#cccc#.....",
		"....#ccCCcc#....",
		"....#ccCCcc#....",
		"....#bbssby#....",
		"....#CccccC#....",
	}
	// Each set of legs is one stride, standing, and the other stride.
	legsFront = [3][]string{
		{"....#ll##bb#....", "....#ll#,##.....", "...,#bb#,,,,,...", "....,##,,,,,...."},
		{"....#ll##ll#....", "....#bb##bb#....", "...,,##,,##,,...", "....,,,,,,,,...."},
		{"....#bb##ll#....", ".....##,#ll#....", "...,,,,,#bb#,...", "....,,,,,##,...."},
	}
	legsRight = [3][]string{
		{"...#ll###ll#....", "...#bb#.#bbb#...", "...,##,,,###,...", "....,,,,,,,,...."},
		{".....#lll#......", ".....#bbbb#.....", "...,,,####,,,...", "....,,,,,,,,...."},
		{"...#bll##ll#....", "....###.#bbb#...", "...,,,,,,###,...", "....,,,,,,,,...."},
	}
)

// figureSheet draws three poses in each of the rows down, left, right and up.
func figureSheet() *image.NRGBA {
	rows := []struct {
		body   []string
		legs   [3][]string
		mirror bool
	}{{bodyFront, legsFront, false}, {bodyRight, legsRight, true}, {bodyRight, legsRight, false}, {bodyBack, legsFront, false}}

	sheet := image.NewNRGBA(image.Rect(0, 0, 3*grpg.CellPixels, len(rows)*grpg.CellPixels))
	for r, row := range rows {
		for pose, legs := range row.legs {
			lines := slices.Concat(row.body, legs)
			for y := range grpg.CellPixels {
				for x := range grpg.CellPixels {
					column := x / figureScale
					if row.mirror {
						column = figureSide - 1 - column
					}
					sheet.SetNRGBA(pose*grpg.CellPixels+x, r*grpg.CellPixels+y, figureInk[lines[y/figureScale][column]])
				}
			}
		}
	}
	return sheet
}
