// Package loot rolls tables of items, for corpses, chests and gathering.
package loot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
)

// mostWork is how many lines one roll may visit and stacks it may make, together.
const mostWork = 256

// Pack turns loot tables on.
var Pack = game.Pack{Name: "loot", Register: func(r *game.Registry) { From(r) }}

// A prize is one line of a table.
type prize struct {
	Item   game.Proto `kind:"item" doc:"The item to make"`
	Table  string     `ref:"loot" doc:"Another table to roll, in place of an item"`
	Count  int64      `default:"1" min:"1" max:"1000000000" doc:"How many, or how many rolls of the table"`
	UpTo   int64      `min:"1" max:"1000000000" doc:"Makes the count anything from count to this"`
	Chance int64      `min:"0" max:"100" default:"100" doc:"The percentage of rolls in which it drops"`
	OneIn  int64      `min:"1" max:"1000000000" default:"1" doc:"Makes it that many times rarer"`
	Weight int64      `min:"1" max:"1000000" default:"1" doc:"In one_of, its share of the picks"`
	At     game.Origin
}

type table struct {
	Drops []prize `doc:"Lines that are each rolled"`
	OneOf []prize `doc:"Lines of which one is picked, by weight"`
	Picks int     `default:"1" min:"1" max:"64" doc:"How many times to pick from one_of"`
}

// A Drop is an amount of an item.
type Drop struct {
	Item  game.Proto
	Count int64
}

// Rules are a game's loot tables.
type Rules struct{ tables map[string]table }

// From returns the game's loot tables, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "loot", build) }

func build(r *game.Registry) *Rules {
	l := &Rules{tables: map[string]table{}}
	entries := game.Entries[table](r, "loot")
	for _, e := range entries {
		l.tables[e.Name] = e.Value
		for i, p := range slices.Concat(e.Value.Drops, e.Value.OneOf) {
			switch hasItem := p.Item != (game.Proto{}); {
			case hasItem && p.Table != "":
				p.At.Complain("this line has both an item and a table; make it two lines")
			case !hasItem && p.Table == "" && i < len(e.Value.Drops):
				p.At.Complain("this line drops nothing; give it an item or a table")
			case p.UpTo != 0 && p.UpTo < p.Count:
				p.At.Key("up_to").Complain("up_to is below the count of %d; raise it", p.Count)
			}
		}
	}
	known := map[string]int64{}
	for _, e := range entries {
		if l.work(e.Name, known) > mostWork {
			e.Complain("the loot table %q rolls itself, or can come to over %d lines and stacks; break the loop, or lower its counts", e.Name, mostWork)
		}
	}
	return l
}

// work returns the most that a roll of a table can do, or just over the limit.
func (l *Rules) work(name string, known map[string]int64) int64 {
	if n, ok := known[name]; ok {
		return n
	}
	known[name] = mostWork + 1 // which is what a loop finds
	of := func(p prize) int64 {
		count := max(p.Count, p.UpTo)
		switch {
		case p.Table != "":
			return count * (1 + l.work(p.Table, known))
		case p.Item != game.Proto{}:
			return 1 + (count-1)/max(p.Item.Stack(), 1)
		}
		return 1
	}
	t := l.tables[name]
	var all, worst int64
	for _, p := range t.Drops {
		all += of(p)
	}
	for _, p := range t.OneOf {
		worst = max(worst, of(p))
	}
	known[name] = min(all+worst*int64(t.Picks), mostWork+1)
	return known[name]
}

// Roll makes what a table gives in an entity's bag. What does not fit waits for room.
func (l *Rules) Roll(table string, into game.Entity) error {
	drops, err := l.Draw(into.Zone(), table)
	for _, d := range drops {
		if err := into.Award(d.Item, d.Count); err != nil {
			return err
		}
	}
	return err
}

// Draw rolls a table and makes nothing. Each item is listed once.
func (l *Rules) Draw(zone game.Zone, table string) ([]Drop, error) {
	if _, ok := l.tables[table]; !ok {
		return nil, fmt.Errorf("no loot table is named %q; define [loot.%s]", table, table)
	}
	return l.draw(zone, l.tables[table], nil), nil
}

func (l *Rules) draw(z game.Zone, t table, drops []Drop) []Drop {
	for _, p := range t.Drops {
		drops = l.give(z, p, drops)
	}
	var weights int64
	for _, p := range t.OneOf {
		weights += p.Weight
	}
	for i := 0; i < t.Picks && weights > 0; i++ {
		left := z.Roll(1, weights)
		for _, p := range t.OneOf {
			if left -= p.Weight; left <= 0 {
				drops = l.give(z, p, drops)
				break
			}
		}
	}
	return drops
}

func (l *Rules) give(z game.Zone, p prize, drops []Drop) []Drop {
	if z.Roll(1, 100*p.OneIn) > p.Chance {
		return drops
	}
	count := z.Roll(p.Count, cmp.Or(p.UpTo, p.Count))
	switch i := slices.IndexFunc(drops, func(d Drop) bool { return d.Item == p.Item }); {
	case p.Table != "":
		for range count {
			drops = l.draw(z, l.tables[p.Table], drops)
		}
	case i >= 0:
		drops[i].Count += count
	case p.Item != game.Proto{}:
		drops = append(drops, Drop{p.Item, count})
	}
	return drops
}
