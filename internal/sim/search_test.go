//go:build !js

package sim_test

import (
	"reflect"
	"testing"

	"github.com/holm-engine/holm/game"
)

func TestSearchesForAWalledInPlayerStayUnderTheCap(t *testing.T) {
	const perTick = 8192
	var wall game.Tile
	w := start(t, func(r *game.Registry) { wall = r.Tile("wall") })
	ada := w.join("ada")
	w.teleport(ada, 56, 4)
	// left follows the zone's count of the cells that its tick may still search.
	var left reflect.Value
	w.ok(ada.Do(func(a game.Actor) error {
		z := a.Zone()
		left = reflect.ValueOf(z).FieldByName("z").Elem().FieldByName("searchLeft")
		for d := range game.Dir(8) {
			w.ok(z.SetTile(a.Place().Step(d), "ground", wall))
		}
		for i := range 500 {
			hen, err := z.Spawn(lookup(z, "hen"), z.Cell(54+i%4/2*4, 2+i%5, 0))
			w.ok(err)
			// Followers share a search, but each walker has its own.
			if chaser, _ := hen.Actor(); i%2 == 0 {
				chaser.Follow(a.Entity, 0)
			} else {
				chaser.WalkTo(a.Place())
			}
		}
		return nil
	}))
	var most int64
	for range 30 {
		w.ok(w.Tick())
		most = max(most, perTick-left.Int())
	}
	if most > perTick || most < perTick/2 {
		t.Errorf("the busiest tick searched %d cells; want it near the cap of %d, and not over", most, perTick)
	}
}
