//go:build !js

package db

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// These are the keys of PostgreSQL's advisory locks. Each schema has its own, as each can hold a save.
const (
	inSchema = `, hashtext(coalesce(current_schema(), ''))`
	// serving is held by a single server alone, or by all the nodes of a cluster.
	serving = `1215261805` + inSchema
	// opening is held while a process checks the save's version and upgrades it.
	opening = `1215261806` + inSchema
	// writing is held by [DB.InTurn].
	writing = `1215261807` + inSchema
)

var errBusy = errors.New("another server is using it; stop that, or choose another database with --db")

// A lease is a server's grip on a PostgreSQL save: a lock that lasts as long as one connection.
type lease struct {
	save   string
	config *pgx.ConnConfig
	shared bool
	// backups is as in [Serving].
	backups string

	// mu guards the rest.
	mu       sync.Mutex
	anchor   *pgx.Conn
	released bool
}

// take connects and locks. A save that is not current is brought up to date if upgrade is set, and is otherwise refused.
func (l *lease) take(ctx context.Context, upgrade bool) error {
	conn, err := pgx.ConnectConfig(ctx, l.config)
	if err != nil {
		return explain(l.save, err)
	}
	if err := l.lock(ctx, conn, upgrade); err != nil {
		hangUp(conn)
		return explain(l.save, err)
	}
	l.anchor = conn
	return nil
}

func (l *lease) lock(ctx context.Context, conn *pgx.Conn, upgrade bool) error {
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(`+opening+`)`); err != nil {
		return err
	}
	version, err := postgresVersion(ctx, conn)
	switch {
	case err != nil:
		return err
	case version < len(allSteps()) && !upgrade:
		return errors.New("its tables were dropped or replaced while the server ran; put them back, or stop the server and restore a backup")
	case version < len(allSteps()):
		// Nodes of an older Holm must not have their tables changed under them.
		if err := lockSoon(ctx, conn, "pg_advisory_lock"); err != nil {
			return fmt.Errorf("it needs an upgrade, but %w", err)
		}
		if version > 0 && l.backups != "" {
			if err := dump(ctx, l.save, beforeUpgrade(l.save, l.backups, version)); err != nil {
				return fmt.Errorf("it was not upgraded, because it could not be backed up first: %w; choose a folder with --backup-dir", err)
			}
		}
		if err := applyPostgres(ctx, conn, allSteps()[version:], len(allSteps())); err != nil {
			return err
		}
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_unlock(`+serving+`)`); err != nil {
			return err
		}
	}
	function := "pg_advisory_lock"
	if l.shared {
		function += "_shared"
	}
	if err := lockSoon(ctx, conn, function); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `SELECT pg_advisory_unlock(`+opening+`)`)
	return err
}

// lockSoon waits a little for the lock, since that of a server which has just died lasts until PostgreSQL notices.
func lockSoon(ctx context.Context, conn *pgx.Conn, function string) error {
	_, err := conn.Exec(ctx, `SET LOCAL lock_timeout = '2s'; SELECT `+function+`(`+serving+`)`)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == "55P03" {
		return errBusy
	}
	return err
}

// leased reports whether a server, or any node of a cluster, has a save open.
func leased(ctx context.Context, save string) (bool, error) {
	d, _, err := lookPostgres(ctx, save)
	if err != nil {
		return false, err
	}
	var held bool
	err = d.Read.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
		WHERE datname = current_database() AND locktype = 'advisory' AND granted AND (classid::INT, objid::INT) = (`+serving+`))`).Scan(&held)
	return held, errors.Join(err, d.Close())
}

// keep takes the lock again if it has been lost, as it is when PostgreSQL restarts.
func (l *lease) keep(ctx context.Context) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.released {
		return errors.New("the database is closed")
	}
	// A caller who gives up must not take the anchor with them.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*connectTimeout)
	defer cancel()
	if l.anchor != nil {
		if l.anchor.Ping(ctx) == nil {
			return nil
		}
		hangUp(l.anchor)
		l.anchor = nil
	}
	return l.take(ctx, false)
}

func (l *lease) release() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.released = true; l.anchor != nil {
		hangUp(l.anchor)
		l.anchor = nil
	}
}

// hangUp frees a connection's locks and closes it. Closing alone frees them too, if later, so no failure matters.
func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	_, _ = conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`)
	_ = conn.Close(ctx)
}
