//go:build !js

package irc

import "github.com/holm-engine/holm/internal/chat"

// Playing mends the list of those who are in the game, where events may have been lost. Since an
// event can overtake it, a player is taken off only after missing from it twice.
func (s *Server) Playing(all []chat.Speaker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	listed, missing := map[uint64]bool{}, map[uint64]bool{}
	for _, speaker := range all {
		listed[speaker.ID] = true
		if u := s.players[speaker.ID]; u == nil || !u.playing {
			s.apply(chat.Event{Came: &speaker})
		}
	}
	for id, u := range s.players {
		if missing[id] = u.playing && !listed[id]; missing[id] && s.missing[id] {
			s.apply(chat.Event{Went: &chat.Speaker{ID: id}})
		}
	}
	s.missing = missing
}
