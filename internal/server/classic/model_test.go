//go:build !js

package classic_test

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// The ids in the sample world's files, with the number of each object's states.
var (
	objectStates = map[int]int{1: 2, 6: 3, 7: 1}
	npcIDs       = []int{1, 7}
	itemIDs      = []int{0, 1, 2, 3, 4, 5, 6, 1000}
)

type (
	xy    struct{ x, y int }
	stand struct{ x, y, facing int }
	pair  struct{ id, n int }
	npcAt struct{ id, x, y int }
)

// A model is the state of GRPG's client. It is written from the spec, and shares no code with the gateway.
type model struct {
	name     string
	accepted bool
	rejected int
	players  map[string]stand
	objects  map[xy]pair
	npcs     map[int]npcAt
	slots    [29]pair
	// box says who speaks, or is empty. pages counts the texts that it has shown.
	box                            string
	pages, level, xp, var1, health int
}

func readPacket(in *bufio.Reader) ([]byte, error) {
	op, err := in.ReadByte()
	if err != nil {
		return nil, err
	}
	packet := []byte{op}
	size, fixed := map[byte]int{1: 0, 2: 0, 8: 7, 11: 4, 12: 1}[op]
	if !fixed {
		packet = append(packet, 0, 0)
		if _, err := io.ReadFull(in, packet[1:]); err != nil {
			return nil, err
		}
		size = int(binary.BigEndian.Uint16(packet[1:]))
	}
	body := make([]byte, size)
	_, err = io.ReadFull(in, body)
	return append(packet, body...), err
}

type gbuf []byte

func (b *gbuf) int(size int) (n int) {
	must(len(*b) >= size, "the packet is cut short")
	for _, c := range (*b)[:size] {
		n = n<<8 | int(c)
	}
	*b = (*b)[size:]
	return n
}

func (b *gbuf) str() string {
	n := b.int(4)
	s := string((*b)[:n])
	*b = (*b)[n:]
	return s
}

func must(ok bool, otherwise string) {
	if !ok {
		panic(otherwise)
	}
}

// apply takes a packet and returns its text, if any. Its error is something that the real client cannot tolerate.
func (m *model) apply(packet []byte) (text string, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("%v: %x", v, packet)
		}
	}()
	op, b := packet[0], gbuf(packet[1:])
	must(op <= 2 || m.accepted, "it is ahead of LoginAccepted")
	if slices.Contains([]byte{3, 4, 5, 6, 7, 9, 10}, op) {
		b.int(2)
	}
	switch op {
	case 1:
		m.accepted = true
	case 2:
		m.rejected++
	case 3:
		m.readPlayers(&b)
	case 4:
		m.readObjects(&b)
	case 5:
		m.readInventory(&b)
	case 6, 9:
		m.readNPCs(&b, op == 6)
	case 7:
		text = m.readTalkbox(&b)
	case 8:
		must(b.int(2) == 0x0100, "an unknown skill")
		m.level, m.xp = b.int(1), b.int(4)
	case 10:
		for i := range b.int(4) {
			if v := b.int(2); i == 1 {
				m.var1 = v
			}
		}
	case 11:
		must(b.int(2) == 1, "an unknown var")
		m.var1 = b.int(2)
	case 12:
		m.health = b.int(1)
		must(m.health <= 100, "health overruns its bar")
	default:
		panic("an unknown opcode")
	}
	must(len(b) == 0, "bytes are left over")
	return text, nil
}

func (m *model) readPlayers(b *gbuf) {
	m.players = map[string]stand{}
	n := b.int(2)
	for range n {
		name := b.str()
		m.players[name] = stand{b.int(4), b.int(4), b.int(1)}
	}
	self, listed := m.players[m.name]
	must(listed && len(m.players) == n, "the receiver is missing, or a name is repeated")
	must(self.x < 32 && self.y < 32, "there is no map of its place")
	for _, p := range m.players {
		must(p.facing <= 3 && p.x/16 == self.x/16 && p.y/16 == self.y/16, "someone is in another chunk, or faces nowhere")
	}
}

func (m *model) readObjects(b *gbuf) {
	full := b.int(1) == 1
	if full {
		m.objects = map[xy]pair{}
	}
	for range b.int(2) {
		cell := xy{b.int(4), b.int(4)}
		o := m.objects[cell]
		if full {
			o.id = b.int(2)
		}
		o.n = b.int(1)
		must(o.n < objectStates[o.id], "an unknown object or state")
		m.objects[cell] = o
	}
}

func (m *model) readInventory(b *gbuf) {
	mask := b.int(1) | b.int(1)<<8 | b.int(1)<<16 | b.int(1)<<24
	for slot := range m.slots {
		if mask>>slot&1 == 0 {
			continue
		}
		if m.slots[slot] = (pair{id: b.int(2)}); slot < 24 {
			m.slots[slot].n = b.int(2)
		}
		must(slices.Contains(itemIDs, m.slots[slot].id), "an unknown item")
	}
}

func (m *model) readNPCs(b *gbuf, replace bool) {
	size := 4
	if replace {
		m.npcs, size = map[int]npcAt{}, 2
	}
	for range b.int(size) {
		var uid int
		var n npcAt
		if replace {
			n.x, n.y, uid, n.id = b.int(4), b.int(4), b.int(4), b.int(2)
		} else {
			uid = b.int(4)
			n = npcAt{m.npcs[uid].id, b.int(4), b.int(4)}
		}
		must(slices.Contains(npcIDs, n.id), "an unknown NPC")
		for _, other := range m.npcs {
			must(other.x != n.x || other.y != n.y, "two NPCs share a cell")
		}
		m.npcs[uid] = n
	}
}

func (m *model) readTalkbox(b *gbuf) string {
	switch b.int(1) {
	case 0:
		m.box = "player"
	case 1:
		id := b.int(2)
		must(slices.Contains(npcIDs, id), "an unknown NPC speaks")
		m.box = fmt.Sprint("npc ", id)
	default:
		m.box = ""
		return ""
	}
	m.pages++
	return b.str()
}
