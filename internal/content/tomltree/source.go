package tomltree

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

// A source is a file's clean text, and all that is needed to save it as it was.
type source struct {
	text     []byte
	encoding encoding.Encoding
	// head is a byte order mark, and tail a Ctrl-Z.
	head, tail []byte
	// ends holds how each newline of the text was written, and usual how a new one is.
	ends  []string
	usual string
}

var newline = regexp.MustCompile("\r\n?|\n")

func readSource(data []byte) (*source, *Fault) {
	text, fault := Clean(data)
	if fault != nil {
		return nil, fault
	}
	s := &source{text: text, encoding: encodingOf(data), usual: "\n"}
	raw, _ := s.encoding.NewDecoder().Bytes(data) // Clean has done the same.
	s.head = raw[:len(raw)-len(bytes.TrimLeft(raw, "\uFEFF"))]
	s.tail = raw[len(bytes.TrimSuffix(raw, []byte{0x1a})):]
	if s.ends = newline.FindAllString(string(raw), -1); len(s.ends) > 0 {
		s.usual = s.ends[0]
	}
	return s, nil
}

func (s *source) bytes() ([]byte, error) {
	out := slices.Clone(s.head)
	for i, line := range bytes.Split(s.text, []byte("\n")) {
		if out = append(out, line...); i < len(s.ends) {
			out = append(out, s.ends[i]...)
		}
	}
	return s.encoding.NewEncoder().Bytes(append(out, s.tail...))
}

func (s *source) splice(from, to int, text string) {
	line, gone := bytes.Count(s.text[:from], []byte("\n")), bytes.Count(s.text[from:to], []byte("\n"))
	s.ends = slices.Replace(s.ends, line, line+gone, slices.Repeat([]string{s.usual}, strings.Count(text, "\n"))...)
	s.text = slices.Concat(s.text[:from], []byte(text), s.text[to:])
}

func (s *source) lineStart(at int) int { return bytes.LastIndexByte(s.text[:at], '\n') + 1 }

// indent returns the blanks with which the line at an offset begins.
func (s *source) indent(at int) string {
	line := s.text[s.lineStart(at):at]
	return string(line[:len(line)-len(bytes.TrimLeft(line, blanks))])
}

func (s *source) startsLine(at int) bool { return s.lineStart(at)+len(s.indent(at)) == at }

const blanks = " \t\u00a0"

// addLines puts lines after the one at an offset.
func (s *source) addLines(at int, lines string) {
	if at = lineEnd(s.text, at); at < len(s.text) {
		s.splice(at+1, at+1, lines+"\n")
	} else {
		s.splice(at, at, "\n"+lines)
	}
}

// cut removes some text and the blanks after it, and its line if that leaves nothing there.
func (s *source) cut(from, to int) {
	to = len(s.text) - len(bytes.TrimLeft(s.text[to:], blanks))
	if s.startsLine(from) && to == lineEnd(s.text, to) {
		from, to = s.lineStart(from), min(to+1, len(s.text))
	}
	s.splice(from, to, "")
}
