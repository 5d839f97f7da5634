package play

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/remote"
)

// A library holds the art of one catalog, and fetches another's when asked.
type library struct {
	hash     string
	art      *render.Art
	problem  string
	progress atomic.Pointer[remote.Progress]
	cancel   context.CancelFunc
}

// want returns a catalog's art, or nil until it has come.
func (l *library) want(a *app, hash string) *render.Art {
	if hash != l.hash && hash != "" {
		l.fetch(a, hash)
	}
	return l.art
}

func (l *library) fetch(a *app, hash string) {
	if l.cancel != nil {
		l.cancel()
	}
	if l.art != nil {
		l.art.Free()
	}
	ctx, cancel := context.WithCancel(a.ctx)
	l.hash, l.art, l.problem, l.cancel = hash, nil, "", cancel
	l.progress.Store(nil)
	a.background(func(context.Context) func() {
		art, problem := l.download(ctx, a.Server, hash)
		return func() {
			if ctx.Err() == nil {
				l.art, l.problem = art, problem
				a.announce(problem)
			}
		}
	})
}

func (l *library) download(ctx context.Context, server *remote.Server, hash string) (art *render.Art, problem string) {
	cat, err := server.Catalog(ctx, hash)
	if err != nil {
		return nil, err.Error()
	}
	files, err := server.Assets(ctx, cat.Images, func(p remote.Progress) { l.progress.Store(&p) })
	if err != nil {
		return nil, err.Error()
	}
	if art, err = render.NewArt(cat, files); err != nil {
		return nil, fmt.Sprintf("The game's art cannot be read (%v). Tell whoever runs the server.", err)
	}
	return art, ""
}

// wait shows how the download is going, and reports whether the player gave up.
func (l *library) wait(a *app) bool {
	w := waiting{text: "Fetching the art…", problem: l.problem}
	if p := l.progress.Load(); p != nil && p.Total > 0 {
		w.share = float64(p.Done) / float64(p.Total)
		w.text = fmt.Sprintf("Fetching the art… %d of %d kB", p.Done/1000, p.Total/1000)
	}
	retry, cancel := w.show(a)
	if retry {
		l.fetch(a, l.hash)
	}
	return cancel
}
