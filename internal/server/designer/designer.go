//go:build !js

// Package designer makes the panel's pages that list, create and edit a game's definitions.
//
// A form comes from the shapes that the engine and the packs declare, so it knows no pack.
// It carries all that a save needs, and the server keeps no draft.
package designer

import (
	"cmp"
	"embed"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/panel"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/studio"
)

// Config joins the pages to their server.
type Config struct {
	// Game returns the content in force, and Claims what its packs read.
	Game   func() *content.Game
	Claims func(*content.Game) ([]content.Claim, error)
	Studio *studio.Studio
	Staff  *staff.Service
}

type designer struct {
	cfg Config

	mu   sync.Mutex
	last *shelf
}

//go:embed designer.html
var markup embed.FS

var pages = panel.Templates(markup, "designer.html")

// Routes returns the pages.
func Routes(cfg Config) []panel.Route {
	d := &designer{cfg: cfg}
	return []panel.Route{
		{Pattern: "GET defs", Least: staff.Builder, Menu: "Designer", Serve: d.list},
		{Pattern: "GET defs/{kind}", Least: staff.Builder, Serve: d.list},
		{Pattern: "GET defs/{kind}/{name}", Least: staff.Builder, Serve: d.edit},
		{Pattern: "POST defs/{kind}/{name}", Least: staff.Builder, Serve: d.edit},
	}
}

// locked says why a visitor cannot save, or is empty.
func (d *designer) locked(v *panel.Visit) string {
	switch {
	case !studio.Builds(string(v.Account.Role)):
		return "Only builders and admins can change definitions."
	case !d.cfg.Studio.Writable():
		return "This game is not served from a folder, so nothing can be saved. Make one with holm new DIR, and serve that."
	}
	return ""
}

func address(kind, name string) string {
	return "defs/" + url.PathEscape(kind) + "/" + url.PathEscape(name)
}

// find returns the definitions in force, and the kind that a page is about.
func (d *designer) find(v *panel.Visit) (*shelf, *kind, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if g := d.cfg.Game(); d.last == nil || d.last.game != g {
		claims, err := d.cfg.Claims(g)
		if err != nil {
			return nil, nil, err
		}
		d.last = newShelf(g)
		d.last.learn(claims)
	}
	name := cmp.Or(v.PathValue("kind"), foremost[0])
	if k := d.last.kind(name); k != nil {
		return d.last, k, nil
	}
	return nil, nil, panel.Refuse(http.StatusNotFound, fmt.Sprintf("The game has no table named %.64q. If it is a pack's, add that to packs in holm.toml.", name))
}
