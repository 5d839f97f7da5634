//go:build !js

package designer

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/panel"
)

const maxListed = 500

// A listing is the page of one kind.
type listing struct {
	Kind       string
	Kinds      []*kind
	Entries    []entry
	Unlisted   int
	Locked     string
	Find, Like string
	New        string
	Names      []string
}

type entry struct {
	Name, Title, File, Address string
	Icon                       *icon
}

func (d *designer) list(v *panel.Visit) error {
	s, k, err := d.find(v)
	if err != nil {
		return err
	}
	query := v.URL.Query()
	l := &listing{
		Kind: k.Name, Kinds: s.kinds, Locked: d.locked(v), Names: s.names(k.Name),
		Find: strings.TrimSpace(query.Get("find")), New: query.Get("new"), Like: query.Get("like"),
	}
	page := panel.Page{Title: "Designer", Templates: pages, Name: "definitions", Data: l}
	if query.Has("new") {
		switch name := strings.Trim(content.SpelledAsName(l.New), "_"); {
		case name == "":
			page.Problem = "Give it a name with a letter from a to z, or a digit."
		case s.defs[k.Name][name].Value != nil:
			page.Problem = "The " + k.Name + " " + name + " exists already; choose another name."
		default:
			return v.Done(address(k.Name, name)+"?like="+url.QueryEscape(l.Like), "")
		}
		page.Status = http.StatusUnprocessableEntity
	}
	art := newAlbum(s)
	for _, name := range l.Names {
		switch title := s.title(k.Name, name); {
		case !strings.Contains(strings.ToLower(name+" "+title), strings.ToLower(l.Find)):
		case len(l.Entries) == maxListed:
			l.Unlisted++
		default:
			l.Entries = append(l.Entries, entry{name, title, s.defs[k.Name][name].file, address(k.Name, name), art.icon(k.Name, name)})
		}
	}
	return v.Show(page)
}
