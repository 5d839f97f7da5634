package edit

import (
	"context"
	"errors"
	"time"

	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/lobby"
)

// How long the editor waits between requests.
const (
	busyPause    = 30 * time.Millisecond
	companyPause = 100 * time.Millisecond
	idlePause    = 250 * time.Millisecond
	retryPause   = time.Second
	surveyPause  = time.Second
)

// A Server is where the drafts are.
type Server interface {
	Edit(ctx context.Context, token string, r draft.Request) (draft.Answer, error)
}

// A link keeps one request on its way at a time, so that answers come in order.
type link struct {
	ctx     context.Context
	server  Server
	token   string
	replies chan reply
	asking  bool
	// heard is when the last reply came, and shown when the editor was last on the screen.
	heard, shown time.Time
	// trouble is why the last request failed.
	trouble error
}

type reply struct {
	request draft.Request
	answer  draft.Answer
	err     error
}

// Tick talks to the server. Call it before every frame, also while another screen shows.
func (e *Editor) Tick(now time.Time) {
	select {
	case r := <-e.replies:
		e.asking, e.heard = false, now
		e.take(r)
	default:
	}
	visible, waited := now.Sub(e.shown) < retryPause, now.Sub(e.heard)
	if e.asking || waited < busyPause || e.trouble != nil && waited < retryPause || !visible && !e.Unsaved() {
		return
	}
	r := e.m.Request(e.wanted()...)
	if visible && e.far.outdated(e, now) {
		r.Survey = new(e.view.floor)
	}
	if visible && e.view.over {
		r.Cursor = new(e.view.cursor)
	}
	pause := idlePause
	if len(e.m.Others) > 0 || e.zoneUnsaved() && !e.m.State.Held {
		pause = companyPause
	}
	if waited < pause && len(r.Commands)+len(r.Want) == 0 && r.Survey == nil && e.m.Doc != nil {
		return
	}
	e.asking = true
	go func(token string) {
		answer, err := e.server.Edit(e.ctx, token, r)
		e.replies <- reply{r, answer, err}
	}(e.token)
}

// wanted returns the areas whose cells are needed, the most urgent first.
func (e *Editor) wanted() (areas []draft.Area) {
	if e.m.Doc == nil {
		return nil
	}
	if e.view.detail != fromAfar {
		areas = append(areas, e.view.area(overhang), e.view.area(4*overhang))
	}
	if a := e.hand.selection; a.Size() <= draft.MaxCells {
		areas = append(areas, a)
	}
	return areas
}

func (e *Editor) take(r reply) {
	if e.trouble = r.err; r.err != nil {
		if f, ok := errors.AsType[*lobby.Failure](r.err); ok && f.Code == "bad_token" {
			e.outcome = LogIn
		}
		return
	}
	zone, opening, unsaved := e.m.Zone, e.m.Opening, e.zoneUnsaved()
	e.trouble = e.m.Take(r.request, r.answer)
	switch {
	case e.m.Zone != zone && zone != "":
		e.view.placed, e.far.overview = false, nil
	case opening != "" && opening != e.m.Opening && unsaved:
		e.tell(draft.Notice{Text: "The zone was read again from its file, without the edits that were unsaved.", Bad: true})
	case opening != "" && opening != e.m.Opening:
		e.tell(draft.Notice{Text: "The zone was read again from its file."})
	}
	if o := r.answer.Overview; o != nil && r.answer.Opening == e.m.Opening {
		e.far.adopt(o, r.answer, *r.request.Survey)
	}
	for _, n := range r.answer.Notices {
		e.tell(n)
	}
}
