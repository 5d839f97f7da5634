package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxTrace is how many lines a traceback may have.
const maxTrace = 12

// An Error is a mistake in Lua code, found in compiling or in running it.
type Error struct {
	File string
	Line int
	Text string
	// Trace has a line for each call in progress, innermost first.
	Trace string
	// Runaway means that the code met a limit, which pcall cannot catch.
	Runaway bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Text) }

type frame struct {
	file, function string
	line           int
}

// frames returns up to n of the Lua calls in progress, innermost first.
func (vm *VM) frames(n int) (found []frame) {
	for level := 0; level < 2*maxCalls && len(found) < n; level++ {
		d, ok := vm.L.GetStack(level)
		if !ok {
			break
		}
		if _, err := vm.L.GetInfo("Sln", d, nil); err != nil || d.Source == "" {
			continue
		}
		f := frame{d.Source, "function " + d.Name, d.CurrentLine}
		if d.LineDefined == 0 {
			f.function = "the file's top level"
		} else if strings.HasPrefix(d.Name, "<") {
			f.function = fmt.Sprintf("the function from line %d", d.LineDefined)
		}
		found = append(found, f)
	}
	return found
}

// Where returns the line of Lua that is running.
func (vm *VM) Where() (file string, line int) {
	for _, f := range vm.frames(1) {
		file, line = f.file, f.line
	}
	return file, line
}

// Errorf returns an error at the line that is running.
func (vm *VM) Errorf(format string, args ...any) *Error {
	e := &Error{Text: fmt.Sprintf(format, args...)}
	e.File, e.Line = vm.Where()
	var lines []string
	for _, f := range vm.frames(maxTrace) {
		lines = append(lines, fmt.Sprintf("  %s:%d: in %s", f.file, f.line, f.function))
	}
	e.Trace = strings.Join(lines, "\n")
	return e
}

// Overrun ends the running code for having met a limit.
func (vm *VM) Overrun(format string, args ...any) {
	e := vm.Errorf(format, args...)
	e.Runaway = true
	vm.Stop(e)
}

// explain turns a panic into the error of [VM.Run], while the stack that raised it still stands.
func (vm *VM) explain(v any) error {
	switch v := v.(type) {
	case stop:
		return v.err
	case *lua.ApiError:
		e := vm.Errorf("")
		e.Runaway = isOverflow(v)
		e.Text = "an error was raised with a " + v.Object.Type().String() + " in place of a message"
		if text, ok := v.Object.(lua.LString); ok {
			e.Text = strings.TrimSpace(strings.TrimPrefix(reword(string(text)), fmt.Sprintf("%s:%d: ", e.File, e.Line)))
		}
		return e
	case error:
		if e, ok := errors.AsType[*Error](v); ok {
			return e
		}
	}
	return vm.Errorf("%v", v)
}

// rewordings put the interpreter's messages in plain words, and keep addresses out of them.
var rewordings = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`(table|function|userdata): 0x[0-9a-f]+`), "$1"},
	{regexp.MustCompile(`attempt to index a non-table object\((\w+)\) with key '(.*)'`), `cannot look up "$2" in a $1 value`},
	{regexp.MustCompile(`attempt to call a non-function object`), "what is called here is not a function"},
	{regexp.MustCompile(`(stack|registry) overflow`), "calls nest too deeply; does a function call itself without end?"},
}

func reword(text string) string {
	text = text[:min(len(text), 1024)]
	for _, r := range rewordings {
		text = r.from.ReplaceAllString(text, r.to)
	}
	return text
}

func isOverflow(e *lua.ApiError) bool {
	text, _ := e.Object.(lua.LString)
	return strings.HasSuffix(string(text), "stack overflow") || strings.HasSuffix(string(text), "registry overflow")
}

// pcall catches the code's own errors. It lets [VM.Stop], a full stack and the host's
// panics through: the host may be half way through a change, or the budget spent.
func (vm *VM) pcall(l *lua.LState) int {
	l.CheckAny(1)
	vm.Charge(10)
	var escaping error
	args := l.GetTop()
	l.Insert(l.NewFunction(func(l *lua.LState) int {
		defer func() {
			if v := recover(); v != nil {
				if e, own := v.(*lua.ApiError); !own || isOverflow(e) {
					escaping, v = vm.explain(v), unwind{}
				}
				panic(v)
			}
		}()
		l.Call(args-1, lua.MultRet)
		return l.GetTop()
	}), 1)
	err := vm.protect(args, lua.MultRet)
	if escaping != nil {
		vm.Stop(escaping)
	}
	caught, failed := errors.AsType[*lua.ApiError](err)
	if !failed {
		vm.heed(l.Get(1), l.Get(2))
		l.Insert(lua.LTrue, 1)
		return l.GetTop()
	}
	vm.Charge(200)
	l.Push(lua.LFalse)
	if text, ok := caught.Object.(lua.LString); ok {
		vm.Charge(min(len(text), 1024))
		l.Push(lua.LString(reword(string(text))))
	} else {
		l.Push(caught.Object)
	}
	return 2
}
