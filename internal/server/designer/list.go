//go:build !js

package designer

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/holm-engine/holm/internal/content"
)

const maxListed = 500

// A listing is the page of one kind.
type listing struct {
	Visit
	Kinds        []*kind
	Entries      []entry
	Unlisted     int
	Writable     bool
	Find, Like   string
	New, Problem string
	Names        []string
}

type entry struct {
	Name, Title, File string
	Icon              *icon
}

func (d *Designer) list(s *shelf, k *kind, v Visit) (Page, error) {
	if k == nil {
		k = s.kinds[0]
	}
	v.Kind = k.Name
	l := &listing{
		Visit: v, Kinds: s.kinds, Writable: d.cfg.Studio.Writable(), Names: s.names(k.Name),
		Find: strings.TrimSpace(v.Query.Get("find")), New: v.Query.Get("new"), Like: v.Query.Get("like"),
	}
	status := http.StatusOK
	if v.Query.Has("new") {
		switch name := strings.Trim(content.SpelledAsName(l.New), "_"); {
		case name == "":
			l.Problem = "Give it a name with a letter from a to z, or a digit."
		case s.defs[k.Name][name].Value != nil:
			l.Problem = "The " + k.Name + " " + name + " exists already; choose another name."
		default:
			return Page{Redirect: v.Address(k.Name, name) + "?like=" + url.QueryEscape(l.Like)}, nil
		}
		status = http.StatusUnprocessableEntity
	}
	art := newAlbum(s)
	for _, name := range l.Names {
		switch title := s.title(k.Name, name); {
		case !strings.Contains(strings.ToLower(name+" "+title), strings.ToLower(l.Find)):
		case len(l.Entries) == maxListed:
			l.Unlisted++
		default:
			l.Entries = append(l.Entries, entry{name, title, s.defs[k.Name][name].file, art.icon(k.Name, name)})
		}
	}
	return render(status, "Designer", "list", l)
}
