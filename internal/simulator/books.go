//go:build !js

package simulator

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// The books are a second copy of the save, kept by rules too simple to share the
// store's mistakes, with the past that is needed to judge what clients are told.
type books struct {
	zones map[string]progress
	rows  map[sim.ID]row
	inbox map[sim.ID]*sim.Message
	// ledger is what zones say they have made less what they have destroyed. buried went with private copies.
	ledger, buried map[string]int64

	// pasts holds every state in which each character was saved, and lain every stack that was saved on the ground.
	pasts map[sim.ID][]past
	lain  map[pile]bool
}

type progress struct{ epoch, tick uint64 }

type row struct {
	zone string
	*sim.Record
}

// A past is what a client can be shown of its character.
type past struct {
	bag  []stack
	mark int64
}

type stack struct {
	id    sim.ID
	item  string
	count int64
}

type pile struct {
	land  string
	cell  grid.Cell
	item  string
	count int64
}

func byID(a, b stack) int { return int(int64(a.id) - int64(b.id)) }

func newBooks() *books {
	return &books{
		zones: map[string]progress{}, rows: map[sim.ID]row{}, inbox: map[sim.ID]*sim.Message{},
		ledger: map[string]int64{}, buried: map[string]int64{}, pasts: map[sim.ID][]past{}, lain: map[pile]bool{},
	}
}

func (b *books) commit(ticks []*sim.Changes, counts Counts) error {
	for _, c := range ticks {
		at := b.zones[c.Zone]
		if c.Epoch != at.epoch {
			return fmt.Errorf("an earlier owner of %s committed", c.Zone)
		}
		if c.Head.Tick <= at.tick {
			continue
		}
		b.zones[c.Zone] = progress{at.epoch, c.Head.Tick}
		if err := b.enter(c, counts); err != nil {
			return fmt.Errorf("tick %d of %s %w", c.Head.Tick, c.Zone, err)
		}
	}
	return nil
}

func (b *books) enter(c *sim.Changes, counts Counts) error {
	for i := range c.Put {
		r := row{c.Zone, &c.Put[i]}
		if old, ok := b.rows[r.ID]; ok && old.zone != c.Zone {
			return fmt.Errorf("saved %s %d, which is in %s", r.Proto, r.ID, old.zone)
		}
		b.rows[r.ID] = r
		if b.remember(r.Record); r.Count > 0 && !b.lain[r.pile()] {
			b.lain[r.pile()] = true
			counts["drops"]++
		}
	}
	for _, id := range c.Delete {
		delete(b.rows, id)
	}
	for _, id := range c.Consumed {
		if b.inbox[id] == nil {
			return fmt.Errorf("consumed the message %d, which was not waiting", id)
		}
		delete(b.inbox, id)
	}
	for i, m := range c.Sent {
		if !m.Passing {
			b.inbox[m.ID] = &c.Sent[i]
		}
		if m.Traveller != nil {
			b.remember(m.Traveller)
			counts["journeys"]++
		}
	}
	for _, t := range c.Tallies {
		b.ledger[t.Proto] += t.Count
	}
	return nil
}

func (r row) pile() pile {
	land, _ := sim.MapName(r.zone)
	return pile{land, r.Cell.Cell(), r.Proto, r.Count}
}

func (b *books) remember(r *sim.Record) {
	if r.Player == nil {
		return
	}
	p := past{mark: r.Vars.Get(markVar).Int()}
	for _, held := range r.Holds {
		if held.Count > 0 && (held.Slot >= 0 || held.Worn != "") {
			p.bag = append(p.bag, stack{held.ID, held.Proto, held.Count})
		}
	}
	slices.SortFunc(p.bag, byID)
	b.pasts[r.ID] = append(b.pasts[r.ID], p)
}

func (b *books) retire(zone string, epoch uint64, counts Counts) {
	if b.zones[zone].epoch != epoch {
		return
	}
	counts["private copies ended"]++
	delete(b.zones, zone)
	for id, r := range b.rows {
		if r.zone == zone && r.Player == nil {
			walk(r.Record, func(r *sim.Record) { b.buried[r.Proto] += r.Count })
			delete(b.rows, id)
		}
	}
}

func walk(r *sim.Record, visit func(*sim.Record)) {
	visit(r)
	for i := range r.Holds {
		walk(&r.Holds[i], visit)
	}
}

// balance checks that everything is in one place, and that there is as much of it as there should be.
func (b *books) balance() error {
	places, totals := map[sim.ID]int{}, maps.Clone(b.buried)
	var twice []sim.ID
	count := func(r *sim.Record) {
		if places[r.ID]++; places[r.ID] > 1 {
			twice = append(twice, r.ID)
		}
		totals[r.Proto] += r.Count
	}
	for _, r := range b.rows {
		walk(r.Record, count)
	}
	for _, m := range b.inbox {
		if m.Traveller != nil {
			walk(m.Traveller, count)
		}
		for i := 0; m.Letter != nil && i < len(m.Letter.Stacks); i++ {
			walk(&m.Letter.Stacks[i], count)
		}
	}
	if len(twice) > 0 {
		return fmt.Errorf("the entity %d is in two places", slices.Min(twice))
	}
	for _, id := range slices.Sorted(maps.Keys(b.pasts)) {
		if places[id] == 0 {
			return fmt.Errorf("the character %d is nowhere", id)
		}
	}
	for _, item := range slices.Sorted(maps.Keys(totals)) {
		if totals[item] != b.ledger[item] {
			return fmt.Errorf("there are %d %s, and the ledger says %d", totals[item], item, b.ledger[item])
		}
	}
	totals["ore"] += 2 * totals["bar"]
	for _, item := range slices.Sorted(maps.Keys(kit)) {
		if given := kit[item] * int64(len(b.pasts)); totals[item] != given {
			return fmt.Errorf("there are %d %s, and %d were handed out", totals[item], item, given)
		}
	}
	return nil
}

func (b *books) undelivered() error {
	if len(b.inbox) == 0 {
		return nil
	}
	m := b.inbox[slices.Min(slices.Collect(maps.Keys(b.inbox)))]
	return fmt.Errorf("the message %d from %q to %q is not delivered", m.ID, m.From, m.To)
}

// compare checks that the database holds just what the books do, and writes all of it to digest.
func (b *books) compare(ctx context.Context, save *sql.DB, digest io.Writer) error {
	rows, err := save.QueryContext(ctx, `SELECT id, zone, data, FALSE FROM entities UNION ALL SELECT id, zone, data, TRUE FROM inbox ORDER BY id`)
	if err != nil {
		return err
	}
	defer rows.Close()
	found := 0
	for ; rows.Next(); found++ {
		var id sim.ID
		var zone string
		var data, want []byte
		var message bool
		if err := rows.Scan(&id, &zone, &data, &message); err != nil {
			return err
		}
		if message {
			want, err = json.Marshal(b.inbox[id])
		} else if b.rows[id].zone == zone {
			want, err = json.Marshal(b.rows[id].Record)
		}
		if err != nil {
			return err
		}
		if !bytes.Equal(data, want) {
			return fmt.Errorf("the save has %s in %q, where %q was committed", data, zone, want)
		}
		_, _ = digest.Write(data) // a hash does not fail
	}
	if want := len(b.rows) + len(b.inbox); found != want && rows.Err() == nil {
		return fmt.Errorf("the save has %d rows, and %d were committed", found, want)
	}
	return rows.Err()
}
