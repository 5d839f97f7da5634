//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

// A source is the game that a command line names.
type source struct {
	files fs.FS
	// save is the path of its save, unless --db says otherwise.
	save string
	// packs are those that the game can turn on.
	packs []game.Pack
}

// openGame opens the game that args name, or meadow if they are empty.
func openGame(args []string) (source, error) {
	if len(args) == 0 {
		return source{files: games.Meadow(), save: defaultSave(args)}, nil
	}
	files, err := folderOrPack(args[0])
	return source{files: files, save: defaultSave(args)}, err
}

const dbUsage = "the `PATH` of the save, or a postgres:// URL (default DIR/saves/world.db)"

// defaultSave returns the save of the game that args name: where its settings say, or else inside a folder, or beside a pack.
// A save or a backup that is named in place of a game stands for itself.
func defaultSave(args []string) string {
	dir := "."
	if len(args) > 0 {
		dir = args[0]
	}
	if db.IsURL(dir) {
		return dir
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		if info.Mode().IsRegular() && disk.StartsWith(os.DirFS(filepath.Dir(dir)), filepath.Base(dir), disk.SQLite) {
			return dir
		}
	}
	return cmp.Or(configuredSave(args), filepath.Join(savesFolder(args), "world.db"))
}

// savesFolder returns where the game that args name keeps things, unless told otherwise.
func savesFolder(args []string) string {
	if len(args) == 0 {
		return "saves"
	}
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
		return filepath.Join(filepath.Dir(args[0]), "saves")
	}
	return filepath.Join(args[0], "saves")
}

// backupFolder returns where backups go by default: beside a file, or for PostgreSQL where the game's file would be.
func backupFolder(save string, args []string) string {
	if db.IsURL(save) {
		save = filepath.Join(savesFolder(args), "world.db")
	}
	return db.BackupFolder(save)
}

// load finds the same problems and warnings as holm check.
func (s source) load(warnings io.Writer) (*content.Game, error) {
	g, err := world.Check(s.files, s.packs, stock.Always()...)
	if err != nil {
		return nil, err
	}
	for _, w := range g.Warnings {
		fmt.Fprintln(warnings, "warning:", w)
	}
	return g, nil
}
