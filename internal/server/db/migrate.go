//go:build !js

package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// migrations are applied in name order. A save's version is how many it has had.
// They are written for SQLite, in words that PostgreSQL shares or that [translate] knows.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID marks an SQLite file as Holm's. It spells "Holm".
const applicationID = 0x486f6c6d

// ErrOlder is the error of a tool that is given a save which a server has yet to upgrade.
var ErrOlder = errors.New("it was saved by an older Holm; run holm serve on it once to upgrade it")

// migrate backs a save up and brings it up to date. All steps and the new version are
// one transaction, so a crash leaves no half-migrated file for someone to repair.
func migrate(ctx context.Context, path string) error {
	pool, version, err := look(ctx, path)
	if err != nil {
		return err
	}
	steps := allSteps()
	if version > 0 && version < len(steps) {
		if err = copyTo(ctx, pool, beforeUpgrade(path, BackupFolder(path), version)); err != nil {
			err = fmt.Errorf("it was not upgraded, because it could not be backed up first: %w", err)
		}
	}
	if err = errors.Join(err, pool.Close()); err != nil || version == len(steps) {
		return err
	}
	return apply(ctx, path, steps[version:], len(steps))
}

// beforeUpgrade names the backup of a save that is about to leave a version.
func beforeUpgrade(save, folder string, version int) string {
	return unused(filepath.Join(folder, fmt.Sprintf("%s-version-%d-%s.db", stem(save), version, stamp(time.Now()))))
}

func apply(ctx context.Context, path string, steps []string, version int) error {
	pool := sql.OpenDB(connector{source: source(path, "rw") + forWriting})
	// With a log, a crash leaves nothing that a reader would have to roll back.
	_, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	if err != nil {
		return errors.Join(err, pool.Close())
	}
	err = Transact(ctx, pool, func(tx *sql.Tx) error {
		for _, name := range steps {
			text, err := migrations.ReadFile(name)
			if err == nil {
				_, err = tx.ExecContext(ctx, string(text))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version))
		return err
	})
	return errors.Join(err, pool.Close())
}

func allSteps() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is well formed
	return names
}

// versionOf returns 0 for an empty file, and refuses what is not a save that this program knows.
func versionOf(ctx context.Context, pool *sql.DB) (int, error) {
	var id, version, tables int
	err := pool.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	var cause *sqlite.Error
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case errors.As(err, &cause) && (cause.Code() == codes.SQLITE_NOTADB || cause.Code()&0xff == codes.SQLITE_CORRUPT):
		return 0, fmt.Errorf("cannot read it (%w); it is damaged or is not a save, so use a backup or another file", err)
	case err != nil:
		return 0, fmt.Errorf("cannot read it (%w); check its permissions, the disk, and that no other program has locked it", err)
	case id != applicationID && (tables > 0 || version != 0), version < 0:
		return 0, errors.New("it is not a Holm save; choose another file")
	case version > len(allSteps()):
		return 0, errNewer(version)
	}
	return version, nil
}

func errNewer(version int) error {
	return fmt.Errorf("it has save version %d, and this Holm knows versions up to %d; run a newer Holm", version, len(allSteps()))
}
