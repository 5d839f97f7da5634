package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// maxReports is how many reports one tick may make.
const maxReports = 32

// A Hook is a kind of event that content can handle.
type Hook string

// The hooks. Each comment says what a handler's name is, and what the event holds.
const (
	// HookUse is named after the target's prototype: Actor used Target, an object or a creature.
	HookUse Hook = "use"
	// HookUseItem is named after the item's prototype: Actor used Target, which it holds.
	HookUseItem Hook = "use item"
	// HookStepOn is named after the target's prototype: Actor stepped onto Target's cell.
	HookStepOn Hook = "step on"
	// HookEnterRegion and HookLeaveRegion are named by [Rules.WatchRegion]: Actor, a character, stepped in or out.
	HookEnterRegion Hook = "enter region"
	HookLeaveRegion Hook = "leave region"
	// HookEnter and HookLeave have no name: Actor, a character, came or is about to go.
	HookEnter Hook = "enter"
	HookLeave Hook = "leave"
	// HookRetire has no name: Actor, a person, is about to end for good.
	HookRetire Hook = "retire"
	// HookPossess has no name: Actor, a character, is about to take control of Target.
	HookPossess Hook = "possess"
	// HookHear is named after the listener's prototype: Actor, a character, said Text near Target.
	HookHear Hook = "hear"
	// HookThink is named after the creature's prototype: Actor's brain is due.
	HookThink Hook = "think"
	// HookTimer is named after the timer: Target's timer fell due, with Args.
	HookTimer Hook = "timer"
	// HookDialog is named by [StepName]: Actor reached that step with Target, with Args.
	HookDialog Hook = "dialog"
	// HookGreet has no name: a dialogue between Actor and Target has run its first step.
	HookGreet Hook = "greet"
	// HookCommand is named after the chat command: Actor typed it, followed by Text.
	HookCommand Hook = "command"
	// HookRequest is named after the request: the tools of Actor, a character, sent Text about Target.
	HookRequest Hook = "request"
	// HookMessage is named after the message: the zone named Text sent it, with Args.
	HookMessage Hook = "message"

	// HookPanel is named after the panel: draw it for Actor, about Target, with Args.
	HookPanel Hook = "panel"
	// HookPress is named by [StepName]: Actor pressed that button of a panel about Target, with Args.
	HookPress Hook = "button"

	// HookLetter is named after the letter: it came to Target, with Stacks and Args.
	HookLetter Hook = "letter"
	// HookSay has no name: Actor, a character, said Text aloud.
	HookSay Hook = "say"
	// HookAppear is named after the prototype: Target was spawned or loaded.
	HookAppear Hook = "appear"
	// HookChange has no name: what Actor holds, knows or carries changed in this tick.
	HookChange Hook = "change"
	// HookMake is named after the prototype: Target, an item that is nowhere yet, was made.
	HookMake Hook = "make"
	// HookReceive has no name: Target was put in its holder, and was held by From if anything.
	HookReceive Hook = "receive"
	// HookOffer and HookAct are named after the action: Actor may do it to Target unless the
	// first refuses, and does so.
	HookOffer Hook = "offer"
	HookAct   Hook = "action"
	// HookDescribe has no name: Actor looks at Target, and handlers add lines with [Zone.Describe].
	HookDescribe Hook = "describe"

	// HookDock and HookUndock are named after the station's prototype: Actor has just docked at Target, or left it.
	HookDock   Hook = "dock"
	HookUndock Hook = "undock"
	// HookCollide is named after the target's prototype: Target has come to touch From.
	HookCollide Hook = "collide"

	// HookGenerate is named after an endless map, or has no name and serves the rest: fill Plot.
	HookGenerate Hook = "generate"

	// HookComponent and HookBox never run. They only keep two packs from taking one name.
	HookComponent Hook = "component"
	HookBox       Hook = "box"

	// hookEngine names the engine's own transactions in reports.
	hookEngine Hook = "engine"
)

type trigger struct {
	hook Hook
	name string
}

func (t trigger) String() string {
	if t.name == "" {
		return string(t.hook)
	}
	return fmt.Sprintf("%s %q", t.hook, t.name)
}

// An Event is what a handler is given.
type Event struct {
	Zone          *Zone
	Actor, Target *Entity
	From          *Entity
	Stacks        []*Entity
	Plot          *Plot
	Text          string
	Args          []plain.Value
	// Cell is what a cursor picked.
	Cell grid.Cell
}

// A Handler reacts to an event. An error undoes all that the event caused.
type Handler func(Event) error

// Rules are the handlers of one zone. They are complete before it starts.
type Rules struct {
	game     *content.Game
	handlers map[trigger][]Handler
	// thinkEvery is the time between a prototype's thoughts, by its index.
	thinkEvery []Time
	// shownVars are the variables that a player's client is told.
	shownVars []string
	levelCaps []LevelCap
	panels    map[string]PanelKind
	actions   []ActionKind
	// slots says how many stacks a prototype holds; boxes and owner are prototypes that no definition makes.
	slots      map[*content.Proto]int
	boxes      map[string]*content.Proto
	owner      *content.Proto
	softTimers map[string]bool
	catchingUp map[string]bool
	seeThrough map[*content.Tile]bool
	// keepsBodies has characters stay when their players go.
	keepsBodies bool
	turns       TurnRules
	// regions are those that have handlers.
	regions []*content.Region
	// derived counts the values that packs work out from an entity.
	derived  int
	problems content.Problems
	defs     *content.Reading
	// packs holds what each rule pack made of these rules, by its name.
	packs map[string]any
	// locate, if set, says which line of content is registering.
	locate func() content.Source
	// zone is the one that last ran a handler.
	zone   *Zone
	offers []Offer
}

// NewRules returns rules with no handlers.
func NewRules(game *content.Game) *Rules {
	owner := engineProto("shared", "")
	return &Rules{
		game: game, defs: content.NewReading(game), handlers: map[trigger][]Handler{}, panels: map[string]PanelKind{},
		thinkEvery: make([]Time, len(game.Protos)), softTimers: map[string]bool{}, seeThrough: map[*content.Tile]bool{},
		slots: map[*content.Proto]int{owner: MaxSlots}, boxes: map[string]*content.Proto{owner.Name: owner}, owner: owner,
		catchingUp: map[string]bool{},
	}
}

// Game returns the content that the rules are for.
func (r *Rules) Game() *content.Game { return r.game }

// On adds a handler. Several for one event run in the order they were added, as one transaction.
func (r *Rules) On(hook Hook, name string, h Handler) {
	t := trigger{hook, name}
	r.handlers[t] = append(r.handlers[t], h)
}

// Has reports whether an event has a handler.
func (r *Rules) Has(hook Hook, name string) bool { return len(r.handlers[trigger{hook, name}]) > 0 }

// ThinkEvery has a creature think at least that often.
func (r *Rules) ThinkEvery(proto *content.Proto, every Time) {
	if old := r.thinkEvery[proto.Index]; old == 0 || every < old {
		r.thinkEvery[proto.Index] = every
	}
}

// SoftTimer makes a timer soft state.
func (r *Rules) SoftTimer(name string) { r.softTimers[name] = true }

// SeeThrough lets sight pass a solid tile.
func (r *Rules) SeeThrough(tile *content.Tile) { r.seeThrough[tile] = true }

// ShowVar has a player's client told of a variable.
func (r *Rules) ShowVar(name string) {
	if !slices.Contains(r.shownVars, name) {
		r.shownVars = append(r.shownVars, name)
	}
}

// Complain notes a mistake in a pack.
func (r *Rules) Complain(p content.Problem) {
	if r.locate != nil {
		p.Source = r.locate()
	}
	r.problems = append(r.problems, p)
}

// Locate lets an interpreter say where mistakes are, in place of its own Go code. nil ends that.
func (r *Rules) Locate(where func() content.Source) { r.locate = where }

// At runs f, and puts the mistakes that it notes at a line of the game's files.
func (r *Rules) At(source content.Source, f func()) {
	defer r.Locate(r.locate)
	r.Locate(func() content.Source { return source })
	f()
}

// Defs returns what packs have read of their own definitions.
func (r *Rules) Defs() *content.Reading { return r.defs }

// Problems returns the mistakes noted so far.
func (r *Rules) Problems() content.Problems { return slices.Concat(r.problems, r.defs.Problems()) }

// raise runs an event's handlers as part of the running one.
func (z *Zone) raise(t trigger, ev Event) error {
	ev.Zone = z
	z.journal.handler = t
	for _, h := range z.rules.handlers[t] {
		z.Spend(1)
		if err := h(ev); err != nil {
			return err
		}
	}
	return nil
}

// raiseWithin is raise for an event in the middle of a handler, which goes on afterwards.
func (z *Zone) raiseWithin(t trigger, ev Event) error {
	if len(z.rules.handlers[t]) == 0 {
		return nil
	}
	outer := z.journal.handler
	// Events that raise one another end at the budget, long before the stack does.
	z.journal.depth++
	z.Spend(z.journal.depth)
	err := z.raise(t, ev)
	if z.journal.depth--; err == nil || errors.As(err, new(Refusal)) {
		z.journal.handler = outer
	}
	return err
}

// fire runs an event's handlers as a transaction of their own.
func (z *Zone) fire(t trigger, ev Event) {
	if len(z.rules.handlers[t]) > 0 {
		z.transact(t, ev.Actor, func() error { return z.raise(t, ev) })
	}
}

// Log writes a line to the server's log, even if the handler is undone.
func (z *Zone) Log(text string) {
	z.report(Report{Handler: z.journal.handler.String(), Text: clip(text, maxTextBytes)})
}

func (z *Zone) reportFailure(err error) {
	r := Report{Handler: z.journal.handler.String(), Text: clip(err.Error(), maxTextBytes), Failed: true}
	var f Fault
	if errors.As(err, &f) {
		r.Place, r.Stack = f.Place, f.Stack
	}
	z.report(r)
}

func (z *Zone) reportGone(t trigger) {
	z.report(Report{Handler: t.String(), Text: "it has no handler any more, so it was ended", Failed: true})
}

func (z *Zone) report(r Report) {
	if len(z.out.Reports) < maxReports {
		z.out.Reports = append(z.out.Reports, r)
	}
}

// Pack returns what a pack keeps for these rules, and whether it has begun to register.
func (r *Rules) Pack(name string) (kept any, ok bool) {
	kept, ok = r.packs[name]
	return kept, ok
}

// KeepPack notes what a pack keeps for these rules.
func (r *Rules) KeepPack(name string, kept any) {
	if r.packs == nil {
		r.packs = map[string]any{}
	}
	r.packs[name] = kept
}
