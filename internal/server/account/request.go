//go:build !js

package account

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/sim"
)

const maxRequest = 256 << 10

// An Asker runs a request in the world.
type Asker func(context.Context, sim.Request) (sim.Answer, error)

// RequestRoute adds the route by which an account's tools call the game for one of its characters.
func (s *Service) RequestRoute(mux *http.ServeMux, ask Asker) {
	mux.HandleFunc("POST /"+lobby.PathRequest, func(w http.ResponseWriter, r *http.Request) {
		if text, err := s.postRequest(w, r, ask); err != nil {
			s.fail(w, r, err)
		} else {
			reply(w, http.StatusOK, lobby.Answer{Text: text})
		}
	})
}

func (s *Service) postRequest(w http.ResponseWriter, r *http.Request, ask Asker) (string, error) {
	a, err := s.postTicket(r, nil)
	if err != nil {
		return "", err
	}
	body, err := readBody(w, r, maxRequest)
	if err != nil {
		return "", err
	}
	var q lobby.Request
	if json.Unmarshal(body, &q) != nil || q.Character >= 1<<63 || q.About >= 1<<63 {
		return "", refuse(http.StatusBadRequest, "bad_request", "The request must be a JSON object with a character, a name and a text.")
	}
	if err := s.catchUp(r.Context(), a.id); err != nil {
		return "", err
	}
	var owned int
	err = s.db.Read.QueryRowContext(r.Context(), `SELECT COUNT(*) FROM characters WHERE account = $1 AND id = $2`+living, a.id, int64(q.Character)).Scan(&owned)
	if err != nil {
		return "", fmt.Errorf("find a character: %w", err)
	} else if owned == 0 {
		return "", refuse(http.StatusForbidden, "not_yours", "This account has no such character.")
	}
	answer, err := ask(r.Context(), sim.Request{Character: sim.ID(q.Character), About: sim.ID(q.About), Name: q.Name, Text: q.Text})
	if errors.Is(err, context.DeadlineExceeded) {
		return "", refuse(http.StatusServiceUnavailable, "busy", "The world did not answer in time. Try again.")
	} else if answer.Refused {
		return "", refuse(http.StatusConflict, "refused", "%s", answer.Text)
	}
	return answer.Text, err
}
