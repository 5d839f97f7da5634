//go:build !js

package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
)

func built(wasm string) fstest.MapFS {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(wasm))
	w.Close()
	return fstest.MapFS{"dist/client.wasm.gz": {Data: packed.Bytes()}, "dist/wasm_exec.js": {Data: []byte("// runtime")}}
}

func get(h http.Handler, path, encodings string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.Header.Set("Accept-Encoding", encodings)
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func clientAddress(h http.Handler) string {
	return regexp.MustCompile(`client/\w+-client.wasm`).FindString(get(h, "/", "").Body.String())
}

func TestPageNamesRelativeImmutableFiles(t *testing.T) {
	s := newSite("<Fen & Moor>", built("the client"), false)
	page := get(s, "/", "")
	text := page.Body.String()
	if !strings.Contains(text, "&lt;Fen &amp; Moor&gt;") || !strings.Contains(text, `data-size="10"`) {
		t.Errorf("the page lacks its escaped title or the client's size:\n%s", text)
	}
	if page.Header().Get("Content-Security-Policy") == "" {
		t.Error("the page has no content security policy")
	}
	links := regexp.MustCompile(`(?:src|href|data-client)="([^"]*)"`).FindAllStringSubmatch(text, -1)
	if len(links) != len(s.files) {
		t.Errorf("the page names %d of %d files", len(links), len(s.files))
	}
	for _, link := range links {
		if w := get(s, "/"+link[1], "gzip"); w.Code != http.StatusOK || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: status %d, headers %v", link[1], w.Code, w.Header())
		}
	}
}

func TestANewClientHasANewAddress(t *testing.T) {
	old, updated := newSite("", built("one"), false), newSite("", built("two"), false)
	if code := get(updated, "/"+clientAddress(old), "gzip").Code; code != http.StatusNotFound {
		t.Errorf("the old address gives status %d", code)
	}
}

func TestClientIsCompressedOnlyForThoseWhoAsk(t *testing.T) {
	s := newSite("", built("the client"), false)
	for encodings, want := range map[string]bool{"br, GZIP": true, "gzip;q=0.5": true, "gzip; q=0.0": false, "": false} {
		w := get(s, "/"+clientAddress(s), encodings)
		if packed := w.Header().Get("Content-Encoding") == "gzip"; packed != want || packed == (w.Body.String() == "the client") {
			t.Errorf("accepting %q: headers %v, body %q", encodings, w.Header(), w.Body)
		}
	}
}

func TestPageWithoutAClientSaysHowToBuildOne(t *testing.T) {
	if text := get(newSite("", fstest.MapFS{}, false), "/", "").Body.String(); !strings.Contains(text, "make install") || strings.Contains(text, "<script") {
		t.Errorf("the page is:\n%s", text)
	}
}

func TestTheFirstVisitBuildsAMissingClient(t *testing.T) {
	for _, failure := range []error{nil, errors.New("no compiler")} {
		synctest.Test(t, func(t *testing.T) {
			builds, finish := 0, make(chan struct{})
			h := Supply{Build: func(context.Context) (fs.FS, error) {
				builds++
				<-finish
				return built("the client"), failure
			}}.Handler(t.Context(), "")
			for range 2 {
				if text := get(h, "/", "").Body.String(); !strings.Contains(text, `http-equiv="refresh"`) {
					t.Errorf("meanwhile the page is:\n%s", text)
				}
			}
			close(finish)
			synctest.Wait()
			text := get(h, "/", "").Body.String()
			if builds != 1 || (clientAddress(h) == "") != (failure != nil) || strings.Contains(text, "make install") != (failure != nil) {
				t.Errorf("after %d builds with %v the page is:\n%s", builds, failure, text)
			}
		})
	}
}
