package gcfg

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// The kinds of token that are not values.
const (
	word Kind = "word"
	mark Kind = "mark"
	end  Kind = "end"
)

type token struct {
	kind Kind
	text string
	line int
}

func (t token) is(text string) bool { return t.kind == mark && t.text == text }

// A scanner keeps its first error, and yields only the end from then on.
type scanner struct {
	data []byte
	at   int
	line int
	err  error
}

func (s *scanner) fail(line int, format string, args ...any) {
	if s.err == nil {
		s.err = Errorf(line, format, args...)
	}
}

// advance moves over n bytes and returns them. A line ends with LF, CRLF or CR.
func (s *scanner) advance(n int) string {
	start := s.at
	for ; s.at < start+n; s.at++ {
		if c := s.data[s.at]; c == '\n' || c == '\r' && !bytes.HasPrefix(s.data[s.at+1:], []byte("\n")) {
			s.line++
		}
	}
	return string(s.data[start:s.at])
}

// span returns where a run of wanted bytes ends, counted like from, from the current place.
func (s *scanner) span(from int, wanted func(byte) bool) int {
	for s.at+from < len(s.data) && wanted(s.data[s.at+from]) {
		from++
	}
	return from
}

func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

func (s *scanner) scan() token {
	s.advance(s.span(0, isSpace))
	line := s.line
	if s.err != nil || s.at == len(s.data) {
		return token{end, "", line}
	}
	switch c := s.data[s.at]; {
	case strings.IndexByte("[]{}(),=", c) >= 0:
		return token{mark, s.advance(1), line}
	case c == '"':
		return s.text()
	case c == '-' || isDigit(c):
		return s.number()
	case isLetter(c):
		text := s.advance(s.span(0, isLetter))
		switch text {
		case "true", "false":
			return token{Bool, text, line}
		case "nil":
			return token{Nil, text, line}
		}
		return token{word, text, line}
	}
	s.stray()
	return token{end, "", line}
}

func (s *scanner) stray() {
	r, size := utf8.DecodeRune(s.data[s.at:])
	fix := "remove it, or put it within double quotes"
	switch {
	case strings.ContainsRune("#/;", r):
		fix = "a manifest has no comments or semicolons, but a remark may stand in double quotes between blocks"
	case strings.ContainsRune("'“”„‘’", r):
		fix = `write text between straight double quotes (")`
	}
	s.fail(s.line, "%q cannot stand outside a string; %s", s.data[s.at:s.at+size], fix)
}

func (s *scanner) text() token {
	line := s.line
	n := s.span(1, func(c byte) bool { return c != '"' && c != 0 })
	if s.at+n == len(s.data) {
		s.fail(line, `the string that opens here is never closed; add a " here or on an earlier line`)
		return token{end, "", line}
	}
	quoted := s.advance(n + 1)
	if quoted[n] == 0 {
		s.fail(s.line, "a string holds a NUL byte; save the file as UTF-8 text")
	}
	return token{String, quoted[1:n], line}
}

func (s *scanner) number() token {
	kind, n := Integer, s.span(1, isDigit)
	if s.at+n < len(s.data) && s.data[s.at+n] == '.' {
		kind, n = Float, s.span(n+1, isDigit)
	}
	t := token{kind, s.advance(n), s.line}
	if !isDigit(t.text[n-1]) {
		s.fail(t.line, "%.40q is not a number", t.text)
	}
	return t
}
