package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openString() {
	// A change of case can make text half as long again.
	mapped := func(f func(string) string) lua.LGFunction {
		return func(*lua.LState) int {
			vm.Charge(len(vm.text(1)) / 4)
			return vm.push(vm.join([]string{f(vm.text(1))}, ""))
		}
	}
	library := vm.library("string", []function{
		{"byte", func(l *lua.LState) int {
			from := vm.optWhole(2, 1)
			s := slice(vm.text(1), from, vm.optWhole(3, from))
			if len(s) > maxUnpacked {
				vm.Fail("string.byte gives at most %d values", maxUnpacked)
			}
			vm.Charge(len(s))
			for i := range len(s) {
				l.Push(lua.LNumber(s[i]))
			}
			return len(s)
		}},
		{"char", func(l *lua.LState) int {
			b := make([]byte, l.GetTop())
			for i := range b {
				n := vm.whole(i + 1)
				if b[i] = byte(n); n < 0 || n > 255 {
					l.ArgError(i+1, "a byte is from 0 to 255")
				}
			}
			return vm.push(vm.join([]string{string(b)}, ""))
		}},
		{"find", func(*lua.LState) int { return vm.find(true) }},
		{"format", vm.format},
		{"gmatch", vm.gmatch},
		{"gsub", vm.gsub},
		{"len", func(*lua.LState) int { return vm.number(float64(len(vm.text(1)))) }},
		{"lower", mapped(strings.ToLower)},
		{"match", func(*lua.LState) int { return vm.find(false) }},
		{"rep", func(*lua.LState) int {
			s, n := vm.text(1), min(max(vm.whole(2), 0), MaxText+1)
			vm.reserve(len(s) * n)
			return vm.push(lua.LString(strings.Repeat(s, n)))
		}},
		{"reverse", mapped(func(s string) string {
			b := []byte(s)
			slices.Reverse(b)
			return string(b)
		})},
		{"sub", func(*lua.LState) int {
			return vm.push(lua.LString(slice(vm.text(1), vm.optWhole(2, 1), vm.optWhole(3, -1))))
		}},
		{"upper", mapped(strings.ToUpper)},
	})
	meta := vm.L.CreateTable(0, 6)
	meta.RawSetString("__index", library)
	// The interpreter would read a string as a number free of charge, however long it is.
	vm.define(meta, []function{
		{"__add", vm.arithmetic("+", "__add", func(a, b float64) float64 { return a + b })},
		{"__sub", vm.arithmetic("-", "__sub", func(a, b float64) float64 { return a - b })},
		{"__mul", vm.arithmetic("*", "__mul", func(a, b float64) float64 { return a * b })},
		{"__div", vm.arithmetic("/", "__div", func(a, b float64) float64 { return a / b })},
		{"__unm", func(*lua.LState) int { return vm.number(-vm.float(1)) }},
	})
	vm.L.SetMetatable(lua.LString(""), meta)
}

// slice is string.sub: positions count from 1, or from the end if negative, and both are included.
func slice(s string, from, to int) string {
	if from < 0 {
		from += len(s) + 1
	}
	if to < 0 {
		to += len(s) + 1
	}
	if from, to = max(from, 1), min(to, len(s)); from > to {
		return ""
	}
	return s[from-1 : to]
}

var verbPattern = regexp.MustCompile(`^%[-+ #0]{0,5}\d{0,2}(\.\d{0,2})?[cdiouxXeEfgGqs%]`)

func (vm *VM) format(l *lua.LState) int {
	rest, arg := vm.text(1), 1
	var parts []string
	for {
		i := strings.IndexByte(rest, '%')
		if i < 0 {
			return vm.push(vm.join(append(parts, rest), ""))
		}
		verb := verbPattern.FindString(rest[i:min(i+16, len(rest))])
		if verb == "" {
			vm.Fail("string.format does not know %.8q; write %%%% for a percent sign, and keep widths under 100", rest[i:])
		}
		part := "%"
		if !strings.HasSuffix(verb, "%") {
			if arg++; arg > l.GetTop() {
				vm.Fail("string.format has no value for %s", verb)
			}
			part = vm.formatOne(verb[:len(verb)-1], verb[len(verb)-1], arg)
		}
		vm.Charge(10 + len(part)/4)
		parts, rest = append(parts, rest[:i], part), rest[i+len(verb):]
	}
}

func (vm *VM) formatOne(flags string, letter byte, arg int) string {
	switch letter {
	case 's':
		return fmt.Sprintf(flags+"s", vm.toString(vm.L.Get(arg)))
	case 'q':
		return strconv.Quote(vm.text(arg))
	case 'c':
		return string([]byte{byte(vm.whole(arg))})
	case 'g', 'G':
		if !strings.Contains(flags, ".") {
			flags += ".6"
		}
		fallthrough
	case 'e', 'E', 'f':
		return fmt.Sprintf(flags+string(rune(letter)), vm.float(arg))
	case 'i', 'u':
		letter = 'd'
	}
	n, ok := Whole(lua.LNumber(math.Trunc(vm.float(arg))))
	if !ok {
		vm.L.ArgError(arg, vm.Describe(vm.L.Get(arg))+" is too large to be a whole number")
	}
	return fmt.Sprintf(flags+string(rune(letter)), n)
}

// find is string.find if positions is set, and otherwise string.match.
func (vm *VM) find(positions bool) int {
	subject, pattern, from := vm.text(1), vm.text(2), vm.optWhole(3, 1)
	if from < 0 {
		from += len(subject) + 1
	}
	if from = max(from, 1) - 1; from > len(subject) {
		return vm.push(lua.LNil)
	}
	if positions && lua.LVAsBool(vm.L.Get(4)) {
		vm.ChargeBytes(len(subject) - from + len(pattern))
		if i := strings.Index(subject[from:], pattern); i >= 0 {
			return vm.push(lua.LNumber(from+i+1), lua.LNumber(from+i+len(pattern)))
		}
		return vm.push(lua.LNil)
	}
	m := vm.newMatcher(subject, pattern)
	switch {
	case !m.search(from):
		return vm.push(lua.LNil)
	case positions:
		return vm.push(lua.LNumber(m.start+1), lua.LNumber(m.end)) + vm.push(m.groups()...)
	}
	return vm.push(m.results()...)
}

func (vm *VM) gmatch(*lua.LState) int {
	m, from := vm.newMatcher(vm.text(1), vm.text(2)), 0
	return vm.push(vm.iterator(func(*lua.LState) int {
		if !m.search(from) {
			return vm.push(lua.LNil)
		}
		from = max(m.end, m.start+1)
		return vm.push(m.results()...)
	}))
}

func (vm *VM) gsub(l *lua.LState) int {
	m, with := vm.newMatcher(vm.text(1), vm.text(2)), l.Get(3)
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	var parts []string
	count, copied := 0, 0
	for from, most := 0, vm.optWhole(4, math.MaxInt32); count < most && m.search(from); from = max(m.end, m.start+1) {
		vm.Charge(4)
		parts = append(append(parts, m.subject[copied:m.start]), vm.replacement(m, with)...)
		if count, copied = count+1, m.end; m.anchored {
			break
		}
	}
	return vm.push(vm.join(append(parts, m.subject[copied:]), ""), lua.LNumber(count))
}

func (vm *VM) replacement(m *matcher, with lua.LValue) (parts []string) {
	whole, results := m.subject[m.start:m.end], m.results()
	if template, ok := Text(with); ok {
		for {
			vm.Charge(3)
			before, after, found := strings.Cut(template, "%")
			vm.ChargeBytes(len(before))
			if parts = append(parts, before); !found || after == "" {
				return parts
			}
			part := after[:1]
			switch n := int(after[0]) - '0'; {
			case n == 0:
				part = whole
			case n > 0 && n <= min(len(results), 9):
				part, _ = Text(results[n-1])
			case n > 0 && n <= 9:
				vm.Fail("the pattern has no capture %%%d", n)
			}
			parts, template = append(parts, part), after[1:]
		}
	}
	var v lua.LValue
	if with.Type() == lua.LTTable {
		v = vm.L.GetTable(with, results[0])
	} else {
		v = vm.Call(with, 1, results...)[0]
	}
	part, ok := Text(v)
	if lua.LVIsFalse(v) {
		part = whole
	} else if !ok {
		vm.Fail("string.gsub cannot put %s into a string", vm.Describe(v))
	}
	return []string{part}
}
