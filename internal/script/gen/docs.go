package main

import (
	"fmt"
	"go/types"
	"regexp"
	"strings"
)

// marker ends the part of a page that people write.
const marker = "<!-- The rest is made from the Go source by go generate ./internal/script. -->"

// luaType returns a type as LuaLS writes it. given is set for what a script hands to Go.
func (m *model) luaType(t types.Type, given bool) string {
	shape := m.shape(t)
	switch u := t.Underlying(); {
	case shape == shapeNative:
		if name := natives[types.Unalias(t).String()]; given || name != "Duration" {
			return name
		}
		return "number"
	case shape == shapeInt:
		return "integer"
	case shape == shapeString:
		return "string"
	case shape == shapeBool:
		return "boolean"
	case shape == shapeHandle && given && m.nameable[m.className(t)]:
		return m.className(t) + "|string"
	case shape == shapeStruct && named(t).TypeArgs().Len() > 0:
		var fields []string
		for _, f := range m.fields(t) {
			fields = append(fields, luaName(f.Name())+": "+m.luaType(f.Type(), given))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case named(t) != nil && !isGame(t, "Args"):
		if shape == shapeNone {
			return "any"
		}
		return m.className(t)
	case shape == shapeSlice || shape == shapeArray:
		elem := m.luaType(u.(interface{ Elem() types.Type }).Elem(), given)
		if strings.ContainsAny(elem, "|(") {
			elem = "(" + elem + ")"
		}
		return elem + "[]"
	case shape == shapeMap:
		return "table<" + m.luaType(u.(*types.Map).Key(), given) + ", " + m.luaType(u.(*types.Map).Elem(), given) + ">"
	case shape == shapeFunc:
		s := signatureOf(t)
		text := "fun(" + strings.Join(m.params(&function{signature: s}, false, ": "), ", ") + ")"
		if len(s.results) > 0 {
			s.fails = false
			text += ": " + strings.Join(m.returns(s, true), ", ")
		}
		return text
	}
	return "any"
}

// params returns each parameter's name and type, with a separator between.
func (m *model) params(f *function, given bool, separator string) (all []string) {
	for i, p := range f.params {
		name, t := m.label(f.signature, i), p.Type()
		if f.isRest(i) {
			name, t = "...", t.Underlying().(*types.Slice).Elem()
		} else if f.optional(i) {
			name += "?"
		}
		all = append(all, name+separator+m.luaType(t, given))
	}
	return all
}

func (m *model) returns(s signature, given bool) (all []string) {
	if s.spreads() {
		return []string{"Value ..."}
	}
	for _, r := range s.results {
		if all = append(all, m.luaType(r.Type(), given)); s.found || s.fails {
			all[len(all)-1] += "?"
		}
	}
	if s.fails && len(all) == 0 {
		all = append(all, "boolean ok")
	}
	if s.fails {
		all = append(all, "string? refusal")
	}
	return all
}

var (
	docLink   = regexp.MustCompile(`\[\*?(?:[a-z]+\.)?(?:(\w+)\.)?([A-Z]\w*)\]`)
	zeroValue = regexp.MustCompile(`[Tt]he zero [A-Z]\w*`)
	goWord    = regexp.MustCompile(`[a-z,;] [A-Z]\w+`)
)

// prose puts a Go comment in a script's words. If it starts with name, that is dropped.
func (m *model) prose(s *source, name, text string) string {
	if rest, ok := strings.CutPrefix(text, name+" "); ok {
		if rest = strings.TrimPrefix(strings.TrimPrefix(rest, "is "), "are "); strings.HasPrefix(rest, "and ") {
			rest = text
		} else if strings.HasPrefix(text, name+" is ") && rest[0] < 'a' {
			rest = "Like " + rest
		}
		text = strings.ToUpper(rest[:1]) + rest[1:]
	}
	text = zeroValue.ReplaceAllString(text, "nil")
	text = docLink.ReplaceAllStringFunc(text, func(link string) string {
		parts := docLink.FindStringSubmatch(link)
		switch owner, member := parts[1], parts[2]; {
		case owner == "Registry":
			return "`holm." + luaName(member) + "`"
		case s.from != nil && owner == s.from.Obj().Name():
			return "`" + s.table() + "." + luaName(member) + "`"
		case owner != "":
			return "`" + snake(owner) + ":" + luaName(member) + "`"
		case member == "Registry":
			return "lookups in `holm`"
		default:
			return member
		}
	})
	return goWord.ReplaceAllStringFunc(text, func(words string) string {
		word := words[2:]
		if _, isType := s.types.Scope().Lookup(word).(*types.TypeName); !isType {
			for _, name := range s.names {
				if strings.HasSuffix(name, "."+word) {
					return words[:2] + "`" + luaName(word) + "`"
				}
			}
		}
		return words
	})
}

func (m *model) about(s *source, f *function) string {
	text := m.prose(s, f.object.Name(), f.doc)
	for i, p := range f.params {
		if label := m.label(f.signature, i); len(p.Name()) == 1 && p.Name() != "a" && label != p.Name() {
			text = regexp.MustCompile(`( )`+p.Name()+`([ ,.;])`).ReplaceAllString(text, "$1`"+label+"`$2")
		}
	}
	if f.loadOnly {
		text += " Only while loading."
	}
	return strings.TrimSpace(text)
}

func (m *model) aboutField(s *source, t *types.Named, field *types.Var) string {
	return m.prose(s, field.Name(), s.notes[t.Obj().Name()+"."+field.Name()].text)
}

// definition returns what a type that is neither a handle nor a struct stands for.
func (m *model) definition(t *types.Named) string {
	if m.shape(t) == shapeEnum {
		return `"` + strings.Join(m.words(t), `"|"`) + `"`
	}
	return m.luaType(t.Underlying(), true)
}

// preamble describes what is written by hand.
const preamble = `---@meta
-- Holm's API, for editors with the Lua language server. It is generated, and never runs.

---What a variable or a saved argument holds: a whole number, a string, a boolean, or a table of those.
---@alias Value any

---Names an entity for good.
---@alias ID string

---Seconds, or a time such as "1m30s".
---@alias Duration number|string

holm = {}

---The functions that the game's own Go packs offer.
---@type table<string, function>
holm.go = {}

---Ends the handler, undoes all that it did, and tells its player why.
---@param reason? string
function holm.refuse(reason) end

---Adds a test, which gets a world of its own. Only in tests/.
---@param name string
---@param test fun(world: World)
function holm.test(name, test) end
`

func (m *model) annotations(packages []*source) []byte {
	var b strings.Builder
	b.WriteString(preamble)
	declare := func(s *source, prefix string, f *function) {
		fmt.Fprintf(&b, "\n---%s\n", m.about(s, f))
		var names []string
		for _, p := range m.params(f, true, " ") {
			names = append(names, strings.TrimSuffix(strings.Fields(p)[0], "?"))
			fmt.Fprintf(&b, "---@param %s\n", p)
		}
		for _, r := range m.returns(f.signature, false) {
			fmt.Fprintf(&b, "---@return %s\n", r)
		}
		fmt.Fprintf(&b, "function %s%s(%s) end\n", prefix, f.name, strings.Join(names, ", "))
	}
	for _, s := range packages {
		if s.module != "" {
			fmt.Fprintf(&b, "\n%s = {}\n", s.table())
		}
		for _, c := range s.constants {
			fmt.Fprintf(&b, "\n---%s\n---@type %s\n%s.%s = nil\n", m.prose(s, c.Name(), s.notes[c.Name()].text), m.luaType(c.Type(), false), s.table(), luaName(c.Name()))
		}
		for _, f := range s.funcs {
			declare(s, s.table()+".", f)
		}
		for _, t := range s.declared {
			class := m.className(t)
			fmt.Fprintf(&b, "\n---%s\n", m.prose(s, "", s.notes[t.Obj().Name()].text))
			switch {
			case isHandle(t):
				// A block for each class keeps the file within Lua's limit on locals.
				local := strings.ReplaceAll(class, ".", "_")
				if isGame(t, "Actor") {
					class += ": Entity"
				}
				fmt.Fprintf(&b, "do\n---@class %s\nlocal %s = {}\n", class, local)
				for _, f := range s.methods[t] {
					declare(s, local+":", f)
				}
				b.WriteString("end\n")
			case m.shape(t) == shapeStruct:
				fmt.Fprintf(&b, "---@class %s\n", class)
				for _, f := range m.fields(t) {
					fmt.Fprintln(&b, strings.TrimSpace(fmt.Sprintf("---@field %s? %s %s", luaName(f.Name()), m.luaType(f.Type(), true), m.aboutField(s, t, f))))
				}
			default:
				fmt.Fprintf(&b, "---@alias %s %s\n", class, m.definition(t))
			}
		}
	}
	return []byte(b.String())
}

// reference returns a package's part of the manual, under headings of some level.
func (m *model) reference(s *source, heading string) string {
	var b strings.Builder
	entry := func(code, text string) { fmt.Fprintln(&b, strings.TrimSpace("- "+code+" "+text)) }
	list := func(prefix string, all []*function) {
		for _, f := range all {
			code := fmt.Sprintf("`%s%s(%s)`", prefix, f.name, strings.Join(m.params(f, true, ": "), ", "))
			if results := m.returns(f.signature, false); len(results) > 0 {
				code += " → `" + strings.NewReplacer("boolean ok", "ok", "string? refusal", "refusal").Replace(strings.Join(results, ", ")) + "`"
			}
			entry(code+"<br>\n ", m.about(s, f))
		}
	}
	if len(s.funcs)+len(s.constants) > 0 {
		fmt.Fprintf(&b, "\n%s %s\n\n", heading, s.table())
	}
	for _, c := range s.constants {
		entry(fmt.Sprintf("`%s.%s`", s.table(), luaName(c.Name())), m.prose(s, c.Name(), s.notes[c.Name()].text))
	}
	list(s.table()+".", s.funcs)
	for _, t := range s.declared {
		fmt.Fprintf(&b, "\n%s %s\n\n%s\n", heading, m.className(t), m.prose(s, "", s.notes[t.Obj().Name()].text))
		switch {
		case len(s.methods[t]) > 0:
			b.WriteString("\n")
			list(snake(t.Obj().Name())+":", s.methods[t])
		case m.shape(t) == shapeStruct:
			b.WriteString("\n")
			for _, f := range m.fields(t) {
				entry(fmt.Sprintf("`%s: %s`", luaName(f.Name()), m.luaType(f.Type(), true)), m.aboutField(s, t, f))
			}
		case !isHandle(t):
			fmt.Fprintf(&b, "\n`%s`\n", strings.ReplaceAll(m.definition(t), `"|"`, `" | "`))
		}
	}
	return b.String()
}

func (m *model) packPage(s *source) string {
	return fmt.Sprintf("# The %s pack in Lua\n\n%s\n\nA script has these once the pack is on: add `%[1]q` to `packs` in `holm.toml`. [Scripts](../lua.md) explains the notation.\n%[3]s",
		s.module, marker, m.reference(s, "##"))
}
