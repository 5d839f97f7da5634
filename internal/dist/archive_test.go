//go:build !js

package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
)

// The test of docs/hosting.md unpacks a real tarball.
func TestZipHoldsOneFolder(t *testing.T) {
	data, err := zipped("holm-v1", []file{{"holm.exe", 0o755, []byte("program")}, {"docs/a.md", 0o644, []byte("page")}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"holm-v1/holm.exe": "program", "holm-v1/docs/a.md": "page"} {
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}
