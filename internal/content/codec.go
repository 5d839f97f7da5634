package content

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A Codec reads TOML values into one Go type, as the tags of its fields say. Package game documents them.
type Codec struct {
	shape *Shape
	// read is given a node with no value only for a record, which then takes its defaults.
	read func(r *Reading, n node, into reflect.Value)
}

// A Vocabulary is the types of package game that codecs know.
type Vocabulary struct {
	// Names look up the types that are written as a name. Each is given its field's kind tag.
	Names map[reflect.Type]func(name, kind string, at Source) reflect.Value
	// A field of the type Origin is not read, but set to MakeOrigin of its table's spot.
	Origin     reflect.Type
	MakeOrigin func(Spot) reflect.Value
	// A slice of a Pair, a struct of a key and a value, is read like a map.
	Pair reflect.Type
}

type compiler struct {
	Vocabulary
	structs map[reflect.Type]*Codec
	// unused holds the tags of the field in hand that nothing has heeded yet.
	unused map[string]string
	err    error
}

// NewCodec returns the codec of a type. An error is a mistake in the type or its tags.
func NewCodec(t reflect.Type, v Vocabulary) (*Codec, error) {
	c := &compiler{Vocabulary: v, structs: map[reflect.Type]*Codec{}}
	codec := c.compile(t, 0)
	return codec, c.err
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// tag returns a tag of the field in hand, once.
func (c *compiler) tag(name string) string {
	defer delete(c.unused, name)
	return c.unused[name]
}

func (c *compiler) compile(t reflect.Type, depth int) *Codec {
	// Only a struct can be remembered, so this ends a type such as `type T []T`.
	const maxDepth = 16
	switch kind := t.Kind(); {
	case depth > maxDepth:
	case c.Names[t] != nil:
		return c.name(t)
	case t == reflect.TypeFor[time.Duration]():
		return c.duration()
	case kind == reflect.Bool:
		return &Codec{&Shape{Form: BoolForm}, func(_ *Reading, n node, into reflect.Value) { into.SetBool(n.boolean(into.Bool())) }}
	case reflect.Int <= kind && kind <= reflect.Uint64:
		return c.number(t)
	case kind == reflect.String:
		return c.text(strings.Fields(c.tag("oneof")), c.tag("ref"))
	case kind == reflect.Struct:
		return c.record(t)
	case kind == reflect.Pointer:
		return pointerTo(c.compile(t.Elem(), depth+1))
	case kind == reflect.Map:
		return c.table(t, t.Key(), t.Elem(), depth)
	case kind == reflect.Slice && c.isPair(t.Elem()):
		return c.table(t, t.Elem().Field(0).Type, t.Elem().Field(1).Type, depth)
	case kind == reflect.Slice, kind == reflect.Array:
		return listOf(t, c.compile(t.Elem(), depth+1))
	}
	c.fail("a definition cannot hold %v; use whole numbers, text, times, names, and lists or tables of those", t)
	return &Codec{shape: &Shape{}}
}

func (c *compiler) isPair(t reflect.Type) bool {
	generic := func(t reflect.Type) string { name, _, _ := strings.Cut(t.Name(), "["); return t.PkgPath() + "." + name }
	return generic(t) == generic(c.Pair)
}

func (c *compiler) name(t reflect.Type) *Codec {
	kind, lookUp := c.tag("kind"), c.Names[t]
	for _, k := range strings.Fields(kind) {
		if !slices.Contains(protoKinds, k) {
			c.fail("there is no kind %q; %s", k, oneOf(k, protoKinds))
		}
	}
	tables := strings.Fields(cmp.Or(kind, strings.ToLower(t.Name())))
	if slices.Equal(tables, []string{"proto"}) {
		tables = protoKinds
	}
	return &Codec{&Shape{Form: TextForm, Names: tables}, func(_ *Reading, n node, into reflect.Value) {
		if name := n.word(); name != "" {
			into.Set(lookUp(name, kind, n.at))
		}
	}}
}

func bound[T any](c *compiler, tag string, otherwise T, parse func(string) (T, error)) T {
	text := c.tag(tag)
	if text == "" {
		return otherwise
	}
	v, err := parse(text)
	if err != nil {
		c.fail("the tag %s cannot be %q; write a value of the field's type", tag, text)
	}
	return v
}

func (c *compiler) duration() *Codec {
	least, most := bound(c, "min", 0, time.ParseDuration), bound(c, "max", maxPackTime, time.ParseDuration)
	return &Codec{&Shape{Form: TimeForm}, func(_ *Reading, n node, into reflect.Value) {
		into.SetInt(int64(n.duration(max(least, time.Duration(into.Int())), least, most)))
	}}
}

func (c *compiler) number(t reflect.Type) *Codec {
	most := int64(math.MaxInt64) >> (64 - t.Bits())
	least := -most - 1
	if t.Kind() >= reflect.Uint {
		least, most = 0, most<<1&math.MaxInt64|1
	}
	parse := func(s string) (int64, error) { return strconv.ParseInt(s, 0, 64) }
	least, most = max(least, bound(c, "min", least, parse)), min(most, bound(c, "max", most, parse))
	return &Codec{&Shape{Form: NumberForm, Min: least, Max: most}, func(_ *Reading, n node, into reflect.Value) {
		// A pack goes on registering after a mistake, so it is given a number that it allows.
		v := min(max(least, 0), most)
		switch {
		case n.is(tomltree.Int) && n.value.Int < least && most >= math.MaxInt32:
			n.wrong(fmt.Sprintf("a number of at least %d", least))
		case n.is(tomltree.Int) && n.value.Int > most && least <= math.MinInt32:
			n.wrong(fmt.Sprintf("a number of at most %d", most))
		default:
			v = n.number(v, least, most)
		}
		into.Set(reflect.ValueOf(v).Convert(t))
	}}
}

func (c *compiler) text(choices []string, ref string) *Codec {
	if _, taken := engineTable(ref); taken {
		c.fail("%q is not a pack's table; use a field of its type, such as game.Proto or game.Skill", ref)
	}
	return &Codec{&Shape{Form: TextForm, OneOf: choices, Names: strings.Fields(ref)}, func(r *Reading, n node, into reflect.Value) {
		if len(choices) == 0 && ref == "" {
			into.SetString(n.text("", maxTextBytes))
			return
		}
		switch word := n.word(); {
		case word == "":
		case len(choices) > 0 && !slices.Contains(choices, word):
			n.fail("%s cannot be %q; %s", n.key, word, oneOf(word, choices))
		case ref != "" && !r.gather(ref)[word].set():
			if !r.game.Unread && len(r.problems) <= maxProblems {
				n.fail("no %s is named %q; %s", ref, word, hint(word, r.gather(ref).names(), "define ["+ref+"."+word+"] in defs/"))
			}
		default:
			into.SetString(word)
		}
	}}
}

func pointerTo(elem *Codec) *Codec {
	return &Codec{elem.shape, func(r *Reading, n node, into reflect.Value) {
		// What a default points at is shared between zones, so it is copied.
		fresh := reflect.New(into.Type().Elem())
		if !into.IsNil() {
			fresh.Elem().Set(into.Elem())
		}
		elem.read(r, n, fresh.Elem())
		into.Set(fresh)
	}}
}

func listOf(t reflect.Type, elem *Codec) *Codec {
	shape, fix := &Shape{Form: ListForm, Of: elem.shape, Max: maxPackEntries}, "a list, such as ["+elem.shape.example()+"]"
	if t.Kind() == reflect.Array {
		shape.Min, shape.Max, fix = int64(t.Len()), int64(t.Len()), fmt.Sprintf("a list of %d", t.Len())
	}
	return &Codec{shape, func(r *Reading, n node, into reflect.Value) {
		items := n.list(fix, maxPackEntries)
		if t.Kind() == reflect.Slice {
			into.Set(reflect.MakeSlice(t, len(items), len(items)))
		} else if n.is(tomltree.List) && len(items) != t.Len() {
			n.wrong(fix)
			return
		}
		for i, item := range items {
			elem.read(r, item, into.Index(i))
		}
	}}
}

// table reads a table whose keys the author chooses, into a map or a slice of pairs.
func (c *compiler) table(t, keyType, valueType reflect.Type, depth int) *Codec {
	var key *Codec
	switch {
	case c.Names[keyType] != nil:
		key = c.name(keyType)
	case keyType.Kind() == reflect.String:
		key = c.text(nil, c.tag("keys"))
	default:
		c.fail("the keys of %v must be text or names", t)
	}
	var names []string
	if key != nil {
		names = key.shape.Names
	}
	value := c.compile(valueType, depth+1)
	return &Codec{&Shape{Form: MapForm, Of: value.shape, Names: names}, func(r *Reading, n node, into reflect.Value) {
		r.know(n, nil, true)
		members := n.members()
		if len(members) > maxPackEntries {
			n.fail("%s has %d entries; keep to %d", n.key, len(members), maxPackEntries)
			return
		}
		if t.Kind() == reflect.Map {
			into.Set(reflect.MakeMap(t))
		} else {
			into.Set(reflect.MakeSlice(t, len(members), len(members)))
		}
		for i, m := range members {
			k, v := reflect.New(keyType).Elem(), reflect.New(valueType).Elem()
			key.read(r, m.child(n.key, &tomltree.Value{Text: m.key, Line: m.at.Line}), k)
			value.read(r, m, v)
			if t.Kind() == reflect.Map {
				into.SetMapIndex(k, v)
			} else {
				into.Index(i).Field(0).Set(k)
				into.Index(i).Field(1).Set(v)
			}
		}
	}}
}

// docOf adds what a field's other tags say to its doc tag.
func docOf(tag reflect.StructTag) string {
	doc := strings.TrimSuffix(tag.Get("doc"), ".")
	var parts []string
	for _, part := range [][2]string{{"", doc}, {"Names: ", cmp.Or(tag.Get("ref"), tag.Get("keys"), tag.Get("kind"))}, {"Default: ", tag.Get("default")}} {
		if part[1] != "" {
			parts = append(parts, part[0]+part[1]+".")
		}
	}
	return strings.Join(parts, " ")
}
