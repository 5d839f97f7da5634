//go:build !js

package sim_test

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

const spaceDefs = `
[creature.player]
[creature.pirate]
[creature.ghost]
space = { masking = 40 }
[creature.missile]
space = { radius = 0, speed = 500, turn = 3600, radar = 1000 }
[object.star]
space = { radius = 20, landmark = true }
[object.port]
space = { radius = 5, landmark = true }
[object.rock]
states = [{ name = "rich" }, { name = "spent" }]
[item.ore]
stack = 10
[sound.ping]
file = "ping.wav"
[sprite.bolt]
image = "bolt.png"

[system.sol]
radius = 300
places = { start = [0, 100] }
[[system.sol.thing]]
id = "sun"
is = "star"
at = [0, 0]
[[system.sol.thing]]
id = "home"
is = "port"
at = [100, 0]
period = "10m"
[[system.sol.thing]]
id = "comet"
is = "rock"
at = [0, -200]
drift = [30, 0]

[system.vega]
places = { gate = [-50, 0] }
`

func loadSpace(t testing.TB, edits ...string) *content.Game {
	t.Helper()
	const wav = "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x02\x00\x00\x00\x00\x00"
	g, err := content.Load(fstest.MapFS{
		"holm.toml":       {Data: []byte("packs = ['test']")},
		"defs/all.toml":   {Data: []byte(strings.NewReplacer(edits...).Replace(spaceDefs + "[tile.grass]"))},
		"maps/house.toml": {Data: []byte(strings.Split(house, "[[portal]]")[0])},
		"ping.wav":        {Data: []byte(wav)},
		"bolt.png":        {Data: onePixel(t)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// launch is start for the test's star systems. Its zones are restored from a snapshot after every tick.
func launch(t testing.TB, register func(*game.Registry), edits ...string) world {
	t.Helper()
	w, err := scenario.New(scenario.Config{
		Game: loadSpace(t, edits...), DB: filepath.Join(t.TempDir(), "w.db"),
		Packs: []game.Pack{{Name: "test", Register: func(r *game.Registry) {
			if r.OnDock("port", func(game.Actor, game.Entity) error { return nil }); register != nil {
				register(r)
			}
		}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Forgetful = true
	t.Cleanup(func() {
		if err := w.Close(); err != nil || len(w.Reports) > 0 {
			t.Errorf("closing: %v; reports: %+v", err, w.Reports)
		}
	})
	return world{w, t}
}

func (w world) spawn(name string, x, y int) (id game.ID) {
	w.t.Helper()
	w.ok(w.Do("sol", func(z game.Zone) error {
		e, err := z.Spawn(lookup(z, name), z.Point(x, y))
		if err == nil {
			id = e.ID()
		}
		return err
	}))
	return id
}

// with runs f on a thing in sol. The actor is good only for its entity's methods if the thing is no actor.
func (w world) with(id game.ID, f func(game.Actor)) {
	w.t.Helper()
	w.ok(w.Do("sol", func(z game.Zone) error {
		e, _ := z.Find(id)
		f(game.Actor{Entity: e})
		return nil
	}))
}

func (w world) ref(p *scenario.Player, name string) uint32 {
	w.t.Helper()
	t, ok := p.Nearest(name)
	if !ok {
		w.t.Fatalf("%s sees no %s", p.Name, name)
	}
	return t.Ref
}

func sees(p *scenario.Player, name string) bool {
	_, ok := p.Nearest(name)
	return ok
}

// apart returns how many units lie between a player and a contact.
func apart(p *scenario.Player, ref uint32) float64 {
	return float64(p.Point(ref).Distance(p.Point(p.Enter.You))) / flight.Unit
}

func flyTo(x, y int64) wire.Fly { return wire.Fly{Order: wire.OrderTo, To: flight.Units(x, y)} }

// paths runs for a time, and counts how often a contact's path was replaced. each runs after every tick.
func (w world) paths(p *scenario.Player, ref uint32, span time.Duration, each func()) (n int) {
	w.t.Helper()
	for ; span > 0; span -= 40 * time.Millisecond {
		before := p.Contacts[ref].Path
		if w.ok(w.Tick()); p.Contacts[ref].Path != before {
			n++
		}
		each()
	}
	return n
}

func onePixel(t testing.TB) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}
