//go:build linux && !noclient

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
)

const password = "correct horse battery"

// A device gives real input to a client. Keys are named as in KeyboardEvent.code.
type device interface {
	status() play.Status
	tap(key string)
	write(text string)
	click(at gfx.Vec)
}

// A player does things through a device, and waits to see them done.
type player struct {
	device
	t testing.TB
}

func (p player) until(what string, done func(play.Status) bool) (last play.Status) {
	p.t.Helper()
	if !eventually(func() bool { last = p.status(); return done(last) }) {
		seen, _ := json.Marshal(last)
		p.t.Fatalf("gave up waiting for %s; the client shows %s", what, seen)
	}
	return last
}

func (p player) onScreen(name string) play.Status {
	p.t.Helper()
	return p.until("the screen "+name, func(s play.Status) bool { return s.Screen == name })
}

func (p player) settled() play.Status {
	p.t.Helper()
	return p.until("the player to stand still", func(s play.Status) bool { return s.Settled && s.Message == "" })
}

func (p player) control(id string) gfx.Vec {
	p.t.Helper()
	return p.until("the control "+id, func(s play.Status) bool { return s.Controls[id].W > 0 }).Controls[id].Mid()
}

func (p player) press(id string) {
	p.t.Helper()
	p.click(p.control(id))
}

func (p player) closed(panel string) play.Status {
	p.t.Helper()
	return p.until(panel+" to close", func(s play.Status) bool { return s.Panels[panel] == nil })
}

func (p player) focused(id string) play.Status {
	p.t.Helper()
	return p.until("the focus on "+id, func(s play.Status) bool { return s.Focus == id })
}

// fill types at the end of a field that has, or is getting, the focus.
func (p player) fill(id, text string) {
	p.t.Helper()
	want := p.focused(id).Typed + utf8.RuneCountInString(text)
	p.write(text)
	p.until("the text in "+id, func(s play.Status) bool { return s.Typed == want })
}

func (p player) credentials(name string) {
	p.t.Helper()
	p.press("account")
	p.fill("account", name)
	p.tap("Tab")
	p.fill("password", password)
}

// create makes a character with the name that the screen offers, and returns where it starts.
func (p player) create() grid.Cell {
	p.t.Helper()
	p.onScreen("make")
	p.press("create")
	return p.settled().Cell
}

func (p player) register(name string) grid.Cell {
	p.t.Helper()
	p.credentials(name)
	p.press("register")
	return p.create()
}

var walkKeys = map[grid.Dir]string{grid.Up: "KeyW", grid.Right: "KeyD", grid.Down: "ArrowDown", grid.Left: "ArrowLeft"}

// walk taps a key for each step.
func (p player) walk(steps ...grid.Dir) {
	p.t.Helper()
	for _, d := range steps {
		to := p.settled().Cell.Step(d)
		p.tap(walkKeys[d])
		p.arrive(to)
	}
}

func (p player) arrive(to grid.Cell) {
	p.t.Helper()
	p.until(fmt.Sprint("the player to reach ", to), func(s play.Status) bool { return s.Settled && s.Cell == to })
}

// spot returns where a cell is drawn.
func (p player) spot(c grid.Cell) gfx.Rect {
	p.t.Helper()
	s := p.settled()
	return s.Spot.Move(float64(c.X-s.Cell.X)*s.Spot.W, float64(c.Y-s.Cell.Y)*s.Spot.H)
}

func (p player) holds(item string) play.HeldItem {
	p.t.Helper()
	return held(p.until(item+" in the bag", func(s play.Status) bool { return s.Message == "" && held(s, item).Count > 0 }), item)
}

func held(s play.Status, item string) play.HeldItem {
	if i := slices.IndexFunc(s.Items, func(h play.HeldItem) bool { return h.Name == item }); i >= 0 {
		return s.Items[i]
	}
	return play.HeldItem{}
}

func (p player) talking(want bool) play.Status {
	p.t.Helper()
	return p.until(fmt.Sprint("talking to be ", want), func(s play.Status) bool { return len(s.Dialogue) > 0 == want })
}

func (p player) reads(line string) {
	p.t.Helper()
	p.until("the line "+line, func(s play.Status) bool { return slices.Contains(s.Log, line) })
}

func (p player) told(word string) {
	p.t.Helper()
	p.until("a message about "+word, func(s play.Status) bool { return strings.Contains(strings.ToLower(s.Message), word) })
}

func offset(c grid.Cell, dx, dy int32) grid.Cell { return grid.Cell{X: c.X + dx, Y: c.Y + dy, Z: c.Z} }

// A friend is a second player, with no screen.
type friend struct {
	*bot.Bot
	t testing.TB
}

func join(s *server, name string) friend {
	s.t.Helper()
	f := friend{t: s.t}
	f.do(func(ctx context.Context) (err error) {
		f.Bot, err = bot.Join(ctx, s.url, bot.Config{Account: name, Password: password})
		return err
	})
	s.t.Cleanup(f.Close)
	return f
}

func (f friend) do(work func(context.Context) error) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	if err := work(ctx); err != nil {
		f.t.Fatal("the second player:", err)
	}
}

func (f friend) walkTo(c grid.Cell) {
	f.t.Helper()
	f.do(func(ctx context.Context) error { return f.WalkTo(ctx, bot.Cell{X: int(c.X), Y: int(c.Y), Z: int(c.Z)}) })
}

func (f friend) say(line string) {
	f.t.Helper()
	f.do(func(ctx context.Context) error { return f.Say(ctx, line) })
}

// sees returns where another player is, or the zero cell.
func (f friend) sees(name string) grid.Cell {
	for _, thing := range f.Things() {
		if thing.Name == name {
			return grid.Cell{X: int32(thing.Cell.X), Y: int32(thing.Cell.Y), Z: int32(thing.Cell.Z)}
		}
	}
	return grid.Cell{}
}

// story plays meadow from the first screen to after a crash. It is the same on
// every device, and leaves Ada on the start, which it returns.
func story(p player, s *server) (grid.Cell, friend) {
	p.credentials("Ada")
	p.tap("Enter")
	p.told("password")
	p.press("register")
	start := p.create()

	p.walk(grid.Right, grid.Right)
	p.until("the prompt", func(s play.Status) bool { return s.Action != "" })
	p.tap("KeyE")
	p.holds("berries")
	p.until("experience", func(s play.Status) bool { return s.Skills["foraging"] == 100 })

	p.click(p.spot(offset(start, 0, -2)).Mid())
	first := p.talking(true).Dialogue[0]
	p.tap("Digit1")
	if next := p.until("the next page", func(s play.Status) bool { return len(s.Dialogue) == 0 || s.Dialogue[0] != first }); len(next.Dialogue) > 0 {
		p.tap("KeyS")
		p.talking(false)
	}
	p.click(p.spot(start).Mid())
	p.arrive(start)

	bob := join(s, "Bob")
	for _, to := range []grid.Cell{offset(start, 1, 0), offset(start, 2, 0)} {
		bob.walkTo(to)
		p.until("Bob to move", func(s play.Status) bool { return s.Players["Bob"] == to })
	}
	const greeting = "Привет, café!"
	p.tap("Enter")
	p.fill("chat", greeting)
	p.tap("Enter")
	p.reads("Ada: " + greeting)
	bob.do(func(ctx context.Context) error {
		return bob.WaitFor(ctx, func() bool { return slices.Contains(bob.Heard(), bot.Line{Speaker: "Ada", Text: greeting}) })
	})
	bob.do(func(ctx context.Context) error { return bob.Shout(ctx, "Καλημέρα") })
	p.reads("[World] Bob: Καλημέρα")

	berries := p.holds("berries")
	s.kill()
	p.told("connect")
	s.start()
	p.click(p.spot(offset(start, 1, 0)).Mid())
	p.arrive(offset(start, 1, 0))
	p.walk(grid.Left)
	if after := p.holds("berries"); after != berries {
		p.t.Errorf("after the crash the bag has %v, not %v", after, berries)
	}
	return start, bob
}
