package game

import "github.com/holm-engine/holm/internal/plain"

// A Value is what a variable or a saved argument holds: a whole number, text of
// up to 4,096 bytes or a truth value. The zero Value is nothing.
type Value struct{ v plain.Value }

// Int makes a whole number.
func Int(n int64) Value { return Value{plain.Int(n)} }

// Text makes text.
func Text(s string) Value { return Value{plain.Text(s)} }

// Bool makes a truth value.
func Bool(b bool) Value { return Value{plain.Bool(b)} }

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
