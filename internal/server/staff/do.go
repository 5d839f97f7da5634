//go:build !js

package staff

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/store"
)

// maxArgRunes bounds an argument, and maxNoteRunes the text and the outcome of a line of the audit log.
const (
	maxArgRunes  = 200
	maxNoteRunes = 1000
)

// A Caller is who asks for an act.
type Caller struct {
	// Account is looked up for each act, so a changed role or a ban holds at once.
	Account int64
	// Via says from where, such as "panel".
	Via string

	// character is the one who typed it in chat.
	character uint64
	console   bool
}

// Console is whoever can open the save, and so may do anything.
func Console() Caller { return Caller{Via: "holm admin", console: true} }

// Args are an act's arguments by name, as they were typed.
type Args map[string]string

// A Result is what an act has to say.
type Result struct {
	// Text is a sentence or more, and goes to the audit log. The rest does not.
	Text string `json:"text"`
	// Lines are what was listed.
	Lines []string `json:"lines,omitempty"`
	// Code is a secret to pass on.
	Code string `json:"-"`
	// File is a JSON document.
	File []byte `json:"-"`
}

func done(format string, args ...any) (Result, error) {
	return Result{Text: fmt.Sprintf(format, args...)}, nil
}

// ErrForbidden is matched by the error of a caller whose role is too low.
var ErrForbidden = errors.New("not allowed")

func forbid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrForbidden, fmt.Sprintf(format, args...))
}

// A call is one act under way.
type call struct {
	*Service
	ctx  context.Context
	from Caller
	by   Account
	args Args
}

// Do checks an act, writes it to the audit log and carries it out. Its error can be shown to the caller.
func (s *Service) Do(ctx context.Context, from Caller, name string, args Args) (Result, error) {
	act, ok := Find(name)
	if !ok {
		return Result{}, fmt.Errorf("there is no act %.40q", name)
	}
	c, err := s.begin(ctx, from)
	if err != nil {
		return Result{}, err
	}
	if !c.by.Role.AtLeast(act.Least) {
		err = forbid("%s is for %s", act.Name, act.Least.withArticle())
	} else {
		c.args, err = act.check(args)
	}
	// A player must not be able to flood the audit log, so only what they achieve goes there.
	if c.by.Role == Player {
		var result Result
		if err == nil {
			result, err = act.run(c)
		}
		if err == nil {
			_, err = c.audit(act.spell(c.args), result.Text)
		}
		return result, err
	}
	if err != nil {
		_, failure := c.audit(act.spell(args), "refused: "+err.Error())
		return Result{}, errors.Join(err, failure)
	}
	line, err := c.audit(act.spell(c.args), begun)
	if err != nil {
		return Result{}, err
	}
	result, err := act.run(c)
	outcome := result.Text
	if err != nil {
		outcome = "refused: " + err.Error()
	}
	line.Outcome = names.CleanLine(outcome, maxNoteRunes)
	if failure := s.record(context.WithoutCancel(ctx), line); failure != nil {
		s.cfg.Log.Error("could not add an act's outcome to the audit log", "act", name, "error", failure)
	}
	return result, err
}

func (s *Service) begin(ctx context.Context, from Caller) (c *call, err error) {
	c = &call{Service: s, ctx: ctx, from: from}
	if from.console {
		c.by = Account{Name: "(console)", Role: Admin}
	} else {
		c.by, err = s.Standing(ctx, from.Account)
	}
	return c, err
}

// Audit writes to the audit log what was done outside the table of acts, such as an edit.
func (s *Service) Audit(ctx context.Context, from Caller, deed string) error {
	c, err := s.begin(ctx, from)
	if err == nil {
		_, err = c.audit(deed, "")
	}
	return err
}

func (c *call) audit(deed, outcome string) (store.LogLine, error) {
	l := store.LogLine{
		Event: rand.Text(), Log: string(AuditLog), At: int64(c.now()), Actor: c.from.character, Name: c.by.Name, Via: c.from.Via,
		Text: names.CleanLine(deed, maxNoteRunes), Outcome: names.CleanLine(outcome, maxNoteRunes),
	}
	if err := c.record(c.ctx, l); err != nil {
		return l, fmt.Errorf("cannot write to the audit log: %w", err)
	}
	c.cfg.Log.Info("audit", "by", l.Name, "via", l.Via, "act", l.Text)
	return l, nil
}

// check returns the arguments tidied.
func (a Act) check(typed Args) (Args, error) {
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if !slices.ContainsFunc(a.Args, func(arg Arg) bool { return arg.Name == name }) {
			return nil, fmt.Errorf("%s takes no %.40q; it is: %s", a.Name, name, a.Usage())
		}
	}
	args := Args{}
	for _, arg := range a.Args {
		value := strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(typed[arg.Name], "\x00", ""), ""))
		if utf8.RuneCountInString(value) > maxArgRunes {
			return nil, fmt.Errorf("the %s may have %d characters", arg.Name, maxArgRunes)
		}
		if arg.Long {
			value = names.CleanLine(value, maxArgRunes)
		}
		if value == "" && !arg.Optional {
			return nil, fmt.Errorf("%s needs %s, which is %s; it is: %s", a.Name, strings.ToUpper(arg.Name), arg.Help, a.Usage())
		}
		if arg.Choices != nil {
			if value = strings.ToLower(value); !slices.Contains(arg.Choices, value) {
				return nil, fmt.Errorf("there is no %s %q; use one of: %s", arg.Name, value, strings.Join(arg.Choices, ", "))
			}
		}
		args[arg.Name] = value
	}
	return args, nil
}

// spell writes an act as it would be typed.
func (a Act) spell(args Args) string {
	words := []string{a.Name}
	for _, arg := range a.Args {
		if value := args[arg.Name]; strings.Contains(value, " ") && !arg.Long {
			words = append(words, strconv.Quote(value))
		} else if value != "" {
			words = append(words, value)
		}
	}
	return strings.Join(words, " ")
}

// outranks refuses an act on an account whose role is not below the caller's. Admins may act on each other.
func (c *call) outranks(target Account) error {
	if c.by.Role != Admin && target.Role.AtLeast(c.by.Role) {
		return forbid("%s is %s", target.Name, target.Role.withArticle())
	}
	return nil
}

func (c *call) number(arg string, most int64) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(c.args[arg], "#"), 10, 64)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("the %s is %q; give a whole number from 1 to %d", arg, c.args[arg], most)
	}
	return n, nil
}
