package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := Put(dir, name, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func TestFindForgivesSpelling(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "My Art/caf\u00e9.png", "found")
	for _, name := range []string{`my art\CAFÉ.PNG`, "./My Art/cafe\u0301.png", `My Art\..\my art\café.png`, filepath.Join(dir, "MY ART", "café.png")} {
		path, err := Find(dir, name)
		if data, _ := os.ReadFile(path); string(data) != "found" {
			t.Errorf("Find(%q) = %q, %v", name, path, err)
		}
	}
	if _, err := Find(dir, "my art/tea.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestReadKeepsToItsLimit(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "five", "12345")
	if data, err := Read(filepath.Join(dir, "five"), 5); string(data) != "12345" {
		t.Errorf("at the limit: %q, %v", data, err)
	}
	if _, err := Read(filepath.Join(dir, "five"), 4); err == nil || !strings.Contains(err.Error(), "five: is larger") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestWriteDirIsAllOrNothing(t *testing.T) {
	for _, name := range []string{".", "new", "deep/and/new"} {
		root := t.TempDir()
		dir := filepath.Join(root, name)
		failure := errors.New("failure")
		fill := func(result error) func(string) error {
			return func(scratch string) error {
				put(t, scratch, "a/b", "text")
				return result
			}
		}
		err := WriteDir(dir, fill(failure))
		if left, _ := os.ReadDir(root); !errors.Is(err, failure) || len(left) > 0 {
			t.Errorf("%s: a failure gave %v and left %v", name, err, left)
		}
		err = WriteDir(dir, fill(nil))
		if made, _ := os.ReadDir(dir); err != nil || len(made) != 1 || made[0].Name() != "a" {
			t.Errorf("%s: a success gave %v and made %v", name, err, made)
		}
		if err := WriteDir(dir, fill(nil)); err == nil || !strings.Contains(err.Error(), "is not empty") {
			t.Errorf("%s: a second write gave %v", name, err)
		}
	}
}
