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
	KindList
	KindTable
)

// A Value is nothing, a truth value, a whole number, text, or a list or table of
// values. The zero Value is nothing. A list or table is kept as its canonical JSON,
// so that every Value is immutable and can be compared with ==.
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

// List makes a list.
func List(values []Value) Value { return compound(KindList, append([]Value{}, values...)) }

// Table makes a table with text keys. Keys whose value is nothing are left out.
func Table(fields map[string]Value) Value {
	kept := map[string]Value{}
	for key, v := range fields {
		if v.kind != KindNil {
			kept[Text(key).s] = v
		}
	}
	return compound(KindTable, kept)
}

func compound[T []Value | map[string]Value](kind Kind, parts T) Value {
	data, _ := json.Marshal(parts) // values always encode, and keys come out sorted
	return Value{kind: kind, s: string(data)}
}

// List returns the elements of a list, or nil for anything else.
func (v Value) List() (values []Value) {
	if v.kind == KindList {
		_ = json.Unmarshal([]byte(v.s), &values) // it was made by encoding them
	}
	return values
}

// Table returns the fields of a table, or nil for anything else.
func (v Value) Table() (fields map[string]Value) {
	if v.kind == KindTable {
		_ = json.Unmarshal([]byte(v.s), &fields) // it was made by encoding them
	}
	return fields
}

// Size returns how many bytes text, a list or a table takes.
func (v Value) Size() int { return len(v.s) }

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// Int returns the number, 1 for true, and 0 for anything else.
func (v Value) Int() int64 { return v.n }

// Text returns the text, or "" for anything else.
func (v Value) Text() string {
	if v.kind != KindText {
		return ""
	}
	return v.s
}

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
	case KindList, KindTable:
		return []byte(v.s), nil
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
	case '[':
		var values []Value
		err := json.Unmarshal(data, &values)
		*v = List(values)
		return err
	case '{':
		var fields map[string]Value
		err := json.Unmarshal(data, &fields)
		*v = Table(fields)
		return err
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
