package sim

import "github.com/holm-engine/holm/internal/names"

// A Request runs a handler for a character from outside play, as a tool on its player's machine does.
type Request struct {
	// Number names its answer.
	Number    uint64 `json:"number"`
	Character ID     `json:"character"`
	// About is a person in the same zone, or 0.
	About ID     `json:"about,omitempty"`
	Name  string `json:"name"`
	Text  string `json:"text,omitempty"`
}

// An Answer is what came of a [Request].
type Answer struct {
	Number uint64 `json:"number"`
	Text   string `json:"text,omitempty"`
	// Refused means that nothing was changed, and Text says why.
	Refused bool `json:"refused,omitempty"`
	// Again means that it did not run, since the zone is busy or is loading those whom it concerns.
	Again bool `json:"again,omitempty"`
}

// MaxAnswer is the most bytes of an answer's text.
const MaxAnswer = 128 << 10

// Reply sets the answer of the request that is running.
func (z *Zone) Reply(text string) {
	if len(text) > MaxAnswer {
		misuse("an answer may take %d bytes, not %d", MaxAnswer, len(text))
	}
	z.out.Answers[len(z.out.Answers)-1].Text = text
}

func (z *Zone) serve(r Request) {
	z.out.Answers = append(z.out.Answers, Answer{Number: r.Number, Refused: true, Text: "Something went wrong, and nothing was changed."})
	answer := &z.out.Answers[len(z.out.Answers)-1]
	if !z.rules.Has(HookRequest, r.Name) {
		answer.Text = "This game does not offer that."
		return
	}
	ev := Event{Actor: z.wake(r.Character, z.keepsBodies()), Text: names.CleanText(r.Text)}
	if r.About != 0 {
		ev.Target = z.wake(r.About, true)
	}
	if ev.Actor == nil || r.About != 0 && ev.Target == nil || z.journal.tickWork >= ownWork {
		*answer = Answer{Number: r.Number, Again: true}
		return
	}
	t := trigger{HookRequest, r.Name}
	z.transact(t, nil, func() error {
		reason, refused := z.Attempt(func() error { return z.raise(t, ev) })
		if answer.Refused = refused; refused {
			answer.Text = reason
		}
		return nil
	})
}
