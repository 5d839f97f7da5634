package play

import (
	"time"

	"github.com/holm-engine/holm/internal/remote"
)

// restTime is how long the pointer rests on something before the server is asked about it.
const restTime = 120 * time.Millisecond

// A lens asks the server about what the player points at, once each time they do and again when their bag changes.
type lens struct {
	of          remote.Subject
	since, last time.Time
	asked       bool
	bag         uint64
	text        string
}

// facts returns what the game says of a subject, or nothing until that has come.
func (l *lens) facts(v *view, of remote.Subject) string {
	if of != l.of || l.last != v.before {
		*l = lens{of: of, since: v.Now}
	}
	if l.last = v.Now; (!l.asked || l.bag != v.w.BagRev()) && v.Now.Sub(l.since) >= restTime {
		l.asked, l.bag = v.w.Examine(of), v.w.BagRev()
	}
	if card := v.w.Card(); card != nil && card.Of == of {
		l.text = card.Text
	}
	return l.text
}
