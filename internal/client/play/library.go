package play

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/remote"
)

// A kit is all that is needed to draw one catalog. Its files are by hash, so that the next kit can share them.
type kit struct {
	hash   string
	art    *render.Art
	images map[string]*image.NRGBA
	fonts  map[string]*gfx.Font
}

// A library holds the kit in use, and fetches another's when asked.
type library struct {
	// hash is the catalog that is wanted.
	hash string
	// The latest kit becomes the current one when a frame next begins, since the last frame's textures are in use until then.
	current, latest kit
	problem         string
	progress        atomic.Pointer[remote.Progress]
	cancel          context.CancelFunc
}

// want asks for a catalog's kit, and reports whether it has come.
func (l *library) want(a *app, hash string) bool {
	if hash != l.hash && hash != "" {
		l.fetch(a, hash)
	}
	return l.latest.art != nil && l.latest.hash == l.hash
}

// art returns the art of the catalog that is wanted, or nil until it has come.
func (l *library) art() *render.Art {
	if l.current.hash != l.hash {
		return nil
	}
	return l.current.art
}

// adopt puts the latest kit to use. Call it between frames.
func (l *library) adopt(a *app) {
	if l.latest.art == l.current.art {
		return
	}
	if l.current.art != nil {
		l.current.art.Free()
	}
	l.current = l.latest
	c := l.current.art.Catalog
	a.ui.Theme = l.current.theme()
	a.ui.SetFonts(gfx.Fonts{Plain: l.current.before(c.Fonts.Plain, a.fonts.Plain), Bold: l.current.before(c.Fonts.Bold, a.fonts.Bold)})
	a.mixer.Use(c)
}

// before returns some of the kit's fonts, followed by others.
func (k *kit) before(files []catalog.File, others []*gfx.Font) (fonts []*gfx.Font) {
	for _, f := range files {
		if font := k.fonts[f.Hash]; font != nil {
			fonts = append(fonts, font)
		}
	}
	return append(fonts, others...)
}

func (l *library) fetch(a *app, hash string) {
	if l.cancel != nil {
		l.cancel()
	}
	ctx, cancel := context.WithCancel(a.ctx)
	l.hash, l.problem, l.cancel = hash, "", cancel
	l.progress.Store(nil)
	old := l.latest
	a.background(func(context.Context) func() {
		k, problem := l.download(ctx, a.Server, hash, old)
		return func() {
			switch {
			case ctx.Err() != nil:
			case problem != "":
				l.problem = problem
				a.announce(problem)
			default:
				l.latest = k
			}
		}
	})
}

// download makes a catalog's kit, and fetches only the files that an older one lacks.
func (l *library) download(ctx context.Context, server *remote.Server, hash string, old kit) (_ kit, problem string) {
	c, err := server.Catalog(ctx, hash)
	if err != nil {
		return kit{}, err.Error()
	}
	k := kit{hash: hash, images: map[string]*image.NRGBA{}, fonts: map[string]*gfx.Font{}}
	images, fonts := carry(k.images, old.images, c.Images), carry(k.fonts, old.fonts, slices.Concat(c.Fonts.Plain, c.Fonts.Bold))
	files, err := server.Assets(ctx, slices.Concat(images, fonts), func(p remote.Progress) { l.progress.Store(&p) })
	if err != nil {
		return kit{}, err.Error()
	}
	for i, f := range images {
		if k.images[f.Hash], err = render.Decode(files[i]); err != nil {
			return kit{}, fmt.Sprintf("The game's art cannot be read (%v). Tell whoever runs the server.", err)
		}
	}
	for i, f := range fonts {
		// The game can be played without a font, so one that cannot be read is passed over.
		k.fonts[f.Hash], _ = gfx.ParseFont(files[len(images)+i])
	}
	ordered := make([]*image.NRGBA, len(c.Images))
	for i, f := range c.Images {
		ordered[i] = k.images[f.Hash]
	}
	k.art = render.NewArt(c, ordered)
	return k, ""
}

// carry gives every file an entry, with its old value if it has one, and returns those that have none.
func carry[T any](into, old map[string]*T, files []catalog.File) (missing []catalog.File) {
	for _, f := range files {
		if _, listed := into[f.Hash]; !listed {
			if into[f.Hash] = old[f.Hash]; into[f.Hash] == nil {
				missing = append(missing, f)
			}
		}
	}
	return missing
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
