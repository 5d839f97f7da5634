//go:build !js

package main

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"
)

// program is built once for all the tests.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "holm-crash")
	if err == nil {
		defer os.RemoveAll(dir)
		program, err = build(context.Background(), dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func TestTheTrialPassesOnlyASoundSave(t *testing.T) {
	withSQL := func(statement string) func(*trial) error {
		return func(c *trial) error {
			save, err := sql.Open("sqlite", c.save())
			if err != nil {
				return err
			}
			_, err = save.Exec(statement)
			return errors.Join(err, save.Close())
		}
	}
	// rollBack has the second kill lose all that was saved since the first.
	rollBack := func(c *trial) error {
		from, to := filepath.Dir(c.save()), filepath.Join(c.dir, "earlier")
		if c.kills == 2 {
			from, to = to, from
		}
		return errors.Join(os.RemoveAll(to), os.CopyFS(to, os.DirFS(from)))
	}
	more := `SET data = replace(replace(data, '"count":100000', '"count":200000'), '"count":9999', '"count":19999')`
	for name, c := range map[string]struct {
		tamper        func(*trial) error
		lost, doubled bool
		says          string
	}{
		"sound":       {func(*trial) error { return nil }, false, false, ""},
		"rolled back": {rollBack, true, false, "after 2 kills"},
		"doubled":     {withSQL("UPDATE entities " + more + "; UPDATE inbox " + more), false, true, "after 1 kills"},
		"false books": {withSQL("UPDATE ledger SET made = made + 1"), false, false, "holm audit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			trial := &trial{holm: program, dir: t.TempDir(), pairs: 1, out: &out}
			trial.tamper = func() error { return c.tamper(trial) }
			err := trial.run(t.Context(), 2)
			if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
				t.Errorf("the error is %v, want %q\n%s", err, c.says, &out)
			}
			if (trial.lost > 0) != c.lost || (trial.doubled > 0) != c.doubled || trial.checked == 0 {
				t.Errorf("the score is %v", trial.score)
			}
		})
	}
}
