//go:build !js

package db

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func ok(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want %q", err, text)
	}
}

// saveOf makes a save that has had some of the migrations, and calls itself a version.
func saveOf(t *testing.T, steps, version int) string {
	path := filepath.Join(t.TempDir(), "my wörld.db")
	ok(t, os.WriteFile(path, nil, 0o600), apply(t.Context(), path, allSteps()[:steps], version))
	return path
}

func versionAt(t *testing.T, path string) int {
	pool, version, err := look(t.Context(), path)
	ok(t, err)
	ok(t, pool.Close())
	return version
}

func TestASaveIsBackedUpBeforeItIsUpgraded(t *testing.T) {
	path := saveOf(t, 1, 1)
	ok(t, os.WriteFile(BackupFolder(path), nil, 0o600))
	_, err := Open(t.Context(), path)
	if wantError(t, err, "could not be backed up first"); versionAt(t, path) != 1 {
		t.Fatal("it was upgraded with no backup")
	}
	ok(t, os.Remove(BackupFolder(path)))
	d, err := Open(t.Context(), path)
	ok(t, err)
	ok(t, d.Close())
	backups, _ := filepath.Glob(filepath.Join(BackupFolder(path), "*"))
	if len(backups) != 1 || versionAt(t, backups[0]) != 1 || versionAt(t, path) != len(allSteps()) {
		t.Errorf("the backups are %q, and the save has version %d", backups, versionAt(t, path))
	}
}

func TestANewerSaveIsRefusedAndLeftAlone(t *testing.T) {
	path, ctx := saveOf(t, len(allSteps()), 99), t.Context()
	before, _ := os.ReadFile(path)
	_, opened := Open(ctx, path)
	_, inspected := Inspect(ctx, path)
	_, restored := Restore(ctx, path, filepath.Join(t.TempDir(), "w.db"))
	for _, err := range []error{opened, inspected, restored, Backup(ctx, path, path+".copy")} {
		wantError(t, err, "my wörld.db: it has save version 99")
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}

func TestARestoreLosesNothing(t *testing.T) {
	backup, path := saveOf(t, 1, 1), saveOf(t, 2, 2)
	whole, _ := os.ReadFile(backup)
	cut := filepath.Join(t.TempDir(), "cut.db")
	ok(t, os.WriteFile(cut, whole[:len(whole)/2], 0o600))
	_, err := Restore(t.Context(), cut, path)
	if wantError(t, err, "damaged"); versionAt(t, path) != 2 {
		t.Fatal("a damaged backup replaced the save")
	}
	kept, err := Restore(t.Context(), backup, path)
	if ok(t, err); versionAt(t, path) != 1 || versionAt(t, kept) != 2 {
		t.Error("the backup is not in place, with the save beside it")
	}
	wantError(t, Backup(t.Context(), path, backup), "exists already")
}
