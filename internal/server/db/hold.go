//go:build !js

package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

// SQLite goes on writing to a file that has been deleted or replaced, and reports
// success. So a server checks before each use of a connection that the files at the
// save's path are still those that it opened, and keeps one more connection through
// which it can read the world back whatever became of them.

// ErrGone is the error of any use of a save whose files are no longer at their path.
var ErrGone = errors.New("it has been deleted, moved or replaced")

var suffixes = [...]string{"", logSuffix, indexSuffix}

// A hold is a server's grip on the files of its save.
type hold struct {
	path  string
	files atomic.Pointer[[len(suffixes)]os.FileInfo]
	// found says that the files have been in place, and so may have been written, since Mend last looked.
	found atomic.Bool

	// mu guards the rest.
	mu     sync.Mutex
	lock   *flock.Flock
	anchor *sql.DB
	// file stays open as long as the anchor: closing it would drop SQLite's locks too.
	file *os.File
	// rescued is the path of the copy that was made when the save went.
	rescued string
}

func (h *hold) attach() (err error) {
	// No context can interrupt the anchor, since the pool would then replace its connection.
	h.anchor = sql.OpenDB(connector{source: source(h.path, "rw") + forWriting})
	h.anchor.SetMaxOpenConns(1)
	if h.file, err = os.Open(h.path); err == nil {
		_, err = h.anchor.ExecContext(context.Background(), "PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_schema")
	}
	var files [len(suffixes)]os.FileInfo
	for i := 0; i < len(files) && err == nil; i++ {
		files[i], err = os.Stat(h.path + suffixes[i])
	}
	if err != nil {
		return errors.Join(err, h.detach())
	}
	h.files.Store(&files)
	return nil
}

func (h *hold) detach() (err error) {
	h.files.Store(nil)
	if h.anchor != nil {
		err = h.anchor.Close()
	}
	if h.file != nil {
		err = errors.Join(err, h.file.Close())
	}
	h.anchor, h.file = nil, nil
	return err
}

func (h *hold) has(i int) bool {
	files := h.files.Load()
	now, err := os.Stat(h.path + suffixes[i])
	return files != nil && err == nil && os.SameFile(files[i], now)
}

func (h *hold) check() error {
	if h == nil {
		return nil
	}
	for i := range suffixes {
		if !h.has(i) {
			return fmt.Errorf("%s: %w", h.path+suffixes[i], ErrGone)
		}
	}
	h.found.Store(true)
	return nil
}

// Check returns [ErrGone] if what is written now would not be found after a restart.
func (d *DB) Check() error { return d.hold.check() }

// Mend looks after a save that is gone, and returns nil once it is there. One that was
// deleted is written again, which rewritten reports. One that was moved or replaced is
// copied beside its path, in case the server stops before someone puts that right.
// For PostgreSQL it takes the lock again, if that was lost.
func (d *DB) Mend() (rewritten bool, err error) {
	h := d.hold
	if h == nil {
		return false, d.lease.keep(context.Background())
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	gone := h.check()
	if h.found.Swap(false) && h.rescued != "" {
		_ = os.Remove(h.rescued) // it is only out of date
		h.rescued = ""
	}
	switch {
	case gone == nil:
		return false, nil
	case d.Write.Stats().InUse > 0:
		return false, gone // the copy must have what is being committed
	case h.anchor == nil:
		err = h.attach()
		return err == nil, err
	}
	if h.rescued == "" || !exists(h.rescued) {
		rescued := unused(h.path + ".rescued-" + stamp(time.Now()))
		if err := copyTo(context.Background(), h.anchor, rescued); err != nil {
			return false, fmt.Errorf("%w, and no copy could be made (%w), so do not stop the server", gone, err)
		}
		h.rescued = rescued
	}
	switch occupied := exists(h.path); {
	case occupied && !h.has(0):
		return false, fmt.Errorf("%w; move away the file that is there now, or stop the server and restore %s", gone, h.rescued)
	case !occupied && !deleted(h.file):
		return false, fmt.Errorf("%w; move it back, or stop the server and restore %s", gone, h.rescued)
	case d.Read.Stats().InUse > 0:
		return false, gone
	}
	err = d.rewrite()
	return err == nil, err
}

// rewrite puts the rescued copy in the save's place.
func (d *DB) rewrite() error {
	h := d.hold
	// The lock's file may have gone too.
	if err := h.lock.Unlock(); err != nil {
		return err
	}
	fresh, err := lock(h.path)
	if err != nil {
		return err
	}
	h.lock = fresh
	// Idle connections have the old files open.
	d.Read.SetMaxIdleConns(0)
	d.Write.SetMaxIdleConns(0)
	defer d.Read.SetMaxIdleConns(maxReaders)
	defer d.Write.SetMaxIdleConns(1)
	for _, suffix := range suffixes[1:] {
		if err := os.Remove(h.path + suffix); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	if err := rename(h.rescued, h.path); err != nil {
		return err
	}
	h.rescued = ""
	_ = h.detach() // nothing more is wanted of the old files
	return h.attach()
}

// A connector makes connections that refuse work while the hold, if there is one, has lost its files.
type connector struct {
	source string
	hold   *hold
}

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	if err := c.hold.check(); err != nil {
		return nil, err
	}
	conn, err := c.Driver().Open(c.source)
	if err != nil {
		return nil, err
	}
	return checked{conn.(connection), c.hold}, nil
}

type connection interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type checked struct {
	connection
	hold *hold
}

// ResetSession runs before each reuse. The pool answers its error with Connect, whose error the caller gets.
func (c checked) ResetSession(ctx context.Context) error {
	if c.hold.check() != nil {
		return driver.ErrBadConn
	}
	return c.connection.ResetSession(ctx)
}
