package game

import "github.com/holm-engine/holm/internal/plain"

// A Value is what a variable or a saved argument holds: a whole number, text, a
// truth value, or a list or table of values. It may take 4,096 bytes. The zero
// Value is nothing. Values never change, and can be compared with ==.
type Value struct{ v plain.Value }

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	KindNil   = Kind(plain.KindNil)
	KindBool  = Kind(plain.KindBool)
	KindInt   = Kind(plain.KindInt)
	KindText  = Kind(plain.KindText)
	KindList  = Kind(plain.KindList)
	KindTable = Kind(plain.KindTable)
)

// Int makes a whole number.
func Int(n int64) Value { return Value{plain.Int(n)} }

// Text makes text.
func Text(s string) Value { return Value{plain.Text(s)} }

// Bool makes a truth value.
func Bool(b bool) Value { return Value{plain.Bool(b)} }

// List makes a list.
func List(values ...Value) Value { return Value{plain.List(Args(values).plain())} }

// Table makes a table with text keys.
func Table(fields map[string]Value) Value {
	inner := make(map[string]plain.Value, len(fields))
	for key, v := range fields {
		inner[key] = v.v
	}
	return Value{plain.Table(inner)}
}

// Kind returns the type of v.
func (v Value) Kind() Kind { return Kind(v.v.Kind()) }

// List returns the elements of a list, or nil for anything else.
func (v Value) List() []Value { return argsOf(v.v.List()) }

// Table returns a copy of a table's fields, which is empty for anything else.
func (v Value) Table() map[string]Value {
	fields := map[string]Value{}
	for key, inner := range v.v.Table() {
		fields[key] = Value{inner}
	}
	return fields
}

// Int returns the number, 1 for true, and 0 for anything else.
func (v Value) Int() int64 { return v.v.Int() }

// Text returns the text, or "" for anything else.
func (v Value) Text() string { return v.v.Text() }

// Bool reports whether v is anything but nothing or false.
func (v Value) Bool() bool { return v.v.Bool() }

// Args are the arguments saved with a timer, a choice or a message. There may be eight.
type Args []Value

// At returns an argument, or nothing if there are too few.
func (a Args) At(i int) Value {
	if i < 0 || i >= len(a) {
		return Value{}
	}
	return a[i]
}

func argsOf(values []plain.Value) Args {
	var args Args
	for _, v := range values {
		args = append(args, Value{v})
	}
	return args
}

func (a Args) plain() []plain.Value {
	var values []plain.Value
	for _, v := range a {
		values = append(values, v.v)
	}
	return values
}
