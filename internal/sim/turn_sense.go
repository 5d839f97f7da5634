package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// What a scripted person learns in place of a player's screen.

const (
	// Sight is how many cells a scripted person sees, which is what a player's view always covers.
	Sight = grid.ChunkSize - 1
	// maxHeard is how many lines wait for a turn. Later ones are lost.
	maxHeard = 16
)

// Heard is a line of chat, or with no speaker a notice or a refusal.
type Heard struct {
	Speaker string `json:"speaker,omitempty"`
	// Channel is empty for what is said nearby.
	Channel string `json:"channel,omitempty"`
	Text    string `json:"text"`
}

// An overheard is a line on its way to one scripted person.
type overheard struct {
	by   *Entity
	line Heard
}

// overhear has a line reach a scripted person, unless the running handler is undone.
func (z *Zone) overhear(e *Entity, line Heard) {
	if e.Scripted {
		z.pending.speech = append(z.pending.speech, speech{overheard: &overheard{e, line}})
	}
}

func (e *Entity) hear(line Heard) {
	if m := e.actor.mind; m != nil && len(m.Heard) < maxHeard && !e.Played() && !slices.Contains(e.ignored, line.Speaker) {
		m.Heard = append(slices.Clip(m.Heard), line)
	}
}

// spreadToScripts has the scripted persons near a speaker hear a local line.
func (z *Zone) spreadToScripts(s *speech) {
	if len(z.turns.persons) > 0 && z.space == nil && s.speaker != nil && s.text != "" {
		for _, e := range z.nearWhere(s.speaker.cell, hearing, func(e *Entity) bool { return e.Scripted && e != s.speaker }) {
			e.hear(Heard{Speaker: s.name, Text: s.text})
		}
	}
}

// spreadToCharacters has scripted characters hear a line of world chat. It leaves room for what concerns them more.
func (z *Zone) spreadToCharacters(s *speech) {
	for _, e := range z.turns.persons {
		if e.player != nil && e != s.speaker && len(e.actor.mind.Heard) < maxHeard/2 {
			e.hear(Heard{Speaker: s.name, Channel: "World", Text: s.text})
		}
	}
}

// InView reports whether a scripted person sees a thing on the ground.
func (z *Zone) InView(e, thing *Entity) bool {
	return thing.exists && thing.grounded && grid.Eight.Distance(e.cell, thing.cell) <= Sight && z.Detects(e, thing)
}

// Spot returns the other things that a person sees within a distance of a cell and that wanted picks, nearest first.
func (z *Zone) Spot(e *Entity, centre grid.Cell, distance int32, wanted func(*Entity) bool) []*Entity {
	return z.nearWhere(centre, distance, func(thing *Entity) bool { return wanted(thing) && thing != e && z.InView(e, thing) })
}

// Offered returns the menu that a person would get for a thing.
func (z *Zone) Offered(e, thing *Entity) ([]ActionKind, error) {
	return z.offered(e, thing, func(ActionKind) bool { return true })
}

// Panels returns the names of a person's open panels.
func (e *Entity) Panels() (names []string) {
	for _, p := range e.panels {
		names = append(names, p.Name)
	}
	return names
}

// Widgets returns what a panel would show a person now, or nothing if it is closed.
func (z *Zone) Widgets(e *Entity, panel string) (all []wire.Widget, open bool) {
	widgets, err := z.peek(e, panel)
	for _, w := range widgets {
		all = append(all, w.Widget)
	}
	return all, err == nil
}

// Dialogue returns the dialogue that an actor has open, or nil. The caller must not change it.
func (e *Entity) Dialogue() *Talk { return e.talk }

// Busy reports whether an actor walks, uses something or has commands waiting.
func (e *Entity) Busy() bool {
	return e.actor.walking || e.actor.using != nil || e.actor.queue.len() > 0
}

// Using returns what an actor is in the middle of using, or nil.
func (e *Entity) Using() *Entity { return e.actor.using }

// Vigour returns an actor's health as others are shown it, in hundredths.
func (e *Entity) Vigour() int { return 100 - int(e.wound()) }
