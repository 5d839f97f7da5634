//go:build !js

package replay

import (
	"fmt"
	"log/slog"

	"github.com/holm-engine/holm/internal/content"
)

const (
	// maxInline is the largest archive of a game that every file repeats.
	maxInline = 1 << 20
	// A file ends once its ticks take maxStretchBytes, or a stretchShare'th of the folder's size.
	maxStretchBytes = 16 << 20
	stretchShare    = 16
	// blockBytes is how much JSON a block takes before another begins.
	blockBytes = 1 << 20
)

// A writer turns ticks into files. One goroutine uses it.
type writer struct {
	folder *folder
	log    *slog.Logger
	packer packer
	// failing is set from a failure until the next file that works, so that it is logged once.
	failing bool

	// game is the last that was recorded, and archive and hash are its own.
	game    *content.Game
	archive []byte
	hash    string
}

func (w *writer) write(jobs []job) {
	var order []*stretch
	byStretch := map[*stretch][]job{}
	for _, j := range jobs {
		if byStretch[j.stretch] == nil {
			order = append(order, j.stretch)
		}
		byStretch[j.stretch] = append(byStretch[j.stretch], j)
	}
	for _, s := range order {
		if s.lost.Load() {
			continue
		}
		fresh := s.file == nil
		switch err := w.extend(s, byStretch[s]); {
		case err != nil:
			s.lost.Store(true)
			if !w.failing {
				w.log.Warn("the recording has a gap until this is put right; play goes on", "zone", s.header.Zone, "error", err)
			}
			w.failing = true
		case fresh && w.failing:
			w.log.Info("the recording goes on", "recording", s.path)
			w.failing = false
		}
	}
}

func (w *writer) extend(s *stretch, jobs []job) (err error) {
	if s.file == nil {
		if jobs[0].entry == nil {
			return nil // none of its ticks found room in the queue
		}
		if err := w.begin(s); err != nil {
			return err
		}
	}
	defer func() {
		if err != nil || jobs[len(jobs)-1].entry == nil {
			w.packer.json.Reset()
			s.file.close()
		}
	}()
	for i, j := range jobs {
		if j.entry == nil {
			return w.folder.append(s.file, block{kind: kindEnd, tick: j.last}.append(nil))
		}
		if err := add(&w.packer, j.entry); err != nil {
			return err
		}
		if size := w.packer.json.Len(); size > maxTickBytes {
			return fmt.Errorf("tick %d takes more than the limit of %d MiB", j.entry.Tick, maxTickBytes>>20)
		} else if size < blockBytes && i+1 < len(jobs) && jobs[i+1].entry != nil {
			continue
		}
		if err := w.folder.append(s.file, w.packer.seal(kindTicks, j.entry.Tick).append(nil)); err != nil {
			return err
		}
	}
	s.full.Store(s.file.size-s.file.opening >= min(maxStretchBytes, w.folder.limit/stretchShare))
	return nil
}

// begin writes all that comes before a stretch's ticks.
func (w *writer) begin(s *stretch) error {
	if w.game != s.game {
		archive, err := archiveOf(s.game)
		if err != nil {
			return err
		}
		w.game, w.archive, w.hash = s.game, archive, hashOf(archive)
	}
	s.header.Build, s.header.Game = Build(), w.hash
	header, err := pack(&w.packer, kindHeader, s.start, &s.header)
	if err != nil {
		return err
	}
	snapshot, err := pack(&w.packer, kindSnapshot, s.start, s.snapshot)
	if s.snapshot = nil; err != nil {
		return err
	}
	opening := header.append(lead())
	if len(w.archive) <= maxInline {
		opening = block{kindGame, s.start, w.archive}.append(opening)
	} else if err := w.folder.keepGame(w.hash, w.archive); err != nil {
		return err
	}
	s.file, err = w.folder.begin(s.path, w.hash, snapshot.append(opening))
	return err
}
