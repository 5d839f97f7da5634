// Package sim is a zone: one map and all that stands on it, as a pure state machine.
//
// [Zone.Step] does no I/O, takes no lock and reads no clock. It uses the zone's
// own dice, whole numbers and ordered iteration, so the same state and inputs
// give the same output on every platform. One goroutine runs a zone at a time.
//
// The exported methods other than Step are for handlers, and may be called only
// while one runs. Package game wraps them for content. The package knows no game.
package sim

import (
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// Time is a zone's clock, or a span of it, in milliseconds. It stops while the server is down.
type Time = int64

const second Time = 1000

func millis(d time.Duration) Time { return d.Milliseconds() }

// Config is what a zone starts from.
type Config struct {
	Game *content.Game
	Map  *content.Map
	// Rules serve this zone alone.
	Rules *Rules
	// Number is unique to the zone and above 0. The ids that it issues contain it.
	Number uint32
	// Epoch rises each time the zone is started.
	Epoch uint64
	// Head is that of the last commit. A new zone needs only Dice.
	Head Head
	// Digest has each tick fill [Output.Digests].
	Digest bool
	// Lap, if set, is called as each phase of a tick ends, for a caller with a clock.
	Lap func(Phase)
	// Early, if set, may send a part of the soft stream before its tick is over, or drop it. The tick's output says it all again.
	Early func(*Part)
}

// A Zone is one running map.
type Zone struct {
	game   *content.Game
	land   *content.Map
	rules  *Rules
	number uint32
	epoch  uint64
	digest bool
	lap    func(Phase)
	early  func(*Part)
	// geometry is space in a star system, and otherwise space is nil.
	geometry geometry
	space    *space

	tick       uint64
	now        Time
	tickLength Time
	// committed is the last tick that the store is known to hold.
	committed uint64
	counters

	// self carries the zone's own variables and timers.
	self     *Entity
	entities map[ID]*Entity
	chunks   map[grid.Chunk]*chunk
	links    map[Link]*Entity
	// awaited holds the attachments whose character is being looked up.
	awaited map[ID]Attach
	refs    refs

	timers  agenda
	catchUp catchUp
	actors  wheel
	turns   turns
	// awake holds this tick's acting actors.
	awake []*Entity
	// stranded actors may stand where nobody can; departing ones leave with this tick.
	stranded, departing []*Entity
	// possessors are the characters that have a wish.
	possessors []*Entity
	// searchLeft is how many more cells path searches may visit this tick.
	searchLeft int
	// open is [Zone.Open], bound once so that a step allocates nothing.
	open func(grid.Cell) bool

	fields fields
	// characters holds those who are here. A private copy ends at endAt if there are none.
	characters map[ID]*Entity
	endAt      Time
	// departedAt is the last tick at which one left.
	departedAt uint64

	journal journal
	// deriving counts the derived values that are being worked out.
	deriving  int
	reactions fifo[reaction]
	reacted   []*Entity
	// describing collects the lines of a description.
	describing []string
	drawnTitle string
	// drawing collects the widgets of the panel that is being drawn.
	drawing []widget
	idle    fifo[idleChunk]
	// toMake holds the chunks that wait to be generated, with what was saved in them.
	toMake  fifo[LoadedChunk]
	unsaved fifo[unsavedEntity]
	// savedAt is when the last changes were emitted, and durableAt the last tick that had durable ones.
	savedAt   Time
	durableAt uint64
	// playerRecords is room for the next characters to be saved.
	playerRecords []PlayerRecord
	pending       pending
	out           *Output
}

// counters are the zone-wide numbers that a handler can advance.
type counters struct {
	dice   uint64
	lastID uint64
	// lastOrder stamps arrivals on cells, and pages of dialogue.
	lastOrder uint64
}

// New returns a zone with no chunk loaded and nobody in it.
func New(cfg Config) *Zone {
	z := &Zone{
		game: cfg.Game, land: cfg.Map, rules: cfg.Rules, number: cfg.Number, epoch: cfg.Epoch, digest: cfg.Digest,
		tick: cfg.Head.Tick, committed: cfg.Head.Tick, now: cfg.Head.Now, savedAt: cfg.Head.Now,
		tickLength: millis(cfg.Map.Tick),
		counters:   counters{cfg.Head.Dice, cfg.Head.LastID, cfg.Head.LastOrder},
		entities:   map[ID]*Entity{},
		chunks:     map[grid.Chunk]*chunk{},
		links:      map[Link]*Entity{},
		awaited:    map[ID]Attach{},
		refs:       newRefs(),
		fields:     fields{byCentre: map[grid.Cell]*field{}},
		characters: map[ID]*Entity{},
		endAt:      cfg.Head.Now + awaitFirst,
		actors:     wheel{tickLength: millis(cfg.Map.Tick), next: cfg.Head.Now + millis(cfg.Map.Tick)},
	}
	z.turns.accounts, z.turns.held = map[Owner]*account{}, map[Owner]int{}
	z.open, z.lap, z.early = z.Open, cfg.Lap, cfg.Early
	if z.lap == nil {
		z.lap = func(Phase) {}
	}
	if z.geometry = (tiles{z}); z.land.System != nil {
		z.space = newSpace(z)
		z.geometry = z.space
	}
	z.self = &Entity{id: z.id(0), state: state{exists: true, vars: cfg.Head.Vars, timers: cfg.Head.Timers, components: attach(cfg.Head.Components)}}
	z.file(z.self)
	return z
}

// A Phase is a part of a tick.
type Phase uint8

// The phases, in order, and their number.
const (
	PhaseInput Phase = iota
	PhaseThink
	PhasePlan
	PhaseAct
	PhaseMove
	PhaseReact
	PhaseEmit
	Phases
)

func (p Phase) String() string {
	return [Phases]string{"input", "think", "plan", "act", "move", "react", "emit"}[p]
}

// Step runs one tick. It keeps nothing of in, and overwrites out.
func (z *Zone) Step(in *Input, out *Output) {
	z.tick++
	z.now += z.tickLength
	z.searchLeft, z.journal.tickWork = searchPerTick, 0
	z.out = out
	out.reset(z.tick)

	z.geometry.begin()
	z.gather(in)
	z.lap(PhaseInput)
	z.fireTimers()
	z.takeTurns()
	z.think()
	z.lap(PhaseThink)
	z.geometry.planMoves()
	z.lap(PhasePlan)
	z.runActions()
	z.lap(PhaseAct)
	z.geometry.applyMoves()
	z.rescheduleAwake()
	z.rescue()
	z.lap(PhaseMove)
	z.takeOver()
	z.react()
	z.depart()
	z.letGo()
	z.drawPanels()
	z.keepLand()
	z.lap(PhaseReact)
	z.emit(in.SaveAll)
	z.unloadIdle()
	z.turns.prune()
	z.lap(PhaseEmit)
	z.out, z.catchUp.forming = nil, nil
}

// gather takes the inputs in an order that is right for any one link: it
// attaches, then commands, then detaches.
func (z *Zone) gather(in *Input) {
	z.committed = max(z.committed, in.Committed)
	for _, l := range in.Chunks {
		z.install(l)
	}
	z.generate()
	for _, m := range in.Messages {
		z.receive(m)
	}
	for _, f := range in.Characters {
		z.admit(f)
	}
	for _, p := range in.Post {
		z.readPost(p)
	}
	for _, id := range in.Knocks {
		z.askPost(z.characters[id])
	}
	for _, a := range in.Attaches {
		z.attach(a)
	}
	z.retireDoomed()
	for _, s := range in.Standings {
		z.restand(s)
	}
	if in.Curbs != nil {
		z.turns.curbs = *in.Curbs
	}
	for _, s := range in.Summons {
		z.summon(s)
	}
	for _, r := range in.Requests {
		z.serve(r)
	}
	for i := range in.Commands {
		z.accept(&in.Commands[i])
	}
	for _, d := range in.Detaches {
		z.detach(d)
	}
}

// Game returns the content in force.
func (z *Zone) Game() *content.Game { return z.game }

// Map returns the zone as it was authored.
func (z *Zone) Map() *content.Map { return z.land }

// Now returns the zone's time, as the running handler sees it.
func (z *Zone) Now() Time { return z.now - z.catchUp.lag }

// Self returns the entity that stands for the zone, which has only variables and timers.
func (z *Zone) Self() *Entity { return z.self }

// Roll returns a number from 0 to n-1, by SplitMix64.
func (z *Zone) Roll(n int64) int64 {
	z.dice += 0x9e3779b97f4a7c15
	x := z.dice
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return int64((x ^ x>>31) % uint64(n))
}

func (z *Zone) ticks(span Time) uint64 { return uint64(span/z.tickLength) + 1 }
