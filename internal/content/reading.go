package content

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/suggest"
)

// A Reading is what one set of packs has read of a game's [Extras].
type Reading struct {
	game     *Game
	problems Problems
	warnings Problems
	claims   []Claim
	// records holds the keys that packs know for each table that they read. Several may read one.
	records []*record
	known   map[*tomltree.Value]*record
	// entries holds each table of entries that has been gathered.
	entries map[string]definitions
}

type record struct {
	node
	keys []string
	// open is set if some pack takes any key.
	open bool
}

// A Claim is a pack's statement that it reads a top-level table of defs/, or adds keys to one of the engine's.
type Claim struct {
	Table string
	Shape *Shape
}

// NewReading returns a reading in which nothing has been read.
func NewReading(g *Game) *Reading {
	r := &Reading{game: g, known: map[*tomltree.Value]*record{}, entries: map[string]definitions{}}
	for _, d := range g.Extras.open {
		r.know(d.node, d.shape.names(), false)
	}
	return r
}

// Claims lists what packs have asked for.
func (r *Reading) Claims() []Claim { return r.claims }

// Problems returns the mistakes in what has been read.
func (r *Reading) Problems() Problems { return r.problems }

func (r *Reading) own(n node) node {
	n.problems = &r.problems
	return n
}

func (r *Reading) know(n node, keys []string, open bool) {
	if !n.is(tomltree.Table) {
		return
	}
	rec := r.known[n.value]
	if rec == nil {
		rec = &record{node: n}
		r.known[n.value], r.records = rec, append(r.records, rec)
	}
	rec.open = rec.open || open
	for _, key := range keys {
		if !slices.Contains(rec.keys, key) {
			rec.keys = append(rec.keys, key)
		}
	}
}

// gather returns the [kind.name] tables of every file.
func (r *Reading) gather(kind string) definitions {
	ds, done := r.entries[kind]
	if !done {
		ds = definitions{}
		for _, group := range r.game.Extras.tables {
			if group.key == kind {
				for _, n := range r.own(group).members() {
					ds.add(kind, n)
				}
			}
		}
		r.entries[kind] = ds
	}
	return ds
}

func checkTableName(name string) error {
	if _, taken := engineTable(name); taken || name == "" {
		return fmt.Errorf("a pack's table cannot be named %q, which the engine keeps for itself; choose another name", name)
	}
	return nil
}

// Table reads each [kind.name] in order of name, into what next returns.
func (r *Reading) Table(kind string, c *Codec, next func(name string, at Spot) reflect.Value) error {
	r.claims = append(r.claims, Claim{kind, &Shape{Form: MapForm, Of: c.shape}})
	ds := r.gather(kind)
	for _, name := range ds.names() {
		c.read(r, ds[name].node, next(name, Spot{ds[name].node}))
	}
	return checkTableName(kind)
}

// Settings reads the one table of that name over the defaults in into.
func (r *Reading) Settings(name string, c *Codec, into reflect.Value) error {
	r.claims = append(r.claims, Claim{name, c.shape})
	n := r.own(node{key: name, at: Source{File: "defs"}})
	for _, table := range r.game.Extras.tables {
		switch {
		case table.key != name:
		case n.set():
			r.own(table).repeats(n)
		default:
			n = r.own(table)
		}
	}
	if n.set() || c.shape.Form == RecordForm {
		c.read(r, n, into)
	}
	return checkTableName(name)
}

// Fields reads a pack's keys from each of the engine's definitions of a kind, into what next returns.
func (r *Reading) Fields(kind string, c *Codec, next func(name string, hasKeys bool) reflect.Value) error {
	if c.shape.Form != RecordForm {
		return fmt.Errorf("the keys that a pack adds to %s need a struct", indefinite(kind))
	}
	r.claims = append(r.claims, Claim{kind, &Shape{Form: MapForm, Of: c.shape}})
	keys := c.shape.names()
	for _, d := range r.game.Extras.open {
		if d.kind != kind {
			continue
		}
		n := r.own(d.node)
		r.know(n, keys, false)
		if !slices.ContainsFunc(keys, func(key string) bool { return n.get(key).set() }) {
			n.value = nil
		}
		c.read(r, n, next(n.key, n.set()))
	}
	return nil
}

// An Offer is what a pack that is not turned on would read.
type Offer struct {
	Pack    string
	Reading *Reading
}

// Unclaimed reports the tables and keys that no pack has read.
func (r *Reading) Unclaimed(offers []Offer) (problems Problems) {
	// Packs stand on one another, and the one that reads least is the one that owns a key.
	slices.SortStableFunc(offers, func(a, b Offer) int { return len(a.Reading.claims) - len(b.Reading.claims) })
	offered := func(takes func(*Reading) bool, otherwise string) string {
		if i := slices.IndexFunc(offers, func(o Offer) bool { return takes(o.Reading) }); i >= 0 {
			return fmt.Sprintf("it belongs to a pack that is off, so add %q to packs in %s", offers[i].Pack, settingsFile)
		}
		return otherwise
	}
	tables := r.tables()
	for _, n := range r.game.Extras.tables {
		if !slices.Contains(tables, n.key) {
			fix := oneOf(n.key, tables)
			if _, near := suggest.Nearest(n.key, tables); !near {
				fix = "remove it, or " + fix
			}
			problems.add(n.at, "this file has no key %.64q; %s", n.key, offered(func(o *Reading) bool { return slices.Contains(o.tables(), n.key) }, fix))
		}
	}
	for _, rec := range r.records {
		for _, m := range rec.members() {
			if !rec.takes(m.key) {
				fix := offered(func(o *Reading) bool { return o.known[rec.value].takes(m.key) }, oneOf(m.key, rec.keys))
				problems.add(m.at, "%s has no key %.64q; %s", rec.key, m.key, fix)
			}
		}
	}
	return problems
}

func (rec *record) takes(key string) bool {
	return rec != nil && (rec.open || slices.Contains(rec.keys, key))
}

func (r *Reading) tables() []string {
	tables := slices.Clone(engineTables)
	for _, c := range r.claims {
		if !slices.Contains(tables, c.Table) {
			tables = append(tables, c.Table)
		}
	}
	return tables
}

// Warn notes what looks like a mistake, but does not stop the game.
func (r *Reading) Warn(at Spot, format string, args ...any) { r.warnings.add(at.n.at, format, args...) }

// Warnings returns what packs have warned of.
func (r *Reading) Warnings() Problems { return r.warnings.Sorted() }

// A Spot is where a pack's value was written.
type Spot struct{ n node }

// Source returns the file and line.
func (s Spot) Source() Source { return s.n.at }

// Key returns the spot of a table's key or a list's index, or s itself if there is none such.
func (s Spot) Key(key string) Spot {
	if i, err := strconv.Atoi(key); err == nil && s.n.is(tomltree.List) && i >= 0 && i < len(s.n.value.Items) {
		return Spot{s.n.child(s.n.key, s.n.value.Items[i])}
	}
	return Spot{s.n.get(key)}
}

// Fail reports a problem there. On the zero Spot it does nothing, and returns false.
func (s Spot) Fail(format string, args ...any) bool {
	if s.n.problems != nil {
		s.n.fail(format, args...)
	}
	return s.n.problems != nil
}
