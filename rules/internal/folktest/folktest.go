//go:build !js

// Package folktest sets up the tests of packs that stand on folk.
package folktest

import (
	"maps"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/internal/stage"
)

// Far is a column of the field that is out of view from its start.
const Far = 120

// A World is a stage with a long field.
type World struct {
	stage.World
	folk *folk.Rules
}

// New starts one with the example of a pack's page. The ledger is checked when the test ends.
func New(t *testing.T, page string, cfg holmtest.Config) *World {
	t.Helper()
	w := &World{}
	files := map[string]string{"maps/field.toml": "[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n" +
		strings.Repeat(strings.Repeat(",", Far+8)+"\n", 12) + "'''\n[places]\nstart = [2, 2]\n"}
	maps.Copy(files, cfg.Files)
	cfg.Files = files
	cfg.Extra = append(cfg.Extra, game.Pack{Name: "folktest", Register: func(r *game.Registry) { w.folk = folk.From(r) }})
	w.World = stage.New(t, page, cfg)
	t.Cleanup(w.WantBalanced)
	return w
}

// Call gives a player a settler.
func (w *World) Call(p *holmtest.Player, name string) (id game.ID) {
	w.T.Helper()
	p.Exec(func(a game.Actor) error {
		npc, err := w.folk.Call(a, name)
		if err == nil {
			id = npc.ID()
		}
		return err
	})
	w.Settle()
	return id
}

// Do runs a handler on an actor in the field.
func (w *World) Do(id game.ID, f func(a game.Actor) error) {
	w.T.Helper()
	w.Exec("field", func(z game.Zone) error {
		e, _ := z.Find(id)
		return f(game.Actor{Entity: e})
	})
}

// Loaded reports whether the field has an entity in memory.
func (w *World) Loaded(id game.ID) (loaded bool) {
	w.Do(id, func(a game.Actor) error { loaded = a.Exists(); return nil })
	return loaded
}

// Played reports whether someone steers an actor in the field.
func (w *World) Played(id game.ID) (played bool) {
	w.Do(id, func(a game.Actor) error { played = a.Exists() && a.Played(); return nil })
	return played
}
