// Package tomltree reads a TOML file, as editors really save it, into a tree in
// which every value knows its line, and changes such a file in place. What the values mean is up to the caller.
package tomltree

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value. Fractions and dates keep only their spelling, in Text.
const (
	Text Kind = iota
	Int
	Bool
	Fraction
	Date
	List
	Table
)

// A Value is one node of the tree.
type Value struct {
	Kind Kind
	// Key is the value's name in its table.
	Key  string
	Line int

	// Text is a string's contents, or how any other single value is spelled.
	Text string
	// TextLine is the line on which the contents of a triple-quoted string begin, and otherwise 0.
	TextLine int
	Int      int64
	// Items are the members of a list or a table, in the file's order.
	Items []*Value

	index map[string]*Value
	made  origin
	// An inline value lies from start to end of the text, and its key, if it has one, begins at from.
	// A table with a header has only from and end, which enclose the header's key.
	from, start, end int
}

// An origin is how a table or list came to be, which decides what may add to it.
type origin uint8

const (
	inline origin = iota
	byHeader
	byLongerHeader
	byDottedKey
)

// indexFrom is the size from which a table is worth a map.
const indexFrom = 16

// Get returns a table's member, or nil. It may be called on nil.
func (v *Value) Get(key string) *Value {
	if v == nil || v.Kind != Table {
		return nil
	}
	if v.index != nil {
		return v.index[key]
	}
	for _, item := range v.Items {
		if item.Key == key {
			return item
		}
	}
	return nil
}

func (v *Value) put(member *Value) *Value {
	v.Items = append(v.Items, member)
	if v.index != nil {
		v.index[member.Key] = member
	} else if len(v.Items) == indexFrom {
		v.index = map[string]*Value{}
		for _, item := range v.Items {
			v.index[item.Key] = item
		}
	}
	return member
}

// A Fault is a mistake in a file: what it is, and how to fix it.
type Fault struct {
	Line    int
	Message string
}
