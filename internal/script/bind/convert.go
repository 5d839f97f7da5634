package bind

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

// Each To function takes a Lua value and what to call it in an error. Each From function is the inverse.
type (
	// To converts from Lua.
	To[T any] = func(e *Env, v lua.LValue, at string) T
	// From converts to Lua.
	From[T any] = func(e *Env, value T) lua.LValue
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// ToInt takes a whole number that T can hold.
func ToInt[T integer](e *Env, v lua.LValue, at string) T {
	n, ok := sandbox.Whole(v)
	if f, isNumber := v.(lua.LNumber); isNumber && math.Abs(float64(f)) > sandbox.MaxWhole {
		e.wrong(v, at, "a whole number below 2^53")
	} else if !ok {
		e.wrong(v, at, "a whole number")
	}
	if int64(T(n)) != n || (T(n) < 0) != (n < 0) {
		e.VM.Fail("%s cannot be %d", at, n)
	}
	return T(n)
}

// FromInt gives a number, or its digits if a number could not hold it exactly.
func FromInt[T integer](_ *Env, n T) lua.LValue {
	if math.Abs(float64(n)) > sandbox.MaxWhole {
		return lua.LString(fmt.Sprintf("%d", n))
	}
	return lua.LNumber(n)
}

// ToString takes a string or a number.
func ToString[T ~string](e *Env, v lua.LValue, at string) T {
	s, ok := sandbox.Text(v)
	if !ok {
		e.wrong(v, at, "a string")
	}
	e.VM.ChargeBytes(len(s))
	return T(s)
}

// FromString gives a string.
func FromString[T ~string](e *Env, s T) lua.LValue {
	e.VM.ChargeBytes(len(s))
	return lua.LString(s)
}

// ToBool takes true, false or nil.
func ToBool[T ~bool](e *Env, v lua.LValue, at string) T {
	if v != lua.LNil && v.Type() != lua.LTBool {
		e.wrong(v, at, "true or false")
	}
	return v == lua.LTrue
}

// FromBool gives a boolean.
func FromBool[T ~bool](_ *Env, b T) lua.LValue { return lua.LBool(b) }

// ToID takes an id's digits, or the number that Go content may have kept one as.
func ToID(e *Env, v lua.LValue, at string) game.ID {
	text, _ := sandbox.Text(v)
	n, err := strconv.ParseInt(text, 10, 64)
	if _, whole := sandbox.Whole(v); err != nil || v.Type() == lua.LTNumber && !whole {
		e.wrong(v, at, "an id, as entity:id() gives it")
	}
	return game.ID(n)
}

// FromID gives digits, since most ids are too large for a number.
func FromID(_ *Env, id game.ID) lua.LValue { return lua.LString(strconv.FormatInt(int64(id), 10)) }

// maxSeconds is a hundred years.
const maxSeconds = 100 * 365 * 24 * 3600

// ToDuration takes seconds, to the nearest millisecond, or a string such as "1m30s".
func ToDuration(e *Env, v lua.LValue, at string) time.Duration {
	switch v := v.(type) {
	case lua.LNumber:
		if v >= 0 && v <= maxSeconds {
			return time.Duration(math.Round(float64(v*1000))) * time.Millisecond
		}
	case lua.LString:
		e.VM.ChargeBytes(len(v))
		if d, err := time.ParseDuration(string(v)); err == nil && d >= 0 && d <= maxSeconds*time.Second {
			return d
		}
	}
	e.wrong(v, at, `a number of seconds from 0 to 100 years, or a time such as "1m30s"`)
	return 0
}

// FromDuration gives seconds.
func FromDuration(_ *Env, d time.Duration) lua.LValue { return lua.LNumber(d.Milliseconds()) / 1000 }

func notOneOf(name string, names []string) string {
	return fmt.Sprintf("%.40q is not one of %s; %s", name, strings.Join(names, ", "), Hint(name, names, "use one of those"))
}

// ToEnum takes the name of one of the values.
func ToEnum[T any](e *Env, v lua.LValue, at string, names []string, values []T) T {
	name := ToString[string](e, v, at)
	i := slices.Index(names, name)
	if i < 0 {
		e.stopf("%s: %s", at, notOneOf(name, names))
	}
	return values[i]
}

// FromEnum gives a value's name, or nil if it has none.
func FromEnum[T comparable](value T, names []string, values []T) lua.LValue {
	if i := slices.Index(values, value); i >= 0 {
		return lua.LString(names[i])
	}
	return lua.LNil
}

// Optional takes nil for the zero value.
func Optional[T any](e *Env, v lua.LValue, at string, to To[T]) (value T) {
	if v != lua.LNil {
		value = to(e, v, at)
	}
	return value
}

func (e *Env) table(v lua.LValue, at string) *lua.LTable {
	t, ok := v.(*lua.LTable)
	if !ok {
		e.wrong(v, at, "a table")
	}
	return t
}

// Fields takes a table that has no keys but those named.
func Fields(e *Env, v lua.LValue, at string, names ...string) *lua.LTable {
	t := e.table(v, at)
	for _, key := range e.VM.Keys(t) {
		if name, _ := sandbox.Text(key); !slices.Contains(names, name) {
			e.stopf("%s has no field %s; %s", at, e.VM.Describe(key), Hint(name, names, "it has "+strings.Join(names, ", ")))
		}
	}
	return t
}

// ToSlice takes a list.
func ToSlice[T any](e *Env, v lua.LValue, at string, to To[T]) (list []T) {
	t := e.table(v, at)
	for i, key := range e.VM.Keys(t) {
		if key != lua.LNumber(i+1) {
			e.VM.Fail("%s must be a list with no gaps, but has the key %s", at, e.VM.Describe(key))
		}
		list = append(list, to(e, t.RawGet(key), at))
	}
	return list
}

// ToArray takes a list of a fixed length.
func ToArray[T any](e *Env, v lua.LValue, at string, length int, to To[T]) []T {
	list := ToSlice(e, v, at, to)
	if len(list) != length {
		e.VM.Fail("%s must be a list of %d, not of %d", at, length, len(list))
	}
	return list
}

// FromSlice gives a list.
func FromSlice[T any](e *Env, list []T, from From[T]) lua.LValue {
	t := e.VM.NewTable(len(list), 0)
	for i, value := range list {
		t.RawSetInt(i+1, from(e, value))
	}
	return t
}

// ToMap takes a table.
func ToMap[K comparable, V any](e *Env, v lua.LValue, at string, toKey To[K], to To[V]) map[K]V {
	t, m := e.table(v, at), map[K]V{}
	for _, key := range e.VM.Keys(t) {
		m[toKey(e, key, at+": a key")] = to(e, t.RawGet(key), at+": "+e.VM.Describe(key))
	}
	return m
}

// FromMap gives a table, in the order of its keys.
func FromMap[K cmp.Ordered, V any](e *Env, m map[K]V, fromKey From[K], from From[V]) lua.LValue {
	t := e.VM.NewTable(0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		e.VM.Set(t, fromKey(e, key), from(e, m[key]))
	}
	return t
}

// Rest takes the running function's arguments from one on.
func Rest[T any](e *Env, first int, at string, to To[T]) (list []T) {
	for i := first; i <= e.VM.L.GetTop(); i++ {
		list = append(list, to(e, e.Arg(i), at))
	}
	return list
}

// Spread gives one value for each of args.
func Spread(e *Env, args game.Args) (values []lua.LValue) {
	for _, v := range args {
		values = append(values, FromValue(e, v))
	}
	return values
}

// maxDepth is how deep the tables in a value may nest, which also ends a table that holds itself.
const maxDepth = 16

// ToValue takes what can be saved.
func ToValue(e *Env, v lua.LValue, at string) game.Value {
	room := maxValueBytes
	return toValue(e, v, at, 0, &room)
}

// maxValueBytes stops a conversion early. The engine's own limit is lower, and exact.
const maxValueBytes = sandbox.MaxText

func toValue(e *Env, v lua.LValue, at string, depth int, room *int) game.Value {
	text, _ := sandbox.Text(v)
	if *room -= 1 + len(text); *room < 0 || depth > maxDepth {
		e.VM.Fail("%s is too large to be saved, or its tables nest more than %d deep", at, maxDepth)
	}
	// Each table encodes again all that is in it.
	e.VM.Charge((4 + len(text)/16) * (1 + depth))
	inner := func(e *Env, v lua.LValue, _ string) game.Value { return toValue(e, v, at, depth+1, room) }
	switch v := v.(type) {
	case *lua.LNilType:
	case lua.LBool:
		return game.Bool(bool(v))
	case lua.LNumber:
		return game.Int(ToInt[int64](e, v, at))
	case lua.LString:
		return game.Text(text)
	case *lua.LTable:
		if first, _ := v.Next(lua.LNil); first.Type() != lua.LTString {
			return game.List(ToSlice(e, v, at, inner)...)
		}
		return game.Table(ToMap(e, v, at, ToString[string], inner))
	default:
		e.VM.Fail("%s is %s, which cannot be saved; keep a number, a string, a boolean or a table of those, such as entity:id() or item:name()", at, e.VM.Describe(v))
	}
	return game.Value{}
}

// FromValue gives a fresh copy.
func FromValue(e *Env, v game.Value) lua.LValue {
	switch v.Kind() {
	case game.KindBool:
		return lua.LBool(v.Bool())
	case game.KindInt:
		return FromInt(e, v.Int())
	case game.KindText:
		return FromString(e, v.Text())
	case game.KindList:
		list := v.List()
		e.VM.Charge(10 * len(list))
		return FromSlice(e, list, FromValue)
	case game.KindTable:
		return FromMap(e, v.Table(), FromString[string], FromValue)
	}
	return lua.LNil
}
