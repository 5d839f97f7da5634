//go:build !js

package site

import (
	"context"
	"io/fs"
	"net/http"
	"sync"
	"sync/atomic"
)

// A Supply gets a program that lacks the client a folder like the one that [Compile] fills.
type Supply struct {
	// Kept is the result of an earlier build, or nil.
	Kept fs.FS
	// Build makes one, and may take minutes. It is nil where that cannot be done.
	Build func(context.Context) (fs.FS, error)
}

// HasClient reports whether the browser client is inside this program.
func HasClient() bool { return Complete(embedded) }

// Complete reports whether a folder holds a client.
func Complete(from fs.FS) bool {
	_, err := fs.Stat(from, "dist/client.wasm.gz")
	return err == nil
}

// Handler is like the function of that name. The first visit to the page starts any build, which ends with ctx.
func (s Supply) Handler(ctx context.Context, title string) http.Handler {
	switch {
	case s.Kept != nil:
		return newSite(title, s.Kept, false)
	case s.Build == nil:
		return Handler(title)
	}
	var current atomic.Pointer[site]
	var once sync.Once
	current.Store(newSite(title, nothing, true))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			once.Do(func() {
				go func() {
					built, err := s.Build(ctx)
					if err != nil {
						built = nothing
					}
					current.Store(newSite(title, built, false))
				}()
			})
		}
		current.Load().ServeHTTP(w, r)
	})
}
