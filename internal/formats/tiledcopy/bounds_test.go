package tiledcopy

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/paint"
)

func TestASmallFileCannotMultiplyItself(t *testing.T) {
	const tooMany = "more than 2 million parts"
	many := "<properties>" + strings.Repeat(`<property name="p"/>`, 2000) + "</properties>"
	tile := func(inside string) string {
		return `<tileset firstgid="1"><tile id="0"><image source="../my art/a.png"/>` + inside + "</tile></tileset>"
	}
	group := func(object string, count int) string {
		return "<objectgroup>" + strings.Repeat(object, count) + "</objectgroup>"
	}
	points := `<polygon points="` + strings.Repeat("0,0 ", 1000) + `0,1e9"/>`
	for _, c := range []struct{ name, text, want string }{
		{"a template's properties", tmx("", group(`<object template="many.tx"/>`, 2000)), tooMany},
		{"a template's points", tmx("", group(`<object template="points.tx"/>`, 3000)), tooMany},
		{"a tile's properties", tmx("", tile(many), group(`<object gid="1"/>`, 2000)), tooMany},
		{"a group's properties", tmx("", "<group>"+many+strings.Repeat("<objectgroup/>", 2000)+"</group>"), tooMany},
		{"a tile's shapes", tmx("", tile("<objectgroup><object>"+points+"</object>"+strings.Repeat(`<object width="1" height="1"/>`, 10000)+"</objectgroup>"),
			`<layer width="1024" height="1024"><data encoding="base64" compression="zstd">`+packed("zstd", 1<<20, 1)+"</data></layer>"), "shapes cover more than"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := studio(t, map[string]string{
				"m.tmx": c.text, "many.tx": "<template><object>" + many + "</object></template>", "points.tx": "<template><object>" + points + "</object></template>",
			})
			if _, err := Import(filepath.Join(dir, "m.tmx"), t.TempDir()); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want %q", err, c.want)
			}
		})
	}
}

func TestAPictureWhoseSizeOverflowsIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(Import(filepath.Join(studio(t, map[string]string{"m.tmx": tmx("", sixteen, layer("", 1))}), "m.tmx"), dir))
	g := load(t, dir)
	if _, err := paint.Zone(g, g.Map("m"), 0, image.Rect(0, 0, 1<<28, 1<<28)); err == nil || !strings.Contains(err.Error(), "draw a part") {
		t.Errorf("the error is %v", err)
	}
}
