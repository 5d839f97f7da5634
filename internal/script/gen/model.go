package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A model is what is known of all the packages read so far.
type model struct {
	sources map[*types.Package]*source
	// nameable holds the classes whose handles can be given by name.
	nameable map[string]bool
	unbound  []error
}

func newModel() *model {
	return &model{sources: map[*types.Package]*source{}, nameable: map[string]bool{"Proto": true}}
}

// A function is a bound function or method.
type function struct {
	object *types.Func
	signature
	// name is what scripts call it, and title what errors do.
	name, title, doc string
	// receiver is the type of its handle, if it is a method of one.
	receiver types.Type
	// inRules is set for a method of the registry or of a pack's rules, and withRegistry for a function that takes the registry.
	inRules, withRegistry bool
	loadOnly              bool
}

// A signature is a Go signature with its conventions taken out.
type signature struct {
	params, results []*types.Var
	// rest is set if the last parameter takes all further arguments.
	rest, variadic bool
	// found is set for a final bool that says whether there are results, and fails for a final error.
	found, fails bool
}

func signatureOf(t types.Type) signature {
	sig := t.Underlying().(*types.Signature)
	s := signature{params: slices.Collect(sig.Params().Variables()), results: slices.Collect(sig.Results().Variables()), variadic: sig.Variadic()}
	s.rest = s.variadic || len(s.params) > 0 && isGame(s.params[len(s.params)-1].Type(), "Args")
	switch n := len(s.results); {
	case n > 0 && isError(s.results[n-1].Type()):
		s.fails, s.results = true, s.results[:n-1]
	case n > 1 && isBasic(s.results[n-1].Type(), types.Bool) && slices.Contains([]string{"", "ok", "found"}, s.results[n-1].Name()):
		s.found, s.results = true, s.results[:n-1]
	}
	return s
}

// spreads reports whether the results are as many as an Args holds.
func (s signature) spreads() bool { return len(s.results) == 1 && isGame(s.results[0].Type(), "Args") }

func (s signature) isRest(i int) bool { return s.rest && i == len(s.params)-1 }

func (s signature) paramName(i int) string {
	if name := s.params[i].Name(); name != "" && name != "_" {
		return luaName(name)
	}
	if n := named(s.params[i].Type()); n != nil {
		return luaName(n.Obj().Name())
	}
	return fmt.Sprint("arg", i+1)
}

// optional reports whether a parameter takes nil.
func (f *function) optional(i int) bool {
	n := named(f.params[i].Type())
	return n != nil && strings.Contains(f.doc, "zero "+n.Obj().Name()) || strings.Contains(f.doc, f.params[i].Name()+` is ""`)
}

// handleResult returns the class of a function's one result, if that is a handle and its first parameter a string.
func (m *model) handleResult(f *function) string {
	if f.receiver == nil && len(f.params) > 0 && isBasic(f.params[0].Type(), types.String) &&
		len(f.results) == 1 && !f.found && !f.fails && m.shape(f.results[0].Type()) == shapeHandle {
		return m.className(f.results[0].Type())
	}
	return ""
}

// finds returns the class that a function looks up by name, and gives the class that it makes and names.
func (m *model) finds(f *function) string {
	if len(f.params) != 1 {
		return ""
	}
	return m.handleResult(f)
}

func (m *model) gives(f *function) string {
	if !f.loadOnly || len(f.params) == 0 || f.params[0].Name() != "name" {
		return ""
	}
	return m.handleResult(f)
}

// inLuaAlready holds the names in package game that Lua has in its own way.
var inLuaAlready = strings.Fields("Pack Registry Refuse Value Args Kind ID Int Text Bool List Table")

func (m *model) complain(s *source, name, why string) {
	m.unbound = append(m.unbound, fmt.Errorf("%s.%s is not in Lua: %s; change it, or put //holm:go in its comment", s.types.Name(), name, why))
}

// survey sorts a package's exported names into what scripts will see.
func (m *model) survey(s *source) {
	for _, name := range s.names {
		owner, member, isMember := strings.Cut(name, ".")
		o := s.types.Scope().Lookup(owner)
		if o == nil || !o.Exported() || s.notes[name].goOnly || s.notes[owner].goOnly {
			continue
		}
		t := named(o.Type())
		rules := t != nil && (t == s.from || isGame(t, "Registry"))
		native := s.types.Path() == gamePath && slices.Contains(inLuaAlready, owner) || s.module != "" && (owner == "Pack" || owner == "From")
		if isMember {
			if !native || rules {
				m.surveyMember(s, t, member, rules)
			}
			continue
		}
		if native {
			continue
		}
		switch o := o.(type) {
		case *types.Func:
			if o.Signature().TypeParams().Len() == 0 {
				s.funcs = append(s.funcs, m.function(s, o, nil, false))
			}
		case *types.Const:
			if shape := m.shape(o.Type()); shape == shapeInt || shape == shapeString || shape == shapeNative {
				s.constants = append(s.constants, o)
			} else if shape != shapeEnum {
				m.complain(s, name, "only whole numbers, times and strings can be constants")
			}
		case *types.TypeName:
			switch {
			case o.IsAlias() || rules || t.TypeParams().Len() > 0:
			case m.shape(t) == shapeNone && m.shape(types.NewPointer(t)) == shapeNone:
				m.complain(s, name, "no Lua value stands for such a type")
			default:
				s.declared = append(s.declared, t)
			}
		default:
			m.complain(s, name, "it is a variable")
		}
	}
	for _, t := range s.declared {
		m.surveyPromoted(s, t)
	}
}

func (m *model) surveyMember(s *source, t *types.Named, member string, rules bool) {
	o, _, _ := types.LookupFieldOrMethod(t, true, s.types, member)
	method, isMethod := o.(*types.Func)
	switch name := t.Obj().Name() + "." + member; {
	case o == nil || !o.Exported() || t.TypeParams().Len() > 0 || isPlumbing(member):
	case !isMethod:
		if rules {
			m.complain(s, name, "scripts see only the methods of a pack's rules")
		}
	case rules:
		s.funcs = append(s.funcs, m.function(s, method, nil, true))
	case isHandle(t):
		s.methods[t] = append(s.methods[t], m.function(s, method, handleType(t), false))
	case member != "String":
		m.complain(s, name, "in Lua its type is a plain value, with no methods")
	}
}

// surveyPromoted adds the methods that a handle has from those that it embeds. An actor has an entity's already.
func (m *model) surveyPromoted(s *source, t *types.Named) {
	if !isHandle(t) || isGame(t, "Actor") {
		return
	}
	for selection := range types.NewMethodSet(handleType(t)).Methods() {
		if method := selection.Obj().(*types.Func); len(selection.Index()) > 1 && method.Exported() && !isPlumbing(method.Name()) && !m.noteOfFunc(method).goOnly {
			s.methods[t] = append(s.methods[t], m.function(s, method, handleType(t), false))
		}
	}
}

func goName(o *types.Func) string {
	if receiver := o.Signature().Recv(); receiver != nil && named(receiver.Type()) != nil {
		return named(receiver.Type()).Obj().Name() + "." + o.Name()
	}
	return o.Name()
}

func (m *model) noteOfFunc(o *types.Func) note { return m.noteOf(o.Pkg(), goName(o)) }

func (m *model) function(s *source, o *types.Func, receiver types.Type, inRules bool) *function {
	f := &function{object: o, signature: signatureOf(o.Type()), name: luaName(o.Name()), doc: m.noteOfFunc(o).text, receiver: receiver, inRules: inRules}
	if f.title = f.name; receiver != nil {
		return f
	}
	f.title = s.table() + "." + f.name
	if !inRules && len(f.params) > 0 && isGame(f.params[0].Type(), "Registry") {
		f.withRegistry, f.params = true, f.params[1:]
	}
	takes := func(test func(types.Type) bool) bool {
		return slices.ContainsFunc(f.params, func(p *types.Var) bool { return m.holds(p.Type(), test, 0) })
	}
	live := takes(func(t types.Type) bool {
		return slices.ContainsFunc([]string{"Entity", "Actor", "Zone", "Talk", "Form", "Press", "Plot"}, func(name string) bool { return isGame(t, name) })
	})
	f.loadOnly = !live && (len(f.results) == 0 || strings.HasPrefix(f.doc, o.Name()+" adds ") ||
		takes(func(t types.Type) bool { return m.shape(t) == shapeFunc }))
	if class := m.finds(f); class != "" && named(f.results[0].Type()).Obj().Name() == o.Name() {
		m.nameable[class] = true
	} else if class := m.gives(f); class != "" {
		m.nameable[class] = true
	}
	return f
}

// table returns the name of the Lua table that holds a package's functions.
func (s *source) table() string { return strings.TrimSuffix("holm."+s.module, ".") }

// add makes packages known, before any is surveyed, since they refer to each other.
func (m *model) add(packages []*source) {
	for _, s := range packages {
		m.sources[s.types] = s
		if name := s.types.Name(); name != "game" && name != "holmtest" {
			s.module = name
		}
		if from, ok := s.types.Scope().Lookup("From").(*types.Func); ok && from.Signature().Results().Len() == 1 {
			s.from = named(from.Signature().Results().At(0).Type())
		}
	}
	for _, s := range packages {
		m.survey(s)
	}
	for _, s := range packages {
		if s.module != "" && slices.ContainsFunc(packages[0].funcs, func(f *function) bool { return f.name == s.module }) {
			m.unbound = append(m.unbound, fmt.Errorf("holm.%s is both a function and a rule pack; rename one of them", s.module))
		}
	}
}
