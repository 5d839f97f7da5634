// Package tiledcopy copies a Tiled map or world, with all that it refers to, into a game
// folder. The copies are still Tiled's files, and differ only in the paths that they hold.
package tiledcopy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/formats/disk"
)

// Folder is where tilesets, templates, images and a world's maps go.
const Folder = "tiled"

// A Result is what an import did.
type Result struct {
	Zone string
	// Files are the new ones, from the game folder.
	Files []string
	// Ignored lists what has no effect, and Unfinished what must be added before the game can run.
	Ignored, Unfinished content.Problems
}

// Import makes dir if it is missing or empty. After an error, dir is as it was.
func Import(file, dir string) (Result, error) {
	if !tiled.IsMap(file) && !tiled.IsWorld(file) {
		return Result{}, fmt.Errorf("%s is not a Tiled map or world; name a .tmx, .tmj or .world file", file)
	}
	p := &plan{
		sources: &sources{map[string]map[string]string{}, map[string][]byte{}},
		files:   map[string][]byte{}, copies: map[string]string{}, origins: map[string]string{},
	}
	source := filepath.ToSlash(filepath.Clean(file))
	read, err := tiled.NewReader(p.sources).Read(source)
	if err != nil {
		return Result{}, err
	}
	r := Result{Zone: content.ZoneName(source)}
	if err := p.open(dir, r.Zone); err != nil {
		return r, err
	}
	name := "maps/" + r.Zone + strings.ToLower(path.Ext(source))
	if p.origins[name] = source; tiled.IsWorld(source) {
		p.files[name], err = p.listed(read, "../"+Folder+"/")
	} else {
		p.files[name], err = p.relinked(source, "../"+Folder+"/")
	}
	if err == nil {
		err = p.check(&r)
	}
	if err != nil {
		return r, err
	}
	r.Files = slices.Sorted(maps.Keys(p.files))
	return r, p.write(dir, r.Files, name)
}

// open takes the game that is there, or plans a new one.
func (p *plan) open(dir, zone string) (err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !disk.Litter(e.Name()) }) {
		p.game = fstest.MapFS{}
		p.files["holm.toml"] = fmt.Appendf(nil, "start = %q # zone:place\n", zone+":start")
		p.files[".gitignore"] = []byte("saves/\n")
		if _, err := os.Stat(filepath.Join(dir, ".gitignore")); err == nil {
			delete(p.files, ".gitignore")
		}
		return nil
	}
	if p.game, err = content.Dir(dir); err != nil {
		return err
	}
	if g, _ := content.Inspect(p.game); g != nil && g.Map(zone) != nil {
		return fmt.Errorf("%s already has the zone %s; delete %s to replace it, or rename the file that you import", dir, zone, g.Map(zone).Source.File)
	}
	return nil
}

// check loads the game as it would be. A portal may lead to a map that is imported next.
func (p *plan) check(r *Result) error {
	g, problems := content.Inspect(disk.Overlay(p.game, p.files))
	var fatal content.Problems
	for _, problem := range problems {
		if origin := p.origins[problem.Source.File]; origin == "" || problem.Dangling {
			r.Unfinished = append(r.Unfinished, problem)
		} else {
			problem.Source.File = filepath.FromSlash(origin)
			fatal = append(fatal, problem)
		}
	}
	if g == nil {
		return problems
	} else if fatal != nil {
		return fatal
	}
	for _, w := range g.Warnings {
		if p.origins[w.Source.File] != "" {
			r.Ignored = append(r.Ignored, w)
		}
	}
	return nil
}

// write puts the map last, so that a server that watches the folder never sees it alone.
func (p *plan) write(dir string, names []string, last string) (err error) {
	names = append(slices.DeleteFunc(slices.Clone(names), func(n string) bool { return n == last }), last)
	var made []string
	for _, name := range names {
		file := filepath.Join(dir, filepath.FromSlash(name))
		for _, folder := range []string{dir, filepath.Dir(file)} {
			if _, missing := os.Stat(folder); missing != nil && err == nil {
				err, made = os.MkdirAll(folder, 0o777), append(made, folder)
			}
		}
		if err == nil {
			err, made = disk.WriteFile(file, p.files[name]), append(made, file)
		}
	}
	for i := len(made) - 1; err != nil && i >= 0; i-- {
		_ = os.Remove(made[i]) // the first error says more
	}
	return err
}
