//go:build !js

// Package db opens a world's SQLite file and keeps its tables current. What the
// tables mean belongs to the packages that use them.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver
)

// maxReaders is how many queries may read at once.
const maxReaders = 4

// A DB is an open save.
type DB struct {
	// Read is a pool of connections that cannot write and never wait for a writer.
	Read *sql.DB
	// Write is one connection. A transaction on it has reached the disk when Commit returns.
	Write *sql.DB

	lock *flock.Flock
}

// Open opens the save at path for a server, making it if it is missing. No other
// server can open it until Close, or until this process ends.
func Open(ctx context.Context, path string) (*DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the database %s: %w; choose another with --db", path, err)
	}
	// The file holds password hashes, so only its owner reads it.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("cannot make the database: %w; choose another with --db", err)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("the database %s is a folder; name a file, such as %s", path, filepath.Join(path, "world.db"))
	}
	// Two spellings of one file must meet at one lock.
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	lock := flock.New(real + ".lock")
	if mine, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the database %s: %w", path, err)
	} else if !mine {
		return nil, fmt.Errorf("another server is using the database %s; stop it, or choose another with --db", path)
	}
	d, err := connect(ctx, real, migrate)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), lock.Unlock())
	}
	d.lock = lock
	return d, nil
}

// Visit opens an existing save for a tool, whether or not a server is running on it.
func Visit(ctx context.Context, path string) (*DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("there is no database at %s; name the game's folder, or the file with --db", path)
	}
	d, err := connect(ctx, path, requireCurrent)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	return d, nil
}

func connect(ctx context.Context, path string, prepare func(context.Context, *sql.DB) error) (*DB, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/")}
	base := uri.String() + "?_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)"

	d := &DB{}
	if d.Write, err = sql.Open("sqlite", base+"&_pragma=synchronous(FULL)&_txlock=immediate"); err != nil {
		return nil, err
	}
	d.Write.SetMaxOpenConns(1)
	if err = prepare(ctx, d.Write); err == nil {
		d.Read, err = sql.Open("sqlite", base+"&_pragma=query_only(1)")
	}
	if err != nil {
		return nil, errors.Join(err, d.Write.Close())
	}
	d.Read.SetMaxOpenConns(maxReaders)
	d.Read.SetMaxIdleConns(maxReaders)
	return d, nil
}

// Close closes the save and lets another server have it.
func (d *DB) Close() error {
	err := errors.Join(d.Read.Close(), d.Write.Close())
	if d.lock != nil {
		err = errors.Join(err, d.lock.Unlock())
	}
	return err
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
