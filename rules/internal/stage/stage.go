//go:build !js

// Package stage sets up the tests of packs whose players are in several zones, or in space.
package stage

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
)

// A World is the default field and a cave, with the example of a pack's page.
type World struct {
	*holmtest.World
	T     *testing.T
	Files map[string]string
}

// New starts one. cfg's files are added to the example's.
func New(t *testing.T, page string, cfg holmtest.Config) World {
	t.Helper()
	files := doctest.Files(t, page)
	files["maps/cave.toml"] = "[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n" +
		strings.Repeat(strings.Repeat(",", 24)+"\n", 8) + "'''\n[places]\nmouth = [1, 1]\nnest = [14, 1]\n"
	maps.Copy(files, cfg.Files)
	cfg.Files = files
	return World{holmtest.New(t, cfg), t, files}
}

// Settle lets letters go to and fro.
func (w World) Settle() { w.T.Helper(); w.Run(time.Second) }

// Say types a line, and waits for what comes of it.
func (w World) Say(p *holmtest.Player, line string) { w.T.Helper(); p.Say(line); w.Settle() }

// Press presses a button, and waits for what comes of it.
func (w World) Press(p *holmtest.Player, panel, label string) {
	w.T.Helper()
	p.Press(panel, label)
	w.Settle()
}

// WantNo checks that no widget of a panel contains some text.
func (w World) WantNo(p *holmtest.Player, panel, text string) {
	w.T.Helper()
	if lines := p.Panel(panel); slices.ContainsFunc(lines, func(l string) bool { return strings.Contains(l, text) }) {
		w.T.Fatalf("the panel %q shows %q: %q", panel, text, lines)
	}
}
