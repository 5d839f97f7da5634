package sim

import "github.com/holm-engine/holm/internal/content"

// A Summons takes a character to a place, as when a builder plays from there.
type Summons struct {
	Character ID            `json:"character"`
	To        content.Place `json:"to"`
}

func (z *Zone) summon(s Summons) {
	if e := z.characters[s.Character]; e != nil {
		z.transact(trigger{hookEngine, "summons"}, e, func() error { return z.Travel(e, s.To) })
	}
}
