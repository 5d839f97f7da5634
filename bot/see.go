package bot

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// A Cell is one square of a map. X grows to the right and Y downwards. Z is the
// floor: 0 is the ground, and caves lie below.
type Cell struct{ X, Y, Z int }

func cellOf(c grid.Cell) Cell { return Cell{int(c.X), int(c.Y), int(c.Z)} }

// A Thing is an object, an item on the ground, a creature or another player.
type Thing struct {
	// Proto names its prototype, such as "berry_bush".
	Proto string
	// Name is what a player reads: its own name, or else its prototype's title.
	Name string
	// State is an object's state, such as "ripe".
	State string
	Cell  Cell
	// Point is where it is in a star system, and Cell is that in whole units. On land they are the same.
	Point Point
	// Count is how many an item's stack has, and 1 for anything else.
	Count int
	// Wound is the hundredths of its health that an actor lacks. At 100 it lies on the ground.
	Wound int

	ref   uint32
	visit int
}

// An Item is a stack that the bot holds or wears.
type Item struct {
	Proto string
	Count int
	Worn  bool

	id uint64
}

// A Dialog is a page of dialogue.
type Dialog struct {
	Speaker, Text string
	Choices       []string
}

// A Line is a line of chat.
type Line struct {
	Speaker, Text string
	// Channel names a private channel, such as "Party". It is empty for what is said or shouted.
	Channel string
}

// Position returns the cell on which the server last said that the bot stands.
// For a moment between two floors or zones it is the zero Cell.
func (b *Bot) Position() Cell { return read(b, position) }

func position(w *remote.World) Cell {
	cell, _ := w.Where(w.You())
	return cellOf(cell)
}

// Zone returns the name of the zone that the bot is in.
func (b *Bot) Zone() string {
	return read(b, func(w *remote.World) string { return w.Zone().Name })
}

// Things returns all that the bot sees apart from itself, the nearest first.
func (b *Bot) Things() []Thing { return b.things(func(*remote.Thing) bool { return true }) }

// Nearest returns the nearest thing of a prototype, and whether one is in sight.
func (b *Bot) Nearest(proto string) (Thing, bool) {
	return first(b.things(func(t *remote.Thing) bool { return t.Proto.Name == proto }))
}

// Again returns a thing as it is now, and whether it is still in sight.
func (b *Bot) Again(t Thing) (Thing, bool) {
	now, seen := first(b.things(func(other *remote.Thing) bool { return other.Ref == t.ref }))
	if !seen || now.visit != t.visit {
		return Thing{}, false
	}
	return now, true
}

func first(things []Thing) (Thing, bool) {
	if len(things) == 0 {
		return Thing{}, false
	}
	return things[0], true
}

func (b *Bot) things(wanted func(*remote.Thing) bool) (things []Thing) {
	var from Point
	b.session.With(func(w *remote.World) {
		at := position(w)
		from = pointOf(w, w.You())
		for t := range w.Things() {
			if cell, seen := w.Where(t.Ref); seen && int(cell.Z) == at.Z && t.Ref != w.You() && wanted(t) {
				thing := Thing{t.Proto.Name, t.Name, t.State.Name, cellOf(cell), pointOf(w, t.Ref), int(t.Count), 0, t.Ref, w.Visit()}
				if body := w.Body(t.Ref); body != nil {
					thing.Wound = body.Wound
				} else if contact := w.Contact(t.Ref); contact != nil {
					thing.Wound = contact.Wound
				}
				things = append(things, thing)
			}
		}
	})
	far := func(t Thing) float64 {
		return (t.Point.X-from.X)*(t.Point.X-from.X) + (t.Point.Y-from.Y)*(t.Point.Y-from.Y)
	}
	slices.SortFunc(things, func(a, b Thing) int { return cmp.Or(cmp.Compare(far(a), far(b)), cmp.Compare(a.ref, b.ref)) })
	return things
}

// Items returns what is in the bag, in its order, and then what is worn.
func (b *Bot) Items() []Item {
	return read(b, func(w *remote.World) (items []Item) {
		for _, it := range w.Items() {
			items = append(items, Item{it.Proto.Name, int(it.Count), it.Slot >= w.Catalog().BagSlots, it.ID})
		}
		return items
	})
}

// Count returns how many items of a prototype the bot holds and wears.
func (b *Bot) Count(proto string) (count int) {
	for _, it := range b.Items() {
		if it.Proto == proto {
			count += it.Count
		}
	}
	return count
}

// Skill returns the bot's level and experience in a skill, or zeros if it has no such skill.
func (b *Bot) Skill(name string) (level int, experience int64) {
	b.session.With(func(w *remote.World) {
		for _, s := range w.Skills() {
			if s.Def.Name == name {
				level, experience = int(s.Level), int64(s.XP)
			}
		}
	})
	return level, experience
}

// Health returns the bot's health and the most that it can have, which is 0 in a game that has none.
func (b *Bot) Health() (now, full int) {
	h := read(b, (*remote.World).Health)
	return int(h.Now), int(h.Max)
}

// Dialog returns the open page of dialogue, and whether there is one.
func (b *Bot) Dialog() (page Dialog, open bool) {
	b.session.With(func(w *remote.World) {
		if p := w.Page(); p != nil {
			page, open = Dialog{p.Name, p.Text, slices.Clone(p.Choices)}, true
		}
	})
	return page, open
}

// Heard returns the chat since Heard was last called, the bot's own lines
// included. Only the last 200 lines are kept for it.
func (b *Bot) Heard() []Line {
	return read(b, func(w *remote.World) (lines []Line) {
		for _, l := range w.Chat() {
			if l.Serial > b.heard {
				lines, b.heard = append(lines, Line{l.Name, l.Text, l.Label}), l.Serial
			}
		}
		return lines
	})
}

// Told returns what the game has told the bot since Told was last called,
// refusals included. Only the last 200 sentences are kept for it.
func (b *Bot) Told() []string {
	return read(b, func(w *remote.World) (texts []string) {
		for _, n := range w.Notices() {
			if n.Serial > b.told {
				texts, b.told = append(texts, n.Text), n.Serial
			}
		}
		return texts
	})
}
