//go:build !js

package cli

import (
	"database/sql"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

// wantPrinted runs a command line, and looks for texts in its output and its error.
func wantPrinted(t *testing.T, fails bool, args []string, texts ...string) {
	t.Helper()
	var out strings.Builder
	root := rootCommand(nil)
	root.SetArgs(args)
	root.SetOut(&out)
	err := root.ExecuteContext(t.Context())
	if (err != nil) != fails {
		t.Fatalf("holm %v: %v\n%s", args, err, &out)
	} else if fails {
		out.WriteString(err.Error())
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), text) {
			t.Errorf("holm %v printed this, which lacks %q:\n%s", args, text, &out)
		}
	}
}

func TestAuditBackupAndRestore(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	save, backup, blank := defaultSave([]string{dir}), filepath.Join(dir, "mon day.db"), filepath.Join(dir, "new", "w.db")
	wantPrinted(t, true, []string{"audit", dir}, "there is no database at")

	d, err := db.Open(ctx, save)
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	s, chest := store.New(d), sim.Party{ID: 8, Title: "Chest\x1b[2J"}
	_, err = s.Claim(ctx, "a")
	if err = errors.Join(err, s.Commit(ctx, []*sim.Changes{{
		Zone: "a", Epoch: 1, Head: sim.Head{Tick: 1}, Tallies: []sim.Tally{{Proto: "coin", Count: 5}},
		Put:    []sim.Record{{ID: 8, Proto: "chest", Holds: []sim.Record{{ID: 9, Proto: "coin", Count: 5}}}},
		Traces: []sim.Trace{{Fate: sim.Made, Item: 9, Proto: "coin", Count: 5, Holder: chest, Cause: "use", By: sim.Party{ID: 1, Title: "Ada"}}},
	}})); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, false, []string{"audit", dir}, "coin 5 0 5", "faults=0")
	wantPrinted(t, false, []string{"audit", dir, "--item", "coin"}, `9 5 "chest" (8) a`)
	wantPrinted(t, false, []string{"audit", "--db", save, "--item", "9"}, `5 coin made "Chest\x1b[2J" (8) a (0, 0) use by "Ada" (1)`)
	wantPrinted(t, true, []string{"audit", dir, "--item", "10"}, "nothing happened to an item 10")
	wantPrinted(t, false, []string{"backup", "--db", save, "-o", backup}, "Wrote and checked")
	wantPrinted(t, true, []string{"restore", backup, dir}, "server is using")

	for fault, spoil := range map[string]string{
		"coin: +1 against the ledger":  `UPDATE ledger SET destroyed = 1`,
		"coin 9 is in two places":      `INSERT INTO entities VALUES (9, 'a', 0, '{"id":9,"proto":"coin","count":5}')`,
		"which the save does not have": `UPDATE entities SET zone = 'b'`,
		"it would never load":          `UPDATE entities SET chunk = 7`,
		"who does not exist":           `INSERT INTO inbox VALUES (3, '', NULL, 4, '{"id":3}')`,
		"has no account":               `INSERT INTO entities VALUES (2, 'a', NULL, '{"id":2,"player":{}}')`,
	} {
		wantPrinted(t, false, []string{"restore", backup, "--db", blank}, "Restored")
		wantPrinted(t, false, []string{"audit", "--db", blank}, "coin 5 0 5")
		pool, err := sql.Open("sqlite", blank)
		if err == nil {
			_, err = pool.Exec(spoil)
		}
		if err = errors.Join(err, pool.Close()); err != nil {
			t.Fatal(err)
		}
		wantPrinted(t, true, []string{"audit", "--db", blank}, fault)
	}
}
