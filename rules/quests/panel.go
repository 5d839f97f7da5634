package quests

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	maxTracked = 3
	pageSize   = 6
)

func (q *Rules) addPanels(r *game.Registry) {
	q.journal = r.Panel("quests.journal", game.PanelConfig{
		Title: "Journal", Menu: true, Hotkey: "j", Passive: true, Draw: q.drawJournal,
		Actions: map[string]func(game.Press) error{
			"turn":  post.Turn(&q.journal),
			"aside": func(p game.Press) error { return q.setAside(p.Actor(), p.Args().At(0).Text()) },
			"track": func(p game.Press) error {
				if t, ok := q.task(p.Actor(), p.Args().At(0).Text()); ok {
					t.Quiet = !t.Quiet
					q.save(p.Actor(), t.progress)
				}
				return nil
			},
		},
	})
	post.Shortcut(r, "journal", q.journal)
	q.tracker = r.Panel("quests.tracker", game.PanelConfig{Anchor: game.TopRight, Passive: true, Draw: func(f game.Form) error {
		tasks := slices.DeleteFunc(q.tasks(f.Actor()), func(t task) bool { return t.Quiet || t.stage == nil })
		for _, t := range tasks[max(len(tasks)-maxTracked, 0):] {
			f.Heading(t.quest.Title)
			drawStage(f, t)
		}
		return nil
	}})
}

func drawStage(f game.Form, t task) {
	s, goals := t.stage, t.goals(f.Actor())
	if s.talks() && (len(goals) > 0 || s.reaches()) && t.ready(f.Actor()) {
		f.Text("Go to " + s.Talk.Title() + ".")
	} else {
		f.Text(s.Text)
	}
	for _, g := range goals {
		f.Bar(g.of.Title(), g.have, g.want)
	}
}

// drawJournal takes the page, the quest that is picked out, and whether the list is of those that are done.
func (q *Rules) drawJournal(f game.Form) error {
	a, page, past := f.Actor(), game.Int(f.Args().At(0).Int()), f.Args().At(2).Bool()
	var list, done []*quest
	for _, t := range q.tasks(a) {
		list = append(list, t.quest)
	}
	for _, r := range slices.Backward(q.records.Get(a.Entity)) {
		if def := q.byName[r.Quest]; def != nil {
			done = append(done, def)
		}
	}
	if past {
		list = done
		f.Title("Journal: done")
	}
	picked := q.byName[f.Args().At(1).Text()]
	switch {
	case slices.Contains(list, picked):
		q.drawQuest(f, picked, past)
		f.Button("Back", "turn", page, game.Text(""), game.Bool(past))
		return nil
	case len(list) == 0:
		f.Text("You are on no quest. Talk to people: some need help.")
	case len(list) == 1 && !past:
		q.drawQuest(f, list[0], false)
	default:
		post.Page(f, list, pageSize, page.Int(), "turn", func(def *quest) {
			f.Button(def.Title, "turn", page, game.Text(def.name), game.Bool(past))
		}, game.Text(""), game.Bool(past))
	}
	if past {
		f.Button("Under way", "turn")
	} else if len(done) > 0 {
		f.Button(fmt.Sprintf("Done (%d)", len(done)), "turn", game.Int(0), game.Text(""), game.Bool(true))
	}
	return nil
}

func (q *Rules) drawQuest(f game.Form, def *quest, past bool) {
	f.Heading(def.Title)
	if def.Text != "" {
		f.Text(def.Text)
	}
	t, on := q.task(f.Actor(), def.name)
	if past || !on || t.stage == nil {
		f.Text("You have done this.")
		return
	}
	at := def.index(t.Stage)
	for _, s := range def.Stages[max(at-2, 0):at] {
		f.Text("Done: " + s.Text)
	}
	drawStage(f, t)
	def.Draw(f)
	f.Row(func() {
		label := "Hide from tracker"
		if t.Quiet {
			label = "Track"
		}
		f.Button(label, "track", game.Text(def.name))
		if def.Giver != (game.Proto{}) && !def.Auto {
			f.Button("Set aside", "aside", game.Text(def.name))
		}
	})
}
