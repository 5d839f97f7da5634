//go:build !js

package simulator

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

func TestPlayGoesOnWithinTenSecondsAfterAFaultOfAWorldNode(t *testing.T) {
	t.Parallel()
	const forever, within = 1 << 30, 10 * time.Second
	for name, strike := range map[string]func(*machine){
		"killed":                    func(m *machine) { m.kill(forever) },
		"frozen":                    func(m *machine) { m.wakeAt = forever },
		"cut off from the database": func(m *machine) { m.databaseAt = forever },
		"cut off from NATS":         func(m *machine) { m.natsAt = forever },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := simulator(t).play(t, plan{cluster: true, steps: forever, script: func(r *run) bool {
				if !r.await(time.Minute, func() bool { return r.unsettled() == nil }) {
					r.fail(r.unsettled())
					return false
				}
				ada := r.bots[0]
				conn := ada.conn
				strike(r.fleet.runners("town")[0])
				ada.say("/" + markCommand + " 1")
				// A node with no database still acknowledges commands, and they end with it.
				for n := 0; ada.marked == 0 && n < int(within/stepTime); n++ {
					if r.turn(); len(ada.pending) == 0 && ada.marked == 0 {
						ada.say(fmt.Sprint("/", markCommand, " ", n+2))
					}
				}
				if ada.marked == 0 || ada.conn != conn {
					t.Errorf("after %v Ada has been shown the mark %d; she kept her connection: %v", within, ada.marked, ada.conn == conn)
				}
				return false
			}})
			if result.Err != nil {
				t.Error(result.Err)
			}
		})
	}
}

func TestAClusterWithNoFenceIsCaught(t *testing.T) {
	t.Parallel()
	s := simulator(t)
	for seed := range uint64(200) {
		p := plan{seed: seed, steps: 60, cluster: true, fixed: &odds{travel: 100}, fixedCluster: &clusterOdds{freeze: 100}}
		epochs := map[string]uint64{}
		p.between = func(s world.Store) world.Store { return unfenced{s, epochs} }
		if err := s.play(t, p).Err; err != nil && strings.Contains(err.Error(), "two places") {
			t.Log(err)
			if p.between = nil; s.play(t, p).Err != nil {
				t.Error("the seed fails without the bug too")
			}
			return
		}
	}
	t.Error("no seed failed")
}

// unfenced lets a node commit a zone that another has claimed since.
type unfenced struct {
	world.Store
	epochs map[string]uint64
}

func (s unfenced) Claim(ctx context.Context, zone string) (world.Lease, error) {
	lease, err := s.Store.Claim(ctx, zone)
	s.epochs[zone] = max(s.epochs[zone], lease.Epoch)
	return lease, err
}

func (s unfenced) Commit(ctx context.Context, ticks []*sim.Changes) error {
	err := s.Store.Commit(ctx, ticks)
	if !errors.Is(err, world.ErrSuperseded) {
		return err
	}
	for _, c := range ticks {
		c.Epoch = s.epochs[c.Zone]
	}
	return s.Store.Commit(ctx, ticks)
}
