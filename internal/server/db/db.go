//go:build !js

// Package db opens a world's save, which is an SQLite file or a PostgreSQL database, keeps its tables current,
// and copies it. What the tables mean belongs to the packages that use them.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	// maxReaders is how many queries may read at once.
	maxReaders = 4
	// SQLite keeps recent commits, and an index of them, in two files beside the save.
	logSuffix, indexSuffix = "-wal", "-shm"
	// A log that has grown while a reader held it up is cut back to 64 MiB afterwards.
	forWriting = "&_pragma=synchronous(FULL)&_pragma=journal_size_limit(67108864)&_txlock=immediate"
)

// A DB is an open save.
type DB struct {
	// Read is a pool of connections that cannot write and never wait for a writer.
	Read *sql.DB
	// Write is one connection to a file, or a few to PostgreSQL. A transaction on it has reached
	// the disk when Commit returns. It is nil for a save that is only inspected.
	Write *sql.DB

	postgres bool
	// A server has a hold on a file, or a lease on a database.
	hold  *hold
	lease *lease
	// homes are the parts that have moved out. The database of such a part has its world.
	homes map[Part]*home
	world *DB
}

// Open opens the save at a path or URL for a server, making it if it is missing. No other
// server can open it until Close, or until this process ends.
func Open(ctx context.Context, path string) (*DB, error) {
	if IsURL(path) {
		return openPostgres(ctx, path, Serving{})
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the database %s: %w; choose another with --db", path, err)
	}
	// SQLite would throw away the log of a save that has been moved without it.
	if log, err := os.Stat(path + logSuffix); err == nil && log.Size() > 0 && !exists(path) {
		return nil, fmt.Errorf("the database %s is missing, but its last commits are in %s; put it back, restore a backup, or delete that file to start a new world", path, path+logSuffix)
	}
	// The file holds password hashes, so only its owner reads it.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("cannot make the database: %w; choose another with --db", err)
	}
	if err := requireFile(path); err != nil {
		return nil, err
	}
	// Two spellings of one file must meet at one lock.
	real, err := filepath.EvalSymlinks(path)
	if err == nil {
		real, err = filepath.Abs(real)
	}
	if err != nil {
		return nil, err
	}
	h := &hold{path: real}
	if h.lock, err = lock(real); err != nil {
		return nil, err
	}
	if err = migrate(ctx, real); err == nil {
		err = h.attach()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), h.lock.Unlock())
	}
	return connect(real, h), nil
}

func lock(path string) (*flock.Flock, error) {
	l := flock.New(path + ".lock")
	if mine, err := l.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the database %s: %w", path, err)
	} else if !mine {
		return nil, fmt.Errorf("another server is using the database %s; stop it, or choose another with --db", path)
	}
	return l, nil
}

// Visit opens an existing save for a tool, whether or not a server is running on it.
func Visit(ctx context.Context, path string) (*DB, error) {
	if IsURL(path) {
		return visitPostgres(ctx, path)
	}
	d, err := Inspect(ctx, path)
	if err == nil {
		err = d.Close()
	}
	if err != nil {
		return nil, err
	}
	return connect(path, nil), nil
}

func connect(path string, h *hold) *DB {
	d := &DB{
		Read:  sql.OpenDB(connector{source(path, "rw") + "&_pragma=query_only(1)", h}),
		Write: sql.OpenDB(connector{source(path, "rw") + forWriting, h}),
		hold:  h,
	}
	d.Write.SetMaxOpenConns(1)
	d.Read.SetMaxOpenConns(maxReaders)
	d.Read.SetMaxIdleConns(maxReaders)
	return d
}

// Close closes the save and lets another server have it.
func (d *DB) Close() error {
	var err error
	if d.hold != nil {
		_, err = d.Mend()
	}
	defer d.lease.release()
	for _, h := range d.homes {
		err = errors.Join(err, h.db.Close())
	}
	err = errors.Join(err, d.Read.Close())
	if d.Write != nil {
		err = errors.Join(err, d.Write.Close())
	}
	if d.hold != nil {
		err = errors.Join(err, d.hold.detach(), d.hold.lock.Unlock())
	}
	return err
}

// InTurn is [Transact] for writing that rests on what it has read: of all such transactions, in
// any process, one runs at a time. In a file all transactions do, but in PostgreSQL the others overlap.
func (d *DB) InTurn(ctx context.Context, f func(*sql.Tx) error) error {
	return Transact(ctx, d.Write, func(tx *sql.Tx) error {
		if d.postgres {
			if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(`+writing+`)`); err != nil {
				return err
			}
		}
		return f(tx)
	})
}

// Transact runs f in one transaction, which commits only if f returns nil.
func Transact(ctx context.Context, pool *sql.DB, f func(*sql.Tx) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // f's error says more
		return err
	}
	return tx.Commit()
}
