// Package scaffold makes new game folders.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
)

// ownPack is the name of a new Go module's pack.
const ownPack = "mine"

//go:embed files
var texts embed.FS

var templates = map[string]func() fs.FS{
	"meadow": games.Meadow, "starfield": games.Starfield, "frontier": games.Frontier, "blank": games.Blank,
}

// Templates lists the games that a folder can start as.
func Templates() []string { return slices.Sorted(maps.Keys(templates)) }

// Config says what to make.
type Config struct {
	Template string
	// Checkout is a checkout of Holm. If it is set, the folder is also a Go module that builds against it.
	Checkout string
	// Packs are those whose tables editors should know.
	Packs []game.Pack
}

// files maps paths, with forward slashes, to contents.
type files map[string][]byte

// New makes a game folder at dir, which must be absent or empty. If it fails it leaves nothing.
func New(dir string, cfg Config) error {
	open := templates[strings.ToLower(cfg.Template)]
	if open == nil {
		return fmt.Errorf("there is no template %q; use one of %s", cfg.Template, strings.Join(Templates(), ", "))
	}
	g, err := content.Load(open())
	if err != nil {
		return err
	}
	all := files{}
	if err := all.copy(open()); err != nil {
		return err
	}
	for name, data := range editorFiles(g, cfg.Packs) {
		all[EditorDir+"/"+name] = data
	}
	if err := all.addProject(dir, cfg.Checkout); err != nil {
		return err
	}
	return disk.WriteDir(dir, func(scratch string) error {
		for name, data := range all {
			if err := disk.Put(scratch, name, data); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f files) copy(from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			f[name], err = fs.ReadFile(from, name)
		}
		return err
	})
}

// addProject adds what is around the game: files for git, editors, readers and Go.
func (f files) addProject(dir, checkout string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	project := struct {
		Name, Program, Pack, Holm string
		Go                        bool
	}{filepath.Base(dir), programName(filepath.Base(dir)), ownPack, "holm", checkout != ""}
	names := []string{"README.md", ".gitignore", ".gitattributes", ".taplo.toml", ".luarc.json", ".vscode/extensions.json"}
	if project.Go {
		project.Holm = "go run ."
		names = append(names, "main.go", "pack.go", "pack_test.go")
		f["holm.toml"] = turnOn(ownPack, f["holm.toml"])
		if err := f.addModule(project.Program, checkout); err != nil {
			return err
		}
	}
	all := template.Must(template.ParseFS(texts, "files/*"))
	for _, name := range names {
		var out bytes.Buffer
		if err := all.ExecuteTemplate(&out, strings.TrimPrefix(filepath.Base(name), ".")+".tmpl", project); err != nil {
			return err
		}
		f[name] = out.Bytes()
	}
	return nil
}

var packsList = regexp.MustCompile(`(?m)^packs\s*=\s*\[`)

// turnOn adds a pack to a template's holm.toml.
func turnOn(pack string, settings []byte) []byte {
	if packsList.Match(settings) {
		return packsList.ReplaceAll(settings, fmt.Appendf(nil, "$0%q, ", pack))
	}
	title, rest, _ := bytes.Cut(settings, []byte("\n"))
	return fmt.Appendf(nil, "%s\npacks = [%q]\n%s", title, pack, rest)
}
