//go:build !js

package ai_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
)

// BenchmarkFight has 16 players and 16 monsters trade blows. A swing's cost includes its share of
// the whole tick, the monsters' decisions, and the test's clients, which all see it.
func BenchmarkFight(b *testing.B) {
	swings := 0
	w := start(b, false, map[string]string{}, `cooldown = "600ms"
[stat.health]
start = 900000000
[creature.troll]
health = 1000000000
aggro = 1`, game.Pack{Name: "count", Register: func(r *game.Registry) {
		combat.From(r).OnHit(func(combat.Hit) error { swings++; return nil })
	}})
	for i := range 16 {
		w.Join(fmt.Sprintf("hero%c", 'a'+i)).Exec(func(a game.Actor) error {
			troll, _ := a.Zone().Lookup("troll")
			at := a.Zone().Cell(6+i%4*5, 6+i/4*5, 0)
			_, err := a.Zone().Spawn(troll, at.Step(game.Right))
			return cmp.Or(err, a.Travel(at))
		})
	}
	w.Run(3 * time.Second)
	swings = 0
	for b.Loop() {
		w.Run(600 * time.Millisecond)
	}
	if swings != 32*b.N {
		b.Fatalf("%d swings in %d rounds; all 32 should fight", swings, b.N)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(swings), "ns/swing")
}
