package replay

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// maxGameBytes bounds a game's archive, and also its files.
const maxGameBytes = 1 << 30

var gameHash = regexp.MustCompile(`^[0-9a-f]{24}$`)

func hashOf(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// archiveName is that of a game that is too large to repeat in every recording.
func archiveName(hash string) string { return "game-" + hash + ".zip" }

// archiveOf returns a game's files as a ZIP archive, which depends on nothing else.
func archiveOf(g *content.Game) ([]byte, error) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(g.Files)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(g.Files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return b.Bytes(), err
}

func (r *Recording) archive() (data []byte, err error) {
	data, from := r.game, r.Path
	if data == nil {
		from = filepath.Join(filepath.Dir(r.Path), archiveName(r.Game))
		if data, err = disk.Read(from, maxGameBytes); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: its game is in %s, which is not beside it; copy that too, or hand over what holm replay --export makes",
				r.Path, archiveName(r.Game))
		} else if err != nil {
			return nil, err
		}
	}
	if hashOf(data) != r.Game {
		return nil, fmt.Errorf("%s: the recorded game is damaged; copy it again", from)
	}
	return data, nil
}

func loadArchive(data []byte) (*content.Game, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	var total uint64
	for _, f := range archive.File {
		if total += min(f.UncompressedSize64, maxGameBytes+1); total > maxGameBytes {
			return nil, fmt.Errorf("its files take more than the limit of %d MiB", maxGameBytes>>20)
		}
	}
	return content.Load(archive)
}

// A Program is the Go code that recordings run on. It is safe for concurrent use.
type Program struct {
	// Packs and Always are as in [world.Config].
	Packs, Always []game.Pack

	// The last game is kept, since most recordings share it with their neighbours.
	mu   sync.Mutex
	hash string
	game *content.Game
}

// Game returns the content that was in force in a recording.
func (p *Program) Game(r *Recording) (*content.Game, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hash == r.Game {
		return p.game, nil
	}
	data, err := r.archive()
	if err != nil {
		return nil, err
	}
	g, err := loadArchive(data)
	if err != nil {
		return nil, fmt.Errorf("%s: this program cannot load the recorded game:\n%w", r.Path, err)
	}
	p.hash, p.game = r.Game, g
	return g, nil
}

// restore makes a zone with rules of its own, so that nothing of an earlier run is left in them.
func (p *Program) restore(r *Recording, g *content.Game, s *sim.Snapshot) (*sim.Zone, error) {
	rules, err := world.NewRules(g, p.Packs, p.Always...)
	if err != nil {
		return nil, fmt.Errorf("%s: this program cannot run the recorded game:\n%w", r.Path, err)
	}
	z, err := sim.Restore(sim.Config{Game: g, Map: sim.Land(g, r.Zone), Rules: rules, Digest: true}, s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	return z, nil
}
