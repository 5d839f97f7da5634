//go:build !js

// Package panel serves the pages at /admin, and keeps the figures that they chart.
//
// Every page is a [Route], which names the least role that may see it. A route's own code runs only after
// the session, the role and a form's origin have been checked. What a page changes goes through package
// staff, and what it shows of the world comes from the save, so no page ever waits on a zone or holds one up.
package panel

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/stats"
)

const (
	// maxForm is the most bytes of a form, and maxOpenForm of one that anyone may send.
	maxForm     = 1 << 20
	maxOpenForm = 8 << 10

	policy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self' data:; " +
		"form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
)

// Config is what a panel is made of.
type Config struct {
	DB       *db.DB
	Accounts *account.Service
	Staff    *staff.Service
	// Game returns the content in force, and Figures what this process has measured.
	Game    func() *content.Game
	Figures func() stats.Report
	// Backups are where the save's copies are. One is taken each BackupEvery, unless that is 0.
	Backups     Shelf
	BackupEvery time.Duration
	// URL is the address that players open, or nil.
	URL *url.URL
	Log *slog.Logger
}

// A Route is one page or form.
type Route struct {
	// Pattern is GET or POST, and a path below /admin/, as in "GET accounts/{id}".
	Pattern string
	// Least is the lowest role that may use it.
	Least staff.Role
	// Menu, if set, is its name in the menu.
	Menu  string
	Serve func(*Visit) error
}

// Split returns the route's method and its path.
func (r Route) Split() (method, path string) {
	method, path, _ = strings.Cut(r.Pattern, " ")
	return method, path
}

// A Panel is the pages of one game. It is safe for concurrent use.
type Panel struct {
	cfg     Config
	store   *store.Store
	routes  []Route
	origins http.CrossOriginProtection

	// faults wait to be saved.
	faultsMu sync.Mutex
	faults   map[faultKey]fault
	painting sync.Mutex
}

// New returns a panel with its own pages. It starts no goroutine.
func New(cfg Config) *Panel {
	p := &Panel{cfg: cfg, store: store.New(cfg.DB), faults: map[faultKey]fault{}}
	if u := cfg.URL; u != nil {
		_ = p.origins.AddTrustedOrigin(u.Scheme + "://" + u.Host) // the URL has been checked
	}
	p.Mount(p.ownRoutes()...)
	return p
}

// Mount adds pages. Call it before [Panel.Routes].
func (p *Panel) Mount(routes ...Route) {
	for _, r := range routes {
		if method, _ := r.Split(); !r.Least.AtLeast(staff.Builder) || method != http.MethodGet && method != http.MethodPost {
			panic(fmt.Sprintf("panel: the route %q for the role %q must be GET or POST, and for staff", r.Pattern, r.Least))
		}
	}
	p.routes = append(p.routes, routes...)
}

// Table returns all routes but those for signing in.
func (p *Panel) Table() []Route { return slices.Clone(p.routes) }

// Routes adds /admin and /debug/pprof/ to a mux.
func (p *Panel) Routes(mux *http.ServeMux) {
	for _, route := range p.routes {
		method, path := route.Split()
		if path == "" {
			path = "{$}"
			mux.Handle(method+" /admin", p.guarded(route))
		}
		mux.Handle(method+" /admin/"+path, p.guarded(route))
	}
	mux.Handle("/admin/", p.guarded(Route{Least: staff.Builder, Serve: func(*Visit) error { return errNoPage }}))
	mux.Handle("GET /admin/sign-in", p.open(p.showSignIn))
	mux.Handle("POST /admin/sign-in", p.open(p.signIn))
	mux.Handle("GET /admin/setup", p.open(p.showSetup))
	mux.Handle("POST /admin/setup", p.open(p.setUp))
	mux.Handle("GET /admin/static/{file}", p.open(serveStatic))
	mux.HandleFunc("/debug/pprof", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, front.Base(r)+"debug/pprof/", http.StatusSeeOther) // the mux's own would leave a sub-path
	})
	mux.Handle("/debug/pprof/", p.open(p.servePprof))
}

// open serves something to anyone, unless it is a form from another site.
func (p *Panel) open(serve func(*Visit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		v := &Visit{Request: r, W: w, panel: p}
		if p.origins.Check(r) != nil {
			v.fail(Refuse(http.StatusForbidden, "That form came from another site, so nothing was done. If it is this game's, give its address to --url."))
		} else if err := serve(v); err != nil {
			v.fail(err)
		}
	}
}

// guarded serves a route to those whose role allows it.
func (p *Panel) guarded(route Route) http.HandlerFunc {
	return p.open(func(v *Visit) error {
		if err := p.recognise(v); errors.Is(err, errSignedOut) {
			to := "sign-in"
			if page := strings.TrimPrefix(v.URL.RequestURI(), "/admin/"); v.Method == http.MethodGet && v.path() != "" {
				to += "?next=" + url.QueryEscape(page)
			}
			return v.goTo(to)
		} else if err != nil {
			return err
		}
		if !v.Account.Role.AtLeast(route.Least) {
			return Refuse(http.StatusForbidden, fmt.Sprintf("This takes the role %s, and yours is %s.", route.Least, v.Account.Role))
		}
		if v.Method == http.MethodPost {
			if err := v.readForm(maxForm); err != nil {
				return err
			} else if !v.bearsToken() {
				return Refuse(http.StatusForbidden, "That form is out of date, so nothing was done. Load its page again.")
			}
		}
		return route.Serve(v)
	})
}

// A Visit is one request to the panel.
type Visit struct {
	*http.Request
	W http.ResponseWriter
	// Account is who is signed in.
	Account staff.Account

	panel   *Panel
	session string
}

// Caller returns who is signed in, as acts and the audit log know them.
func (v *Visit) Caller() staff.Caller { return staff.Caller{Account: v.Account.ID, Via: "panel"} }

// root is the path of the panel as the browser sees it, and path that of the page below it.
func (v *Visit) root() string { return front.Base(v.Request) + "admin/" }

func (v *Visit) path() string {
	return strings.TrimPrefix(strings.TrimPrefix(v.URL.Path, "/admin"), "/")
}

// goTo sends the browser to a page of the panel. What would lead out of the panel leads to its first page.
func (v *Visit) goTo(page string) error {
	u, err := url.Parse(page)
	if err != nil || u.Scheme != "" || u.Host != "" || strings.HasPrefix(u.Path, "/") || strings.Contains(u.Path, "..") || strings.Contains(u.Path, `\`) {
		page = ""
	}
	http.Redirect(v.W, v.Request, v.root()+page, http.StatusSeeOther)
	return nil
}

func (v *Visit) readForm(limit int64) error {
	v.Body = http.MaxBytesReader(v.W, v.Body, limit)
	err := v.ParseForm()
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return Refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("This form may have %d KiB, so nothing was done.", limit>>10))
	} else if err != nil {
		return Refuse(http.StatusBadRequest, "That form cannot be read, so nothing was done.")
	}
	return nil
}

type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string { return r.text }

// Refuse returns an error that is shown as a page. Any other error of a route's is logged, and not shown.
func Refuse(status int, text string) error { return &refusal{status, text} }

var errNoPage = Refuse(http.StatusNotFound, "There is no such page.")

func (v *Visit) fail(err error) {
	told, ok := errors.AsType[*refusal](err)
	if !ok {
		told = &refusal{http.StatusInternalServerError, "The server could not do that. Its log says why."}
		if !errors.Is(v.Context().Err(), context.Canceled) {
			v.panel.cfg.Log.Error("a page of the panel failed", "page", v.Pattern, "error", err)
		}
	}
	if v.Show(Page{Title: http.StatusText(told.status), Status: told.status, Problem: told.text, Name: "nothing"}) != nil {
		http.Error(v.W, told.text, told.status)
	}
}
