package content_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/content"
)

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := with(files{"holm.toml": "title = 'Café'\n", "maps/home.toml": strings.NewReplacer(`","`, `"é"`, ",,,", "ééé").Replace(baseMap)})
	clean["scripts/a.lua"] = "-- ok"
	// The files themselves differ, and so do the spellings that are kept for packs.
	load := func(f files) *content.Game {
		g := f.load(t)
		g.Files, g.Extras = nil, content.Extras{}
		return g
	}
	want := load(clean)
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			out, _ := unicode.UTF16(order, mark).NewEncoder().String(s)
			return out
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"trailing spaces": strings.NewReplacer("\n", " \t\n").Replace,
		"no last newline": strings.TrimSpace,
		"decomposed":      norm.NFD.String,
		"UTF-16":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no BOM":  utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		saved := with(nil)
		for file, text := range clean {
			if !strings.HasSuffix(file, ".png") {
				saved[file] = save(text)
			}
		}
		equal(t, name, load(saved), want)
	}
	for _, dropping := range []string{"._base.toml", ".#base.toml", "#base.toml#", "base.toml~", "base.toml.bak", ".DS_Store", "README.md"} {
		clean["defs/"+dropping], clean["maps/"+dropping], clean["scripts/"+dropping] = "\x00junk", "\x00junk", "\x00junk"
	}
	equal(t, "droppings", load(clean), want)
}

func TestLetterCaseOfFiles(t *testing.T) {
	g := files{"Holm.TOML": "", "Defs/Base.TOML": baseDefs, "MAPS/Home.Toml": baseMap, "Art/S.PNG": sheetPNG}.load(t)
	equal(t, "start", g.Start.Zone, "home")
	equal(t, "warnings", g.Warnings.Error(), `Defs/Base.TOML:13: "art/s.png" is spelled "Art/S.PNG" on disk; make them the same, as other programs may not find it`)
}

func TestDir(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "my gäme")
	if err := os.CopyFS(dir, with(nil).fs()); err != nil {
		t.Fatal(err)
	}
	fsys, err := content.Dir(dir)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := content.Load(fsys); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		parent:                          parent + " is not a game folder: it has no holm.toml; did you mean " + dir + "?",
		dir + "x":                       "there is no folder " + dir + "x; give the folder that holds holm.toml",
		filepath.Join(dir, "holm.toml"): filepath.Join(dir, "holm.toml") + " is a file; give the folder that holds holm.toml",
	} {
		if _, err := content.Dir(path); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}

	if err := os.Rename(filepath.Join(dir, "art"), filepath.Join(parent, "art")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join("..", "art"), filepath.Join(dir, "art")); err != nil {
		t.Skipf("this system makes no links: %v", err)
	}
	const want = `defs/base.toml:13: "art" cannot be read (path escapes from parent); if it is a link, put a copy in its place`
	if _, err := content.Load(fsys); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
