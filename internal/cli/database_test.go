//go:build !js

package cli

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

func TestAWorldMovesToPostgresAndBack(t *testing.T) {
	dir, url, ctx := t.TempDir(), dbtest.Postgres(t), t.Context()
	back, backup := filepath.Join(dir, "back.db"), filepath.Join(dir, "monday.db")
	wantPrinted(t, true, []string{"db", "copy", dir, url}, "there is no database at")
	d, err := db.Open(ctx, defaultSave([]string{dir}))
	if err != nil {
		t.Fatal(err)
	}
	s := store.New(d)
	_, err = s.Claim(ctx, "a")
	err = errors.Join(err, s.Commit(ctx, []*sim.Changes{{
		Zone: "a", Epoch: 1, Head: sim.Head{Tick: 1}, Tallies: []sim.Tally{{Proto: "coin", Count: 5}},
		Put: []sim.Record{{ID: 9, Proto: "coin", Count: 5}}, Traces: []sim.Trace{{Fate: sim.Made, Item: 9, Proto: "coin", Count: 5}},
	}}))
	wantPrinted(t, true, []string{"db", "copy", dir, url}, "another server is using")
	if err := errors.Join(err, d.Close()); err != nil {
		t.Fatal(err)
	}
	const books = "items=5 characters=0 messages=0 faults=0"
	wantPrinted(t, false, []string{"db", "copy", dir, url}, "before: "+books, "after: "+books, "to postgres://holm@127.0.0.1")
	wantPrinted(t, true, []string{"db", "copy", dir, url}, "holds a world already")
	wantPrinted(t, false, []string{"audit", url}, "coin 5 0 5")
	wantPrinted(t, false, []string{"audit", "--db", url, "--item", "coin"}, "9 5")
	wantPrinted(t, false, []string{"audit", "--db", url, "--item", "9"}, "5 coin made")
	wantPrinted(t, true, []string{"audit", "--db", url, "--item", "10"}, "postgres://holm@127.0.0.1")
	wantPrinted(t, false, []string{"backup", "--db", url, "-o", backup}, "Wrote and checked")
	wantPrinted(t, false, []string{"restore", backup, "--db", url}, "is now "+dir, "to postgres://holm@127.0.0.1")
	wantPrinted(t, false, []string{"db", "copy", url, back}, "after: "+books)

	if d, err = db.Visit(ctx, url); err == nil {
		_, err = d.Write.Exec(`UPDATE ledger SET made = 4`)
		err = errors.Join(err, d.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, true, []string{"db", "copy", url, back + "2"}, "nothing was copied: coin: +1")
}
