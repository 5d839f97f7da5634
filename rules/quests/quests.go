// Package quests runs quests from their definitions: stages with goals, givers and their
// dialogue, requirements, rewards, a journal and a tracker.
package quests

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/reward"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "quests", Register: func(r *game.Registry) { From(r) }}

// A record says that a quest has been done, and when it last was.
type record struct {
	Quest string
	At    time.Duration
}

// Rules are the pack's calls.
type Rules struct {
	cfg    settings
	all    []*quest
	auto   []*quest
	byName map[string]*quest

	log     game.Component[[]progress]
	records game.Component[[]record]
	looking game.Timer

	journal, tracker game.Panel
	topic            game.Dialog

	onStart, onFinish []func(game.Actor, string) error
	onStage           []func(game.Actor, string, string) error
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "quests", build) }

func build(r *game.Registry) *Rules {
	q := &Rules{
		cfg:     game.Settings(r, "quests", settings{Greeting: "What can I do for you?"}),
		byName:  map[string]*quest{},
		log:     game.NewComponent(r, "quests.log", game.ComponentConfig[[]progress]{}),
		records: game.NewComponent(r, "quests.done", game.ComponentConfig[[]record]{}),
	}
	q.read(r)
	q.auto = slices.DeleteFunc(slices.Clone(q.all), func(def *quest) bool { return !def.Auto })
	q.looking = r.SoftTimer("quests.look", func(e game.Entity, _ game.Args) error { return q.settle(game.Actor{Entity: e}) })
	r.OnChange(q.settle)
	if needs.Combat(r) {
		combat.From(r).OnCredit(q.killed)
	}
	q.addTalk(r)
	q.addPanels(r)
	return q
}

// OnStart runs when a player has started a quest.
func (q *Rules) OnStart(f func(player game.Actor, quest string) error) {
	q.onStart = append(q.onStart, f)
}

// OnStage runs when a player has come to a stage of a quest.
func (q *Rules) OnStage(f func(player game.Actor, quest, stage string) error) {
	q.onStage = append(q.onStage, f)
}

// OnFinish runs when a player has finished a quest and been given its reward.
func (q *Rules) OnFinish(f func(player game.Actor, quest string) error) {
	q.onFinish = append(q.onFinish, f)
}

func each(handlers []func(game.Actor, string) error, a game.Actor, name string) error {
	for _, f := range handlers {
		if err := f(a, name); err != nil {
			return err
		}
	}
	return nil
}

// named panics, as a misspelled name is a mistake in the caller and not something to branch on.
func (q *Rules) named(name string) *quest {
	if q.byName[name] == nil {
		panic(fmt.Sprintf("no quest is named %q; define [quest.%s] in defs/", name, name))
	}
	return q.byName[name]
}

func recordOf(records []record, name string) int {
	return slices.IndexFunc(records, func(r record) bool { return r.Quest == name })
}

// Done reports whether a player has ever finished a quest.
func (q *Rules) Done(player game.Actor, quest string) bool {
	return recordOf(q.records.Get(player.Entity), q.named(quest).name) >= 0
}

// Finished returns how many different quests a player has finished.
func (q *Rules) Finished(player game.Actor) int { return len(q.records.Get(player.Entity)) }

// Stage returns the name of the stage that a player is at, or "" if they are not on the quest.
func (q *Rules) Stage(player game.Actor, quest string) string {
	if t, ok := q.task(player, q.named(quest).name); ok && t.stage != nil {
		return t.stage.Name
	}
	return ""
}

// CanStart reports whether Start would start a quest.
func (q *Rules) CanStart(player game.Actor, quest string) bool {
	return q.standing(player).bar(q.named(quest)) == nil
}

// A standing is all that decides which quests a player may start.
type standing struct {
	q       *Rules
	a       game.Actor
	tasks   []task
	records []record
}

func (q *Rules) standing(a game.Actor) standing {
	return standing{q, a, q.tasks(a), q.records.Get(a.Entity)}
}

var errUnderWay = game.Refuse("You are on that quest already.")

// bar returns what keeps the player from starting a quest.
func (s standing) bar(def *quest) error {
	switch i := recordOf(s.records, def.name); {
	case !s.a.IsPlayer():
		return game.Refuse("Only players have quests.")
	case slices.ContainsFunc(s.tasks, func(t task) bool { return t.quest == def }):
		return errUnderWay
	case i >= 0 && def.Repeat == nil:
		return game.Refuse("You have done that already.")
	case i >= 0 && s.a.Clock() < s.records[i].At+*def.Repeat:
		return post.Refusef("You can do that again in %s.", prose.Span(s.records[i].At+*def.Repeat-s.a.Clock()))
	}
	for _, name := range def.After {
		if recordOf(s.records, name) < 0 {
			return post.Refusef("Finish %s first.", s.q.byName[name].Title)
		}
	}
	for _, need := range def.Levels {
		if s.a.Level(need.Key) < need.Value {
			return post.Refusef("You need %s level %d.", need.Key.Title(), need.Value)
		}
	}
	return nil
}

// Start puts a player on a quest, or refuses one who does not meet its requirements. One that they set aside goes on where it was.
func (q *Rules) Start(player game.Actor, quest string) error {
	def, s := q.named(quest), q.standing(player)
	if err := s.bar(def); err != nil {
		return err
	}
	log := q.log.Get(player.Entity)
	i := indexOf(log, quest)
	if len(s.tasks) >= maxActive {
		return post.Refusef("You can be on %d quests. Finish one, or set one aside in your journal.", maxActive)
	}
	if player.Show(q.tracker, game.Entity{}); i >= 0 {
		log[i].Aside = false
		q.log.Set(player.Entity, log)
		player.Tell("Quest resumed: " + def.Title + ".")
		return nil
	}
	q.log.Set(player.Entity, append(log, progress{Quest: quest, Stage: def.Stages[0].Name}))
	player.Tell("New quest: " + def.Title + ".")
	if err := reward.Give(player, def.Gives); err != nil {
		return err
	}
	if err := each(q.onStart, player, quest); err != nil {
		return err
	}
	return q.reached(player, def, &def.Stages[0])
}

// Advance ends the stage that a player is at, whatever its goals, and takes nothing from them. After the last, the quest is done.
func (q *Rules) Advance(player game.Actor, quest string) error {
	t, ok := q.task(player, q.named(quest).name)
	if !ok {
		return game.Refuse("You are not on that quest.")
	}
	return q.advance(player, t)
}

// setAside keeps the progress, so that taking the quest again cannot earn its gifts twice.
func (q *Rules) setAside(a game.Actor, name string) error {
	t, ok := q.task(a, name)
	if !ok {
		return nil
	}
	if len(q.log.Get(a.Entity))-len(q.tasks(a)) >= maxKept-maxActive {
		return post.Refusef("You can set %d quests aside. Finish one of those first.", maxKept-maxActive)
	}
	t.Aside = true
	q.save(a, t.progress)
	a.Tell("You have set " + t.quest.Title + " aside. " + t.quest.Giver.Title() + " can give it to you again.")
	return nil
}
