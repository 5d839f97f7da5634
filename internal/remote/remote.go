// Package remote is a client with no screen. It speaks to a server's lobby,
// fetches its assets, keeps a session alive, mirrors the world and predicts the
// player's own steps. Drawing and input belong to its callers.
//
//	server, err := remote.NewServer("localhost:4420", remote.Config{})
//	entry, err := server.Login(ctx, name, password)
//	session := server.Enter(entry, entry.Characters[0].ID)
//
//	// Every frame:
//	session.With(func(w *remote.World) {
//		w.Hold(grid.Right) // or w.Release()
//		for thing, body := range w.Actors() {
//			draw(thing, body.Pose(w.Now()))
//		}
//	})
//
// It trusts nothing that a server sends: every index that a reader gets is
// within its list, and every queue and log is bounded. The text of every error
// is a sentence for the player.
//
// In a browser it uses fetch and WebSocket, and does not link net/http. Calls
// that take a context block, so a game loop makes them on another goroutine.
package remote

import (
	"fmt"

	"github.com/holm-engine/holm/internal/wire"
)

// A Cause is the kind of an [Error].
type Cause uint8

// The causes.
const (
	// BadAddress is an address that cannot be a server's.
	BadAddress Cause = iota + 1
	// Unreachable is a lobby that does not answer.
	Unreachable
	// WorldUnreachable is a lobby that answers, and a world that does not.
	WorldUnreachable
	// Mismatch is a server that speaks another version. A page should reload.
	Mismatch
	// BadData is an answer that makes no sense.
	BadData
	// Lost is a connection that broke, or that the server closed for the time being.
	Lost
	// Replaced is a character that was entered from somewhere else.
	Replaced
	// Denied is a session that the server does not know. The player must log in.
	Denied
	// Dropped is a client that the server closed for breaking the protocol.
	Dropped
	// Closed is a session that was ended on purpose.
	Closed
	// Retired is a character that has ended for good.
	Retired
)

// An Error is a failure that a player should read. What the lobby itself
// refuses, such as a wrong password, is a [*lobby.Failure] instead.
type Error struct {
	Cause   Cause
	Message string
	// Err is the underlying error, if any, for a log.
	Err error
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Err }

func failf(cause Cause, err error, format string, args ...any) *Error {
	return &Error{Cause: cause, Message: fmt.Sprintf(format, args...), Err: err}
}

func mismatch(server uint32) *Error {
	fix := "Update the client, or reload the page."
	if server < wire.Version {
		fix = "The server needs an update."
	}
	return failf(Mismatch, nil, "The server speaks protocol version %d and this client version %d. %s", server, wire.Version, fix)
}

// farewell turns the server's last words into an error. Only Lost allows a return.
func farewell(g wire.Goodbye) *Error {
	cause, text := Lost, "The server closed the connection."
	switch g.Reason {
	case wire.ReasonVersion:
		cause, text = Mismatch, "The server speaks another protocol version. Update the client, or reload the page."
	case wire.ReasonDenied:
		cause, text = Denied, "Your session has ended. Log in again."
	case wire.ReasonReplaced:
		cause, text = Replaced, "This character was logged in from somewhere else."
	case wire.ReasonBadMessage, wire.ReasonFlood:
		cause, text = Dropped, "The server did not accept what this client sent."
	case wire.ReasonLoggedOut:
		cause, text = Closed, "You have logged out."
	case wire.ReasonRetired:
		cause, text = Retired, "This character has ended for good."
	case wire.ReasonRestart:
		text = "The server is restarting."
	case wire.ReasonUnavailable:
		text = "The server cannot take you just now."
	}
	if g.Text != "" {
		text = g.Text
	}
	return &Error{Cause: cause, Message: text}
}
