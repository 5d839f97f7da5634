package tomltree

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Parse reads a file in UTF-8 or UTF-16, with any line ends. It goes on past a
// repeated key, but stops at bad syntax: whole is then false, and root holds
// what came before.
func Parse(data []byte) (root *Value, faults []Fault, whole bool) {
	text, fault := Clean(data)
	if fault != nil {
		return &Value{Kind: Table, Line: 1}, []Fault{*fault}, false
	}
	return parseClean(text)
}

func parseClean(text []byte) (root *Value, faults []Fault, whole bool) {
	// Text copied from a web page has no-break spaces. Only the parser can tell
	// those between words from those within text, so each costs another pass.
	for work := 0; ; work += len(text) {
		p := &parser{}
		root, err := p.parse(text)
		if err == nil {
			return root, p.faults, true
		}
		at := p.offset(err)
		rest := bytes.TrimLeft(text[at:], "\u00a0")
		if len(rest) == len(text[at:]) || work > maxRetryBytes {
			return root, append(p.faults, p.syntax(err)), false
		}
		text = slices.Concat(text[:at], bytes.Repeat([]byte(" "), len(text[at:])-len(rest)), rest)
	}
}

// maxRetryBytes bounds how much text is parsed again.
const maxRetryBytes = 8 << 20

func (p *parser) parse(text []byte) (*Value, error) {
	root := &Value{Kind: Table, Line: 1}
	end := 0
	for line := range bytes.Lines(text) {
		p.starts = append(p.starts, end)
		end += len(line)
	}
	p.toml.Reset(text)
	table := root
	for p.toml.NextExpression() {
		if e := p.toml.Expression(); e.Kind == unstable.KeyValue {
			p.assign(table, e)
		} else {
			table = p.header(root, e)
		}
	}
	return root, p.toml.Error()
}

type parser struct {
	toml unstable.Parser
	// starts holds the offset of each line.
	starts []int
	faults []Fault
}

func (p *parser) lineAt(offset int) int {
	line, _ := slices.BinarySearch(p.starts, offset+1)
	return max(line, 1)
}

func (p *parser) repeated(old *Value, line int) {
	p.faults = append(p.faults, Fault{line, fmt.Sprintf("%.64q is already set on line %d; remove or rename one", old.Key, old.Line)})
}

// descend follows all but the last part of a dotted key, and returns the table
// reached and that last part. After a fault the table is a loose one.
func (p *parser) descend(table *Value, e *unstable.Node, made origin) (parent *Value, key string, line int) {
	for parts := e.Key(); parts.Next(); {
		key, line = string(parts.Node().Data), p.lineAt(int(parts.Node().Raw.Offset))
		if parts.IsLast() {
			break
		}
		switch next := table.Get(key); {
		case next == nil:
			table = table.put(&Value{Kind: Table, Key: key, Line: line, made: made})
		case next.made == inline || made == byDottedKey && next.made == byHeader:
			p.repeated(next, line)
			table = &Value{Kind: Table}
		case next.Kind == List:
			table = next.Items[len(next.Items)-1]
		default:
			table = next
		}
	}
	return table, key, line
}

// header returns the table that a [header] or [[header]] opens.
func (p *parser) header(root *Value, e *unstable.Node) *Value {
	parent, key, line := p.descend(root, e, byLongerHeader)
	table := &Value{Kind: Table, Key: key, Line: line, made: byHeader}
	table.from, table.end = keySpan(e)
	switch old, many := parent.Get(key), e.Kind == unstable.ArrayTable; {
	case old == nil && many:
		parent.put(&Value{Kind: List, Key: key, Line: line, made: byHeader, Items: []*Value{table}})
	case old == nil:
		parent.put(table)
	case many && old.Kind == List && old.made == byHeader:
		old.Items = append(old.Items, table)
	case !many && old.made == byLongerHeader:
		old.made, old.Line, old.from, old.end = byHeader, line, table.from, table.end
		return old
	default:
		p.repeated(old, line)
	}
	return table
}

func (p *parser) assign(table *Value, e *unstable.Node) {
	parent, key, line := p.descend(table, e, byDottedKey)
	if old := parent.Get(key); old != nil {
		p.repeated(old, line)
		return
	}
	from, end := keySpan(e)
	v := p.value(e.Value(), line, skip(p.toml.Data(), end, "="))
	v.Key, v.from = key, from
	parent.put(v)
}

func keySpan(e *unstable.Node) (from, end int) {
	for parts := e.Key(); parts.Next(); {
		raw := parts.Node().Raw
		if end == 0 {
			from = int(raw.Offset)
		}
		end = int(raw.Offset + raw.Length)
	}
	return from, end
}

// skip passes over blanks, comments and some marks.
func skip(text []byte, at int, marks string) int {
	for ; at < len(text); at++ {
		if c := text[at]; c == '#' {
			at = lineEnd(text, at) - 1
		} else if c != ' ' && c != '\t' && c != '\n' && strings.IndexByte(marks, c) < 0 {
			break
		}
	}
	return at
}

// lineEnd returns where the line that holds an offset has its newline, or the text ends.
func lineEnd(text []byte, at int) int {
	if i := bytes.IndexByte(text[min(at, len(text)):], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}

// value converts a node. The parser gives a list no position, so it gets the line passed in.
func (p *parser) value(n *unstable.Node, line, start int) *Value {
	if n.Raw.Length > 0 {
		line = p.lineAt(int(n.Raw.Offset))
	}
	v := &Value{Line: line, Text: string(n.Data), from: start, start: start, end: start + int(n.Raw.Length)}
	text, inner := p.toml.Data(), start+1
	switch n.Kind {
	case unstable.String:
		if raw := p.toml.Raw(n.Raw); bytes.HasPrefix(raw, []byte(`'''`)) || bytes.HasPrefix(raw, []byte(`"""`)) {
			v.TextLine = line
			if raw[3] == '\n' {
				v.TextLine++
			}
		}
	case unstable.Integer:
		var err error
		v.Kind = Int
		if v.Int, err = strconv.ParseInt(v.Text, 0, 64); err != nil {
			p.faults = append(p.faults, Fault{line, fmt.Sprintf("the number %.64s does not fit in 64 bits; use a smaller one", v.Text)})
		}
	case unstable.Bool:
		v.Kind = Bool
	case unstable.Float:
		v.Kind = Fraction
	case unstable.Array:
		v.Kind = List
		for items := n.Children(); items.Next(); {
			item := p.value(items.Node(), line, skip(text, inner, ","))
			v.Items, inner = append(v.Items, item), item.end
		}
		v.end = skip(text, inner, ",") + 1
	case unstable.InlineTable:
		v.Kind = Table
		for members := n.Children(); members.Next(); {
			p.assign(v, members.Node())
			inner = int(members.Node().Raw.Offset + members.Node().Raw.Length)
		}
		v.end = skip(text, inner, ",") + 1
	default:
		v.Kind = Date
	}
	return v
}

// offset returns where in the text a syntax error is.
func (p *parser) offset(err error) int {
	text := p.toml.Data()
	if e, ok := errors.AsType[*unstable.ParserError](err); ok {
		// The highlight is a slice of the text, or empty at its end.
		return min(max(cap(text)-cap(e.Highlight), 0), len(text))
	}
	return 0
}

func (p *parser) syntax(err error) Fault {
	text, offset := p.toml.Data(), p.offset(err)
	line := p.lineAt(offset)
	source := ""
	if len(p.starts) > 0 {
		first, _, _ := bytes.Cut(text[p.starts[line-1]:], []byte("\n"))
		source = string(first)
	}
	complaint := err.Error()
	if r, size := utf8.DecodeRune(text[offset:]); size > 1 {
		// The parser would name the character by its first byte.
		complaint = fmt.Sprintf("unexpected %q", r)
	}
	return Fault{line, "this is not valid TOML (" + complaint + "); " + syntaxFix(source, complaint)}
}

// syntaxFix guesses the cure from the line that the parser stopped on.
func syntaxFix(line, complaint string) string {
	switch {
	case strings.HasPrefix(line, "<<<<<<<"):
		return "finish merging this file"
	case strings.HasPrefix(line, "```"):
		return "remove the lines of backquotes, which were copied from a page"
	case strings.Contains(line, `\`) && strings.Contains(line, `"`):
		return `write / in paths, and \\ for a backslash between double quotes`
	case strings.ContainsAny(line, "“”‘’"):
		return `use straight quotes, not curly ones`
	case strings.ContainsAny(line, "\u00a0\u200b\u3000\ufeff"):
		return "retype the spaces on this line: one is not an ordinary space"
	case strings.Contains(complaint, "multiline"):
		return "close the text with the three quotes that opened it"
	}
	return `write key = value, with text and unusual keys in "quotes", and every bracket closed`
}
