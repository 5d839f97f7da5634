package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Dir returns the game folder at a path on disk, for [Load]. No name, and no
// symbolic link, reaches outside it. It holds nothing open, and sees later changes.
func Dir(path string) (fs.FS, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %s; give the folder that holds %s", path, settingsFile)
	}
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the folder that holds %s", path, settingsFile)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the game folder: %w", err)
	}
	for _, e := range entries {
		if strings.EqualFold(e.Name(), settingsFile) {
			return confined(path), nil
		}
	}
	return nil, fmt.Errorf("%s is not a game folder: it has no %s; %s", path, settingsFile, nearbyGame(path, entries))
}

// nearbyGame is the fix for a folder that is not a game's. It is often one level off.
func nearbyGame(path string, entries []fs.DirEntry) string {
	nearby := []string{".."}
	for _, e := range entries {
		if strings.EqualFold(e.Name(), settingsFile+".txt") {
			return "rename " + e.Name()
		}
		if e.IsDir() {
			nearby = append(nearby, e.Name())
		}
	}
	for _, name := range nearby {
		if _, err := os.Stat(filepath.Join(path, name, settingsFile)); err == nil {
			return "did you mean " + filepath.Join(path, name) + "?"
		}
	}
	return "give the folder that holds that file"
}

// confined is a folder on disk that cannot be left.
type confined string

func (c confined) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(c))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.FS().Open(name)
}

// Stat does not open the file, which for a named pipe would wait for ever.
func (c confined) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(c))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return fs.Stat(root.FS(), name)
}
