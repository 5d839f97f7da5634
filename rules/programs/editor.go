package programs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// The editor has room for codeLines of a script, and the last logLines of its log.
const codeLines, logLines = 12, 4

// An editor lets players at the scripts that are theirs. Its window's arguments are whose
// script it shows, and the name of an example that stands in for that until it is saved.
type editor struct {
	*Rules
	// folk is nil in a game that has none.
	folk   *folk.Rules
	dir    *directory.Directory
	window game.Panel
}

func addEditor(r *game.Registry, p *Rules) {
	e := &editor{Rules: p, dir: directory.From(r)}
	// A press is heard only if the window still draws, so the right has just been checked.
	with := func(f func(press game.Press, subject game.Actor) error) func(game.Press) error {
		return func(press game.Press) error {
			subject, err := e.subject(press.Actor(), game.ID(press.Args().At(0).Int()))
			if err == nil {
				err = e.dir.Throttle(goods.Behind(press.Actor()))
			}
			if err != nil {
				return err
			}
			return f(press, subject)
		}
	}
	e.window = r.Panel("programs.editor", game.PanelConfig{
		Title: "Script", Menu: true, Hotkey: "p", Draw: e.draw,
		Actions: map[string]func(game.Press) error{
			"example": post.Turn(&e.window),
			"save": with(func(press game.Press, subject game.Actor) error {
				press.Actor().Show(e.window, game.Entity{}, press.Args().At(0))
				return e.save(subject, press.Text(), goods.Behind(press.Actor()).ID())
			}),
			"run": with(func(press game.Press, subject game.Actor) error {
				e.SetRunning(subject, press.Args().At(1).Bool())
				return nil
			}),
		},
	})
	post.Shortcut(r, "script", e.window)
	r.Action("programs.edit", game.ActionConfig{
		Label: "Script",
		Offered: func(a game.Actor, thing game.Entity) bool {
			_, err := e.subject(a, thing.ID())
			return err == nil
		},
		Run: func(a game.Actor, thing game.Entity) error { return e.open(a, thing.ID()) },
	})
	if r.Uses("folk") {
		e.folk = folk.From(r)
		e.folk.AddButton("Script", e.open)
	}
	e.addRequests(r)
}

// check refuses a player who may not see or change someone's script.
func (e *editor) check(player game.Actor, thing game.Entity) error {
	if subject, ok := thing.Actor(); ok {
		owner, _ := subject.Owner()
		if subject.ID() == player.ID() || owner.Player == player.ID() || e.folk != nil && e.folk.MayCommand(player, subject) {
			return nil
		}
	}
	return game.Refuse("They do not serve you.")
}

// subject returns the actor with an id, or else a itself, if whoever steers a may edit its script.
func (e *editor) subject(a game.Actor, id game.ID) (game.Actor, error) {
	if !a.Played() {
		return a, game.Refuse("Only a player at the keyboard can do that.")
	}
	thing, found := a.Entity, true
	if id != 0 {
		thing, found = a.Zone().Find(id)
	}
	if !found {
		return a, game.Refuse("They are too far away. Go to them, or possess them.")
	}
	return game.Actor{Entity: thing}, e.check(goods.Behind(a), thing)
}

func (e *editor) open(a game.Actor, id game.ID) error {
	a.Show(e.window, game.Entity{}, game.Int(int64(id)))
	_, err := e.subject(a, id)
	return err
}

func (e *editor) draw(f game.Form) error {
	subject, err := e.subject(f.Actor(), game.ID(f.Args().At(0).Int()))
	if err != nil {
		return goods.ErrClose
	}
	id, status, examples := game.Int(int64(subject.ID())), e.Status(subject), examples()
	area := game.TextArea{
		Prompt: "Lua that runs once a second", Submit: "Save and run", Text: e.Source(subject), Code: true, Marked: status.Line,
		Limit: MaxSource, Lines: codeLines, Action: "save", Args: game.Args{id},
	}
	written, state := area.Text != "", e.state(subject)
	shown := slices.IndexFunc(examples, func(x example) bool { return x.Name == f.Args().At(1).Text() })
	if shown >= 0 {
		area.Text, area.Marked, state = examples[shown].Source, 0, "This example is not saved yet."
	}
	f.Title(subject.Title() + "'s script")
	f.Row(func() {
		f.Text("Examples:")
		for _, x := range examples {
			f.Button(x.Title, "example", id, game.Text(x.Name))
		}
	})
	f.TextArea(area)
	f.Row(func() {
		switch f.Text(state); {
		case !written:
		case shown >= 0:
			f.Button("Back to the saved one", "example", id)
		case status.Running:
			f.Button("Pause", "run", id, game.Bool(false))
		default:
			f.Button("Run", "run", id, game.Bool(true))
		}
	})
	f.Row(func() {
		f.Bar("Steps", int64(status.Steps), int64(status.MaxSteps))
		f.Bar("In all", int64(status.OwnerSteps), int64(status.MaxOwnerSteps))
		f.Bar("Memory", int64(status.Memory), int64(status.MaxMemory))
	})
	if log := e.Log(subject); len(log) > 0 {
		f.Heading("Log")
		var lines []string
		for _, line := range log[max(0, len(log)-logLines):] {
			lines = append(lines, line.Text)
		}
		f.Text(strings.Join(lines, "\n"))
	}
	return nil
}

// state says in a sentence how a script is doing.
func (e *editor) state(subject game.Actor) string {
	status := e.Status(subject)
	z, inside := e.inside(subject)
	fault := status.Fault
	if status.Line > 0 {
		fault = fmt.Sprintf("Line %d: %s", status.Line, fault)
	}
	switch {
	case e.Source(subject) == "":
		return "There is no script."
	case status.Fault != "" && !status.Running:
		return "Stopped. " + fault
	case status.Fault != "":
		return fault
	case !status.Running:
		return "Paused."
	case z.Barred(inside):
		return "It waits, since its owner or writer is banned."
	case subject.Played():
		return "It will run once you leave " + subject.Title() + "."
	}
	return "Running."
}
