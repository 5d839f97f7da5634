package main

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"
)

// scalars gives each built-in type's Go type and the name of its codec functions.
var scalars = map[string]struct{ goType, codec string }{
	"uint":   {"uint32", "Uint"},
	"uint64": {"uint64", "Uint64"},
	"int64":  {"int64", "Int64"},
	"bool":   {"bool", "Bool"},
	"string": {"string", "String"},
	"dir":    {"grid.Dir", "Dir"},
	"cell":   {"grid.Cell", "Cell"},
	"chunk":  {"grid.Chunk", "Chunk"},
	"point":  {"flight.Point", "Point"},
	"path":   {"flight.Path", "Path"},
}

type printer struct{ bytes.Buffer }

func (p *printer) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *printer) comment(doc string) {
	if doc != "" {
		p.line("// %s", doc)
	}
}

func (f field) goName() string {
	if f.name == "id" || f.name == "xp" {
		return strings.ToUpper(f.name)
	}
	return strings.ToUpper(f.name[:1]) + f.name[1:]
}

func (f field) elemType() string {
	if s, ok := scalars[f.typ]; ok {
		return s.goType
	}
	return f.typ
}

func (s *schema) code() ([]byte, error) {
	var p printer
	p.line("// Code generated from holm.schema; DO NOT EDIT.\n\npackage wire\n")
	p.line("import (\n\"github.com/holm-engine/holm/internal/flight\"\n\"github.com/holm-engine/holm/internal/grid\"\n)\n")
	p.line("// Version is the protocol's version.\nconst Version = %d\n", s.version)
	for _, d := range s.decls {
		switch d.kind {
		case "section":
		case "enum":
			p.enum(d)
		default:
			p.record(s, d)
		}
	}
	p.decoder(s, "Client", func(d *decl) bool { return d.kind != "server" })
	p.decoder(s, "Server", func(d *decl) bool { return d.kind == "server" })
	return format.Source(p.Bytes())
}

func (p *printer) enum(d *decl) {
	p.line("// %s: %s\ntype %s uint8\n\nconst (", d.name, d.doc, d.name)
	for i, f := range d.fields {
		p.comment(f.doc)
		p.line("%s%s %s = %d", d.name, f.name, d.name, i)
	}
	p.line(")\n")
}

func (p *printer) record(s *schema, d *decl) {
	p.line("// %s: %s\ntype %s struct {", d.name, d.doc, d.name)
	for _, f := range d.fields {
		p.comment(f.doc)
		if f.list {
			p.line("%s []%s", f.goName(), f.elemType())
		} else {
			p.line("%s %s", f.goName(), f.elemType())
		}
	}
	p.line("}\n")

	if d.message() {
		p.line("// Append adds the message to b, with its length.\nfunc (m %s) Append(b []byte) []byte {", d.name)
		p.line("start := len(b)\nb = append(b, 0, %d)", d.op)
	} else {
		p.line("func (m %s) append(b []byte) []byte {", d.name)
	}
	for _, f := range d.fields {
		if v := "m." + f.goName(); f.list {
			p.line("b = appendUint(b, uint32(len(%s)))\nfor _, v := range %[1]s {\nb = %s\n}", v, s.write(f, "v"))
		} else {
			p.line("b = %s", s.write(f, v))
		}
	}
	if d.message() {
		p.line("return seal(b, start)\n}\n")
	} else {
		p.line("return b\n}\n")
	}

	p.line("func (r *reader) read%s() (m %[1]s) {", d.name)
	for _, f := range d.fields {
		if v := "m." + f.goName(); f.list {
			p.line("for n := r.readCount(%d); n > 0 && r.err == nil; n-- {\n%s = append(%[2]s, %s)\n}", f.limits[0], v, s.read(f))
		} else {
			p.line("%s = %s", v, s.read(f))
		}
	}
	p.line("return m\n}\n")

	if d.kind == "command" {
		p.line("// Sequence returns the command's number.\nfunc (m %s) Sequence() uint32 { return m.Seq }\n", d.name)
		p.line("// Numbered returns a copy with the given number.\nfunc (m %s) Numbered(seq uint32) Command { m.Seq = seq; return m }\n", d.name)
	}
}

func (s *schema) write(f field, value string) string {
	if t, ok := scalars[f.typ]; ok {
		return fmt.Sprintf("append%s(b, %s)", t.codec, value)
	}
	if s.find(f.typ).kind == "enum" {
		return fmt.Sprintf("append(b, byte(%s))", value)
	}
	return value + ".append(b)"
}

func (s *schema) read(f field) string {
	if f.typ == "string" {
		return fmt.Sprintf("r.readString(%d)", f.limits[len(f.limits)-1])
	}
	if t, ok := scalars[f.typ]; ok {
		return fmt.Sprintf("r.read%s()", t.codec)
	}
	if d := s.find(f.typ); d.kind == "enum" {
		return fmt.Sprintf("%s(r.readEnum(%d))", f.typ, len(d.fields))
	}
	return fmt.Sprintf("r.read%s()", f.typ)
}

func (p *printer) decoder(s *schema, side string, sends func(*decl) bool) {
	p.line("func (r *reader) readFrom%s(op byte) Message {\nswitch op {", side)
	for _, d := range s.decls {
		if d.message() && sends(d) {
			p.line("case %d:\nreturn r.read%s()", d.op, d.name)
		}
	}
	p.line("}\nreturn nil\n}\n")
}
