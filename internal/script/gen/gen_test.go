//go:build !js

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOutputsAreFreshAndWhole(t *testing.T) {
	// The test cache sees only what this process reads, so it would miss a new file.
	for _, dir := range []string{"game", "holmtest", "rules"} {
		if err := filepath.WalkDir("../../../"+dir, func(_ string, _ os.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	err := generate("../../..", func(name string, data []byte) error {
		if old, _ := os.ReadFile(name); !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), data) {
			t.Errorf("%s is stale; run go generate ./internal/script", name)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestWhatCannotCrossIsNamed(t *testing.T) {
	packages, err := newLoader("../../..").load("./game", "./internal/script/testdata/odd")
	if err != nil {
		t.Fatal(err)
	}
	m := newModel()
	if _, err := m.bindings("script", packages); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, err := range m.unbound {
		if name, _, _ := strings.Cut(err.Error(), " "); strings.HasPrefix(name, "odd.") {
			got = append(got, name)
		}
	}
	if want := "odd.Count odd.Shape odd.Point.Move odd.Listen"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{"AddXP": "add_xp", "ID": "id", "IDs": "ids", "XPFor": "xp_for", "OnStepOn": "on_step_on", "End": "end_"} {
		if got := luaName(name); got != want {
			t.Errorf("%s became %s, not %s", name, got, want)
		}
	}
}
