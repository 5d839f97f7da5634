//go:build !js

package account

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
)

const (
	maxBody     = 4096
	bodyTimeout = 10 * time.Second
)

// A route finds the account that a request is for, and does what it asks.
type route func(r *http.Request, body []byte) (account, error)

// Routes adds the lobby's routes to a mux, at its root.
// Limits go by each request's RemoteAddr.
func (s *Service) Routes(mux *http.ServeMux) {
	if s.config.Keeper != nil {
		s.keeperRoutes(mux)
	}
	for path, r := range map[string]route{
		lobby.PathRegister:   s.postRegister,
		lobby.PathLogin:      s.postLogin,
		lobby.PathTicket:     s.postTicket,
		lobby.PathCharacters: s.postCharacter,
		lobby.PathClaim:      s.postClaim,
		lobby.PathGuest:      s.postGuest,
		lobby.PathUpgrade:    s.postUpgrade,
		lobby.PathPassword:   s.postPassword,
		lobby.PathReset:      s.postReset,
	} {
		mux.HandleFunc("POST /"+path, s.serve(r))
		mux.HandleFunc("GET /"+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", http.MethodPost)
			s.fail(w, r, refuse(http.StatusMethodNotAllowed, "bad_request", "This address takes a POST."))
		})
	}
}

func (s *Service) postRegister(r *http.Request, body []byte) (account, error) {
	c, err := s.credentials(r, body)
	if err == nil {
		err = s.vet(0, r.RemoteAddr)
	}
	if err != nil {
		return account{}, err
	}
	return s.register(r.Context(), addressOf(r), 0, c)
}

func (s *Service) postLogin(r *http.Request, body []byte) (account, error) {
	c, err := s.credentials(r, body)
	if err != nil {
		return account{}, err
	}
	a, err := s.login(r.Context(), addressOf(r), c)
	if err != nil {
		return a, err
	}
	return a, s.vet(a.id, r.RemoteAddr)
}

func (s *Service) credentials(r *http.Request, body []byte) (lobby.Credentials, error) {
	if err := s.admit(addressOf(r)); err != nil {
		return lobby.Credentials{}, err
	}
	return decode[lobby.Credentials](body)
}

// admit counts a login or a registration against its address.
func (s *Service) admit(from address) error {
	if wait := s.limits.login(from, s.config.Now()); wait > 0 {
		return tooMany("Too many logins from your address.", wait)
	}
	return nil
}

func (s *Service) postTicket(r *http.Request, _ []byte) (account, error) {
	a, err := s.bearer(r)
	if err != nil {
		return a, err
	}
	if wait := s.limits.request(a.id, s.config.Now()); wait > 0 {
		return a, tooMany("Too many requests from this account.", wait)
	}
	return a, nil
}

func (s *Service) postCharacter(r *http.Request, body []byte) (account, error) {
	a, err := s.postTicket(r, nil)
	if err != nil {
		return a, err
	}
	c, err := decode[lobby.NewCharacter](body)
	if err != nil {
		return a, err
	}
	return a, s.addCharacter(r.Context(), a, c)
}

func (s *Service) serve(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := readBody(w, r, maxBody)
		var a account
		if err == nil {
			a, err = handle(r, body)
		}
		var entry lobby.Entry
		if err == nil {
			entry, err = s.entry(r.Context(), a)
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		reply(w, http.StatusOK, entry)
	}
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, refuse(http.StatusRequestEntityTooLarge, "bad_request", "A request may have %d bytes.", limit)
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "bad_request", "The request did not arrive whole.")
	}
	// Left set, the deadline would cancel a request that is waiting its turn to hash.
	_ = control.SetReadDeadline(time.Time{})
	return body, nil
}

// decode does not pass on the parser's error, which may quote a password.
func decode[T any](body []byte) (v T, err error) {
	if json.Unmarshal(body, &v) != nil {
		return v, refuse(http.StatusBadRequest, "bad_request", "The request must be a JSON object whose fields are strings.")
	}
	return v, nil
}

// A refusal is an error that the client is told.
type refusal struct {
	lobby.Failure
	status     int
	retryAfter int
}

func refuse(status int, code, format string, args ...any) *refusal {
	return &refusal{Failure: lobby.Failure{Code: code, Message: fmt.Sprintf(format, args...)}, status: status}
}

func tooMany(why string, wait time.Duration) *refusal {
	seconds := int((wait + time.Second - 1) / time.Second)
	unit := "seconds"
	if seconds == 1 {
		unit = "second"
	}
	r := refuse(http.StatusTooManyRequests, "rate_limited", "%s Try again in %d %s.", why, seconds, unit)
	r.retryAfter = seconds
	return r
}

func (s *Service) fail(w http.ResponseWriter, r *http.Request, err error) {
	told, ok := errors.AsType[*refusal](err)
	if !ok {
		if r.Context().Err() == nil {
			s.config.Log.Error("the lobby failed", "route", r.Pattern, "error", err)
		}
		told = refuse(http.StatusInternalServerError, "server_error", "The server could not do that just now. Try again later.")
	}
	if told.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(told.retryAfter))
	}
	if told.status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	reply(w, told.status, told.Failure)
}

func reply[T json.RawMessage | lobby.Entry | lobby.Answer | lobby.Failure](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
