//go:build !js

// Package cluster spreads one world over several processes, its nodes.
//
// The database says who the nodes are and which of them has each zone, and a zone's
// epoch keeps any other from saving it. NATS only carries packets, and may lose any.
//
// A node's work is four steps: [Node.Receive] and [Node.Pulse] for packets, and
// [Node.Renew] and [Node.Tend] for the database. None starts a goroutine or reads a
// clock. [Node.Run] drives them and the world; a test can call them itself.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/wire"
)

// protocol rises whenever nodes of two builds could misread each other.
const protocol = 1

// An ID names one run of one node. It is above 0, and fits an int64.
type ID uint64

// NewID returns an id that no other node has.
func NewID() ID { return ID(rand.Uint64()>>1 | 1) }

// A Bus carries packets between nodes, also from a node to itself. It may lose any, and
// keeps the order of the rest from one node to another.
type Bus interface {
	// Send keeps the packet. It is called from any goroutine, and must not block or call the node.
	Send(to ID, packet []byte)
}

// Config is what a node is made of.
type Config struct {
	ID ID
	// Name is what operators call the node.
	Name  string
	Roles []string
	Save  *db.DB
	Bus   Bus
	// World is as for a single server. Its Gateways are given the output of zones on all nodes.
	World world.Config
	// Reload puts content in force in [Node.World]. If nil it is [world.World.Reload].
	Reload func(context.Context, *content.Game) error
	// Hear takes what other nodes [Node.Announce]. It must not block, and may be nil.
	Hear func(topic string, data []byte)
	// Version lets a test be another build.
	Version string
}

// A Node is one process's part in a cluster.
type Node struct {
	cfg    Config
	log    *slog.Logger
	world  *world.World
	ledger ledger
	store  *store.Store
	front  front
	// poll reads a gateway's players.
	poll func()
	// tending belongs to whoever calls Tend.
	tending tending

	// wake asks for a Pulse soon, and stir for a Tend.
	wake, stir chan struct{}
	// clock is the time that pulses have counted, and wall the last one's, in nanoseconds since 1970.
	clock, wall atomic.Int64
	// joined is set while it is in the roster, and drained once it is being drained and has no zone that another could take.
	joined, draining, drained atomic.Bool
	// inForce is the last edition that the whole cluster is known to have taken up.
	inForce atomic.Int64

	// mu may be taken under the front's lock, and no other under it.
	mu      sync.Mutex
	content edition
	// offered is content that this node has asked the cluster to take up.
	offered edition
	// terms holds the lease of each zone that has been opened here, and feeds those of them that have output.
	terms map[string]uint64
	feeds map[string]*feed
	// running holds the terms of the zones that run now.
	running map[string]uint64
	peers   peers
}

// New makes a node that has yet to join, and its world.
func New(ctx context.Context, cfg Config) (*Node, error) {
	cfg.Version = cmp.Or(cfg.Version, fmt.Sprintf("%d.%d", protocol, wire.Version))
	n := &Node{
		cfg: cfg, log: cmp.Or(cfg.World.Log, slog.New(slog.DiscardHandler)), ledger: ledger{cfg.Save}, store: store.New(cfg.Save),
		wake: make(chan struct{}, 1), stir: make(chan struct{}, 1),
		content: editionOf(cfg.World.Game), terms: map[string]uint64{}, feeds: map[string]*feed{}, running: map[string]uint64{},
		tending: tending{beats: map[ID]*pulse{}, giving: map[string]ID{}, emptySince: map[string]time.Duration{}},
	}
	n.front = front{node: n, routes: map[string]*route{}}
	if n.has(RoleGateway) {
		n.front.gateways, n.poll = cfg.World.Gateways, cfg.World.Poll
	}
	cfg.World.Peers, cfg.World.Gateways, cfg.World.Poll = link{n}, []world.Gateway{link{n}}, nil
	cfg.World.Store = leasedStore{cfg.World.Store, n}
	var err error
	if n.world, err = world.New(ctx, cfg.World); err != nil {
		return nil, err
	}
	if n.cfg.Reload == nil {
		n.cfg.Reload = n.world.Reload
	}
	n.front.renew(cfg.World.Game)
	return n, nil
}

// World returns the node's world. Its seats and messages reach zones on any node.
func (n *Node) World() *world.World { return n.world }

// Ready reports whether the node is a member that hears the others, and is not being drained.
func (n *Node) Ready() bool { return n.joined.Load() && !n.draining.Load() && !n.deaf() }

func (n *Node) has(role string) bool { return slices.Contains(n.cfg.Roles, role) }

func (n *Node) now() time.Duration { return time.Duration(n.clock.Load()) }

// maxStride is the most time that one pulse counts, so that a node which stood still does not blame the others.
const maxStride = 500 * time.Millisecond

// Pulse sends what waits, writes to the players, and notices silence. Call it after
// receiving, and ten times a second on a gateway or a world node. One goroutine calls it and Receive.
func (n *Node) Pulse(now time.Time) {
	if last := n.wall.Swap(now.UnixNano()); last != 0 {
		n.clock.Add(min(max(now.UnixNano()-last, 0), int64(maxStride)))
	}
	n.front.pulse()
	n.pulseFeeds()
	n.pulsePeers()
}

// Receive takes a packet, and keeps it.
func (n *Node) Receive(packet []byte) {
	r := &reader{rest: packet}
	kind, from := kind(r.byte()), ID(r.uint())
	switch kind {
	case kindStatus:
		n.takeStatus(from, r)
	case kindErrands:
		n.takeErrands(r)
	case kindNews:
		if topic := r.text(); !r.bad && n.cfg.Hear != nil {
			n.cfg.Hear(topic, r.rest)
		}
	case kindUp:
		n.takeUp(r.header(from), r)
	case kindDown:
		n.front.takeDown(r.header(from), r)
	case kindReset:
		n.front.takeReset(r.header(from))
	default:
		r.bad = true
	}
	if r.bad {
		n.log.Debug("a packet from NATS could not be read", "bytes", len(packet))
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
