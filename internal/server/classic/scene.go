//go:build !js

package classic

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/account"
)

// roomForSelf is kept free in a Players packet, for a receiver whom it had no room to list.
const roomForSelf = 4 + account.MaxUnclaimedName + 9

// A scene is a chunk as packets, which all who stand in it share.
type scene struct {
	playersStale, objectsStale, npcsStale bool
	players, states, npcs                 sheet
	// shownNPCs is what the npcs sheet says.
	shownNPCs []npc
}

// A sheet is one kind of packet. A client that has the version before needs only its update, if it has one.
type sheet struct {
	version       uint64
	whole, update []byte
}

// since returns what a client with some version lacks, and notes that it has it.
func (s *sheet) since(version *uint64) []byte {
	had := *version
	switch *version = s.version; {
	case had == s.version:
		return nil
	case had != 0 && had+1 == s.version && len(s.update) > 0:
		return s.update
	}
	return s.whole
}

type npc struct {
	uid  uint32
	id   uint16
	cell grid.Cell
}

// refresh encodes what is out of date. names are the classic players'.
func (m *mirror) refresh(c *chunk, names map[string]*player) {
	if c.playersStale || c.players.version == 0 {
		c.encodePlayers(names)
	}
	if c.objectsStale || c.states.version == 0 {
		c.encodeObjects()
	}
	if c.npcsStale || c.npcs.version == 0 {
		c.encodeNPCs(m.npcsIn(c))
	}
	c.playersStale, c.objectsStale, c.npcsStale = false, false, false
}

func (c *chunk) encodePlayers(names map[string]*player) {
	b, _ := begin(c.players.whole[:0], opPlayers)
	b, count := be.AppendUint16(b, 0), 0
	for _, a := range c.actors[motion] {
		// A client finds itself by the very name that it sent, so nobody else may have that.
		name, mistakable := a.title, false
		if a.player != nil {
			name = a.player.name
		} else if namesake := names[name]; namesake != nil {
			mistakable = namesake.self != nil
		}
		if a.listed = false; a.role != asPlayer || mistakable {
			continue
		}
		if longer := appendPlayer(b, name, a.cell, a.facing); len(longer)-sizedHead+roomForSelf <= maxBody {
			b, count, a.listed = longer, count+1, true
		}
	}
	be.PutUint16(b[sizedHead:], uint16(count))
	c.players.whole = finish(b, 0)
	c.players.version++
}

func (c *chunk) encodeObjects() {
	s, changes := &c.states, 0
	whole, _ := begin(s.whole[:0], opObjects)
	update, _ := begin(s.update[:0], opObjects)
	whole, update = be.AppendUint16(append(whole, 1), uint16(len(c.objects))), be.AppendUint16(append(update, 0), 0)
	for i := range c.objects {
		o := &c.objects[i]
		whole = append(be.AppendUint16(appendCell(whole, o.cell), o.id), o.state)
		if o.shown != o.state {
			update, o.shown, changes = append(appendCell(update, o.cell), o.state), o.state, changes+1
		}
	}
	be.PutUint16(update[sizedHead+1:], uint16(changes))
	if s.whole, s.update = finish(whole, 0), finish(update, 0); changes == 0 {
		s.update = s.update[:0]
	}
	if changes > 0 || s.version == 0 {
		s.version++
	}
}

// npcsIn lists one NPC for each cell that has any, since the client shows no more.
func (m *mirror) npcsIn(c *chunk) (npcs []npc) {
	var taken [grid.ChunkCells]bool
	for _, a := range c.actors[motion] {
		if a.role == asNPC && !taken[a.cell.Index()] {
			taken[a.cell.Index()] = true
			npcs = append(npcs, npc{m.uid(a), a.meaning.id, a.cell})
		}
	}
	return npcs
}

func (c *chunk) encodeNPCs(npcs []npc) {
	s := &c.npcs
	if s.version != 0 && slices.Equal(npcs, c.shownNPCs) {
		return
	}
	b := be.AppendUint16(append(s.whole[:0], opNPCs, 0, 0), uint16(len(npcs)))
	for _, n := range npcs {
		b = be.AppendUint16(be.AppendUint32(appendCell(b, n.cell), n.uid), n.id)
	}
	s.whole, s.update, c.shownNPCs = finish(b, 0), appendMoves(s.update[:0], c.shownNPCs, npcs), npcs
	s.version++
}

// appendMoves adds the NpcMoves that turns one list into the other, if there is one. It
// cannot add or remove an NPC, and the client loses one that follows on another's heels.
func appendMoves(b []byte, old, now []npc) []byte {
	if !slices.EqualFunc(old, now, func(a, b npc) bool { return a.uid == b.uid && a.id == b.id }) {
		return b
	}
	var taken [grid.ChunkCells]bool
	for _, n := range old {
		taken[n.cell.Index()] = true
	}
	moves, start := begin(b, opNPCMoves)
	moves, count := be.AppendUint32(moves, 0), uint32(0)
	for i, n := range now {
		if n.cell == old[i].cell {
			continue
		} else if taken[n.cell.Index()] {
			return b
		}
		moves, count = appendCell(be.AppendUint32(moves, n.uid), n.cell), count+1
	}
	be.PutUint32(moves[start+sizedHead:], count)
	return finish(moves, start)
}
