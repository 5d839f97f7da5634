//go:build !js

package sim_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// frolic has players do anything at all, while the disk stalls and the server crashes.
func frolic(t *testing.T, seed uint64, forgetful bool) (world, []*scenario.Player) {
	dice := rand.New(rand.NewPCG(seed, 0))
	w := start(t, func(r *game.Registry) { bushes(r); dialogue(r); workshop(r) }, "directions = 4", "directions = 8")
	w.Forgetful = forgetful
	var players []*scenario.Player
	for i := range 4 {
		p := w.join(fmt.Sprint("p", i))
		w.give(p, "helm", 1)
		w.give(p, "berry", 12)
		players = append(players, p)
	}
	for range 1500 {
		switch dice.IntN(150) {
		case 0:
			w.ok(w.Crash())
		case 5:
			w.DiskStalled = false
			w.ok(w.Reload(w.Game))
		case 1, 2, 3, 4:
			w.DiskStalled = !w.DiskStalled && dice.IntN(2) == 0
		}
		for _, p := range players {
			play(dice, p)
		}
		w.ok(w.Tick())
	}
	w.DiskStalled = false
	for _, p := range players {
		if !p.Online() {
			p.Login()
		}
	}
	w.ok(w.Run(25 * time.Second))
	return w, players
}

func play(dice *rand.Rand, p *scenario.Player) {
	var item wire.Item
	if p.Bag != nil && len(p.Bag.Items) > 0 {
		item = p.Bag.Items[dice.IntN(len(p.Bag.Items))]
	}
	switch n := dice.IntN(200); {
	case n == 0:
		p.Disconnect(dice.IntN(2) == 0)
	case n == 1 || !p.Online() && n < 40:
		p.Login()
	case n < 5:
		p.Send(wire.GoTo{Cell: []grid.Cell{at(7, 7), at(0, 6), at(0, 1), at(40, 3), at(3, 3)}[dice.IntN(5)]})
	case n < 12:
		p.Send(wire.Step{From: p.Cell(), Dir: grid.Dir(dice.IntN(8))})
	case n < 16:
		p.Send(wire.DropItem{Item: item.ID, Count: dice.Uint32N(4)})
	case n < 22:
		p.Send(wire.MoveItem{Item: item.ID, Slot: dice.Uint32N(6)})
	case n < 24:
		p.Send(wire.UseItem{Item: item.ID})
	case n < 34 && p.Page != nil:
		p.Send(wire.Answer{Page: p.Page.Page, Choice: dice.Uint32N(2)})
	case n < 36 && len(p.Panels["bench"].Widgets) > 0:
		widgets := p.Panels["bench"].Widgets
		p.Send(wire.Press{Panel: "bench", Key: widgets[dice.IntN(len(widgets))].Key})
	case n < 60:
		for _, ref := range slices.Sorted(maps.Keys(p.Things)) {
			if t, _ := p.Thing(ref); ref != p.Enter.You && grid.Eight.Distance(t.Cell, p.Cell()) <= 1 && dice.IntN(8) == 0 {
				p.Send(wire.Turn{Dir: grid.Eight.Toward(p.Cell(), t.Cell)})
				p.Send(wire.Use{Target: ref})
			}
		}
	}
}

// seen describes a player's own chunk without refs, which a crash changes, or creatures, which move.
func seen(w world, p *scenario.Player) []string {
	all := []string{p.Zone(), p.Cell().String(), w.bag(p), fmt.Sprint(p.Skills)}
	for i := range grid.ChunkCells {
		for _, t := range p.At(p.Cell().Chunk().Cell(i)) {
			if _, moves := p.Bodies[t.Ref]; !moves {
				all = append(all, fmt.Sprint(t.Cell, t.Proto, t.Value))
			}
		}
	}
	return all
}

// Whatever happened, the books balance, and what deltas have shown a player is what a crash leaves.
func TestWhatIsShownIsWhatIsSaved(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, players := frolic(t, seed, false)
			var before [][]string
			for _, p := range players {
				before = append(before, seen(w, p))
			}
			w.ok(w.Crash(), w.Run(2*tick))
			for i, p := range players {
				if after := seen(w, p); !slices.Equal(before[i], after) {
					t.Errorf("%s saw\n%v\nand after a crash\n%v", p.Name, before[i], after)
				}
			}
		})
	}
}

// The second world is also rebuilt from its snapshot after every tick.
func TestTheSameInputsGiveTheSameWorld(t *testing.T) {
	for seed := range uint64(4) {
		_, first := frolic(t, seed, false)
		_, second := frolic(t, seed, true)
		sameViews(t, first, second)
	}
}

func sameViews(t *testing.T, first, second []*scenario.Player) {
	for i, p := range first {
		if q := second[i]; !reflect.DeepEqual(p.View, q.View) || p.Received != q.Received {
			t.Errorf("%s was sent %d bytes, and %d in a second run; the views are\n%+v\n%+v", p.Name, p.Received, q.Received, p.View, q.View)
		}
	}
}
