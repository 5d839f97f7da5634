//go:build !js

package db

import (
	"context"
	"database/sql"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Querier is a pool or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Rows returns all of a query's rows. columns says where in a T each column goes.
func Rows[T any](ctx context.Context, from Querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Column is the columns of [Rows] for a query that has one.
func Column[T any](v *T) []any { return []any{v} }

// Served reports whether a server has the save at a path or URL open.
func Served(ctx context.Context, path string) (bool, error) {
	if IsURL(path) {
		return leased(ctx, path)
	}
	real, err := filepath.EvalSymlinks(path)
	if err != nil || !exists(real+".lock") {
		return false, err
	}
	l := flock.New(real + ".lock")
	free, err := l.TryRLock()
	if free {
		err = l.Unlock()
	}
	return !free, err
}
