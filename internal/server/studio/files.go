//go:build !js

package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
)

var (
	// ErrConflict means that writing a file would undo someone else's change.
	ErrConflict = errors.New("its file was changed outside the editor")
	// ErrNotLive means that a file was written, and the old content goes on.
	ErrNotLive = errors.New("the running game did not take it")

	errNoFolder = errors.New("this game is not served from a folder, so it cannot be changed; make one with holm new DIR, and serve that")
)

// Writable reports whether the game has a folder to save to.
func (s *Studio) Writable() bool { return s.cfg.Dir != "" }

// Try returns the game as it would be with one file replaced, and changes nothing.
func (s *Studio) Try(file string, text []byte) (g *content.Game, err error) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	defer s.survive(&err)
	return s.check(map[string][]byte{file: text})
}

// Replace checks the game with a file's new text, writes that if the file still holds old, and puts the game in force.
// It calls written between the last two.
func (s *Studio) Replace(ctx context.Context, file string, old, text []byte, written func()) (err error) {
	if !s.Writable() {
		return errNoFolder
	}
	s.publishing.Lock()
	defer s.publishing.Unlock()
	defer s.survive(&err)
	g, err := s.check(map[string][]byte{file: text})
	if err != nil {
		return err
	}
	if now, err := s.Read(file); err != nil {
		return err
	} else if !bytes.Equal(now, old) {
		return ErrConflict
	}
	if err := s.write(file, text); err != nil {
		return err
	}
	written()
	if err := s.cfg.Reload(ctx, g); err != nil {
		return fmt.Errorf("%w: %w", ErrNotLive, err)
	}
	return nil
}

func (s *Studio) check(files map[string][]byte) (*content.Game, error) {
	g, err := content.Load(disk.Overlay(s.cfg.Files, files))
	if err == nil {
		err = s.cfg.Check(g)
	}
	return g, err
}

func (s *Studio) write(file string, text []byte) error {
	// The game may have no such folder yet. If this fails, so does the writing.
	_ = os.MkdirAll(filepath.Dir(s.onDisk(file)), 0o777)
	return disk.WriteFile(s.onDisk(file), text)
}

// survive, when deferred, turns a panic into an error, so that no edit can stop the server.
func (s *Studio) survive(err *error) {
	if v := recover(); v != nil {
		s.cfg.Log.Error("publishing an edit panicked", "panic", v, "stack", string(debug.Stack()))
		*err = fmt.Errorf("the server failed on this edit (%v); its log has the details", v)
	}
}
