package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/script/bind"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

// watchSteps has each dialogue and panel checked as it is added, for choices and buttons that lead nowhere.
func (rt *runtime) watchSteps() {
	rt.watch("dialog", func(name string, steps *lua.LTable) {
		known := sandbox.Names(steps)
		for _, step := range known {
			rt.checkTargets(steps.RawGetString(step), []string{"choice"}, "dialog", name, "step", known)
		}
	})
	rt.watch("panel", func(name string, config *lua.LTable) {
		var known []string
		if actions, ok := config.RawGetString("actions").(*lua.LTable); ok {
			known = sandbox.Names(actions)
		}
		rt.checkTargets(config.RawGetString("draw"), []string{"button", "field"}, "panel", name, "action", known)
	})
}

// watch calls see after each call of a function in holm that takes a name and a table.
func (rt *runtime) watch(function string, see func(name string, t *lua.LTable)) {
	f := rt.Table("").RawGetString(function).(*lua.LFunction)
	call := f.GFunction
	f.GFunction = func(l *lua.LState) int {
		results := call(l)
		see(l.Get(1).String(), l.CheckTable(2))
		return results
	}
}

// checkTargets checks the second argument wherever a function calls one of methods on its first parameter.
func (rt *runtime) checkTargets(v lua.LValue, methods []string, kind, name, part string, known []string) {
	f, ok := v.(*lua.LFunction)
	if !ok {
		return
	}
	file, body := rt.body(f)
	rt.VM.Charge(len(body.Calls) * (1 + len(known)/16))
	for _, call := range body.Calls {
		target := call.Literals[1]
		if target == "" || !slices.Contains(methods, call.Method) || slices.Contains(known, target) || len(rt.strays) > maxProblems {
			continue
		}
		fix := "it has " + strings.Join(known[:min(len(known), 16)], ", ")
		if len(known) == 0 {
			fix = "add it"
		}
		rt.strays = append(rt.strays, problem(file, call.Line, "%s %q has no %s %q; %s", kind, name, part, target, bind.Hint(target, known, fix)))
	}
}
