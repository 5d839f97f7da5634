//go:build !js

package swarm

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Roster is who the bots of one server are.
type Roster struct {
	// Prefix starts every name, so that two swarms on one server do not meet.
	Prefix   string `json:"prefix"`
	Password string `json:"password"`
	// Sessions holds each bot's resume token, or "".
	Sessions []string `json:"sessions"`
	// World is the WebSocket's address as the lobby last gave it.
	World string `json:"world,omitempty"`
}

// NewRoster makes up names and a password.
func NewRoster() *Roster {
	return &Roster{Prefix: "bot" + strings.ToLower(rand.Text()[:5]), Password: rand.Text()}
}

// Name returns the name of a bot's character. An account is named like its first.
func (r *Roster) Name(bot int) string { return fmt.Sprintf("%s-%d", r.Prefix, bot) }

// heir returns the name of a bot's later character, since one that has ended keeps its own.
func (r *Roster) heir(bot int) string { return r.Name(bot) + "x" + strings.ToLower(rand.Text()[:4]) }

func (r *Roster) plays(bot int, character string) bool {
	return character == r.Name(bot) || strings.HasPrefix(character, r.Name(bot)+"x")
}

func (r *Roster) session(bot int) *string {
	for len(r.Sessions) <= bot {
		r.Sessions = append(r.Sessions, "")
	}
	return &r.Sessions[bot]
}

func loadRoster(path string) (*Roster, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// Saving at once finds a bad path before any account is made.
		r := NewRoster()
		return r, r.Save(path)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the bots' roster: %w; choose another with --roster", err)
	}
	r := &Roster{}
	if json.Unmarshal(data, r) != nil || r.Prefix == "" || r.Password == "" {
		return nil, fmt.Errorf("%s is not a roster that holm swarm wrote; choose another with --roster", path)
	}
	return r, nil
}

// Save writes the roster so that only its owner can read it.
func (r *Roster) Save(path string) error {
	data, err := json.Marshal(r)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = os.WriteFile(path+".new", data, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		return fmt.Errorf("cannot save the bots' roster: %w; choose another with --roster", err)
	}
	return nil
}
