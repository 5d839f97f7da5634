package sim

import (
	"cmp"
	"slices"
)

// A player answers for what their scripts do, also while they are away.

// One owner's persons may say scriptBurst lines at once, and then one each scriptEvery.
const (
	scriptBurst = 16
	scriptEvery = second / 2
)

// Curbs list the characters whose accounts are banned, and muted. Each list is sorted, and never changed.
type Curbs struct {
	Banned []ID `json:"banned,omitempty"`
	Muted  []ID `json:"muted,omitempty"`
}

// scriptedBy reports whether a sorted list has the writer of a person's script, or its owner.
func (e *Entity) scriptedBy(list []ID) bool {
	_, writer := slices.BinarySearch(list, e.Writer)
	_, owner := slices.BinarySearch(list, e.Payer().Character)
	return writer || owner
}

// Barred reports whether a ban keeps a person's script from running.
func (z *Zone) Barred(e *Entity) bool { return e.scriptedBy(z.turns.curbs.Banned) }

// byScript reports whether what a person does is its script's doing.
func (e *Entity) byScript() bool { return e.Scripted && !e.Played() }

// answerable returns the character who answers for a person's script, or 0.
func (e *Entity) answerable() ID { return cmp.Or(e.Writer, e.Payer().Character) }

// paceScript counts a line against the allowance of a scripted person's owner.
func (z *Zone) paceScript(e *Entity) error {
	if a := z.turns.accounts[e.Payer()]; a != nil && e.byScript() {
		if a.QuietAt > z.now+(scriptBurst-1)*scriptEvery {
			return Refusal("Your scripts are talking too fast. Wait a moment.")
		}
		a.QuietAt = max(a.QuietAt, z.now) + scriptEvery
	}
	return nil
}
