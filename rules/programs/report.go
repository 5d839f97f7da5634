package programs

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

const (
	maxLog       = 40
	maxLineRunes = 200
	// A script may raise an alert each alertEvery. Its errors raise one each faultEvery.
	alertEvery = 10 * time.Second
	faultEvery = 5 * time.Minute
)

// A Line is one line of a script's log.
type Line struct {
	// Number is one more than that of the line before.
	Number int64  `json:"n"`
	Text   string `json:"text"`
}

// trouble is what is wrong with a script, and until when it has to keep quiet.
type trouble struct {
	Fault   string        `json:"fault,omitempty"`
	Line    int           `json:"line,omitempty"`
	AlertAt time.Duration `json:"alert_at,omitempty"`
	FaultAt time.Duration `json:"fault_at,omitempty"`
}

// Log returns the last 40 lines of what a person's script has printed, and of its errors.
func (p *Rules) Log(person game.Actor) []Line {
	if p.Source(person) == "" {
		return nil
	}
	return p.log.Get(person.Entity)
}

// OnAlert runs when a script has something to tell its owner: an alert of its own, an error, or why it was stopped.
func (p *Rules) OnAlert(f func(person game.Actor, text string) error) {
	p.onAlert = append(p.onAlert, f)
}

func (p *Rules) write(a game.Actor, lines ...string) {
	if len(lines) == 0 {
		return
	}
	p.log.Update(a.Entity, func(log *[]Line) {
		for _, text := range lines {
			line := Line{1, names.CleanLine(text, maxLineRunes)}
			if n := len(*log); n > 0 {
				line.Number += (*log)[n-1].Number
			}
			*log = append(*log, line)
		}
		*log = slices.Delete(*log, 0, max(len(*log)-maxLog, 0))
	})
}

func (p *Rules) alert(a game.Actor, text string) {
	for _, f := range p.onAlert {
		a.Zone().Try(func() error { return f(a, names.CleanLine(text, maxLineRunes)) })
	}
}

// noteFault puts an error in the status and, unless it is there already, in the log. nil clears the status.
func (p *Rules) noteFault(a game.Actor, e *sandbox.Error) {
	before := p.trouble.Get(a.Entity)
	now := before
	if now.Fault, now.Line = "", 0; e != nil {
		now.Fault, now.Line = names.CleanLine(e.Text, maxLineRunes), e.Line
	}
	if now == before {
		return
	}
	if p.trouble.Set(a.Entity, now); e != nil {
		p.write(a, describe(e))
	}
}

// fail deals with a turn that did not end well. A runaway is stopped, and any other tries again.
func (p *Rules) fail(a game.Actor, own program, e *sandbox.Error) {
	p.noteFault(a, e)
	if e.Runaway {
		own.On = false
		p.set(a, own)
		p.alert(a, "Script stopped. "+describe(e))
	} else if t := p.trouble.Get(a.Entity); t.FaultAt <= a.Clock() {
		t.FaultAt = a.Clock() + faultEvery
		p.trouble.Set(a.Entity, t)
		p.alert(a, "Script error. "+describe(e))
	}
}

func describe(e *sandbox.Error) string {
	if e.Line <= 0 {
		return e.Text
	}
	return fmt.Sprintf("Line %d: %s", e.Line, e.Text)
}
