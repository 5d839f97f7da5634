//go:build !js

package classic

import (
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/internal/wire"
)

// fullHealth is where the client's bar ends.
const fullHealth = 100

// A player is one visit: what the zone has said of a character, and what its client has been sent.
type player struct {
	gateway *Gateway
	conn    *conn
	name    string
	link    sim.Link
	seat    func(sim.Command)
	// welcomed is closed once the client is accepted.
	welcomed chan struct{}
	accepted bool
	// touched means that it has had news since a beat, which may not be held back if it is urgent.
	touched, urgent bool
	since           uint64

	// entered means that a zone has the character. self is nil unless it is the zone that the client shows.
	entered bool
	self    *actor
	// seq numbers its commands. moving is the last move or turn that the zone has yet to answer, or 0.
	seq, moving uint32
	// bag is nil until the zone has sent one.
	bag      *[allSlots]wire.Item
	own, has belongings
	talk

	seen seen
	// While the client may be loading its files, packets counts what it has been sent.
	loadedBy, writtenAt time.Time
	packets             int
}

// seen is the chunk that a client shows, and its version of each sheet, or 0 for none.
type seen struct {
	chunk                 *chunk
	players, states, npcs uint64
	// refuge means that it shows no chunk of the mirror, because its character is elsewhere.
	refuge bool
}

// belongings are what only a character's own client is told.
type belongings struct {
	slots         [allSlots]stack
	xp            uint32
	var1          uint16
	level, health uint8
}

type stack struct{ id, count uint16 }

func newPlayer(c *conn, name string) *player {
	return &player{gateway: c.gateway, conn: c, name: name, welcomed: make(chan struct{}), own: belongings{level: 1}}
}

func (p *player) order(c sim.Command) {
	p.seq++
	if c.Seq = p.seq; c.Verb == sim.VerbStep || c.Verb == sim.VerbTurn {
		p.moving = p.seq
	}
	p.seat(c)
}

// read takes a letter from the zone.
func (p *player) read(letter []byte) {
	l := p.gateway.legend
	for m := range messages(letter) {
		switch m := m.(type) {
		case wire.Enter:
			p.enter(m)
		case wire.Ack:
			if p.moving != 0 && m.Seq >= p.moving {
				// Whether or not the move was allowed, the client is told where it stands.
				p.moving, p.seen.players = 0, 0
			}
		case wire.Health:
			full := uint64(max(m.Max, 1))
			p.own.health = uint8(min((uint64(m.Now)*fullHealth+full-1)/full, fullHealth))
		case wire.Bag:
			p.readBag(m.Items)
		case wire.Skills:
			for _, s := range m.Skills {
				if l.game.Skills[s.Index].Name == ids.Skill {
					p.own.level, p.own.xp = uint8(min(s.Level, math.MaxUint8)), uint32(min(s.XP, math.MaxUint32))
				}
			}
		case wire.Vars:
			p.own.var1 = 0
			if i := slices.IndexFunc(m.Vars, func(v wire.Var) bool { return v.Name == grpg.Var1 }); i >= 0 {
				p.own.var1 = uint16(min(max(m.Vars[i].Value, 0), math.MaxUint16))
			}
		case wire.Page:
			p.open(p.credited(m))
		case wire.PageEnd:
			p.open(wire.Page{})
		}
	}
}

func (p *player) enter(m wire.Enter) {
	mirror := p.gateway.mirror
	if mirror.unbind(p); int(m.Zone) == mirror.zone.Index {
		mirror.bind(p, m.You)
	}
	p.entered, p.bag, p.seq, p.moving = true, nil, max(p.seq, m.Seq), 0
	if !p.accepted {
		p.order(sim.Command{Verb: sim.VerbTurn, Dir: grid.Up}) // as every visit starts in GRPG
	}
}

func (p *player) readBag(items []wire.Item) {
	l := p.gateway.legend
	p.bag, p.own.slots = new([allSlots]wire.Item), [allSlots]stack{}
	for _, item := range items {
		if slot := slices.Index(l.slots[:], int(item.Slot)); slot >= 0 {
			if p.bag[slot] = item; l.protos[item.Proto].known {
				p.own.slots[slot] = stack{l.protos[item.Proto].id, uint16(min(item.Count, math.MaxUint16))}
			}
		}
	}
}

// ready reports whether enough has come from the zone to show a whole picture.
func (p *player) ready() bool {
	if !p.entered || p.bag == nil || !p.accepted && p.moving != 0 {
		return false
	}
	a := p.self
	return a == nil || a.role == asPlayer && a.in[motion] != nil && len(a.in[motion].watchers[state]) > 0
}

// look returns the chunk that the client should show, or nil if it has no map of where its character is.
func (p *player) look() *chunk {
	g := p.gateway
	if p.self == nil {
		return nil
	}
	c := p.self.in[motion]
	if c != p.seen.chunk {
		if !g.legend.shows(p.self.cell) {
			return nil
		}
		if p.aside {
			p.dismiss()
		}
		p.seen = seen{chunk: c}
	}
	g.mirror.refresh(c, g.names)
	return c
}

// add appends one packet, or nothing.
func (p *player) add(b, packet []byte) []byte {
	if len(packet) > 0 {
		p.packets++
	}
	return append(b, packet...)
}

// appendPlayers returns what of Players is the receiver's alone, and what follows that.
func (p *player) appendPlayers(b []byte, c *chunk) (_, shared []byte) {
	if shared = c.players.since(&p.seen.players); shared == nil {
		return b, nil
	}
	if p.packets++; p.self.listed {
		return b, shared
	}
	b, start := begin(b, opPlayers)
	b = appendPlayer(be.AppendUint16(b, be.Uint16(shared[sizedHead:])+1), p.name, p.self.cell, p.self.facing)
	be.PutUint16(b[start+1:], uint16(len(b)-start-sizedHead+len(shared)-listHead))
	return b, shared[listHead:]
}

// appendRefuge stands the player alone on a cell that the client has, and says why.
func (p *player) appendRefuge(b []byte) []byte {
	if p.seen.refuge {
		return b
	}
	p.seen, p.packets = seen{refuge: true}, p.packets+3
	p.explain("You are somewhere that this client cannot show. Ask the game's operator for a claim code, and play on in a browser.")
	b, start := begin(b, opPlayers)
	b = finish(appendPlayer(be.AppendUint16(b, 1), p.name, p.gateway.legend.refuge, grid.Up), start)
	return append(b, opObjects, 0, 3, 1, 0, 0, opNPCs, 0, 2, 0, 0)
}

// appendOwn adds the belongings that have changed, or all of them at login.
func (p *player) appendOwn(b []byte, all bool) []byte {
	own, has := &p.own, &p.has
	if all || own.slots != has.slots {
		b, p.packets = appendInventory(b, &has.slots, &own.slots), p.packets+1
	}
	if all || own.level != has.level || own.xp != has.xp {
		b = p.add(b, be.AppendUint32([]byte{opSkill, 1, 0, own.level}, own.xp))
	}
	switch {
	case all && own.var1 == 0:
		b = p.add(b, []byte{opAllVars, 0, 4, 0, 0, 0, 0})
	case all:
		b = p.add(b, be.AppendUint16([]byte{opAllVars, 0, 8, 0, 0, 0, 2, 0, 0}, own.var1))
	case own.var1 != has.var1:
		b = p.add(b, be.AppendUint16([]byte{opVar, 0, 1}, own.var1))
	}
	if all || own.health != has.health {
		b = p.add(b, []byte{opHealth, own.health})
	}
	*has = *own
	return b
}

func appendInventory(b []byte, old, now *[allSlots]stack) []byte {
	b, start := begin(b, opInventory)
	b = append(b, 0, 0, 0, 0)
	for slot, s := range now {
		if s == old[slot] {
			continue
		}
		b[start+sizedHead+slot/8] |= 1 << (slot % 8)
		if b = be.AppendUint16(b, s.id); slot < ids.BagSlots {
			b = be.AppendUint16(b, s.count)
		}
	}
	return finish(b, start)
}
