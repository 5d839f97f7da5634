//go:build !js

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/front"
)

const (
	// maxForwarded is a little more than the lobby takes, so that the refusal is the lobby's.
	maxForwarded  = 257 << 10
	forwardWithin = 30 * time.Second
)

// A lobbyCall is a request to the lobby on its way to a login node, and a lobbyAnswer comes back.
type lobbyCall struct {
	Method, Path, Remote, Authorization string
	Body                                []byte
}

type lobbyAnswer struct {
	Status int
	Fields http.Header
	Body   []byte
}

func (a *lobbyAnswer) Header() http.Header    { return a.Fields }
func (a *lobbyAnswer) WriteHeader(status int) { a.Status = status }

func (a *lobbyAnswer) Write(data []byte) (int, error) {
	a.Body = append(a.Body, data...)
	return len(data), nil
}

// forwardLobby passes a request to a login node. An address keeps to one, so that its limits hold for the whole cluster.
func (s *Server) forwardLobby(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxForwarded))
	if err != nil {
		failLobby(w, http.StatusBadRequest, lobby.Failure{Code: "bad_request", Message: "The request did not arrive whole."})
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), forwardWithin)
	defer cancel()
	question, _ := json.Marshal(lobbyCall{r.Method, r.URL.EscapedPath(), r.RemoteAddr, r.Header.Get("Authorization"), body}) // it is plain data
	address := front.Address(r)
	home, _ := address.Prefix(min(address.BitLen(), 64))
	var answer lobbyAnswer
	data, err := s.callRole(ctx, cluster.RoleLogin, home.String(), topicLobby, question)
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	if err != nil {
		if r.Context().Err() == nil {
			s.noLogin.Do(func() { s.cfg.Log.Error("players cannot log in", "error", err) })
		}
		failLobby(w, http.StatusServiceUnavailable, lobby.Failure{Code: "busy", Message: "The game's login service does not answer. Try again in a while."})
		return
	}
	maps.Copy(w.Header(), answer.Fields)
	w.WriteHeader(answer.Status)
	_, _ = w.Write(answer.Body) // only the reader's leaving can fail it
}

func failLobby(w http.ResponseWriter, status int, why lobby.Failure) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(why)
}

// answerLobby returns what serves the requests that other nodes pass on.
func (s *Server) answerLobby() func(context.Context, []byte) ([]byte, error) {
	mux := http.NewServeMux()
	s.lobbyRoutes(mux)
	return func(ctx context.Context, question []byte) (_ []byte, err error) {
		// As under the web server, a fault in a handler costs only its request.
		defer func() {
			if cause := recover(); cause != nil {
				s.cfg.Log.Error("the lobby failed", "panic", cause)
				err = errors.New("its lobby failed")
			}
		}()
		var call lobbyCall
		if err := json.Unmarshal(question, &call); err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, forwardWithin)
		defer cancel()
		r, err := http.NewRequestWithContext(ctx, call.Method, call.Path, bytes.NewReader(call.Body))
		if err != nil {
			return nil, err
		}
		r.RemoteAddr = call.Remote
		r.Header.Set("Authorization", call.Authorization)
		answer := &lobbyAnswer{Status: http.StatusOK, Fields: http.Header{}}
		mux.ServeHTTP(answer, r)
		return json.Marshal(answer)
	}
}
