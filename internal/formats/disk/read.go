// Package disk is how converters touch the file system. It finds files however
// their names were typed, reads no more than a limit, and writes files and
// folders whole or not at all.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Read returns a file's bytes, or an error that names it if there are more than limit.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, Explain(path, err)
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, where a file is needed", path)
	}
	if info.Size() <= limit {
		// A pipe has no size, so the limit is applied again.
		data, err := io.ReadAll(io.LimitReader(f, limit+1))
		if err != nil {
			return nil, Explain(path, err)
		}
		if int64(len(data)) <= limit {
			return data, nil
		}
	}
	return nil, fmt.Errorf("%s: is larger than the limit of %d bytes", path, limit)
}

// Explain restates a file system's error with the path that the user knows, and without the system call.
func Explain(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Find returns the path of the file that name means within dir. The name may have
// backslashes, another letter case, or accents composed another way, as names do
// when they come from another system. An exact match wins. If nothing matches, the
// error is [fs.ErrNotExist].
func Find(dir, name string) (string, error) {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		volume := filepath.VolumeName(name)
		dir, name = volume+string(filepath.Separator), name[len(volume):]
	}
	exact := filepath.Join(dir, name)
	if _, err := os.Stat(exact); err == nil {
		return exact, nil
	}
	for part := range strings.SplitSeq(name, string(filepath.Separator)) {
		found, err := findEntry(dir, part)
		if err != nil {
			return "", Explain(exact, err)
		}
		dir = filepath.Join(dir, found)
	}
	return dir, nil
}

func findEntry(dir, name string) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
		return name, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	found := ""
	for _, e := range entries {
		if !strings.EqualFold(norm.NFC.String(e.Name()), norm.NFC.String(name)) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("could mean %q or %q; spell the name exactly", found, e.Name())
		}
		found = e.Name()
	}
	if found == "" {
		return "", fs.ErrNotExist
	}
	return found, nil
}

// Litter reports whether a file is hidden, or one that a file manager leaves behind.
func Litter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}
