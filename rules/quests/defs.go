package quests

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/reward"
)

// These keep a player's record within what a component may hold.
const (
	maxQuests = 500
	maxStages = 16
	maxGoals  = 6
	maxName   = 40
	maxPages  = 15
	// maxActive quests may be under way, and maxKept under way or set aside.
	maxActive = 20
	maxKept   = 40
)

type settings struct {
	Greeting string `doc:"What someone with a quest to speak of says, if no script gives them a dialogue."`
}

type quest struct {
	name string

	Title  string                       `doc:"What players call it."`
	Text   string                       `doc:"What the journal says of it."`
	Giver  game.Proto                   `kind:"creature object" doc:"Who offers it."`
	Auto   bool                         `doc:"Whether it starts by itself once its requirements are met."`
	After  []string                     `ref:"quest" doc:"Quests that must be done first."`
	Levels []game.Pair[game.Skill, int] `min:"1" doc:"Levels that a player needs first, by skill."`
	Repeat *time.Duration               `doc:"How long after it is done it can be taken again. Left out, it cannot."`

	Ask        string   `doc:"The choice that leads to the offer. Left out, it is made from the title."`
	Offer      []string `doc:"The pages on which the giver offers it."`
	Accepted   []string `doc:"What the giver says when it is accepted."`
	NotYet     string   `doc:"What the giver says to one who does not meet its requirements."`
	Afterwards string   `doc:"What the giver says to one who has done it."`

	Gives reward.Items `kind:"item" min:"1" max:"1000000000" doc:"Items that it gives when it starts."`
	reward.Keys
	Stages []stage `toml:"stage" required:"true" doc:"Its stages, in order."`
}

type stage struct {
	At   game.Origin
	Name string `required:"true" doc:"What saves and scripts know it by."`
	Text string `required:"true" doc:"What the player is to do."`

	Kill   []game.Pair[game.Proto, int64] `kind:"creature" min:"1" max:"1000000" doc:"Creatures to kill."`
	Gather reward.Items                   `kind:"item" min:"1" max:"1000000000" doc:"Items to have in the bag. With talk, they are handed over."`
	Keep   bool                           `doc:"Whether the player keeps what they gathered, even with talk."`
	Reach  game.Place                     `doc:"A place to come to."`
	Within int                            `min:"1" max:"1000" default:"2" doc:"How near that place is near enough."`
	Talk   game.Proto                     `kind:"creature object" doc:"Whom to talk to, once the other goals are met."`

	Say     []string     `doc:"What they say when that ends the stage."`
	Waiting []string     `doc:"What they say until then."`
	Gives   reward.Items `kind:"item" min:"1" max:"1000000000" doc:"Items that it gives when it ends."`

	equipment func(game.Actor) []game.Entity
}

func (s *stage) talks() bool   { return s.Talk != game.Proto{} }
func (s *stage) reaches() bool { return s.Reach != game.Place{} }

// scripted reports whether only a script can end the stage.
func (s *stage) scripted() bool { return len(s.Kill)+len(s.Gather) == 0 && !s.talks() && !s.reaches() }

func (q *quest) index(name string) int {
	return slices.IndexFunc(q.Stages, func(s stage) bool { return s.Name == name })
}

func (q *Rules) read(r *game.Registry) {
	entries := game.Entries[quest](r, "quest")
	for i, e := range entries {
		def := &entries[i].Value
		def.name, def.Title = e.Name, prose.Title(def.Title, e.Name)
		def.Ask = cmp.Or(def.Ask, "New quest: "+def.Title)
		q.all, q.byName[e.Name] = append(q.all, def), def
		switch {
		case i == maxQuests:
			e.Complain("a game may have %d quests; remove some", maxQuests)
		case len(e.Name) > maxName:
			e.Complain("a quest's name may take %d bytes; shorten it, and put the rest in its title", maxName)
		case len(def.Stages) > maxStages || def.Stages != nil && len(def.Stages) == 0:
			e.Key("stage").Complain("a quest needs 1 to %d stages; chain several with after", maxStages)
		case def.Auto && def.Repeat != nil:
			e.Key("repeat").Complain("a quest that starts by itself cannot repeat; give it a giver instead of auto")
		case max(len(def.Offer), len(def.Accepted)) > maxPages:
			e.Complain("a speech may have %d pages; join some", maxPages)
		}
		reward.Check(e.Key("reward"), def.Reward)
		reward.Check(e.Key("gives"), def.Gives)
		for j := range def.Stages {
			def.checkStage(r, j)
			def.Stages[j].equipment = needs.Equipment(r)
		}
	}
	for _, e := range entries {
		if q.follows(e.Name, e.Name, map[string]bool{}) {
			e.Key("after").Complain("%q comes after itself, so it could never start; take a quest out of after", e.Name)
		}
	}
}

func (q *quest) checkStage(r *game.Registry, i int) {
	s := &q.Stages[i]
	switch reward.Check(s.At.Key("gives"), s.Gives); {
	case s.Name != "" && q.index(s.Name) < i || len(s.Name) > maxName:
		s.At.Key("name").Complain("a stage cannot be named %q; give each a name of its own, of up to %d bytes", s.Name, maxName)
	case max(len(s.Kill), len(s.Gather)) > maxGoals:
		s.At.Complain("a stage may ask for %d kinds of creature and %[1]d of item; split it in two", maxGoals)
	case max(len(s.Say), len(s.Waiting)) > maxPages:
		s.At.Complain("a speech may have %d pages; join some", maxPages)
	case len(s.Say)+len(s.Waiting) > 0 && !s.talks():
		s.At.Complain("nobody is there to say this stage's lines; name them with talk")
	case len(s.Kill) > 0 && !needs.Combat(r):
		s.At.Key("kill").Complain(`nothing can be killed in this game; add "combat" to packs in holm.toml`)
	}
}

func (q *Rules) follows(name, earlier string, seen map[string]bool) bool {
	def := q.byName[name]
	if def == nil || seen[name] {
		return false
	}
	seen[name] = true
	return slices.ContainsFunc(def.After, func(n string) bool { return n == earlier || q.follows(n, earlier, seen) })
}
