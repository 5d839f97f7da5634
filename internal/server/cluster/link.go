//go:build !js

package cluster

import (
	"context"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// A link is a node as its world sees it: [world.Peers], and the one [world.Gateway] of its zones.
type link struct{ *Node }

func (l link) Outlet(_ *content.Game, zone *content.Map) world.Outlet {
	f := &feed{node: l.Node, zone: zone.Name, visitors: map[sim.Link]*visitor{}}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.feeds[zone.Name] = f
	return f
}

func (l link) Carry(seat *world.Seat) world.Carrier {
	return &carrier{front: &l.front, seat: seat, rank: l.wall.Load()}
}

func (l link) Opened(zone string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running[zone] = l.terms[zone]
	l.tellSoon(false)
}

func (l link) Closed(zone string) {
	l.mu.Lock()
	f := l.feeds[zone]
	delete(l.feeds, zone)
	delete(l.running, zone)
	l.tellSoon(false)
	l.mu.Unlock()
	if f != nil {
		f.close()
	}
}

func (l link) Changed() { signal(l.stir) }

func (l link) Forward(e world.Errand) {
	if !l.forward(e) {
		l.turnBack(e)
	}
}

func (l link) Inbox(ctx context.Context, zone string) ([]sim.Message, error) {
	return l.store.InboxOf(ctx, zone)
}

// A leasedStore claims only zones that its node has leased. A node may have stood still since it read the roster.
type leasedStore struct {
	world.Store
	node *Node
}

// Claim asks before, so as not to disturb the zone's owner, and after, so that any later owner has a later epoch.
func (s leasedStore) Claim(ctx context.Context, zone string) (lease world.Lease, err error) {
	if err = s.node.ledger.holds(ctx, s.node.cfg.ID, zone); err == nil {
		lease, err = s.Store.Claim(ctx, zone)
	}
	if err == nil {
		err = s.node.ledger.holds(ctx, s.node.cfg.ID, zone)
	}
	return lease, err
}
