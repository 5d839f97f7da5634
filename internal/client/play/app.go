// Package play is the drawn client: its screens, from logging in to walking the
// world, the same on the desktop and in a browser. Package remote does the
// talking, and nothing here waits for the network.
package play

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/sound"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
)

// Config joins the client to its surroundings. Only Server is required.
type Config struct {
	Server *remote.Server
	// Resume is a token that was given to Remember, to go on with that session.
	Resume string
	// Edit opens the map editor as soon as there is a session. With Resume, it looks at EditAt if that is set.
	Edit   bool
	EditAt *grid.Cell
	// Remember is called when the session's token changes. It is empty once the session is over.
	Remember func(token string)
	// Settings is what was last given to KeepSettings, which is called when the player changes one.
	Settings     []byte
	KeepSettings func(settings []byte)
	// Guest is what was last given to KeepGuest, which is the secret that logs this device's guest in to the server.
	Guest     []byte
	KeepGuest func(key []byte)
	// Watch is called after every frame. It may call status, but not keep it.
	Watch func(status func() Status)
	// Announce is called with each new message, line of chat and page of dialogue, for a screen reader.
	Announce func(text string)
	// Screen returns the view's size in device pixels and their number to a CSS
	// pixel, where the surroundings know better than Ebitengine.
	Screen func() (size gfx.Vec, scale float64)
}

// A screen is what the player is doing. Its frame takes input and draws, at once,
// after calling [app.begin]. Without that call, the last frame stays as it is.
type screen interface {
	frame(a *app)
	describe(s *Status)
}

type app struct {
	Config
	ctx      context.Context
	ui       *ui.Context
	input    *input.Reader
	scene    render.Scene
	library  library
	workshop workshop
	// fonts are the built-in ones.
	fonts gfx.Fonts
	mixer *sound.Mixer
	kept  settings
	begun bool
	// focus is where the focus goes when the next frame begins.
	focus  string
	screen screen
	// info is what the server last said of itself.
	info lobby.Info
	// bearer stands for the account, if it was logged in to here and not resumed.
	bearer string
	// results brings the ends of background work to the frame.
	results chan func()
	title   string
	started time.Time
	size    gfx.Vec
	scale   float64
}

// Run shows the client until its window closes or the context ends. It must be
// called on the main goroutine, once.
func Run(ctx context.Context, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &app{Config: config, ctx: ctx, fonts: gfx.GoFonts(), input: input.NewReader(), results: make(chan func()), started: time.Now()}
	a.ui = ui.New(a.fonts)
	a.startSound()
	switch {
	case config.Resume != "" && config.Edit:
		a.screen = newEditing(a, config.Resume, "", config.EditAt)
	case config.Resume != "":
		a.screen = newWorld(config.Server.Resume(config.Resume))
	default:
		a.screen = newLogin(a, "")
	}
	ebiten.SetWindowTitle("Holm")
	ebiten.SetWindowSize(1120, 700)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	err := ebiten.RunGame(a)
	if w, ok := a.screen.(*world); ok {
		w.session.Close()
	}
	return err
}

// background does slow work off the frame, then runs the function that it returns in one.
func (a *app) background(work func(context.Context) func()) {
	go func() {
		finish := work(a.ctx)
		select {
		case a.results <- finish:
		case <-a.ctx.Done():
		}
	}()
}

func (a *app) clock() time.Duration { return a.ui.Now.Sub(a.started) }

func (a *app) setTitle(title string) {
	if title != a.title {
		a.title = title
		ebiten.SetWindowTitle(title)
	}
}

func (a *app) remember(token string) {
	if a.Remember != nil {
		a.Remember(token)
	}
}

func (a *app) announce(text string) {
	if a.Announce != nil && text != "" {
		a.Announce(text)
	}
}

// begin starts a new frame.
func (a *app) begin() {
	now := time.Now()
	a.library.adopt(a)
	a.ui.Begin(a.input.Next(now, a.scale), now, a.size, a.scale)
	a.scene.Batch.Reset()
	if a.begun = true; a.focus != "" {
		a.ui.Focus, a.focus = a.focus, ""
	}
}

func (a *app) Update() error {
	select {
	case <-a.ctx.Done():
		return ebiten.Termination
	case finish := <-a.results:
		finish()
	default:
	}
	if a.workshop.tick(a) {
		return ebiten.Termination
	}
	a.mixer.Update(time.Now())
	shown := a.screen
	a.begun = false
	if shown.frame(a); !a.begun {
		return nil
	}
	a.ui.End()
	a.keepSettings()
	ebiten.SetCursorShape(a.ui.Cursor)
	if a.Watch != nil {
		a.Watch(func() Status { return a.status(shown) })
	}
	return nil
}

func (a *app) Draw(screen *ebiten.Image) {
	screen.Fill(a.ui.Theme.Backdrop.NRGBA())
	a.scene.Batch.Draw(screen)
	a.ui.Batch.Draw(screen)
}

// DrawFinalScreen copies pixel for pixel, where Ebitengine would filter.
func (a *app) DrawFinalScreen(screen ebiten.FinalScreen, frame *ebiten.Image, _ ebiten.GeoM) {
	screen.DrawImage(frame, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}

func (a *app) LayoutF(width, height float64) (float64, float64) {
	if a.Screen != nil {
		a.size, a.scale = a.Screen()
	} else {
		a.scale = ebiten.Monitor().DeviceScaleFactor()
		a.size = gfx.Vec{X: math.Round(width * a.scale), Y: math.Round(height * a.scale)}
	}
	a.size = gfx.Vec{X: max(1, a.size.X), Y: max(1, a.size.Y)}
	return a.size.X, a.size.Y
}

// Layout is required, but Ebitengine calls LayoutF instead.
func (a *app) Layout(width, height int) (int, int) { return width, height }
