package quests

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// Quests join whatever dialogue someone has, as topics. They open one of their own only
// so that there is one; a script's takes its place.
func (q *Rules) addTalk(r *game.Registry) {
	q.topic = r.Dialog("quests.topic", game.Steps{"start": q.speak, "accept": q.accept})
	greeting := r.Dialog("quests.greeting", game.Steps{"start": func(t game.Talk) error {
		t.Say(t.Args().At(0).Text())
		return nil
	}})
	greet := func(a game.Actor, partner game.Entity) error {
		if !a.IsPlayer() || a.TalkingTo(partner) {
			return nil
		}
		if err := goods.SameSide(a, partner); err != nil {
			return err
		}
		text := q.cfg.Greeting
		if len(q.topics(a, partner.Proto())) == 0 {
			if text = q.smallTalk(a, partner.Proto()); text == "" {
				return nil
			}
		}
		return a.Open(greeting, partner, game.Text(text[:min(len(text), 4000)]))
	}
	speaks := map[game.Proto]bool{}
	add := func(p game.Proto) {
		if p == (game.Proto{}) || speaks[p] || !r.Defines(p.Name()) {
			return
		}
		if speaks[p] = true; p.IsCreature() {
			r.OnTalk(p.Name(), func(a, partner game.Actor) error { return greet(a, partner.Entity) })
		} else if !p.IsItem() {
			r.OnUse(p.Name(), greet)
		}
	}
	for _, def := range q.all {
		add(def.Giver)
		for _, s := range def.Stages {
			add(s.Talk)
		}
	}
	goods.Serve(r, goods.Service{
		Label: "Talk", At: func(p game.Proto) bool { return speaks[p] },
		Open: func(a game.Actor, station game.Entity) error {
			if err := greet(a, station); err != nil || a.TalkingTo(station) {
				return err
			}
			return game.Refuse("Nobody here has work for you.")
		},
	})
	r.OnGreet(func(t game.Talk) error {
		if speaks[t.Partner().Proto()] {
			q.raise(t)
		}
		return nil
	})
	r.OnDescribe(func(a game.Actor, thing game.Entity) string {
		if speaks[thing.Proto()] {
			if topics := q.topics(a, thing.Proto()); len(topics) > 0 {
				return topics[0].hint
			}
		}
		return ""
	})
}

type topic struct {
	quest       *quest
	label, hint string
}

// topics returns the quests that a player can speak of with someone: first those under way, then those on offer.
func (q *Rules) topics(a game.Actor, partner game.Proto) []topic {
	var topics []topic
	s := q.standing(a)
	for _, t := range s.tasks {
		if t.stage != nil && (t.stage.Talk == partner || t.quest.Giver == partner) {
			topics = append(topics, topic{t.quest, "Quest: " + t.quest.Title, "Quest: " + t.quest.Title})
		}
	}
	for _, def := range q.all {
		if def.Giver == partner && s.bar(def) == nil {
			topics = append(topics, topic{def, def.Ask, "Has a quest for you"})
		}
	}
	return topics
}

func (q *Rules) raise(t game.Talk) {
	for _, about := range q.topics(t.Actor(), t.Partner().Proto()) {
		t.Topic(about.label, q.topic, game.Text(about.quest.name))
	}
}

// smallTalk is what a giver says who has no topic: a word on what is to come, or else on what was last done.
func (q *Rules) smallTalk(a game.Actor, partner game.Proto) (text string) {
	records, latest := q.records.Get(a.Entity), -1
	for _, def := range q.all {
		switch i := recordOf(records, def.name); {
		case def.Giver != partner:
		case i < 0 && def.NotYet != "":
			return def.NotYet
		case i > latest && def.Afterwards != "":
			text, latest = def.Afterwards, i
		}
	}
	return text
}

func say(t game.Talk, pages []string, otherwise string) {
	for _, page := range pages {
		t.Say(page)
	}
	if len(pages) == 0 && otherwise != "" {
		t.Say(otherwise)
	}
}

// about returns the quest that a step is about, unless a reload has taken it from this partner.
func (q *Rules) about(t game.Talk) *quest {
	topics := q.topics(t.Actor(), t.Partner().Proto())
	if i := slices.IndexFunc(topics, func(o topic) bool { return o.quest.name == t.Args().At(0).Text() }); i >= 0 {
		return topics[i].quest
	}
	return nil
}

func (q *Rules) speak(t game.Talk) error {
	a, def := t.Actor(), q.about(t)
	if def == nil {
		return nil
	}
	switch task, on := q.task(a, def.name); {
	case !on:
		say(t, def.Offer, cmp.Or(def.Text, def.Stages[0].Text))
		t.Choice("I will do it.", "accept", t.Args()...)
		t.Choice("Not now.", "")
	case task.stage.Talk != t.Partner().Proto():
		t.Say(task.stage.Text)
	case !task.ready(a):
		say(t, task.stage.Waiting, task.stage.Text)
	default:
		return q.handIn(t, task)
	}
	return nil
}

func (q *Rules) accept(t game.Talk) error {
	def := q.about(t)
	if def == nil {
		return nil
	}
	say(t, def.Accepted, "")
	return q.Start(t.Actor(), def.name)
}

func (q *Rules) handIn(t game.Talk, done task) error {
	a, s := t.Actor(), done.stage
	if a.Frozen() {
		return game.Refuse("You cannot do that now.")
	}
	for _, it := range s.Gather {
		if s.Keep {
			break
		}
		if err := a.Take(it.Key, it.Value); err != nil {
			return err
		}
	}
	say(t, s.Say, "Thank you.")
	if err := q.advance(a, done); err != nil {
		return err
	}
	// The next quest of a chain is offered at once, unless a script has ended the talk.
	if a.TalkingTo(t.Partner()) {
		q.raise(t)
	}
	return nil
}
