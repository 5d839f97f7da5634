package leaderboards

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

// draw takes the page, and the name of the board that is open.
func (l *Rules) draw(f game.Form) error {
	a, page := f.Actor(), f.Args().At(0).Int()
	def := l.byName[f.Args().At(1).Text()]
	if def == nil {
		if len(l.all) == 0 {
			f.Text("This game ranks nothing.")
		} else {
			f.Text("Pick a board to see who leads it.")
		}
		post.Page(f, l.all, 8, page, "turn", func(b *board) { f.Button(b.Title, "show", game.Text(b.name)) })
		return nil
	}
	if f.Title(def.Title); def.Text != "" {
		f.Text(def.Text)
	}
	if shown := l.shown.Get(a.Entity); shown.Board == def.name {
		var lines []string
		for i, e := range shown.Entries {
			if lines = append(lines, fmt.Sprintf("%d. %s: %d", i+1, e.Name, e.Score)); e.ID == a.ID() {
				lines[i] += " (you)"
			}
		}
		if len(lines) == 0 {
			f.Text("Nobody has scored yet.")
		}
		post.Page(f, lines, 10, page, "turn", f.Text, game.Text(def.name))
	}
	if value, has := l.Score(a, def.name); has {
		f.Heading(fmt.Sprintf("Your score: %d", value))
	}
	f.Row(func() {
		f.Button("Refresh", "show", game.Text(def.name))
		f.Button("Back", "turn")
	})
	return nil
}
