package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxPattern  = 512
	maxCaptures = 32
)

// A matcher runs a Lua pattern, and pays a step for each byte that it looks at.
type matcher struct {
	vm       *VM
	subject  string
	items    []item
	anchored bool
	captures []capture
	// start and end bound the last match.
	start, end int
}

type capture struct {
	start, end int
	// position is set for (), which captures where it stands.
	position bool
}

type itemKind uint8

const (
	itemSet itemKind = iota
	itemOpen
	itemClose
	itemEnd
	itemBalanced
	itemFrontier
	itemAgain
)

// An item is one element of a pattern.
type item struct {
	kind itemKind
	set  byteSet
	// repeat is one of *+-? after a set, or 0. pair holds the brackets of %b.
	repeat  byte
	pair    string
	capture int
}

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c/64]>>(c%64)&1 != 0 }

// with adds ranges, each given as its first and last byte.
func (s byteSet) with(ranges string) byteSet {
	for ; ranges != ""; ranges = ranges[2:] {
		for c := int(ranges[0]); c <= int(ranges[1]); c++ {
			s[c/64] |= 1 << (c % 64)
		}
	}
	return s
}

func (s byteSet) inverse() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

var classes = map[byte]string{
	'a': "azAZ", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'g': "!~", 'l': "az", 'p': "!/:@[`{~", 's': "\t\r  ", 'u': "AZ", 'w': "azAZ09", 'x': "afAF09",
}

// class returns what a percent sign and c stand for.
func class(c byte) byteSet {
	if ranges, ok := classes[c]; ok {
		return byteSet{}.with(ranges)
	}
	if ranges, ok := classes[c+'a'-'A']; ok {
		return byteSet{}.with(ranges).inverse()
	}
	return byteSet{}.with(string([]byte{c, c}))
}

func (vm *VM) newMatcher(subject, pattern string) *matcher {
	if len(pattern) > maxPattern {
		vm.Fail("a pattern may have %d bytes; to search for plain text, pass true as the fourth argument of find", maxPattern)
	}
	vm.Charge(8 + 4*len(pattern))
	m := &matcher{vm: vm, subject: subject}
	rest, anchored := strings.CutPrefix(pattern, "^")
	m.anchored = anchored
	need := func(ok bool, why string) {
		if !ok {
			vm.Fail("the pattern %.40q %s; put %% before a character that stands for itself", pattern, why)
		}
	}
	var open []int
	for rest != "" {
		var it item
		switch {
		case rest[0] == '(':
			need(len(m.captures) < maxCaptures, "has too many captures")
			it, open = item{kind: itemOpen, capture: len(m.captures)}, append(open, len(m.captures))
			m.captures, rest = append(m.captures, capture{position: strings.HasPrefix(rest, "()")}), rest[1:]
		case rest[0] == ')':
			need(len(open) > 0, "has a ) too many")
			it, open, rest = item{kind: itemClose, capture: open[len(open)-1]}, open[:len(open)-1], rest[1:]
		case rest == "$":
			it.kind, rest = itemEnd, ""
		case strings.HasPrefix(rest, "%b"):
			need(len(rest) >= 4, "lacks the two brackets of %b")
			it, rest = item{kind: itemBalanced, pair: rest[2:4]}, rest[4:]
		case strings.HasPrefix(rest, "%f["):
			it.kind = itemFrontier
			it.set, rest = parseSet(rest[2:], need)
		case len(rest) > 1 && rest[0] == '%' && rest[1] >= '1' && rest[1] <= '9':
			it, rest = item{kind: itemAgain, capture: int(rest[1] - '1')}, rest[2:]
			need(it.capture < len(m.captures), "refers to a capture that it lacks")
		default:
			if it.set, rest = parseSet(rest, need); rest != "" && strings.IndexByte("*+-?", rest[0]) >= 0 {
				it.repeat, rest = rest[0], rest[1:]
			}
		}
		m.items = append(m.items, it)
	}
	need(len(open) == 0, "lacks a )")
	return m
}

// parseSet reads the part of a pattern that matches one byte.
func parseSet(p string, need func(bool, string)) (set byteSet, rest string) {
	switch p[0] {
	case '.':
		return set.inverse(), p[1:]
	case '%':
		need(len(p) > 1, "ends with %")
		return class(p[1]), p[2:]
	case '[':
	default:
		return set.with(p[:1] + p[:1]), p[1:]
	}
	p, negated := strings.CutPrefix(p[1:], "^")
	for first := true; first || !strings.HasPrefix(p, "]"); first = false {
		need(len(p) > 1, "lacks a ]")
		switch {
		case p[0] == '%':
			for i, bits := range class(p[1]) {
				set[i] |= bits
			}
			p = p[2:]
		case len(p) > 2 && p[1] == '-' && p[2] != ']':
			set, p = set.with(p[:1]+p[2:3]), p[3:]
		default:
			set, p = set.with(p[:1]+p[:1]), p[1:]
		}
	}
	if negated {
		set = set.inverse()
	}
	return set, p[1:]
}

// search looks for the first match at or after a position.
func (m *matcher) search(from int) bool {
	for m.start = from; m.start <= len(m.subject); m.start++ {
		if matched := m.match(m.items, m.start); matched || m.anchored {
			return matched
		}
	}
	return false
}

func (m *matcher) match(items []item, at int) bool {
	m.vm.Charge(1)
	if len(items) == 0 {
		m.end = at
		return true
	}
	it, rest, s := &items[0], items[1:], m.subject
	switch it.kind {
	case itemOpen:
		m.captures[it.capture].start, m.captures[it.capture].end = at, at
		return m.match(rest, at)
	case itemClose:
		m.captures[it.capture].end = at
		return m.match(rest, at)
	case itemEnd:
		return at == len(s) && m.match(rest, at)
	case itemAgain:
		c := m.captures[it.capture]
		m.vm.ChargeBytes(c.end - c.start)
		return strings.HasPrefix(s[at:], s[c.start:c.end]) && m.match(rest, at+c.end-c.start)
	case itemFrontier:
		var before, after byte
		if at > 0 {
			before = s[at-1]
		}
		if at < len(s) {
			after = s[at]
		}
		return !it.set.has(before) && it.set.has(after) && m.match(rest, at)
	case itemBalanced:
		if at == len(s) || s[at] != it.pair[0] {
			return false
		}
		for depth, i := 1, at+1; i < len(s); i++ {
			m.vm.Charge(1)
			switch s[i] {
			case it.pair[1]:
				if depth--; depth == 0 {
					return m.match(rest, i+1)
				}
			case it.pair[0]:
				depth++
			}
		}
		return false
	}
	return m.matchSet(it, rest, at)
}

func (m *matcher) matchSet(it *item, rest []item, at int) bool {
	fits := func(i int) bool { return i < len(m.subject) && it.set.has(m.subject[i]) }
	least := at
	switch it.repeat {
	case 0:
		return fits(at) && m.match(rest, at+1)
	case '?':
		return fits(at) && m.match(rest, at+1) || m.match(rest, at)
	case '-':
		for ; !m.match(rest, at); at++ {
			if !fits(at) {
				return false
			}
		}
		return true
	case '+':
		least++
	}
	for ; fits(at); at++ {
		m.vm.Charge(1)
	}
	for ; at >= least; at-- {
		if m.match(rest, at) {
			return true
		}
	}
	return false
}

func (m *matcher) groups() (values []lua.LValue) {
	for _, c := range m.captures {
		if c.position {
			values = append(values, lua.LNumber(c.start+1))
		} else {
			values = append(values, lua.LString(m.subject[c.start:c.end]))
		}
	}
	return values
}

// results returns the captures, or the whole match if there are none.
func (m *matcher) results() []lua.LValue {
	if len(m.captures) == 0 {
		return []lua.LValue{lua.LString(m.subject[m.start:m.end])}
	}
	return m.groups()
}
