//go:build !js

package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestCoinsOutlastAnyMixOfFaults(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dice := rand.New(rand.NewPCG(seed, 0))
			r, g1, g2 := standard(t)
			players := []*player{g1.join(1), g2.join(2), g1.join(3), g2.join(4)}
			loss := []int{0, 2, 10}[seed%3]
			r.lose = func(_, _ *box, _ []byte) bool { return dice.IntN(100) < loss }
			heal := func(b *box) { b.frozen, b.noNATS, b.noDB = false, false, false }
			for range 5 {
				b := r.nodes[dice.IntN(len(r.nodes))]
				*[]*bool{&b.frozen, &b.noNATS, &b.noDB}[dice.IntN(3)] = true
				for range 1 + dice.IntN(30) {
					p := players[dice.IntN(len(players))]
					if dice.IntN(3) == 0 {
						p.do("/go %s", []string{"town", "cave", "wood", "den"}[dice.IntN(4)])
					} else {
						p.do("/%s %d", []string{"pay", "bank"}[dice.IntN(2)], 1+dice.IntN(len(players)))
					}
					r.run(300 * time.Millisecond)
				}
				heal(b)
				r.run(time.Duration(dice.IntN(3)) * time.Second)
			}
			loss = 0
			whole := func() bool {
				coins := 0
				for _, p := range players {
					coins += p.coins
				}
				return coins == len(players)*purse && !slices.ContainsFunc(players, func(p *player) bool { return len(p.pending) > 0 || p.bye != nil })
			}
			r.until("every command is answered, and all coins are there", 20*time.Second, whole)
			if r.run(8 * time.Second); !whole() {
				t.Errorf("the players are %v", players)
			}
			r.audit()
		})
	}
}
