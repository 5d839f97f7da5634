//go:build !js

package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/store"
)

const (
	// A node renews its lease, and reads the roster, every renewEvery.
	renewEvery = time.Second
	// One whose beat has stood still for doubtAfter is given no zone, and after leaseLasts it is evicted.
	doubtAfter = 2500 * time.Millisecond
	leaseLasts = 5 * time.Second
	// maxGap is the most time that counts between two readings.
	maxGap = 1500 * time.Millisecond
)

// A Refusal is why a node cannot be part of a cluster. Trying again does not help.
type Refusal struct{ Node, Why string }

func (r Refusal) Error() string {
	return fmt.Sprintf("the node %q is refused: %s", r.Node, r.Why)
}

// tending is what a node remembers between readings of the roster.
type tending struct {
	// clock is the time that readings have counted, and last when the last was.
	clock time.Duration
	last  time.Time
	beats map[ID]*pulse
	// edition is the one that the node runs, or 0 until it has joined.
	edition int64
	// renamer has last been used for the edition renamed.
	renamer *store.Store
	renamed int64

	// giving holds the heirs of the zones that are closing.
	giving map[string]ID
	// These are on the clock.
	emptySince                      map[string]time.Duration
	evenAt, heardAt, sweepAt, askAt time.Duration
}

// A pulse is a node's beat as another has seen it. So no two machines' clocks are ever compared.
type pulse struct {
	beat  int64
	still time.Duration
	// rose means that the node has been seen to live.
	rose bool
}

func (t *tending) observe(self ID, members []Member, now time.Time) {
	gap := min(max(now.Sub(t.last), 0), maxGap)
	t.clock, t.last = t.clock+gap, now
	beats := map[ID]*pulse{}
	for _, m := range members {
		p := t.beats[m.ID]
		switch {
		case p == nil:
			p = &pulse{beat: m.Beat}
		case p.beat != m.Beat:
			*p = pulse{beat: m.Beat, rose: true}
		default:
			p.still += gap
		}
		beats[m.ID] = p
	}
	t.beats = beats
	// If its own beat does not get through, the fault may be the database's.
	if own := beats[self]; own != nil && own.still > doubtAfter {
		for id, p := range beats {
			if id != self {
				p.still = 0
			}
		}
	}
}

// Renew keeps the node's leases. Call it every second, whatever else the node is doing.
func (n *Node) Renew(ctx context.Context) error {
	players := 0
	for _, t := range n.world.Tenures() {
		players += t.Players
	}
	return n.ledger.beat(ctx, n.cfg.ID, players, n.deaf())
}

// Tend reads the roster and takes the next step that it calls for: joining, evicting the dead,
// reloading, or moving zones. Call it at least every second, from one goroutine. Any error but a [Refusal] may pass.
func (n *Node) Tend(ctx context.Context, now time.Time) error {
	t := &n.tending
	// A zone that ends during the reading must not be taken for one that has yet to start.
	tenures := n.world.Tenures()
	r, err := n.ledger.read(ctx, n.has(RoleWorld))
	if err != nil {
		clear(t.beats)
		return err
	}
	t.observe(n.cfg.ID, r.members, now)
	for _, m := range r.members {
		if m.ID != n.cfg.ID && t.beats[m.ID].still >= leaseLasts {
			return n.evict(ctx, m)
		}
	}
	self := r.member(n.cfg.ID)
	if n.joined.Store(self != nil); self == nil {
		for _, held := range tenures {
			n.abandon(held.Zone)
		}
		return n.join(ctx, r)
	}
	n.meet(r.members)
	if self.Draining && !n.draining.Swap(true) {
		n.log.Info("this node is being drained")
	}
	switch {
	case self.edition != r.edition:
		return n.takeUpEdition(ctx, r)
	case !r.settled:
		return n.settle(ctx, r)
	}
	if n.inForce.Store(r.edition); !n.has(RoleWorld) {
		return nil
	}
	return n.place(ctx, r, tenures)
}

func (n *Node) evict(ctx context.Context, m Member) error {
	done, err := n.ledger.evict(ctx, m)
	if done && err == nil {
		n.log.Warn("a node has stopped answering, and is out of the cluster", "node", m.Name)
		n.stirAll()
	}
	return err
}

// obstacle returns a member beside which the node cannot run.
func (n *Node) obstacle(members []Member, digest string) *Member {
	own := n.edition().digest
	for _, clashes := range []func(Member) bool{
		func(m Member) bool { return m.Version != n.cfg.Version },
		func(m Member) bool { return m.Name == n.cfg.Name },
		func(Member) bool { return digest != own },
	} {
		if i := slices.IndexFunc(members, clashes); i >= 0 {
			return &members[i]
		}
	}
	return nil
}

// join enters the node in the roster. It is refused only for a member that is seen to live, and waits out one that has died.
func (n *Node) join(ctx context.Context, r roster) error {
	if n.tending.edition != 0 && r.digest != n.edition().digest {
		// It has missed a reload.
		if err := n.reload(ctx); err != nil {
			return err
		}
	}
	if m := n.obstacle(r.members, r.digest); m != nil {
		if !n.tending.beats[m.ID].rose || n.tending.beats[m.ID].still > doubtAfter {
			return nil
		}
		return n.refuse(ctx, m)
	}
	var members []Member
	var edition int64
	err := n.ledger.change(ctx, askWithin, func(t *turn) {
		if members, t.err = readMembers(t.ctx, t.tx); t.err != nil || n.obstacle(members, t.digest) != nil {
			return
		}
		if len(members) == 0 {
			t.publish(n.edition(), "")
		}
		edition = t.edition
		t.exec(`INSERT INTO cluster_nodes (id, name, roles, version, edition, beat, players, draining, deaf) VALUES ($1, $2, $3, $4, $5, 0, 0, $6, $7)`,
			int64(n.cfg.ID), n.cfg.Name, strings.Join(n.cfg.Roles, ","), n.cfg.Version, edition, n.draining.Load(), n.deaf())
	})
	if err == nil && edition != 0 {
		n.tending.edition = edition
		n.joined.Store(true)
		n.meet(members)
		n.stirAll()
		n.log.Info("this node has joined the cluster", "others", len(members))
	}
	return err
}

func (n *Node) refuse(ctx context.Context, m *Member) error {
	switch {
	case m.Version != n.cfg.Version:
		return Refusal{n.cfg.Name, fmt.Sprintf("it speaks cluster version %s, and the running node %q speaks %s; run the same Holm, or stop every node to change versions",
			n.cfg.Version, m.Name, m.Version)}
	case m.Name == n.cfg.Name:
		return Refusal{n.cfg.Name, "a running node has that name; give this one another with --node"}
	}
	files, err := n.differences(ctx)
	if err != nil {
		return err
	}
	return Refusal{n.cfg.Name, fmt.Sprintf("its content differs from that of the running node %q, in %s; give it the same files, or reload the cluster with these", m.Name, files)}
}
