//go:build !js

package server

import (
	"context"
	"encoding/json"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/world"
)

// maxTyped acts may wait to go to a login node, which has typedWithin to take each.
const (
	maxTyped    = 64
	typedWithin = 5 * time.Second
)

// passCommand has a login node carry out an act that was typed in chat. It does not block.
func (s *Server) passCommand(line chat.Line) {
	if s.has(cluster.RoleLogin) {
		s.staff.Tap(chat.Event{Command: &line})
		return
	}
	select {
	case s.crew.typed <- line:
	default:
		s.declineCommand(line)
	}
}

// passCommands takes the acts to a login node, in order, until ctx ends.
func (s *Server) passCommands(ctx context.Context) {
	for {
		select {
		case line := <-s.crew.typed:
			question, _ := json.Marshal(line) // it is plain data
			asking, cancel := context.WithTimeout(ctx, typedWithin)
			_, err := s.callRole(asking, cluster.RoleLogin, "", topicCommand, question)
			if cancel(); err != nil {
				s.declineCommand(line)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) declineCommand(line chat.Line) {
	s.spread(news{Order: &world.Order{Character: line.Speaker.ID, Tell: "The server cannot do that just now. Try again in a while."}})
}

func (s *Server) answerCommand(_ context.Context, question []byte) ([]byte, error) {
	var line chat.Line
	err := json.Unmarshal(question, &line)
	if err == nil {
		s.passCommand(line)
	}
	return nil, err
}
