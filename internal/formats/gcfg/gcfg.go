// Package gcfg reads GCFG 0.2.2, the language of GRPG's manifests.
//
// Every error and every value carries its line. A byte-order mark, UTF-16 with one,
// and any kind of line ending are accepted. What the blocks mean belongs to package packer.
package gcfg

import (
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxFileSize bounds a manifest, in bytes.
	MaxFileSize = 16 << 20
	maxTokens   = 2 << 20
)

// A Kind is the type of a [Value].
type Kind string

// The kinds of value.
const (
	Integer Kind = "integer"
	Float   Kind = "decimal"
	String  Kind = "string"
	Bool    Kind = "truth value"
	Nil     Kind = "nil"
	Array   Kind = "array"
	Pair    Kind = "pair"
)

// A Value is what a key is set to.
type Value struct {
	Kind Kind
	// Text is a scalar as written, without its quotes.
	Text string
	// Items are the scalars of an array or a pair.
	Items []Value
	Line  int
}

// A Block is what stands between braces.
type Block struct {
	Name string
	// Listed says that it is an entry of a list, written [Name].
	Listed bool
	Line   int
	// Values has the last value of each key.
	Values map[string]Value
}

// A File is a whole manifest.
type File struct {
	// Values are those set outside any block.
	Values map[string]Value
	Blocks []Block
}

// Errorf returns an error that reads "LINE: ...", to follow a file's name and a colon.
func Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%d: %w", line, fmt.Errorf(format, args...))
}

// Parse reads a manifest. Its errors come from [Errorf].
func Parse(data []byte) (*File, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, Errorf(1, "%w; save the file as UTF-8", err)
	}
	p := &parser{scanner: scanner{data: data, line: 1}}
	p.take()
	f := &File{Values: map[string]Value{}}
	for p.next.kind != end {
		// Between blocks, a token that starts nothing is a remark.
		switch t := p.take(); {
		case t.is("["):
			name := p.word("a list's name")
			p.expect("]", "after the list's name")
			f.Blocks = append(f.Blocks, p.block(name, true))
		case t.kind == word && p.next.is("{"):
			f.Blocks = append(f.Blocks, p.block(t, false))
		case t.kind == word && p.next.is("="):
			p.take()
			f.Values[t.text] = p.value()
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return f, nil
}

type parser struct {
	scanner
	next   token
	tokens int
}

func (p *parser) take() token {
	if p.tokens++; p.tokens > maxTokens {
		p.fail(p.line, "the manifest has more than the limit of %d words and marks", maxTokens)
	}
	t := p.next
	p.next = p.scan()
	return t
}

// unexpected fails at the next token. Taking it first could hide this fault behind a later one.
func (p *parser) unexpected(want string) {
	found := fmt.Sprintf("%.40q", p.next.text)
	if p.next.kind == end {
		found = "the end of the file"
	}
	p.fail(p.next.line, "expected %s, but found %s", want, found)
	p.next = token{kind: end}
}

func (p *parser) expect(text, where string) {
	if !p.next.is(text) {
		p.unexpected(text + " " + where)
	}
	p.take()
}

func (p *parser) word(what string) token {
	if p.next.kind != word {
		p.unexpected(what)
	}
	return p.take()
}

func (p *parser) block(name token, listed bool) Block {
	b := Block{Name: name.text, Listed: listed, Line: name.line, Values: map[string]Value{}}
	p.expect("{", "to open the block")
	want := fmt.Sprintf("a key, or } to close the block of line %d", b.Line)
	for p.err == nil && !p.next.is("}") {
		key := p.word(want)
		p.expect("=", fmt.Sprintf("after the key %.40s (keys have only letters and _)", key.text))
		b.Values[key.text] = p.value()
	}
	p.take()
	return b
}

func (p *parser) value() Value {
	switch {
	case p.next.is("["):
		return p.array()
	case p.next.is("("):
		v := Value{Kind: Pair, Line: p.take().line, Items: []Value{p.scalar()}}
		p.expect(",", "between the two values of a pair")
		v.Items = append(v.Items, p.scalar())
		p.expect(")", "to close the pair")
		return v
	}
	return p.scalar()
}

func (p *parser) array() Value {
	v := Value{Kind: Array, Line: p.take().line}
	for p.err == nil && !p.next.is("]") {
		if len(v.Items) > 0 {
			p.expect(",", "or ] after a member of the array")
		}
		item := p.scalar()
		if len(v.Items) > 0 && item.Kind != v.Items[0].Kind {
			p.fail(item.Line, "the array mixes kinds (%s, then %s); give its members one kind", v.Items[0].Kind, item.Kind)
		}
		v.Items = append(v.Items, item)
	}
	p.take()
	return v
}

func (p *parser) scalar() Value {
	if k := p.next.kind; k == word || k == mark || k == end {
		p.unexpected("a number, true, false, nil or text in double quotes")
	}
	t := p.take()
	return Value{Kind: t.kind, Text: t.text, Line: t.line}
}
