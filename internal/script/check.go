package script

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/script/bind"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

// A checker finds mistakes in handlers without running them. A problem keeps a game from
// starting, so it reports only what cannot work.
type checker struct {
	*runtime
	// library holds the globals that were there before any script ran.
	library []string
	// all is the union of every file's facts.
	all     sandbox.Facts
	methods map[string][]bind.Func
	funcs   map[string]bind.Func
	// guarded holds the names that some script asks after before it uses them.
	guarded map[string]bool
	found   content.Problems
}

func (rt *runtime) check(library []string) content.Problems {
	c := &checker{
		runtime: rt, library: library, methods: map[string][]bind.Func{}, funcs: map[string]bind.Func{}, guarded: map[string]bool{},
		all: sandbox.Facts{Globals: map[string]bool{}, Methods: map[string]bool{}, Words: map[string]bool{}},
	}
	c.survey()
	for _, chunk := range rt.program.chunks {
		for _, read := range chunk.Reads {
			c.read(chunk.Name, read)
		}
		for _, call := range chunk.Calls {
			c.call(chunk.Name, call)
		}
	}
	for _, f := range rt.Handlers {
		name, body := rt.body(f)
		for _, w := range body.Writes {
			what := "the local %q was made while loading, so a handler cannot change it; %s"
			if w.Global && !w.Field {
				what = "a handler cannot set the global %q; write \"local\" before it if it is needed only here, and otherwise %s"
			} else if w.Global {
				what = "a handler cannot change the global %q; %s"
			}
			c.add(name, w.Line, what, w.Name, frozenHint)
		}
	}
	return c.found
}

func (c *checker) survey() {
	for _, class := range API.Classes {
		for _, m := range class.Methods {
			c.methods[m.Name] = append(c.methods[m.Name], m)
		}
	}
	if strs, ok := c.VM.Globals().RawGetString("string").(*lua.LTable); ok {
		for _, name := range sandbox.Names(strs) {
			c.methods[name] = append(c.methods[name], bind.Func{})
		}
	}
	for _, m := range API.Modules {
		for _, f := range m.Funcs {
			c.funcs[m.Path(f.Name)] = f
		}
	}
	for _, chunk := range c.program.chunks {
		maps.Copy(c.all.Globals, chunk.Globals)
		maps.Copy(c.all.Methods, chunk.Methods)
		maps.Copy(c.all.Words, chunk.Words)
		for _, call := range chunk.Calls {
			if path := strings.Join(call.Path, "."); path == "holm.uses" || path == "holm.defines" {
				c.guarded[call.Literals[0]] = true
			}
		}
	}
}

func (c *checker) add(name string, line int, format string, args ...any) {
	c.found = append(c.found, problem(name, line, format, args...))
}

// full reports whether enough has been found. Each suggestion takes a search.
func (c *checker) full() bool { return len(c.found) > 2*maxProblems }

// absent says what to do without the parts of Lua that would let a script out, or make it differ from run to run.
var absent = map[string]string{
	"os": "use zone:now() for the time", "io": "keep what must last in a variable", "coroutine": "wait with entity:after and a timer",
	"load": "use require", "loadstring": "use require", "loadfile": "use require", "dofile": "use require", "package": "use require", "module": "return a table",
	"debug": "errors come with a traceback", "_G": "name globals directly", "_ENV": "name globals directly", "xpcall": "use pcall",
	"getfenv": "name globals directly", "setfenv": "name globals directly", "collectgarbage": "memory is freed without it",
	"math.randomseed": "math.random uses the zone's dice, which need no seed",
}

func (c *checker) read(name string, r sandbox.Read) {
	root, globals := r.Path[0], c.VM.Globals()
	if c.full() || c.all.Globals[root] {
		return
	}
	if !slices.Contains(c.library, root) {
		if fix := absent[root]; fix != "" {
			c.add(name, r.Line, "scripts do not have %q; %s", root, fix)
		} else if len(c.program.problems) == 0 { // a file that does not compile may define it
			known := slices.AppendSeq(slices.Concat(c.library, r.Locals), maps.Keys(c.all.Globals))
			c.add(name, r.Line, "nothing is named %q here; %s", root, bind.Hint(root, known, "declare it with \"local\" above this line, or put quotes round it"))
		}
		return
	}
	for _, m := range API.Modules {
		if root == "holm" && len(r.Path) > 1 && r.Path[1] == m.Name && m.Pack != "" && !c.Registry().Uses(m.Pack) && !c.guarded[m.Pack] {
			c.add(name, r.Line, "%s", bind.PackOff(m))
			return
		}
	}
	t := globals
	for i, key := range r.Path {
		v := t.RawGetString(key)
		if v == lua.LNil && !c.all.Methods[key] {
			path := strings.Join(r.Path[:i+1], ".")
			fix := absent[path]
			if fix == "" {
				fix = bind.Hint(key, sandbox.Names(t), "docs/lua.md lists what there is")
			}
			c.add(name, r.Line, "there is no %s; %s", path, fix)
		}
		if t, _ = v.(*lua.LTable); t == nil || c.all.Words[key] && i > 0 && !c.isModule(key) {
			return
		}
	}
}

// isModule reports whether a field of holm is one of the engine's tables, and not one that a script put there.
func (c *checker) isModule(name string) bool {
	return name == "go" || slices.ContainsFunc(API.Modules, func(m bind.Module) bool { return m.Name == name })
}

func (c *checker) call(name string, call sandbox.Call) {
	if c.full() || len(call.Path) > 0 && c.all.Globals[call.Path[0]] {
		return
	}
	path := strings.Join(call.Path, ".")
	candidates := c.methods[call.Method]
	switch f, bound := c.funcs[path]; {
	case path == "require":
		if module, ok := call.Literals[0]; ok && c.files[moduleName(module)] == nil {
			c.add(name, call.Line, "%s", c.noSuchFile(module))
		}
	case bound && c.usable(call.Path[1]):
		if literal, ok := call.Literals[0]; ok && f.Find != nil && !c.guarded[literal] {
			c.try(name, call.Line, func() { f.Find(c.Env, literal) })
		}
		c.literals(name, call, []bind.Func{f})
	case call.Method == "" || c.all.Methods[call.Method]:
	case len(candidates) > 0:
		c.literals(name, call, candidates)
	case !c.all.Words[call.Method] && len(c.program.problems) == 0:
		known := slices.AppendSeq(slices.Collect(maps.Keys(c.methods)), maps.Keys(c.all.Methods))
		c.add(name, call.Line, "nothing has a method %q; %s", call.Method, bind.Hint(call.Method, known, "docs/lua.md lists the methods"))
	}
}

// usable reports whether a field of holm is anything but the table of a pack that is off.
func (c *checker) usable(field string) bool {
	return !slices.ContainsFunc(API.Modules, func(m bind.Module) bool { return m.Name == field && m.Pack != "" && !c.Registry().Uses(m.Pack) })
}

// literals checks the strings of a call, where all that it may be a call of agree on what they name.
func (c *checker) literals(name string, call sandbox.Call, candidates []bind.Func) {
	for i, literal := range call.Literals {
		takes := func(f bind.Func) string {
			if i < len(f.Takes) {
				return f.Takes[i]
			}
			return ""
		}
		what := takes(candidates[0])
		pack, _, inPack := strings.Cut(what, ".")
		if what != "" && !c.guarded[literal] && (!inPack || c.usable(pack)) && !slices.ContainsFunc(candidates, func(f bind.Func) bool { return takes(f) != what }) {
			c.try(name, call.Line, func() { c.Check(what, literal, c.partial) })
		}
	}
}

// try notes the complaints of a lookup at a line.
func (c *checker) try(name string, line int, lookup func()) {
	for _, p := range c.rules.Try(lookup) {
		c.add(name, line, "%s", p.Message)
	}
}

// body returns the file that a function is from, and what it does.
func (rt *runtime) body(f *lua.LFunction) (string, sandbox.Body) {
	if f.Proto != nil {
		if i, ok := slices.BinarySearchFunc(rt.program.chunks, f.Proto.SourceName, func(c *sandbox.Chunk, name string) int { return strings.Compare(c.Name, name) }); ok {
			return f.Proto.SourceName, rt.program.chunks[i].Body(f)
		}
	}
	return "", sandbox.Body{}
}
