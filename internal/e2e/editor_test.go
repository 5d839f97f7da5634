//go:build linux && !noclient

package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/client/edit"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
)

// A builder works the editor in a browser.
type builder struct {
	player
	b *browser
}

func copyOf(t testing.TB, game fs.FS) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, game); err != nil {
		t.Fatal(err)
	}
	return dir
}

// openEditor makes an account, has the operator make it a builder, and presses Edit.
func openEditor(s *server, b *browser) builder {
	s.t.Helper()
	p := b.open(s.url)
	p.register("Ada")
	p.press("menu")
	if _, offered := p.focused("resume").Controls["edit"]; offered {
		s.t.Fatal("a player is offered the editor")
	}
	p.press("resume")
	if out, err := holm(s.t, "admin", "role", "ada", "builder", "--db", s.args[slices.Index(s.args, "--db")+1]).CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %s", err, out)
	}
	p.press("menu")
	p.press("resume")
	p.press("edit")
	p.onScreen("editor")
	return builder{p, b}
}

func (p builder) sees(what string, done func(*edit.Status) bool) *edit.Status {
	p.t.Helper()
	return p.until(what, func(s play.Status) bool { return s.Editor != nil && done(s.Editor) }).Editor
}

func (p builder) at(x, y int32) gfx.Vec {
	s := p.sees("the map", func(*edit.Status) bool { return true })
	return s.Spot.Move(float64(x-s.Cell.X)*s.Spot.W, float64(y-s.Cell.Y)*s.Spot.H).Mid()
}

func (p builder) finds(x, y int32, names ...string) {
	p.t.Helper()
	p.b.hover(p.at(x, y))
	p.sees(fmt.Sprint(names, " at ", x, y), func(s *edit.Status) bool {
		return s.Pointer == grid.Cell{X: x, Y: y} && slices.Equal(s.Under, names)
	})
}

func (p builder) state(want string) {
	p.t.Helper()
	p.sees("the state "+want, func(s *edit.Status) bool { return s.Saving == want })
}

func (p builder) ctrl(letter string) {
	const ctrlModifier = 2
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		call(p.b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: "Key" + letter, Key: strings.ToLower(letter), Modifiers: ctrlModifier})
	}
}

func (p builder) enter(field, text string) {
	p.t.Helper()
	p.press(field)
	p.focused(field)
	p.write(text)
	p.tap("Enter")
	p.focused("")
}

// leavingAsks reports whether the page would have the browser ask before it is left.
func (p builder) leavingAsks() bool {
	return !run(p.b, chromedp.Evaluate[bool](`dispatchEvent(new Event("beforeunload", {cancelable: true}))`))
}

func (f friend) stoppedAt(want bot.Cell) {
	f.t.Helper()
	f.do(func(ctx context.Context) error {
		if err := f.Step(ctx, bot.Right); err == nil || f.Position() != want {
			return fmt.Errorf("a step into the wall ended at %v (%v)", f.Position(), err) //nolint:errorlint // It may be nil.
		}
		return nil
	})
}

func TestEditingALiveWorld(t *testing.T) {
	dir := copyOf(t, games.Blank())
	file := func() string {
		text, _ := os.ReadFile(filepath.Join(dir, "maps", "home.toml"))
		return string(text)
	}
	before, s := file(), serve(t, dir, "--watch")
	p, bob := openEditor(s, newBrowser(t, 900, 560)), join(s, "Bob")
	bob.walkTo(grid.Cell{X: 17, Y: 11})
	bob.walkTo(grid.Cell{X: 16, Y: 11})

	// With Live off, nothing is saved until it is asked for.
	p.press("edit/live")
	p.enter("edit/search", "wall")
	p.sees("the wall in hand", func(s *edit.Status) bool { return s.Brush == "wall" && s.Tool == "brush" })
	p.b.drag(p.at(17, 9), p.at(17, 13))
	p.b.drag(p.at(11, 9), p.at(11, 11), p.at(11, 13))
	p.finds(11, 12, "wall")
	p.ctrl("Z")
	p.finds(11, 12, "path")
	p.finds(11, 9, "grass")
	p.finds(17, 11, "wall")

	p.tap("Slash")
	p.focused("edit/search")
	p.enter("edit/search", "sign")
	p.b.drag(p.control("edit/palette/signpost"), p.at(12, 14), p.at(13, 14))
	p.sees("the sign's properties", func(s *edit.Status) bool { return s.Selected == "signpost" })
	p.enter("edit/property/var/0", "text = Road closed")
	p.b.drag(p.at(13, 14), p.at(15, 13), p.at(16, 13))
	p.finds(16, 13, "path", "signpost")
	if p.state("Unsaved"); file() != before || !p.leavingAsks() {
		t.Fatal("unsaved work was written, or leaving it would not ask")
	}
	p.ctrl("S")
	if p.state("Saved"); p.leavingAsks() {
		t.Error("leaving asks though all is saved")
	}
	want := strings.NewReplacer(
		"\"rock\"\n", "\"rock\"\n\"w\" = \"wall\"\n",
		"#,,,,,,,,,,,::::::,", "#,,,,,,,,,,,:::::w,", "#::::::::::::::::::", "#::::::::::::::::w:",
	).Replace(before) + "\n[[thing]]\nis = \"signpost\"\nat = [16, 13]\nvars = { text = \"Road closed\" }\n"
	if file() != want {
		t.Fatalf("the map's file is:\n%s\nnot:\n%s", file(), want)
	}
	bob.do(func(ctx context.Context) error {
		return bob.WaitFor(ctx, func() bool { sign, _ := bob.Nearest("signpost"); return sign.Cell == bot.Cell{X: 16, Y: 13} })
	})
	bob.stoppedAt(bot.Cell{X: 16, Y: 11})

	// Live again. A wall on the start is held back, and an edit made while the server is down is not lost.
	p.press("edit/live")
	p.tap("KeyC")
	p.click(p.at(14, 11))
	p.state("Not saved")
	p.press("edit/answer/takeback")
	p.state("Saved")
	bob.Close()
	s.kill()
	p.state("Offline")
	p.click(p.at(12, 12))
	p.finds(12, 12, "path", "@solid")
	s.start()
	p.state("Saved")
	if p.finds(12, 12, "path", "@solid"); !strings.Contains(file(), `name = "collision"`) {
		t.Errorf("the collision is not in the file:\n%s", file())
	}
	cy := join(s, "Cy")
	cy.walkTo(grid.Cell{X: 16, Y: 11})
	cy.stoppedAt(bot.Cell{X: 16, Y: 11})

	// A copy across a chunk's border holds every layer, and the things.
	p.tap("KeyM")
	p.b.drag(p.at(15, 12), p.at(17, 14))
	p.ctrl("C")
	p.ctrl("V")
	p.click(p.at(10, 15))
	p.finds(10, 15, "path", "signpost")
	p.finds(11, 14, "wall")
	p.tap("KeyN")
	p.b.drag(p.at(12, 7), p.at(14, 8))
	p.sees("the region", func(s *edit.Status) bool { return s.Selected == "region_1" })
	if p.state("Saved"); !strings.Contains(file(), "[[region]]\nname = \"region_1\"\nat = [12, 7]\nsize = [3, 2]\n") {
		t.Errorf("the region is not in the file:\n%s", file())
	}

	p.b.hover(p.at(19, 12))
	p.tap("KeyP")
	p.arrive(grid.Cell{X: 19, Y: 12})
	p.press("edit")
	p.sees("the editor again", func(s *edit.Status) bool { return s.Cell == grid.Cell{X: 19, Y: 12} })
}

// timeFrames keeps how long the page's script takes over each frame.
const timeFrames = `{
  const next = requestAnimationFrame;
  globalThis.frameTimes = new Map();
  globalThis.requestAnimationFrame = (draw) => next((time) => {
    const start = performance.now();
    draw(time);
    frameTimes.set(time, (frameTimes.get(time) ?? 0) + performance.now() - start);
  });
}`

// BenchmarkEditor pans over a 2,048×2,048 map with 131,072 objects at each zoom, and then saves edits of it.
func BenchmarkEditor(b *testing.B) {
	dir := copyOf(b, games.Blank())
	layer := func(name string, runs ...string) string {
		var rows strings.Builder
		for y := range 2048 {
			run := runs[y/3%len(runs)]
			rows.WriteString(strings.Repeat(run, 2048/len(run)) + "\n")
		}
		return fmt.Sprintf("[[layer]]\nname = %q\nrows = '''\n%s'''\n", name, &rows)
	}
	dots := strings.Repeat(".", 15)
	text := "[places]\nstart = [1024, 1024]\n[legend]\n\",\" = \"grass\"\n\":\" = \"path\"\n\"~\" = \"water\"\nT = \"tree\"\n" +
		layer("ground", ",,,,,,::::,,~~~,", ",,::::::,,,,,,,,") + layer("scenery", dots+"T."+dots, dots+"..T"+dots[1:])
	if err := os.WriteFile(filepath.Join(dir, "maps", "home.toml"), []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	tab := newBrowser(b, 1920, 1080)
	tab.prepare(timeFrames)
	p := openEditor(serve(b, dir), tab)

	p.enter("edit/search", "boards")
	var saves []time.Duration
	for x := range int32(5) {
		p.click(p.at(1025+x, 1024))
		start := time.Now()
		p.ctrl("S")
		p.state("Saving…")
		p.state("Saved")
		saves = append(saves, time.Since(start))
	}
	slices.Sort(saves)
	b.ReportMetric(float64(saves[len(saves)/2].Milliseconds()), "ms/save")

	for range 4 {
		p.tap("Equal")
	}
	for level, last := 0, 0.0; last != 0.25; level++ {
		last = p.sees("another zoom", func(s *edit.Status) bool { return s.Spot.W != last && (level > 0 || s.Spot.W == 128) }).Spot.W
		arrow := []string{"ArrowRight", "ArrowLeft"}[level%2]
		time.Sleep(time.Second)
		tab.key(input.DispatchKeyEventTypeKeyDown, arrow)
		run(tab, chromedp.Evaluate[bool](`!frameTimes.clear()`))
		time.Sleep(1500 * time.Millisecond)
		times := run(tab, chromedp.Evaluate[[]float64](`[...frameTimes.values()]`))
		tab.key(input.DispatchKeyEventTypeKeyUp, arrow)
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], fmt.Sprintf("ms/frame@%gpx", last))
		b.Logf("%g pixels a cell: %d frames, median %.1f ms, 95th percentile %.1f ms", last, len(times), times[len(times)/2], times[len(times)*95/100])
		p.tap("Minus")
	}
	b.ReportMetric(0, "ns/op")
}
