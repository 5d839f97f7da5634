//go:build !js

package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// migrations are applied in name order. A save's version is how many it has had.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID marks an SQLite file as Holm's. It spells "Holm".
const applicationID = 0x486f6c6d

// migrate brings a save up to date. All steps and the new version are one
// transaction, so a crash leaves no half-migrated file for someone to repair.
func migrate(ctx context.Context, pool *sql.DB) error {
	steps, err := pending(ctx, pool)
	if err != nil {
		return err
	}
	// Only now is it known that the file is ours to change.
	if _, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil || len(steps) == 0 {
		return err
	}
	return Transact(ctx, pool, func(tx *sql.Tx) error {
		for _, name := range steps {
			text, err := migrations.ReadFile(name)
			if err == nil {
				_, err = tx.ExecContext(ctx, string(text))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(allSteps())))
		return err
	})
}

func requireCurrent(ctx context.Context, pool *sql.DB) error {
	steps, err := pending(ctx, pool)
	if err == nil && len(steps) > 0 {
		return errors.New("it was saved by an older Holm; run holm serve on it once to upgrade it")
	}
	return err
}

func allSteps() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is well formed
	return names
}

// pending returns the migrations that the save has not had.
func pending(ctx context.Context, pool *sql.DB) ([]string, error) {
	var id, version, tables int
	err := pool.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	steps := allSteps()
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read it (%w); restore a backup, or choose another with --db", err)
	case id != applicationID && (tables > 0 || version != 0), version < 0:
		return nil, errors.New("it is not a Holm save; choose another with --db")
	case version > len(steps):
		return nil, fmt.Errorf("it has save version %d, and this Holm knows versions up to %d; run a newer Holm", version, len(steps))
	}
	return steps[version:], nil
}
