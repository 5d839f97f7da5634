//go:build !js

package cluster

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// gatewayLostAfter is how long a zone keeps the links of a gateway that it does not hear.
const gatewayLostAfter = 5 * time.Second

// A feed is a zone's outlet. It gives each gateway one body a tick, with each change in it once.
type feed struct {
	node *Node
	zone string

	mu      sync.Mutex
	closed  bool
	streams []*stream
	// visitors is by the zone's link.
	visitors map[sim.Link]*visitor
}

// A stream is the zone's end of a pipe.
type stream struct {
	pipe
	// visitors is by the gateway's link.
	visitors map[sim.Link]*visitor
	// watched counts the visitors who watch each area.
	watched   map[sight]int
	keyframes keyframes
	batch     int
	// part is the gateway's share of what is being shown.
	part sim.Part
}

// A sight is an area in one of a zone's two streams.
type sight struct {
	area sim.Area
	held bool
}

type visitor struct {
	stream *stream
	guest  *world.Guest
	// link is the gateway's.
	link   sim.Link
	sights []sight
}

// Show implements [world.Outlet].
func (f *feed) Show(part *sim.Part, held bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, s := range f.streams {
		for _, d := range part.Deltas {
			if s.watched[sight{d.Area, held}] > 0 {
				s.part.Deltas = append(s.part.Deltas, d)
			}
		}
	}
	for _, l := range part.Letters {
		if v := f.visitors[l.Link]; v != nil {
			l.Link = v.link
			v.stream.part.Letters = append(v.stream.part.Letters, l)
		}
	}
	for _, w := range part.Watches {
		if v := f.visitors[w.Link]; v != nil {
			v.watch(w, held)
		}
	}
	for _, link := range part.Doers {
		if v := f.visitors[link]; v != nil {
			v.stream.part.Doers = append(v.stream.part.Doers, v.link)
		}
	}
	for _, s := range f.streams {
		s.writePart(held)
	}
}

func (v *visitor) watch(w sim.Watch, held bool) {
	s, at := v.stream, sight{w.Area, held}
	w.Link = v.link
	s.part.Watches = append(s.part.Watches, w)
	switch i := slices.Index(v.sights, at); {
	case w.On && i < 0:
		v.sights = append(v.sights, at)
		s.watched[at]++
	case !w.On && i >= 0:
		v.sights = slices.Delete(v.sights, i, i+1)
		if s.watched[at]--; s.watched[at] == 0 {
			delete(s.watched, at)
		}
	}
}

func (s *stream) writePart(held bool) {
	if !s.part.Empty() || len(s.part.Doers) > 0 {
		s.out = appendPart(s.out, &s.part, held, s.keyframes)
		empty(&s.part)
	}
}

// Flush implements [world.Outlet].
func (f *feed) Flush(beat world.Beat) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, s := range f.streams {
		if s.batch != beat.Batch {
			s.batch, s.out = beat.Batch, appendUint(append(s.out, opBatch), beat.Batch)
		}
		s.flush(f.node, kindDown)
		clear(s.keyframes)
	}
}

// part ends a visit and all that it watches, and reports whether it was still on. The caller holds the lock.
func (f *feed) part(v *visitor) bool {
	if f.visitors[v.guest.Link()] != v {
		return false
	}
	delete(f.visitors, v.guest.Link())
	delete(v.stream.visitors, v.link)
	for _, held := range []bool{false, true} {
		for _, at := range slices.Clone(v.sights) {
			if at.held == held {
				v.watch(sim.Watch{Area: at.area}, held)
			}
		}
		v.stream.writePart(held)
	}
	return true
}

// dismiss ends a visit that the world has ended, with a step that tells the gateway.
func (f *feed) dismiss(v *visitor, step []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.part(v) {
		v.stream.out = append(v.stream.out, step...)
	}
}

// cut ends a stream. Its characters wait for their players as they do when a connection breaks.
func (f *feed) cut(s *stream) {
	for _, link := range slices.Sorted(maps.Keys(s.visitors)) {
		v := s.visitors[link]
		delete(f.visitors, v.guest.Link())
		v.guest.Leave(false)
	}
	f.streams = slices.DeleteFunc(f.streams, func(other *stream) bool { return other == s })
	f.node.sendPiece(kindReset, header{peer: s.peer, zone: s.zone, id: s.id}, nil)
}

func (f *feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.closed = true; len(f.streams) > 0; {
		f.cut(f.streams[0])
	}
}

func (n *Node) pulseFeeds() {
	n.mu.Lock()
	var feeds []*feed
	if n.now() >= n.peers.feedsAt {
		n.peers.feedsAt = n.now() + idleAfter/4
		for _, zone := range slices.Sorted(maps.Keys(n.feeds)) {
			feeds = append(feeds, n.feeds[zone])
		}
	}
	n.mu.Unlock()
	for _, f := range feeds {
		f.mu.Lock()
		for _, s := range slices.Clone(f.streams) {
			if n.now()-s.heardAt > gatewayLostAfter {
				f.cut(s)
			} else {
				s.keepAlive(n, kindDown)
			}
		}
		f.mu.Unlock()
	}
}

func (n *Node) takeUp(h header, r *reader) {
	n.mu.Lock()
	f := n.feeds[h.zone]
	n.mu.Unlock()
	if r.bad {
		return
	}
	if f == nil || !f.take(h, r) {
		n.sendPiece(kindReset, h, nil)
	}
}

// take reports whether the packet belonged to a stream.
func (f *feed) take(h header, r *reader) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.streamOf(h)
	if s == nil {
		return false
	}
	open := s.take(f.node.now(), h, r)
	for open && len(r.rest) > 0 {
		switch r.byte() {
		case opCommand:
			if c := r.command(); !r.bad && s.visitors[c.Link] != nil {
				s.visitors[c.Link].guest.Send(c)
			}
		case opAttach:
			open = f.attach(s, r)
		case opRestand:
			if v, role, muted := s.visitors[r.link()], r.text(), r.text(); v != nil {
				v.guest.Restand(role, muted)
			}
		case opDetach:
			if v, logout := s.visitors[r.link()], r.bool(); v != nil {
				f.part(v)
				v.guest.Leave(logout)
			}
		case opClose:
			open = false
		default:
			r.fail()
		}
	}
	if !open || r.bad {
		f.cut(s)
	}
	return true
}

// streamOf returns a packet's stream. A gateway's later pipe takes the place of its earlier.
func (f *feed) streamOf(h header) *stream {
	if i := slices.IndexFunc(f.streams, func(s *stream) bool { return s.peer == h.peer }); i >= 0 {
		switch s := f.streams[i]; {
		case s.id == h.id:
			return s
		case s.id > h.id:
			return nil
		default:
			f.cut(s)
		}
	}
	if f.closed || h.seq != 1 {
		return nil
	}
	s := &stream{
		pipe:     pipe{peer: h.peer, zone: h.zone, id: h.id},
		visitors: map[sim.Link]*visitor{}, watched: map[sight]int{}, keyframes: keyframes{}, batch: 1,
	}
	f.streams = append(f.streams, s)
	return s
}

// attach starts a visit, and reports whether the stream can go on. The caller holds the lock, which it lets go meanwhile.
func (f *feed) attach(s *stream, r *reader) bool {
	visit := world.Visit{Zone: f.zone, Rank: r.int()}
	if json.Unmarshal(r.bytes(), &visit.Attach) != nil || s.visitors[visit.Attach.Link] != nil {
		return false
	}
	v := &visitor{stream: s, link: visit.Attach.Link}
	visit.Move = func(zone string) { f.dismiss(v, appendBytes(appendUint([]byte{opMoved}, v.link), zone)) }
	visit.Evict = func(why wire.Goodbye) {
		f.dismiss(v, appendBytes(appendUint(appendUint([]byte{opEvicted}, v.link), why.Reason), why.Text))
	}
	if v.guest = f.node.world.NewGuest(visit); v.guest == nil {
		return false
	}
	s.visitors[v.link], f.visitors[v.guest.Link()] = v, v
	f.mu.Unlock()
	v.guest.Enter()
	f.mu.Lock()
	return !f.closed
}
