//go:build !js

package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/panel"
	"github.com/holm-engine/holm/internal/server/staff"
)

const (
	// A backup is read in parts of partSize, so that a download leaves NATS room for play.
	partSize    = 256 << 10
	shelfWithin = 30 * time.Second
	// backupWithin allows for a large save.
	backupWithin = 10 * time.Minute
)

// A shelf is the backups of this server, or in a cluster those of the leading storage node.
type shelf struct{ server *Server }

// A shelfQuestion asks for a new backup, for a part of the one of a time, or else for the list.
type shelfQuestion struct {
	Take       bool
	At, Offset int64
}

func (h shelf) ask(ctx context.Context, within time.Duration, q shelfQuestion) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	question, _ := json.Marshal(q) // it is plain data
	if h.server.node == nil {
		return h.answer(ctx, question)
	}
	return h.server.callRole(ctx, cluster.RoleStorage, "", topicShelf, question)
}

func (h shelf) answer(ctx context.Context, question []byte) ([]byte, error) {
	var q shelfQuestion
	if err := json.Unmarshal(question, &q); err != nil {
		return nil, err
	}
	cfg, where := h.server.cfg, ""
	if h.server.node != nil {
		where = " on " + h.server.NodeName()
	}
	series := cfg.Backups.series(cfg.DB)
	switch {
	case q.Take:
		path, err := cfg.Backups.Take(ctx, cfg.DB)
		return []byte(path + where), err
	case q.At != 0:
		return readPart(series.Path(time.Unix(q.At, 0)), q.Offset)
	}
	list := listing{Folder: series.Folder + where}
	for _, at := range slices.Backward(series.Times()) {
		if info, err := os.Stat(series.Path(at)); err == nil {
			list.Backups = append(list.Backups, listed{at.Unix(), info.Size(), filepath.Base(series.Path(at))})
		}
	}
	return json.Marshal(list)
}

type listing struct {
	Folder  string
	Backups []listed
}

type listed struct {
	At, Size int64
	Name     string
}

func readPart(path string, offset int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.NewSectionReader(file, offset, partSize))
}

// take backs the save up, and says where the copy is.
func (h shelf) take(ctx context.Context) (string, error) {
	path, err := h.ask(ctx, backupWithin, shelfQuestion{Take: true})
	return string(path), err
}

// List implements [panel.Shelf].
func (h shelf) List(ctx context.Context) (folder string, backups []panel.Backup, err error) {
	var list listing
	data, err := h.ask(ctx, shelfWithin, shelfQuestion{})
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	for _, b := range list.Backups {
		backups = append(backups, panel.Backup{At: staff.Time(b.At), Size: b.Size, Name: b.Name})
	}
	return list.Folder, backups, err
}

// Open implements [panel.Shelf].
func (h shelf) Open(ctx context.Context, b panel.Backup) io.ReadSeeker {
	return io.NewSectionReader(&parts{read: func(offset int64) ([]byte, error) {
		return h.ask(ctx, shelfWithin, shelfQuestion{At: int64(b.At), Offset: offset})
	}}, 0, b.Size)
}

// parts reads a file through the last part that it fetched, for one goroutine.
type parts struct {
	read   func(offset int64) ([]byte, error)
	offset int64
	last   []byte
}

func (p *parts) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := offset + int64(n)
		if at < p.offset || at >= p.offset+int64(len(p.last)) {
			p.offset = at
			if p.last, err = p.read(at); len(p.last) == 0 {
				return n, errors.Join(err, io.ErrUnexpectedEOF)
			}
		}
		n += copy(into[n:], p.last[at-p.offset:])
	}
	return n, nil
}
