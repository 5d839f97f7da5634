//go:build !js

package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// Copy writes one moment of a save to another place, which must hold no world. Each is a file or a
// PostgreSQL database. The copy appears whole or not at all.
func Copy(ctx context.Context, from, to string) error {
	if !IsURL(to) {
		return Backup(ctx, from, to)
	}
	return withVacant(ctx, to, func(conn *pgx.Conn, version int) error {
		if version > 0 {
			return explain(to, errors.New("it holds a world already; choose an empty database, or replace that world with holm restore"))
		}
		file := from
		if IsURL(from) {
			dir, err := os.MkdirTemp("", "holm-copy-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			file = filepath.Join(dir, "world.db")
			if err := dump(ctx, from, file); err != nil {
				return err
			}
		}
		return load(ctx, file, conn, "")
	})
}

// restorePostgres keeps the world that it replaces as a file beside the backup.
func restorePostgres(ctx context.Context, backup, save string) (kept string, err error) {
	if err := requireFile(backup); err != nil {
		return "", err
	}
	err = withVacant(ctx, save, func(conn *pgx.Conn, version int) error {
		if version > 0 {
			kept = unused(filepath.Join(filepath.Dir(backup), stem(save)+".replaced-"+stamp(time.Now())+".db"))
			if err := dump(ctx, save, kept); err != nil {
				kept = ""
				return fmt.Errorf("nothing was restored, because the world that is there could not be kept: %w", err)
			}
		}
		return load(ctx, backup, conn, kept)
	})
	if errors.As(err, new(unchanged)) && kept != "" {
		return "", errors.Join(err, os.Remove(kept))
	}
	return kept, err
}

// withVacant calls f with a connection to a save, and its version, while no server can use it.
func withVacant(ctx context.Context, save string, f func(conn *pgx.Conn, version int) error) error {
	config, err := configOf(save, nil)
	if err != nil {
		return err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return explain(save, err)
	}
	defer hangUp(conn)
	version := 0
	if err = lockSoon(ctx, conn, "pg_advisory_lock"); err == nil {
		version, err = postgresVersion(ctx, conn)
	}
	if err != nil {
		return explain(save, err)
	}
	return f(conn, version)
}

// unchanged marks an error that came before the commit, so that the database is surely as it was.
type unchanged struct{ error }

func (e unchanged) Unwrap() error { return e.error }

// load makes a file's world that of a database, in one transaction. If the database has a world, replaced is a copy of it.
func load(ctx context.Context, file string, conn *pgx.Conn, replaced string) error {
	out, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	if replaced != "" {
		err = readFile(ctx, replaced, func(old *sql.Tx, _ int) error { return dropTables(ctx, old, out) })
	}
	if err == nil {
		err = readFile(ctx, file, func(in *sql.Tx, version int) error { return fill(ctx, in, out, version) })
	}
	if err != nil {
		_ = out.Rollback(ctx) // the first error says more
		return unchanged{fmt.Errorf("cannot copy %s to PostgreSQL, where nothing was changed: %w", file, err)}
	}
	return out.Commit(ctx)
}

// readFile calls f with one moment of a sound file that holds a world.
func readFile(ctx context.Context, path string, f func(tx *sql.Tx, version int) error) error {
	if err := requireFile(path); err != nil {
		return err
	}
	if err := verify(ctx, path); err != nil {
		return err
	}
	pool, version, err := look(ctx, path)
	if err != nil {
		return err
	}
	defer pool.Close()
	if version == 0 {
		return errors.New("it is empty, and holds no world")
	}
	return Transact(ctx, pool, func(tx *sql.Tx) error { return f(tx, version) })
}

// dropTables drops the tables that a copy has, and so spares any that are the operator's own.
func dropTables(ctx context.Context, copied *sql.Tx, out pgx.Tx) error {
	tables, err := fileTables(ctx, copied)
	if err != nil {
		return err
	}
	statement := "DROP TABLE " + versionTable
	for _, t := range tables {
		statement += ", " + quote(t.name)
	}
	_, err = out.Exec(ctx, statement)
	return err
}

func postgresTables(ctx context.Context, tx pgx.Tx) ([]table, error) {
	found, err := tx.Query(ctx, postgresColumns)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	return readTables(found)
}

func fill(ctx context.Context, in *sql.Tx, out pgx.Tx, version int) error {
	others, err := postgresTables(ctx, out)
	if err != nil {
		return err
	}
	if err := applyPostgres(ctx, out, allSteps()[:version], version); err != nil {
		return err
	}
	tables, err := postgresTables(ctx, out)
	if err != nil {
		return err
	}
	tables = slices.DeleteFunc(tables, func(t table) bool {
		return t.name == versionTable || t.passing() || slices.ContainsFunc(others, func(other table) bool { return other.name == t.name })
	})
	// Tables are filled in any order, so their references are taken off, and checked as they are put back.
	var takeOff, putBack string
	var names []string
	for _, t := range tables {
		names = append(names, quote(t.name))
	}
	err = out.QueryRow(ctx, `SELECT
		coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), ';'), ''),
		coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';'), '')
		FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::TEXT[]::regclass[])`, names).Scan(&takeOff, &putBack)
	if err == nil {
		_, err = out.Exec(ctx, takeOff)
	}
	for i := 0; i < len(tables) && err == nil; i++ {
		err = tables[i].blame(tables[i].load(ctx, in, out))
	}
	if err == nil {
		_, err = out.Exec(ctx, putBack)
	}
	return err
}

func (t table) load(ctx context.Context, in *sql.Tx, out pgx.Tx) error {
	// A migration may have put rows there.
	if _, err := out.Exec(ctx, "DELETE FROM "+quote(t.name)); err != nil {
		return err
	}
	if err := t.loadRows(ctx, in, out); err != nil {
		return err
	}
	for _, c := range t.columns {
		if !c.counted {
			continue
		}
		// SQLite keeps its counters in a table that it makes with the first of them.
		var last int64
		var kept bool
		err := in.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence')`).Scan(&kept)
		if err == nil && kept {
			err = in.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, t.name).Scan(&last)
		}
		if err == nil {
			_, err = out.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, $2), last)
				FROM (SELECT greatest(max(`+quote(c.name)+`), $3) AS last FROM `+quote(t.name)+`) AS used WHERE last > 0`, quote(t.name), c.name, last)
		}
		return err
	}
	return nil
}

func (t table) loadRows(ctx context.Context, in *sql.Tx, out pgx.Tx) error {
	found, err := in.QueryContext(ctx, t.selectAll())
	if err != nil {
		return err
	}
	defer found.Close()
	_, err = out.CopyFrom(ctx, pgx.Identifier{t.name}, t.names(), pgx.CopyFromFunc(func() ([]any, error) {
		if !found.Next() {
			return nil, found.Err()
		}
		values, err := scanRow(found, len(t.columns))
		for i, c := range t.columns {
			values[i] = c.convert(values[i])
		}
		return values, err
	}))
	return err
}

// convert gives a value from SQLite, where a column may hold any type, the type of its column.
func (c column) convert(value any) any {
	switch v := value.(type) {
	case int64:
		if c.kind == "boolean" {
			return v != 0
		}
	case string:
		if c.kind == "bytea" {
			return []byte(v)
		}
		return Text(v)
	case []byte:
		if c.kind == "text" {
			return Text(string(v))
		} else if v == nil {
			return []byte{}
		}
	}
	return value
}
