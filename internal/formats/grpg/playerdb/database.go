//go:build !js

package playerdb

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/holm-engine/holm/internal/formats/disk"
)

const (
	// Magic opens every SQLite database.
	Magic = "SQLite format 3\x00"

	lastMigration   = 6
	maxDatabaseSize = 512 << 20
	maxPlayers      = 1 << 20
)

// added lists the column that each migration from the second appends.
var added = [lastMigration - 1]string{"inventory", "skills", "playervar", "equipment", "health"}

// ReadDatabase reads a players.db.
func ReadDatabase(ctx context.Context, path string) (*Save, error) {
	dir, err := os.MkdirTemp("", "holm-players-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	scratch := filepath.Join(dir, PlayersFile)
	if err := copyDatabase(path, scratch); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", scratch)
	if err != nil {
		return nil, err
	}
	defer db.Close()

	save := &Save{Players: []Player{}}
	columns, err := save.readSchema(ctx, db)
	if err == nil {
		err = save.readRows(ctx, db, columns)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return save, nil
}

// copyDatabase takes the journals too, so that SQLite can undo or finish a write that a crash cut short.
func copyDatabase(from, to string) error {
	data, err := disk.Read(from, maxDatabaseSize)
	switch {
	case err != nil:
		return err
	case len(data) == 0:
		return fmt.Errorf("%s: offset 0: the file is empty; restore it, or move it away to import without players", from)
	case !bytes.HasPrefix(data, []byte(Magic)):
		return fmt.Errorf("%s: offset 0: this is not an SQLite database", from)
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	settled := true
	for _, suffix := range []string{"-journal", "-wal"} {
		journal, err := disk.Read(from+suffix, maxDatabaseSize)
		if len(journal) > 0 {
			settled, err = false, os.WriteFile(to+suffix, journal, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if settled && !whole(data) {
		return fmt.Errorf("%s: offset %d: the database is cut short; restore it from a backup", from, len(data))
	}
	return nil
}

// whole reports whether a database has the pages that its header counts. SQLite
// itself would fill a cut page with zeros, and so quietly empty someone's bag.
func whole(data []byte) bool {
	const headerSize, pageSizeAt, pageCountAt = 100, 16, 28
	if len(data) < headerSize {
		return false
	}
	pageSize := int64(binary.BigEndian.Uint16(data[pageSizeAt:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	return int64(len(data)) >= pageSize*int64(binary.BigEndian.Uint32(data[pageCountAt:]))
}

func damaged(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("the database is cut short or damaged (%w); restore it from a backup", err)
}

// readSchema returns what to select for each of the added columns: its name, or NULL.
func (s *Save) readSchema(ctx context.Context, db *sql.DB) ([]string, error) {
	// Only real tables count: a view could run for ever.
	var tables int
	err := db.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema
		WHERE type = 'table' AND rootpage > 0 AND name IN ('players', 'schema_migrations')`).Scan(&tables)
	if err != nil {
		return nil, damaged(err)
	}
	if tables != 2 {
		return nil, errors.New("this is not GRPG's database: it lacks the table players or schema_migrations")
	}
	var dirty bool
	err = db.QueryRowContext(ctx, `SELECT version, dirty FROM schema_migrations`).Scan(&s.Migration, &dirty)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errors.New("schema_migrations is empty, so the schema's version is unknown; restore the database from a backup")
	} else if err != nil {
		return nil, damaged(err)
	}
	if s.Migration < 1 || s.Migration > lastMigration {
		return nil, fmt.Errorf("the database is at migration %d, and this Holm reads 1 to %d", s.Migration, lastMigration)
	}
	if dirty {
		s.Notes = append(s.Notes, fmt.Sprintf("migration %d is marked dirty: GRPG stopped while applying it. "+
			"A migration only adds an empty column, so every player was read from the columns that exist", s.Migration))
	}
	var list string
	if err := db.QueryRowContext(ctx, `SELECT group_concat(lower(name), ' ') FROM pragma_table_info('players')`).Scan(&list); err != nil {
		return nil, damaged(err)
	}
	return selectable(strings.Fields(list), s.Migration, dirty)
}

func selectable(have []string, migration int, dirty bool) ([]string, error) {
	columns := slices.Clone(added[:])
	for i, name := range columns {
		if slices.Contains(have, name) {
			continue
		}
		if since := i + 2; since < migration || since == migration && !dirty {
			return nil, fmt.Errorf("the database is at migration %d but lacks the column %s; restore it from a backup", migration, name)
		}
		columns[i] = "NULL"
	}
	return columns, nil
}

func (s *Save) readRows(ctx context.Context, db *sql.DB, columns []string) error {
	rows, err := db.QueryContext(ctx, `SELECT player_id, name, x, y, `+strings.Join(columns, ", ")+` FROM players ORDER BY player_id`)
	if err != nil {
		return damaged(err)
	}
	defer rows.Close()
	first := map[string]int64{}
	for n := 0; rows.Next(); n++ {
		if n == maxPlayers {
			return fmt.Errorf("there are more than the limit of %d players", maxPlayers)
		}
		var r row
		if err := rows.Scan(&r.id, &r.name, &r.x, &r.y, &r.inventory, &r.skills, &r.vars, &r.equipment, &r.health); err != nil {
			return damaged(err)
		}
		if id, ok := first[r.name]; ok {
			s.Notes = append(s.Notes, fmt.Sprintf("player %.60q (id %d) is passed over, as GRPG passes it over: id %d has the same name", r.name, r.id, id))
			continue
		}
		p, err := r.player()
		if err != nil {
			return fmt.Errorf("player %.60q (id %d): %w; mend or delete that row", r.name, r.id, err)
		}
		first[r.name] = r.id
		s.Players = append(s.Players, p)
	}
	if err := rows.Err(); err != nil {
		return damaged(err)
	}
	return nil
}
