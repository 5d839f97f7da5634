package play

import (
	"context"
	"errors"

	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/lobby"
)

// askClaim takes over an imported character with a one-use code, and asks for a name if it cannot keep its own.
func askClaim(a *app, token string) {
	f := &form{
		name: "claim", heading: "Claim a character", help: "If you had a character before this game moved here, whoever runs it can give you a code.",
		fields: []*ui.Field{textField("code", "Claim code")}, button: ui.Button{ID: "redeem", Label: "Claim"},
	}
	f.send = func(ctx context.Context, texts []string) (func(), error) {
		entry, err := a.Server.Claim(ctx, token, texts[0], append(texts, "")[1])
		if hasCode(err, lobby.CodeNameNeeded) && len(texts) == 1 {
			return func() { f.fields, a.focus = append(f.fields, textField("rename", "New name")), "rename" }, err
		}
		return toCharacters(a, entry, "", err)
	}
	f.open(a)
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[*lobby.Failure](err)
	return ok && failure.Code == code
}

// toCharacters is how a form that logs in ends.
func toCharacters(a *app, entry lobby.Entry, account string, err error) (func(), error) {
	if err != nil {
		return nil, err
	}
	return func() { a.screen = newCharacters(entry, account) }, nil
}
