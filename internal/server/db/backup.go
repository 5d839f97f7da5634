//go:build !js

package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// stampLayout dates a file's name, in UTC.
	stampLayout = "20060102-150405"
	// partial follows the name of a copy that is not yet whole.
	partial = ".partial-"
)

func stamp(t time.Time) string { return t.UTC().Format(stampLayout) }

// stem returns the start of the names of a save's copies.
func stem(save string) string {
	if IsURL(save) {
		return urlStem(save)
	}
	return strings.TrimSuffix(filepath.Base(save), ".db")
}

// unused returns path, with a number if a file has that name.
func unused(path string) string {
	free := path
	for n := 2; exists(free) || exists(free+logSuffix); n++ {
		free = fmt.Sprintf("%s.%d", path, n)
	}
	return free
}

// BackupFolder returns where a save's backups go unless the operator says otherwise.
func BackupFolder(path string) string {
	if IsURL(path) {
		return "backups"
	}
	return filepath.Join(filepath.Dir(path), "backups")
}

// Backup writes one moment of the save at a path or URL to a new file, and checks that file.
// It only reads the save, so a server that runs on it never waits.
func Backup(ctx context.Context, path, to string) error {
	if IsURL(to) {
		return errors.New("a backup is a file; to move a world to a database, use holm db copy")
	}
	if exists(to) || exists(to+logSuffix) {
		return fmt.Errorf("%s exists already; choose another name, or delete it first", to)
	}
	if IsURL(path) {
		return dump(ctx, path, to)
	}
	if err := requireFile(path); err != nil {
		return err
	}
	pool, version, err := look(ctx, path)
	if err != nil {
		return fmt.Errorf("database %s: %w", path, err)
	}
	if version == 0 {
		err = fmt.Errorf("%s is empty, and holds no world", path)
	} else if err = copyTo(ctx, pool, to); err != nil {
		err = fmt.Errorf("cannot copy %s to %s: %w", path, to, err)
	}
	return errors.Join(err, pool.Close())
}

// copyTo gives the copy its name only when it is checked and on the disk.
func copyTo(ctx context.Context, pool *sql.DB, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+partial)
	if err != nil {
		return err
	}
	// SQLite would take a relative name that starts with "file:" for a URI.
	name, err := filepath.Abs(file.Name())
	if err == nil {
		_, err = pool.ExecContext(ctx, "VACUUM INTO $1", name)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = verify(ctx, name)
	}
	if err == nil {
		err = rename(name, to)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error says more
	}
	return err
}

func verify(ctx context.Context, path string) error {
	pool, _, err := look(ctx, path)
	if err != nil {
		return err
	}
	var verdict string
	if err = pool.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = fmt.Errorf("it is damaged (%s); use an earlier backup", verdict)
	}
	return errors.Join(err, pool.Close())
}

// rename makes a new name outlast a power cut, where a folder can be synced.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Restore makes a backup the save at a path or URL, unless a server is running there. A save
// that it replaces, sound or not, is kept under the name that it returns.
func Restore(ctx context.Context, backup, path string) (kept string, err error) {
	if !exists(backup) {
		return "", fmt.Errorf("there is no backup at %s; name a file that holm backup or the server wrote", Name(backup))
	}
	if IsURL(path) {
		return restorePostgres(ctx, backup, path)
	}
	if exists(path) {
		if err := requireFile(path); err != nil {
			return "", err
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", fmt.Errorf("cannot make a folder for the database %s: %w; choose another with --db", path, err)
	}
	held, err := lock(path)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, held.Unlock()) }()
	fresh := unused(path + ".restoring")
	if err := Backup(ctx, backup, fresh); err != nil {
		return "", err
	}
	defer os.Remove(fresh) // it is there only after a failure
	aside := unused(path + ".replaced-" + stamp(time.Now()))
	for _, suffix := range suffixes {
		if exists(path + suffix) {
			if err := rename(path+suffix, aside+suffix); err != nil {
				return "", err
			}
		}
	}
	if exists(aside) {
		kept = aside
	}
	return kept, rename(fresh, path)
}

// A Series is the backups that a server takes of one save. Other files in its folder are left alone.
type Series struct{ Save, Folder string }

// Path returns the name of the backup of a moment.
func (s Series) Path(at time.Time) string {
	return filepath.Join(s.Folder, stem(s.Save)+"-"+stamp(at)+".db")
}

// Times returns the moments of the backups that exist, oldest first.
func (s Series) Times() []time.Time {
	var times []time.Time
	s.each(func(name string, at time.Time) {
		if name == s.Path(at) {
			times = append(times, at)
		}
	})
	return times
}

func (s Series) each(f func(name string, at time.Time)) {
	entries, _ := os.ReadDir(s.Folder) // one that cannot be read cannot be written either, which is reported
	for _, e := range entries {
		rest, ours := strings.CutPrefix(e.Name(), stem(s.Save)+"-")
		date, _, _ := strings.Cut(rest, ".")
		if at, err := time.Parse(stampLayout, date); ours && err == nil {
			f(filepath.Join(s.Folder, e.Name()), at)
		}
	}
}

// Thin deletes all but the backup of the latest moment and the keep-1 newest others, and what a crash left half written.
func (s Series) Thin(latest time.Time, keep int) (err error) {
	var others []string
	s.each(func(name string, at time.Time) {
		switch {
		case strings.HasPrefix(name, s.Path(at)+partial):
			err = errors.Join(err, os.Remove(name))
		case name == s.Path(at) && name != s.Path(latest):
			others = append(others, name)
		}
	})
	for ; len(others) > max(keep-1, 0); others = others[1:] {
		err = errors.Join(err, os.Remove(others[0]))
	}
	return err
}
