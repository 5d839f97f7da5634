//go:build !js

package staff

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/server/world"
)

// maxTold is how many lines of an answer are shown in chat. They are the last.
const maxTold = 30

// answer carries out an act that a player typed, and tells them how it went.
func (s *Service) answer(ctx context.Context, typed chat.Line) {
	result, err := s.doTyped(ctx, typed)
	lines := result.Lines
	lines = append(lines, strings.TrimSpace(result.Code+" "+result.Text))
	if err != nil {
		first, size := utf8.DecodeRuneInString(err.Error())
		text := string(unicode.ToUpper(first)) + err.Error()[size:]
		if !strings.HasSuffix(text, "?") {
			text += "."
		}
		lines = strings.Split(text, "\n")
	}
	for _, line := range lines[max(0, len(lines)-maxTold):] {
		s.obey(world.Order{Character: typed.Speaker.ID, Tell: line})
	}
}

func (s *Service) doTyped(ctx context.Context, typed chat.Line) (Result, error) {
	found, err := s.characters(ctx, `id = $1`, typed.Speaker.ID)
	if err != nil || len(found) == 0 {
		return Result{}, errors.New("the server cannot reach its database; try again in a while")
	}
	from := Caller{Account: found[0].Account, Via: "chat", character: found[0].ID}
	name, rest := cutWord(typed.Text)
	if strings.EqualFold(name, chat.ActsCommand) {
		name, rest = cutWord(rest)
	}
	act, ok := Find(strings.ToLower(name))
	if !ok {
		by, err := s.Standing(ctx, from.Account)
		return help(by.Role), err
	}
	args := Args{}
	for _, arg := range act.Args {
		if arg.Long {
			args[arg.Name], rest = rest, ""
		} else {
			args[arg.Name], rest = cutWord(rest)
		}
	}
	if rest != "" {
		return Result{}, fmt.Errorf(`that is too many words for %s; a name with spaces goes in "quotes"`, act.Usage())
	}
	return s.Do(ctx, from, act.Name, args)
}

// cutWord takes the first word, or the first words if they are in quotes, which a phone may have curled.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if quoted := strings.TrimLeft(text, `"“„`); quoted != text {
		if end := strings.IndexAny(quoted, `"”“`); end >= 0 {
			return quoted[:end], strings.TrimSpace(strings.TrimLeft(quoted[end:], `"”“`))
		}
	}
	word, rest, _ = strings.Cut(text, " ")
	return word, strings.TrimSpace(rest)
}

func help(role Role) Result {
	result := Result{Text: `That is what you may do. A name with spaces goes in "quotes".`}
	for _, act := range Acts() {
		prefix := "/" + chat.ActsCommand + " "
		if slices.Contains(chat.ShortActs(), act.Name) {
			prefix = "/"
		}
		if role.AtLeast(act.Least) {
			result.Lines = append(result.Lines, prefix+act.Usage())
		}
	}
	return result
}
