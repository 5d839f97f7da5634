// Package leaderboards ranks players across all zones.
//
// A board is a shared entity that keeps the best entries. A player keeps their own scores, and
// sends those that got better every few seconds. Scores only improve, so the order in which
// letters arrive does not matter.
package leaderboards

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/measure"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
)

const (
	maxBoards = 32
	maxName   = 40
	sendAfter = 10 * time.Second
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "leaderboards", Register: func(r *game.Registry) { From(r) }}

type board struct {
	name   string
	Title  string `doc:"What players call it."`
	Text   string `doc:"What it ranks."`
	Size   int    `min:"1" max:"100" default:"10" doc:"How many places it has."`
	Lowest bool   `doc:"Whether a lower score is better, as for a race. Only scripts can score on such a board."`
	measure.Keys
}

func (b *board) beats(score, other int64) bool { return score != other && score < other == b.Lowest }

type score struct {
	Value  int64
	Unsent bool `json:",omitempty"`
}

type entry struct {
	directory.Person
	Score int64
}

// A report brings a board a player's score, if they have one, and may ask for its entries.
type report struct {
	Board string
	entry
	Scored, Asks bool
}

type standings struct {
	Board   string
	Entries []entry
}

// Rules are the pack's calls.
type Rules struct {
	all     []*board
	byName  map[string]*board
	dir     *directory.Directory
	scores  game.Component[map[string]score]
	entries game.Component[[]entry]
	shown   game.Component[standings]
	report  post.Letter[report]
	answer  post.Letter[standings]
	sending game.Timer
	panel   game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "leaderboards", build) }

func build(r *game.Registry) *Rules {
	l := &Rules{
		byName: map[string]*board{}, dir: directory.From(r),
		scores:  game.NewComponent(r, "leaderboards.scores", game.ComponentConfig[map[string]score]{}),
		entries: game.NewComponent(r, "leaderboards.entries", game.ComponentConfig[[]entry]{}),
		shown:   game.NewComponent(r, "leaderboards.shown", game.ComponentConfig[standings]{Soft: true}),
	}
	for i, e := range game.Entries[board](r, "leaderboard") {
		def := &e.Value
		def.name, def.Title = e.Name, prose.Title(def.Title, e.Name)
		l.all, l.byName[e.Name] = append(l.all, def), def
		if i == maxBoards || len(e.Name) > maxName {
			e.Complain("a game may have %d leaderboards, with names of up to %d bytes; remove or rename this one", maxBoards, maxName)
		} else if def.Lowest && def.Count != "script" {
			e.Key("lowest").Complain("a count only grows, so the lowest cannot be best; take out lowest or count")
		}
		def.Check(r, e.Origin)
		def.Watch(r, func(a game.Actor, n int64) error { return l.Add(a, e.Name, n) },
			func(a game.Actor, n int64) error { return l.Submit(a, e.Name, n) })
	}
	l.report = post.ForShared(r, "leaderboards.report", l.reported)
	l.answer = post.ForPlayer(r, "leaderboards.answer", func(a game.Actor, s standings) error {
		l.shown.Set(a.Entity, s)
		return nil
	})
	l.sending = r.Timer("leaderboards.send", func(e game.Entity, _ game.Args) error { return l.flush(game.Actor{Entity: e}) })
	r.OnLeave(func(a game.Actor) error {
		l.shown.Set(a.Entity, standings{})
		return l.flush(a)
	})
	l.panel = r.Panel("leaderboards.boards", game.PanelConfig{
		Title: "Leaderboards", Menu: true, Hotkey: "l", Passive: true, Draw: l.draw,
		Actions: map[string]func(game.Press) error{
			"turn": post.Turn(&l.panel),
			"show": func(p game.Press) error { return l.Show(p.Actor(), p.Args().At(0).Text()) },
		},
	})
	post.Shortcut(r, "leaderboards", l.panel)
	return l
}

// named panics, as a misspelled name is a mistake in the caller and not something to branch on.
func (l *Rules) named(name string) *board {
	if l.byName[name] == nil {
		panic(fmt.Sprintf("no leaderboard is named %q; define [leaderboard.%s] in defs/", name, name))
	}
	return l.byName[name]
}

// Score returns a player's best score on a board, if they have one.
func (l *Rules) Score(player game.Actor, board string) (int64, bool) {
	s, ok := l.scores.Get(player.Entity)[l.named(board).name]
	return s.Value, ok
}

// Add adds to a player's score on a board where the highest is best.
func (l *Rules) Add(player game.Actor, board string, amount int64) error {
	if l.named(board).Lowest || amount < 0 {
		return fmt.Errorf("adding %d cannot improve a score on %q; use submit", amount, board)
	}
	old, _ := l.Score(player, board)
	return l.Submit(player, board, measure.Add(old, amount))
}

// Submit gives a player a score from 0 to 10^15, which counts if it is their best.
func (l *Rules) Submit(player game.Actor, board string, value int64) error {
	if value < 0 || value > measure.Max {
		return fmt.Errorf("%d is not a score; use 0 to %d", value, int64(measure.Max))
	}
	def, scores := l.named(board), l.scores.Get(player.Entity)
	if old, has := scores[board]; !player.IsPlayer() || (has || !def.Lowest) && !def.beats(value, old.Value) {
		return nil
	}
	if scores == nil {
		scores = map[string]score{}
	}
	scores[board] = score{value, true}
	l.scores.Set(player.Entity, scores)
	if _, running := player.Remaining(l.sending); !running {
		player.After(sendAfter, l.sending)
	}
	return nil
}

// Show opens a board for a player, as it stands now.
func (l *Rules) Show(player game.Actor, board string) error {
	if err := l.dir.Throttle(player); err != nil {
		return err
	}
	l.send(player, l.named(board), true)
	player.Show(l.panel, game.Entity{}, game.Int(0), game.Text(board))
	return nil
}

func (l *Rules) send(a game.Actor, def *board, asks bool) {
	value, has := l.Score(a, def.name)
	l.report.Share(a.Zone(), "leaderboard:"+def.name, report{def.name, entry{l.dir.Person(a), value}, has, asks})
}

func (l *Rules) flush(a game.Actor) error {
	scores := l.scores.Get(a.Entity)
	for _, def := range l.all {
		if s := scores[def.name]; s.Unsent {
			l.send(a, def, false)
			scores[def.name] = score{Value: s.Value}
		}
	}
	l.scores.Set(a.Entity, scores)
	return nil
}

func (l *Rules) reported(e game.Entity, v report) error {
	def, entries := l.byName[v.Board], l.entries.Get(e)
	if def == nil {
		return nil
	}
	if i := slices.IndexFunc(entries, func(o entry) bool { return o.ID == v.ID }); v.Scored && (i < 0 || def.beats(v.Score, entries[i].Score)) {
		entries = append(slices.DeleteFunc(entries, func(o entry) bool { return o.ID == v.ID }), v.entry)
	}
	// Of two with one score, the first to get it stays ahead.
	slices.SortStableFunc(entries, func(a, b entry) int {
		if def.Lowest {
			a, b = b, a
		}
		return cmp.Compare(b.Score, a.Score)
	})
	entries = entries[:min(len(entries), def.Size)]
	if l.entries.Set(e, entries); v.Asks {
		l.answer.Notify(e.Zone(), standings{v.Board, entries}, v.ID)
	}
	return nil
}
