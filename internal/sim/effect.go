package sim

import (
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
	if p := e.player; p != nil {
		z.pending.speech = append(z.pending.speech, speech{to: p, link: p.link, message: m})
	}
}

// showAt sends a message to those who see a cell.
func (z *Zone) showAt(cell grid.Cell, m wire.Message) {
	if z.Spend(effectWork); z.chunks[cell.Chunk()] != nil {
		z.pending.speech = append(z.pending.speech, speech{chunk: z.chunks[cell.Chunk()], message: m})
	}
}

// Float has a few words or a number rise from a thing.
func (z *Zone) Float(e *Entity, text string, tint wire.Tint) {
	z.showAt(e.Cell(), wire.Float{Ref: e.root().shown.ref, Cell: e.Cell(), Text: names.CleanLine(text, maxFloat), Tint: tint})
}

// Lunge has an actor be seen to strike at a cell.
func (z *Zone) Lunge(e *Entity, at grid.Cell) {
	z.showAt(e.cell, wire.Lunge{Ref: e.shown.ref, Dir: grid.Eight.Toward(e.cell, at)})
}

// Effect shows a sprite that flies from one cell to another, or plays there if they are the same.
// It keeps to on, if that is not nil.
func (z *Zone) Effect(sprite int, from, to grid.Cell, on *Entity, lasts Time) {
	m := wire.Effect{Sprite: uint32(sprite), From: from, To: to, Lasts: uint32(min(max(lasts, 0), maxFlight))}
	if on != nil {
		m.Ref = on.root().shown.ref
	}
	z.showAt(to, m)
}

// Chat shows one player a line that someone said on a channel of the game's own.
func (z *Zone) Chat(e *Entity, label, name, text string) {
	z.Spend(effectWork)
	z.showTo(e, wire.Said{
		Channel: wire.ChannelPrivate, Label: names.CleanLine(label, maxFloat),
		Name: names.CleanLine(name, maxTitleRunes), Text: names.CleanLine(text, wire.MaxChatRunes),
	})
}
