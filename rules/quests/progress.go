package quests

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/reward"
)

// progress is a quest under way, as it is saved.
type progress struct {
	Quest, Stage string
	Passed       []string `json:",omitempty"`
	// Kills and Reached belong to Stage.
	Kills   []game.Pair[string, int64] `json:",omitempty"`
	Reached bool                       `json:",omitempty"`
	Aside   bool                       `json:",omitempty"`
	// Quiet keeps it off the tracker.
	Quiet bool `json:",omitempty"`
}

// A task is progress with its definitions. stage is nil if all that was left has been deleted.
type task struct {
	progress
	quest *quest
	stage *stage
}

func indexOf(log []progress, name string) int {
	return slices.IndexFunc(log, func(p progress) bool { return p.Quest == name })
}

// tasks returns the quests that a player is on. One whose stage has been deleted goes on after the last stage that they passed.
func (q *Rules) tasks(a game.Actor) []task {
	var tasks []task
	for _, p := range q.log.Get(a.Entity) {
		def := q.byName[p.Quest]
		if def == nil || p.Aside {
			continue
		}
		t, i := task{progress: p, quest: def}, def.index(p.Stage)
		if i < 0 {
			i = 0
			for _, name := range p.Passed {
				i = max(i, def.index(name)+1)
			}
			t.Kills, t.Reached = nil, false
		}
		if i < len(def.Stages) {
			t.stage, t.Stage = &def.Stages[i], def.Stages[i].Name
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func (q *Rules) task(a game.Actor, name string) (task, bool) {
	for _, t := range q.tasks(a) {
		if t.Quest == name {
			return t, true
		}
	}
	return task{}, false
}

func (q *Rules) save(a game.Actor, p progress) {
	q.log.Update(a.Entity, func(log *[]progress) { (*log)[indexOf(*log, p.Quest)] = p })
}

func (t task) killIndex(z game.Zone, creature game.Proto) int {
	return slices.IndexFunc(t.Kills, func(k game.Pair[string, int64]) bool {
		counted, _ := z.Lookup(k.Key) // it may have been renamed since
		return counted == creature
	})
}

// A goal is something to be counted.
type goal struct {
	of         game.Proto
	have, want int64
}

func (t task) goals(a game.Actor) []goal {
	var goals []goal
	for _, k := range t.stage.Kill {
		g := goal{of: k.Key, want: k.Value}
		if i := t.killIndex(a.Zone(), k.Key); i >= 0 {
			g.have = min(t.Kills[i].Value, g.want)
		}
		goals = append(goals, g)
	}
	for _, k := range t.stage.Gather {
		goals = append(goals, goal{k.Key, min(t.stage.gathered(a, k.Key), k.Value), k.Value})
	}
	return goals
}

// gathered counts what is worn or holds something too, unless the stage would take it.
func (s *stage) gathered(a game.Actor, item game.Proto) (count int64) {
	if s.talks() && !s.Keep {
		return a.Has(item)
	}
	for _, stack := range append(a.Bag(), s.equipment(a)...) {
		if stack.Proto() == item {
			count += stack.Count()
		}
	}
	return count
}

// ready reports whether all goals but talking are met.
func (t task) ready(a game.Actor) bool {
	return (t.Reached || !t.stage.reaches()) && !slices.ContainsFunc(t.goals(a), func(g goal) bool { return g.have < g.want })
}

func (q *Rules) killed(a, victim game.Actor) error {
	if victim.IsPlayer() {
		return nil
	}
	for _, t := range q.tasks(a) {
		if t.stage == nil || !slices.ContainsFunc(t.goals(a), func(g goal) bool { return g.of == victim.Proto() && g.have < g.want }) {
			continue
		}
		if i := t.killIndex(a.Zone(), victim.Proto()); i >= 0 {
			t.Kills[i].Value++
		} else {
			t.Kills = append(t.Kills, game.Pair[string, int64]{Key: victim.Proto().Name(), Value: 1})
		}
		q.save(a, t.progress)
	}
	return nil
}

// settle makes what moves a player has earned. It stops short of a handler's budget, and goes on in the next tick.
func (q *Rules) settle(a game.Actor) error {
	const movesAtOnce = 8
	if !a.IsPlayer() || len(q.auto) == 0 && !q.log.Has(a.Entity) && !a.Showing(q.tracker) {
		return nil
	}
	for range movesAtOnce {
		if moved, err := q.move(a); err != nil || !moved {
			return err
		}
	}
	a.After(0, q.looking)
	return nil
}

func (q *Rules) move(a game.Actor) (moved bool, err error) {
	tasks := q.tasks(a)
	for _, t := range tasks {
		if t.stage != nil && t.stage.reaches() && !t.Reached && q.arrived(a, t.stage) {
			t.Reached = true
			q.save(a, t.progress)
		}
		if t.stage == nil || !t.stage.scripted() && !t.stage.talks() && t.ready(a) {
			return true, q.advance(a, t)
		}
	}
	if len(q.auto) > 0 && len(tasks) < maxActive {
		s := standing{q, a, tasks, q.records.Get(a.Entity)}
		for _, def := range q.auto {
			if s.bar(def) == nil {
				return true, q.Start(a, def.name)
			}
		}
	}
	if tracked := slices.ContainsFunc(tasks, func(t task) bool { return !t.Quiet }); !tracked {
		a.Hide(q.tracker)
	} else if !a.Showing(q.tracker) {
		a.Show(q.tracker, game.Entity{})
	}
	return false, nil
}

// arrived looks again when the player could be there at the soonest, and only while they are on that map.
func (q *Rules) arrived(a game.Actor, s *stage) bool {
	if a.Zone().Map() != s.Reach.Zone() {
		return false
	}
	gap := a.Distance(s.Reach) - s.Within
	if gap <= 0 {
		return true
	}
	pace := a.Pace()
	if a.Zone().IsSpace() {
		pace = time.Second / time.Duration(max(a.Handling().Speed, 1))
	}
	wait := min(time.Duration(min(gap, 1000))*pace, 2*time.Second)
	if left, running := a.Remaining(q.looking); !running || wait < left {
		a.After(wait, q.looking)
	}
	return false
}

func (q *Rules) advance(a game.Actor, t task) error {
	def, next := t.quest, len(t.quest.Stages)
	if t.stage != nil {
		if err := reward.Give(a, t.stage.Gives); err != nil {
			return err
		}
		next = def.index(t.Stage) + 1
	}
	if next < len(def.Stages) {
		s := &def.Stages[next]
		q.save(a, progress{Quest: t.Quest, Stage: s.Name, Passed: append(t.Passed[max(len(t.Passed)+1-maxStages, 0):], t.Stage), Quiet: t.Quiet})
		a.Tell(def.Title + ": " + s.Text)
		return q.reached(a, def, s)
	}
	q.log.Update(a.Entity, func(log *[]progress) {
		if *log = slices.DeleteFunc(*log, func(p progress) bool { return p.Quest == t.Quest }); len(*log) == 0 {
			*log = nil
		}
	})
	records := slices.DeleteFunc(q.records.Get(a.Entity), func(r record) bool { return r.Quest == t.Quest })
	q.records.Set(a.Entity, append(records, record{t.Quest, a.Clock()}))
	a.Tell("Quest done: " + def.Title + ".")
	a.Float("Quest done!", game.TintGain)
	if err := def.Pay(a); err != nil {
		return err
	}
	return each(q.onFinish, a, t.Quest)
}

func (q *Rules) reached(a game.Actor, def *quest, s *stage) error {
	for _, f := range q.onStage {
		if err := f(a, def.name, s.Name); err != nil {
			return err
		}
	}
	return nil
}
