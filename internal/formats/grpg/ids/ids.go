// Package ids links a game's names to GRPG's numbers, through the game's grpg.toml.
//
// A [Table] covers the whole game, with or without that file: what it does not list
// gets a fresh id. The same game always gives the same table, so a server agrees with
// the files that were exported from it.
package ids

import (
	"fmt"
	"math"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
)

// What GRPG has just one of, or a fixed number of, has a fixed name in an imported game.
const (
	Zone     = "world"
	Skill    = "foraging"
	BagSlots = 24
)

// WornSlots names GRPG's worn slots, in its order.
var WornSlots = [...]string{"helmet", "chest", "legs", "weapon", "ring"}

// An Entry is what GRPG knows a thing by.
type Entry struct {
	// Name is Holm's name. A texture's is that of its file in art/, without ".png".
	Name string
	ID   uint16
	// Original is GRPG's name, byte for byte.
	Original string
	// Flags are an object's. In a loaded table they agree with the game as it is now.
	Flags grpg.Flags
	// Textures are the ids that it was imported with.
	Textures []uint16
	// Action is an object's prompt, kept only if a game folder cannot spell it.
	Action string
	// Fresh says that grpg.toml does not list it.
	Fresh bool
}

// HasState reports whether an object has GRPG's STATE flag, without which it appears in no packet.
func (e Entry) HasState() bool { return e.Flags.Has(grpg.State) }

// A List holds the entries of one kind. Its zero value is empty.
type List struct {
	entries []Entry
	byName  map[string]int
	byID    map[uint16]int
	// taken also has the ids of things that left the game, which clients may still know.
	taken   map[uint16]bool
	highest uint16
}

// All returns the entries in the order of GRPG's file. The caller must not change them.
func (l *List) All() []Entry { return l.entries }

// ByName finds an entry by Holm's name.
func (l *List) ByName(name string) (Entry, bool) {
	if i, ok := l.byName[name]; ok {
		return l.entries[i], true
	}
	return Entry{}, false
}

// ByID finds an entry by GRPG's id. An object or item may have id 0, though on a map or in a bag that means none.
func (l *List) ByID(id uint16) (Entry, bool) {
	if i, ok := l.byID[id]; ok {
		return l.entries[i], true
	}
	return Entry{}, false
}

// Add appends an entry whose name and id are new to the list.
func (l *List) Add(e Entry) {
	if l.byName == nil {
		l.byName, l.byID = map[string]int{}, map[uint16]int{}
	}
	l.byName[e.Name], l.byID[e.ID] = len(l.entries), len(l.entries)
	l.entries = append(l.entries, e)
	l.take(e.ID)
}

func (l *List) take(id uint16) {
	if l.taken == nil {
		l.taken = map[uint16]bool{}
	}
	l.taken[id] = true
	l.highest = max(l.highest, id)
}

// Fresh sets aside an id that the list has never used: the next after the highest, if there is one.
func (l *List) Fresh(name string) (uint16, error) {
	id := l.highest
	for range math.MaxUint16 {
		if id = id%math.MaxUint16 + 1; !l.taken[id] {
			l.take(id)
			return id, nil
		}
	}
	return 0, fmt.Errorf("no GRPG id is left for %q: all %d of its kind are in use", name, math.MaxUint16)
}

// A Table has a list for each of GRPG's files. Once loaded, it is safe to read from many goroutines.
type Table struct {
	Textures, Tiles, Objects, NPCs, Items List
}

// Of returns the list for a kind of prototype.
func (t *Table) Of(kind catalog.Kind) *List {
	switch kind {
	case catalog.Object:
		return &t.Objects
	case catalog.Item:
		return &t.Items
	default:
		return &t.NPCs
	}
}

// fit drops what the game no longer has, and adds what it has gained.
func (t *Table) fit(game *content.Game) error {
	t.Tiles.keep(func(e *Entry) bool { return game.Tile(e.Name) != nil })
	for _, kind := range []catalog.Kind{catalog.Object, catalog.Creature, catalog.Item} {
		t.Of(kind).keep(func(e *Entry) bool {
			p := game.Proto(e.Name)
			if p == nil || p.Kind != kind {
				return false
			}
			e.Flags = flagsOf(p, e.Flags)
			return true
		})
	}
	for _, tile := range game.DefinedTiles() {
		if err := t.Tiles.ensure(tile.Name, 0); err != nil {
			return err
		}
	}
	looks := onlyLooks(game)
	for _, p := range game.Protos {
		if looks[p] {
			continue
		}
		if err := t.Of(p.Kind).ensure(p.Name, flagsOf(p, 0)); err != nil {
			return err
		}
	}
	return nil
}

func (l *List) keep(wanted func(*Entry) bool) {
	old := l.entries
	l.entries, l.byName, l.byID = nil, nil, nil
	for _, e := range old {
		if wanted(&e) {
			l.Add(e)
		}
	}
}

func (l *List) ensure(name string, flags grpg.Flags) error {
	if _, ok := l.byName[name]; ok {
		return nil
	}
	id, err := l.Fresh(name)
	if err == nil {
		l.Add(Entry{Name: name, ID: id, Original: name, Flags: flags, Fresh: true})
	}
	return err
}

// onlyLooks returns the creatures that players can be and no map places. They are not NPCs.
func onlyLooks(game *content.Game) map[*content.Proto]bool {
	looks := map[*content.Proto]bool{}
	for _, p := range game.Looks {
		looks[p] = true
	}
	for _, m := range game.Maps {
		for _, chunk := range m.Chunks {
			for _, p := range chunk.Placements {
				delete(looks, p.Proto)
			}
		}
	}
	return looks
}

// flagsOf keeps STATE and INTERACT once given, since one state or an empty prompt leaves no trace of them.
func flagsOf(p *content.Proto, had grpg.Flags) grpg.Flags {
	if p.Kind != catalog.Object {
		return 0
	}
	flags := had &^ grpg.NoCollide
	if !p.States[0].Solid {
		flags |= grpg.NoCollide
	}
	if len(p.States) > 1 {
		flags |= grpg.State
	}
	for _, s := range p.States {
		if s.Action != "" {
			flags |= grpg.Interact
		}
	}
	return flags
}
