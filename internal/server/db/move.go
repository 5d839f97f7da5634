//go:build !js

package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Move gives a part of a world that is not running an empty database of its own. If that database has
// the part already, as it does after it changed its address, the world only learns where it is.
func Move(ctx context.Context, save string, p Part, to string) (err error) {
	switch {
	case p != Login && p != Log:
		return fmt.Errorf("there is no part %q; give %s or %s", p, Login, Log)
	case !IsURL(save):
		return fmt.Errorf("the file %s cannot be split; move it to PostgreSQL first, with holm db copy", save)
	}
	address, err := withoutPassword(to)
	if err != nil {
		return err
	}
	// Opening would make a world that is missing.
	d, _, err := lookPostgres(ctx, save)
	if err == nil {
		err = d.Close()
	}
	if err == nil {
		d, err = Open(ctx, save)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()

	// It is reached as the nodes will reach it.
	next := &home{part: p, url: lendPassword(save, address)}
	if next.db, err = connectPostgres(next.url, nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, next.db.Close()) }()
	if err := next.db.Read.PingContext(ctx); err != nil {
		return fmt.Errorf("%w\nits password is not saved, so it must be in ~/.pgpass, or be that of the world's URL with the same user", explain(address, err))
	}
	if now := d.homes[p]; now != nil {
		next.mark = now.mark
	}
	if next.mark != "" && next.check(ctx) == nil {
		_, err = d.Write.ExecContext(ctx, `UPDATE cluster_homes SET url = $1 WHERE part = $2`, address, string(p))
		return err
	}
	next.mark = rand.Text()
	if err := d.Host(ctx, p); err != nil {
		return err
	}
	if err := next.fill(ctx, d.of(p)); err != nil {
		return explain(address, err)
	}
	return d.leave(ctx, home{part: p, url: address, mark: next.mark})
}

func withoutPassword(address string) (string, error) {
	u, err := parseURL(address)
	if err != nil {
		return "", err
	}
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	query := u.Query()
	query.Del("password")
	query.Del("sslpassword")
	u.RawQuery = query.Encode()
	return u.String(), nil
}

// fill makes the tables and copies the part's rows, in one transaction.
func (h *home) fill(ctx context.Context, from *DB) error {
	return native(ctx, h.db.Write, func(conn *pgx.Conn) error {
		if version, err := postgresVersion(ctx, conn); err != nil {
			return err
		} else if version > 0 {
			return errors.New("it is in use; choose an empty database, or an empty schema with ?search_path=NAME")
		}
		return pgx.BeginFunc(ctx, conn, func(out pgx.Tx) error {
			err := applyPostgres(ctx, out, allSteps(), len(allSteps()))
			for _, name := range h.part.tables() {
				if err == nil {
					err = native(ctx, from.Read, func(in *pgx.Conn) error { return pour(ctx, name, in, out) })
				}
			}
			if err == nil {
				_, err = out.Exec(ctx, `INSERT INTO cluster_homes (part, url, mark) VALUES ($1, '', $2)`, string(h.part), h.mark)
			}
			return err
		})
	})
}

// pour copies a table, and the last id that it gave.
func pour(ctx context.Context, name string, in *pgx.Conn, out pgx.Tx) error {
	r, w := io.Pipe()
	read := make(chan struct{})
	go func() {
		defer close(read)
		_, err := in.PgConn().CopyTo(ctx, w, "COPY "+quote(name)+" TO STDOUT")
		w.CloseWithError(err)
	}()
	_, err := out.Conn().PgConn().CopyFrom(ctx, r, "COPY "+quote(name)+" FROM STDIN")
	r.CloseWithError(err)
	<-read
	var last *int64
	if err == nil {
		err = in.QueryRow(ctx, `SELECT max(pg_sequence_last_value(pg_get_serial_sequence($1::TEXT, attname))) FROM pg_attribute
			WHERE attrelid = to_regclass($1::TEXT) AND attidentity <> ''`, quote(name)).Scan(&last)
	}
	if err == nil && last != nil {
		_, err = out.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, quote(name), *last)
	}
	return table{name: name}.blame(err)
}

// leave notes a part's new home, and deletes from the world's database the rows that went there.
func (d *DB) leave(ctx context.Context, h home) error {
	return Transact(ctx, d.Write, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO cluster_homes (part, url, mark) VALUES ($1, $2, $3)
			ON CONFLICT (part) DO UPDATE SET url = excluded.url, mark = excluded.mark`, string(h.part), h.url, h.mark)
		for _, name := range slices.Backward(h.part.tables()) {
			if err == nil && d.of(h.part) == d {
				_, err = tx.ExecContext(ctx, "DELETE FROM "+quote(name))
			}
		}
		return err
	})
}
