//go:build !js

package cluster

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// Every node tells every node its status each statusEvery. One that has not for quietAfter is not believed.
	statusEvery = time.Second
	quietAfter  = 3 * time.Second
)

// A status is what a node says of itself.
type status struct {
	World   bool   `json:"world,omitempty"`
	Content string `json:"content"`
	// Zones holds the lease's term for each zone that runs there.
	Zones map[string]uint64 `json:"zones,omitempty"`
	// Wants are private copies that its players wait for.
	Wants []string `json:"wants,omitempty"`
	// Stir means that it has changed the roster.
	Stir bool `json:"stir,omitempty"`
}

type peer struct {
	id ID
	status
	heardAt time.Duration
	// listed means that it was in the roster when that was last read.
	listed  bool
	errands []byte
}

// peers is what a node knows of the nodes, itself among them.
type peers struct {
	all   []*peer
	wants []string
	// These are when the status is next due, and the feeds' next pulse.
	statusAt, feedsAt time.Duration
	stir              bool
	// echoAt is when the node last heard itself.
	echoAt time.Duration
}

// peer returns a node's entry, and makes it if it is new. The caller holds the lock.
func (n *Node) peer(id ID) *peer {
	if i := slices.IndexFunc(n.peers.all, func(p *peer) bool { return p.id == id }); i >= 0 {
		return n.peers.all[i]
	}
	p := &peer{id: id, heardAt: n.now()}
	n.peers.all = append(n.peers.all, p)
	n.tellSoon(false)
	return p
}

// meet takes the roster's word on who there is. One that it lacks is kept while it is heard, as a gateway needs no database to go on.
func (n *Node) meet(members []Member) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.peers.all {
		p.listed = false
	}
	n.peer(n.cfg.ID).listed = true
	for _, m := range members {
		n.peer(m.ID).listed = true
	}
	n.peers.all = slices.DeleteFunc(n.peers.all, func(p *peer) bool { return !p.listed && n.now()-p.heardAt > giveUpAfter })
}

func (n *Node) believes(p *peer) bool {
	return n.now()-p.heardAt <= quietAfter && p.Content == n.content.digest
}

// owner returns the node that runs a zone under the latest lease, or 0.
func (n *Node) owner(zone string) (id ID, term uint64) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if p := n.ownerOf(zone); p != nil {
		return p.id, p.Zones[zone]
	}
	return 0, 0
}

func (n *Node) ownerOf(zone string) (owner *peer) {
	var latest uint64
	for _, p := range n.peers.all {
		if term := p.Zones[zone]; term > latest && n.believes(p) {
			owner, latest = p, term
		}
	}
	return owner
}

func (n *Node) deaf() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.now()-n.peers.echoAt > quietAfter
}

// tellSoon has the next pulse send the status. The caller holds the lock.
func (n *Node) tellSoon(stir bool) {
	n.peers.statusAt, n.peers.stir = 0, n.peers.stir || stir
	signal(n.wake)
}

// stirAll has every node read the roster again.
func (n *Node) stirAll() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.tellSoon(true)
	signal(n.stir)
}

func (n *Node) want(copies []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Equal(copies, n.peers.wants) {
		n.peers.wants = copies
		n.tellSoon(false)
	}
}

// wanted returns the private copies that any gateway waits for.
func (n *Node) wanted() (copies []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.peers.all {
		if n.believes(p) {
			copies = append(copies, p.Wants...)
		}
	}
	return copies
}

func (n *Node) pulsePeers() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.peers.all {
		n.sendErrands(p)
	}
	if n.now() < n.peers.statusAt {
		return
	}
	data, _ := json.Marshal(status{n.has(RoleWorld), n.content.digest, n.running, n.peers.wants, n.peers.stir}) // it is plain data
	n.peers.statusAt, n.peers.stir = n.now()+statusEvery, false
	for _, p := range n.peers.all {
		n.cfg.Bus.Send(p.id, append(n.packet(kindStatus, len(data)), data...))
	}
}

func (n *Node) takeStatus(from ID, r *reader) {
	var s status
	if json.Unmarshal(r.rest, &s) != nil {
		r.fail()
		return
	}
	n.mu.Lock()
	p := n.peer(from)
	if from == n.cfg.ID {
		n.peers.echoAt = n.now()
	}
	if s.Stir && from != n.cfg.ID || len(s.Wants) > 0 && !slices.Equal(s.Wants, p.Wants) && n.has(RoleWorld) {
		signal(n.stir)
	}
	n.front.rerouted = n.front.rerouted || !maps.Equal(s.Zones, p.Zones) || !n.believes(p)
	p.status, p.heardAt = s, n.now()
	// This is how a node that is cut off from the database learns that it has lost a zone.
	var lost []string
	for zone, term := range n.running {
		if s.Zones[zone] > term && from != n.cfg.ID {
			lost = append(lost, zone)
		}
	}
	n.mu.Unlock()
	slices.Sort(lost)
	for _, zone := range lost {
		n.abandon(zone)
	}
}

func (n *Node) abandon(zone string) {
	n.log.Warn("this node has lost a zone's lease, and stops running it", "zone", zone)
	n.world.Abandon(zone)
}

// forward reports whether the errand is on its way to any node.
func (n *Node) forward(e world.Errand) (sent bool) {
	data, err := json.Marshal(e)
	if err != nil {
		n.log.Error("a message could not be sent to other nodes", "error", err)
		return false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	owner := n.ownerOf(e.Zone)
	for _, p := range n.peers.all {
		concerned := p == owner || e.Answer != nil || e.Zone == "" && p.World
		if !concerned || p.id == n.cfg.ID {
			continue
		}
		if len(p.errands)+len(data) > maxPiece {
			n.sendErrands(p)
		}
		p.errands, sent = appendBytes(p.errands, data), true
		signal(n.wake)
	}
	if owner == nil && e.Zone != "" && e.Input == nil {
		signal(n.stir) // it may be a private copy that has yet to start
	}
	return sent
}

// turnBack has the requests of an errand that reached no zone made again, so that they outlast the zone's move.
func (n *Node) turnBack(e world.Errand) {
	if e.Input == nil {
		return
	}
	for _, r := range e.Input.Requests {
		if again := (world.Errand{Answer: &sim.Answer{Number: r.Number, Again: true}}); !n.world.Accept(again) {
			n.forward(again)
		}
	}
}

func (n *Node) sendErrands(p *peer) {
	if len(p.errands) > 0 {
		n.cfg.Bus.Send(p.id, append(n.packet(kindErrands, len(p.errands)), p.errands...))
		p.errands = nil
	}
}

func (n *Node) takeErrands(r *reader) {
	for len(r.rest) > 0 {
		var e world.Errand
		if json.Unmarshal(r.bytes(), &e) != nil {
			r.fail()
			return
		}
		if !n.world.Accept(e) {
			n.turnBack(e)
		}
	}
}

// Announce sends up to 256 KB to the [Config.Hear] of every other node, at most once. It does not block.
func (n *Node) Announce(topic string, data []byte) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.peers.all {
		if p.id != n.cfg.ID {
			n.cfg.Bus.Send(p.id, append(appendBytes(n.packet(kindNews, len(topic)+len(data)+1), topic), data...))
		}
	}
}
