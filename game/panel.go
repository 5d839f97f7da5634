package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A Panel is a window or a part of the HUD that [Actor.Show] can open.
type Panel struct{ name string }

// An Anchor is where a panel stands.
type Anchor uint8

// A Window has a title and can be closed by the player. The rest are places on the HUD.
const (
	Window   = Anchor(wire.AnchorWindow)
	TopLeft  = Anchor(wire.AnchorTopLeft)
	Top      = Anchor(wire.AnchorTop)
	TopRight = Anchor(wire.AnchorTopRight)
	Bottom   = Anchor(wire.AnchorBottom)
)

// PanelConfig describes a panel.
type PanelConfig struct {
	Title  string
	Anchor Anchor
	// Menu lists a window in the player's menu, from which they can open it, also with Hotkey.
	Menu   bool
	Hotkey string
	// Passive is for a panel that shows only its own player. It is not drawn every second, and so costs nothing while they rest.
	Passive bool
	// EachStep has it drawn again at each step of its player, as a panel with a cursor needs.
	EachStep bool
	// Draw lists what the panel shows now. It runs whenever the player has changed,
	// and otherwise once a second; only differences are sent. Whatever it changes is undone.
	Draw func(f Form) error
	// Actions are what its buttons and fields do, by name.
	Actions map[string]func(p Press) error
}

// Panel adds a panel. Saves know it by name, so it stays open after a restart.
func (r *Registry) Panel(name string, cfg PanelConfig) Panel {
	if len(name) > sim.MaxPanelName || cfg.Draw == nil || cfg.Anchor > Bottom {
		r.complain("the panel %q needs a name of up to %d bytes, a draw function and a known anchor", name, sim.MaxPanelName)
		return Panel{name}
	}
	r.rules().DefinePanel(name, sim.PanelKind{Title: cfg.Title, Anchor: wire.Anchor(cfg.Anchor), Menu: cfg.Menu, Hotkey: cfg.Hotkey, Passive: cfg.Passive, EachStep: cfg.EachStep})
	r.define(sim.HookPanel, name, func(ev sim.Event) error { return cfg.Draw(Form{pressOf(ev)}) })
	for _, action := range slices.Sorted(maps.Keys(cfg.Actions)) {
		f := cfg.Actions[action]
		r.define(sim.HookPress, sim.StepName(name, action), func(ev sim.Event) error { return f(pressOf(ev)) })
	}
	return Panel{name}
}

// Show opens a panel for a player, who may have 16 open. If it is about an entity,
// such as a shopkeeper, it closes when the player walks away. Pass the zero Entity otherwise.
func (a Actor) Show(p Panel, about Entity, args ...Value) {
	a.zone.live().ShowPanel(a.thing(), p.name, about.optional(), Args(args).plain())
}

// Hide closes a panel, if it is open.
func (a Actor) Hide(p Panel) { a.zone.live().HidePanel(a.thing(), p.name) }

// Redraw has the player's panels drawn again in this tick, for a change that is not their own.
func (a Actor) Redraw() { a.zone.live().Redraw(a.thing()) }

// Showing reports whether a panel is open.
func (a Actor) Showing(p Panel) bool { return a.thing().Showing(p.name) }

// A Press is the use of a panel's button or field.
type Press struct {
	actor Actor
	about Entity
	args  Args
	text  string
	cell  grid.Cell
}

func pressOf(ev sim.Event) Press {
	z := zoneOf(ev)
	return Press{Actor{z.wrap(ev.Actor)}, z.wrap(ev.Target), argsOf(ev.Args), ev.Text, ev.Cell}
}

// Actor returns the player whose panel it is.
func (p Press) Actor() Actor { return p.actor }

// About returns the entity that the panel is about.
func (p Press) About() Entity { return p.about }

// Args returns the arguments of the button or field.
func (p Press) Args() Args { return p.args }

// Text returns what was typed in a field, as one clean line, or the lines of a text area.
func (p Press) Text() string { return p.text }

// Place returns the cell that a cursor picked.
func (p Press) Place() Place { return Place{content.Place{Zone: p.actor.zone.Name(), Cell: p.cell}} }

// A Form is a panel being drawn. Its widgets stand one below the other, and there may be 256.
type Form struct{ of Press }

// Actor returns the player whose panel it is.
func (f Form) Actor() Actor { return f.of.actor }

// About returns the entity that the panel is about.
func (f Form) About() Entity { return f.of.about }

// Args returns the arguments of Show.
func (f Form) Args() Args { return f.of.args }

func (f Form) add(w wire.Widget, action string, args Args) {
	f.of.actor.zone.live().Draw(w, sim.Call{Name: action, Args: args.plain()})
}

// Title replaces the panel's title.
func (f Form) Title(text string) { f.of.actor.zone.live().Retitle(text) }

// A Slot is a square with a picture. With none of Stack, Proto and Sprite it is empty.
type Slot struct {
	// Stack gives the picture, count, label and tip of an item, unless the other fields do.
	Stack  Entity
	Proto  Proto
	Sprite Sprite
	Count  int64
	// Label and Tip are shown when the player points at it.
	Label, Tip string
	// Action is the panel's action that pressing it runs, with Args, also by its Hotkey.
	Action string
	Args   Args
	Hotkey string
	// It is shaded for Wait more, out of Cooldown.
	Wait, Cooldown time.Duration
}

// Slot adds a slot. Slots that follow one another fill lines from left to right.
func (f Form) Slot(s Slot) {
	if s.Stack.Exists() {
		s.Proto, s.Count, s.Label = cmp.Or(s.Proto, s.Stack.Proto()), cmp.Or(s.Count, s.Stack.Count()), cmp.Or(s.Label, s.Stack.Title())
		if s.Tip == "" {
			s.Tip = f.Actor().Describe(s.Stack)
		}
	}
	w := wire.Widget{
		Form: wire.FormSlot, Text: s.Label, Tip: s.Tip, Hotkey: s.Hotkey, Value: uint64(max(s.Count, 0)),
		Wait: uint32(min(max(s.Wait, 0), 24*time.Hour).Milliseconds()), Max: uint64(max(s.Cooldown, 0).Milliseconds()),
	}
	switch {
	case s.Sprite.s != nil:
		w.Sprite = uint32(s.Sprite.s.Index + 1)
	case s.Proto.p != nil && s.Proto.p.Index >= 0:
		w.Proto, w.Text = uint32(s.Proto.p.Index), cmp.Or(s.Label, s.Proto.Title())
	default:
		w.Blank = true
	}
	f.add(w, s.Action, s.Args)
}

// Text adds a paragraph.
func (f Form) Text(text string) { f.add(wire.Widget{Form: wire.FormText, Text: text}, "", nil) }

// Heading adds a heading.
func (f Form) Heading(text string) { f.add(wire.Widget{Form: wire.FormHeading, Text: text}, "", nil) }

// Bar adds a bar that is filled to value out of full.
func (f Form) Bar(label string, value, full int64) {
	full = max(full, 0)
	f.add(wire.Widget{Form: wire.FormBar, Text: label, Value: uint64(min(max(value, 0), full)), Max: uint64(full)}, "", nil)
}

// Icon adds the picture of an item, object or creature, with a count unless that is 0, and a label.
func (f Form) Icon(proto Proto, count int64, label string) {
	f.add(wire.Widget{Form: wire.FormIcon, Proto: uint32(proto.p.Index), Value: uint64(max(count, 0)), Text: label}, "", nil)
}

// Button adds a button that runs one of the panel's actions. A player can press
// only what the panel would show at that moment.
func (f Form) Button(label, action string, args ...Value) {
	f.add(wire.Widget{Form: wire.FormButton, Text: label}, action, args)
}

// Field adds a box in which the player can type a line, and then run one of the panel's actions.
func (f Form) Field(prompt, action string, args ...Value) {
	f.add(wire.Widget{Form: wire.FormField, Text: prompt}, action, args)
}

// Row puts the widgets that draw adds side by side.
func (f Form) Row(draw func()) {
	f.add(wire.Widget{Form: wire.FormRow}, "", nil)
	draw()
	f.add(wire.Widget{Form: wire.FormEndRow}, "", nil)
}

// A Mark is a place on a map that a panel draws.
type Mark struct {
	// Y grows downwards. Any scale will do, since the map is fitted to the panel.
	X, Y       int
	Label, Tip string
	// Without a Sprite it is a dot.
	Sprite Sprite
	Tint   Tint
	// Action is the panel's action that pressing it runs, with Args.
	Action string
	Args   Args
}

// A Link is a line between the two marks of a map that have those labels.
type Link struct {
	From, To string
	Tint     Tint
}

// Map adds a chart, such as that of a galaxy. Each mark and link counts as a widget.
func (f Form) Map(caption string, marks []Mark, links []Link) {
	f.add(wire.Widget{Form: wire.FormMap, Text: caption}, "", nil)
	for _, m := range marks {
		w := wire.Widget{Form: wire.FormMark, X: int64(m.X), Y: int64(m.Y), Text: m.Label, Tip: m.Tip, Tint: wire.Tint(min(m.Tint, TintGain))}
		if m.Sprite.s != nil {
			w.Sprite = uint32(m.Sprite.s.Index + 1)
		}
		f.add(w, m.Action, m.Args)
	}
	number := func(label string) uint64 {
		i := slices.IndexFunc(marks, func(m Mark) bool { return m.Label == label })
		if i < 0 {
			panic(sim.Misuse(fmt.Sprintf("a link ends at %q, and no mark has that label", label)))
		}
		return uint64(i)
	}
	for _, l := range links {
		f.add(wire.Widget{Form: wire.FormLink, Value: number(l.From), Max: number(l.To), Tint: wire.Tint(min(l.Tint, TintGain))}, "", nil)
	}
}
