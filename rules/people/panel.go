package people

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
)

const pageSize = 6

func (p *Rules) addPanel(r *game.Registry) {
	// A button names someone in its argument, and a field in what was typed.
	on := func(do func(game.Actor, string) error) func(game.Press) error {
		return func(press game.Press) error { return do(press.Actor(), press.Args().At(0).Text()+press.Text()) }
	}
	whispering := r.Panel("people.whisper", game.PanelConfig{
		Title: "Whisper", Passive: true,
		Draw: func(f game.Form) error {
			f.Title("Whisper to " + f.Args().At(0).Text())
			f.Field("Say", "say", f.Args().At(0))
			return nil
		},
		Actions: map[string]func(game.Press) error{
			"say": func(press game.Press) error { return p.Whisper(press.Actor(), press.Args().At(0).Text(), press.Text()) },
		},
	})
	whisper := func(a game.Actor, name string) error {
		a.Show(whispering, game.Entity{}, game.Text(name))
		return nil
	}
	p.panel = r.Panel("people.friends", game.PanelConfig{
		Title: "Friends", Menu: true, Hotkey: "o", Draw: p.draw,
		Actions: map[string]func(game.Press) error{
			"befriend": on(p.befriend), "unfriend": on(p.unfriend), "ignore": on(p.Ignore), "unignore": on(p.Unignore),
			"whisper": on(whisper), "turn": post.Turn(&p.panel),
		},
	})
	post.Shortcut(r, "friends", p.panel)
	action := func(name, label string, offered func(game.Actor, directory.Person) bool, do func(game.Actor, string) error) {
		r.Action(name, game.ActionConfig{
			Label: label,
			Offered: func(a game.Actor, thing game.Entity) bool {
				other, ok := directory.Other(a, thing)
				return ok && offered(a, p.dir.Person(other))
			},
			Run: func(a game.Actor, thing game.Entity) error {
				return do(a, p.dir.Person(game.Actor{Entity: thing}).Name)
			},
		})
	}
	heard := func(a game.Actor, who directory.Person) bool { return !slices.Contains(a.Ignored(), who.Name) }
	action("people.whisper", "Whisper", heard, whisper)
	action("people.befriend", "Add friend", func(a game.Actor, who directory.Person) bool {
		return heard(a, who) && !slices.ContainsFunc(p.circles.Get(a.Entity).Friends, withID(who.ID))
	}, p.befriend)
	action("people.ignore", "Ignore", heard, p.Ignore)
}

// draw takes the page, and whether it shows the ignored.
func (p *Rules) draw(f game.Form) error {
	a, page := f.Actor(), f.Args().At(0).Int()
	if f.Args().At(1).Bool() {
		f.Title("Ignored")
		f.Text("You get no chat, whispers, invitations or mail from those you ignore.")
		post.Page(f, a.Ignored(), pageSize, page, "turn", func(name string) {
			f.Row(func() {
				f.Text(name)
				f.Button("Stop ignoring", "unignore", game.Text(name))
			})
		}, game.Bool(true))
		f.Field("Ignore by name", "ignore")
		f.Button("Back to friends", "turn")
		return nil
	}
	for _, asker := range p.circles.Get(a.Entity).Requests {
		f.Row(func() {
			f.Text(asker.Name + " asks to be friends")
			f.Button("Accept", "befriend", game.Text(asker.Name))
			f.Button("Decline", "unfriend", game.Text(asker.Name))
		})
	}
	friends := p.Friends(a)
	if len(friends) == 0 {
		f.Text("Add a friend to see when they are online.")
	}
	post.Page(f, friends, pageSize, page, "turn", func(friend Friend) {
		f.Row(func() {
			if friend.Online {
				f.Text(friend.Name + " (online)")
				f.Button("Whisper", "whisper", game.Text(friend.Name))
			} else {
				f.Text(friend.Name + " (away)")
			}
			f.Button("Remove", "unfriend", game.Text(friend.Name))
		})
	})
	f.Field("Add a friend by name", "befriend")
	f.Button("Ignored", "turn", game.Int(0), game.Bool(true))
	return nil
}
