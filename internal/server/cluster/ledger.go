//go:build !js

package cluster

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
)

// askWithin is how long the database may take over the roster.
const askWithin = 4 * time.Second

// A Member is a node as the database has it.
type Member struct {
	ID      ID
	Name    string
	Roles   []string
	Version string
	// Zones are those that it has leased, and Players those who play in them.
	Zones   []string
	Players int
	// Deaf means that it cannot reach NATS.
	Draining, Deaf bool
	// Beat rises every second while it lives.
	Beat int64

	edition int64
	roles   string
}

func (m *Member) runsZones() bool { return slices.Contains(m.Roles, RoleWorld) }

type state struct {
	edition int64
	digest  string
	settled bool
}

type lease struct {
	zone string
	node ID
	term uint64
}

// A roster is one reading of the ledger.
type roster struct {
	state
	members []Member
	leases  map[string]lease
}

func (r *roster) member(id ID) *Member {
	if i := slices.IndexFunc(r.members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &r.members[i]
	}
	return nil
}

// The ledger is the cluster's tables.
type ledger struct{ save *db.DB }

// Members lists the nodes of the cluster that runs on a save, by name. One that has died stays until another notices.
func Members(ctx context.Context, save *db.DB) ([]Member, error) {
	r, err := ledger{save}.read(ctx, true)
	return r.members, err
}

// Drain has the node of that name hand its zones to others, and take none until it is started again.
// It returns at once; [Members] shows the zones going.
func Drain(ctx context.Context, save *db.DB, name string) error {
	members, err := Members(ctx, save)
	if err != nil {
		return err
	}
	var names []string
	var found *Member
	heir := false
	for i, m := range members {
		if names = append(names, m.Name); m.Name == name {
			found = &members[i]
		} else if m.runsZones() && !m.Draining && !m.Deaf {
			heir = true
		}
	}
	switch {
	case len(members) == 0:
		return errors.New("no cluster is running on this database")
	case found == nil:
		return fmt.Errorf("no node is named %q; the nodes are %s", name, strings.Join(names, ", "))
	case found.runsZones() && !heir:
		return fmt.Errorf("no other world node could take the zones of %q; start one first", name)
	}
	return ledger{save}.drain(ctx, found.ID)
}

// Disband forgets the nodes of a cluster that was killed. Only a server that has the save to itself may call it.
func Disband(ctx context.Context, save *db.DB) error {
	if !save.Postgres() {
		return nil
	}
	return ledger{save}.set(ctx, `WITH ended AS (DELETE FROM cluster_leases) DELETE FROM cluster_nodes`)
}

func readMembers(ctx context.Context, from db.Querier) ([]Member, error) {
	members, err := db.Rows(ctx, from, func(m *Member) []any {
		return []any{&m.ID, &m.Name, &m.roles, &m.Version, &m.edition, &m.Beat, &m.Players, &m.Draining, &m.Deaf}
	}, `SELECT id, name, roles, version, edition, beat, players, draining, deaf FROM cluster_nodes`)
	for i := range members {
		members[i].Roles = strings.Split(members[i].roles, ",")
	}
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	return members, err
}

func (l ledger) read(ctx context.Context, withLeases bool) (r roster, err error) {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	err = l.save.Read.QueryRowContext(ctx, `SELECT edition, digest, settled FROM cluster_state`).Scan(&r.edition, &r.digest, &r.settled)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return r, err
	}
	if r.members, err = readMembers(ctx, l.save.Read); err != nil || !withLeases {
		return r, err
	}
	leases, err := db.Rows(ctx, l.save.Read, func(l *lease) []any { return []any{&l.zone, &l.node, &l.term} }, `SELECT zone, node, term FROM cluster_leases ORDER BY zone`)
	r.leases = map[string]lease{}
	for _, l := range leases {
		r.leases[l.zone] = l
		if m := r.member(l.node); m != nil && l.zone != settling {
			m.Zones = append(m.Zones, l.zone)
		}
	}
	return r, err
}

// holds returns [world.ErrSuperseded] unless a node has a zone's lease.
func (l ledger) holds(ctx context.Context, id ID, zone string) error {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	err := l.save.Read.QueryRowContext(ctx, `SELECT term FROM cluster_leases WHERE zone = $1 AND node = $2`, zone, int64(id)).Scan(new(int64))
	if errors.Is(err, sql.ErrNoRows) {
		return world.ErrSuperseded
	}
	return err
}

// A turn is a change to the roster, with all others kept out. After an error it does nothing.
type turn struct {
	ctx context.Context
	tx  *sql.Tx
	state
	term int64
	err  error
}

func (t *turn) exec(query string, args ...any) (changed bool) {
	var result sql.Result
	var rows int64
	if t.err == nil {
		result, t.err = t.tx.ExecContext(t.ctx, query, args...)
	}
	if t.err == nil {
		rows, t.err = result.RowsAffected()
	}
	return rows > 0
}

func (l ledger) change(ctx context.Context, within time.Duration, f func(*turn)) error {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	return db.Transact(ctx, l.save.Write, func(tx *sql.Tx) error {
		t := &turn{ctx: ctx, tx: tx}
		if t.err = tx.QueryRowContext(ctx, `INSERT INTO cluster_state (one, term, edition, digest, settled) VALUES (1, 1, 0, '', FALSE)
			ON CONFLICT (one) DO UPDATE SET term = cluster_state.term + 1 RETURNING term, edition, digest`).Scan(&t.term, &t.edition, &t.digest); t.err == nil {
			f(t)
		}
		return t.err
	})
}

func (l ledger) set(ctx context.Context, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	_, err := l.save.Write.ExecContext(ctx, query, args...)
	return err
}

func (l ledger) beat(ctx context.Context, id ID, players int, deaf bool) error {
	return l.set(ctx, `UPDATE cluster_nodes SET beat = beat + 1, players = $2, deaf = $3 WHERE id = $1`, int64(id), players, deaf)
}

func (l ledger) drain(ctx context.Context, id ID) error {
	return l.set(ctx, `UPDATE cluster_nodes SET draining = TRUE WHERE id = $1`, int64(id))
}

// leave deletes a node and its leases.
func (l ledger) leave(ctx context.Context, id ID) error {
	return l.change(ctx, askWithin, func(t *turn) {
		t.exec(`DELETE FROM cluster_nodes WHERE id = $1`, int64(id))
		t.exec(`DELETE FROM cluster_leases WHERE node = $1`, int64(id))
	})
}

// evict is leave for another node, unless that has shown life since it was read.
func (l ledger) evict(ctx context.Context, m Member) (done bool, err error) {
	err = l.change(ctx, askWithin, func(t *turn) {
		if done = t.exec(`DELETE FROM cluster_nodes WHERE id = $1 AND beat = $2`, int64(m.ID), m.Beat); done {
			t.exec(`DELETE FROM cluster_leases WHERE node = $1`, int64(m.ID))
		}
	})
	return done, err
}

// A move gives a zone's lease to a node. From is 0 if nobody has it, and to is 0 to end it.
type move struct {
	zone     string
	from, to ID
}

// move makes those of the moves that are still possible.
func (l ledger) move(ctx context.Context, moves []move) error {
	return l.change(ctx, askWithin, func(t *turn) {
		for _, m := range moves {
			if m.from != 0 && !t.exec(`DELETE FROM cluster_leases WHERE zone = $1 AND node = $2`, m.zone, int64(m.from)) {
				continue
			}
			t.exec(`INSERT INTO cluster_leases (zone, node, term) SELECT CAST($1 AS TEXT), id, CAST($2 AS BIGINT) FROM cluster_nodes WHERE id = $3
				ON CONFLICT (zone) DO NOTHING`, m.zone, t.term, int64(m.to))
		}
	})
}
