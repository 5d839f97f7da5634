//go:build !js

package cluster

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// maxOpening is how many zones start at once. The node's other zones wait for their saves meanwhile.
	maxOpening = 8
	// Letters whose knock was lost are looked for every sweepEvery, and such messages to zones every askEvery.
	sweepEvery = 3 * time.Second
	askEvery   = time.Second / 2
	// A map may move to even the counts once it has been empty for emptyFor.
	emptyFor = 2 * time.Second
	// Zones with players move once the load has been uneven for unevenFor.
	unevenFor = 10 * time.Second
	// A node that cannot reach NATS gives its zones up once others have been able to for deafFor.
	deafFor = 2 * time.Second
)

// place makes the node's zones agree with its leases, finds nodes for zones that have none, and gives zones away.
func (n *Node) place(ctx context.Context, r roster, tenures []world.Tenure) error {
	t, self := &n.tending, n.cfg.ID
	// These are read after the leases, so a copy that is listed and has no lease has not just ended.
	needed, awaited, err := n.needed(ctx)
	if err != nil {
		return err
	}
	here := map[string]bool{}
	tenures = slices.DeleteFunc(tenures, func(held world.Tenure) bool {
		if here[held.Zone] = true; r.leases[held.Zone].node != self {
			n.abandon(held.Zone)
			return true
		}
		return false
	})
	scale := n.weigh(r, tenures)
	absent := slices.DeleteFunc(slices.Sorted(maps.Keys(r.leases)), func(zone string) bool { return r.leases[zone].node != self || here[zone] })
	moves := n.resume(r, absent, needed)
	for _, zone := range slices.Sorted(maps.Keys(needed)) {
		if _, leased := r.leases[zone]; !leased {
			if to := scale.assign(zone); to != 0 {
				moves = append(moves, move{zone, 0, to})
			}
		}
	}
	if len(moves) > 0 {
		if err := n.ledger.move(ctx, moves); err != nil {
			return err
		}
		n.stirAll()
	}
	maps.DeleteFunc(t.giving, func(zone string, _ ID) bool { return r.leases[zone].node != self })
	n.mu.Lock()
	maps.DeleteFunc(n.terms, func(zone string, _ uint64) bool { return r.leases[zone].node != self })
	n.mu.Unlock()
	for _, m := range n.shed(r.member(self), scale, tenures) {
		n.log.Info("a zone moves to another node", "zone", m.zone, "to", r.member(m.to).Name)
		t.giving[m.zone] = m.to
		n.world.Close(m.zone)
	}
	return n.sweep(ctx, awaited)
}

// needed returns the zones that should run, and those for which messages wait.
func (n *Node) needed(ctx context.Context) (needed map[string]bool, awaited []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	copies, err := n.store.Copies(ctx)
	if err == nil {
		awaited, err = n.store.Awaited(ctx)
	}
	g := n.world.Game()
	needed = map[string]bool{sim.Shared: true}
	for _, m := range g.Maps {
		needed[m.Name] = true
	}
	for _, zone := range slices.Concat(copies, awaited, n.wanted()) {
		if sim.Land(g, zone) != nil {
			needed[zone] = true
		}
	}
	return needed, awaited, err
}

// resume acts on the node's leases whose zones are not here. Each has been closed for an heir, has ended, or is to be opened.
func (n *Node) resume(r roster, absent []string, needed map[string]bool) (moves []move) {
	room := maxOpening
	for _, held := range n.world.Tenures() {
		if !held.Settled {
			room--
		}
	}
	// Maps go first.
	for _, zone := range slices.Concat(slices.DeleteFunc(slices.Clone(absent), isCopy), slices.DeleteFunc(absent, func(zone string) bool { return !isCopy(zone) })) {
		l, heir := r.leases[zone], n.tending.giving[zone]
		n.mu.Lock()
		opened := n.terms[zone] == l.term
		n.mu.Unlock()
		switch {
		case opened && !needed[zone] || sim.Land(n.world.Game(), zone) == nil:
			moves = append(moves, move{zone, l.node, 0})
		case opened && heir != 0:
			moves = append(moves, move{zone, l.node, heir})
		case room > 0:
			room--
			delete(n.tending.giving, zone)
			n.mu.Lock()
			n.terms[zone] = l.term
			n.mu.Unlock()
			n.world.Open(zone)
		default:
			signal(n.stir)
		}
	}
	return moves
}

// weigh returns the nodes that can take zones, with the node's own players as they are now.
func (n *Node) weigh(r roster, tenures []world.Tenure) *scale {
	s := &scale{}
	for _, m := range r.members {
		l := &load{id: m.ID, players: m.Players}
		for _, zone := range m.Zones {
			if heir := n.tending.giving[zone]; heir == 0 || m.ID != n.cfg.ID {
				l.add(zone, 0)
			}
		}
		if m.ID == n.cfg.ID {
			s.own, l.players = l, 0
			for _, held := range tenures {
				l.players += held.Players
			}
		}
		if m.runsZones() && !m.Draining && !m.Deaf && n.tending.beats[m.ID].still < doubtAfter {
			s.able = append(s.able, l)
		}
	}
	for zone, heir := range n.tending.giving {
		if i := slices.IndexFunc(s.able, func(l *load) bool { return l.id == heir }); i >= 0 && r.leases[zone].node == n.cfg.ID {
			s.able[i].add(zone, 0)
		}
	}
	return s
}

// shed returns the zones to close for other nodes.
func (n *Node) shed(self *Member, s *scale, tenures []world.Tenure) []move {
	t := &n.tending
	var movable, idle []world.Tenure
	emptySince := map[string]time.Duration{}
	for _, held := range tenures {
		if !held.Settled || t.giving[held.Zone] != 0 {
			continue
		}
		if movable = append(movable, held); held.Players > 0 {
			continue
		}
		since, was := t.emptySince[held.Zone]
		if !was {
			since = t.clock
		}
		if emptySince[held.Zone] = since; t.clock-since >= emptyFor {
			idle = append(idle, held)
		}
	}
	t.emptySince = emptySince
	heirs := slices.ContainsFunc(s.able, func(l *load) bool { return l != s.own })
	n.drained.Store(self.Draining && (!heirs || len(self.Zones) == 0))
	if !self.Deaf || !heirs {
		t.heardAt = t.clock
	}
	if !s.uneven() {
		t.evenAt = t.clock
	}
	room := maxMoving - len(t.giving)
	switch {
	case !heirs || room <= 0:
		return nil
	case self.Draining || t.clock-t.heardAt >= deafFor:
		return s.empty(movable, room)
	case self.Deaf:
		return nil
	case t.clock-t.evenAt >= unevenFor:
		t.evenAt = t.clock
		return s.relieve(movable, room)
	}
	return s.spread(idle, room)
}

// sweep knocks for what waits in the store, in case the first knock was lost.
func (n *Node) sweep(ctx context.Context, awaited []string) error {
	t := &n.tending
	if t.clock >= t.askAt {
		t.askAt = t.clock + askEvery
		for _, zone := range awaited {
			n.world.Accept(world.Errand{Zone: zone})
		}
	}
	if t.clock < t.sweepAt {
		return nil
	}
	t.sweepAt = t.clock + sweepEvery
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	addressees, err := n.store.Addressees(ctx, n.world.Guests())
	for _, id := range addressees {
		n.world.Accept(world.Errand{Character: id, Input: &sim.Input{Knocks: []sim.ID{id}}})
	}
	return err
}
