package main

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

const gamePath = "github.com/holm-engine/holm/game"

// A shape is the way in which a Go type crosses to Lua.
type shape int

const (
	shapeNone shape = iota
	// shapeNative is converted by hand, in package bind.
	shapeNative
	shapeInt
	shapeString
	shapeBool
	shapeEnum
	shapeHandle
	shapeStruct
	shapePointer
	shapeSlice
	shapeArray
	shapeMap
	shapeFunc
)

// natives maps the types that package bind converts to what annotations call them.
var natives = map[string]string{
	gamePath + ".Entity": "Entity", gamePath + ".Actor": "Actor", gamePath + ".Value": "Value", gamePath + ".ID": "ID", "time.Duration": "Duration",
}

// unbindable is the panic that says why a name cannot cross.
type unbindable string

func refuse(format string, args ...any) { panic(unbindable(fmt.Sprintf(format, args...))) }

func isGame(t types.Type, name string) bool {
	return strings.TrimPrefix(types.Unalias(t).String(), "*") == gamePath+"."+name
}

func isError(t types.Type) bool { return t.String() == "error" }

func isBasic(t types.Type, kind types.BasicKind) bool { return types.Identical(t, types.Typ[kind]) }

// named returns the named type that t is or points to, or nil.
func named(t types.Type) *types.Named {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	n, _ := types.Unalias(t).(*types.Named)
	return n
}

func (m *model) noteOf(pkg *types.Package, name string) note {
	if s := m.sources[pkg]; s != nil {
		return s.notes[name]
	}
	return note{}
}

func (m *model) shape(t types.Type) shape {
	t = types.Unalias(t)
	if natives[t.String()] != "" {
		return shapeNative
	}
	if n := named(t); n != nil {
		o := n.Obj()
		if m.sources[o.Pkg()] == nil || !o.Exported() || n.TypeArgs().Len() > 0 && isHandle(n) || m.noteOf(o.Pkg(), o.Name()).goOnly ||
			isGame(n, "Registry") || n == m.sources[o.Pkg()].from {
			return shapeNone
		}
		if isHandle(n) {
			if types.Identical(t, handleType(n)) {
				return shapeHandle
			}
			return shapeNone
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsInteger != 0 && len(m.values(t)) > 0:
			return shapeEnum
		case u.Info()&types.IsInteger != 0:
			return shapeInt
		case u.Info()&types.IsString != 0:
			return shapeString
		case u.Info()&types.IsBoolean != 0:
			return shapeBool
		}
	case *types.Struct:
		if named(t) != nil {
			return shapeStruct
		}
	case *types.Pointer:
		if m.shape(u.Elem()) == shapeStruct {
			return shapePointer
		}
	case *types.Slice:
		return shapeSlice
	case *types.Array:
		return shapeArray
	case *types.Map:
		return shapeMap
	case *types.Signature:
		return shapeFunc
	}
	return shapeNone
}

// isHandle reports whether a type is a struct with no exported field, but for those that it embeds.
func isHandle(n *types.Named) bool {
	s, ok := n.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Exported() && !f.Embedded() })
}

// isPlumbing reports whether a method is there for Go's own libraries.
func isPlumbing(method string) bool {
	return strings.HasPrefix(method, "Marshal") || strings.HasPrefix(method, "Unmarshal") || method == "IsZero"
}

// handleType returns a pointer to a type if its exported methods need one.
func handleType(n *types.Named) types.Type {
	for method := range n.Methods() {
		if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok && method.Exported() && !isPlumbing(method.Name()) {
			return types.NewPointer(n)
		}
	}
	return n
}

// values returns the exported constants of a type, in the order of the source.
func (m *model) values(t types.Type) (all []*types.Const) {
	n := named(t)
	if n == nil {
		return nil
	}
	s := m.sources[n.Obj().Pkg()]
	for _, name := range s.names {
		if c, ok := s.types.Scope().Lookup(name).(*types.Const); ok && c.Exported() && !s.notes[name].goOnly && types.Identical(c.Type(), t) {
			all = append(all, c)
		}
	}
	return all
}

// words returns what scripts call an enum's values: their names without the type's.
func (m *model) words(t types.Type) (all []string) {
	for _, c := range m.values(t) {
		all = append(all, snake(strings.TrimPrefix(c.Name(), named(t).Obj().Name())))
	}
	return all
}

// fields returns those of a struct that scripts see.
func (m *model) fields(t types.Type) (all []*types.Var) {
	o := named(t).Obj()
	for f := range t.Underlying().(*types.Struct).Fields() {
		if n := named(f.Type()); n != nil && m.noteOf(n.Obj().Pkg(), n.Obj().Name()).goOnly {
			continue
		}
		if f.Exported() && !m.noteOf(o.Pkg(), o.Name()+"."+f.Name()).goOnly {
			all = append(all, f)
		}
	}
	return all
}

// className returns what scripts call a named type.
func (m *model) className(t types.Type) string {
	o := named(t).Obj()
	if module := m.sources[o.Pkg()].module; module != "" {
		return module + "." + o.Name()
	}
	return o.Name()
}

// holds reports whether a type is, or has among its parts, one that passes a test.
func (m *model) holds(t types.Type, test func(types.Type) bool, depth int) bool {
	inner := func(t types.Type) bool { return depth < 4 && m.holds(t, test, depth+1) }
	switch shape := m.shape(t); {
	case test(t):
		return true
	case shape == shapeStruct:
		return slices.ContainsFunc(m.fields(t), func(f *types.Var) bool { return inner(f.Type()) })
	case shape == shapePointer || shape == shapeSlice || shape == shapeMap:
		return inner(t.Underlying().(interface{ Elem() types.Type }).Elem())
	}
	return false
}

var (
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnd = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

func snake(name string) string {
	name = strings.ReplaceAll(name, "PvP", "Pvp")
	return strings.ToLower(acronymEnd.ReplaceAllString(wordStart.ReplaceAllString(name, "${1}_$2"), "${1}_$2"))
}

func luaName(name string) string {
	if name = snake(name); slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}
