package programs

import (
	"encoding/json"

	"github.com/holm-engine/holm/game"
)

// These answer holm script. docs/scripting.md describes them.

type listed struct {
	ID   game.ID `json:"id,string"`
	Name string  `json:"name"`
}

type logged struct {
	Number int64  `json:"number"`
	Text   string `json:"text"`
}

type account struct {
	Source    string   `json:"source,omitempty"`
	Running   bool     `json:"running"`
	State     string   `json:"state"`
	Fault     string   `json:"fault,omitempty"`
	Line      int      `json:"line,omitempty"`
	Steps     int      `json:"steps"`
	MaxSteps  int      `json:"max_steps"`
	Memory    int      `json:"memory"`
	MaxMemory int      `json:"max_memory"`
	Log       []logged `json:"log,omitempty"`
}

func (e *editor) addRequests(r *game.Registry) {
	r.Request("programs.list", func(player, _ game.Actor, _ string) (string, error) {
		all := []listed{{player.ID(), player.Title()}}
		if e.folk != nil {
			for _, one := range e.folk.List(player) {
				all = append(all, listed{one.ID, one.Name})
			}
		}
		data, err := json.Marshal(all)
		return string(data), err
	})
	about := func(name string, do func(player, subject game.Actor, text string, a *account) error) {
		r.Request(name, func(player, subject game.Actor, text string) (string, error) {
			if !subject.Exists() {
				subject = player
			}
			var a account
			if err := e.check(player, subject.Entity); err != nil {
				return "", err
			} else if err := do(player, subject, text, &a); err != nil {
				return "", err
			}
			s := e.Status(subject)
			a.Running, a.State, a.Fault, a.Line = s.Running, e.state(subject), s.Fault, s.Line
			a.Steps, a.MaxSteps, a.Memory, a.MaxMemory = s.Steps, s.MaxSteps, s.Memory, s.MaxMemory
			data, err := json.Marshal(a)
			return string(data), err
		})
	}
	about("programs.set", func(player, subject game.Actor, source string, _ *account) error {
		return e.save(subject, source, player.ID())
	})
	about("programs.get", func(_, subject game.Actor, _ string, a *account) error {
		a.Source = e.Source(subject)
		return nil
	})
	about("programs.log", func(_, subject game.Actor, _ string, a *account) error {
		for _, line := range e.Log(subject) {
			a.Log = append(a.Log, logged(line))
		}
		return nil
	})
}
