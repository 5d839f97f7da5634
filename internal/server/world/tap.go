package world

import (
	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/sim"
)

// Hear takes a request from outside to the world's chat. The answers go to [Config.Taps].
func (w *World) Hear(r chat.Request) {
	w.Deliver(sim.Message{To: sim.Shared, Passing: true, Outside: &r})
}

func (w *World) tap(events ...chat.Event) {
	for _, ev := range events {
		for _, tap := range w.cfg.Taps {
			tap(ev)
		}
	}
}

func (s *Seat) speaker() *chat.Speaker {
	return &chat.Speaker{ID: uint64(s.attach.Character), Name: s.attach.Name}
}
