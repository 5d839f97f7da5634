// Package plain holds the values that content may keep in variables, timers and
// dialogues. They are immutable and mean the same after a restart or a reload.
package plain

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	KindNil Kind = iota
	KindBool
	KindInt
	KindText
)

// A Value is nothing, a truth value, a whole number or text. The zero Value is nothing.
type Value struct {
	kind Kind
	n    int64
	s    string
}

// Int makes a whole number.
func Int(n int64) Value { return Value{kind: KindInt, n: n} }

// Text makes text. Bytes that are not UTF-8 are replaced, as saving would replace them.
func Text(s string) Value { return Value{kind: KindText, s: strings.ToValidUTF8(s, "\uFFFD")} }

// Bool makes a truth value.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, n: 1}
	}
	return Value{kind: KindBool}
}

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// Int returns the number, 1 for true, and 0 for anything else.
func (v Value) Int() int64 { return v.n }

// Text returns the text, or "" for anything else.
func (v Value) Text() string { return v.s }

// Bool reports whether v is anything but nothing or false.
func (v Value) Bool() bool { return v.kind > KindBool || v.n != 0 }

// MarshalJSON writes v as the JSON value of the same kind.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case KindBool:
		return strconv.AppendBool(nil, v.Bool()), nil
	case KindInt:
		return strconv.AppendInt(nil, v.n, 10), nil
	case KindText:
		return json.Marshal(v.s)
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON is the inverse of [Value.MarshalJSON].
func (v *Value) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 'n':
		*v = Value{}
		return nil
	case 't', 'f':
		*v = Bool(data[0] == 't')
		return nil
	case '"':
		*v = Value{kind: KindText}
		return json.Unmarshal(data, &v.s)
	}
	*v = Value{kind: KindInt}
	return json.Unmarshal(data, &v.n)
}

// A Var is a named value.
type Var struct {
	Name  string `json:"name"`
	Value Value  `json:"value"`
}

// Vars is a set of variables, sorted by name. It is never changed in place.
type Vars []Var

func (vs Vars) search(name string) (int, bool) {
	return slices.BinarySearchFunc(vs, name, func(v Var, name string) int { return strings.Compare(v.Name, name) })
}

// Get returns a variable's value, which is nothing if it is not set.
func (vs Vars) Get(name string) Value {
	if i, ok := vs.search(name); ok {
		return vs[i].Value
	}
	return Value{}
}

// With returns the set with one variable changed. Setting nothing removes it.
func (vs Vars) With(name string, v Value) Vars {
	i, found := vs.search(name)
	out := append(make(Vars, 0, len(vs)+1), vs[:i]...)
	if v.kind != KindNil {
		out = append(out, Var{name, v})
	}
	if found {
		i++
	}
	return append(out, vs[i:]...)
}
