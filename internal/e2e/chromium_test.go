//go:build linux && !noclient

package e2e

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/need"
)

// A browser is one tab of a headless Chromium, which draws WebGL in software.
type browser struct {
	t     testing.TB
	ctx   context.Context
	touch bool
}

// chromium is started by the first test that wants a tab. Each test's server is a site of its own, so they share no storage.
var chromium = sharedChromium{quit: func() {}}

type sharedChromium struct {
	ctx  context.Context
	quit func()
}

func (c *sharedChromium) context(t testing.TB) context.Context {
	t.Helper()
	if c.ctx != nil && c.ctx.Err() == nil {
		return c.ctx
	}
	c.quit()
	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need.Program(t, "chromium", "chromium-browser", "google-chrome")), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu-compositing", true),
		chromedp.Flag("disable-audio-output", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, quit := chromedp.NewExecAllocator(context.Background(), flags...)
	ctx, closeTab := chromedp.NewContext(allocator)
	c.quit = func() { closeTab(); quit() }
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal("starting Chromium:", err)
	}
	c.ctx = ctx
	return ctx
}

func newBrowser(t testing.TB, width, height int64, options ...chromedp.EmulateViewportOption) *browser {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium.context(t))
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, height, options...)); err != nil {
		t.Fatal("opening a tab:", err)
	}
	messages, logged := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(logged)
		for m, err := range messages {
			if err != nil {
				return
			}
			if t.Log("console:", m.Text); m.IsException() || m.Source == "security" {
				t.Fail()
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-logged })
	b := &browser{t: t, ctx: ctx}
	if *pictures == "" {
		b.prepare(paintSeldom)
	}
	return b
}

// paintSeldom lets one frame in thirty reach the screen. The client still builds every frame,
// but painting them all in software would take most of the tests' time.
const paintSeldom = `{
  const next = requestAnimationFrame;
  let last, frames = 0, painting = true;
  globalThis.requestAnimationFrame = (draw) => next((time) => {
    if (time !== last) painting = frames++ % 30 === 0;
    last = time;
    draw(time);
  });
  for (const name of ["drawElements", "clear"]) {
    const real = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) { if (painting) real.apply(this, args); };
  }
}`

func run[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal("Chromium:", err)
	}
	return result
}

func call[P, R any](b *browser, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	if err != nil {
		b.t.Fatal("Chromium:", err)
	}
	return result
}

func (b *browser) open(url string) player {
	b.t.Helper()
	run(b, chromedp.Navigate(url))
	return player{b, b.t}
}

// prepare runs a script before those of every page that is opened later.
func (b *browser) prepare(script string) {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (b *browser) status() play.Status {
	return run(b, chromedp.Evaluate[play.Status](`globalThis.holmStatus?.() ?? {}`))
}

func (b *browser) key(kind input.DispatchKeyEventType, code string) {
	event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}
	event.WindowsVirtualKeyCode = map[string]int64{"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "ArrowUp": 38}[code]
	if code == "Enter" && kind == input.DispatchKeyEventTypeKeyDown {
		event.Text = "\r"
	}
	if letter := strings.TrimPrefix(strings.TrimPrefix(code, "Key"), "Digit"); letter != code {
		event.Key = strings.ToLower(letter)
	}
	call(b, input.DispatchKeyEvent, event)
}

func (b *browser) tap(code string) {
	b.key(input.DispatchKeyEventTypeKeyDown, code)
	b.key(input.DispatchKeyEventTypeKeyUp, code)
}

func (b *browser) write(text string) { run(b, chromedp.KeyEvent(text)) }

func (b *browser) click(at gfx.Vec) { b.drag(at) }

func (b *browser) hover(at gfx.Vec) {
	run(b, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
}

func (b *browser) rightClick(at gfx.Vec) {
	for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		run(b, chromedp.MouseEvent(kind, at.X, at.Y, chromedp.ButtonRight, chromedp.ClickCount(1)))
	}
}

// drag presses at the first place and lets go at the last.
func (b *browser) drag(path ...gfx.Vec) {
	if b.touch {
		b.finger(input.DispatchTouchEventTypeTouchStart, path[0])
		for _, at := range path[1:] {
			b.finger(input.DispatchTouchEventTypeTouchMove, at)
		}
		b.finger(input.DispatchTouchEventTypeTouchEnd)
		return
	}
	mouse := func(kind input.DispatchMouseEventType, at gfx.Vec) {
		run(b, chromedp.MouseEvent(kind, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse(input.DispatchMouseEventTypeMousePressed, path[0])
	for _, at := range path[1:] {
		mouse(input.DispatchMouseEventTypeMouseMoved, at)
	}
	mouse(input.DispatchMouseEventTypeMouseReleased, path[len(path)-1])
}

func (b *browser) finger(kind input.DispatchTouchEventType, places ...gfx.Vec) {
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range places {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	call(b, input.DispatchTouchEvent, event)
}

func (b *browser) screenshot() image.Image {
	b.t.Helper()
	img, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	if err != nil {
		b.t.Fatal(err)
	}
	return img
}
