//go:build !js

package simulator

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/gateway"
)

// spans are how many steps a cluster's fault may last. A lease lasts 20, and a gateway waits 120 for a zone.
var spans = []int{1, 3, 8, 14, 22, 30, 30, 45, 130}

// clusterOdds are chances in a thousand. loss applies to each packet, and the rest to each step.
type clusterOdds struct{ kill, freeze, cut, outage, drain, reload, loss int }

// A fleet is a run's cluster: two world nodes and two gateways, their NATS, and their ways to the database.
type fleet struct {
	run      *run
	odds     clusterOdds
	machines []*machine
	// editions are two contents that reloads switch between. The first is the cluster's.
	editions [2]*content.Game
	lastID   cluster.ID
	// NATS and the database are down before these steps.
	natsAt, databaseAt int
}

func newFleet(r *run, other *content.Game) *fleet {
	f := &fleet{run: r, editions: [2]*content.Game{r.game, other}}
	if r.fixedCluster != nil {
		f.odds = *r.fixedCluster
	} else if r.script == nil {
		f.odds = clusterOdds{
			kill: pick(r, []int{0, 10, 20}), freeze: pick(r, []int{0, 10, 30}), cut: pick(r, []int{0, 20, 40}), outage: pick(r, []int{0, 0, 15}),
			drain: pick(r, []int{0, 20}), reload: pick(r, []int{0, 0, 15}), loss: pick(r, []int{0, 0, 10, 50}),
		}
	}
	for _, name := range []string{"w1", "w2"} {
		f.machines = append(f.machines, &machine{fleet: f, name: name, role: cluster.RoleWorld})
	}
	for _, name := range []string{"g1", "g2"} {
		f.machines = append(f.machines, &machine{fleet: f, name: name, role: cluster.RoleGateway})
	}
	return f
}

func (f *fleet) save() *db.DB { return &db.DB{Read: f.run.save, Write: f.run.save} }

// serving returns the lives of the nodes that have a role, and have joined.
func (f *fleet) serving(role string) (lives []*life) {
	for _, m := range f.machines {
		if m.role == role && m.life != nil && m.life.serving {
			lives = append(lives, m.life)
		}
	}
	return lives
}

// door returns a gateway for a bot, or nil.
func (f *fleet) door() *gateway.Gateway {
	if l := pick(f.run, f.serving(cluster.RoleGateway)); l != nil {
		return l.gateway
	}
	return nil
}

// before reports whether a fault that lasts until a step is still on.
func (f *fleet) before(step int) bool { return !f.run.calm && f.run.step < step }

// advance is one step of every machine. A slow disk calls it from within one machine's work.
func (f *fleet) advance() {
	r := f.run
	f.disturb()
	for _, l := range f.serving(cluster.RoleGateway) {
		l.gateway.Heartbeat(r.now())
	}
	r.letBotsLive()
	for _, work := range []func(*machine){(*machine).talk, (*machine).work, (*machine).talk} {
		for _, m := range f.machines {
			if !f.before(m.wakeAt) {
				work(m)
			}
		}
	}
	r.listen()
}

// disturb rolls for the faults that only a cluster has.
func (f *fleet) disturb() {
	r := f.run
	until := func() int { return r.step + pick(r, spans) }
	if r.inject("outages of NATS", f.odds.outage) {
		f.natsAt = until()
	}
	if r.inject("outages of the database", f.odds.outage) {
		f.databaseAt = until()
	}
	m := pick(r, f.machines)
	if m.life == nil || !m.life.serving {
		return
	}
	switch runsZones := m.role == cluster.RoleWorld; {
	case r.inject("killed "+m.role+" nodes", f.odds.kill):
		m.kill(until())
	case runsZones && r.inject("frozen nodes", 2*f.odds.freeze):
		m.wakeAt = until()
	case r.inject("nodes cut off from NATS", f.odds.cut):
		m.natsAt = until()
	case r.inject("nodes cut off from the database", f.odds.cut):
		m.databaseAt = until()
	case runsZones && r.inject("drained nodes", 2*f.odds.drain):
		if cluster.Drain(r.ctx, f.save(), m.name) == nil {
			m.life.endAt = until()
		}
	case !f.before(m.wakeAt) && r.inject("reloads of a cluster", f.odds.reload):
		_, err := m.life.node.Offer(m.life.reach(), f.editions[1])
		if r.expect(err); err == nil {
			slices.Reverse(f.editions[:])
		}
	}
}

// runners returns the machines that run a zone.
func (f *fleet) runners(zone string) (all []*machine) {
	for _, l := range f.serving(cluster.RoleWorld) {
		for _, t := range l.node.World().Tenures() {
			if t.Zone == zone && t.Settled {
				all = append(all, l.machine)
			}
		}
	}
	return all
}

// unsettled returns how the cluster is not yet whole.
func (f *fleet) unsettled() error {
	for _, m := range f.machines {
		if m.life == nil || !m.life.node.Ready() {
			return fmt.Errorf("the node %s is not ready", m.name)
		}
	}
	for _, land := range f.run.game.Maps {
		if n := len(f.runners(land.Name)); n != 1 {
			return fmt.Errorf("%d nodes run %s", n, land.Name)
		}
	}
	return nil
}

func (f *fleet) down() {
	for _, m := range f.machines {
		m.kill(0)
	}
}
