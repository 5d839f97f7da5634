package replay

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/holm-engine/holm/internal/formats/disk"
)

// A Recording is a file, read and checked. It never changes.
type Recording struct {
	Header
	Path string
	// Start is the tick of the snapshot, and Last the last that can be played.
	Start, Last uint64
	// Finished is false for a file that is still being written, or whose server was killed.
	Finished bool

	header, snapshot block
	// game is nil if the archive lies beside the file.
	game  []byte
	ticks []block
	// damage is what stands after the last good block, if that is not the end.
	damage error
}

// ErrNothing is wrapped by the error of a file that ends before its snapshot does.
var ErrNothing = errors.New("the file ends before its first snapshot, so it has nothing to replay")

// Open reads a recording. One that is cut short or damaged opens as far as it is whole.
func Open(path string) (*Recording, error) {
	// A file of another kind may be huge, or a pipe that nobody writes to.
	data, err := readStart(path, leadSize)
	if err != nil {
		return nil, err
	}
	if _, err = checkLead(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if data, err = disk.Read(path, maxFileBytes); err != nil {
		return nil, err
	}
	r, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.Path = path
	return r, nil
}

func readStart(path string, size int) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: is not an ordinary file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, disk.Explain(path, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(size)))
	if err != nil {
		return nil, disk.Explain(path, err)
	}
	return data, nil
}

// decode returns with an error all that it read before it.
func decode(data []byte) (*Recording, error) {
	r := &Recording{}
	rest, err := checkLead(data)
	if err != nil {
		return r, err
	}
	for expected := string(kindHeader); len(rest) > 0 && r.damage == nil; {
		k, after, err := cutBlock(rest)
		if errors.Is(err, errCut) {
			break
		}
		if err == nil && strings.IndexByte(expected, k.kind) < 0 {
			err = errors.New("its parts are out of order")
		}
		if err == nil {
			expected, err = r.take(k)
		}
		if err != nil {
			r.damage = damaged(len(data)-len(rest), err)
		}
		rest = after
	}
	switch {
	case r.snapshot.kind != 0:
		return r, nil
	case r.damage != nil:
		return r, r.damage
	}
	return r, ErrNothing
}

// take adds a block, and returns the kinds that may follow it.
func (r *Recording) take(k block) (next string, err error) {
	switch k.kind {
	case kindHeader:
		r.header = k
		if err = k.decoder(maxHeaderBytes).Decode(&r.Header); err == nil &&
			(!gameHash.MatchString(r.Game) || strings.ContainsFunc(r.Zone, unicode.IsControl)) {
			err = errors.New("it names no game or no zone")
		}
		return string([]byte{kindGame, kindSnapshot}), err
	case kindGame:
		r.game = k.data
		return string(kindSnapshot), nil
	case kindSnapshot:
		r.snapshot, r.Start, r.Last = k, k.tick, k.tick
	default:
		if k.tick < r.Last || k.tick-r.Start > maxTicks {
			return "", errors.New("its ticks are out of order")
		}
		if r.Last, r.Finished = k.tick, k.kind == kindEnd; r.Finished {
			return "", nil
		}
		r.ticks = append(r.ticks, k)
	}
	return string([]byte{kindTicks, kindEnd}), nil
}

// Span returns how much of the zone's time the recording covers.
func (r *Recording) Span() time.Duration { return time.Duration(r.Last-r.Start) * r.TickLength }

// Export returns the recording as one file that needs nothing beside it.
func (r *Recording) Export() ([]byte, error) {
	if r.damage != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, r.damage)
	}
	game, err := r.archive()
	if err != nil {
		return nil, err
	}
	blocks := append([]block{r.header, {kindGame, r.Start, game}, r.snapshot}, r.ticks...)
	if r.Finished {
		blocks = append(blocks, block{kind: kindEnd, tick: r.Last})
	}
	b := lead()
	for _, k := range blocks {
		b = k.append(b)
	}
	return b, nil
}

// List returns the recordings in a folder, the oldest first, or just path if it is not a folder.
func List(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, disk.Explain(path, err)
	} else if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, disk.Explain(path, err)
	}
	var paths []string
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), Extension) && !disk.Litter(e.Name()) {
			paths = append(paths, filepath.Join(path, e.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: has no %s files; give the folder that holm serve --record wrote to, once someone has played", path, Extension)
	}
	return paths, nil
}
