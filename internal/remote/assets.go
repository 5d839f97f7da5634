package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/lobby"
)

const (
	maxAssetBytes = 64 << 20
	// maxGameBytes bounds one call of Assets.
	maxGameBytes = 1 << 30
	maxDownloads = 4
	// stallAfter is how long a download may bring nothing.
	stallAfter = 30 * time.Second
)

// Progress is how far a download has come, in bytes.
type Progress struct{ Done, Total int }

// Catalog returns the catalog with a hash. Its lists' indexes into each other
// are all in range, and every prototype has a state. Callers must not change it.
func (s *Server) Catalog(ctx context.Context, hash string) (*catalog.Catalog, error) {
	s.mu.Lock()
	known, knownHash := s.catalog, s.catalogHash
	s.mu.Unlock()
	if known != nil && knownHash == hash {
		return known, nil
	}
	data, err := s.asset(ctx, hash, maxAssetBytes, func(int) {})
	if err != nil {
		return nil, err
	}
	c, err := parseCatalog(data)
	if err != nil {
		return nil, failf(BadData, err, "The server's catalog cannot be read: %v.", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.catalog, s.catalogHash = c, hash
	return c, nil
}

// Assets returns the contents of files, in their order, each checked against
// its hash. It downloads only those that are not cached. If progress is not
// nil it is called as bytes come, from other goroutines, one call at a time.
func (s *Server) Assets(ctx context.Context, files []catalog.File, progress func(Progress)) ([][]byte, error) {
	m := meter{report: progress, each: make([]int, len(files))}
	for _, f := range files {
		if m.Total += f.Size; f.Size < 0 || f.Size > maxAssetBytes || m.Total > maxGameBytes {
			return nil, failf(BadData, nil, "The game's art is too large: a file may have %d MB, and all of them %d MB.", maxAssetBytes>>20, maxGameBytes>>20)
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	contents := make([][]byte, len(files))
	var workers sync.WaitGroup
	slots := make(chan struct{}, maxDownloads)
	for i := 0; i < len(files) && ctx.Err() == nil; i++ {
		slots <- struct{}{}
		workers.Go(func() {
			defer func() { <-slots }()
			data, err := s.asset(ctx, files[i].Hash, files[i].Size, func(n int) { m.set(i, n) })
			if err != nil {
				cancel(err)
				return
			}
			contents[i] = data
			m.set(i, files[i].Size)
		})
	}
	workers.Wait()
	s.cache.trim()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return contents, nil
}

func (s *Server) asset(ctx context.Context, hash string, limit int, progress func(int)) ([]byte, error) {
	if !isHash(hash) {
		return nil, failf(BadData, nil, "The server names a file %.70q, which is not a hash.", hash)
	}
	if data := s.cache.get(hash); data != nil && catalog.Hash(data) == hash {
		return data, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stall := time.AfterFunc(stallAfter, cancel)
	defer stall.Stop()
	r := request{method: "GET", url: s.URL() + lobby.PathAssets + hash, limit: limit, progress: func(n int) {
		stall.Reset(stallAfter)
		progress(n)
	}}
	// The second try passes over a damaged copy that a browser would keep for ever.
	for _, r.fresh = range []bool{false, true} {
		status, data, err := s.net.fetch(ctx, r)
		switch {
		case errors.Is(err, errTooLarge):
		case err != nil:
			return nil, s.unreachable(err)
		case status != statusOK:
			return nil, failf(Unreachable, nil, "The server did not send the file %s (status %d).", r.url, status)
		case catalog.Hash(data) == hash:
			s.cache.put(hash, data)
			return data, nil
		}
	}
	return nil, failf(BadData, nil, "The file %s arrived damaged. Something between here and the server may be changing it.", r.url)
}

func isHash(name string) bool {
	return len(name) == 2*sha256.Size && strings.Trim(name, "0123456789abcdef") == ""
}

// A meter adds up the progress of several downloads. It never goes back.
type meter struct {
	mu sync.Mutex
	Progress
	each   []int
	report func(Progress)
}

func (m *meter) set(file, done int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if done > m.each[file] && m.report != nil {
		m.Done += done - m.each[file]
		m.each[file] = done
		m.report(m.Progress)
	}
}
