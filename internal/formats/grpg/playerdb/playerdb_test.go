//go:build !js

package playerdb

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/need"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t testing.TB, dir, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSamplePlayers(t *testing.T) {
	got, err := ReadPlayers(t.Context(), filepath.Join(need.Shared(t), "grpg", "world"))
	want := &Save{Migration: 6, Operators: []string{"alice", "Zoë雪"}, Players: []Player{
		{1, "alice", 2, 1, [BagSlots]Stack{0: {1, 3}, 2: {6, 1}, 4: {2, 1}, 9: {3, 1}}, [WornSlots]uint16{2}, 2, 300, 1, 73},
		{2, "bob", 17, 4, [BagSlots]Stack{0: {1, 1}}, [WornSlots]uint16{}, 1, 100, 0, 100},
		{3, "Zoë雪", 20, 24, [BagSlots]Stack{0: {1, 2}, 23: {1000, 300}}, [WornSlots]uint16{2, 3, 4, 6, 5}, 1, 200, 1, 1},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// folderAt makes a database at a migration, whose player "ada" has every column set, and then runs more SQL.
func folderAt(t testing.TB, migration int, more string) string {
	t.Helper()
	script := fmt.Sprintf(`PRAGMA synchronous = OFF; PRAGMA page_size = 512;
		CREATE TABLE schema_migrations (version uint64, dirty bool); INSERT INTO schema_migrations VALUES (%d, 0);
		CREATE TABLE players (player_id INTEGER PRIMARY KEY, name TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL);
		INSERT INTO players VALUES (4, 'ada', 5, 6);`, migration)
	values := []string{"x'00070002" + strings.Repeat("00", 92) + "'", "x'03000004b0'", "x'0000000200000001'", "x'00000000000000080000'", "40"}
	for i, column := range added[:migration-1] {
		script += fmt.Sprintf("ALTER TABLE players ADD %[1]s; UPDATE players SET %[1]s = %s;", column, values[i])
	}
	dir := t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(dir, PlayersFile)))
	defer db.Close()
	must(db.Exec(script + more))
	return dir
}

func TestEveryMigration(t *testing.T) {
	fresh := Player{ID: 4, Name: "ada", X: 5, Y: 6, Level: 1, Health: 100}
	want := fresh
	for i, gain := range []func(){
		func() {},
		func() { want.Bag[0] = Stack{7, 2} },
		func() { want.Level, want.XP = 3, 1200 },
		func() { want.Var1 = 1 },
		func() { want.Worn[3] = 8 },
		func() { want.Health = 40 },
	} {
		gain()
		if got, err := ReadPlayers(t.Context(), folderAt(t, i+1, "")); err != nil || got.Migration != i+1 || got.Players[0] != want {
			t.Errorf("migration %d: got %+v, %v", i+1, got, err)
		}
	}
	for _, blank := range []string{"NULL", "x''"} {
		dir := folderAt(t, 6, fmt.Sprintf("UPDATE players SET inventory = %[1]s, skills = %[1]s, playervar = %[1]s, equipment = %[1]s, health = NULL", blank))
		if got, err := ReadPlayers(t.Context(), dir); err != nil || got.Players[0] != fresh {
			t.Errorf("%s: got %+v, %v", blank, got, err)
		}
	}
}

func TestTheLowestIDKeepsAName(t *testing.T) {
	got := must(ReadPlayers(t.Context(), folderAt(t, 1, "INSERT INTO players VALUES (2, 'ada', 0, 0), (9, 'Ada', 0, 0)")))
	if len(got.Players) != 2 || got.Players[0].ID != 2 || got.Players[1].Name != "Ada" || !strings.Contains(got.Notes[0], `"ada" (id 4)`) {
		t.Errorf("got %+v", got)
	}
}

func TestADirtyMigrationIsReadAndExplained(t *testing.T) {
	for _, columnsAt := range []int{4, 5} {
		got, err := ReadPlayers(t.Context(), folderAt(t, columnsAt, "UPDATE schema_migrations SET version = 5, dirty = 1"))
		if err != nil || got.Players[0].XP != 1200 || !strings.Contains(got.Notes[0], "migration 5 is marked dirty") {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for script, want := range map[string]string{
		"UPDATE players SET inventory = x'0001'":         `player "ada" (id 4): inventory is damaged: it has 2 bytes and needs 96`,
		"UPDATE players SET skills = x'01'":              `player "ada" (id 4): skills is damaged`,
		"UPDATE players SET playervar = x'ffffffff0001'": `player "ada" (id 4): playervar is damaged`,
		"UPDATE players SET equipment = x'00'":           `player "ada" (id 4): equipment is damaged`,
		"UPDATE players SET health = 256":                `player "ada" (id 4): health is "256"`,
		"UPDATE players SET x = 'left'":                  `player "ada" (id 4): x and y are "left"`,
		"UPDATE schema_migrations SET version = 7":       "the database is at migration 7",
		"ALTER TABLE players DROP health":                "the database is at migration 6 but lacks the column health",
		"DROP TABLE players":                             "this is not GRPG's database",
	} {
		if _, err := ReadPlayers(t.Context(), folderAt(t, 6, script)); err == nil || !strings.Contains(err.Error(), "players.db: "+want) {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestACutDatabaseIsRefused(t *testing.T) {
	dir := folderAt(t, 6, "")
	data := must(os.ReadFile(filepath.Join(dir, PlayersFile)))
	for _, n := range []int{0, 5, 50, 512, len(data) - 1} {
		write(t, dir, PlayersFile, data[:n])
		if _, err := ReadPlayers(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "players.db: offset ") {
			t.Errorf("cut to %d bytes: %v", n, err)
		}
	}
}

func TestAnUnfinishedWriteIsUndoneOnlyInTheCopy(t *testing.T) {
	live, crashed := folderAt(t, 6, ""), t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(live, PlayersFile)))
	defer db.Close()
	// A write larger than the cache spills into the database before it commits.
	must(db.Exec("PRAGMA cache_size = 1; BEGIN; UPDATE players SET x = 99, skills = zeroblob(200000)"))
	files := map[string][]byte{PlayersFile: nil, PlayersFile + "-journal": nil}
	for name := range files {
		files[name] = must(os.ReadFile(filepath.Join(live, name)))
		write(t, crashed, name, files[name])
	}
	if got, err := ReadPlayers(t.Context(), crashed); err != nil || got.Players[0].X != 5 {
		t.Errorf("got %+v, %v", got, err)
	}
	for name, data := range files {
		if !bytes.Equal(data, must(os.ReadFile(filepath.Join(crashed, name)))) {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestOperatorsAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{"a\né", "a\né\n", "\uFEFFa\r\n\r\né \r\na\r\n", "\xff\xfea\x00\r\x00\n\x00\xe9\x00"} {
		dir := t.TempDir()
		write(t, dir, "Operators.TXT", []byte(text))
		if got, err := ReadPlayers(t.Context(), dir); err != nil || !slices.Equal(got.Operators, []string{"a", "é"}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func FuzzDatabase(f *testing.F) {
	f.Add(must(os.ReadFile(filepath.Join(folderAt(f, 6, ""), PlayersFile))))
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		write(t, dir, PlayersFile, data)
		if _, err := ReadPlayers(t.Context(), dir); err != nil && !strings.Contains(err.Error(), PlayersFile) {
			t.Fatalf("no file in %q", err)
		}
	})
}

func FuzzRow(f *testing.F) {
	f.Add(make([]byte, 96), []byte{1, 0, 0, 0, 9}, []byte{0, 0, 0, 1, 0, 1}, make([]byte, 10))
	f.Fuzz(func(t *testing.T, inventory, skills, vars, equipment []byte) {
		p, _ := row{x: []byte("1"), y: []byte("2"), inventory: inventory, skills: skills, vars: vars, equipment: equipment}.player()
		if slices.ContainsFunc(p.Bag[:], func(s Stack) bool { return (s.Item == 0) != (s.Count == 0) }) {
			t.Fatalf("a slot is half empty in %v", p.Bag)
		}
	})
}

func FuzzOperators(f *testing.F) {
	f.Add([]byte("\uFEFFa\r\n b\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		names, _ := parseOperators(data, nil)
		if slices.ContainsFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, "\r\n") }) {
			t.Fatalf("got %q", names)
		}
	})
}
