//go:build !js

package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A Part is some of a save's tables, which can have a PostgreSQL database of their own.
// That database has every table, and leaves the others empty.
type Part string

// The parts.
const (
	Login Part = "login"
	Log   Part = "log"
)

// tables lists a part's, each after those that it refers to.
func (p Part) tables() []string {
	if p == Log {
		return []string{"logs"}
	}
	return []string{"accounts", "characters", "sessions", "codes", "sanctions", "reports"}
}

// A home is a part's own database.
type home struct {
	part      Part
	url, mark string
	db        *DB
}

// Login returns the database of the accounts, characters, sessions, codes, sanctions and reports. It is d unless they have been moved.
func (d *DB) Login() *DB { return d.of(Login) }

// Logs returns the database of the logs. It is d unless they have been moved.
func (d *DB) Logs() *DB { return d.of(Log) }

func (d *DB) of(p Part) *DB {
	if h := d.homes[p]; h != nil {
		return h.db
	}
	return d
}

func (d *DB) readHomes(ctx context.Context) ([]home, error) {
	var known bool
	if err := d.Read.QueryRowContext(ctx, `SELECT to_regclass('cluster_homes') IS NOT NULL`).Scan(&known); err != nil || !known {
		return nil, err
	}
	return Rows(ctx, d.Read, func(h *home) []any { return []any{&h.part, &h.url, &h.mark} }, `SELECT part, url, mark FROM cluster_homes`)
}

// findHomes makes the pools of the parts that have moved. They connect when they are first used.
func (d *DB) findHomes(ctx context.Context, save string) error {
	homes, err := d.readHomes(ctx)
	if err != nil {
		return err
	}
	d.homes = map[Part]*home{}
	for _, h := range homes {
		if h.url == "" {
			return fmt.Errorf("it holds only the %s tables of a world; give the world's database, which leads here", h.part)
		}
		h.url = lendPassword(save, h.url)
		if h.db, err = connectPostgres(h.url, nil); err != nil {
			return err
		}
		h.db.world, d.homes[h.part] = d, &h
	}
	return nil
}

// lendPassword gives a URL the world's password, if it is for the same user and none other is known.
func lendPassword(world, to string) string {
	from, noWorld := configOf(world, nil)
	own, noHome := configOf(to, nil)
	if noWorld != nil || noHome != nil || own.Password != "" || own.User != from.User || from.Password == "" {
		return to
	}
	u, _ := parseURL(to) // configOf has read it
	u.User = url.UserPassword(from.User, from.Password)
	return u.String()
}

// Host readies a part's own database, if it has one, for a server that runs that part: it checks
// that database and brings it up to date. Call it before any other use of d.
func (d *DB) Host(ctx context.Context, p Part) error {
	h := d.homes[p]
	if h == nil {
		return nil
	}
	if err := h.check(ctx); err != nil {
		return fmt.Errorf("the world's %s tables have their own %w; if it has a new address, give that to holm db move", p, err)
	}
	held, err := holdPostgres(ctx, h.url, Serving{Shared: true})
	if err != nil {
		return err
	}
	held.world, held, h.db = d, h.db, held
	return held.Close()
}

func (h *home) check(ctx context.Context) error {
	there, err := h.db.readHomes(ctx)
	if err == nil && !slices.Contains(there, home{part: h.part, mark: h.mark}) {
		err = errors.New("they are not there")
	}
	if err != nil {
		return explain(h.url, err)
	}
	return nil
}

// CatchUp tells a database of accounts which of some characters have retired, as zones note
// that only in the world's. where picks them. In the world's own database it does nothing.
func (d *DB) CatchUp(ctx context.Context, where string, args ...any) error {
	if d.world == nil {
		return nil
	}
	ids, err := Rows(ctx, d.Read, Column[int64], `SELECT id FROM characters WHERE id NOT IN (SELECT id FROM retired) AND `+where, args...)
	if len(ids) > 0 {
		ids, err = Rows(ctx, d.world.Read, Column[int64], `SELECT id FROM retired WHERE id IN `+List(ids))
	}
	if len(ids) > 0 {
		_, err = d.Write.ExecContext(ctx, `WITH ended AS (DELETE FROM sessions WHERE character_id = ANY ($1))
			INSERT INTO retired (id) SELECT * FROM unnest($1::BIGINT[]) ON CONFLICT (id) DO NOTHING`, ids)
	}
	return err
}

// List writes numbers as they follow IN.
func List(ids []int64) string {
	if len(ids) == 0 {
		return "(NULL)"
	}
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = strconv.FormatInt(id, 10)
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// Key returns random text that is the same for all who ask this database by that name.
func (d *DB) Key(ctx context.Context, name string) (key string, err error) {
	err = d.Write.QueryRowContext(ctx, `INSERT INTO cluster_keys (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING value`, name, rand.Text()).Scan(&key)
	return key, err
}

// Moment calls f with one moment of the world, and one of its accounts that is no earlier. Both may be one transaction.
func (d *DB) Moment(ctx context.Context, f func(world, login *sql.Tx) error) error {
	return Transact(ctx, d.Read, func(world *sql.Tx) error {
		if d.Login() == d {
			return f(world, world)
		}
		// The first statement fixes what a transaction sees.
		if _, err := world.ExecContext(ctx, `SELECT 1`); err != nil {
			return err
		}
		return Transact(ctx, d.Login().Read, func(login *sql.Tx) error { return f(world, login) })
	})
}
