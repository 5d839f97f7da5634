package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed intro.md
var intro string

func (s *schema) manual() []byte {
	var p printer
	p.line("<!-- Generated from internal/wire/holm.schema and internal/wire/gen/intro.md. Edit those. -->\n")
	p.line("# The native protocol, version %d\n\n%s\n## Shared types", s.version, intro)
	for _, d := range s.decls {
		switch {
		case d.kind == "section":
			p.line("\n## %s", d.name)
			continue
		case d.kind == "server":
			p.line("\n### %s (%d, to the client)\n\n%s", d.name, d.op, d.doc)
		case d.message():
			p.line("\n### %s (%d, to the server)\n\n%s", d.name, d.op, d.doc)
		default:
			p.line("\n### %s\n\n%s", d.name, d.doc)
		}
		p.table(d)
	}
	return p.Bytes()
}

func (p *printer) table(d *decl) {
	if d.kind == "enum" {
		p.line("\n| Byte | Name | Meaning |\n|---|---|---|")
		for i, f := range d.fields {
			p.line("| %d | %s | %s |", i, f.name, f.doc)
		}
		return
	}
	if len(d.fields) > 0 {
		p.line("\n| Field | Type | Meaning |\n|---|---|---|")
	}
	for _, f := range d.fields {
		p.line("| `%s` | %s | %s |", f.name, f.describe(), f.doc)
	}
}

func (f field) describe() string {
	text := f.typ
	if _, ok := scalars[f.typ]; !ok {
		text = fmt.Sprintf("[%s](#%s)", f.typ, strings.ToLower(f.typ))
	}
	if f.typ == "string" {
		text = fmt.Sprintf("string of up to %d bytes", f.limits[len(f.limits)-1])
	}
	if f.list {
		text = fmt.Sprintf("list of up to %d × %s", f.limits[0], text)
	}
	return text
}
