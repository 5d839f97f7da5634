//go:build !js

package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// A story makes up ticks. It uses few ids, so that the ticks of one commit often touch the same rows.
type story struct {
	*rand.Rand
	tick uint64
	next sim.ID
	// inbox holds what has been sent and not yet consumed.
	inbox []sim.Message
}

func (s *story) id() sim.ID { s.next++; return 1<<41 + s.next }

func (s *story) changes() *sim.Changes {
	s.tick++
	c := &sim.Changes{Zone: []string{"a", "b", "b@1"}[s.IntN(3)], Epoch: 1, Head: sim.Head{Tick: s.tick, Dice: s.Uint64()}}
	text := []string{"", "Zoë", `'); DROP TABLE zones; -- "{\}",`, "NULL"}[s.IntN(4)]
	for range s.IntN(3) {
		r := sim.Record{ID: sim.ID(1 + s.IntN(8)), Proto: "coin", Title: text, Count: s.Int64(), Cell: sim.Spot{s.Int32N(40) - 20, 0, 0}}
		if s.IntN(3) == 0 {
			r.Player = &sim.PlayerRecord{}
		}
		c.Put = append(c.Put, r)
		c.Tallies = append(c.Tallies, sim.Tally{Proto: []string{"coin", "gem"}[s.IntN(2)], Count: s.Int64N(1<<40) - 1<<39})
		c.Traces = append(c.Traces, sim.Trace{
			Fate: sim.Split, Item: s.id(), Other: sim.ID(s.IntN(2)) << 50, Proto: "coin", Count: 3, Cause: "use",
			Holder: sim.Party{ID: s.id(), Title: text}, By: sim.Party{ID: 4, Title: "Ada"},
		})
	}
	switch s.IntN(4) {
	case 0:
		c.Delete = []sim.ID{sim.ID(1 + s.IntN(8))}
	case 1:
		c.Retired = []sim.ID{s.id()}
	case 2:
		c.Notes = []sim.Note{{Trade: s.IntN(2) == 0, By: sim.Party{ID: 4, Title: "Ada"}, With: 5, Text: text}}
	}
	m := sim.Message{ID: s.id(), To: "a", Passing: s.IntN(5) == 0}
	if len(s.inbox) > 0 && s.IntN(2) == 0 {
		// A traveller who arrives goes straight on.
		c.Consumed, m.Traveller, s.inbox = []sim.ID{s.inbox[0].ID}, s.inbox[0].Traveller, s.inbox[1:]
	} else if s.IntN(2) == 0 {
		m.Traveller = &sim.Record{ID: s.id()}
	}
	if m.Traveller == nil {
		m.To, m.Letter = "", &sim.Parcel{Character: sim.ID(s.IntN(2))}
	}
	c.Sent, s.inbox = []sim.Message{m}, append(s.inbox[max(len(s.inbox)-3, 0):], m)
	return c
}

// contents returns all that commits write, but for the times.
func contents(t *testing.T, s *Store) (lines []string) {
	for _, query := range []string{
		`SELECT number, name, epoch, tick, head FROM zones WHERE tick > 0 ORDER BY 1`, `SELECT * FROM entities ORDER BY 1`, `SELECT * FROM inbox ORDER BY 1`,
		`SELECT * FROM ledger ORDER BY 1, 2`, `SELECT * FROM retired ORDER BY 1`,
		`SELECT line, zone, fate, item, other, proto, count, holder, held_by, cell, cause, actor, acted_by FROM history ORDER BY 1`,
		`SELECT id, log, actor, name, other, via, zone, text, outcome, words FROM logs ORDER BY 1`,
	} {
		ok(t, each(t.Context(), s.db.Read, func(rows *sql.Rows) error {
			names, _ := rows.Columns()
			values := make([]sql.NullString, len(names))
			var into []any
			for i := range values {
				into = append(into, &values[i])
			}
			err := rows.Scan(into...)
			lines = append(lines, fmt.Sprint(names, values))
			return err
		}, query))
	}
	return lines
}

func TestBothKindsOfSaveHoldTheSameAfterTheSameCommits(t *testing.T) {
	ctx := t.Context()
	file, postgres := openAt(t, dbtest.File(t), "a", "b", "b@1"), openAt(t, dbtest.Postgres(t), "a", "b", "b@1")
	s, used := &story{Rand: rand.New(rand.NewPCG(1, 2))}, map[string]bool{}
	var ticks []*sim.Changes
	for round := range 60 {
		// Some of what was saved is tried again.
		ticks = ticks[s.IntN(len(ticks)+1):]
		for range s.IntN(6) {
			c := s.changes()
			ticks = append(ticks, c)
			for field, value := range reflect.ValueOf(*c).Fields() {
				used[field.Name] = used[field.Name] || !value.IsZero()
			}
		}
		ok(t, errors.Join(file.Commit(ctx, ticks), postgres.Commit(ctx, ticks)))
		if want, got := contents(t, file), contents(t, postgres); !slices.Equal(want, got) {
			only := func(a, b []string) []string {
				return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) })
			}
			t.Fatalf("after round %d only the file has %q, and only PostgreSQL has %q", round, only(want, got), only(got, want))
		}
	}
	for name, tried := range used {
		if !tried {
			t.Errorf("no tick had any %s; save them in both kinds of save, and add them to the story", name)
		}
	}
}

func TestNodesThatRaceLoseAndDoubleNothing(t *testing.T) {
	const nodes, rounds = 4, 15
	url, ctx := dbtest.Postgres(t), t.Context()
	stores, errs, wins := make([]*Store, nodes), make([]error, nodes), make([]int64, nodes)
	var wg sync.WaitGroup
	for n := range nodes {
		d, err := (db.Serving{Shared: true}).Open(ctx, url)
		ok(t, err)
		t.Cleanup(func() { d.Close() })
		stores[n] = New(d)
	}
	for n, s := range stores {
		// Each fights for one zone, and meanwhile runs private copies that share rows of the ledger.
		round := func(i int) error {
			id := sim.ID(1<<41 + 4*(n*rounds+i))
			home, err := s.Claim(ctx, "a")
			if err != nil {
				return err
			}
			c := drop(home.Head.Tick+1, id, sim.Spot{})
			c.Epoch = home.Epoch
			if err := s.Commit(ctx, []*sim.Changes{c}); err == nil {
				wins[n]++
			} else if !errors.Is(err, world.ErrSuperseded) {
				return err
			}
			name := fmt.Sprintf("cave@%d-%d", n, i)
			cave, err := s.Claim(ctx, name)
			if err != nil {
				return err
			} else if cave.Number > nodes+1 {
				return fmt.Errorf("%s has the number %d, though a lower one is free", name, cave.Number)
			}
			c = drop(cave.Head.Tick+1, id+1, sim.Spot{})
			c.Zone, c.Epoch = name, cave.Epoch
			c.Put, c.Tallies = append(c.Put, sim.Record{ID: id + 2, Proto: "gem", Count: 1}), append(c.Tallies, sim.Tally{Proto: "gem", Count: 1})
			if n%2 == 0 {
				slices.Reverse(c.Tallies)
			}
			return errors.Join(s.Commit(ctx, []*sim.Changes{c}), s.Retire(ctx, name, cave.Epoch))
		}
		wg.Go(func() {
			for i := 0; i < rounds && errs[n] == nil; i++ {
				errs[n] = round(i)
			}
		})
	}
	wg.Wait()
	ok(t, errors.Join(errs...))
	report, err := stores[0].Audit(ctx)
	ok(t, err)
	const caves = nodes * rounds
	won := 5 * (wins[0] + wins[1] + wins[2] + wins[3])
	if want := []Total{{"coin", 5*caves + won, 5 * caves, won}, {"gem", caves, caves, 0}}; report.FaultCount > 0 || !slices.Equal(report.Totals, want) {
		t.Errorf("the audit gave %+v, want %v", report, want)
	}
}

// BenchmarkCommit saves ticks of several sizes. The file is synced and this PostgreSQL is not, so it compares all but the disk's part.
func BenchmarkCommit(b *testing.B) {
	for _, kind := range []string{"file", "postgres"} {
		save := dbtest.File
		if kind == "postgres" {
			save = dbtest.Postgres
		}
		s, tick := openAt(b, save(b), "a"), uint64(0)
		for _, rows := range []int{1, 100} {
			b.Run(fmt.Sprintf("%s/rows=%d", kind, rows), func(b *testing.B) {
				for b.Loop() {
					tick++
					c := drop(tick, 1, sim.Spot{})
					for i := 1; i < rows; i++ {
						c.Put = append(c.Put, sim.Record{ID: sim.ID(2 + (int(tick)*rows+i)%5000), Proto: "rat"})
					}
					ok(b, s.Commit(b.Context(), []*sim.Changes{c}))
				}
			})
		}
	}
}
