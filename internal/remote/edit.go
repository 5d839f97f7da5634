package remote

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/holm-engine/holm/internal/draft"
)

// maxDraftBytes bounds an answer to the editor, which may list all of a map's things.
const maxDraftBytes = 256 << 20

// MayEdit reports whether the account of a [Session.ResumeToken] may edit the maps.
func (s *Server) MayEdit(ctx context.Context, token string) (bool, error) {
	return call[bool](ctx, s, request{method: "POST", token: secretOf(token)}, draft.PathAllowed)
}

// Edit sends an editor's request, with a [Session.ResumeToken].
func (s *Server) Edit(ctx context.Context, token string, r draft.Request) (draft.Answer, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return draft.Answer{}, err
	}
	return call[draft.Answer](ctx, s, request{method: "POST", token: secretOf(token), body: body, limit: maxDraftBytes}, draft.Path)
}

// secretOf leaves out the world's address, which a resume token also holds.
func secretOf(stored string) string {
	token, _, _ := strings.Cut(stored, " ")
	return token
}
