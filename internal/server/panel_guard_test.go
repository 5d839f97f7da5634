//go:build !js

package server

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/staff"
)

// leastFor is written apart from the table of routes, so that a slip there shows.
func leastFor(path string) staff.Role {
	if name, ok := strings.CutPrefix(path, "acts/"); ok {
		if act, _ := staff.Find(name); act.Least != staff.Player {
			return act.Least
		}
	}
	switch section, _, _ := strings.Cut(path, "/"); {
	case section == "backups", path == "logs/audit":
		return staff.Admin
	case path != "items/history" && slices.Contains([]string{"", "acts", "defs", "errors", "items", "sign-out"}, section):
		return staff.Builder
	}
	return staff.Moderator
}

func TestEveryRouteOfThePanelRefusesAMissingOrLesserRole(t *testing.T) {
	s := serve(t, meadow(t))
	s.account("root")
	s.ok(s.setRole("root", "admin"))
	stranger, member := s.surfer(), s.staffSurfer("ada", "admin")
	wildcard := regexp.MustCompile(`\{[^}]*\}`)
	for _, role := range staff.Roles() {
		s.ok(s.setRole("ada", string(role)))
		for _, route := range s.panel.Table() {
			method, pattern := route.Split()
			path, form := "/admin/"+wildcard.ReplaceAllString(pattern, "1"), url.Values{"token": {member.token}}
			if p := stranger.ask(method, path, form); p.status != http.StatusSeeOther || !strings.HasPrefix(p.header.Get("Location"), "/admin/sign-in") {
				t.Errorf("signed out, %s answers %d to %q", route.Pattern, p.status, p.header.Get("Location"))
			}
			if method == http.MethodPost {
				for why, p := range map[string]webPage{
					"no token":       member.ask(method, path, nil),
					"a wrong token":  member.ask(method, path, url.Values{"token": {strings.Repeat("0", 64)}}),
					"another origin": member.ask(method, path, form, "Origin", "https://other.example"),
					"another site":   member.ask(method, path, form, "Sec-Fetch-Site", "same-site"),
				} {
					if p.status != http.StatusForbidden {
						t.Errorf("with %s, %s answers %d", why, route.Pattern, p.status)
					}
				}
			}
			allowed := role.AtLeast(leastFor(pattern))
			if allowed && pattern == "sign-out" {
				continue
			}
			if p := member.ask(method, path, form); allowed == (p.status == http.StatusForbidden) || p.status >= 500 {
				t.Errorf("%s answers a %s with %d", route.Pattern, role, p.status)
			}
		}
		for _, path := range []string{"", "heap", "goroutine?debug=1", "symbol"} {
			stranger.want(stranger.ask(http.MethodGet, "/debug/pprof/"+path, nil), http.StatusUnauthorized)
			if p := member.ask(http.MethodGet, "/debug/pprof/"+path, nil); (p.status == http.StatusOK) != (role == staff.Admin) {
				t.Errorf("the profile %q answers a %s with %d", path, role, p.status)
			}
		}
	}
	for _, path := range []string{"/admin", "/admin/", "/admin/nothing"} {
		stranger.want(stranger.ask(http.MethodGet, path, nil), http.StatusSeeOther)
	}
	member.want(member.get("nothing"), http.StatusNotFound)
	member.want(member.ask(http.MethodGet, "/debug/pprof/cmdline", nil), http.StatusNotFound)
	member.want(member.submit("acts/announce", "text", strings.Repeat("a", 1<<20)), http.StatusRequestEntityTooLarge)
	for secret, status := range map[string]int{"ada:long enough": http.StatusOK, "ada:wrong": http.StatusUnauthorized} {
		stranger.want(stranger.ask(http.MethodGet, "/debug/pprof/heap", nil, "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(secret))), status)
	}
}

func TestTheFirstAdminSignsInAndOut(t *testing.T) {
	cfg := meadow(t)
	s := serve(t, cfg)
	link, err := s.SetupLink(s.ctx)
	s.ok(err)
	u := s.surfer()
	code := u.find(u.get(strings.TrimPrefix(link, s.URL()+"/admin/")), `name="code" value="([^"]+)"`)
	setUp := func(code, name, again string) webPage {
		return u.submit("setup", "code", code, "name", name, "password", "long enough", "again", again)
	}
	u.want(setUp("wrong", "ada", "long enough"), http.StatusForbidden)
	u.want(setUp(code, "ada", "long enuff"), http.StatusBadRequest, "differ")
	u.want(setUp(code, "ada", "long enough"), http.StatusSeeOther)
	u.want(setUp(code, "eve", "long enough"), http.StatusForbidden)
	u.want(u.get("backups"), http.StatusOK)

	s.account("bo")
	bo := s.surfer()
	bo.want(bo.submit("sign-in", "name", "bo", "password", "long enough"), http.StatusForbidden, "is for builders")
	bo.want(bo.submit("sign-in", "name", "ada", "password", "a guess"), http.StatusForbidden)
	bo.want(bo.ask(http.MethodPost, "/admin/sign-in", url.Values{"name": {"ada"}, "password": {"long enough"}}, "Origin", "https://other.example"), http.StatusForbidden)
	bo.want(bo.get(""), http.StatusSeeOther)
	s.ok(s.setRole("bo", "moderator"))
	for next, want := range map[string]string{"map?zone=a": "/admin/map?zone=a", "//other.example": "/admin/", `../..//other.example`: "/admin/", `%2e%2e/\other.example`: "/admin/"} {
		if to := bo.submit("sign-in", "name", "bo", "password", "long enough", "next", next).header.Get("Location"); to != want {
			t.Errorf("next=%s leads to %s, want %s", next, to, want)
		}
	}

	// A session outlives the server, but no ban, new password or signing out.
	s.stop()
	s = serve(t, cfg)
	u.s, u.root, bo.s, bo.root = s, s.URL(), s, s.URL()
	bo.want(bo.get(""), http.StatusOK)
	u.signIn("ada").want(u.submit("acts/ban", "who", "@bo", "time", "1h"), http.StatusSeeOther)
	bo.want(bo.get(""), http.StatusSeeOther)
	u.want(u.submit("acts/unban", "who", "@bo"), http.StatusSeeOther)
	bo.want(bo.get(""), http.StatusOK)
	reset := u.find(u.submit("acts/reset-code", "account", "bo"), `class="secret">([^<]+)`)
	s.post("api/reset", "", map[string]string{"code": reset, "password": "another password"})
	bo.want(bo.get(""), http.StatusSeeOther)

	root, _ := url.Parse(u.root)
	kept := u.client.Jar.Cookies(root)
	u.want(u.submit("sign-out"), http.StatusSeeOther)
	u.client.Jar.SetCookies(root, kept)
	u.want(u.get(""), http.StatusSeeOther)
}

func TestThePanelUnderASubPath(t *testing.T) {
	cfg := meadow(t)
	cfg.Front.URL, _ = front.ParseURL("https://games.example/meadow")
	s := serve(t, cfg)
	u := s.surfer()
	u.root += "/meadow"
	if to := u.get("bans").header.Get("Location"); to != "/meadow/admin/sign-in?next=bans" {
		t.Errorf("signed out, a page leads to %s", to)
	}
	if to := u.ask(http.MethodGet, "/debug/pprof", nil).header.Get("Location"); to != "/meadow/debug/pprof/" {
		t.Errorf("the profiles lead to %s", to)
	}
	code, err := s.accounts.SetupCode(s.ctx)
	s.ok(err)
	form := url.Values{"code": {code}, "name": {"ada"}, "password": {"long enough"}, "again": {"long enough"}}
	cookie := u.want(u.ask(http.MethodPost, "/admin/setup", form, "Origin", "https://games.example"), http.StatusSeeOther).header.Get("Set-Cookie")
	if !strings.Contains(cookie, "Path=/meadow/") || !strings.Contains(cookie, "HttpOnly") {
		t.Errorf("the cookie is %s", cookie)
	}
	pages := []string{"accounts/1", "defs/item/wooden_sword"}
	for _, route := range s.panel.Table() {
		if _, path := route.Split(); route.Menu != "" {
			pages = append(pages, path)
		}
	}
	for _, page := range pages {
		p := u.want(u.get(page), http.StatusOK, `<base href="/meadow/admin/">`)
		if rooted := regexp.MustCompile(`(href|src|action)="/[^"]*`).FindAllString(p.body, -1); len(rooted) != 1 {
			t.Errorf("on %q these leave the sub-path: %q", page, rooted)
		}
	}
	if to := u.get("defs/item?new=axe2").header.Get("Location"); to != "/meadow/admin/defs/item/axe2?like=" {
		t.Errorf("a new item leads to %s", to)
	}
}
