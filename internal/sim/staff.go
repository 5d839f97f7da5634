package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/names"
)

const (
	// noteWork is what a note costs a handler, and maxNoteRunes bounds its text.
	noteWork     = 100
	maxNoteRunes = 2000
)

// An Edict is a letter from those who run the game, which the engine itself carries out.
// Its JSON is part of the save format.
type Edict struct {
	// Give names an item, of which the character gets Count.
	Give  string `json:"give,omitempty"`
	Count int64  `json:"count,omitempty"`
	// To is where the character goes.
	To *content.Place `json:"to,omitempty"`
	// Fetch is a character who is to come to this one.
	Fetch ID `json:"fetch,omitempty"`
}

func (z *Zone) obey(e *Entity, edict Edict) {
	z.transact(trigger{hookEngine, "staff"}, e, func() error {
		if edict.Fetch != 0 {
			z.Post(Parcel{Character: edict.Fetch, Edict: &Edict{To: new(z.Place(e.steered()))}}, nil, false)
			return nil
		} else if edict.To != nil {
			z.Tell(e, "The game's staff have moved you.")
			return z.Travel(e, *edict.To)
		}
		item := z.game.Proto(edict.Give)
		if item == nil || item.Kind != catalog.Item {
			misuse("staff gave %q, which is no longer an item", edict.Give)
		}
		z.Tell(e, "The game's staff have given you "+item.Title+".")
		return z.Award(e, item, edict.Count)
	})
}

// A Standing changes what an [Attach] said of a character's account.
type Standing struct {
	Character ID     `json:"character"`
	Role      string `json:"role,omitempty"`
	Muted     string `json:"muted,omitempty"`
}

func (z *Zone) restand(s Standing) {
	if a := z.awaited[s.Character]; a.Link != 0 {
		a.Role, a.Muted = s.Role, s.Muted
		z.awaited[s.Character] = a
	}
	if e := z.characters[s.Character]; e != nil {
		e.player.role, e.player.muted = s.Role, s.Muted
		z.mark(e, changedData)
		z.mark(e.steered(), changedPanels)
	}
}

// retireDoomed ends the characters that were attached only to be retired. Content is told, and cannot refuse.
func (z *Zone) retireDoomed() {
	for _, e := range z.pending.doomed {
		if !z.transact(trigger{hookEngine, "staff"}, nil, func() error { return z.Retire(e) }) {
			e.retired, z.departing = true, append(z.departing, e)
		}
	}
	z.pending.doomed = nil
}

// MaySpeak refuses an actor whose player is muted, or whoever answers for its script.
func (z *Zone) MaySpeak(e *Entity) error {
	if e.byScript() && e.scriptedBy(z.turns.curbs.Muted) {
		return Refusal("This script's owner or writer is muted.")
	}
	if p := cmp.Or(e.possessor, e).player; p != nil && p.muted != "" {
		return Refusal(p.muted)
	}
	return nil
}

// askStaff passes a typed command out of the zone, if it is one of the server's own.
func (z *Zone) askStaff(e *Entity, name, line string) bool {
	if e.player == nil || name != chat.ActsCommand && !slices.Contains(chat.ShortActs(), name) {
		return false
	}
	z.Tap(chat.Event{Command: &chat.Line{Speaker: chat.Speaker{ID: uint64(e.id), Name: e.Title()}, Text: line}})
	return true
}

// A Note is a line for the log of trades, or of audit. It is saved with the handler that wrote it.
type Note struct {
	Trade bool
	By    Party
	With  ID
	Text  string
}

// Note writes a note. with is 0, or anyone in any zone.
func (z *Zone) Note(trade bool, by *Entity, with ID, text string) {
	z.Spend(noteWork)
	n := Note{Trade: trade, By: partyOf(by), With: with, Text: names.CleanLine(text, maxNoteRunes)}
	if e := z.Find(with); e != nil {
		n.With = partyOf(e).ID
	}
	z.pending.notes = append(z.pending.notes, n)
}

// partyOf names the player who is behind an actor, if there is one.
func partyOf(e *Entity) Party {
	e = cmp.Or(e.possessor, e)
	return Party{e.id, e.Title()}
}

func (z *Zone) emitNotes() {
	if len(z.pending.notes) > 0 {
		z.lasting().Notes, z.pending.notes = z.pending.notes, nil
	}
}
