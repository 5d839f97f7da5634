package sim

import (
	"encoding/json"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/wire"
)

// Tap adds to [Output.Chat], unless the handler is undone.
func (z *Zone) Tap(ev chat.Event) {
	if ev.Line != nil {
		ev.Line.Text = names.CleanLine(ev.Line.Text, wire.MaxChatRunes)
	}
	z.pending.tapped = append(z.pending.tapped, ev)
}

// tapSaid reports what an entity says aloud.
func (z *Zone) tapSaid(e *Entity, channel wire.Channel, text string) {
	line := &chat.Line{Scope: chat.Local, Speaker: chat.Speaker{Name: e.Title()}, Text: text, Zone: z.land.Name, Cell: e.Cell()}
	if channel == wire.ChannelWorld {
		line.Scope = chat.World
	}
	if e.player != nil {
		line.Speaker.ID = uint64(e.id)
	} else if by := e.possessor; by != nil && line.Scope == chat.Local {
		// The player answers for what they say as another.
		line.Speaker = chat.Speaker{ID: uint64(by.id), Name: by.Title() + " as " + e.Title()}
	} else if e.byScript() && line.Scope == chat.Local {
		line.Speaker = chat.Speaker{ID: uint64(e.answerable()), Name: e.Title() + " (script)"}
	}
	z.pending.tapped = append(z.pending.tapped, chat.Event{Line: line})
}

// hearOutside carries out a request from outside the world. Packs deal with all but world chat, by letter.
func (z *Zone) hearOutside(r chat.Request) {
	switch r.Text = names.CleanLine(r.Text, wire.MaxChatRunes); {
	case r.Verb == chat.Shout:
		z.broadcast(names.CleanLine(r.Speaker.Title(), maxTitleRunes), r.Text)
		z.Tap(chat.Event{Line: &chat.Line{Scope: chat.World, Speaker: r.Speaker, Text: r.Text, Origin: r.Origin}})
	case z.rules.Has(HookLetter, string(r.Verb)):
		data, _ := json.Marshal(r) // it is plain data
		z.receiveLetter(Message{Passing: true, Letter: &Parcel{Key: r.Key(), Call: Call{string(r.Verb), []plain.Value{plain.Text(string(data))}}}})
	case r.Verb == chat.Tell:
		z.Tap(chat.Event{Line: &chat.Line{Scope: chat.Notice, Text: "This game has no whispers.", Readers: []uint64{r.Speaker.ID}}})
	}
}
