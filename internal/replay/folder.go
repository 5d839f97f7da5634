//go:build !js

package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"github.com/holm-engine/holm/internal/formats/disk"
)

// Only files with these names are counted, or ever removed.
var (
	recordingNames = regexp.MustCompile(`^(\d{8,18})-\d{8}T\d{6}Z-[\pL\pN_-]+\` + Extension + `$`)
	archiveNames   = regexp.MustCompile(`^game-([0-9a-f]{24})\.zip$`)
)

// A folder keeps its recordings within a size. One goroutine uses it.
type folder struct {
	dir         string
	limit, size int64
	create      func(path string) (io.WriteCloser, error)
	lock        *flock.Flock
	lastNumber  uint64
	// files are the oldest first. games holds the sizes of the archives beside them, by hash.
	files []*file
	games map[string]int64
}

type file struct {
	path, game string
	// opening is how much of size comes before the ticks.
	size, opening int64
	// w is nil once it is closed.
	w io.WriteCloser
}

func (f *file) close() {
	if f.w != nil {
		_ = f.w.Close() // each write has been checked, and a file that is cut short still plays
		f.w = nil
	}
}

// createPrivate keeps other users out, since a recording holds what players said.
func createPrivate(path string) (io.WriteCloser, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func openFolder(cfg Config) (*folder, error) {
	f := &folder{dir: cfg.Dir, limit: cfg.Size, create: cfg.create, lock: flock.New(filepath.Join(cfg.Dir, ".lock")), games: map[string]int64{}}
	if f.create == nil {
		f.create = createPrivate
	}
	locked, err := false, os.MkdirAll(f.dir, 0o777)
	if err == nil {
		locked, err = f.lock.TryLock()
	}
	if err == nil && !locked {
		err = errors.New("another server records there")
	}
	if err == nil {
		err = f.survey()
	}
	if err != nil {
		f.close()
		return nil, fmt.Errorf("cannot record to %w; give --record another folder", disk.Explain(f.dir, err))
	}
	return f, nil
}

// survey takes over what earlier servers left, apart from recordings of a newer version.
func (f *folder) survey() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	newer := false
	for _, e := range entries {
		info, err := e.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if m := archiveNames.FindStringSubmatch(e.Name()); m != nil {
			f.games[m[1]] = info.Size()
		} else if m := recordingNames.FindStringSubmatch(e.Name()); m != nil {
			number, _ := strconv.ParseUint(m[1], 10, 64) // the pattern allows nothing else
			f.lastNumber = max(f.lastNumber, number)
			path := filepath.Join(f.dir, e.Name())
			start, _ := readStart(path, 4096) // one that cannot be read takes room all the same
			r, err := decode(start)
			if _, is := errors.AsType[VersionError](err); is {
				newer = true
				continue
			}
			f.files, f.size = append(f.files, &file{path: path, game: r.Game, size: info.Size()}), f.size+info.Size()
		}
	}
	if newer {
		clear(f.games) // any of them may be a newer recording's
	}
	for _, size := range f.games {
		f.size += size
	}
	return nil
}

func (f *folder) close() {
	for _, old := range f.files {
		old.close()
	}
	_ = f.lock.Close() // the process's end lets go of it too
}

// makeRoom removes the oldest files until more bytes fit. It spares one file, and one game.
func (f *folder) makeRoom(more int, spared *file, game string) error {
	tooSmall := func() error {
		return fmt.Errorf("%s is too little for this game; raise --record-size", humanize.IBytes(uint64(f.limit)))
	}
	needed := int64(more) + f.games[game]
	if spared != nil {
		needed += spared.size
	}
	if needed > f.limit {
		return tooSmall()
	}
	for f.size+int64(more) > f.limit {
		if dropped, err := f.dropGame(game); err != nil {
			return err
		} else if dropped {
			continue
		}
		// One that is still being written goes last, since that leaves a gap.
		i := slices.IndexFunc(f.files, func(old *file) bool { return old.w == nil })
		if i < 0 {
			i = slices.IndexFunc(f.files, func(old *file) bool { return old != spared })
		}
		if i < 0 {
			return tooSmall()
		}
		if err := f.drop(i); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) drop(i int) error {
	old := f.files[i]
	old.close()
	if err := remove(old.path); err != nil {
		return err
	}
	f.files, f.size = slices.Delete(f.files, i, i+1), f.size-old.size
	return nil
}

// dropGame removes an archive that no recording needs, and reports whether there was one.
func (f *folder) dropGame(spared string) (bool, error) {
	for hash, size := range f.games {
		if hash != spared && !slices.ContainsFunc(f.files, func(old *file) bool { return old.game == hash }) {
			if err := remove(filepath.Join(f.dir, archiveName(hash))); err != nil {
				return false, err
			}
			delete(f.games, hash)
			f.size -= size
			return true, nil
		}
	}
	return false, nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// keepGame makes sure that a game's archive lies in the folder.
func (f *folder) keepGame(hash string, archive []byte) error {
	path, size := filepath.Join(f.dir, archiveName(hash)), int64(len(archive))
	if info, err := os.Stat(path); err == nil && info.Size() == size {
		return nil
	}
	f.size -= f.games[hash]
	delete(f.games, hash)
	err := errors.Join(f.makeRoom(len(archive), nil, hash), remove(path))
	if err != nil {
		return err
	}
	w, err := f.open(path, archive)
	if err != nil {
		return err
	}
	f.games[hash], f.size = size, f.size+size
	return w.Close()
}

// open makes a file that starts with data, or else none.
func (f *folder) open(path string, data []byte) (io.WriteCloser, error) {
	// Someone may have cleared the recordings away, folder and all.
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return nil, err
	}
	w, err := f.create(path)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(data); err != nil {
		return nil, errors.Join(err, w.Close(), remove(path))
	}
	return w, nil
}

// begin makes a recording's file.
func (f *folder) begin(path, game string, opening []byte) (*file, error) {
	if err := f.makeRoom(len(opening), nil, game); err != nil {
		return nil, err
	}
	w, err := f.open(path, opening)
	if err != nil {
		return nil, err
	}
	size := int64(len(opening))
	made := &file{path: path, game: game, size: size, opening: size, w: w}
	f.files, f.size = append(f.files, made), f.size+size
	return made, nil
}

func (f *folder) append(to *file, data []byte) error {
	if to.w == nil {
		return errors.New("a file had to go while it was being written; raise --record-size")
	}
	if err := f.makeRoom(len(data), to, to.game); err != nil {
		return err
	}
	n, err := to.w.Write(data)
	to.size, f.size = to.size+int64(n), f.size+int64(n)
	return err
}
