package tiledcopy

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/need"
)

func objects(attrs string, all ...string) string {
	for i, o := range all {
		all[i] = fmt.Sprintf(`<object id="%d" %s/>`, i+1, o)
	}
	return `<objectgroup name="things" ` + attrs + ">" + strings.Join(all, "") + "</objectgroup>"
}

func sheet(attrs, image string, inside ...string) string {
	return `<tileset firstgid="1" name="sheet" ` + attrs + `><image source="../my art/` + image + "/>" + strings.Join(inside, "") + "</tileset>"
}

func features() map[string]string {
	const square = `tilewidth="16" tileheight="16"`
	ground, soft := layer("", 1, 2, 3, 4, 5, 6, 7), sheet(square, `soft.png"`)
	var turned, aligned []string
	for i, gid := range turns(104) {
		if gid != 0 {
			turned = append(turned, fmt.Sprintf(`gid="%d" x="%d" y="%d" width="24" height="40"`, gid, i/3%4*45, 45+i/12*45))
		}
	}
	for i, where := range strings.Fields("topleft top topright left center right bottomleft bottom bottomright") {
		aligned = append([]string{fmt.Sprintf(`<tileset firstgid="%d" name="%s" objectalignment="%[2]s" %s><image source="../my art/plain.png"/></tileset>`, 1+20*(8-i), where, square)},
			append(aligned, objects("", fmt.Sprintf(`gid="%d" x="%d" y="%d"`, 1+20*(8-i), 16+i%3*30, 16+i/3*18)))...)
	}
	all := map[string]string{
		"flips":             tmx("", sixteen, layer("", turns(6)...)),
		"oblong cells":      tmx(`tilewidth="20" tileheight="12"`, sheet(`tilewidth="20" tileheight="12"`, `plain.png"`), layer("", append(turns(2)[:21], 3, 4, 5)...)),
		"spacing":           tmx("", sheet(square+` spacing="1"`, `gaps.png"`), layer("", 1, 21, 22, 42, 400, 420)),
		"margin":            tmx("", sheet(square+` spacing="4" margin="2"`, `gaps.png"`), layer("", 1, 17, 18, 34, 289)),
		"transparent":       tmx("", sheet(square, `plain.png" trans="ff00ff"`), ground, layer("", 9, 10)),
		"tile offset":       tmx("", sheet(square, `plain.png"`, `<tileoffset x="-3" y="5"/>`), layer("", turns(6)...), objects("", `gid="2" x="30" y="30"`)),
		"collection":        tmx("", sixteen, props, ground, layer("", 101, 0, 0, 104, 0, 118, 0, 119, 0, 0, 0)),
		"oversized flips":   tmx("", sixteen, props, layer("", turns(104)...)),
		"animation":         tmx("", sheet(square, `plain.png"`, `<tile id="0"><animation><frame tileid="5" duration="90"/><frame tileid="0" duration="30"/></animation></tile>`), ground),
		"hidden":            tmx("", sixteen, ground, layer(`visible="0"`, 9), `<group visible="0">`+layer("", 10)+"</group>", objects(`visible="0"`, `gid="2" x="3" y="30"`), objects("", `gid="2" x="3" y="30" visible="0"`)),
		"offsets":           tmx("", sixteen, ground, `<group offsetx="5" offsety="-7">`+layer(`offsetx="-13"`, 9, 0)+objects(`offsety="20"`, `gid="2" x="3" y="30"`)+"</group>"),
		"fractions":         tmx("", sixteen, layer(`offsetx="2.3" offsety="-1.7"`, 9, 0), objects("", `gid="2" x="3.3" y="30.7"`, `gid="3" x="40.6667" y="20.3333"`)),
		"halves":            tmx("", sixteen, layer(`offsetx="2.5" offsety="-1.5"`, 9, 0), objects("", `gid="2" x="3.5" y="30.5"`)),
		"soft pixels":       tmx("", soft, ground, layer("", 9, 10)),
		"soft opacity":      tmx("", soft, ground, `<group opacity="0.7">`+layer(`opacity="0.5"`, 9, 10)+"</group>", objects(`opacity="0.3"`, `gid="2" x="3" y="30"`)),
		"soft tint":         tmx("", soft, layer(`tintcolor="#40ffc0"`, 1, 2), `<group tintcolor="#c0ff8080">`+layer(`tintcolor="#8080ff"`, 9, 0)+objects("", `gid="2" x="3" y="30"`)+"</group>"),
		"image layers":      tmx("", sixteen, `<imagelayer name="sky" offsetx="-9" offsety="50"><image source="../my art/wide.png" trans="ff00ff"/></imagelayer>`, ground, `<imagelayer name="empty"/>`),
		"soft image":        tmx("", sixteen, ground, `<imagelayer name="fog" opacity="0.6" tintcolor="#ff8040"><image source="../my art/soft.png"/></imagelayer>`),
		"repeats":           tmx("", sixteen, `<imagelayer name="a" repeatx="1" repeaty="1" offsetx="5" offsety="3"><image source="../other/a.png"/></imagelayer>`, `<imagelayer name="b" repeatx="1" offsetx="0" offsety="9"><image source="../my art/c.png"/></imagelayer>`),
		"object flips":      tmx(`width="12" height="7"`, props, objects("", turned...)),
		"object alignments": tmx("", aligned...),
		"object order":      tmx("", props, objects("", `gid="104" x="9" y="50"`, `gid="104" x="3" y="45"`), objects(`draworder="index"`, `gid="104" x="59" y="50"`, `gid="104" x="53" y="45"`)),
		"object sizes":      tmx("", props, objects("", `gid="101" x="2" y="50" width="32" height="48"`, `gid="2147483749" x="40" y="60" width="48" height="32"`)),
		"object turns":      tmx("", props, objects("", `gid="104" x="2" y="4" rotation="90"`, `gid="104" x="70" y="4" rotation="180"`, `gid="101" x="90" y="60" rotation="-90"`)),
		"templates":         tmx("", sixteen, ground, objects("", `template="../templates/tall tree.tx" x="9" y="50"`, `template="../templates/tall tree.tx" gid="3" width="16" height="16" x="59" y="50"`)),
		"infinite": tmx(`infinite="1"`, sixteen, props, `<layer name="ground" width="6" height="4"><data encoding="csv">`+
			`<chunk x="-32" y="-16" width="16" height="16">`+csv(256, 1, 2, 0, 104, 5)+`</chunk><chunk x="0" y="0" width="16" height="16">`+csv(256, 7, 0, 0)+"</chunk></data></layer>",
			objects("", `gid="104" x="-100" y="-20"`)),
	}
	for _, order := range strings.Fields("right-down right-up left-down left-up") {
		all[order] = tmx(`renderorder="`+order+`"`, props, layer("", 104, 118, 104, 101, 104))
	}
	return all
}

func qt(t *testing.T, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(need.Program(t, program), args...)
	home := t.TempDir()
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func wantAsTiledDraws(t *testing.T, file string, slack int, copies ...string) {
	t.Helper()
	qt(t, "tmxrasterizer", "--no-smoothing", file, file+".png")
	want := must(png.Decode(bytes.NewReader(must(os.ReadFile(file + ".png")))))
	for _, file := range append(copies, file) {
		if n := differs(t, drawn(t, file), want, slack); n > 0 {
			t.Errorf("%s: %d pixels differ from Tiled's", filepath.Base(file), n)
		}
	}
}

func TestMapsAreDrawnAsTiledDrawsThem(t *testing.T) {
	for name, text := range features() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, slack := studio(t, map[string]string{"m.tmx": text}), 0
			if strings.HasPrefix(name, "soft") {
				slack = 3
			}
			// Tiled itself writes the JSON.
			file, json := filepath.Join(dir, "m.tmx"), filepath.Join(dir, "m.tmj")
			qt(t, "tiled", "--export-map", "json", file, json)
			if name != "templates" {
				wantAsTiledDraws(t, file, slack, json)
				return
			}
			// The rasterizer of Tiled 1.8 reads no templates, so it is given their objects in full.
			detached := filepath.Join(dir, "detached.tmx")
			qt(t, "tiled", "--export-map", "tmx", "--detach-templates", file, detached)
			wantAsTiledDraws(t, detached, slack, file, json)
		})
	}
}

func TestWorldsAreDrawnAsTiledDrawsThem(t *testing.T) {
	dir := studio(t, map[string]string{
		"p_0_0.tmx": tmx("", sixteen, layer("", 1, 2), layer(`name="detail"`, 9, 0, 0)),
		"p_1_1.tmx": tmx("", sixteen, layer(`name="detail"`, 3), layer("", 0, 4), objects("", `gid="2" x="3" y="30"`)),
		"a.world":   `{"maps": [{"fileName": "p_0_0.tmx", "x": -96, "y": 16}, {"fileName": "p_1_1.tmx", "x": 16, "y": -32}], "type": "world"}`,
		"b.world":   `{"patterns": [{"regexp": "p_(\\d+)_(\\d+)\\.tmx", "multiplierX": 96, "multiplierY": 64, "offsetX": -96, "offsetY": 0}], "type": "world"}`,
	})
	wantAsTiledDraws(t, filepath.Join(dir, "a.world"), 0)
	wantAsTiledDraws(t, filepath.Join(dir, "b.world"), 0)
}
