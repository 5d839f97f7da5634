package tiledcopy

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/paint"
)

func packed(compression string, count int, gids ...uint32) string {
	var b bytes.Buffer
	var raw []byte
	for i := range count {
		raw = binary.LittleEndian.AppendUint32(raw, gids[i%len(gids)])
	}
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&b)
	case "zlib":
		w = zlib.NewWriter(&b)
	case "zstd":
		w = must(zstd.NewWriter(&b))
	default:
		return base64.StdEncoding.EncodeToString(raw)
	}
	must(w.Write(raw))
	w.Close()
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

// encoded is one map of 16×16 cells in every way that Tiled can write it.
func encoded() map[string]string {
	all, gids := map[string]string{}, []uint32{1, 2 | flipX, 0, 16 | swap, 5 | flipY}
	for _, form := range []string{"xml", "csv", "base64", "gzip", "zlib", "zstd"} {
		attrs, text := `encoding="csv"`, csv(256, gids...)
		fields, data := "", "["+text+"]"
		if compression := strings.TrimPrefix(form, "base64"); form == "xml" {
			attrs, text = "", strings.ReplaceAll(`<tile gid="`+strings.ReplaceAll(text, ",", `"/><tile gid="`)+`"/>`, ` gid="0"`, "")
		} else if form != "csv" {
			text = packed(compression, 256, gids...)
			attrs, fields = fmt.Sprintf(`encoding="base64" compression=%q`, compression), fmt.Sprintf(`"encoding":"base64","compression":%q,`, compression)
			data = `"` + strings.ReplaceAll(text, "/", `\/`) + `"`
		}
		for infinite, place := range []string{"finite", "infinite"} {
			inside, cells := "\n  "+text+"\n ", `"data":`+data
			if infinite == 1 {
				inside, cells = `<chunk x="-16" y="-32" width="16" height="16">`+inside+"</chunk>", `"chunks":[{"x":-16,"y":-32,"width":16,"height":16,`+cells+"}]"
			}
			all[place+form+".tmx"] = tmx(fmt.Sprintf(`width="16" height="16" infinite="%d"`, infinite), sixteen,
				`<layer name="ground" width="16" height="16"><data `+attrs+">"+inside+"</data></layer>")
			all[place+form+".tmj"] = fmt.Sprintf(`{"type":"map","width":16,"height":16,"tilewidth":16,"tileheight":16,"infinite":%t,
				"layers":[{"type":"tilelayer","name":"ground","width":16,"height":16,%s%s}],
				"tilesets":[{"firstgid":1,"name":"plain","tilewidth":16,"tileheight":16,"image":"..\/my art\/plain.png"}]}`, infinite == 1, fields, cells)
		}
	}
	return all
}

func TestEveryEncodingAndSpellingGivesTheSameMap(t *testing.T) {
	all := encoded()
	for _, name := range []string{"finitecsv.tmx", "finitecsv.tmj"} {
		text := all[name]
		all["BOM "+name], all["CRLF "+name] = "\ufeff"+text, strings.ReplaceAll(text, "\n", "\r\n")
		all["Wide "+strings.ToUpper(name)] = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		all["Карта "+name] = strings.NewReplacer("../my art/plain", `..\My Art\PLAIN`, `..\/my art\/plain`, `..\\My Art\\PLAIN`).Replace(text)
	}
	dir := studio(t, all)
	want := drawn(t, filepath.Join(dir, "finitecsv.tmx"))
	for name, text := range all {
		if differs(t, drawn(t, filepath.Join(dir, name)), want, 0) > 0 {
			t.Errorf("%s is drawn differently once imported", name)
		}
		g, err := content.Load(fstest.MapFS{"holm.toml": {}, "maps/" + name: {Data: []byte(text)}, "my art/plain.png": {Data: []byte(noise(64, 64, false))}})
		if err != nil || differs(t, must(paint.Zone(g, g.Maps[0], 0, image.Rectangle{})), want, 0) > 0 {
			t.Errorf("%s is drawn differently as it stands: %v", name, err)
		}
	}
}

func listing(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error { names = append(names, name); return nil })
	return names
}

func blank(t testing.TB) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, games.Blank()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestABadMapIsNamedAndNothingIsImported(t *testing.T) {
	data := func(attrs, text string) string {
		return tmx("", sixteen, `<layer name="ground" width="6" height="4"><data `+attrs+">"+text+"</data></layer>")
	}
	game, ground := blank(t), layer("", 1)
	before := listing(game)
	for want, text := range map[string]string{
		`m.tmx:2: layer "ground": the map is isometric`:                                            tmx(`orientation="isometric"`, sixteen, ground),
		`m.tmx:2: layer "ground": the map is hexagonal`:                                            tmx(`orientation="hexagonal"`, sixteen, ground),
		`m.tmx:3: layer "ground": its tileset cannot be used: there is no file "gone.tsx"`:         tmx("", `<tileset firstgid="1" source="gone.tsx"/>`, ground),
		`lost.tsx:1: layer "ground": its image cannot be used: there is no file "gone.png"`:        tmx("", `<tileset firstgid="1" source="lost.tsx"/>`, ground),
		`m.tmx:5: layer "things": its template cannot be used`:                                     tmx("", sixteen, ground, objects("", `template="gone.tx"`)),
		`m.tmx:4: layer "ground": the cell (1,0) is tile 16 of the tileset "plain", which has 4×4`: tmx("", sixteen, layer("", 1, 17)),
		`layer "ground": the cell (0,0) is tile 1 of the tileset "props", which has no such`:       tmx("", props, layer("", 102)),
		`layer "ground": the cell (0,0) has the tile id 5, which is in no tileset`:                 tmx("", props, layer("", 5)),
		`layer "things": object 1 is tile 98`:                                                      tmx("", sixteen, ground, objects("", `gid="99"`)),
		`m.tmx:4: layer "ground": its data goes on past its 6×4 cells`:                             data(`encoding="base64" compression="zstd"`, packed("zstd", 4<<20, 1)),
		`layer "ground": its data ends after 23 of its 6×4 cells`:                                  data(`encoding="csv"`, csv(23, 1)),
		`layer "ground": its data cannot be read (unexpected EOF)`:                                 data(`encoding="base64" compression="gzip"`, packed("gzip", 24, 1, 2, 3)[:28]),
		`layer "big": the layers have more than 67 million cells`:                                  tmx("", `<layer name="big" width="9999999" height="9999999"/>`),
		`m.tmx:1: its properties are written as before Tiled 1.2`:                                  `{"tilewidth":16,"tileheight":16,"properties":{"tick":"40ms"}}`,
		`m.tmx:3: this file is damaged or cut short`:                                               tmx("", sixteen)[:200],
		`notes.png" is not a PNG image`:                                                            tmx("", `<imagelayer><image source="notes.png"/></imagelayer>`),
		`m.tmx:2: this file holds a map, not a tileset`:                                            tmx("", `<tileset firstgid="1" source="m.tmx"/>`),
		`layer "things": object 1 is a portal that leads nowhere`:                                  tmx("", sixteen, ground, objects("", `type="portal"`)),
		`layer "things": the map's portals cover more`:                                             tmx("", sixteen, ground, `<objectgroup name="things"><object width="9e6" height="9e6"><properties><property name="to" value="start"/></properties></object></objectgroup>`),
	} {
		dir := studio(t, map[string]string{"m.tmx": text, "notes.png": "text", "lost.tsx": `<tileset tilewidth="16" tileheight="16"><image source="gone.png"/></tileset>`})
		for _, into := range []string{game, filepath.Join(game, "new")} {
			if _, err := Import(filepath.Join(dir, "m.tmx"), into); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error is %v, want %q", err, want)
			}
		}
	}
	if after := listing(game); !slices.Equal(before, after) {
		t.Errorf("the game now holds %q", after)
	}
}

func TestMapsThatLeadToEachOtherComeOneByOneAndShareTheirArt(t *testing.T) {
	door := func(to string) string {
		return tmx("", sixteen, props, layer("", 1), `<objectgroup><object name="Front door" x="8" y="8"/><object x="32" y="0" width="16" height="16">
			<properties><property name="to" value="`+to+`:Front door"/></properties></object></objectgroup>`)
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 5000, 8)), nil); err != nil {
		t.Fatal(err)
	}
	dir, game := studio(t, map[string]string{
		"Old Mill.tmx": door("Inn"), "Inn.tmx": door("Old Mill.tmx"), "photo.tmx": tmx("", `<imagelayer><image source="a.jpg"/></imagelayer>`), "a.jpg": photo.String(),
	}), blank(t)
	first := must(Import(filepath.Join(dir, "Old Mill.tmx"), game))
	second := must(Import(filepath.Join(dir, "Inn.tmx"), game))
	if got := fmt.Sprint(first.Zone, first.Files, len(first.Unfinished), second.Files, len(second.Unfinished)); got !=
		"old_mill[maps/old_mill.tmx tiled/a-2.png tiled/a.png tiled/b.png tiled/c.png tiled/plain.png tiled/pröps.tsx] 1 [maps/inn.tmx] 0" {
		t.Errorf("the imports gave %s", got)
	}
	if _, err := Import(filepath.Join(dir, "Inn.tmx"), game); err == nil || !strings.Contains(err.Error(), "delete maps/inn.tmx") {
		t.Errorf("a second import gave %v", err)
	}
	must(Import(filepath.Join(dir, "photo.tmx"), game))
	if got := fmt.Sprint(load(t, game).Map("inn").Portals); got != "map[(2, 0):{old_mill (0, 0) [0 0]}]" {
		t.Errorf("the inn's portals are %s", got)
	}
}

func FuzzMap(f *testing.F) {
	for _, all := range []map[string]string{features(), encoded(), {"": meaningful}} {
		for _, text := range all {
			f.Add(text)
		}
	}
	files := fstest.MapFS{"holm.toml": {}, "defs/all.toml": {Data: []byte(defs)}}
	root := filepath.Dir(studio(f, nil))
	for _, name := range listing(root) {
		if data, err := os.ReadFile(filepath.Join(root, name)); err == nil && len(data) < 20<<10 {
			files[name] = &fstest.MapFile{Data: data}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		files["maps/m.tmx"] = &fstest.MapFile{Data: []byte(text)}
		if g, err := content.Load(files); err == nil {
			if _, err := paint.Zone(g, g.Maps[0], 0, image.Rect(0, 0, 2, 2)); err != nil {
				t.Error(err)
			}
		}
	})
}
