package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/script/bind"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// stepsPerWork is how many of the sandbox's steps count as one unit of a handler's work.
	stepsPerWork = 5
	// loadSteps is what all files together may take to load.
	loadSteps = 5_000_000
	// maxProblems is how many problems are shown.
	maxProblems = 100

	frozenHint = "keep what changes in a variable, as in actor:set_var(name, value) or zone:self():set_var(name, value)"
)

// A runtime is one zone's Lua state.
type runtime struct {
	*bind.Env
	program *program
	rules   *sim.Rules
	printed io.Writer
	files   map[string]*file
	// spent counts the steps that no handler paid for.
	spent int
	// partial is set if some file did not run to its end.
	partial bool
	// crashes are the errors that ended files, and strays the choices and buttons that lead nowhere.
	crashes, strays content.Problems
}

// A file is a script, by the name that require knows it by.
type file struct {
	chunk         *sandbox.Chunk
	begun, loaded bool
	failed        bool
	result        lua.LValue
}

// errReported ends a file that needs one whose problem has been noted.
var errReported = errors.New("a file that it requires has a problem")

// moduleName makes "lib.Shop", "lib/shop.lua" and "scripts/lib/shop.lua" the same.
func moduleName(name string) string {
	name = strings.NewReplacer("/", ".", `\`, ".").Replace(strings.TrimSuffix(strings.ToLower(name), ".lua"))
	return strings.TrimPrefix(strings.TrimLeft(name, "."), "scripts.")
}

// load runs a program's files, which register with rules, and complains to rules of all that is wrong.
func load(p *program, rules *sim.Rules, printed io.Writer) {
	rt := &runtime{program: p, rules: rules, printed: printed, files: map[string]*file{}, partial: len(p.problems) > 0}
	rt.Env = bind.New(sandbox.New(rt), func() *sim.Rules { return rules }, API)
	rt.VM.FrozenHint = frozenHint
	rt.open()
	library := sandbox.Names(rt.VM.Globals())

	var all []*file
	for _, broken := range p.problems {
		rt.files[moduleName(broken.Source.File)] = &file{failed: true}
	}
	for _, c := range p.chunks {
		all = append(all, &file{chunk: c})
		rt.files[moduleName(c.Name)] = all[len(all)-1]
	}
	rules.Locate(func() content.Source {
		name, line := rt.VM.Where()
		return content.Source{File: name, Line: line}
	})
	found := rules.Try(func() {
		for _, f := range all {
			if rt.spent <= loadSteps {
				rt.run(f)
			}
		}
	})
	rules.Locate(nil)

	var roots []lua.LValue
	for _, f := range rt.Handlers {
		roots = append(roots, f)
	}
	for _, f := range all {
		roots = append(roots, f.result)
	}
	rt.VM.Freeze(roots...)
	rt.spent = 0

	found = slices.Concat(p.problems, found, rt.strays, rt.check(library))
	// Where a check has found the cause, the crash that followed from it says less.
	for _, crash := range rt.crashes {
		if !slices.ContainsFunc(found, func(p content.Problem) bool { return p.Source == crash.Source }) {
			found = append(found, crash)
		}
	}
	report(rules, found)
}

func report(rules *sim.Rules, found content.Problems) {
	slices.SortFunc(found, func(a, b content.Problem) int {
		return cmp.Or(cmp.Compare(a.Source.File, b.Source.File), cmp.Compare(a.Source.Line, b.Source.Line), cmp.Compare(a.Message, b.Message))
	})
	found = slices.Compact(found)
	if len(found) > maxProblems {
		found = found[:maxProblems+1]
		found[maxProblems].Message = fmt.Sprintf("there are more than %d problems; fix those above to see the rest", maxProblems)
	}
	for _, p := range found {
		rules.Complain(p)
	}
}

// open gives the state what scripts can call.
func (rt *runtime) open() {
	for _, m := range API.Modules {
		rt.Open(m)
	}
	rt.watchSteps()
	offered := rt.Table("go")
	for _, o := range rt.rules.Offers() {
		offered.RawSetString(o.Name, rt.VM.L.NewFunction(func(*lua.LState) int { return rt.callOffer(o) }))
	}
	rt.VM.Globals().RawSetString("require", rt.VM.L.NewFunction(rt.require))
}

// run runs a file, unless it has begun.
func (rt *runtime) run(f *file) {
	if f.begun || f.failed {
		return
	}
	f.begun = true
	err := rt.VM.Run(func() { f.result = rt.VM.Call(rt.VM.Load(f.chunk), 1)[0] })
	if f.loaded, f.failed = err == nil, err != nil; err == nil {
		return
	}
	rt.partial = true
	if e, ok := errors.AsType[*sandbox.Error](err); ok {
		rt.crashes = append(rt.crashes, problem(cmp.Or(e.File, f.chunk.Name), e.Line, "%s", e.Text))
	} else if !errors.Is(err, errReported) {
		rt.crashes = append(rt.crashes, problem(f.chunk.Name, 0, "loading ended with %q; only a handler can refuse", err))
	}
}

func (rt *runtime) require(*lua.LState) int {
	name := bind.ToString[string](rt.Env, rt.Arg(1), "require: the name")
	f := rt.files[moduleName(name)]
	switch {
	case f == nil:
		rt.VM.Stop(rt.VM.Errorf("%s", rt.noSuchFile(name)))
	case f.begun && !f.loaded && !f.failed:
		rt.VM.Fail("%s is still loading, so the files require each other; move what they share to a third", f.chunk.Name)
	}
	if rt.run(f); f.failed {
		rt.VM.Stop(errReported)
	}
	return rt.Return(f.result)
}

func (rt *runtime) noSuchFile(name string) string {
	var known []string
	for module := range rt.files {
		known = append(known, module)
	}
	return fmt.Sprintf("there is no script %.60q to require; %s", name, bind.Hint(moduleName(name), known, `name scripts/lib/shop.lua as "lib.shop"`))
}

func (rt *runtime) callOffer(o sim.Offer) int {
	at := "holm.go." + o.Name
	zone := rt.zone(at)
	args := bind.Rest(rt.Env, 1, at+": an argument", func(e *bind.Env, v lua.LValue, at string) game.Arg {
		if v.Type() == lua.LTUserData {
			return game.Arg{Entity: bind.ToEntity(e, v, at)}
		}
		return game.Arg{Value: bind.ToValue(e, v, at)}
	})
	results, err := o.Func.(func(*sim.Zone, []game.Arg) ([]game.Arg, error))(zone, args)
	if err != nil {
		return rt.Failed(lua.LFalse, err)
	}
	if len(results) == 0 {
		return rt.Return(lua.LTrue)
	}
	for _, r := range results {
		v := bind.FromEntity(rt.Env, r.Entity)
		if v == lua.LNil {
			v = bind.FromValue(rt.Env, r.Value)
		}
		rt.Return(v)
	}
	return len(results)
}

// zone returns the zone whose handler is running, which the named function needs.
func (rt *runtime) zone(function string) *sim.Zone {
	z := rt.rules.Running()
	if z == nil {
		rt.VM.Fail("%s works only in a handler, not while scripts load", function)
	}
	return z
}

// Pay implements [sandbox.Host].
func (rt *runtime) Pay(steps int) {
	if z := rt.rules.Running(); z != nil {
		z.Spend((steps + stepsPerWork - 1) / stepsPerWork)
		return
	}
	if rt.spent += steps; rt.spent > loadSteps {
		rt.VM.Stop(rt.VM.Errorf("loading took more than %d steps; is there an endless loop?", loadSteps))
	}
}

// Roll implements [sandbox.Host].
func (rt *runtime) Roll(n int64) int64 { return rt.zone("math.random").Roll(n) }

// Print implements [sandbox.Host].
func (rt *runtime) Print(text string) {
	name, line := rt.VM.Where()
	if z := rt.rules.Running(); z != nil {
		z.Log(problem(name, line, "%s", text).String())
	} else {
		fmt.Fprintln(rt.printed, problem(name, line, "%s", text))
	}
}
