// Package sandbox runs Lua that cannot be trusted to end, to stay small or to keep no state.
//
// All work is counted in steps, never timed: an instruction is one, and so are about
// 16 bytes of memory, which are paid for before they are taken. The same code and
// arguments give the same results and the same count on every platform. There are no
// files, clocks, loaders or coroutines. The package knows nothing of games; what
// code may touch, and what it may spend, is up to the [Host].
package sandbox

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	// MaxText is the length of the longest string. It bounds the cost of comparing and hashing one.
	MaxText = 32 << 10
	// maxCalls is how deep calls may nest, and maxValues how many values they may hold in all.
	maxCalls  = 200
	maxValues = 16 << 10
	// bytesPerStep is how much memory, or how much text to read, one step buys.
	bytesPerStep = 16
	// credit is how many steps may be owed before the host hears of them.
	credit = 100
)

// A Host is the world outside a [VM]. Its methods may call [VM.Stop], or panic.
type Host interface {
	// Pay is told of steps as they are taken, and stops the code once there were too many.
	Pay(steps int)
	// Roll returns a number from 0 to n-1.
	Roll(n int64) int64
	Print(text string)
}

// A VM is one Lua state. One goroutine at a time uses it.
type VM struct {
	L *lua.LState
	// FrozenHint is the advice given to code that tries to change what is read-only.
	FrozenHint string

	host Host
	owed int
	// depth counts the calls to Run in progress.
	depth  int
	frozen frozen
	// declined is the last error that was handed to the code as a result.
	declined error
	// scratch takes the globals that code sets in [VM.Once], and fallback is its metatable.
	scratch, fallback *lua.LTable

	identity, noOp *lua.LFunction
}

// New returns a state with the safe parts of Lua's library.
func New(host Host) *VM {
	vm := &VM{host: host, L: lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls, RegistrySize: 512, RegistryMaxSize: maxValues, RegistryGrowStep: 1024,
	})}
	vm.L.SetContext(meter{context.Background(), vm})
	vm.identity = vm.L.NewFunction(func(*lua.LState) int { return 1 })
	empty, _ := lua.Compile(nil, "")
	vm.noOp = vm.L.NewFunctionFromProto(empty)
	vm.define(vm.Globals(), vm.hooks())
	vm.define(vm.Globals(), vm.baseLibrary())
	vm.library("table", vm.tableLibrary())
	vm.openMath()
	vm.openString()
	return vm
}

// meter counts instructions: the interpreter asks its context once for each whether to stop.
type meter struct {
	context.Context
	vm *VM
}

func (m meter) Done() <-chan struct{} {
	m.vm.Charge(1)
	return nil
}

// Charge counts steps against the running code.
func (vm *VM) Charge(steps int) {
	if vm.owed += steps; vm.owed >= credit {
		vm.pay()
	}
}

// ChargeBytes counts the cost of making or reading that much text.
func (vm *VM) ChargeBytes(n int) { vm.Charge(1 + n/bytesPerStep) }

func (vm *VM) pay() {
	steps := vm.owed
	vm.owed = 0
	vm.host.Pay(steps)
}

// Globals returns the table of global variables, which the code itself cannot name.
func (vm *VM) Globals() *lua.LTable { return vm.L.G.Global }

// A function is one entry of a library. A list of them, unlike a map, gives pairs a fixed order.
type function struct {
	name string
	call lua.LGFunction
}

func (vm *VM) define(t *lua.LTable, functions []function) {
	for _, f := range functions {
		t.RawSetString(f.name, vm.L.NewFunction(f.call))
	}
}

func (vm *VM) library(name string, functions []function) *lua.LTable {
	t := vm.L.CreateTable(0, len(functions))
	vm.define(t, functions)
	vm.Globals().RawSetString(name, t)
	return t
}

// Load returns a chunk as a function that has not run yet.
func (vm *VM) Load(c *Chunk) *lua.LFunction { return vm.L.NewFunctionFromProto(c.proto) }

// Once runs a chunk from within [VM.Run], and returns its globals. Those that it sets are its own, and nothing else sees them.
func (vm *VM) Once(c *Chunk) *lua.LTable {
	f := vm.Load(c)
	if len(c.Globals) > 0 {
		if vm.fallback == nil {
			vm.fallback = vm.L.CreateTable(0, 1)
			vm.fallback.RawSetString("__index", vm.Globals())
		}
		f.Env = vm.NewTable(0, 0)
		vm.scratch, f.Env.Metatable = f.Env, vm.fallback
		defer func() { vm.scratch = nil }()
	}
	vm.Call(f, 0)
	return f.Env
}

// Run runs Go code that calls Lua. Its error is what [VM.Stop] was given, or else an [*Error].
func (vm *VM) Run(f func()) error {
	if vm.depth == 0 {
		vm.owed, vm.declined = 0, nil
	}
	vm.depth++
	defer func() { vm.depth-- }()
	var failure error
	vm.L.Push(vm.L.NewFunction(func(*lua.LState) int {
		// The stack is still whole here, and is not once PCall has returned.
		defer func() {
			if v := recover(); v != nil {
				failure = vm.explain(v)
				panic(unwind{})
			}
		}()
		f()
		vm.pay()
		return 0
	}))
	if err := vm.protect(0, 0); err != nil && failure == nil {
		failure = vm.explain(err)
	}
	return failure
}

// Running reports whether a call to [VM.Run] is in progress.
func (vm *VM) Running() bool { return vm.depth > 0 }

// protect is PCall. Without a handler, an error would cut every closure on the stack off from
// its variables. With one it cuts off none, so a call that returns does so for the dead frames.
func (vm *VM) protect(args, results int) error {
	err := vm.L.PCall(args, results, vm.identity)
	if err != nil {
		vm.L.RemoveContext()
		vm.L.Push(vm.noOp)
		_ = vm.L.PCall(0, 0, vm.identity) // it fails only if the stack is full, and then nothing ran
		vm.L.SetContext(meter{context.Background(), vm})
	}
	return err
}

// Call calls a function from within [VM.Run] or from a function that Lua called. It
// returns at least want results. If they are those of [VM.Decline], it stops.
func (vm *VM) Call(f lua.LValue, want int, args ...lua.LValue) []lua.LValue {
	l := vm.L
	base := l.GetTop()
	l.Push(f)
	for _, arg := range args {
		l.Push(arg)
	}
	l.Call(len(args), lua.MultRet)
	vm.heed(l.Get(base+1), l.Get(base+2))
	results := make([]lua.LValue, want)
	for i := range results {
		results[i] = l.Get(base + 1 + i)
	}
	l.SetTop(base)
	return results
}

// Fail raises an error at the running line, as Lua's own error does.
func (vm *VM) Fail(format string, args ...any) { vm.L.RaiseError("%s", fmt.Sprintf(format, args...)) }

// stop is the panic of [VM.Stop], and unwind that of an error which has been noted already.
type (
	stop   struct{ err error }
	unwind struct{}
)

// Stop ends the running code with an error that pcall cannot catch.
func (vm *VM) Stop(err error) { panic(stop{err}) }

// Decline makes a function return no (false or nil) and the text of an error. If
// the code throws those results away, it is stopped with the error.
func (vm *VM) Decline(no lua.LValue, err error) int {
	vm.declined = err
	vm.L.Push(no)
	vm.L.Push(lua.LString(err.Error()))
	return 2
}

func (vm *VM) heed(first, second lua.LValue) {
	if text, ok := second.(lua.LString); ok && vm.declined != nil && lua.LVIsFalse(first) && string(text) == vm.declined.Error() {
		vm.Stop(vm.declined)
	}
}
