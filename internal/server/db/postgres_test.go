//go:build !js

package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

func opened(t *testing.T, open func(context.Context, string) (*DB, error), save string) *DB {
	t.Helper()
	d, err := open(t.Context(), save)
	ok(t, err)
	t.Cleanup(func() { d.Close() })
	return d
}

func execute(t *testing.T, pool *sql.DB, statement string, args ...any) {
	t.Helper()
	if _, err := pool.ExecContext(t.Context(), statement, args...); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}

// TestPostgres starts one server for all that does not disturb it.
func TestPostgres(t *testing.T) {
	t.Parallel()
	server := dbtest.Start(t)
	for name, test := range map[string]func(t *testing.T, blank func() string){
		"nodes start at once":            nodesStartAtOnce,
		"a single server is alone":       aSingleServerIsAlone,
		"an upgrade waits for old nodes": anUpgradeWaitsForOldNodes,
		"strangers are left alone":       strangersAreLeftAlone,
		"a frozen node frees its rows":   aFrozenNodeFreesItsRows,
		"any text is stored":             anyTextIsStored,
		"errors keep the password":       errorsKeepThePassword,
		"copies have every row":          copiesHaveEveryRow,
		"a restore loses nothing":        aRestoreLosesNothing,
		"every statement suits both":     everyStatementSuitsBoth,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func() string {
				save, err := server.NewSave(t.Context())
				ok(t, err)
				return save
			})
		})
	}
}

func nodesStartAtOnce(t *testing.T, blank func() string) {
	save, errs := blank(), make([]error, 6)
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() {
			var d *DB
			if d, errs[i] = (Serving{Shared: true}).Open(t.Context(), save); errs[i] != nil {
				return
			}
			t.Cleanup(func() { d.Close() })
			errs[i] = d.InTurn(t.Context(), func(tx *sql.Tx) error {
				var n int
				err := tx.QueryRow(`SELECT count(*) FROM retired, pg_sleep(0.05)`).Scan(&n)
				_, failed := tx.Exec(`INSERT INTO retired VALUES ($1)`, n)
				return errors.Join(err, failed)
			})
		})
	}
	wg.Wait()
	ok(t, errs...)
	_, err := Open(t.Context(), save)
	wantError(t, err, "another server is using it")
}

func aSingleServerIsAlone(t *testing.T, blank func() string) {
	save := blank()
	first := opened(t, Open, save)
	opened(t, Open, blank())
	opened(t, Visit, save)
	_, err := opened(t, Inspect, save).Read.Exec(`DELETE FROM zones`)
	wantError(t, err, "read-only")
	_, err = (Serving{Shared: true}).Open(t.Context(), save)
	wantError(t, err, "another server is using it")
	before, err := Served(t.Context(), save)
	ok(t, err, first.Close())
	if after, err := Served(t.Context(), save); !before || after || err != nil {
		t.Errorf("it was served: %t, and then %t, %v", before, after, err)
	}
	opened(t, Open, save)
}

func anUpgradeWaitsForOldNodes(t *testing.T, blank func() string) {
	save, ctx := blank(), t.Context()
	ok(t, Copy(ctx, saveOf(t, 1, 1), save))
	old, err := pgx.Connect(ctx, save)
	ok(t, err)
	_, err = old.Exec(ctx, `SELECT pg_advisory_lock_shared(`+serving+`); INSERT INTO ledger VALUES ('home', 'coin', 7, 0)`)
	ok(t, err)
	node := Serving{Shared: true, Backups: t.TempDir()}
	_, err = node.Open(ctx, save)
	wantError(t, err, "needs an upgrade, but another server")
	if _, err := Inspect(ctx, save); !errors.Is(err, ErrOlder) {
		t.Errorf("inspecting it gave %v", err)
	}
	hangUp(old)
	_, err = Serving{Backups: filepath.Join(saveOf(t, 1, 1), "in a file")}.Open(ctx, save)
	wantError(t, err, "could not be backed up first")
	var made int
	if ok(t, opened(t, node.Open, save).Read.QueryRow(`SELECT made + (SELECT count(*) FROM accounts) FROM ledger`).Scan(&made)); made != 7 {
		t.Errorf("after the upgrade %d coins are made", made)
	}
	opened(t, node.Open, save)
	backups, _ := filepath.Glob(filepath.Join(node.Backups, "*"))
	if len(backups) != 1 || !strings.Contains(backups[0], "-version-1-") {
		t.Fatalf("the backups are %q", backups)
	}
	if ok(t, opened(t, Open, backups[0]).Read.QueryRow(`SELECT made FROM ledger`).Scan(&made)); made != 7 {
		t.Errorf("in the backup %d coins are made", made)
	}
}

func strangersAreLeftAlone(t *testing.T, blank func() string) {
	ctx := t.Context()
	for want, statement := range map[string]string{
		"is not a Holm save":  `CREATE TABLE orders (id INT)`,
		"has save version 99": `CREATE TABLE holm_version AS SELECT 99 AS version`,
	} {
		save := blank()
		d, err := connectPostgres(save, nil)
		ok(t, err)
		execute(t, d.Write, statement)
		_, opened := Open(ctx, save)
		_, restored := Restore(ctx, saveOf(t, 1, 1), save)
		for _, err := range []error{opened, restored, Copy(ctx, saveOf(t, 1, 1), save), Backup(ctx, save, dbtest.File(t))} {
			wantError(t, err, want)
		}
		var tables int
		if ok(t, d.Read.QueryRow(`SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()`).Scan(&tables), d.Close()); tables != 1 {
			t.Errorf("it has %d tables now", tables)
		}
	}
	_, err := Inspect(ctx, blank())
	wantError(t, err, "holds no world")
}

func aFrozenNodeFreesItsRows(t *testing.T, blank func() string) {
	d := opened(t, (Serving{Shared: true}).Open, blank())
	frozen, err := d.Write.Begin()
	ok(t, err)
	_, err = frozen.Exec(`INSERT INTO retired VALUES (1)`)
	ok(t, err)
	execute(t, d.Write, `INSERT INTO retired VALUES (1)`)
	if frozen.Commit() == nil {
		t.Error("the node that woke could commit")
	}
}

func anyTextIsStored(t *testing.T, blank func() string) {
	type name string
	var got string
	err := opened(t, Open, blank()).Write.QueryRow(`INSERT INTO ledger VALUES ($1, '', 0, 0) RETURNING zone`, name("a\x00é\xff")).Scan(&got)
	if ok(t, err); got != "a\uFFFDé\uFFFD" {
		t.Errorf("it holds %q", got)
	}
}

func errorsKeepThePassword(t *testing.T, blank func() string) {
	good, err := url.Parse(blank())
	ok(t, err)
	right, _ := good.User.Password()
	host := good.Host
	for save, want := range map[string]string{
		"postgres://holm:s3cr3t@" + host + "/postgres":                 "check the user and the password",
		" POSTGRESQL://holm@" + host + "/postgres?password=s3cr3t\r\n": "check the user and the password",
		"postgres://holm:" + right + "@" + host + "/nope":              "make it first, with createdb",
		strings.Replace(good.String(), "=save", "=nope", 1):            "make the schema",
		"postgres://holm:s3cr3t@" + host + "/postgres?sslmode=require": "cannot reach PostgreSQL",
		"postgres://holm:s3cr3t@" + host + "/postgres?sslmode=maybe":   "sslmode is invalid",
		"postgres://holm:s3cr3t@127.0.0.1:99999/postgres":              "check the port",
		"postgres://holm:s3cr3t/s3cr3t@" + host + "/postgres":          "write / as %2F",
		"postgres://holm:s3cr3t#s3cr3t@" + host + "/postgres":          "write / as %2F",
		"postgres://holm:a@s3cr3t?b@" + host + "/postgres":             "write / as %2F",
		"postgres://holm:s3cr3t%zz@" + host + "/postgres":              "write / as %2F",
		"postgres:/holm:s3cr3t@" + host + "/postgres":                  "write its URL as",
		"mysql://holm:s3cr3t@" + host + "/postgres":                    "write its URL as",
		"host=127.0.0.1 password=s3cr3t":                               "write its URL as",
	} {
		_, err := Open(t.Context(), save)
		wantError(t, err, want)
		if said := fmt.Sprint(err, Name(save), stem(save)); strings.Contains(said, "s3cr3t") || strings.Contains(said, right) {
			t.Errorf("the password is in %q", said)
		}
	}
}

func tablesOf(t *testing.T, file string) (tables []table) {
	ok(t, readFile(t.Context(), file, func(tx *sql.Tx, _ int) (err error) {
		tables, err = fileTables(t.Context(), tx)
		return err
	}))
	return tables
}

// filled returns a file with a row in every table, whatever tables there are, and with a counter that is ahead of its rows.
func filled(t *testing.T) string {
	file := dbtest.File(t)
	d, err := Open(t.Context(), file)
	ok(t, err)
	execute(t, d.Write, `PRAGMA foreign_keys = 0`)
	for _, table := range tablesOf(t, file) {
		var values string
		ok(t, d.Read.QueryRow(`SELECT group_concat(CASE
			WHEN type = 'BOOLEAN' THEN 'TRUE' WHEN type = 'BLOB' THEN 'x''00ff''' WHEN dflt_value LIKE '''_%' THEN dflt_value
			WHEN type = 'TEXT' THEN quote(name || ' é "\' || char(9, 10)) ELSE 1 << 39 END) FROM pragma_table_info($1)`, table.name).Scan(&values))
		execute(t, d.Write, `INSERT INTO `+table.name+` VALUES (`+values+`)`)
	}
	execute(t, d.Write, `INSERT INTO entities VALUES (1 << 62, '', NULL, ''); UPDATE sqlite_sequence SET seq = seq + 5`)
	ok(t, d.Close())
	return file
}

func rowsOf(t *testing.T, file string) (lines []string) {
	counters := table{name: "sqlite_sequence", columns: []column{{name: "name"}, {name: "seq"}}}
	tables := slices.DeleteFunc(append(tablesOf(t, file), counters), table.passing)
	ok(t, readFile(t.Context(), file, func(tx *sql.Tx, _ int) error {
		for _, table := range tables {
			found, err := Rows(t.Context(), tx, func(row *[]any) (into []any) {
				*row = make([]any, len(table.columns))
				for i := range *row {
					into = append(into, &(*row)[i])
				}
				return into
			}, table.selectAll()+" ORDER BY 1")
			if err != nil || len(found) == 0 {
				return errors.Join(errors.New(table.name+" has no rows"), err)
			}
			for _, row := range found {
				lines = append(lines, fmt.Sprintf("%s %#v", table.name, row))
			}
		}
		return nil
	}))
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, `{"cluster_`) })
}

func wantSameRows(t *testing.T, file, original string) {
	t.Helper()
	if got, want := rowsOf(t, file), rowsOf(t, original); !slices.Equal(got, want) {
		t.Errorf("the copy has\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func copiesHaveEveryRow(t *testing.T, blank func() string) {
	ctx, file, first, second, back := t.Context(), filled(t), blank(), blank(), dbtest.File(t)
	ok(t, Copy(ctx, file, first), Copy(ctx, first, second), Copy(ctx, second, back))
	wantSameRows(t, back, file)
	if left, _ := os.ReadDir(filepath.Dir(back)); len(left) != 1 {
		t.Errorf("the copy's folder holds %v", left)
	}
	wantError(t, Copy(ctx, file, first), "holds a world already")
	wantError(t, Copy(ctx, first, back), "exists already")

	d := opened(t, Open, second)
	var id int64
	err := d.Write.QueryRow(`INSERT INTO accounts (name, name_key, password, created) VALUES ('', '', '', 0) RETURNING id`).Scan(&id)
	if ok(t, err); id != 1<<39+6 {
		t.Errorf("the next account has the id %d", id)
	}
	_, err = d.Write.Exec(`UPDATE characters SET account = 3`)
	wantError(t, err, "foreign key")
}

func aRestoreLosesNothing(t *testing.T, blank func() string) {
	ctx, file, save, now := t.Context(), filled(t), blank(), dbtest.File(t)
	if kept, err := Restore(ctx, file, save); err != nil || kept != "" {
		t.Fatalf("restoring to an empty database gave %q, %v", kept, err)
	}
	d := opened(t, Open, save)
	execute(t, d.Write, `CREATE TABLE mine AS SELECT 1 AS one`)
	_, err := Restore(ctx, file, save)
	wantError(t, err, "another server is using it")
	ok(t, d.Close())

	// This one fails at the last step.
	bad := filled(t)
	spoiled := opened(t, Open, bad)
	execute(t, spoiled.Write, `PRAGMA foreign_keys = 0; DELETE FROM accounts`)
	kept, err := Restore(ctx, bad, save)
	if wantError(t, err, "nothing was changed"); kept != "" {
		t.Errorf("%s is kept, though nothing was replaced", kept)
	}
	ok(t, Backup(ctx, save, now))
	wantSameRows(t, now, file)

	kept, err = Restore(ctx, saveOf(t, 2, 2), save)
	ok(t, err)
	wantSameRows(t, kept, file)
	var mine, accounts int
	if ok(t, opened(t, Open, save).Read.QueryRow(`SELECT one, (SELECT count(*) FROM accounts) FROM mine`).Scan(&mine, &accounts)); accounts != 0 {
		t.Errorf("%d accounts are left of the world that was replaced", accounts)
	}
}

// everyStatementSuitsBoth has PostgreSQL check each whole statement in the server's source that SQLite accepts.
func everyStatementSuitsBoth(t *testing.T, blank func() string) {
	file, postgres, checked := opened(t, Open, dbtest.File(t)), opened(t, Open, blank()), 0
	statement, argument := regexp.MustCompile(`^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\s`), regexp.MustCompile(`\$\d+`)
	ok(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "db" {
			return fs.SkipDir
		} else if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(source, func(n ast.Node) bool {
			if literal, is := n.(*ast.BasicLit); is {
				text, _ := strconv.Unquote(literal.Value)
				if !statement.MatchString(text) {
					return false
				} else if _, err := file.Write.Exec("EXPLAIN " + argument.ReplaceAllString(text, "NULL")); err != nil {
					return false
				}
				checked++
				if _, err := postgres.Write.Exec(fmt.Sprintf("PREPARE s%d AS %s", checked, text)); err != nil {
					t.Errorf("%s: %s: %v", path, text, err)
				}
			}
			sum, is := n.(*ast.BinaryExpr)
			return !is || sum.Op != token.ADD
		})
		return nil
	}))
	if checked < 50 {
		t.Errorf("only %d statements were found", checked)
	}
}

func TestAServerTakesItsLockAgainAfterPostgresRestarts(t *testing.T) {
	t.Parallel()
	server, ctx := dbtest.Start(t), t.Context()
	first := opened(t, Open, server.URL())
	server.Kill()
	_, err := Open(ctx, server.URL())
	wantError(t, err, "check that it is running")
	ok(t, server.Start(ctx))

	second := opened(t, Open, server.URL())
	_, err = first.Write.Exec(`INSERT INTO retired VALUES (1)`)
	wantError(t, err, "another server is using it")
	ok(t, second.Close())
	execute(t, first.Write, `INSERT INTO retired VALUES (1)`)
	_, err = Open(ctx, server.URL())
	wantError(t, err, "another server is using it")
}
