package play

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	// patience is how long the backdrop stays bare before a wait is explained, so that travel does not flash a card.
	patience   = 600 * time.Millisecond
	arriveTime = 300 * time.Millisecond
)

// A panel is what is open beside the world.
type panel uint8

const (
	noPanel panel = iota
	bagPanel
	skillsPanel
)

// world is the screen on which the game is played.
type world struct {
	session *remote.Session
	token   string
	banner  string
	// showing says that the last frame drew the world, and seen when one last did.
	showing bool
	seen    time.Time
	// arrived is when the player came to this zone and floor.
	arrived time.Time
	floor   int32
	spot    gfx.Rect

	steering steering
	chat     chat
	news     news
	dialogue dialogue
	bag      bag
	skills   ui.Scroll
	menu     menu
	panel    panel
	minimap  render.Minimap
	near     []*render.Shown
}

func newWorld(session *remote.Session) *world { return &world{session: session, chat: newChat()} }

// A view is all that one frame of play works with.
type view struct {
	*ui.Context
	app   *app
	w     *remote.World
	art   *render.Art
	scene *render.Scene
	me    remote.Pose
}

// points converts a rectangle of the scene to the widgets' measure.
func (v *view) points(r gfx.Rect) gfx.Rect { return r.Mul(1 / v.Scale) }

func (v *view) ground(at grid.Chunk) render.Layers {
	if chunk := v.w.Chunk(at); chunk != nil {
		return chunk.Layers
	}
	return nil
}

func (s *world) frame(a *app) {
	status := s.session.Status()
	if status.Message != s.banner {
		s.banner = status.Message
		a.announce(s.banner)
	}
	if token := s.session.ResumeToken(); token != s.token {
		s.token = token
		a.remember(token)
	}
	leave, showing := false, false
	s.session.With(func(w *remote.World) {
		art, me := a.library.want(a, w.CatalogHash()), w.Body(w.You())
		if showing = art != nil && w.Ready() && me != nil; showing {
			a.setTitle(art.Catalog.Title)
			leave = s.play(&view{a.ui, a, w, art, &a.scene, me.Pose(w.Now())})
		}
	})
	if s.showing = showing; !showing {
		leave = s.wait(a)
	}
	switch {
	case status.Phase == remote.Ended:
		a.remember("")
		a.screen = newLogin(a, status.Message)
	case leave:
		a.remember("")
		go s.session.Close()
		a.screen = newLogin(a, "")
	}
}

// wait stands in for a world that cannot be drawn yet, and reports whether the player gave up.
func (s *world) wait(a *app) bool {
	switch {
	case a.ui.Now.Sub(s.seen) < patience:
		return false
	case s.banner == "" && a.library.hash != "" && a.library.art == nil:
		return a.library.wait(a)
	}
	w := waiting{text: s.banner}
	if w.text == "" {
		w.text = "Entering the world…"
	}
	_, cancel := w.show(a)
	return cancel
}

// play draws a frame from back to front, and reports whether the player logged out.
func (s *world) play(v *view) bool {
	if !s.showing || v.me.Z != s.floor {
		s.arrived, s.floor = v.Now, v.me.Z
	}
	s.seen = v.Now
	s.compose(v)
	s.chat.collect(v, &s.news)
	s.news.collect(v)
	s.drawLabels(v)
	v.Block(v.Bounds, v.Theme.Backdrop.Fade(1-float64(v.Now.Sub(s.arrived))/float64(arriveTime)))

	open := s.menu.open
	v.Inert = open
	s.drawHUD(v)
	v.Inert = false
	leave := open && s.menu.draw(v)
	s.drawBanner(v)

	free := !open && v.Focus != s.chat.field.ID
	if free {
		s.shortcuts(v)
	}
	s.steering.steer(v, free && !s.bag.steered(v, s.panel), open)
	return leave
}

func (s *world) shortcuts(v *view) {
	switch in := v.In; {
	case in.Take(ebiten.KeyB, ebiten.KeyI, input.PadY):
		s.toggle(bagPanel)
	case in.Take(ebiten.KeyK, input.PadLB):
		s.toggle(skillsPanel)
	case s.panel != noPanel && back(v.Context):
		s.panel = noPanel
	case in.Take(ebiten.KeyEscape, input.PadStart):
		s.menu.show()
	}
}

func (s *world) toggle(p panel) {
	if s.panel == p {
		p = noPanel
	}
	s.panel, s.bag = p, bag{}
}

// compose builds the picture of the world around the player.
func (s *world) compose(v *view) {
	w, at, size := v.w, gfx.Vec{X: v.me.X, Y: v.me.Y}, v.app.size
	camera := render.NewCamera(w.Zone(), size, render.PlayZoom(w.Zone(), size), at, v.me.Z)
	s.spot = camera.Rect(at)
	v.scene.Begin(v.art, w.Zone(), camera, v.app.clock())
	for thing := range w.Things() {
		if thing.Proto.Kind != catalog.Creature && thing.Cell.Z == v.me.Z {
			v.scene.Add(stacked(thing, w.ThingsAt(thing.Cell)))
		}
	}
	for thing, body := range w.Actors() {
		if pose := body.Pose(w.Now()); pose.Z == v.me.Z {
			v.scene.Add(render.Piece{
				ID: thing.Ref, Proto: thing.Proto, State: thing.State, Worn: thing.Worn, Hero: thing.Ref == w.You(),
				At: gfx.Vec{X: pose.X, Y: pose.Y}, Facing: pose.Facing, Walking: pose.Walking, Phase: pose.Phase,
			})
		}
	}
	v.scene.Finish(v.ground, s.marks(v))
}

func stacked(thing *remote.Thing, stack []*remote.Thing) render.Piece {
	below := stack[:max(0, slices.Index(stack, thing))]
	return render.Piece{
		ID: thing.Ref, Proto: thing.Proto, State: thing.State, At: render.Place(thing.Cell), Stack: len(below),
		Raised: thing.Proto.Kind == catalog.Item && slices.ContainsFunc(below, func(t *remote.Thing) bool { return t.State.Solid }),
	}
}

// marks outlines the cell under the mouse and the one being walked to.
func (s *world) marks(v *view) []render.Mark {
	var marks []render.Mark
	if aim := s.steering.hover; aim.set {
		color := v.Theme.Text.Fade(0.6)
		switch {
		case aim.ref != 0:
			color = v.Theme.Accent
		case !v.w.Open(aim.cell):
			color = v.Theme.Bad.Fade(0.6)
		}
		marks = append(marks, render.Mark{At: render.Place(aim.cell), Color: color})
	}
	if goal, ok := v.w.Goal(); ok && goal.Z == v.me.Z {
		pulse := 0.06 * math.Sin(8*v.app.clock().Seconds())
		marks = append(marks, render.Mark{At: render.Place(goal), Color: v.Theme.Accent, Grow: pulse - 0.06})
	}
	return marks
}

// action says what using a thing does.
func action(thing *remote.Thing) string {
	switch {
	case thing.Proto.Kind == catalog.Item:
		return "Take " + counted(thing.Name, thing.Count)
	case thing.State.Action != "":
		return thing.State.Action
	}
	return "Use"
}
