package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func scratchName() string { return ".holm-" + rand.Text()[:10] }

// WriteFile replaces a file, and keeps its permissions. If it fails, what was there before is still there.
func WriteFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, missing := os.Stat(path)
	if missing == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: is not an ordinary file; name a file to write", path)
	}
	scratch := filepath.Join(filepath.Dir(path), scratchName())
	f, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: its folder does not exist; make it first", path)
	} else if err != nil {
		return Explain(path, err)
	}
	if missing == nil {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	}
	_, err = f.Write(data)
	if err = firstError(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(scratch, path)
	}
	if err != nil {
		os.Remove(scratch)
		return Explain(path, err)
	}
	return nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Put writes a file, named with forward slashes, within a folder that [WriteDir] is filling.
func Put(dir, name string, data []byte) error {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// WriteDir makes the folder dir, which must be absent or empty. fill writes into a
// scratch folder, whose files take their place only if it succeeds.
func WriteDir(dir string, fill func(scratch string) error) error {
	dir = filepath.Clean(dir)
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return writeNew(dir, fill)
	case err != nil:
		return Explain(dir, err)
	case len(entries) > 0:
		return fmt.Errorf("%s: is not empty (it holds %s); name a new or empty folder", dir, entries[0].Name())
	}
	return writeInto(dir, fill)
}

func writeNew(dir string, fill func(string) error) error {
	// The scratch folder goes in the nearest one that exists, so that a failure leaves no parents behind.
	near := filepath.Dir(dir)
	for _, err := os.Stat(near); err != nil && near != filepath.Dir(near); _, err = os.Stat(near) {
		near = filepath.Dir(near)
	}
	scratch := filepath.Join(near, scratchName())
	if err := os.Mkdir(scratch, 0o777); err != nil {
		return Explain(dir, err)
	}
	defer os.RemoveAll(scratch)
	if err := fill(scratch); err != nil {
		return err
	}
	if err := firstError(os.MkdirAll(filepath.Dir(dir), 0o777), os.Rename(scratch, dir)); err != nil {
		return Explain(dir, err)
	}
	return nil
}

// writeInto keeps the empty folder itself, which may be a mount point or someone's working directory.
func writeInto(dir string, fill func(string) error) error {
	scratch := filepath.Join(dir, scratchName())
	if err := os.Mkdir(scratch, 0o777); err != nil {
		return Explain(dir, err)
	}
	defer os.RemoveAll(scratch)
	if err := fill(scratch); err != nil {
		return err
	}
	entries, err := os.ReadDir(scratch)
	if err != nil {
		return Explain(dir, err)
	}
	for i, e := range entries {
		if err := os.Rename(filepath.Join(scratch, e.Name()), filepath.Join(dir, e.Name())); err != nil {
			for _, moved := range entries[:i] {
				os.RemoveAll(filepath.Join(dir, moved.Name()))
			}
			return Explain(dir, err)
		}
	}
	return nil
}
