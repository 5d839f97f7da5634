package remote

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/holm-engine/holm/internal/lobby"
)

const maxExportBytes = 64 << 20

// Guest makes a guest's account. The entry's Key logs in to it again.
func (s *Server) Guest(ctx context.Context) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathGuest, "", struct{}{})
}

// Join makes an account, perhaps by invitation. With a guest's token it keeps that guest's characters.
func (s *Server) Join(ctx context.Context, guestToken string, c lobby.Credentials) (lobby.Entry, error) {
	if guestToken != "" {
		return s.post(ctx, lobby.PathUpgrade, guestToken, c)
	}
	return s.post(ctx, lobby.PathRegister, "", c)
}

// ChangePassword ends the account's sessions and tokens, and logs in with the new password.
func (s *Server) ChangePassword(ctx context.Context, token, old, password string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathPassword, token, lobby.Confirmation{Password: old, New: password})
}

// ResetPassword is ChangePassword with a one-use code.
func (s *Server) ResetPassword(ctx context.Context, code, password string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathReset, "", lobby.Reset{Code: code, Password: password})
}

// ExportAccount returns all that the server keeps about an account, as JSON.
func (s *Server) ExportAccount(ctx context.Context, token string) ([]byte, error) {
	data, err := call[json.RawMessage](ctx, s, request{method: "POST", token: token, body: []byte("{}"), limit: maxExportBytes}, lobby.PathExport)
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, data, "", "  ")
	return indented.Bytes(), err
}

// DeleteAccount deletes an account and its characters for good.
func (s *Server) DeleteAccount(ctx context.Context, token, password string) error {
	body, err := json.Marshal(lobby.Confirmation{Password: password})
	if err == nil {
		_, err = call[struct{}](ctx, s, request{method: "POST", token: token, body: body}, lobby.PathDelete)
	}
	return err
}
