package disk

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"
)

// Overlay returns a folder as it would be with some files replaced or added, so that they can be checked before they are written.
func Overlay(folder fs.FS, files map[string][]byte) fs.FS {
	o := overlay{folder, fstest.MapFS{}}
	for name, data := range files {
		o.top[name] = &fstest.MapFile{Data: data}
	}
	return o
}

type overlay struct {
	beneath fs.FS
	top     fstest.MapFS
}

func (o overlay) of(name string) fs.FS {
	if _, err := o.top.Stat(name); err == nil {
		return o.top
	}
	return o.beneath
}

func (o overlay) Open(name string) (fs.File, error)     { return o.of(name).Open(name) }
func (o overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.of(name), name) }

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	old, err := fs.ReadDir(o.beneath, name)
	added, _ := o.top.ReadDir(name)
	if len(added) > 0 && errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	byName := map[string]fs.DirEntry{}
	for _, e := range slices.Concat(old, added) {
		byName[e.Name()] = e
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), err
}
