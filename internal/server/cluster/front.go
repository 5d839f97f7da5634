//go:build !js

package cluster

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A gateway gives a pipe up after zoneLostAfter of silence, and waits retryAfter before the next.
	zoneLostAfter = 2500 * time.Millisecond
	retryAfter    = 100 * time.Millisecond
	// closeAfter is how long a pipe stays open with nobody in it.
	closeAfter = 5 * time.Second
	// Players hear after tellAfter that their zone is out of reach, and are sent to try another gateway after giveUpAfter.
	tellAfter   = 3 * time.Second
	giveUpAfter = 30 * time.Second

	unreachedText = "This land is out of reach just now. Play goes on by itself; nothing that you have seen is lost."
)

// A front is a node's gateway side: its seats, and a route to each zone that has any.
type front struct {
	node     *Node
	gateways []world.Gateway

	// mu is never held while a gateway or a seat is called.
	mu     sync.Mutex
	game   *content.Game
	routes map[string]*route
	// order has the routes in the order of their making.
	order    []*route
	lastPipe uint64

	// The rest belongs to whoever calls Pulse. rerouted means that some zone may have a new node.
	rerouted bool
	part     sim.Part
}

// A route is the gateway's end of its pipes to one zone, one after another.
type route struct {
	pipe
	open bool
	// term is the lease of the node that the pipe leads to.
	term  uint64
	seats map[sim.Link]*carrier
	// entering counts the seats that have yet to be sent Enter.
	entering int
	// usedAt is when it last had a seat, and reachedAt when it was last heard or had none.
	retryAt, usedAt, reachedAt time.Duration
	told                       bool
	// A frame means that the zone has just ticked, so what goes up can gather for two thirds of a tick, until sendAt.
	framed            bool
	gathering, sendAt time.Duration

	// screen belongs to whoever calls Pulse.
	screen screen
}

// A carrier implements [world.Carrier]. The front's lock guards it.
type carrier struct {
	front *front
	seat  *world.Seat
	who   sim.Attach
	rank  int64
	// route is nil before Enter and after Leave.
	route   *route
	entered bool
}

func (c *carrier) Enter(who sim.Attach) {
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.who = who; c.route == nil {
		f.seat(c, f.game.Start.Zone) // it finds out where the character is
		signal(f.node.wake)
	}
}

func (c *carrier) Restand(role, muted string) {
	c.front.mu.Lock()
	defer c.front.mu.Unlock()
	c.who.Role, c.who.Muted = role, muted
	if r := c.route; r != nil && r.open {
		r.out = appendBytes(appendBytes(appendUint(append(r.out, opRestand), c.who.Link), role), muted)
	}
}

// Send drops what comes before Enter, after which a client sends again all that the zone lacks.
func (c *carrier) Send(command sim.Command) {
	c.front.mu.Lock()
	defer c.front.mu.Unlock()
	if r := c.route; r != nil && c.entered {
		command.Link = c.who.Link
		r.out = appendCommand(append(r.out, opCommand), &command)
	}
}

func (c *carrier) Leave(logout bool) {
	c.front.mu.Lock()
	defer c.front.mu.Unlock()
	if r := c.route; r != nil {
		if c.unseat(); r.open {
			r.out = appendBool(appendUint(append(r.out, opDetach), c.who.Link), logout)
		}
	}
}

func (c *carrier) Zone() string {
	c.front.mu.Lock()
	defer c.front.mu.Unlock()
	if c.route == nil {
		return ""
	}
	return c.route.zone
}

func (c *carrier) unseat() {
	if !c.entered {
		c.route.entering--
	}
	delete(c.route.seats, c.who.Link)
	c.route, c.entered = nil, false
}

func (c *carrier) attach() {
	data, _ := json.Marshal(c.who) // it is plain data
	c.rank++
	c.route.out = appendBytes(binary.AppendVarint(append(c.route.out, opAttach), c.rank), data)
}

func (f *front) seat(c *carrier, zone string) {
	if sim.Land(f.game, zone) == nil || zone == sim.Shared {
		zone = f.game.Start.Zone
	}
	r := f.routeTo(zone)
	c.route, r.seats[c.who.Link] = r, c
	if r.entering++; r.open {
		c.attach()
	}
}

func (f *front) routeTo(zone string) *route {
	r := f.routes[zone]
	if r == nil {
		r = &route{pipe: pipe{zone: zone}, seats: map[sim.Link]*carrier{}, reachedAt: f.node.now()}
		r.gathering = 2 * sim.Land(f.game, zone).Tick / time.Duration(3*max(f.node.cfg.World.Speed, 1))
		f.routes[zone], f.order = r, append(f.order, r)
	}
	return r
}

func (r *route) carriers() (all []*carrier) {
	for _, link := range slices.Sorted(maps.Keys(r.seats)) {
		all = append(all, r.seats[link])
	}
	return all
}

// shut gives a pipe up. Each of its seats will enter again by the next.
func (f *front) shut(r *route) {
	r.pipe, r.open, r.entering, r.retryAt = pipe{zone: r.zone}, false, len(r.seats), f.node.now()+retryAfter
	r.screen.stale = true
	for _, c := range r.seats {
		c.entered = false
	}
}

// renew starts all routes again, with outlets for new content.
func (f *front) renew(g *content.Game) {
	f.mu.Lock()
	old := f.order
	f.game, f.routes, f.order = g, map[string]*route{}, nil
	// A gateway may count on an outlet for each map, whether or not it has players there.
	for _, m := range g.Maps {
		f.routeTo(m.Name)
	}
	for _, r := range old {
		for _, c := range r.carriers() {
			c.unseat()
			f.seat(c, r.zone)
		}
	}
	routes := slices.Clone(f.order)
	f.mu.Unlock()
	for _, r := range old {
		r.screen.clear()
	}
	for _, r := range routes {
		r.screen.prepare(f.gateways, g, r.zone)
	}
}

func (f *front) pulse() {
	if g := f.node.world.Game(); g != f.game {
		f.renew(g)
	}
	var wants []string
	var chores []func()
	now, seats := f.node.now(), 0
	f.mu.Lock()
	for _, r := range f.order {
		if !f.steer(r) {
			wants = append(wants, r.zone)
		}
		if chore := f.console(r); chore != nil {
			chores = append(chores, chore)
		}
		seats += len(r.seats)
	}
	routes := f.order
	if slices.ContainsFunc(routes, f.spent) {
		f.order = slices.DeleteFunc(slices.Clone(routes), f.spent)
		maps.DeleteFunc(f.routes, func(_ string, r *route) bool { return f.spent(r) })
	}
	f.mu.Unlock()
	f.rerouted = false
	f.node.want(wants)
	for _, chore := range chores {
		chore()
	}
	for _, r := range routes {
		r.screen.pulse(now, seats > 0)
	}
}

// lull returns how long after the last pulse no zone needs its players' commands.
func (f *front) lull() time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	lull := pulseEvery
	for _, r := range f.order {
		if len(r.seats) > 0 {
			lull = min(lull, max(r.sendAt-f.node.now(), 0))
		}
	}
	return lull
}

// spent reports whether a route is to a private copy that nobody here is in.
func (f *front) spent(r *route) bool {
	if r.open || len(r.seats) > 0 {
		return false
	}
	_, private := sim.MapName(r.zone)
	return private
}

// steer keeps a route's pipe open to whoever has its zone. It reports false if a private copy is needed that nobody has.
func (f *front) steer(r *route) bool {
	n, now := f.node, f.node.now()
	if len(r.seats) > 0 {
		r.usedAt = now
	}
	if r.open && f.rerouted {
		if _, term := n.owner(r.zone); term > r.term {
			f.shut(r)
		}
	}
	switch {
	case !r.open:
	case now-r.heardAt > zoneLostAfter:
		f.shut(r)
	case now-r.usedAt > closeAfter:
		r.send(n, kindUp, append(r.out, opClose))
		f.shut(r)
	}
	if !r.open && len(r.seats) > 0 {
		owner, term := n.owner(r.zone)
		if _, private := sim.MapName(r.zone); owner == 0 || now < r.retryAt && term == r.term {
			return owner != 0 || !private
		}
		f.lastPipe++
		r.pipe, r.open, r.term = pipe{peer: owner, zone: r.zone, id: f.lastPipe, heardAt: now}, true, term
		for _, c := range r.carriers() {
			c.attach()
		}
	}
	if r.framed && len(r.out) == 0 {
		r.sendAt = now + r.gathering
	}
	if r.framed = false; r.open && (now >= r.sendAt || r.sent == 0) {
		r.flush(n, kindUp)
	}
	if r.open {
		r.keepAlive(n, kindUp)
	}
	return true
}

// console returns what is to be done for the players of a zone that is out of reach, or nil.
func (f *front) console(r *route) func() {
	now := f.node.now()
	if len(r.seats) == 0 {
		r.reachedAt = now
	}
	switch lost := now - r.reachedAt; {
	case lost < tellAfter:
		r.told = false
	case lost > giveUpAfter:
		all := r.carriers()
		return func() {
			for _, c := range all {
				c.seat.Evict(wire.Goodbye{Reason: wire.ReasonUnavailable, Text: "The server cannot reach your land. Try again in a while."})
			}
		}
	case !r.told:
		r.told = true
		var part sim.Part
		notice := wire.Notice{Tone: wire.ToneInfo, Text: unreachedText}.Append(nil)
		for _, c := range r.carriers() {
			part.Letters = append(part.Letters, sim.Letter{Link: c.who.Link, Bytes: notice})
		}
		return func() {
			f.node.log.Warn("a zone is out of reach, and its players wait", "zone", r.zone, "players", len(part.Letters))
			r.screen.prepare(f.gateways, f.game, r.zone)
			r.screen.show(&part, true)
		}
	}
	return nil
}

// pipeOf returns the route whose open pipe a packet came by, or nil. The caller holds the lock.
func (f *front) pipeOf(h header) *route {
	if r := f.routes[h.zone]; r != nil && r.open && r.id == h.id && r.peer == h.peer {
		return r
	}
	return nil
}

func (f *front) takeReset(h header) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if r := f.pipeOf(h); r != nil {
		f.shut(r)
	}
}

func (f *front) takeDown(h header, in *reader) {
	f.mu.Lock()
	r := f.pipeOf(h)
	if r != nil && !r.take(f.node.now(), h, in) {
		f.shut(r)
		r = nil
	} else if r != nil {
		r.reachedAt, r.framed = f.node.now(), r.framed || len(in.rest) > 0
	}
	f.mu.Unlock()
	if r == nil {
		return
	}
	r.screen.prepare(f.gateways, f.game, r.zone)
	var keyframes [][]byte
	for len(in.rest) > 0 {
		switch op := in.byte(); op {
		case opSoft, opHeld:
			if in.part(&f.part, &keyframes); !in.bad {
				f.noteEntered(r, op)
				r.screen.show(&f.part, op == opHeld)
			}
		case opBatch:
			r.screen.batch = int(in.byte())
		case opMoved:
			f.move(r, in.link(), in.text())
		case opEvicted:
			if c, why := f.release(r, in.link()), (wire.Goodbye{Reason: wire.Reason(in.byte()), Text: in.text()}); c != nil {
				c.seat.Evict(why)
			}
		default:
			in.fail()
		}
	}
	if empty(&f.part); in.bad {
		f.takeReset(h)
	}
}

// noteEntered looks for Enter, which is the first that a zone's soft stream has for a link.
func (f *front) noteEntered(r *route, op byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if op != opSoft || r.entering == 0 {
		return
	}
	for _, l := range f.part.Letters {
		if c := r.seats[l.Link]; c != nil && !c.entered {
			c.entered = true
			r.entering--
		}
	}
}

func (f *front) move(from *route, link sim.Link, zone string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c := from.seats[link]; c != nil {
		c.unseat()
		f.seat(c, zone)
	}
}

// release takes a link out of a route whose zone has let it go.
func (f *front) release(r *route, link sim.Link) *carrier {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := r.seats[link]
	if c != nil {
		c.unseat()
	}
	return c
}
