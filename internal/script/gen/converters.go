package main

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"strings"
)

// converter returns the name of a generated function, which write writes the first time.
func (f *file) converter(verb string, t types.Type, write func(name string) string) string {
	key := verb + " " + t.String()
	if f.names[key] == "" {
		// A name that depends on the type alone keeps the file's diffs small.
		name := fmt.Sprintf("%s%.3X", verb, sha256.Sum256([]byte(key)))
		if n, ok := types.Unalias(t).(*types.Named); ok && n.TypeArgs().Len() == 0 {
			pkg := n.Obj().Pkg().Name()
			name = verb + strings.ToUpper(pkg[:1]) + pkg[1:] + n.Obj().Name()
		}
		f.names[key] = name
		f.converters[name] = write(name)
	}
	return f.names[key]
}

// simple returns the function of package bind that converts a type, if one does alone.
func (f *file) simple(verb string, t types.Type) string {
	switch f.shape(t) {
	case shapeNone:
		refuse("no Lua value stands for %s", types.TypeString(t, (*types.Package).Name))
	case shapeNative:
		return "bind." + verb + natives[types.Unalias(t).String()]
	case shapeInt:
		return "bind." + verb + "Int[" + f.goType(t) + "]"
	case shapeString:
		return "bind." + verb + "String[" + f.goType(t) + "]"
	case shapeBool:
		return "bind." + verb + "Bool[" + f.goType(t) + "]"
	}
	return ""
}

func (f *file) enumLists(t types.Type) string {
	var values []string
	for _, c := range f.values(t) {
		values = append(values, f.qualifier(c.Pkg())+"."+c.Name())
	}
	return fmt.Sprintf("%#v, []%s{%s}", f.words(t), f.goType(t), strings.Join(values, ", "))
}

// to returns a bind.To for a type.
func (f *file) to(t types.Type) string {
	if name := f.simple("To", t); name != "" {
		return name
	}
	return f.converter("to", t, func(name string) string {
		var body string
		switch u := t.Underlying(); f.shape(t) {
		case shapeEnum:
			body = "return bind.ToEnum(e, v, at, " + f.enumLists(t) + ")"
		case shapeHandle:
			body = fmt.Sprintf("return bind.ToHandle[%s](e, %q, v, at)", f.goType(t), f.className(t))
		case shapeStruct:
			body = fmt.Sprintf("return *%s(e, v, at, new(%s))", f.fill(t), f.goType(t))
		case shapePointer:
			elem := u.(*types.Pointer).Elem()
			body = fmt.Sprintf("return %s(e, v, at, new(%s))", f.fill(elem), f.goType(elem))
		case shapeSlice:
			body = "return bind.ToSlice(e, v, at, " + f.to(u.(*types.Slice).Elem()) + ")"
		case shapeArray:
			a := u.(*types.Array)
			body = fmt.Sprintf("return %s(bind.ToArray(e, v, at, %d, %s))", f.goType(t), a.Len(), f.to(a.Elem()))
		case shapeMap:
			body = "return bind.ToMap(e, v, at, " + f.to(u.(*types.Map).Key()) + ", " + f.to(u.(*types.Map).Elem()) + ")"
		case shapeFunc:
			body = f.callback(signatureOf(t))
		}
		return fmt.Sprintf("func %s(e *bind.Env, v lua.LValue, at string) %s {\n%s\n}\n", name, f.goType(t), body)
	})
}

// fill returns a function that sets a struct's fields from a table, and leaves alone those that scripts do not see.
func (f *file) fill(t types.Type) string {
	return f.converter("fill", t, func(name string) string {
		var keys, lines string
		for _, field := range f.fields(t) {
			key := luaName(field.Name())
			keys += fmt.Sprintf(", %q", key)
			lines += fmt.Sprintf("s.%s = bind.Optional(e, t.RawGetString(%q), at+%q, %s)\n", field.Name(), key, "."+key, f.to(field.Type()))
		}
		if keys == "" {
			refuse("scripts see no field of %s", f.className(t))
		}
		return fmt.Sprintf("func %s(e *bind.Env, v lua.LValue, at string, s *%s) *%[2]s {\nt := bind.Fields(e, v, at%s)\n%sreturn s\n}\n", name, f.goType(t), keys, lines)
	})
}

// from returns a bind.From for a type.
func (f *file) from(t types.Type) string {
	if name := f.simple("From", t); name != "" {
		return name
	}
	return f.converter("from", t, func(name string) string {
		var body string
		switch u := t.Underlying(); f.shape(t) {
		case shapeEnum:
			body = "return bind.FromEnum(v, " + f.enumLists(t) + ")"
		case shapeHandle:
			if body = fmt.Sprintf("return e.Wrap(%q, v)", f.className(t)); types.Comparable(t) {
				body = fmt.Sprintf("return bind.FromHandle(e, %q, v)", f.className(t))
			}
		case shapeStruct:
			body = fmt.Sprintf("t := e.VM.NewTable(0, %d)\n", len(f.fields(t)))
			for _, field := range f.fields(t) {
				body += fmt.Sprintf("t.RawSetString(%q, %s(e, v.%s))\n", luaName(field.Name()), f.from(field.Type()), field.Name())
			}
			body += "return t"
		case shapePointer:
			body = "if v == nil {\nreturn lua.LNil\n}\nreturn " + f.from(u.(*types.Pointer).Elem()) + "(e, *v)"
		case shapeSlice:
			body = "return bind.FromSlice(e, v, " + f.from(u.(*types.Slice).Elem()) + ")"
		case shapeArray:
			body = "return bind.FromSlice(e, v[:], " + f.from(u.(*types.Array).Elem()) + ")"
		case shapeMap:
			key := u.(*types.Map).Key()
			if basic, ok := key.Underlying().(*types.Basic); !ok || basic.Info()&types.IsOrdered == 0 {
				refuse("a map whose keys have no order would differ from run to run")
			}
			body = "return bind.FromMap(e, v, " + f.from(key) + ", " + f.from(u.(*types.Map).Elem()) + ")"
		case shapeFunc:
			refuse("a Go function cannot be handed to a script")
		}
		return fmt.Sprintf("func %s(e *bind.Env, v %s) lua.LValue {\n%s\n}\n", name, f.goType(t), body)
	})
}

// callback returns the body of a bind.To that makes a Go function of a Lua one.
func (f *file) callback(s signature) string {
	if s.variadic {
		refuse("a callback cannot be variadic")
	}
	var params, results, args []string
	var spread, after string
	for i, p := range s.params {
		if params = append(params, fmt.Sprintf("p%d %s", i, f.goType(p.Type()))); s.isRest(i) {
			spread = fmt.Sprintf("args = append(args, bind.Spread(e, p%d)...)\n", i)
			continue
		}
		if args = append(args, fmt.Sprintf("%s(e, p%d)", f.from(p.Type()), i)); f.shape(p.Type()) == shapePointer {
			after += fmt.Sprintf("if p%d != nil {\n%s(e, args[%[1]d], %[3]q, p%[1]d)\n}\n", i, f.fill(p.Type().Underlying().(*types.Pointer).Elem()), f.label(s, i))
		}
	}
	if s.found {
		after += "if ok = out[0] != lua.LNil; !ok {\nreturn\n}\n"
	}
	for i, r := range s.results {
		results = append(results, fmt.Sprintf("r%d %s", i, f.goType(r.Type())))
		// A forgotten number is a mistake, but nothing is a fair way to say "" or an empty list.
		if f.shape(r.Type()) == shapeInt {
			after += fmt.Sprintf("r%d = %s(e, out[%[1]d], \"the function's result\")\n", i, f.to(r.Type()))
		} else {
			after += fmt.Sprintf("r%d = bind.Optional(e, out[%[1]d], \"the function's result\", %s)\n", i, f.to(r.Type()))
		}
	}
	call := fmt.Sprintf("e.VM.Call(f, %d, args...)\n", len(s.results))
	if len(s.results) > 0 {
		call = "out := " + call
	}
	enter, end := "e.MustEnter", ""
	switch {
	case s.fails:
		results, enter = append(results, "err error"), "err = e.Enter"
	case s.found:
		results = append(results, "ok bool")
	}
	if len(results) > 0 {
		end = "return\n"
	}
	return fmt.Sprintf("f := e.Function(v, at)\nreturn func(%s) (%s) {\n%s(f, func() {\nargs := []lua.LValue{%s}\n%s%s%s})\n%s}",
		strings.Join(params, ", "), strings.Join(results, ", "), enter, strings.Join(args, ", "), spread, call, after, end)
}
