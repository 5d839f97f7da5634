//go:build !js

package cli

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/remote"
)

type scriptLogin struct{ account, character string }

// A savedLogin is what is kept for one server between commands.
type savedLogin struct {
	Account string `json:"account"`
	Token   string `json:"token"`
}

// A scriptSession makes requests for one character.
type scriptSession struct {
	server    *remote.Server
	token     string
	character uint64
	// people are the character and then its folk. Their names are distinct, and fit to name files.
	people []scripted
}

type scripted struct {
	ID   uint64 `json:"id,string"`
	Name string `json:"name"`
}

// A scriptReport is the answer of the pack programs about one script.
type scriptReport struct {
	Source, State, Fault string
	Running              bool
	Line, Steps, Memory  int
	MaxSteps             int `json:"max_steps"`
	MaxMemory            int `json:"max_memory"`
	Log                  []struct {
		Number int64
		Text   string
	}
}

func (l *scriptLogin) open(cmd *cobra.Command, address string) (*scriptSession, error) {
	server, err := remote.NewServer(address, remote.Config{})
	if err != nil {
		return nil, err
	}
	entry, err := l.logIn(cmd, server)
	if err != nil {
		return nil, err
	}
	s := &scriptSession{server: server, token: entry.Token}
	if s.character, err = l.pick(entry.Characters); err != nil {
		return nil, err
	}
	list, err := s.request(cmd.Context(), "programs.list", scripted{}, "")
	if err != nil {
		return nil, err
	}
	if json.Unmarshal([]byte(list), &s.people) != nil || len(s.people) == 0 {
		return nil, errUnreadable
	}
	nameFiles(s.people)
	return s, nil
}

var errUnreadable = errors.New("the server's answer cannot be read; use the same version of holm as it does")

func (l *scriptLogin) logIn(cmd *cobra.Command, server *remote.Server) (entry lobby.Entry, err error) {
	var saved savedLogin
	var path string
	if dir, err := os.UserConfigDir(); err == nil {
		sum := sha256.Sum256([]byte(server.URL()))
		path = filepath.Join(dir, "holm", "logins", fmt.Sprintf("%x.json", sum[:8]))
		data, _ := os.ReadFile(path)
		_ = json.Unmarshal(data, &saved) // without it, the password is asked for
	}
	if l.account != "" && names.Key(l.account) != names.Key(saved.Account) {
		saved = savedLogin{Account: l.account}
	}
	if saved.Account == "" {
		return entry, errors.New("say who you are with --account NAME")
	}
	entry, err = paced(func() (lobby.Entry, error) { return server.Ticket(cmd.Context(), saved.Token) })
	if failure, ok := errors.AsType[*lobby.Failure](err); ok && failure.Code == "bad_token" {
		var password string
		if password, err = askPassword(cmd, saved.Account); err == nil {
			entry, err = server.Login(cmd.Context(), saved.Account, password)
		}
	}
	if saved.Token = entry.Token; err == nil && path != "" && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		data, _ := json.Marshal(saved)
		_ = os.WriteFile(path, data, 0o600)
	}
	return entry, err
}

func askPassword(cmd *cobra.Command, account string) (string, error) {
	if password := os.Getenv("HOLM_PASSWORD"); password != "" {
		return password, nil
	}
	keyboard, ok := cmd.InOrStdin().(*os.File)
	if !ok || !term.IsTerminal(int(keyboard.Fd())) {
		return "", errors.New("there is no terminal to ask for the password on; set HOLM_PASSWORD")
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Password of %s: ", account)
	password, err := term.ReadPassword(int(keyboard.Fd()))
	fmt.Fprintln(cmd.ErrOrStderr())
	return string(password), err
}

func (l *scriptLogin) pick(characters []lobby.Character) (uint64, error) {
	var known []string
	for _, c := range characters {
		if known = append(known, c.Name); names.Key(c.Name) == names.Key(l.character) || l.character == "" && len(characters) == 1 {
			return c.ID, nil
		}
	}
	if len(known) == 0 {
		return 0, errors.New("this account has no character; make one in the game first")
	}
	return 0, fmt.Errorf("name one of your characters with --character: %s", strings.Join(known, ", "))
}

// nameFiles takes out of names what a path cannot hold, and adds ids to those that are then alike.
func nameFiles(people []scripted) {
	count := map[string]int{}
	for i := range people {
		people[i].Name = strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune(" -'.", r) {
				return r
			}
			return '_'
		}, people[i].Name)
		count[names.Key(people[i].Name)]++
	}
	for i, p := range people {
		if count[names.Key(p.Name)] > 1 || !filepath.IsLocal(p.Name+".lua") {
			people[i].Name = fmt.Sprintf("%d-%s", p.ID, p.Name)
		}
	}
}

func (s *scriptSession) named(name string) (scripted, error) {
	if i := slices.IndexFunc(s.people, func(p scripted) bool { return names.Key(p.Name) == names.Key(name) }); i >= 0 {
		return s.people[i], nil
	}
	var known []string
	for _, p := range s.people {
		known = append(known, p.Name)
	}
	return scripted{}, fmt.Errorf("nobody of yours is named %q; you have %s", name, strings.Join(known, ", "))
}

func (s *scriptSession) ask(ctx context.Context, name string, about scripted, text string) (report scriptReport, err error) {
	answer, err := s.request(ctx, name, about, text)
	if err == nil && json.Unmarshal([]byte(answer), &report) != nil {
		err = errUnreadable
	}
	return report, err
}

func (s *scriptSession) request(ctx context.Context, name string, about scripted, text string) (string, error) {
	return paced(func() (string, error) {
		return s.server.Request(ctx, s.token, lobby.Request{Character: s.character, About: about.ID, Name: name, Text: text})
	})
}

// paced waits a while for an account's uses of its token, which come back at one a second.
func paced[T any](call func() (T, error)) (T, error) {
	for tries := 1; ; tries++ {
		answer, err := call()
		if failure, ok := errors.AsType[*lobby.Failure](err); !ok || failure.Code != "rate_limited" || tries == 5 {
			return answer, err
		}
		time.Sleep(time.Second)
	}
}
