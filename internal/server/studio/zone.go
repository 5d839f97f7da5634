//go:build !js

package studio

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/mapfile"
)

const (
	maxFileBytes = 64 << 20
	// logWeight bounds the edits that are kept for editors to catch up on. One that is further behind starts afresh.
	logWeight = 1 << 19
)

// A zone is the draft of one map.
type zone struct {
	name string
	// path is its file's, within the game.
	path string
	doc  *draft.Doc
	file *mapfile.File
	// locked says why it cannot be edited. If it was drawn from a loaded map, from is that.
	locked string
	from   *content.Map

	// text is what the file held when it was last read or written, and stamp how it stood. A new zone has neither.
	text  []byte
	stamp stamp

	opening string
	// log holds the last edits, which lead up to revision. The file holds those up to saved, and tried has been found wanting.
	log                    []draft.Edit
	weight                 int
	revision, saved, tried int
	// against is the game that was in force when it was last tried.
	against *content.Game
	// first and last are the times of the edits that have not been tried.
	first, last time.Time
	held        bool
	// asked is who wants it saved now, and insisted says that they would write over others' changes.
	asked              *editor
	insisted, conflict bool
	problems           []string
	histories          map[uint64]*history
}

type stamp struct{ size, modified int64 }

func (z *zone) unsaved() bool { return z.revision != z.saved }

func (s *Studio) onDisk(file string) string {
	return filepath.Join(s.cfg.Dir, filepath.FromSlash(file))
}

func (s *Studio) stampOf(file string) stamp {
	info, err := fs.Stat(s.cfg.Files, file)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// Read returns a file of the game, or nil if there is none.
func (s *Studio) Read(file string) ([]byte, error) {
	if _, err := fs.Stat(s.cfg.Files, file); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, disk.Explain(file, err)
	}
	return disk.Read(s.onDisk(file), maxFileBytes)
}

// open returns a zone's draft, or nil if there is no such zone. A draft with nothing unsaved follows its file.
func (s *Studio) open(name string) *zone {
	z, m := s.zones[name], s.cfg.Game().Map(name)
	switch {
	case z != nil && z.unsaved():
		return z
	case m == nil:
		delete(s.zones, name)
		return nil
	case z == nil || z.path != m.Source.File || z.from != nil && z.from != m:
	case z.from != nil:
		return z
	default:
		now := s.stampOf(z.path)
		if now == z.stamp {
			return z
		}
		if text, err := s.Read(z.path); err == nil && bytes.Equal(text, z.text) {
			z.stamp = now
			return z
		}
	}
	s.zones[name] = s.load(m)
	s.zones[name].held = z != nil && z.held
	return s.zones[name]
}

func newZone(name, file string) *zone {
	return &zone{name: name, path: file, opening: rand.Text(), histories: map[uint64]*history{}}
}

func (s *Studio) load(m *content.Map) *zone {
	z, g := newZone(m.Name, m.Source.File), s.cfg.Game()
	var err error
	switch {
	case m.System != nil:
		z.locked, z.from = fmt.Sprintf("%s is a star system, which has no map to edit. Change it in %s; with --watch, each save shows at once.", m.Name, m.Source.File), m
	case !strings.EqualFold(path.Ext(z.path), ".toml"):
		z.locked, z.from = fmt.Sprintf("%s was made in Tiled, so it can only be viewed here. Edit it in Tiled; with --watch, each save shows at once.", z.path), m
	case s.cfg.Dir == "":
		z.locked, z.from = "This game is served from a pack or is built in, so it can only be viewed. Serve its folder instead; holm new DIR makes one.", m
		_, z.doc, _ = mapfile.Read(z.path, g.Files[z.path])
	default:
		z.stamp = s.stampOf(z.path)
		if z.text, err = s.Read(z.path); err == nil && z.text == nil {
			err = fmt.Errorf("%s is gone; put it back", z.path)
		}
		if err == nil {
			z.file, z.doc, err = mapfile.Read(z.path, z.text)
		}
		if err != nil {
			z.locked = fmt.Sprintf("%v. Until the file is mended this zone can only be viewed.", err)
		}
	}
	if z.doc == nil {
		z.doc = viewOf(g, m)
	}
	return z
}

// apply makes an edit, and returns the one that takes it back.
func (z *zone) apply(e draft.Edit) draft.Edit {
	done, undo := z.doc.Apply(e)
	if done.Weight() == 0 {
		return undo
	}
	if z.last = time.Now(); z.revision == z.tried {
		z.first = z.last
	}
	z.revision++
	z.log, z.weight = append(z.log, done), z.weight+done.Weight()
	for z.weight > logWeight {
		z.weight -= z.log[0].Weight()
		z.log[0], z.log = draft.Edit{}, z.log[1:]
	}
	return undo
}

// report answers what a request asks about the zone. The answer shares nothing that later edits change.
func (z *zone) report(req draft.Request, g *content.Game) draft.Answer {
	a := draft.Answer{
		Zone: z.name, Opening: z.opening, Revision: z.revision,
		State: draft.State{Locked: z.locked, Held: z.held, Problems: z.problems, Conflict: z.conflict},
	}
	d := z.doc
	if behind := z.revision - req.Revision; req.Opening == z.opening && 0 <= behind && behind <= len(z.log) {
		a.Edits = slices.Clone(z.log[len(z.log)-behind:])
	} else {
		a.Head = &draft.Head{Title: d.Title, TileW: d.TileW, TileH: d.TileH, Marks: d.SortedMarks()}
		for _, l := range d.Layers {
			a.Head.Layers = append(a.Head.Layers, draft.Layer{Name: l.Name, Above: l.Above})
		}
	}
	for _, k := range req.Want {
		a.Chunks = append(a.Chunks, d.Pack(k))
	}
	if req.Survey != nil {
		a.Overview = survey(d, g, *req.Survey)
	}
	if a.Chunks != nil || a.Overview != nil {
		a.Names = d.Names
	}
	return a
}
