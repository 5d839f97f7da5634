package content

import "slices"

// A Shape describes what a value in a TOML file may be. The loader takes each
// table's keys from its shape, and the JSON Schema is generated from the same.
type Shape struct {
	Form Form
	// Min and Max bound a number, or the length of a list.
	Min, Max int64
	// OneOf lists what text may be, if it is not free.
	OneOf []string
	// Names lists the tables of defs/ whose entries the text may name, or the keys of the map.
	Names []string
	// Keys are those of a record.
	Keys []Key
	// Of is what a list or a map holds.
	Of *Shape
	// Options are the shapes that an [EitherForm] allows.
	Options []*Shape
}

// A Form is the broad type of a [Shape].
type Form uint8

// The forms. A record is a table with fixed keys, and a map is one whose keys the author chooses.
const (
	TextForm Form = iota
	TimeForm
	ColorForm
	NumberForm
	BoolForm
	ListForm
	RecordForm
	MapForm
	EitherForm
)

// A Key is one key of a record.
type Key struct {
	Name  string
	Shape *Shape
	Doc   string
	// Required keys have no default.
	Required bool
}

func (s *Shape) has(name string) bool {
	return slices.ContainsFunc(s.Keys, func(k Key) bool { return k.Name == name })
}

func (s *Shape) names() []string {
	names := make([]string, len(s.Keys))
	for i, k := range s.Keys {
		names[i] = k.Name
	}
	return names
}

// example is a value that a message can show.
func (s *Shape) example() string {
	switch {
	case len(s.OneOf) > 0:
		return `"` + s.OneOf[0] + `"`
	case s.Form == NumberForm && s.Min <= 1 && s.Max >= 1:
		return "1"
	}
	return map[Form]string{
		TextForm: `"…"`, TimeForm: `"2s"`, NumberForm: "…", BoolForm: "true", ListForm: "[…]", RecordForm: "{ … }", MapForm: "{ … }",
	}[s.Form]
}
