//go:build !js

package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
)

const (
	lookEvery = 50 * time.Millisecond
	// A live draft is published once it has been quiet for a while, or has waited long enough.
	quietFor, longestWait = 400 * time.Millisecond, 3 * time.Second
	// restFactor is how many times as long as the last publishing took must pass before the next, unless a builder asks.
	restFactor  = 2
	maxProblems = 20
)

// An attempt is a draft's text at one revision.
type attempt struct {
	*zone
	revision  int
	old, text []byte
	asked     *editor
	insisted  bool
}

// Run publishes drafts until ctx ends.
func (s *Studio) Run(ctx context.Context) {
	var exporter sync.WaitGroup
	defer exporter.Wait()
	exporter.Go(func() { s.runExports(ctx) })
	select {
	case <-ctx.Done():
	case <-s.visited:
	}
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	var rested time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		start := time.Now()
		if batch := s.due(func(z *zone) bool {
			// What kept a draft from being saved may have been in another file.
			fresh := z.revision != z.tried || z.against != s.cfg.Game()
			return fresh && start.After(rested) && (start.Sub(z.last) > quietFor || start.Sub(z.first) > longestWait)
		}); len(batch) > 0 {
			s.publishAll(batch, func(g *content.Game) error { return s.cfg.Reload(ctx, g) })
			rested = time.Now().Add(restFactor * time.Since(start))
		}
	}
}

// Close saves the live drafts, and keeps any other unsaved one in a file beside its map.
// Call it once Run has returned and no request can come.
func (s *Studio) Close() {
	s.publishAll(s.due(func(*zone) bool { return true }), func(*content.Game) error { return nil })
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range s.unsaved() {
		z := s.zones[name]
		text := z.file.Write(z.doc)
		if bytes.Equal(text, z.text) {
			continue
		}
		if spare, err := s.setAside(z.path, "unsaved", text); err != nil {
			s.cfg.Log.Error("a map's unsaved edits are lost", "zone", name, "error", err)
		} else {
			s.cfg.Log.Warn("a map has unsaved edits; to go on with them, put this file in its place", "zone", name, "file", s.onDisk(spare))
		}
	}
}

// setAside writes a version of a map's file under a new name that the game does not read.
func (s *Studio) setAside(file, what string, text []byte) (spare string, err error) {
	for n := 1; spare == "" || s.stampOf(spare) != (stamp{}); n++ {
		spare = fmt.Sprintf("%s.%s-%d.bak", strings.TrimSuffix(file, path.Ext(file)), what, n)
	}
	return spare, disk.WriteFile(s.onDisk(spare), text)
}

// due returns the drafts to publish now. If one is, all that are live come too, since a portal may need the other's place.
func (s *Studio) due(ripe func(*zone) bool) (batch []attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := false
	for _, z := range s.zones {
		wanted = wanted || z.unsaved() && (z.asked != nil || !z.held && ripe(z))
	}
	if !wanted {
		return nil
	}
	for _, name := range s.unsaved() {
		if z := s.zones[name]; z.asked != nil || !z.held {
			batch = append(batch, attempt{z, z.revision, z.text, z.file.Write(z.doc), z.asked, z.insisted})
			z.asked, z.insisted, z.tried = nil, false, z.revision
		}
	}
	return batch
}

// publishAll does not let one draft's problem hold up the others.
func (s *Studio) publishAll(batch []attempt, enforce func(*content.Game) error) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if len(batch) > 1 && s.publish(batch, enforce) == nil {
		s.settle(batch, nil)
		return
	}
	for i := range batch {
		s.settle(batch[i:i+1], s.publish(batch[i:i+1], enforce))
	}
}

func (s *Studio) publish(batch []attempt, enforce func(*content.Game) error) (err error) {
	defer s.survive(&err)
	files := map[string][]byte{}
	for _, a := range batch {
		if !bytes.Equal(a.text, a.old) || a.insisted {
			files[a.path] = a.text
		}
	}
	if len(files) == 0 {
		return nil
	}
	g, err := s.check(files)
	if err != nil {
		return err
	}
	// The files are looked at last, so that little can come between that and writing them.
	for _, a := range batch {
		_, changed := files[a.path]
		if err := s.makeWay(a); changed && err != nil {
			return err
		}
	}
	for _, a := range batch {
		if _, changed := files[a.path]; changed {
			if err := s.write(a.path, a.text); err != nil {
				return err
			}
			s.mu.Lock()
			a.zone.text = a.text
			s.mu.Unlock()
		}
	}
	if err := enforce(g); err != nil && !errors.Is(err, context.Canceled) {
		s.cfg.Log.Error("the maps are saved, but the running game did not take them", "error", err)
	}
	return nil
}

// makeWay makes sure that writing a draft loses nobody's work.
func (s *Studio) makeWay(a attempt) error {
	now, err := s.Read(a.path)
	switch {
	case err != nil:
		return err
	case bytes.Equal(now, a.old) || bytes.Equal(now, a.text):
		return nil
	case !a.insisted:
		return ErrConflict
	case now == nil:
		return nil
	}
	spare, err := s.setAside(a.path, "replaced", now)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		a.asked.tell("What the file held is kept as "+spare+".", false)
	}
	return err
}

func (s *Studio) settle(batch []attempt, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range batch {
		z := a.zone
		z.against = s.cfg.Game()
		switch z.problems, z.conflict = nil, errors.Is(err, ErrConflict); {
		case err == nil:
			z.saved = a.revision
		case z.conflict:
			z.problems = []string{z.path + " was changed outside the editor, and saving would undo that."}
		default:
			z.problems = strings.Split(err.Error(), "\n")
			z.problems = z.problems[:min(len(z.problems), maxProblems)]
		}
		if err != nil && a.asked != nil {
			a.asked.tell(z.name+" is not saved: "+z.problems[0], true)
		}
	}
}

// Published reports whether the game in force already has these files as they are. A watcher need not reload those.
func (s *Studio) Published(files []string) bool {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	loaded := s.cfg.Game().Files
	return !slices.ContainsFunc(files, func(file string) bool {
		now, err := s.Read(file)
		return err != nil || now == nil || loaded[file] == nil || !bytes.Equal(now, loaded[file])
	})
}
