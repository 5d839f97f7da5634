package content

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A field is one key of a struct.
type field struct {
	Key
	index []int
	codec *Codec
	// preset is its default tag, or nil.
	preset *tomltree.Value
	// nested is set for a plain struct, whose defaults hold even if it is left out.
	nested bool
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func (c *compiler) record(t reflect.Type) *Codec {
	if known := c.structs[t]; known != nil {
		return known
	}
	var fields []field
	var origins [][]int
	var keys []string
	codec := &Codec{&Shape{Form: RecordForm}, func(r *Reading, n node, into reflect.Value) {
		if !n.want(tomltree.Table, "a table of key = value") {
			n.value = nil
		}
		r.know(n, keys, false)
		for _, index := range origins {
			into.FieldByIndex(index).Set(c.MakeOrigin(Spot{n}))
		}
		for _, f := range fields {
			f.read(r, n, into.FieldByIndex(f.index))
		}
	}}
	c.structs[t] = codec
	outer := c.unused
	defer func() { c.unused = outer }()
	var walk func(t reflect.Type, path []int)
	walk = func(t reflect.Type, path []int) {
		for f := range t.Fields() {
			f.Index = slices.Concat(path, f.Index)
			switch name := f.Tag.Get("toml"); {
			case f.Type == c.Origin && f.IsExported():
				origins = append(origins, f.Index)
			case f.Anonymous && f.Type.Kind() == reflect.Struct && name == "" && c.Names[f.Type] == nil:
				walk(f.Type, f.Index)
			case f.IsExported() && name != "-":
				fields = append(fields, c.field(t, f))
			case name != "" && name != "-":
				c.fail("%v.%s has a toml tag but is not exported; give it a capital letter", t, f.Name)
			}
		}
	}
	walk(t, nil)
	for _, f := range fields {
		if slices.Contains(keys, f.Name) {
			c.fail("%v has two fields for the key %q; rename one", t, f.Name)
		}
		keys, codec.shape.Keys = append(keys, f.Name), append(codec.shape.Keys, f.Key)
	}
	return codec
}

func (c *compiler) field(owner reflect.Type, sf reflect.StructField) field {
	earlier := c.err
	c.unused = map[string]string{}
	for _, name := range []string{"min", "max", "oneof", "ref", "keys", "kind"} {
		if text := sf.Tag.Get(name); text != "" {
			c.unused[name] = text
		}
	}
	f := field{index: sf.Index, codec: c.compile(sf.Type, 0)}
	name := cmp.Or(sf.Tag.Get("toml"), strings.ToLower(wordStart.ReplaceAllString(sf.Name, "${1}_$2")))
	f.Key = Key{Name: name, Shape: f.codec.shape, Doc: docOf(sf.Tag), Required: sf.Tag.Get("required") == "true"}
	f.nested = f.Shape.Form == RecordForm && sf.Type.Kind() == reflect.Struct
	for _, tag := range slices.Sorted(maps.Keys(c.unused)) {
		c.fail("the tag %s does nothing on %v; remove it (keys checks the keys of a map)", tag, sf.Type)
	}
	if text := sf.Tag.Get("default"); text != "" {
		f.preset = &tomltree.Value{Text: text}
		if form := f.Shape.Form; form != TextForm && form != TimeForm {
			tree, faults, _ := tomltree.Parse([]byte("v = " + text))
			if f.preset = tree.Get("v"); len(faults) > 0 {
				c.fail("the default %q is not a TOML value", text)
			}
			unplace(f.preset)
		}
	}
	if earlier == nil && c.err != nil {
		c.err = fmt.Errorf("%v.%s: %w", owner, sf.Name, c.err)
	}
	return f
}

// unplace has a default's mistakes reported at the table that takes it.
func unplace(v *tomltree.Value) {
	if v != nil {
		v.Line = 0
		for _, item := range v.Items {
			unplace(item)
		}
	}
}

func (f field) read(r *Reading, table node, into reflect.Value) {
	n := table.get(f.Name)
	if f.Required {
		table.need(f.Name, f.Shape.example())
	}
	if !n.set() && into.IsZero() {
		n.value = f.preset
	}
	if n.set() || f.nested {
		f.codec.read(r, n, into)
	}
}
