package play

import "github.com/holm-engine/holm/internal/client/gfx"

var (
	iconColors = map[byte]gfx.Color{
		'o': 0x2b1f24ff, 'b': 0xa9713fff, 'B': 0xd09a5bff, 'd': 0x7a4c2eff, 'y': 0xf2c66dff, 'Y': 0xfff0b8ff, 'g': 0xc9913cff,
		'w': 0xe8e6dcff, 's': 0x8794a6ff, 'r': 0xe8544eff, 'R': 0xffb0a0ff,
	}
	bagIcon = gfx.Sketch(iconColors,
		".....dddd.....", "....d....d....", "...BBBBBBBB...", "..BBBBBBBBBb..", ".BBBBBBBBBBbb.", ".BBBBBBBBBbbb.", ".dBBBByyBbbbd.",
		".bddddYyddddb.", ".bbbbbggbbbbd.", ".bbbbbbbbbbbd.", ".bbdBBBBBBdbd.", ".bbdbbbbbbdbd.", ".bbddddddddbd.", "..dddddddddd..")
	starIcon = gfx.Sketch(iconColors,
		"......YY......", "......Yy......", ".....YYyy.....", ".....Yyyy.....", "YYYYYYyyyyyyyg", ".YYyyyyyyyyyg.", "..yyyyyyyyyg..",
		"...yyyyyyyg...", "...yyyyyyyg...", "...yyyyyyyg...", "..yyyyggyyyg..", "..yygg..ggyg..", ".ygg......ggg.", "..............")
	menuIcon = gfx.Sketch(iconColors,
		"..............", "..............", ".wwwwwwwwwwww.", ".ssssssssssss.", "..............", "..............", ".wwwwwwwwwwww.",
		".ssssssssssss.", "..............", "..............", ".wwwwwwwwwwww.", ".ssssssssssss.", "..............", "..............")
	crossIcon = gfx.Sketch(iconColors,
		"............", "............", "............", "...s....s...", "....s..s....", ".....ss.....",
		".....ss.....", "....s..s....", "...s....s...", "............", "............", "............")
	bookIcon = gfx.Sketch(iconColors,
		"..rrrrrrrrrrr.", ".drRRRRRRRRRr.", ".drrrrrrrrrrr.", ".drrrrryrrrrr.", ".drrrryYyrrrr.", ".drrryYYygrrr.", ".drrrryygrrrr.",
		".drrrrrgrrrrr.", ".drrrrrrrrrrr.", ".drrrrrrrrrrr.", ".dddddddddddd.", ".dwwwwwwyyww..", ".dssssssyyss..", "..ddddddgdddd.")
)
