package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// A letter goes to a character, wherever it is, or to a shared entity such as a
// guild. Those for a character wait in the store, and the zone that has the
// character loads them, so that only one zone can ever consume them.

const (
	// Shared names the zone with no map that keeps the shared entities. Each stands
	// in a chunk that its key implies, so it loads and sleeps as land does.
	Shared = "@shared"
	// PostBatch is how many letters one load brings.
	PostBatch = 64

	maxKey         = 256
	maxParcel      = 64
	maxLetterValue = 32 << 10
)

// A Parcel is a letter, and the stacks that travel with it.
type Parcel struct {
	Call
	// It is for a Character, or else for the shared entity with that Key.
	Character ID       `json:"character,omitempty"`
	Key       string   `json:"key,omitempty"`
	Stacks    []Record `json:"stacks,omitempty"`
	// Edict, if set, stands in for the call.
	Edict *Edict `json:"edict,omitempty"`
	// Now is the sender's time, from which the stacks' timers count.
	Now Time `json:"now,omitempty"`
}

// A PostRequest asks for the letters that wait for a character.
type PostRequest struct {
	Character ID     `json:"character"`
	Tick      uint64 `json:"tick"`
}

// A LoadedPost answers it with the oldest of them.
type LoadedPost struct {
	PostRequest
	Messages []Message `json:"messages,omitempty"`
}

// Post sends a letter, and takes the stacks out of this zone to go with it.
func (z *Zone) Post(p Parcel, stacks []*Entity, passing bool) {
	m := Message{Passing: passing, Letter: &p}
	switch checkSizes(maxLetterValue, p.Args); {
	case len(stacks) > maxParcel:
		misuse("a letter may carry %d stacks", maxParcel)
	case p.Character >= 1<<zoneShift || p.Character == 0 && p.Key == "":
		misuse("%d is not the id of a player, and there is no key", p.Character)
	case p.Character == 0 && (len(p.Key) > maxKey || clip(p.Key, maxKey) != p.Key):
		misuse("a shared entity's key must be 1 to %d bytes of text", maxKey)
	case p.Character == 0:
		m.To = Shared
	}
	z.Spend(messageWork)
	p.Args, p.Now = append([]plain.Value(nil), p.Args...), z.now
	for _, stack := range stacks {
		checkAmount(stack.proto, 0)
		stack = z.own(stack)
		z.traceAll(Posted, stack)
		z.lift(stack)
		p.Stacks = append(p.Stacks, z.record(stack))
		z.pack(stack)
	}
	z.post(m)
}

// pack takes an item and its contents out of the zone without counting them as destroyed.
func (z *Zone) pack(e *Entity) {
	for _, held := range e.holds {
		z.pack(held)
	}
	z.edit(e, changedData)
	e.exists = false
	z.file(e)
}

func (z *Zone) askPost(e *Entity) {
	switch {
	case e == nil:
	case e.player.askedAt != 0:
		e.player.askAgain = true
	default:
		e.player.askedAt = z.tick
		z.pending.asks = append(z.pending.asks, PostRequest{e.id, z.tick})
	}
}

// readPost passes over an answer to a character who has left since, as its letters may have been read elsewhere.
func (z *Zone) readPost(l LoadedPost) {
	e := z.characters[l.Character]
	if e == nil || e.player.askedAt != l.Tick {
		return
	}
	for _, m := range l.Messages {
		z.read(m, e)
	}
	p := e.player
	again := p.askAgain || len(l.Messages) == PostBatch
	if p.askedAt, p.askAgain = 0, false; again {
		z.askPost(e)
	}
}

func (z *Zone) receiveLetter(m Message) {
	if m.Letter.Character != 0 {
		if e := z.characters[m.Letter.Character]; e != nil && m.Passing {
			z.read(m, e)
		}
		return
	}
	sum := sha256.Sum256([]byte(m.Letter.Key))
	id := ID(binary.BigEndian.Uint64(sum[:]))&(placementBit-1) | placementBit
	c := z.need(grid.Chunk{X: int32(id & 0x7fff), Y: int32(id >> 16 & 0x7fff)})
	if z.rest(c); !c.loaded() {
		c.letters = append(c.letters, m)
		return
	}
	e := z.entities[id]
	if e == nil {
		e = z.newEntity(id, z.rules.owner)
		e.cell, e.title = c.key.Cell(0), m.Letter.Key
		z.settle(e)
	}
	z.read(m, e)
}

// read consumes a letter. Its stacks are the receiver's whatever the handler does, and wait for room if it leaves them.
func (z *Zone) read(m Message, to *Entity) {
	if z.consume(m); m.Letter.Edict != nil {
		z.obey(to, *m.Letter.Edict)
		return
	}
	var stacks []*Entity
	for _, r := range m.Letter.Stacks {
		r.Slot, r.Worn = aside.bag, ""
		if stack := z.restoreHeld(to, new(r.shift(z.now-m.Letter.Now))); stack != nil {
			z.awaken(stack)
			z.traceAll(Moved, stack)
			stacks = append(stacks, stack)
		}
		to.outdate(changedBag)
		z.mark(to, changedBag)
	}
	t := trigger{HookLetter, m.Letter.Name}
	if !z.rules.Has(t.hook, t.name) {
		z.reportGone(t)
		return
	}
	z.transact(t, to, func() error { return z.raise(t, Event{Target: to, Stacks: stacks, Args: m.Letter.Args}) })
}

// blank reports whether an entity has nothing to save.
func (e *Entity) blank() bool {
	return len(e.vars)+len(e.components)+len(e.timers)+len(e.inert) == 0 &&
		!slices.ContainsFunc(e.holds, func(held *Entity) bool { return held.isItem() || !held.blank() })
}
