//go:build !js

// Package designer makes the panel's pages that list, create and edit a game's definitions.
//
// A form comes from the shapes that the engine and the packs declare, so it knows no pack. Nothing is
// kept between requests. Who may come, and the page around a body, are the panel's business.
package designer

import (
	"bytes"
	"context"
	_ "embed"
	"html/template"
	"net/http"
	"net/url"
	"sync"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/studio"
)

// Config joins a designer to its server.
type Config struct {
	// Game returns the content in force, and Claims what its packs read.
	Game   func() *content.Game
	Claims func(*content.Game) []content.Claim
	Studio *studio.Studio
}

// A Designer makes the pages.
type Designer struct {
	cfg Config

	mu   sync.Mutex
	last *shelf
}

// New returns a designer.
func New(cfg Config) *Designer { return &Designer{cfg: cfg} }

// A Visit is one request, by someone who may design.
type Visit struct {
	// Root is the address of the first page. Kind and Name are the parts of the path after it.
	Root, Kind, Name string
	Query            url.Values
	// Form is nil unless one was posted.
	Form url.Values
	// Guard goes in each form that posts.
	Guard template.HTML
	// Audit notes what the visitor has done.
	Audit func(deed string) error
}

// A Page is the answer to a visit: a body, or else an address to go to.
type Page struct {
	Status   int
	Title    string
	Body     template.HTML
	Redirect string
}

// Style is the CSS that the bodies need.
//
//go:embed designer.css
var Style string

//go:embed designer.html
var markup string

var templates = template.Must(template.New("").Parse(markup))

// Page answers a visit.
func (d *Designer) Page(ctx context.Context, v Visit) (Page, error) {
	s := d.shelf()
	k := s.kind(v.Kind)
	switch {
	case v.Kind != "" && k == nil:
		return render(http.StatusNotFound, "Designer", "missing", v)
	case v.Name != "":
		return d.edit(ctx, s, k, v)
	}
	return d.list(s, k, v)
}

func (d *Designer) shelf() *shelf {
	d.mu.Lock()
	defer d.mu.Unlock()
	if g := d.cfg.Game(); d.last == nil || d.last.game != g {
		d.last = newShelf(g)
		d.last.learn(d.cfg.Claims(g))
	}
	return d.last
}

func render[T Visit | *listing | *sheet](status int, title, name string, data T) (Page, error) {
	var body bytes.Buffer
	err := templates.ExecuteTemplate(&body, name, data)
	return Page{Status: status, Title: title, Body: template.HTML(body.String())}, err
}

// Address returns that of a definition's page.
func (v Visit) Address(kind, name string) string {
	return v.Root + "/" + url.PathEscape(kind) + "/" + url.PathEscape(name)
}
