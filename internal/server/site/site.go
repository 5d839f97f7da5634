//go:build !js

// Package site serves the page that runs the browser client.
//
// Every address in the page is relative, so it works under any path of a proxy,
// and names its file's hash, so browsers keep the files for good. The client
// itself is put into dist by ./build; without it, or a [Supply], the page says how to get one.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

//go:embed page all:dist
var embedded embed.FS

// nothing is a folder with no client.
var nothing embed.FS

// policy allows WebSockets to any host, because a setting may move the world.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// gzipTrailer is how many bytes at the end of a gzip file hold its unpacked size.
const gzipTrailer = 4

type file struct {
	kind    string
	data    []byte
	gzipped bool
}

type site struct {
	page  []byte
	files map[string]file
}

// Handler serves the page at "/" and its files under "/client/".
func Handler(title string) http.Handler { return newSite(title, embedded, false) }

func newSite(title string, from fs.FS, building bool) *site {
	s := &site{files: map[string]file{}}
	page := struct {
		Title, Style, Icon, Loader, Runtime, Client string
		Size                                        int
		Building                                    bool
	}{
		Building: building,
		Title:    title,
		Style:    s.add(embedded, "page/style.css", "text/css; charset=utf-8"),
		Icon:     s.add(embedded, "page/icon.svg", "image/svg+xml"),
		Loader:   s.add(embedded, "page/loader.js", "text/javascript; charset=utf-8"),
		Runtime:  s.add(from, "dist/wasm_exec.js", "text/javascript; charset=utf-8"),
		Client:   s.add(from, "dist/client.wasm.gz", "application/wasm"),
	}
	if page.Client != "" {
		page.Size = s.files["/"+page.Client].size()
	}
	var out bytes.Buffer
	if err := template.Must(template.ParseFS(embedded, "page/index.html")).Execute(&out, page); err != nil {
		panic(err) // The template and its fields are fixed.
	}
	s.page = out.Bytes()
	return s
}

// add publishes a file and returns its address, or "" if this build lacks it.
func (s *site) add(from fs.FS, name, kind string) string {
	data, err := fs.ReadFile(from, name)
	if err != nil || len(data) < gzipTrailer {
		return ""
	}
	base, gzipped := strings.CutSuffix(path.Base(name), ".gz")
	sum := sha256.Sum256(data)
	address := fmt.Sprintf("client/%x-%s", sum[:8], base)
	s.files["/"+address] = file{kind, data, gzipped}
	return address
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f, found := s.files[r.URL.Path]
	h := w.Header()
	h.Set("X-Content-Type-Options", "nosniff")
	switch {
	case !found && r.URL.Path != "/":
		h.Set("Cache-Control", "no-store") // another node may have it
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		h.Set("Allow", "GET, HEAD")
		http.Error(w, "This address can only be read.", http.StatusMethodNotAllowed)
	case found:
		f.serve(w, r)
	default:
		h.Set("Content-Security-Policy", policy)
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, "index.html", time.Time{}, bytes.NewReader(s.page))
	}
}

// size returns the length of a gzipped file once unpacked.
func (f file) size() int {
	return int(binary.LittleEndian.Uint32(f.data[len(f.data)-gzipTrailer:]))
}

func (f file) serve(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	var body io.Reader = bytes.NewReader(f.data)
	size := len(f.data)
	if f.gzipped {
		h.Set("Vary", "Accept-Encoding")
		if acceptsGzip(r) {
			h.Set("Content-Encoding", "gzip")
		} else {
			unpacked, err := gzip.NewReader(body)
			if err != nil {
				http.Error(w, "The client in this build is damaged. Run make build.", http.StatusInternalServerError)
				return
			}
			body, size = unpacked, f.size()
		}
	}
	h.Set("Content-Type", f.kind)
	h.Set("Content-Length", strconv.Itoa(size))
	h.Set("Cache-Control", "public, max-age=31536000, immutable")
	if r.Method == http.MethodGet {
		_, _ = io.Copy(w, body) // Only the reader's leaving can fail it.
	}
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ToLower(r.Header.Get("Accept-Encoding")), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
