package sim

import (
	"math"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// Output is what one tick produced. Its frame stays valid until it is given to Step again.
type Output struct {
	Tick uint64
	// Soft is sent at once. Held is sent in tick order, once tick After has committed.
	Soft, Held Part
	After      uint64
	// Handoffs take effect with Held, and Answers leave with it.
	Handoffs []Handoff
	Answers  []Answer
	// Chat is what was said, and how channels changed. It leaves with Held.
	Chat []chat.Event

	// Changes is nil if there is nothing to save.
	Changes *Changes
	// Chunks and Characters ask for loads, which must see all changes up to this tick's.
	Chunks     []ChunkRequest
	Characters []ID
	Post       []PostRequest
	// Ended means that a private copy is deserted. It must not be stepped again, and what is saved of it can go.
	Ended bool

	// Steps counts the steps that actors took.
	Steps   int
	Reports []Report
	// Digests sum up the tick, for a replay to compare: each entity that changed, then the zone's own.
	Digests []Digest

	// arena holds the bytes of the parts, so that a reused Output allocates nothing.
	arena []byte
}

// An Area is a part of a zone whose changes are encoded once for all who watch it.
type Area = grid.Chunk

// Everywhere is the area that every link in a zone watches.
var Everywhere = Area{Z: math.MaxInt32}

// A Part is one stream's share of a tick, as wire messages. A gateway applies its
// fields in order.
type Part struct {
	// Deltas go to those who watched the area before this tick.
	Deltas  []Delta
	Letters []Letter
	Watches []Watch
	// Doers are the links whose own doing may be among the deltas, which a gateway under load must not hold back.
	Doers []Link
}

// A Delta is what changed in an area.
type Delta struct {
	Area  Area
	Bytes []byte
}

// A Letter is for one link.
type Letter struct {
	Link  Link
	Bytes []byte
	// OfOthers marks what a player only sees in space, which may wait under load as a delta does.
	OfOthers bool
}

// A Watch starts or ends a link's view of an area.
type Watch struct {
	Link Link
	Area Area
	On   bool
	// Bytes go to the link: the area as it stands after this tick, or the order to drop it.
	Bytes []byte
}

// A Handoff says that a link should attach to another zone, or to this one again.
type Handoff struct {
	Link Link
	Zone string
}

// A ChunkRequest asks for the records that stand in a chunk, and for those with
// the given ids wherever they stand.
type ChunkRequest struct {
	Chunk grid.Chunk
	IDs   []ID
}

// A Report is for the server's log.
type Report struct {
	// Handler says what was running.
	Handler string
	Text    string
	// Failed means that the handler was undone. Place and Stack are set if they are known.
	Failed       bool
	Place, Stack string
}

// Changes are what a tick changed, as stored. They never change once emitted.
type Changes struct {
	Zone  string
	Epoch uint64
	Head  Head

	Put      []Record
	Delete   []ID
	Retired  []ID
	Sent     []Message
	Consumed []ID
	Tallies  []Tally
	Traces   []Trace
	Notes    []Note
}

// Head is a zone's state apart from its entities.
type Head struct {
	Tick       uint64      `json:"tick"`
	Now        Time        `json:"now"`
	Dice       uint64      `json:"dice"`
	LastID     uint64      `json:"last_id"`
	LastOrder  uint64      `json:"last_order"`
	Vars       plain.Vars  `json:"vars,omitempty"`
	Timers     []Timer     `json:"timers,omitempty"`
	Components []Component `json:"components,omitempty"`
}

// A Tally counts items that came into being, or that ceased to be if Count is negative.
type Tally struct {
	Proto string
	Count int64
}

// Empty reports whether the part holds nothing.
func (p *Part) Empty() bool { return len(p.Deltas)+len(p.Letters)+len(p.Watches) == 0 }

func (p *Part) reset() { *p = Part{p.Deltas[:0], p.Letters[:0], p.Watches[:0], p.Doers[:0]} }

func (o *Output) reset(tick uint64) {
	o.Soft.reset()
	o.Held.reset()
	*o = Output{Tick: tick, Soft: o.Soft, Held: o.Held, arena: o.arena[:0]}
}

// cut returns what was added to the arena since it was start bytes long.
func (o *Output) cut(start int) []byte { return o.arena[start:len(o.arena):len(o.arena)] }
