//go:build !js

package stage

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
)

// Pilots start at (0, 0) in a dart, which has 100 health and a shield of 20, and flies 50 units a second.
const space = `
[system.sol]
places = { start = [0, 0], gate = [100, 0] }
[system.vega]
position = [10, 0]
places = { gate = [-100, 0] }
[system.rigel]
position = [10, 10]
places = { gate = [0, 100] }

[combat]
hit_chance = 100
critical_chance = 0
spread = 0
rest_regen = 0
fight_back = false
container = "crate"
lose = "bag"
[ships]
start = { hull = "dart" }

[stat.health]
[stat.shield]
[stat.speed]
[stat.turn]
[stat.radar]
[stat.damage]
per_weapon = true
[stat.range]
per_weapon = true

[creature.pilot]
health = 10
[object.crate]
[item.dart]
hull = { turret = 1 }
stats = { health = 90, shield = 20, speed = 50, turn = 720, radar = 60 }
[item.laser]
device = "turret"
weapon = true
stats = { damage = 50, range = 15 }
`

// Space starts the systems sol, vega and rigel, with ships and some more packs. A player who types /hit 5 takes that
// much damage. A file named defs/base.toml adds to the systems' own. The ledger is checked when the test ends.
func Space(t *testing.T, packs []string, cfg holmtest.Config, files ...map[string]string) World {
	t.Helper()
	cfg.Game = fstest.MapFS{
		"holm.toml": {Data: fmt.Appendf(nil, "packs = [\"%s\", \"ships\"]\nstart = \"sol:start\"\n[player]\nlooks = [\"pilot\"]", strings.Join(packs, `", "`))},
	}
	cfg.Files = map[string]string{}
	for _, more := range files {
		maps.Copy(cfg.Files, more)
	}
	cfg.Files["defs/base.toml"] = space + cfg.Files["defs/base.toml"]
	cfg.Extra = append(cfg.Extra, game.Pack{Name: "stage", Register: func(r *game.Registry) {
		fights := combat.From(r)
		r.Command("hit", func(a game.Actor, amount string) error {
			hit := combat.Hit{Victim: a}
			_, _ = fmt.Sscan(amount, &hit.Amount) // anything else is 0
			return fights.Damage(hit)
		})
	}})
	g := World{holmtest.New(t, cfg), t, cfg.Files}
	t.Cleanup(g.WantBalanced)
	return g
}

// Until lets time pass until something holds, for up to a minute.
func (w World) Until(what string, holds func() bool) {
	w.T.Helper()
	for waited := time.Duration(0); !holds(); waited += 200 * time.Millisecond {
		if waited > time.Minute {
			w.T.Fatalf("a minute has passed, and still not: %s", what)
		}
		w.Run(200 * time.Millisecond)
	}
}

// Want checks a value.
func Want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, not %v", what, got, wanted)
	}
}

// Ask returns what a handler finds out about a player.
func Ask[T any](p *holmtest.Player, f func(a game.Actor) T) (answer T) {
	p.Exec(func(a game.Actor) error { answer = f(a); return nil })
	return answer
}
