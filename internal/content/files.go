package content

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/suggest"
)

// A folder finds files as Windows and macOS would, on every system, so that a
// game made on one loads on another.
type folder struct {
	fsys     fs.FS
	listings map[string][]string
	// contents holds each file that was read.
	contents map[string][]byte
}

// A missingError says that a path names no file, and which it may have meant.
type missingError struct{ path, fix string }

func (e *missingError) Error() string { return fmt.Sprintf("there is no file %q; %s", e.path, e.fix) }

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func stem(name string) string { stem, _, _ := strings.Cut(name, "."); return stem }

// list returns the names in a directory, sorted.
func (f *folder) list(dir string) ([]string, error) {
	if names, ok := f.listings[dir]; ok {
		return names, nil
	}
	info, err := fs.Stat(f.fsys, dir)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%q is not a folder; rename it, or correct the path", dir)
	}
	entries, err := fs.ReadDir(f.fsys, dir)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	f.listings[dir] = names
	return names, nil
}

// tidyPath turns a path as an author wrote it into one for [fs.FS].
func tidyPath(written string) (string, error) {
	if strings.ContainsFunc(written, unicode.IsControl) {
		return "", fmt.Errorf("in the path %q a backslash was read as an escape; write / between folders", written)
	}
	tidy := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if !fs.ValidPath(tidy) || len(tidy) > 1 && tidy[1] == ':' {
		return "", fmt.Errorf(`the path %q leaves the game folder; copy the file into it, and write a path such as "art/rock.png"`, written)
	}
	return tidy, nil
}

// find returns how a path is spelled on disk, ignoring letter case and Unicode normal form.
func (f *folder) find(name string) (string, error) {
	found := "."
	parts := strings.Split(name, "/")
	for i, part := range parts {
		names, err := f.list(found)
		if err != nil {
			return "", err
		}
		matches := []string{part}
		if _, exact := slices.BinarySearch(names, part); !exact {
			matches = slices.DeleteFunc(slices.Clone(names), func(n string) bool { return fold(n) != fold(part) })
		}
		switch len(matches) {
		case 0:
			rest := path.Join(parts[i+1:]...)
			var others []string
			for _, n := range names {
				// The folder and the extension would make any two short names seem alike.
				if _, near := suggest.Nearest(stem(part), []string{stem(n)}); near {
					others = append(others, path.Join(found, n, rest))
				}
			}
			return "", &missingError{name, hint(name, others, "add it, or correct the path, which starts at the game folder")}
		case 1:
			found = path.Join(found, matches[0])
		default:
			return "", fmt.Errorf("%q could be %q or %q; rename one of them", part, matches[0], matches[1])
		}
	}
	return found, nil
}

func (f *folder) read(name string, mostBytes int64) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not an ordinary file; put one in its place, or correct the path", name)
	case info.Size() > mostBytes:
		return nil, fmt.Errorf("%q is larger than %d MiB; split it", name, mostBytes>>20)
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(name, err)
	}
	f.contents[name] = data
	return data, nil
}

func unreadable(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%q cannot be read (%w); let this user read it", name, err)
	}
	return fmt.Errorf("%q cannot be read (%w); if it is a link, put a copy in its place", name, err)
}

// dropping reports whether an editor or a system left the file, not an author.
func dropping(name string) bool {
	return strings.IndexAny(name, ".#~") == 0 || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".bak", ".orig", ".rej", ".swp", ".tmp"}, fold(path.Ext(name)))
}
