package content_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// wav makes a file at 8 kHz, with a chunk of odd length before its samples.
func wav(encoding, channels, bits uint16, samples string) string {
	block := channels * bits / 8
	head, err := binary.Append(nil, binary.LittleEndian, struct {
		Size               uint32
		Encoding, Channels uint16
		Rate, ByteRate     uint32
		Block, Bits        uint16
	}{16, encoding, channels, 8000, 8000 * uint32(block), block, bits})
	if err != nil {
		panic(err)
	}
	return "RIFF\xff\xff\xff\xffWAVEfmt " + string(head) + "LIST\x01\x00\x00\x00x\x00data\xff\xff\xff\xff" + samples
}

func TestEveryWAVBecomes16Bits(t *testing.T) {
	const want = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00" + "\x00\x40\x00\xc0"
	for name, file := range map[string]string{
		"8 bits":  wav(1, 1, 8, "\xc0\x40"),
		"16 bits": wav(1, 1, 16, "\x00\x40\x00\xc0\x01"),
		"24 bits": wav(1, 1, 24, "\x11\x00\x40\x11\x00\xc0"),
		"float":   wav(3, 1, 32, "\x00\x02\x00\x3f\x00\x02\x00\xbf"),
	} {
		g := with(files{"a.wav": file, "defs/x.toml": "sound.a.file = 'a.wav'"}).load(t)
		equal(t, name, string(g.Assets[g.Catalog.Sounds[0].File.Hash]), want)
	}
}

func TestMusicFontsAndTheme(t *testing.T) {
	g := with(files{
		"a.mp3": "ID3\x04", "b.ogg": "OggS\x00\x01vorbis", "a.ttf": string(goregular.TTF), "b.ttf": string(gobold.TTF),
		"maps/home.toml": "music = 'tune'\n" + baseMap,
		"defs/x.toml": `music.tune = { file = "b.ogg", volume = 40 }
sound.bell.file = "a.mp3"
fonts = { plain = ["a.ttf"], bold = ["b.ttf"] }
theme = { on_accent = "#123", radius = 0, frame = { sprite = "s:1,0", border = [4, 5] } }`,
	}).load(t)
	c := g.Catalog
	file := func(data string) catalog.File {
		equal(t, "published", string(g.Assets[catalog.Hash([]byte(data))]) == data, true)
		return catalog.File{Hash: catalog.Hash([]byte(data)), Size: len(data)}
	}
	equal(t, "sounds", c.Sounds, []catalog.Sound{
		{Name: "bell", File: file("ID3\x04"), Format: catalog.MP3, Volume: 100},
		{Name: "tune", File: file("OggS\x00\x01vorbis"), Format: catalog.Vorbis, Volume: 40, Music: true},
	})
	equal(t, "music", *c.Zones[0].Music, g.Sound("tune").Index)
	plain, bold := file(string(goregular.TTF)), file(string(gobold.TTF))
	equal(t, "fonts", c.Fonts, catalog.Fonts{Plain: []catalog.File{plain}, Bold: []catalog.File{bold, plain}})
	equal(t, "theme", c.Theme, catalog.Theme{
		Colors: map[catalog.Role]uint32{catalog.OnAccent: 0x112233ff}, Radius: new(0),
		Frame: &catalog.NineSlice{Frame: catalog.Frame{X: 16, W: 16, H: 16}, Border: [2]int{4, 5}, Scale: 2},
	})
}

func TestMediaProblems(t *testing.T) {
	_, err := content.Load(with(files{
		"empty": "", "opus": "OggS OpusHead", "adpcm": wav(2, 1, 4, "xx"), "six": wav(1, 6, 8, "xxxxxx"), "cut": "RIFF", "ttc": "ttcf",
		"maps/home.toml": "music = 'a'\n" + baseMap, "defs/y.toml": "[theme]",
		"defs/x.toml": `sound.a.file = "empty"
sound.b.file = "opus"
sound.c.file = "adpcm"
sound.d.file = "six"
sound.e.file = "cut"
sound.f.file = "../up.wav"
fonts.plain = ["ttc"]
theme.frame = { sprite = "s:0,0", border = 8 }`,
	}).fs())
	messageCase{name: "media", want: `
defs/x.toml:1: "empty" is not WAV, Ogg Vorbis or MP3; export it as one of those
defs/x.toml:2: "opus" is Ogg but not Vorbis; export it as Ogg Vorbis
defs/x.toml:3: "adpcm" is a compressed WAV file; export it as 16-bit PCM, or as Ogg Vorbis
defs/x.toml:4: "six" is neither mono nor stereo; export it with one channel or two
defs/x.toml:5: "cut" is a damaged or empty WAV file; export it again
defs/x.toml:6: the path "../up.wav" leaves the game folder; copy the file into it, and write a path such as "art/rock.png"
defs/x.toml:7: "ttc" is a collection of fonts; use the .ttf or .otf of one of them
defs/x.toml:8: this border leaves no middle in a frame of 16×16 pixels; make it less than half of each
defs/y.toml:1: [theme] is already at defs/x.toml:8; move these keys there
maps/home.toml:1: "a" is the sound at defs/x.toml:1, which does not loop; define it as [music.a]`}.check(t, err)
}

// cells lists a sprite's frames as the cells of a 16-pixel sheet.
func cells(s catalog.Sprite) string {
	var out []string
	for _, f := range s.Frames {
		out = append(out, fmt.Sprint(f.X/16, ",", f.Y/16))
	}
	if s.Mirror {
		out = append(out, "mirrored")
	}
	return strings.Join(out, " ")
}

func TestFigureLayouts(t *testing.T) {
	for figure, want := range map[string][2]string{
		"{ sheet = 's', walk = 3 }": {"0,1", "0,1 1,1 2,1"},
		"{ image = 'art/s.png', columns = ['down', 'up', 'left', 'right'], walk = 4 }":       {"2,0", "2,0 2,1 2,2 2,3"},
		"{ sheet = 's', rows = ['right'], walk = { sheet = 's', at = [1, 2], frames = 2 } }": {"0,0 mirrored", "1,2 2,2 mirrored"},
		"{ rows = ['up', 'left'], stand = { sheet = 's', at = [3, 0] } }":                    {"3,1", "3,1"},
		"{ walk = { down = 's:0,0', right = { sheet = 's', at = [2, 0], frames = 2 } } }":    {"2,0 mirrored", "2,0 3,0 mirrored"},
	} {
		f := with(defs("creature.a.figure = " + figure)).load(t).Proto("a").Figure
		equal(t, figure, [2]string{cells(f.Stand[grid.Left]), cells(f.Walk[grid.Left])}, want)
	}
	f := with(defs("item.a = { wear = 'back', figure = { sheet = 's', behind = ['down'] } }")).load(t).Proto("a").Figure
	equal(t, "behind", f.Behind, [grid.Dirs]bool{grid.Down: true})
}

func TestSheetLayouts(t *testing.T) {
	g := with(defs(`sheet.t = { image = "art/s.png", cell = 8, margin = [1, 2], spacing = [0, 3], transparent = "#2080c0" }
sprite.a = { sheet = "s", at = [1, 1], frames = [0, 1, 2, 1], across = 2 }
sprite.b = { sheet = "t", at = [1, 1], size = [2, 1] }`)).load(t)
	sprites := g.Catalog.Sprites
	equal(t, "wrapped", cells(sprites[0].Sprite), "1,1 2,1 1,2 2,1")
	equal(t, "spaced", sprites[1].Frames, []catalog.Frame{{Image: 1, X: 9, Y: 13, W: 16, H: 8}})
	for i, want := range []uint32{0xffff, 0} {
		m, err := png.Decode(bytes.NewReader(g.Assets[g.Catalog.Images[i].Hash]))
		if err != nil {
			t.Fatal(err)
		}
		_, _, _, alpha := m.At(0, 0).RGBA()
		equal(t, "alpha", alpha, want)
	}
}

func TestScripts(t *testing.T) {
	g := with(files{
		"Scripts/b.LUA": "\uFEFFa()\r\nb()", "Scripts/a/deep/c.lua": "\xff\xfec\x00", "Scripts/a.lua": "", "Scripts/notes.md": "", "Scripts/d.lua.txt": "",
	}).load(t)
	equal(t, "scripts", g.Scripts, []content.Script{{Path: "Scripts/a.lua"}, {Path: "Scripts/a/deep/c.lua", Text: "c"}, {Path: "Scripts/b.LUA", Text: "a()\nb()"}})
	equal(t, "warnings", g.Warnings.Error(), "Scripts/d.lua.txt: this file is not read; end its name with .lua")

	_, err := content.Load(with(files{"scripts/a.lua": "\n-- caf\xe9", "scripts/b.lua": strings.Repeat(" ", 1<<20+1)}).fs())
	messageCase{name: "scripts", want: `
scripts/a.lua:2: this line is not UTF-8; save the file with the encoding UTF-8
scripts/b.lua: "scripts/b.lua" is larger than 1 MiB; split it`}.check(t, err)
}

func TestFilesGiveTheSameGame(t *testing.T) {
	meadow, err := content.Load(games.Meadow())
	if err != nil {
		t.Fatal(err)
	}
	small := with(files{"Scripts/a/b.lua": "\uFEFF", "unused.png": sheetPNG, "icon.png": picture(8, 8), "defs/x.toml": "spell.a.icon = 'ICON.png'"}).load(t)
	equal(t, "files", slices.Sorted(maps.Keys(small.Files)),
		[]string{"Scripts/a/b.lua", "art/s.png", "defs/base.toml", "defs/x.toml", "holm.toml", "icon.png", "maps/home.toml"})
	for _, g := range []*content.Game{meadow, small} {
		again := files{}
		for name, data := range g.Files {
			again[name] = string(data)
		}
		equal(t, g.Title, again.load(t), g)
	}
}
