//go:build linux && !noclient

package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
)

var green, red = color.NRGBA{G: 0x90, A: 0xff}, color.NRGBA{R: 0xc0, A: 0xff}

// serveFair serves a copy of the game in testdata/fair with --watch, and returns its folder.
func serveFair(t *testing.T) (*server, string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/fair/game")); err != nil {
		t.Fatal(err)
	}
	save(t, dir, "grass.png", swatch(green))
	save(t, dir, "berries.png", swatch(color.White))
	save(t, dir, "bell.wav", tone(1))
	save(t, dir, "tune.wav", tone(2))
	return serveWith(t, fair, dir, "--watch"), dir
}

func save(t testing.TB, dir, name string, data []byte) {
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func swatch(c color.Color) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, img) // A buffer takes any write.
	return file.Bytes()
}

// tone returns a WAV file of one channel.
func tone(seconds int) []byte {
	const rate = 8000
	le, size := binary.LittleEndian, uint32(2*rate*seconds)
	file := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} {
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), size)
	for i := range rate * seconds {
		file = le.AppendUint16(file, uint16(int16(8000*math.Sin(float64(i)/3))))
	}
	return file
}

// widget waits for a panel to show some words, and returns their control's name.
func (p player) widget(panel, text string) string {
	p.t.Helper()
	says := func(w play.Widget) bool { return w.Text == text }
	shown := p.until(fmt.Sprintf("%q in the panel %s", text, panel), func(s play.Status) bool {
		return slices.ContainsFunc(s.Panels[panel], says)
	}).Panels[panel]
	return shown[slices.IndexFunc(shown, says)].Control
}

// shop uses the fair's panels with the pointer and then the keys, and leaves the stall's field focused.
func shop(p player) {
	p.register("Ada")
	p.press(p.widget("bar", "Shop"))
	p.press(p.widget("stall", "Buy 2"))
	p.widget("stall", "You have 2")
	p.walk(grid.Left) // A click leaves the arrows to walking.

	field := p.widget("stall", "Your order")
	p.tap("Tab")
	p.fill(field, "wasd")
	p.tap("Enter")
	p.reads("Ordered wasd")
	p.tap("Tab")
	p.focused(p.widget("stall", "Buy 1"))
	for count := 2; count <= 9; count++ {
		p.tap("ArrowDown")
		p.focused(p.widget("stall", fmt.Sprint("Buy ", count)))
	}
	p.tap("Enter")
	p.widget("stall", "You have 11")
	p.press(p.widget("stall", "Buy 9")) // It has scrolled into view.
	p.widget("stall", "You have 20")

	p.tap("Escape")
	if at := p.closed("stall").Cell; at != (grid.Cell{X: 3, Y: 1}) {
		p.t.Errorf("the panel's keys walked the player to %v", at)
	}
	p.press(p.widget("bar", "Shop"))
	p.press(field)
	p.focused(field)
}

// spies notes the length of each sound that starts, each file fetched and how many textures are alive.
const spies = `
globalThis.spied = { sounds: [], fetched: [], textures: 0, screens: [] };
const spy = (on, name, note) => {
  const real = on[name];
  on[name] = function (...args) { note(this, ...args); return real.apply(this, args); };
};
spy(AudioBufferSourceNode.prototype, "start", (s) => spied.sounds.push(Math.round(s.buffer.duration) + (s.loop ? " s loop" : " s")));
spy(globalThis, "fetch", (_, url) => spied.fetched.push(String(url)));
spy(WebGL2RenderingContext.prototype, "createTexture", () => spied.textures++);
spy(WebGL2RenderingContext.prototype, "deleteTexture", () => spied.textures--);
(function look() {
  const s = globalThis.holmStatus?.(), now = s && [s.screen, Object.keys(s.panels ?? {}), s.focus, !!s.dialogue].join();
  if (now && !spied.screens.includes(now)) spied.screens.push(now);
  requestAnimationFrame(look);
})();`

type spied struct {
	Sounds   []string `json:"sounds"`
	Fetched  []string `json:"fetched"`
	Screens  []string `json:"screens"`
	Textures int      `json:"textures"`
}

func (b *browser) spied() spied { return run(b, chromedp.Evaluate[spied](`spied`)) }

func (b *browser) hears(sound string) bool { return slices.Contains(b.spied().Sounds, sound) }

func TestPanelsSoundAndReloadInTheBrowser(t *testing.T) {
	s, dir := serveFair(t)
	b := newBrowser(t, 640, 400)
	b.prepare(spies)
	b.prepare(fakePad)
	p := b.open(s.url)
	shop(p)
	p.fill(p.widget("stall", "Your order"), "half")

	repaint := func(c color.NRGBA) spied {
		t.Helper()
		art, spot := swatch(c), p.spot(grid.Cell{X: 17, Y: 1}).Mid()
		run(b, chromedp.Evaluate[bool](`spied.fetched = [], spied.screens = [], true`))
		save(t, dir, "grass.png", art)
		if !eventually(func() bool { return color.NRGBAModel.Convert(b.screenshot().At(int(spot.X), int(spot.Y))) == c }) {
			t.Fatalf("the grass never turned %v", c)
		}
		seen := b.spied()
		if len(seen.Fetched) != 2 || !strings.HasSuffix(seen.Fetched[1], catalog.Hash(art)) {
			t.Errorf("a reload fetched %q, not the catalog and one picture", seen.Fetched)
		}
		if len(seen.Screens) != 1 {
			t.Errorf("during a reload the client showed %q", seen.Screens)
		}
		return seen
	}
	first := repaint(red)
	if typed := p.status().Typed; typed != len("half") {
		t.Errorf("after a reload the field holds %d letters", typed)
	}

	title := p.control("panel/stall/title")
	b.drag(title, title.Add(gfx.Vec{X: -60}))
	p.until("the window to move", func(s play.Status) bool { return s.Controls["panel/stall/title"].Mid().Sub(title).X < -59 })
	// A sound that a slow frame makes late is left out, so this asks until one is on time.
	if !eventually(func() bool {
		p.press(p.widget("stall", "Buy 1"))
		return b.hears("1 s") && b.hears("2 s loop")
	}) {
		t.Errorf("the sounds played were %q", b.spied().Sounds)
	}

	b.pad(padB)
	p.closed("stall")
	b.pad(padX)
	p.focused(p.widget("bar", "Shop"))
	b.pad(padA)
	p.focused(p.widget("stall", "Your order"))
	b.pad(padDown)
	p.focused(p.widget("stall", "Buy 1"))

	p.press("chat")
	p.fill("chat", "/talk")
	p.tap("Enter")
	p.talking(true)
	p.tap("ArrowDown")
	p.focused("choice/2")
	p.press("panel/stall/close")
	p.closed("stall")
	repaint(green)
	if last := repaint(red); last.Textures > first.Textures || strings.Count(fmt.Sprint(last.Sounds), "loop") != 1 {
		t.Errorf("reloads took %d textures to %d, and started %q", first.Textures, last.Textures, last.Sounds)
	}

	p.tap("KeyM")
	if !eventually(func() bool {
		return run(b, chromedp.Evaluate[bool](`/"muted":true/.test(localStorage.getItem("holm settings"))`))
	}) {
		t.Fatal("muting was not kept")
	}
	run(b, chromedp.Reload())
	p.talking(true)
	p.tap("KeyM")
	if !eventually(func() bool { return b.hears("2 s loop") }) {
		t.Error("after the page was reloaded, M did not turn the sound back on")
	}
}

func TestPanelsOnADesktopWithNoSoundDevice(t *testing.T) {
	s, _ := serveFair(t)
	shop(player{newDesktop(t, s.url, 640, 400), t})
}
