//go:build linux && !noclient

package e2e

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need"
)

func TestMeadowInTheBrowser(t *testing.T) {
	s, b := serve(t), newBrowser(t, 600, 400)
	p := b.open(s.url)
	start, bob := story(p, s)

	hideWithAKeyHeld(p, b, bob, start)

	run(b, chromedp.Reload())
	berries := p.holds("berries")
	p.tap("KeyB")
	b.drag(p.control(fmt.Sprint("slot/", berries.Slot)), p.control("slot/8"))
	p.until("the berries to move", func(s play.Status) bool { return held(s, "berries").Slot == 8 })
	b.drag(p.control("slot/8"), gfx.Vec{X: 100, Y: 100})
	p.until("the berries to drop", func(s play.Status) bool { return held(s, "berries").Count == 0 })

	p.press("menu")
	p.press("logout")
	p.credentials("Ada")
	p.tap("Enter")
	p.press("character/0")
	p.onScreen("world")
}

// hideWithAKeyHeld leaves the tab with a key down, whose release the page never hears.
func hideWithAKeyHeld(p player, b *browser, bob friend, start grid.Cell) {
	b.key(input.DispatchKeyEventTypeKeyDown, "KeyD")
	// Pressing on against the bush makes the place where hiding finds Ada certain.
	stop := offset(start, 2, 0)
	p.arrive(stop)
	call(b, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	if !eventually(func() bool { return run(b, chromedp.Evaluate[bool](`document.hidden`)) }) {
		p.t.Fatal("the tab was never hidden")
	}
	bob.do(func(ctx context.Context) error { return bob.Say(ctx, "Are you there?") })
	bob.walkTo(start)
	if at := bob.sees("Ada"); at != stop {
		p.t.Errorf("with her tab hidden Ada is at %v, not %v", at, stop)
	}
	call(b, page.BringToFront, cdp.Empty{})
	p.reads("Bob: Are you there?")
	// A key that was still down would carry her back to the bush.
	p.walk(grid.Left)
	bob.walkTo(stop)
	p.walk(grid.Left)
}

// fakePad gives a page a gamepad, whose buttons a test sets.
const fakePad = `
globalThis.pad = { id: "test pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [pad];
globalThis.pressPad = async (button) => {
  for (const pressed of [true, false]) {
    pad.buttons[button] = { pressed, value: +pressed };
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  }
  return true;
};`

const padA, padB, padX, padY, padStart, padDown, padRight = 0, 1, 2, 3, 9, 13, 15

func (b *browser) pad(button int) {
	run(b, chromedp.Evaluate[bool](fmt.Sprintf("pressPad(%d)", button), chromedp.EvalAwaitPromise))
}

func TestTouchAndGamepadBehindAProxy(t *testing.T) {
	s, b := serve(t), newBrowser(t, 360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch)
	b.touch = true
	b.prepare(fakePad)

	var broken atomic.Bool
	broken.Store(true)
	p := b.open(proxy(t, s, &broken))
	b.says("could not be downloaded")
	broken.Store(false)
	run(b, chromedp.Reload())

	start := p.register("Zoë")
	b.finger(input.DispatchTouchEventTypeTouchStart, gfx.Vec{X: 80, Y: 420})
	b.finger(input.DispatchTouchEventTypeTouchMove, gfx.Vec{X: 130, Y: 420})
	p.arrive(offset(start, 2, 0))
	b.finger(input.DispatchTouchEventTypeTouchEnd)
	p.press("use")
	p.holds("berries")
	p.click(p.spot(offset(start, 0, -2)).Mid())
	p.talking(true)

	b.pad(padDown)
	p.focused("choice/2")
	b.pad(padB)
	p.talking(false)
	b.pad(padY)
	p.focused("slot/0")
	b.pad(padX)
	p.until("the berries to drop", func(s play.Status) bool { return held(s, "berries").Count == 0 })
	b.pad(padB)
	b.pad(padStart)
	p.focused("resume")
	b.pad(padRight)
	b.pad(padA)
	p.onScreen("login")
}

// proxy serves a server under a path, and returns that address. While broken it withholds the client.
func proxy(t *testing.T, s *server, broken *atomic.Bool) string {
	behind, err := url.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	forward := http.StripPrefix("/games/holm", httputil.NewSingleHostReverseProxy(behind))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if broken.Load() && strings.HasSuffix(r.URL.Path, ".wasm") {
			http.Error(w, "broken", http.StatusBadGateway)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	return front.URL + "/games/holm/"
}

func (b *browser) says(words string) {
	b.t.Helper()
	var text string
	if !eventually(func() bool {
		text = run(b, chromedp.Evaluate[string](`document.body.innerText`))
		return strings.Contains(text, words)
	}) {
		b.t.Fatalf("the page says %q, with nothing about %q", text, words)
	}
}

func TestImportedWorldInTheBrowser(t *testing.T) {
	source, dir := filepath.Join(need.Shared(t), "grpg", "world"), filepath.Join(t.TempDir(), "g")
	if out, err := holm(t, "import", "grpg", source, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	save := filepath.Join(dir, "saves", "world.db")
	s, b := serve(t, dir, "--db", save), newBrowser(t, 640, 460)
	p := b.open(s.url)
	if start := p.register("Ada"); start != (grid.Cell{}) {
		t.Fatalf("a new player starts at %v", start)
	}
	p.walk(grid.Down, grid.Right, grid.Right, grid.Right, grid.Right)
	p.walk(grid.Up, grid.Right)
	above := grid.Cell{X: 5}
	p.tap(walkKeys[grid.Down])
	p.until("the rock to stop the player", func(s play.Status) bool { return s.Settled && s.Facing == "down" && s.Cell == above })

	for name, cell := range map[string]grid.Cell{"rock": {X: 5, Y: 1}, "grass": {X: 2, Y: 1}, "flowers": {X: 2}} {
		art, spot := readPNG(t, filepath.Join(source, "source", "img", name+".png")), p.spot(cell)
		var wrong int
		if !eventually(func() bool {
			wrong = differences(art, b.screenshot(), image.Pt(int(spot.X), int(spot.Y)))
			return wrong == 0
		}) {
			t.Errorf("%d pixels of the %s at %v are not the world's own", wrong, name, cell)
		}
	}

	code, err := holm(t, "admin", "claim-code", "alice", dir).Output()
	if err != nil {
		t.Fatal("making a claim code:", err)
	}
	p.press("menu")
	p.press("logout")
	p.credentials("Ada")
	p.tap("Enter")
	p.press("claim")
	p.fill("code", strings.TrimSpace(string(code)))
	p.tap("Enter")
	p.control("character/1")
	p.press("claim")
	p.fill("code", strings.TrimSpace(string(code)))
	p.tap("Enter")
	p.told("code")

	b.prepare(`HTMLCanvasElement.prototype.getContext = () => null`)
	run(b, chromedp.Reload())
	b.says("needs WebGL")
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	img, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// differences counts the opaque pixels of some art that a screenshot does not show from a corner.
func differences(art, screen image.Image, corner image.Point) (n int) {
	for y := range art.Bounds().Dy() {
		for x := range art.Bounds().Dx() {
			want := color.NRGBAModel.Convert(art.At(x, y)).(color.NRGBA)
			if want.A == 0xff && color.NRGBAModel.Convert(screen.At(corner.X+x, corner.Y+y)) != want {
				n++
			}
		}
	}
	return n
}
