package sim

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// maxWork is how many changes and queries one handler may make, with the events it raises.
	maxWork = 50_000
	// Once a tick's handlers have done ownWork, its remaining timers and thoughts wait
	// for the next. Once they have done allWork, players' actions wait too.
	ownWork = 2 * maxWork
	allWork = 4 * maxWork
)

// A change says which parts of an entity changed, and so who must hear of it.
type change uint32

const (
	changedPlace change = 1 << iota
	changedHealth
	changedSeq
	changedView
	changedPanels
	changedTarget
	changedPace
	changedSoft
	changedLook
	changedBag
	changedSkills
	changedTalk
	changedVars
	changedComponents
	changedIgnored
	changedData

	// durable changes hold back the tick's output until they are saved.
	durable = changedLook | changedBag | changedSkills | changedTalk | changedVars | changedComponents | changedIgnored | changedData
	// soft changes are saved when convenient.
	soft = changedPlace | changedHealth | changedPace | changedSoft
)

// The journal records what the running handler has done, so that it can be undone.
type journal struct {
	// turn counts handlers; a handle is good for one.
	turn    uint64
	running bool
	handler trigger
	// work is that of the running handler, and tickWork that of the tick's finished ones.
	work, tickWork int
	// depth counts the events that are running inside the handler.
	depth int
	edits []edit
	tiles []tileEdit
}

type edit struct {
	entity *Entity
	what   change
	before state
}

// pending collects a tick's effects until they are emitted.
type pending struct {
	changed  []*Entity
	chunks   []*chunk
	requests []*chunk
	consumed []ID
	asks     []PostRequest
	// reshaped holds the chunks whose tiles changed.
	reshaped []*chunk
	doomed   []*Entity
	// A handler appends to the rest, and undoing it cuts them back.
	speech  []speech
	tapped  []chat.Event
	notes   []Note
	sent    []Message
	tallies []Tally
	traces  []pendingTrace
	orders  []order
}

// An order is a command that a handler gave. It joins the actor's queue when the handler succeeds.
type order struct {
	actor   *Entity
	command Command
}

type savepoint struct {
	counters
	edits, tiles, speech, tapped, notes, sent, tallies, traces, orders int
}

// A Refusal is the error of a handler that turns a command down. Its player is told.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Turn returns a number that stays the same while one handler runs, and is 0 between handlers.
func (z *Zone) Turn() uint64 {
	if !z.journal.running {
		return 0
	}
	return z.journal.turn
}

// Spend charges the running handler for work, and stops it once it has done too much.
func (z *Zone) Spend(work int) {
	if z.journal.work += work; z.journal.running && z.journal.work > maxWork {
		misuse("it did more than one handler may; is there an endless loop?")
	}
}

// edit must come before any change that a handler makes to an entity's state.
func (z *Zone) edit(e *Entity, what change) {
	if !e.exists {
		misuse("this %s has been removed", e.proto.Name)
	}
	z.log(e, what)
}

func (z *Zone) log(e *Entity, what change) {
	if what == 0 {
		return
	}
	z.Spend(1)
	e.outdate(what)
	z.journal.edits = append(z.journal.edits, edit{e, what, e.state})
}

// mark notes a change that will not be undone.
func (z *Zone) mark(e *Entity, what change) {
	if e.changed == 0 {
		z.pending.changed = append(z.pending.changed, e)
	}
	e.changed |= what
	if e.holder != nil {
		z.mark(e.root(), changedBag)
	}
}

func (z *Zone) savepoint() savepoint {
	p := &z.pending
	return savepoint{z.counters, len(z.journal.edits), len(z.journal.tiles), len(p.speech), len(p.tapped), len(p.notes), len(p.sent), len(p.tallies), len(p.traces), len(p.orders)}
}

func (z *Zone) rollBack(s savepoint) {
	undone := z.journal.edits[s.edits:]
	for _, ed := range slices.Backward(undone) {
		ed.entity.outdate(ed.what)
		ed.entity.state = ed.before
	}
	for _, ed := range undone {
		z.file(ed.entity)
		ed.entity.outdate(ed.what)
	}
	clear(undone)
	z.undoTiles(s.tiles)
	p := &z.pending
	z.counters, z.journal.edits = s.counters, z.journal.edits[:s.edits]
	p.speech, p.sent, p.tallies, p.orders = p.speech[:s.speech], p.sent[:s.sent], p.tallies[:s.tallies], p.orders[:s.orders]
	p.traces, p.tapped, p.notes = p.traces[:s.traces], p.tapped[:s.tapped], p.notes[:s.notes]
}

// atomically runs part of a handler, and undoes that part if it fails.
func (z *Zone) atomically(f func() error) error {
	s := z.savepoint()
	err := f()
	if err != nil {
		z.rollBack(s)
	}
	return err
}

// Attempt runs part of a handler, and undoes that part if it is refused. Any other error ends the handler.
func (z *Zone) Attempt(f func() error) (reason string, refused bool) {
	var refusal Refusal
	err := z.atomically(f)
	if err != nil && !errors.As(err, &refusal) {
		panic(Thrown{err})
	}
	return string(refusal), err != nil
}

// transact runs f as a handler: all of it happens, or none. by is the actor on
// whose behalf it runs, if any, who hears of a refusal.
func (z *Zone) transact(t trigger, by *Entity, f func() error) bool {
	j := &z.journal
	j.turn++
	z.rules.zone = z
	j.running, j.handler, j.work, j.depth = true, t, 0, 0
	s := z.savepoint()
	err := z.guard(f)
	j.running, z.deriving = false, 0
	j.tickWork += min(j.work, maxWork)

	if err == nil {
		z.keep(s, by)
		return true
	}
	z.rollBack(s)
	var refusal Refusal
	if !errors.As(err, &refusal) {
		z.reportFailure(err)
		refusal = "Something went wrong, and nothing was changed."
	}
	if by != nil && refusal != "" {
		z.notify(by, wire.ToneRefusal, string(refusal))
	}
	return false
}

// keep makes a finished handler's changes part of the tick.
func (z *Zone) keep(s savepoint, by *Entity) {
	lasting := len(z.pending.sent) > s.sent || len(z.journal.tiles) > 0
	z.keepTiles()
	z.keepTraces(s.traces, by)
	for _, ed := range z.journal.edits {
		z.mark(ed.entity, ed.what)
		lasting = lasting || ed.what&durable != 0
		// A creature that was spawned or moved here has not been scheduled yet.
		if e := ed.entity; e.exists && e.actor != nil && e.player == nil && !e.scheduled {
			z.actors.set(e, z.now)
		}
	}
	// The commit must carry the wound or the spent timer that went with it.
	for _, ed := range z.journal.edits {
		if lasting && ed.what&(changedHealth|changedSoft) != 0 {
			z.mark(ed.entity, changedData)
		}
	}
	// And the number of the command that caused it.
	if lasting && by != nil && (by.player != nil || by.possessor != nil) {
		z.mark(cmp.Or(by.possessor, by), changedData)
	}
	for _, o := range z.pending.orders {
		if o.actor.exists {
			z.enqueueOrder(o.actor, o.command)
		}
	}
	clear(z.journal.edits)
	z.journal.edits, z.pending.orders = z.journal.edits[:0], z.pending.orders[:0]
}

// A Fault is a handler's error or panic, with the line of content at which it happened.
type Fault struct{ Text, Place, Stack string }

func (f Fault) Error() string { return f.Text }

func (z *Zone) guard(f func() error) (err error) {
	defer func() {
		switch v := recover().(type) {
		case nil:
		case Thrown:
			err = v.Err
		default:
			err = Fault{fmt.Sprint(v), PanicPlace(), string(debug.Stack())}
		}
	}()
	return f()
}

// PanicPlace returns the innermost line of content on a panicking stack.
func PanicPlace() string {
	const module = "github.com/holm-engine/holm/"
	engine := []string{"runtime.", "internal/", module + "internal/sim.", module + "game."}
	pcs := make([]uintptr, 64)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if !slices.ContainsFunc(engine, func(prefix string) bool { return strings.HasPrefix(f.Function, prefix) }) {
			return fmt.Sprintf("%s:%d", f.File, f.Line)
		}
	}
	return ""
}
