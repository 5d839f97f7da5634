//go:build !js

package bot_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func register(r *game.Registry) {
	berries, foraging := r.Item("berries"), r.Skill("foraging")
	r.OnUse("berry_bush", func(picker game.Actor, bush game.Entity) error {
		if bush.State() != "ripe" {
			return game.Refuse("Nothing is ripe yet.")
		}
		bush.SetState("bare")
		picker.AddXP(foraging, 100)
		return picker.Give(berries, 3)
	})
	greeting := r.Dialog("elder", game.Steps{
		"start": func(t game.Talk) error {
			t.Say("Good day.")
			t.Choice("A gift?", "gift")
			t.Choice("Any news?", "news")
			return nil
		},
		"gift": func(game.Talk) error { return game.Refuse("Not today.") },
		"news": func(t game.Talk) error {
			t.Say("None.")
			return nil
		},
	})
	registerStall(r)
	r.OnTalk("elder", func(talker, elder game.Actor) error { return talker.Open(greeting, elder.Entity) })
}

// A yard is a real server with a small, quick game.
type yard struct {
	*testing.T
	ctx         context.Context
	address, db string
	pack        game.Pack
	stop        func()
}

func newYard(t *testing.T) *yard { return newServer(t, game.Pack{Name: "yard", Register: register}) }

// newServer serves the game in testdata that has a pack's name.
func newServer(t *testing.T, pack game.Pack) *yard {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	y := &yard{T: t, ctx: ctx, pack: pack, address: "127.0.0.1:0", db: filepath.Join(t.TempDir(), "w.db")}
	y.start()
	t.Cleanup(func() { y.stop() })
	return y
}

func (y *yard) start() {
	g, err := content.Load(os.DirFS("testdata/" + y.pack.Name))
	y.must(err)
	s, err := server.New(y.ctx, server.Config{Game: g, Packs: []game.Pack{y.pack}, Listen: y.address, DB: y.db})
	y.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	y.address = strings.TrimPrefix(s.URL(), "http://")
	y.stop = sync.OnceFunc(func() {
		cancel()
		y.must(<-ended)
	})
}

func (y *yard) must(err error) {
	y.Helper()
	if err != nil {
		y.Fatal(err)
	}
}

func (y *yard) fails(err error, words string) {
	y.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		y.Fatalf("got %v; want %q", err, words)
	}
}

func (y *yard) join(name string) *bot.Bot {
	y.Helper()
	b, err := bot.Join(y.ctx, y.address, bot.Config{Account: name, Password: "correct horse"})
	y.must(err)
	y.Cleanup(b.Close)
	return b
}

func (y *yard) wait(b *bot.Bot, done func() bool) {
	y.Helper()
	y.must(b.WaitFor(y.ctx, done))
}

func (y *yard) use(b *bot.Bot, proto string) {
	y.Helper()
	thing, _ := b.Nearest(proto)
	y.must(b.Use(y.ctx, thing))
}

func (y *yard) wantAt(b *bot.Bot, zone string, cell bot.Cell) {
	y.Helper()
	if b.Zone() != zone || b.Position() != cell {
		y.Fatalf("it is at %v in %s; want %v in %s", b.Position(), b.Zone(), cell, zone)
	}
}

func TestWalking(t *testing.T) {
	y := newYard(t)
	ada := y.join("Ada")
	if err := ada.Step(y.ctx, bot.Up); !errors.Is(err, bot.ErrNoWay) {
		t.Errorf("a step into a wall gives %v", err)
	}
	y.must(ada.Step(y.ctx, bot.Right))
	y.wantAt(ada, "yard", bot.Cell{X: 2, Y: 1})
	y.fails(ada.WalkTo(y.ctx, bot.Cell{X: 4, Y: 1}), "no way")
	// Just over a chunk's border, the view is still centred on the last one.
	y.must(ada.WalkTo(y.ctx, bot.Cell{X: 16, Y: 2}))
	y.must(ada.WalkTo(y.ctx, bot.Cell{X: 36, Y: 2}))
	y.wantAt(ada, "yard", bot.Cell{X: 36, Y: 2, Z: -1})
	y.must(ada.Step(y.ctx, bot.Left))

	bob := y.join("Bob")
	hat, _ := bob.Nearest("hat")
	y.must(bob.WalkTo(y.ctx, bot.Cell{X: 1, Y: 3}))
	y.wantAt(bob, "inn", bot.Cell{})
	y.fails(bob.Use(y.ctx, hat), "not in sight")
	y.must(bob.Step(y.ctx, bot.Right))
}

func TestItemsOutliveARestart(t *testing.T) {
	y := newYard(t)
	ada := y.join("Ada")
	y.use(ada, "hat")
	y.use(ada, "berry_bush")
	y.use(ada, "berry_bush")
	y.wait(ada, func() bool { return slices.Contains(ada.Told(), "Nothing is ripe yet.") })
	if _, xp := ada.Skill("foraging"); xp != 100 || ada.Count("berries") != 3 || ada.Told() != nil {
		t.Fatalf("%d experience, and %v", xp, ada.Items())
	}
	items := ada.Items()
	y.stop()
	dropped := make(chan error)
	go func() { dropped <- ada.Drop(y.ctx, items[1], 1) }()
	y.start()
	y.must(<-dropped)
	y.must(ada.UseItem(y.ctx, items[0]))
	y.wait(ada, func() bool { return slices.ContainsFunc(ada.Items(), func(it bot.Item) bool { return it.Worn }) })
	if berries, _ := ada.Nearest("berries"); ada.Count("berries") != 2 || berries.Count != 1 || berries.Cell != ada.Position() {
		t.Errorf("it holds %v, and sees %v", ada.Items(), ada.Things())
	}
}

func TestTalking(t *testing.T) {
	y := newYard(t)
	ada, bob := y.join("Ada"), y.join("Боб")
	y.must(bob.Say(y.ctx, "Привет"))
	y.wait(ada, func() bool { return slices.Contains(ada.Heard(), bot.Line{Speaker: "Боб", Text: "Привет"}) })
	y.must(bob.WalkTo(y.ctx, bot.Cell{X: 1, Y: 3}))
	y.must(bob.Shout(y.ctx, "At the inn"))
	y.wait(ada, func() bool { return slices.Contains(ada.Heard(), bot.Line{Speaker: "Боб", Text: "At the inn"}) })

	y.fails(ada.Answer(y.ctx, 1), "no dialogue")
	y.use(ada, "elder")
	y.wait(ada, func() bool {
		page, _ := ada.Dialog()
		return page.Speaker == "Maren" && len(page.Choices) == 2
	})
	y.fails(ada.Answer(y.ctx, 3), "no choice 3")
	y.must(ada.Answer(y.ctx, 1))
	y.must(ada.Answer(y.ctx, 2))
	if page, _ := ada.Dialog(); page.Text != "None." {
		t.Errorf("the page is %v", page)
	}
	y.must(ada.Answer(y.ctx, 0))
	if page, open := ada.Dialog(); open {
		t.Errorf("%v is still open", page)
	}
}

func TestJoining(t *testing.T) {
	y := newYard(t)
	first := y.join("Ada")
	y.must(first.Step(y.ctx, bot.Right))
	y.wantAt(y.join("ADA"), "yard", bot.Cell{X: 2, Y: 1})
	y.fails(first.WaitFor(y.ctx, func() bool { return false }), "else")

	_, err := bot.Join(y.ctx, y.address, bot.Config{Account: "Ada", Password: "a wrong guess"})
	y.fails(err, "Wrong name or password")
	_, err = bot.Join(y.ctx, y.address, bot.Config{Account: "Eve", Password: "short"})
	y.fails(err, "at least 8")
}
