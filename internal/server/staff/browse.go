//go:build !js

package staff

import (
	"context"
	"strings"

	"github.com/holm-engine/holm/internal/names"
)

// like returns the pattern, with ! as its escape, of whatever has some text in it.
func like(text string) string {
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(text) + "%"
}

// containing returns the pattern of the name keys that have some text in them.
func containing(text string) string { return like(names.Key(names.CleanLine(text, maxArgRunes))) }

// Accounts returns up to [PageLines] accounts with ids below before, the newest first. Text, if set, is
// part of an account's name or a character's, or else its role or its last address.
func (s *Service) Accounts(ctx context.Context, text string, before int64) ([]Account, error) {
	return s.accounts(ctx, `id < $1 AND (name_key LIKE $2 ESCAPE '!' OR role = $3 OR address = $3
		OR id IN (SELECT account FROM characters WHERE name_key LIKE $2 ESCAPE '!')) ORDER BY id DESC LIMIT $4`,
		before, containing(text), strings.ToLower(names.CleanLine(text, maxArgRunes)), PageLines)
}

// Account returns an account, banned or not, unless there is none or it is deleted.
func (s *Service) Account(ctx context.Context, id int64) (_ Account, found bool, _ error) {
	return first(s.accounts(ctx, `id = $1`, id))
}

// Character returns a character, if there is one.
func (s *Service) Character(ctx context.Context, id int64) (_ Character, found bool, _ error) {
	return first(s.characters(ctx, `id = $1`, id))
}

// Characters returns those of an account, the oldest first.
func (s *Service) Characters(ctx context.Context, account int64) ([]Character, error) {
	return s.characters(ctx, `account = $1 ORDER BY id`, account)
}

// Unclaimed returns up to [PageLines] characters with no account, whose names have some text in them.
func (s *Service) Unclaimed(ctx context.Context, text string) ([]Character, error) {
	return s.characters(ctx, `account IS NULL AND name_key LIKE $1 ESCAPE '!' ORDER BY name LIMIT $2`, containing(text), PageLines)
}

func first[T any](all []T, err error) (one T, found bool, _ error) {
	if len(all) == 0 {
		return one, false, err
	}
	return all[0], true, err
}
