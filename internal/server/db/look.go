//go:build !js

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
)

// source returns the driver's name for a file that exists. mode is "ro" or "rw".
func source(path, mode string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return uri.String() + "?mode=" + mode + "&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)"
}

// look opens a save of any version that this program knows, without changing a byte of it.
func look(ctx context.Context, path string) (pool *sql.DB, version int, err error) {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, 0, err
	}
	// The last connection that may write folds a log into the file when it closes.
	// Where there is no log, one that may not write would leave an empty one behind.
	mode := "rw"
	if exists(real + logSuffix) {
		mode = "ro"
	}
	if pool, err = sql.Open("sqlite", source(real, mode)); err != nil {
		return nil, 0, err
	}
	pool.SetMaxOpenConns(1)
	if version, err = versionOf(ctx, pool); err != nil {
		return nil, 0, errors.Join(err, pool.Close())
	}
	return pool, version, nil
}

// Inspect opens an existing save or backup for reading only, whether or not a server is running on it.
func Inspect(ctx context.Context, path string) (*DB, error) {
	if IsURL(path) {
		d, err := visitPostgres(ctx, path)
		if err != nil {
			return nil, err
		}
		err, d.Write = d.Write.Close(), nil
		return d, err
	}
	if err := requireFile(path); err != nil {
		return nil, err
	}
	pool, version, err := look(ctx, path)
	if err == nil && version < len(allSteps()) {
		err = errors.Join(ErrOlder, pool.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	return &DB{Read: pool}, nil
}

func requireFile(path string) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrPermission):
		return err
	case err != nil:
		return fmt.Errorf("there is no database at %s; name the game's folder, or the file with --db", path)
	case info.IsDir():
		return fmt.Errorf("the database %s is a folder; name a file, such as %s", path, filepath.Join(path, "world.db"))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
