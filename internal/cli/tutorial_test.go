//go:build !js

package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
)

// A terminal collects what commands print, from any goroutine.
type terminal struct {
	mu   sync.Mutex
	text string
	read int
}

func (t *terminal) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text += string(b)
	return len(b), nil
}

// await returns the next match of a pattern in what has been printed.
func (t *terminal) await(ctx context.Context, tb testing.TB, pattern string) string {
	tb.Helper()
	for {
		t.mu.Lock()
		unread := t.text[t.read:]
		at := regexp.MustCompile(pattern).FindStringIndex(unread)
		if at != nil {
			t.read += at[1]
		}
		t.mu.Unlock()
		if at != nil {
			return unread[at[0]:at[1]]
		} else if ctx.Err() != nil {
			tb.Fatalf("the server did not print %q, but:\n%s", pattern, unread)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// A reader follows the tutorial, with one server and one connection from start to end.
type reader struct {
	*testing.T
	ctx    context.Context
	screen terminal
	player *bot.Bot
}

func (r *reader) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *reader) run(line string) {
	root := rootCommand(nil)
	root.SetOut(&r.screen)
	root.SetErr(&r.screen)
	args := strings.Fields(line)[1:]
	if root.SetArgs(args); args[0] != "serve" {
		r.ok(root.ExecuteContext(r.ctx))
		return
	}
	root.SetArgs(append(args, "--listen", "127.0.0.1:0"))
	serving, stop := context.WithCancel(r.ctx)
	done := make(chan error)
	go func() { done <- root.ExecuteContext(serving) }()
	r.Cleanup(func() { stop(); r.ok(<-done) })
	var err error
	r.player, err = bot.Join(r.ctx, r.screen.await(r.ctx, r, `http://[\d.:]+`), bot.Config{Account: "Reader", Password: "a long password"})
	r.ok(err)
	r.Cleanup(r.player.Close)
}

func (r *reader) save(name, text string, add bool) {
	name = filepath.Join("mygame", name)
	old, err := os.ReadFile(name)
	if (err == nil) != add {
		r.Fatalf("the tutorial is wrong about whether %s exists", name)
	}
	r.ok(os.WriteFile(name, append(old, text...), 0o644))
}

func (r *reader) until(done func() bool) { r.Helper(); r.ok(r.player.WaitFor(r.ctx, done)) }

// insist tries again when a walk is cut short by the reload that the last save set off.
func (r *reader) insist(walk func() error) {
	r.Helper()
	err := walk()
	for tries := 0; errors.Is(err, bot.ErrNoWay) && tries < 5; tries++ {
		err = walk()
	}
	r.ok(err)
}

func (r *reader) use(proto string) {
	r.Helper()
	r.insist(func() error {
		var thing bot.Thing
		r.until(func() (seen bool) { thing, seen = r.player.Nearest(proto); return seen })
		return r.player.Use(r.ctx, thing)
	})
}

func (r *reader) sell(reply string) {
	r.Helper()
	r.use("baker")
	r.until(func() bool { page, _ := r.player.Dialog(); return len(page.Choices) == 2 })
	r.ok(r.player.Answer(r.ctx, 1))
	r.until(func() bool { page, _ := r.player.Dialog(); return page.Text == reply })
}

// play does what the prose of a section says, once its blocks are saved.
func (r *reader) play(section int) {
	switch p := r.player; section {
	case 1:
		r.use("signpost")
		r.until(func() bool {
			return slices.ContainsFunc(p.Told(), func(s string) bool { return strings.HasPrefix(s, "Welcome!") })
		})
	case 2:
		r.until(func() bool {
			return slices.Contains(p.Heard(), bot.Line{Speaker: "Baker Wren", Text: "Has anyone seen my berries?"})
		})
	case 3:
		r.sell("That is not three berries.")
	case 4:
		r.insist(func() error { return p.WalkTo(r.ctx, bot.Cell{X: 28, Y: 11}) })
		r.use("chest")
		r.ok(p.WalkTo(r.ctx, bot.Cell{X: 0, Y: 2}))
		r.sell("Thank you!")
		r.until(func() bool { return p.Count("coin") == 5 })
	case 5:
		text, err := os.ReadFile("mygame/scripts/oops.lua")
		r.ok(err)
		r.ok(os.WriteFile("mygame/scripts/oops.lua", []byte(strings.ReplaceAll(string(text), `"coim"`, `"coin"`)), 0o644))
		r.screen.await(r.ctx, r, "reloaded")
		r.ok(p.Say(r.ctx, "/rich"))
		r.until(func() bool { return p.Count("coin") == 105 })
	}
}

func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	r := &reader{T: t, ctx: ctx}
	fenced := regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	heading := regexp.MustCompile(`^(?:#|--) (Make|Add to the end of) (\S+)`)
	for number, section := range strings.Split(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n## ") {
		for _, block := range fenced.FindAllStringSubmatch(section, -1) {
			switch file := heading.FindStringSubmatch(block[2]); {
			case block[1] == "sh":
				for line := range strings.Lines(block[2]) {
					r.run(line)
				}
			case block[1] == "text":
				r.screen.await(ctx, t, regexp.QuoteMeta(block[2]))
			case file == nil:
				t.Fatalf("a block does not say where it goes:\n%s", block[2])
			default:
				if r.save(file[2], block[2], file[1] != "Make"); number < 5 {
					r.screen.await(ctx, t, "reloaded "+file[2])
				}
			}
		}
		r.play(number)
	}
	r.screen.await(ctx, t, "the baker buys")
}
