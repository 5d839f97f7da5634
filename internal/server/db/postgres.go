//go:build !js

package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// maxWriters is how many connections of one process may write to PostgreSQL at once.
const maxWriters = 4

// Serving says how a server opens a PostgreSQL save.
type Serving struct {
	// Shared is for one node of a cluster. Other nodes can open the save too, but no single
	// server. A transaction that waits three seconds for its node is ended, which frees its rows.
	Shared bool
	// Backups, if set, is the folder that the save is copied to before it is upgraded.
	Backups string
}

// Open is [Open], for a server.
func (how Serving) Open(ctx context.Context, save string) (*DB, error) {
	if !IsURL(save) && how.Shared {
		return nil, fmt.Errorf("the nodes of a cluster cannot share the file %s; give --db postgres://…, and move a world there with holm db copy", save)
	} else if !IsURL(save) {
		return Open(ctx, save)
	}
	return openPostgres(ctx, save, how)
}

func openPostgres(ctx context.Context, save string, how Serving) (*DB, error) {
	d, err := holdPostgres(ctx, save, how)
	if err != nil {
		return nil, err
	}
	if err := d.findHomes(ctx, save); err != nil {
		return nil, errors.Join(explain(save, err), d.Close())
	}
	return d, nil
}

func holdPostgres(ctx context.Context, save string, how Serving) (*DB, error) {
	config, err := configOf(save, nil)
	if err != nil {
		return nil, err
	}
	l := &lease{save: save, config: config, shared: how.Shared, backups: how.Backups}
	if err := l.take(ctx, true); err != nil {
		return nil, err
	}
	d, err := connectPostgres(save, l)
	if err != nil {
		l.release()
	}
	return d, err
}

// connectPostgres makes the pools, which connect when they are first used. l is nil for a tool.
func connectPostgres(save string, l *lease) (*DB, error) {
	writing := map[string]string{"default_transaction_isolation": "read committed", "plan_cache_mode": "force_generic_plan"}
	if l != nil && l.shared {
		writing["idle_in_transaction_session_timeout"] = "3000"
	}
	write, err := configOf(save, writing)
	if err != nil {
		return nil, err
	}
	read, err := configOf(save, map[string]string{"default_transaction_isolation": "repeatable read", "default_transaction_read_only": "on"})
	if err != nil {
		return nil, err
	}
	d := &DB{
		Read:     sql.OpenDB(pgConnector{stdlib.GetConnector(*read), nil}),
		Write:    sql.OpenDB(pgConnector{stdlib.GetConnector(*write), l}),
		postgres: true, lease: l,
	}
	d.Read.SetMaxOpenConns(maxReaders)
	d.Read.SetMaxIdleConns(maxReaders)
	d.Write.SetMaxOpenConns(maxWriters)
	d.Write.SetMaxIdleConns(maxWriters)
	return d, nil
}

// lookPostgres opens a save of any version that this program knows, for a tool.
func lookPostgres(ctx context.Context, save string) (d *DB, version int, err error) {
	if d, err = connectPostgres(save, nil); err != nil {
		return nil, 0, err
	}
	err = native(ctx, d.Read, func(conn *pgx.Conn) error {
		version, err = postgresVersion(ctx, conn)
		return err
	})
	if err == nil && version == 0 {
		err = errNoWorld
	} else if err == nil {
		err = d.findHomes(ctx, save)
	}
	if err != nil {
		return nil, 0, errors.Join(explain(save, err), d.Close())
	}
	return d, version, nil
}

var errNoWorld = errors.New("it holds no world; run holm serve on it, or move one there with holm db copy")

func visitPostgres(ctx context.Context, save string) (*DB, error) {
	d, version, err := lookPostgres(ctx, save)
	if err == nil && version < len(allSteps()) {
		return nil, errors.Join(explain(save, ErrOlder), d.Close())
	}
	return d, err
}

// explain names the save, and says what to do about the usual ways in which reaching PostgreSQL fails.
func explain(save string, err error) error {
	var fix string
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch refusal.Code {
		case "28P01", "28000":
			err, fix = refusal, "; check the user and the password in the URL, and PostgreSQL's pg_hba.conf"
		case "3D000":
			err, fix = refusal, "; make it first, with createdb"
		case "3F000":
			fix = "; make the schema that search_path names"
		case "42501":
			fix = "; make the user the database's owner"
		}
	} else if failure, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		// It lists every try, such as one with TLS and one without.
		tries := strings.Split(failure.Unwrap().Error(), "\n")
		return fmt.Errorf("database %s: cannot reach PostgreSQL (%s); check that it is running, and the URL's host, port and sslmode", Name(save), tries[len(tries)-1])
	}
	return fmt.Errorf("database %s: %w%s", Name(save), err, fix)
}

// Postgres reports whether the save is in PostgreSQL.
func (d *DB) Postgres() bool { return d.postgres }

// Text returns s as PostgreSQL can hold it: what is not UTF-8, and the zero byte, become U+FFFD.
// The strings that are a statement's arguments pass through it by themselves, but not those in a slice.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// A pgConnector makes connections only while its lease, if it has one, is held.
type pgConnector struct {
	driver.Connector
	lease *lease
}

func (c pgConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.lease.keep(ctx); err != nil {
		return nil, err
	}
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return pgConn{conn.(*stdlib.Conn)}, nil
}

type pgConn struct{ *stdlib.Conn }

// CheckNamedValue converts an argument as it would be for SQLite. Others, such as slices, go to pgx as they are.
func (pgConn) CheckNamedValue(arg *driver.NamedValue) error {
	if value, err := driver.DefaultParameterConverter.ConvertValue(arg.Value); err == nil {
		arg.Value = value
	}
	if s, ok := arg.Value.(string); ok {
		arg.Value = Text(s)
	}
	return nil
}

// native lends f a connection of a PostgreSQL pool.
func native(ctx context.Context, pool *sql.DB, f func(*pgx.Conn) error) error {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(c any) error { return f(c.(pgConn).Conn.Conn()) })
}
