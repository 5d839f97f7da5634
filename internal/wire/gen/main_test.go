package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate("..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v); run go generate ./internal/wire", name, err)
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add("// A way.\nenum Side\n\tLeft\nstruct Run\n\tside Side\n\tcells []uint 4\n")
	f.Add("client Hello 1\n\tname string 20\n")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parse(text); err == nil && len(s.manual()) == 0 {
			t.Error("a schema that was accepted has no manual")
		}
	})
}
