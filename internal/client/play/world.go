package play

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	// patience is how long the backdrop stays bare before a wait is explained, so that travel does not flash a card.
	patience   = 600 * time.Millisecond
	arriveTime = 300 * time.Millisecond
	// holdTime is how long the last picture stands in while the world or its art is being replaced.
	holdTime = 5 * time.Second
	// settleTime is how long after entering a zone the bag, skills and panels may still be arriving.
	settleTime = 500 * time.Millisecond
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
	// heldSince is when the last frame began to be held, and lacked when the land or its art was last missing.
	heldSince, lacked time.Time
	// arrived is when the player came to this zone and floor.
	arrived time.Time
	zone    string
	floor   int32
	// entered is which entering of the world was last drawn, and since when.
	entered int
	since   time.Time
	// heard is the serial of the last sound.
	heard uint64

	// stage is one of land and space.
	stage stage
	land  land
	space space

	chat     chat
	news     news
	dialogue dialogue
	bag      bag
	skills   ui.Scroll
	menu     menu
	desk     desk
	panel    panel
	near     []*render.Shown
	popup    popup
	lens     lens
	// panelsButton is where the list of panels opens.
	panelsButton gfx.Rect
	drawn        drawn
}

func newWorld(session *remote.Session) *world {
	return &world{session: session, chat: newChat(session)}
}

// A view is all that one frame of play works with.
type view struct {
	*ui.Context
	app   *app
	w     *remote.World
	art   *render.Art
	scene *render.Scene
	stage stage
	drawn *drawn
	news  *news
	// here is where the player is.
	here gfx.Vec
	// settling says that the world was entered a moment ago.
	settling bool
	// before is the time of the last frame.
	before time.Time
	// target is the thing that the player has picked out, and faced the one that they would use. Both may be nil.
	target, faced *remote.Thing
	tip           ui.Tip
}

// points converts a rectangle of the scene to the widgets' measure.
func (v *view) points(r gfx.Rect) gfx.Rect { return r.Mul(1 / v.Scale) }

// held reports whether the last frame should stay as it is. A reload or a journey
// empties the world for a moment, and drawing that would flicker and lose the focus.
func (s *world) held(w *remote.World, drawable bool) bool {
	now := time.Now()
	if !s.showing || drawable && w.Entered() == s.entered {
		return false
	}
	if s.heldSince.IsZero() {
		s.heldSince, s.lacked = now, now
	}
	if !drawable || !w.Surrounded() {
		s.lacked = now
		return now.Sub(s.heldSince) < holdTime
	}
	// What was open usually comes again, but the new content may have ended it.
	missing := s.dialogue.open && w.Page() == nil || slices.ContainsFunc(s.desk.panes, func(p *pane) bool { return w.Panel(p.Name) == nil })
	return missing && now.Sub(s.lacked) < settleTime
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
		showing = a.library.want(a, w.CatalogHash()) && w.Ready()
		if status.Phase != remote.Ended && s.held(w, showing) {
			return
		}
		s.heldSince = time.Time{}
		if a.begin(); showing {
			art := a.library.art()
			a.setTitle(art.Catalog.Title)
			if s.entered != w.Entered() {
				s.entered, s.since = w.Entered(), a.ui.Now
			}
			leave = s.play(&view{
				Context: a.ui, app: a, w: w, art: art, scene: &a.scene, drawn: &s.drawn, news: &s.news,
				settling: a.ui.Now.Sub(s.since) < settleTime, before: s.seen, target: w.Target(),
			})
		}
	})
	if !a.begun {
		return
	}
	if s.showing = showing; !showing {
		leave = s.wait(a)
	}
	switch {
	case status.Phase == remote.Ended && status.Err.Cause == remote.Retired:
		a.remember("")
		a.screen = startAnew(a, status.Message)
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
	case s.banner == "" && a.library.hash != "" && a.library.art() == nil:
		return a.library.wait(a)
	}
	w := waiting{text: s.banner}
	if w.text == "" {
		w.text = "Entering the world…"
	}
	_, cancel := w.show(a)
	return cancel
}

// arrive sets the stage afresh when the player has come to another zone or floor.
func (s *world) arrive(v *view) {
	var floor int32
	if me := v.w.Body(v.w.You()); me != nil {
		floor = me.Pose(v.w.Now()).Z
	}
	zone := v.w.Zone()
	if _, inSpace := s.stage.(*space); s.showing && floor == s.floor && zone.Name == s.zone && inSpace == zone.IsSpace() {
		return
	}
	s.arrived, s.floor, s.zone = v.Now, floor, zone.Name
	s.land, s.space = land{minimap: s.land.minimap}, space{zoom: s.space.zoom}
	if s.stage = &s.land; zone.IsSpace() {
		s.stage = &s.space
	}
}

// play draws a frame from back to front, and reports whether the player logged out.
func (s *world) play(v *view) bool {
	s.arrive(v)
	s.seen, v.stage = v.Now, s.stage
	s.stage.compose(v)
	s.chat.collect(v, &s.news)
	s.news.collect(v)
	s.listen(v)
	s.drawLabels(v)
	v.Block(v.Bounds, v.Theme.Backdrop.Fade(1-float64(v.Now.Sub(s.arrived))/float64(arriveTime)))

	menu := s.menu.open
	open := menu || s.popup.holds(v)
	v.Inert = open
	s.drawHUD(v)
	v.Inert = false
	if open && s.popup.open {
		s.drawPopup(v)
	}
	leave := menu && s.menu.draw(v)
	s.drawBanner(v)

	free := !open && v.Focus != s.chat.field.ID && !s.desk.typing(v)
	if free {
		s.shortcuts(v)
	}
	s.stage.steer(v, free && !s.bag.steered(v, s.panel) && !s.desk.steered(v), open)
	if !open {
		s.inspect(v)
	}
	v.Tooltip(v.tip)
	s.drawn.tip, s.drawn.scene = v.tip, v.scene
	return leave
}

func (s *world) toggle(p panel) {
	if s.panel == p {
		p = noPanel
	}
	s.panel, s.bag = p, bag{}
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
