//go:build !js

package panel

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/staff"
)

const (
	noticeCookie   = "holm_notice"
	maxNoticeRunes = 300
)

//go:embed pages static
var files embed.FS

var ownPages = sync.OnceValue(func() *template.Template { return Templates(files, "pages/*.html") })

// Templates parses pages, with the layout that they are shown in. It panics if one is wrong.
//
// A page writes {{token}} in each form that it posts. Its links are relative to /admin/.
func Templates(fsys fs.FS, patterns ...string) *template.Template {
	layout := template.Must(template.New("").Funcs(formats).Funcs(new(Visit).functions()).ParseFS(files, "pages/layout.html"))
	return template.Must(layout.ParseFS(fsys, patterns...))
}

// functions are those of templates that depend on who is looking.
func (v *Visit) functions() template.FuncMap {
	return template.FuncMap{
		"token": func() template.HTML {
			return template.HTML(`<input type="hidden" name="token" value="` + v.token() + `">`) //nolint:gosec // it is hexadecimal
		},
		"is":   func(least staff.Role) bool { return v.Account.Role.AtLeast(least) },
		"act":  v.actForm,
		"here": v.path,
	}
}

// A Page is what a route shows.
type Page struct {
	Title string
	// Name is that of one of Templates, which is given Data.
	Templates *template.Template
	Name      string
	Data      any
	// Status defaults to 200. Problem, if set, is shown above the rest.
	Status  int
	Problem string

	// live pages fetch their parts with the class "live" again every few seconds.
	live bool
}

type menuItem struct {
	Name, Path string
	Here       bool
}

type frame struct {
	Page
	Game, Root, Notice string
	Account            staff.Account
	Menu               []menuItem
	Live               bool
	Body               template.HTML
}

// Show answers with a page. If it returns an error, nothing has been sent.
func (v *Visit) Show(page Page) error {
	t, err := cmp.Or(page.Templates, ownPages()).Clone()
	if err != nil {
		return err
	}
	var body, whole bytes.Buffer
	if err := t.Funcs(v.functions()).ExecuteTemplate(&body, page.Name, page.Data); err != nil {
		return err
	}
	f := frame{Page: page, Game: v.panel.cfg.Game().Title, Root: v.root(), Account: v.Account, Menu: v.menu(), Live: page.live}
	f.Body = template.HTML(body.String()) //nolint:gosec // a template has escaped it
	if cookie, err := v.Cookie(noticeCookie); err == nil {
		f.Notice, _ = url.QueryUnescape(cookie.Value)
		v.setCookie(noticeCookie, "", -time.Second)
	}
	if err := t.ExecuteTemplate(&whole, "layout", f); err != nil {
		return err
	}
	v.W.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.W.WriteHeader(cmp.Or(page.Status, http.StatusOK))
	_, _ = whole.WriteTo(v.W)
	return nil
}

// Done sends the browser to a page of the panel, which shows a notice once.
func (v *Visit) Done(page, notice string) error {
	v.setCookie(noticeCookie, url.QueryEscape(names.CleanLine(notice, maxNoticeRunes)), time.Minute)
	return v.goTo(page)
}

func (v *Visit) menu() (items []menuItem) {
	section, _, _ := strings.Cut(v.path(), "/")
	for _, r := range v.panel.routes {
		if _, path := r.Split(); r.Menu != "" && v.Account.Role.AtLeast(r.Least) {
			first, _, _ := strings.Cut(path, "/")
			items = append(items, menuItem{r.Menu, path, first == section})
		}
	}
	return items
}

func serveStatic(v *Visit) error {
	name := "static/" + v.PathValue("file")
	data, err := files.ReadFile(name)
	if err != nil {
		return errNoPage
	}
	v.W.Header().Set("Cache-Control", "no-cache")
	v.W.Header().Set("ETag", `"`+digest("", string(data))+`"`)
	http.ServeContent(v.W, v.Request, name, time.Time{}, bytes.NewReader(data))
	return nil
}
