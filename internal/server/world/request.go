package world

import (
	"context"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/sim"
)

const (
	// A request is put to its zone again every askEvery, and given up after askFor.
	askEvery = 100 * time.Millisecond
	askFor   = 20 * time.Second
)

// askers are the requests that wait for an answer.
type askers struct {
	mu      sync.Mutex
	last    uint64
	waiting map[uint64]chan sim.Answer
}

func (a *askers) add() (uint64, chan sim.Answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.last++; a.waiting == nil {
		a.waiting = map[uint64]chan sim.Answer{}
	}
	a.waiting[a.last] = make(chan sim.Answer, 1)
	return a.last, a.waiting[a.last]
}

// answer ends a wait, and reports whether it was still on.
func (a *askers) answer(answer sim.Answer) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	reply := a.waiting[answer.Number]
	if reply != nil {
		delete(a.waiting, answer.Number)
		reply <- answer
	}
	return reply != nil
}

// Ask runs a request in its character's zone, and waits for the answer.
func (w *World) Ask(ctx context.Context, r sim.Request) (sim.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, askFor)
	defer cancel()
	for {
		answer, err := w.askOnce(ctx, r)
		if err != nil || !answer.Again {
			return answer, err
		}
		select {
		case <-time.After(askEvery):
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
}

func (w *World) askOnce(ctx context.Context, r sim.Request) (sim.Answer, error) {
	own, err := w.cfg.Store.FindCharacter(ctx, r.Character)
	switch {
	case err != nil:
		return sim.Answer{}, err
	case (own.Record == nil || !own.Record.Player.Stays) && !w.Seated(r.Character) && (w.cfg.Elsewhere == nil || !w.cfg.Elsewhere(r.Character)):
		return sim.Answer{Refused: true, Text: "Your character is not in the world. Enter the game, and try again."}, nil
	case own.Record == nil:
		return sim.Answer{Again: true}, nil
	}
	if r.About != 0 && r.About != r.Character {
		about, err := w.cfg.Store.FindCharacter(ctx, r.About)
		if err != nil {
			return sim.Answer{}, err
		}
		if about.Record == nil || about.Record.Owner == nil || about.Zone != own.Zone {
			return sim.Answer{Refused: true, Text: "They are not in the same land as your character."}, nil
		}
	}
	var reply chan sim.Answer
	r.Number, reply = w.askers.add()
	w.post(own.Zone, func(in *sim.Input) { in.Requests = append(in.Requests, r) })
	select {
	case answer := <-reply:
		return answer, nil
	case <-ctx.Done():
		w.askers.answer(sim.Answer{Number: r.Number})
		return sim.Answer{}, ctx.Err()
	}
}
