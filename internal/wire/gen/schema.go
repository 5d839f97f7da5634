package main

import (
	"fmt"
	"strconv"
	"strings"
)

type schema struct {
	version int
	decls   []*decl
}

// A decl is an enum, a struct, a message or a section heading.
type decl struct {
	kind, name, doc string
	op              int
	fields          []field
}

// A field is a member of a struct or message, or a value of an enum.
type field struct {
	name, doc, typ string
	list           bool
	// limits holds the longest list, then the longest string, where each applies.
	limits []int
}

func (d *decl) message() bool { return d.op != 0 }

func (s *schema) find(name string) *decl {
	for _, d := range s.decls {
		if d.name == name && d.kind != "section" {
			return d
		}
	}
	return nil
}

func parse(text string) (*schema, error) {
	s, doc := &schema{}, ""
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		var err error
		switch {
		case len(words) == 0 || words[0] == "#":
			continue
		case words[0] == "//":
			doc = strings.TrimSpace(doc + " " + strings.Join(words[1:], " "))
			continue
		case line[0] == '\t' && len(s.decls) > 0:
			err = s.addField(words, doc)
		default:
			err = s.addDecl(words, doc)
		}
		if err != nil {
			return nil, fmt.Errorf("holm.schema:%d: %w", i+1, err)
		}
		doc = ""
	}
	return s, nil
}

func (s *schema) addDecl(words []string, doc string) (err error) {
	d := &decl{kind: words[0], name: words[len(words)-1], doc: doc}
	switch d.kind {
	case "version":
		s.version, err = strconv.Atoi(d.name)
		return err
	case "enum", "struct", "section":
	case "client", "command", "server":
		if d.op, err = strconv.Atoi(words[min(1, len(words)-1)]); err != nil || d.op < 1 || d.op > 255 {
			return fmt.Errorf("%s needs a number from 1 to 255", d.name)
		}
		if d.kind == "command" {
			d.fields = []field{{name: "seq", typ: "uint"}}
		}
	default:
		return fmt.Errorf("unknown declaration %q", d.kind)
	}
	s.decls = append(s.decls, d)
	return nil
}

func (s *schema) addField(words []string, doc string) error {
	d, f := s.decls[len(s.decls)-1], field{name: words[0], doc: doc}
	if d.kind != "enum" {
		if len(words) < 2 {
			return fmt.Errorf("%s has no type", f.name)
		}
		f.typ, f.list = strings.CutPrefix(words[1], "[]")
		if _, ok := scalars[f.typ]; !ok && s.find(f.typ) == nil {
			return fmt.Errorf("unknown type %q", f.typ)
		}
		for _, w := range words[2:] {
			n, err := strconv.Atoi(w)
			if err != nil {
				return err
			}
			f.limits = append(f.limits, n)
		}
		want := 0
		if f.list {
			want++
		}
		if f.typ == "string" {
			want++
		}
		if len(f.limits) != want {
			return fmt.Errorf("%s needs one limit for a list and one for a string", f.name)
		}
	}
	d.fields = append(d.fields, f)
	return nil
}
