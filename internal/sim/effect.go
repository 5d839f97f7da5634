package sim

import (
	"cmp"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// effectWork is what something that is only for show costs a handler.
	effectWork = 10
	maxFloat   = 32
	maxFlight  = 10 * second
)

// showTo sends a message to an actor's player, if it has one.
func (z *Zone) showTo(e *Entity, m wire.Message) {
	if p := e.seat(); p != nil {
		z.pending.speech = append(z.pending.speech, speech{to: p, link: p.link, message: m})
	}
}

// showAt sends a message to those who see a cell, or in space to those whom the speech names.
func (z *Zone) showAt(cell grid.Cell, s speech) {
	if z.Spend(effectWork); z.chunks[z.geometry.chunkOf(cell)] != nil {
		s.chunk = z.chunks[z.geometry.chunkOf(cell)]
		z.pending.speech = append(z.pending.speech, s)
	}
}

// Float has a few words or a number rise from a thing.
func (z *Zone) Float(e *Entity, text string, tint wire.Tint) {
	e = e.root()
	z.showAt(e.Cell(), speech{about: e.body, message: wire.Float{Ref: e.shown.ref, Cell: e.Cell(), Text: names.CleanLine(text, maxFloat), Tint: tint}})
}

// Lunge has an actor be seen to strike at a cell. In space nobody sees it.
func (z *Zone) Lunge(e *Entity, at grid.Cell) {
	z.showAt(e.Cell(), speech{message: wire.Lunge{Ref: e.shown.ref, Dir: grid.Eight.Toward(e.Cell(), at)}})
}

// Flash plays a sprite once at a place.
func (z *Zone) Flash(sprite int, at content.Place) {
	s := speech{message: wire.Effect{Sprite: uint32(sprite), From: at.Cell, To: at.Cell}}
	if p := pointOf(at); p.Valid() {
		s.at = &p
	}
	z.showAt(at.Cell, s)
}

// Effect shows a sprite that flies from one thing to another, or plays there if they are the same.
func (z *Zone) Effect(sprite int, from, to *Entity, lasts Time) {
	from, to = from.root(), to.root()
	m := wire.Effect{Sprite: uint32(sprite), From: from.Cell(), To: to.Cell(), Ref: to.shown.ref, Lasts: uint32(min(max(lasts, 0), maxFlight))}
	s := speech{about: to.body}
	if from != to && from.body != nil {
		m.Source, s.with = from.shown.ref, from.body
	}
	s.message = m
	z.showAt(to.Cell(), s)
}

// Chat shows one player a line that someone said on a channel of the game's own.
func (z *Zone) Chat(e *Entity, label, name, text string) {
	z.Spend(effectWork)
	z.overhear(e, Heard{clip(name, 4*maxTitleRunes), clip(label, maxTitleRunes), clip(text, maxTextBytes)})
	z.showTo(cmp.Or(e.Possessing(), e), wire.Said{
		Channel: wire.ChannelPrivate, Label: names.CleanLine(label, maxFloat),
		Name: names.CleanLine(name, maxTitleRunes), Text: names.CleanLine(text, wire.MaxChatRunes),
	})
}
