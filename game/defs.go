package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// An Entry is one definition of a pack's table.
type Entry[T any] struct {
	Name  string
	Value T
	Origin
}

// A Pair is a key and its value. A slice of pairs reads a table in the order
// written, so a handler may range over it, which it may not over a map.
type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

// Entries returns the [kind.name] tables of defs/, sorted by name.
//
// T is usually a struct. Each exported field is a key, and may be a whole number,
// bool, string, [time.Duration], [Proto], [Skill], [Sound], [Sprite], [Tile],
// [Place] or [Dir]; a struct; or a pointer, slice, array, map or slice of [Pair] of
// those. The keys of a map or a pair are strings or one of the named types. An
// embedded struct adds its keys, and a field of type [Origin] is told where its
// table is. A key that is left out keeps its zero value. These tags apply to the
// field, or to each of its elements:
//
//	toml:"cast_time"      its key, if not its name in lower case with _ between words; "-" skips it
//	doc:"..."             what editors show
//	required:"true"       it must be given
//	default:"2s"          its value if it is left out, as in TOML, but text needs no quotes
//	min:"0" max:"100"     the range of a number or a time; times are from 0 to a year by default
//	oneof:"self enemy"    what a string may be
//	ref:"buff"            a string names an entry of that pack table
//	keys:"stat"           so does each key of a map or of pairs
//	kind:"item creature"  what a Proto may be
//
// Mistakes are reported together after every pack has registered, as are tables
// and keys that no pack has read. Until then, a wrong value reads as a blank one.
// Several packs may read one table, each with its own T. Ask for every table even
// if the game seems not to need it, as editors learn the keys from these calls.
func Entries[T any](r *Registry, kind string) []Entry[T] {
	var entries []Entry[T]
	read[T](r, func(defs *content.Reading, c *content.Codec) error {
		return defs.Table(kind, c, func(name string, at content.Spot) reflect.Value {
			entries = append(entries, Entry[T]{Name: name, Origin: Origin{at}})
			return reflect.ValueOf(&entries[len(entries)-1].Value).Elem()
		})
	})
	return entries
}

// Settings returns defaults, changed by what the one [name] table of defs/ says. T is as for [Entries].
func Settings[T any](r *Registry, name string, defaults T) T {
	read[T](r, func(defs *content.Reading, c *content.Codec) error {
		return defs.Settings(name, c, reflect.ValueOf(&defaults).Elem())
	})
	return defaults
}

// Kinds is a set of kinds of prototype.
//
//holm:go
type Kinds uint8

// The kinds, which can be joined with |.
//
//holm:go
const (
	Objects Kinds = 1 << iota
	Items
	Creatures
)

// A Lookup holds a pack's keys of some of the engine's definitions.
type Lookup[K comparable, T any] struct {
	all   []Pair[K, T]
	index map[K]int
	// plain holds the defaults of those that have none of the keys.
	plain map[K]*T
}

// Of returns a definition's values, and whether it has any of the keys. If it has none, they are the defaults.
func (l Lookup[K, T]) Of(def K) (values T, has bool) {
	if i, ok := l.index[def]; ok {
		return l.all[i].Value, true
	}
	if plain := l.plain[def]; plain != nil {
		return *plain, false
	}
	return values, false
}

// All returns the definitions that have any of the keys, by kind and then by name.
func (l Lookup[K, T]) All() []Pair[K, T] { return l.all }

// Fields reads keys that a pack adds to the engine's objects, items or creatures.
// T is a struct, as for [Entries]. A required key is needed only beside another of T's.
func Fields[T any](r *Registry, kinds Kinds) Lookup[Proto, T] {
	var names []string
	for i, kind := range []catalog.Kind{catalog.Object, catalog.Item, catalog.Creature} {
		if kinds&(1<<i) != 0 {
			names = append(names, string(kind))
		}
	}
	return fields[T](r, names, func(name string) Proto { return Proto{r.rules().Game().Proto(name)} })
}

// SkillFields is [Fields] for skills.
func SkillFields[T any](r *Registry) Lookup[Skill, T] {
	return fields[T](r, []string{"skill"}, r.Skill)
}

func fields[T any, K comparable](r *Registry, kinds []string, named func(string) K) Lookup[K, T] {
	l := Lookup[K, T]{index: map[K]int{}, plain: map[K]*T{}}
	next := func(name string, hasKeys bool) reflect.Value {
		def := named(name)
		if !hasKeys {
			l.plain[def] = new(T)
			return reflect.ValueOf(l.plain[def]).Elem()
		}
		l.index[def], l.all = len(l.all), append(l.all, Pair[K, T]{Key: def})
		return reflect.ValueOf(&l.all[len(l.all)-1].Value).Elem()
	}
	for _, kind := range kinds {
		read[T](r, func(defs *content.Reading, c *content.Codec) error { return defs.Fields(kind, c, next) })
	}
	return l
}

// An Origin is where something is written in defs/.
//
//holm:go
type Origin struct{ spot content.Spot }

// Key returns the origin of one of a table's keys, or o if that is left out.
func (o Origin) Key(key string) Origin { return Origin{o.spot.Key(key)} }

// Index returns the origin of an element of a list, counted from 0.
func (o Origin) Index(i int) Origin { return o.Key(fmt.Sprint(i)) }

// Compare orders origins as they are written: by the names of their files, and then by line.
func (o Origin) Compare(other Origin) int {
	a, b := o.spot.Source(), other.spot.Source()
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// Complain reports an author's mistake at that line, while the pack registers.
// Say what is wrong and then, after a semicolon, the fix.
func (o Origin) Complain(format string, args ...any) {
	if !o.spot.Fail(format, args...) {
		panic("Complain on an Origin that no definition gave: " + fmt.Sprintf(format, args...))
	}
}

// Warn has holm check point out what looks like an author's mistake. The game still starts.
//
//holm:go
func (r *Registry) Warn(at Origin, format string, args ...any) {
	r.rules().Defs().Warn(at.spot, format, args...)
}

func read[T any](r *Registry, with func(*content.Reading, *content.Codec) error) {
	codec, err := content.NewCodec(reflect.TypeFor[T](), r.vocabulary())
	if err == nil {
		err = with(r.rules().Defs(), codec)
	}
	if err != nil {
		r.complain("%v", err)
	}
}

func (r *Registry) vocabulary() content.Vocabulary {
	v := content.Vocabulary{
		Names:      map[reflect.Type]func(name, kind string, at content.Source) reflect.Value{},
		Origin:     reflect.TypeFor[Origin](),
		MakeOrigin: func(at content.Spot) reflect.Value { return reflect.ValueOf(Origin{at}) },
		Pair:       reflect.TypeFor[Pair[string, int]](),
	}
	addName(r, v, r.protoOf)
	addName(r, v, func(name, _ string) Skill { return r.Skill(name) })
	addName(r, v, func(name, _ string) Sound { return r.Sound(name) })
	addName(r, v, func(name, _ string) Sprite { return r.Sprite(name) })
	addName(r, v, func(name, _ string) Tile { return r.Tile(name) })
	addName(r, v, func(name, _ string) Place { return r.Place(name) })
	addName(r, v, func(name, _ string) Dir { return r.dir(name) })
	return v
}

func addName[T any](r *Registry, v content.Vocabulary, lookUp func(name, kind string) T) {
	v.Names[reflect.TypeFor[T]()] = func(name, kind string, at content.Source) (found reflect.Value) {
		r.rules().At(at, func() { found = reflect.ValueOf(lookUp(name, kind)) })
		return found
	}
}

// protoOf returns a prototype of one of the kinds that a tag lists, or of any if it lists none.
func (r *Registry) protoOf(name, tag string) Proto {
	kinds := strings.Fields(tag)
	p := r.rules().Game().Proto(name)
	switch {
	case p != nil && slices.Contains(kinds, string(p.Kind)):
		return Proto{p}
	case len(kinds) == 0, len(kinds) > 1 && p == nil:
		return r.proto(anyKind, name)
	}
	return r.proto(catalog.Kind(strings.Join(kinds, "] or [")), name)
}

func (r *Registry) dir(name string) Dir {
	d, ok := grid.ParseDir(name)
	if !ok {
		r.complain("no direction is named %q; use up, up_right, right and so on", name)
	}
	return Dir(d)
}

// A Sprite is an icon or an effect, as defined under [sprite] in defs/. A pack's
// definitions may also spell one out, as "sheet:column,row" or the path of an image.
type Sprite struct{ s *content.Sprite }

// Name returns the name that the definition has, or "" for the zero Sprite.
func (s Sprite) Name() string {
	if s.s == nil {
		return ""
	}
	return s.s.Name
}

// Sprite returns the sprite of that name.
func (r *Registry) Sprite(name string) Sprite {
	g := r.rules().Game()
	if why, bad := g.Extras.BadSprite(name); bad {
		r.complain("%s", why)
		return Sprite{new(content.Sprite)}
	}
	return Sprite{find(r, "sprite", name, g.Sprites, func(s *content.Sprite) string { return s.Name })}
}

// Complain reports a pack's own mistake, at the line that calls it. The game does not start.
//
//holm:go
func (r *Registry) Complain(format string, args ...any) { r.complain(format, args...) }
