//go:build linux

package main

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/swarm"
)

const (
	space = swarm.Space
	// shipsPerPirate sets how many pirates a system has.
	shipsPerPirate = 4
)

const fleet = `[ships]
start = { hull = "dart", devices = ["laser", "rack", "screen"], cargo = { rocket = 50 } }
[combat]
container = "crate"
corpse_time = "20s"
[stat.health]
[stat.shield]
[stat.shield_regen]
[stat.speed]
[stat.turn]
[stat.radar]
[stat.damage]
per_weapon = true
[stat.range]
per_weapon = true
[stat.cooldown]
per_weapon = true
[skill.gunnery]
[item.dart]
hull = { turret = 1, launcher = 1, shield = 1 }
stats = { health = 200, speed = 10, turn = 180, radar = 60 }
[item.laser]
device = "turret"
weapon = true
projectile = "bolt"
stats = { damage = 6, range = 15, cooldown = 1000 }
[item.rack]
device = "launcher"
weapon = true
ammo = "rocket"
missile = "missile"
stats = { damage = 15, range = 25, cooldown = 4000 }
[item.screen]
device = "shield"
stats = { shield = 40, shield_regen = 4 }
[item.rocket]
stack = 50
[item.scrap]
stack = 50
[sheet.dot]
image = "art/dot.png"
cell = 16
[sprite.bolt]
sheet = "dot"
at = [0, 0]
[object.crate]
[creature.missile]
space = { radius = 0, speed = 25, turn = 360, radar = 100 }
[creature.pirate]
ship = { hull = "dart", devices = ["laser"], cargo = { scrap = 3 } }
xp = { gunnery = 10 }
aggro = 25
orbit = 10
wander = 20
respawn = "5s"
`

// systemRadius gives each ship the same room at any load: 1,000 have 400 units.
func systemRadius(ships int) int64 {
	radius := int64(20)
	for radius*radius < int64(ships)*160 {
		radius++
	}
	return radius
}

// berth is where one of a number of ships starts, in a system that is sized for a load.
func berth(ship, of int, l load) grid.Cell {
	at := swarm.Berth(ship, of, systemRadius(l.players)*flight.Unit).Scale(1, flight.Unit)
	return grid.Cell{X: int32(at.X), Y: int32(at.Y)}
}

// spaceGame is one system with the packs that starfield fights with, and pirates all over it.
func spaceGame(l load) map[string]string {
	var system strings.Builder
	fmt.Fprintf(&system, "[system.world]\nradius = %d\nplaces = { start = [0, 0] }\n", systemRadius(l.players))
	pirates := max(l.players/shipsPerPirate, 1)
	for i := range pirates {
		at := berth(i, pirates, l)
		fmt.Fprintf(&system, "[[system.world.thing]]\nid = \"pirate%d\"\nis = \"pirate\"\nat = [%d, %d]\n", i, at.X, at.Y)
	}
	var dot strings.Builder
	_ = png.Encode(&dot, image.NewGray(image.Rect(0, 0, 16, 16))) // A builder takes all that it is given.
	return map[string]string{
		"holm.toml": "title = \"Bench\"\npacks = [\"ships\", \"ai\"]\n", "defs/fleet.toml": fleet, "defs/system.toml": system.String(),
		"art/dot.png": dot.String(),
	}
}

func (b *bench) spaceRows(ctx context.Context) []row {
	t, err := b.try(ctx, native, load{space, b.town})
	if err == nil && t.report == nil {
		err = fmt.Errorf("not every ship got in: %s", t.summary)
	}
	work := fmt.Sprintf("Space: %s ships flying and fighting, on a 40 ms tick", commas(b.town))
	scaling, scalingErr := b.benchmark(ctx, "./internal/sim", "Space", b.benchtime)
	const small, large = "Space small-ms/tick", "Space large-ms/tick"
	return []row{judge(ctx, work, "99% of orders bring the new path within 50 ms", func() (bool, string) {
		r := t.report
		return r.Held && r.Deeds.Shots > 0,
			fmt.Sprintf("%.1f%%, and 99%% within %.1f ms; %.0f contacts on a radar, %s shots fired, %.2f cores, %s bytes a second to a player",
				r.OnTime, r.Own.P99, r.Contacts, commas(r.Deeds.Shots), r.Server.Cores, commas(int(r.BytesPerSecond)))
	}, err), judge(ctx, "Space: ten times the things, at the same density", "at most 12 times the cost", func() (bool, string) {
		ratio := scaling[large] / scaling[small]
		return ratio <= 12, fmt.Sprintf("%.2f times: %.1f ms a tick against %.2f", ratio, scaling[large], scaling[small])
	}, scalingErr, scaling.need(small, large))}
}
