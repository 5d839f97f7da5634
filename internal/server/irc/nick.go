//go:build !js

package irc

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/holm-engine/holm/internal/names"
)

const (
	// maxNick is the length of a guest's longest nick.
	maxNick = 30
	// creatureMark follows the nick of what is not a player.
	creatureMark = "[npc]"
)

// A nick cannot have a space, an apostrophe or a dot, and no name has what stands for them.
// Nor can a name begin with an underscore, so no two share a nick.
var (
	spell   = strings.NewReplacer(" ", "|", "'", "`", ".", "^")
	unspell = strings.NewReplacer("|", " ", "`", "'", "^", ".")
)

// wordOf returns a name as one word that IRC can carry. Imported names and titles may hold anything.
func wordOf(name string) string {
	return spell.Replace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.Nd) || strings.ContainsRune(" '._-・", r) {
			return r
		}
		return '\\'
	}, names.CleanLine(name, 32)))
}

// nickOf returns a character's nick.
func nickOf(name string) string {
	nick := wordOf(name)
	if nick == "" || strings.ContainsAny(nick[:1], "0123456789-") {
		return "_" + nick
	}
	return nick
}

// nameOf undoes nickOf.
func nameOf(nick string) string { return unspell.Replace(strings.TrimPrefix(nick, "_")) }

func fold(name string) string { return strings.ToLower(name) }

// validNick accepts the usual nicks, and those that names in other alphabets give.
func validNick(nick string) bool {
	if name, err := names.Check(nameOf(nick)); err == nil && nickOf(name) == nick {
		return true
	}
	const special = "[]\\`_^{|}"
	for i, r := range fold(nick) {
		if (r < 'a' || r > 'z') && !strings.ContainsRune(special, r) && (i == 0 || r != '-' && (r < '0' || r > '9')) {
			return false
		}
	}
	return nick != "" && len(nick) <= maxNick && !strings.HasSuffix(fold(nick), creatureMark)
}

// readings returns the names that a nick could be taken for.
func readings(nick string) []string {
	name := nameOf(nick)
	all := []string{nick, name}
	// One at the end is left, as clients add it to a nick that is taken.
	if inner := strings.TrimRight(name, "_"); inner == name {
		all = append(all, strings.ReplaceAll(name, "_", " "))
	}
	return slices.Compact(all)
}

// holder reports whether a nick looks like any character's name, and names that one's account, if it has one.
func (s *Server) holder(ctx context.Context, nick string) (account string, taken bool, err error) {
	for _, name := range readings(nick) {
		if account, taken, err = s.cfg.Accounts.Holder(ctx, name); taken || err != nil {
			break
		}
	}
	return account, taken, err
}
