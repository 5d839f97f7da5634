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
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A table is as a save describes it. Copies ask the save, so no list of tables has to be kept.
type table struct {
	name    string
	columns []column
}

type column struct {
	name string
	// kind is PostgreSQL's name for its type, if it was PostgreSQL that described it.
	kind string
	// counted says that the save gives it numbers that it never gives again.
	counted bool
}

const (
	sqliteColumns = `SELECT t.name, c.name, '', c.pk AND t.sql LIKE '%PRIMARY KEY AUTOINCREMENT%' FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY t.name, c.cid`
	postgresColumns = `SELECT t.relname, c.attname, format_type(c.atttypid, NULL), c.attidentity <> '' FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
		WHERE t.relnamespace = to_regnamespace(quote_ident(current_schema())) AND t.relkind = 'r' AND c.attnum > 0 AND NOT c.attisdropped ORDER BY t.relname, c.attnum`
)

type rows interface {
	Next() bool
	Scan(into ...any) error
	Err() error
}

func readTables(found rows) (tables []table, _ error) {
	for found.Next() {
		var name string
		var c column
		if err := found.Scan(&name, &c.name, &c.kind, &c.counted); err != nil {
			return nil, err
		}
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name})
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, c)
	}
	return tables, found.Err()
}

func fileTables(ctx context.Context, tx *sql.Tx) ([]table, error) {
	found, err := tx.QueryContext(ctx, sqliteColumns) //nolint:rowserrcheck // readTables does
	if err != nil {
		return nil, err
	}
	defer found.Close()
	return readTables(found)
}

// passing reports whether a table's rows are true only of the cluster that wrote them, and so are not copied.
func (t table) passing() bool { return strings.HasPrefix(t.name, "cluster_") }

func (t table) names() (names []string) {
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	return names
}

// selectAll names each column with its table, since SQLite takes an unknown name in quotes for text.
func (t table) selectAll() string {
	var list []string
	for _, c := range t.columns {
		list = append(list, pgx.Identifier{t.name, c.name}.Sanitize())
	}
	return "SELECT " + strings.Join(list, ", ") + " FROM " + quote(t.name)
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

// scanRow returns the values of a row, whatever their types.
func scanRow(row rows, columns int) ([]any, error) {
	values, into := make([]any, columns), make([]any, columns)
	for i := range values {
		into[i] = &values[i]
	}
	return values, row.Scan(into...)
}

// dump writes one moment of a PostgreSQL save to a new file, as a save of the same version.
// Accounts that have their own database are in it too, and logs that have are not.
func dump(ctx context.Context, save, to string) error {
	d, version, err := lookPostgres(ctx, save)
	if err != nil {
		return err
	}
	if err = errors.Join(dumpThroughScratch(ctx, d, version, to), d.Close()); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", Name(save), to, err)
	}
	return nil
}

func dumpThroughScratch(ctx context.Context, from *DB, version int, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+partial)
	if err != nil {
		return err
	}
	defer func() {
		for _, suffix := range suffixes {
			_ = os.Remove(file.Name() + suffix) // most are gone already
		}
	}()
	if err := errors.Join(file.Close(), apply(ctx, file.Name(), allSteps()[:version], version)); err != nil {
		return err
	}
	// Tables are filled in any order, so references cannot be checked. PostgreSQL has checked them.
	scratch := sql.OpenDB(connector{source: source(file.Name(), "rw")})
	defer scratch.Close()
	scratch.SetMaxOpenConns(1)
	if _, err := scratch.ExecContext(ctx, "PRAGMA foreign_keys = 0; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF"); err != nil {
		return err
	}
	err = from.Moment(ctx, func(world, login *sql.Tx) error {
		return Transact(ctx, scratch, func(out *sql.Tx) error {
			tables, err := fileTables(ctx, out)
			for i := 0; i < len(tables) && err == nil; i++ {
				if t := tables[i]; slices.Contains(Login.tables(), t.name) {
					err = t.blame(t.dump(ctx, login, out))
				} else if !t.passing() {
					err = t.blame(t.dump(ctx, world, out))
				}
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	return copyTo(ctx, scratch, to)
}

func (t table) blame(err error) error {
	if err != nil {
		return fmt.Errorf("table %s: %w", t.name, err)
	}
	return nil
}

func (t table) dump(ctx context.Context, in, out *sql.Tx) error {
	// A migration may have put rows there.
	if _, err := out.ExecContext(ctx, "DELETE FROM "+quote(t.name)); err != nil {
		return err
	}
	if err := t.dumpRows(ctx, in, out); err != nil {
		return err
	}
	for _, c := range t.columns {
		if !c.counted {
			continue
		}
		var last int64
		err := in.QueryRowContext(ctx, `SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)`, quote(t.name), c.name).Scan(&last)
		if err == nil {
			_, err = out.ExecContext(ctx, `DELETE FROM sqlite_sequence WHERE name = $1; INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)`, t.name, last)
		}
		return err
	}
	return nil
}

func (t table) dumpRows(ctx context.Context, in, out *sql.Tx) error {
	var marks []string
	for i := range t.columns {
		marks = append(marks, "$"+strconv.Itoa(i+1))
	}
	insert, err := out.PrepareContext(ctx, "INSERT INTO "+quote(t.name)+" VALUES ("+strings.Join(marks, ", ")+")")
	if err != nil {
		return err
	}
	defer insert.Close()
	found, err := in.QueryContext(ctx, t.selectAll())
	if err != nil {
		return err
	}
	defer found.Close()
	for found.Next() {
		values, err := scanRow(found, len(t.columns))
		if err == nil {
			// The transaction already ends with the context; watching it here too would cost a goroutine a row.
			_, err = insert.Exec(values...)
		}
		if err != nil {
			return err
		}
	}
	return found.Err()
}
