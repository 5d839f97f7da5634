package mapfile

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A section is a header and what is set under it, as written. The first of a file has no header.
type section struct {
	// lead is the blank lines and comments before the header.
	lead, header string
	// name is the header's key, with dots between its parts.
	name  string
	lines []statement
}

// A statement sets one key. Its text is lead, head, value and tail, in that order.
type statement struct {
	// key is the first part of a dotted one.
	key                     string
	lead, head, value, tail string
}

// outline splits text that ends in a newline into sections, and the comments after the last.
func outline(text []byte) (sections []section, rest string, err error) {
	var p unstable.Parser
	p.Reset(text)
	sections, whole := []section{{}}, string(text)
	done := 0
	endOfLine := func(at int) int { return at + bytes.IndexByte(text[at:], '\n') + 1 }
	for p.NextExpression() {
		e := p.Expression()
		var parts []string
		var last unstable.Range
		for keys := e.Key(); keys.Next(); {
			parts, last = append(parts, string(keys.Node().Data)), keys.Node().Raw
		}
		keyEnd := int(last.Offset + last.Length)
		start := bytes.LastIndexByte(text[:keyEnd], '\n') + 1
		if e.Kind != unstable.KeyValue {
			sections = append(sections, section{lead: whole[done:start], header: whole[start:endOfLine(keyEnd)], name: strings.Join(parts, ".")})
			done = endOfLine(keyEnd)
			continue
		}
		end := int(e.Raw.Offset + e.Raw.Length)
		value := end - len(strings.TrimLeft(whole[keyEnd:end], " \t="))
		s := &sections[len(sections)-1]
		s.lines = append(s.lines, statement{parts[0], whole[done:start], whole[start:value], whole[value:end], whole[end:endOfLine(end)]})
		done = endOfLine(end)
	}
	return sections, whole[done:], p.Error()
}

func newSection(header string) section {
	return section{lead: "\n", header: header + "\n", name: strings.Trim(header, "[]")}
}

func (s section) write(out *bytes.Buffer) {
	out.WriteString(s.lead)
	out.WriteString(s.header)
	for _, l := range s.lines {
		for _, part := range [...]string{l.lead, l.head, l.value, l.tail} {
			out.WriteString(part)
		}
	}
}

// set gives a key a value, or removes it if that is empty. Copies of the section stay as they were.
func (s *section) set(key, value string) {
	is := func(l statement) bool { return l.key == key }
	s.lines = slices.Clone(s.lines)
	i := slices.IndexFunc(s.lines, is)
	if i >= 0 && value != "" && !strings.Contains(s.lines[i].head, ".") {
		s.lines[i].value = value
		return
	}
	if s.lines = slices.DeleteFunc(s.lines, is); value != "" {
		s.add(tomltree.SpellKey(key), value)
		s.lines[len(s.lines)-1].key = key
	}
}

func (s *section) add(key, value string) {
	s.lines = append(slices.Clip(s.lines), statement{head: key + " = ", value: value, tail: "\n"})
}
