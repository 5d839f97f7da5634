//go:build !js

package server

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
)

// A surfer is a browser that follows no redirect.
type surfer struct {
	s      running
	client *http.Client
	// root is the game's address, with no last slash.
	root, token string
}

type webPage struct {
	status int
	header http.Header
	body   string
}

func (s running) surfer() *surfer {
	jar, _ := cookiejar.New(nil)
	return &surfer{s: s, root: URLOf(s.listener), client: &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

// ask takes headers as pairs of name and value.
func (u *surfer) ask(method, path string, form url.Values, headers ...string) webPage {
	u.s.t.Helper()
	req, err := http.NewRequestWithContext(u.s.ctx, method, u.root+path, strings.NewReader(form.Encode()))
	u.s.ok(err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := u.client.Do(req)
	u.s.ok(err)
	body, err := io.ReadAll(resp.Body)
	u.s.ok(err, resp.Body.Close())
	return webPage{resp.StatusCode, resp.Header, string(body)}
}

func (u *surfer) get(page string) webPage {
	u.s.t.Helper()
	return u.ask(http.MethodGet, "/admin/"+page, nil)
}

// submit posts pairs of name and value, with the session's token.
func (u *surfer) submit(page string, fields ...string) webPage {
	u.s.t.Helper()
	form := url.Values{"token": {u.token}}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return u.ask(http.MethodPost, "/admin/"+page, form)
}

// want returns the page, if it has a status and all of some text.
func (u *surfer) want(p webPage, status int, texts ...string) webPage {
	u.s.t.Helper()
	if p.status != status {
		u.s.t.Fatalf("the status is %d, want %d:\n%s", p.status, status, p.body)
	}
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(p.body), text) {
			u.s.t.Fatalf("the page lacks %q:\n%s", text, p.body)
		}
	}
	return p
}

// await waits until a page has some text.
func (u *surfer) await(page, text string) (p webPage) {
	u.s.t.Helper()
	u.s.until(text+" in "+page, func() bool {
		p = u.want(u.get(page), http.StatusOK)
		return strings.Contains(html.UnescapeString(p.body), text)
	})
	return p
}

// find returns the first group of a pattern in a page.
func (u *surfer) find(p webPage, pattern string) string {
	u.s.t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(p.body)
	if found == nil {
		u.s.t.Fatalf("nothing matches %s:\n%s", pattern, p.body)
	}
	return html.UnescapeString(found[1])
}

func (u *surfer) signIn(name string) *surfer {
	u.s.t.Helper()
	u.want(u.submit("sign-in", "name", name, "password", "long enough"), http.StatusSeeOther)
	u.token = u.find(u.get("acts"), `name="token" value="(\w+)"`)
	return u
}

// staffSurfer makes an account with a role, and signs in with it.
func (s running) staffSurfer(name, role string) *surfer {
	s.t.Helper()
	s.account(name)
	s.ok(s.setRole(name, role))
	return s.surfer().signIn(name)
}
