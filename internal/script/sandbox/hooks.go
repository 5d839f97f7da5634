package sandbox

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The names of the globals that rewritten code calls.
const (
	hookSet     = "(set)"
	hookGlobal  = "(global)"
	hookUpvalue = "(upvalue)"
	hookTable   = "(table)"
	hookKey     = "(key)"
	hookLength  = "(length)"
	hookConcat  = "(concat)"
	hookCompare = "(compare)"
	hookPower   = "(power)"
	hookModulo  = "(modulo)"
	hookVarargs = "(varargs)"
	hookHeed    = "(heed)"
)

// Names returns the string keys of a table that code can spell, in the order they were added.
func Names(t *lua.LTable) (names []string) {
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		if name, ok := key.(lua.LString); ok && !strings.HasPrefix(string(name), "(") {
			names = append(names, string(name))
		}
	}
	return names
}

func (vm *VM) hooks() []function {
	return []function{
		{hookSet, func(l *lua.LState) int {
			vm.set(l.Get(1), l.Get(2), l.Get(3))
			return 0
		}},
		{hookGlobal, func(l *lua.LState) int {
			if vm.scratch != nil {
				vm.Set(vm.scratch, l.Get(1), l.Get(2))
				return 0
			}
			if vm.frozen.tables[vm.Globals()] {
				vm.Fail("the global %q cannot be set once loading is over; %s", l.Get(1).String(), vm.FrozenHint)
			}
			vm.Set(vm.Globals(), l.Get(1), l.Get(2))
			return 0
		}},
		{hookUpvalue, vm.checkUpvalue},
		{hookTable, func(l *lua.LState) int {
			size := sizeOf(l.CheckTable(1))
			vm.Charge(tableCost + size.slots + keyCost*size.keys)
			return 1
		}},
		{hookKey, func(l *lua.LState) int {
			vm.Charge(slotCost * index(l.Get(1)))
			return 1
		}},
		{hookLength, vm.lengthHook},
		{hookConcat, vm.concat},
		{hookCompare, func(l *lua.LState) int {
			if s, ok := l.Get(1).(lua.LString); ok {
				vm.ChargeBytes(len(s))
			}
			return 1
		}},
		{hookPower, vm.arithmetic("^", "__pow", power)},
		{hookModulo, vm.arithmetic("%", "__mod", func(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) })},
		{hookVarargs, func(l *lua.LState) int {
			vm.Charge(l.GetTop() / 2)
			return l.GetTop()
		}},
		{hookHeed, func(l *lua.LState) int {
			vm.heed(l.Get(1), l.Get(2))
			return 0
		}},
	}
}

// checkUpvalue comes before each assignment to a local of an outer function.
func (vm *VM) checkUpvalue(l *lua.LState) int {
	vm.Charge(2)
	name := l.CheckString(1)
	caller, _ := l.GetStack(1)
	v, _ := l.GetInfo("f", caller, nil)
	f := v.(*lua.LFunction)
	if vm.frozen.upvalues[f.Upvalues[slices.Index(f.Proto.DbgUpvalues, name)]] {
		vm.Fail("the local %q was made while loading, so it cannot be set now; %s", name, vm.FrozenHint)
	}
	return 0
}

func (vm *VM) lengthHook(l *lua.LState) int {
	switch v := l.Get(1).(type) {
	case lua.LString:
		return vm.number(float64(len(v)))
	case *lua.LTable:
		if f := l.GetMetaField(v, "__len"); f != lua.LNil {
			return vm.push(vm.Call(f, 1, v)...)
		}
		return vm.number(float64(vm.length(v)))
	}
	vm.Fail("cannot take the length of %s", vm.Describe(l.Get(1)))
	return 0
}

// metamethod calls the handler that either operand has for an event.
func (vm *VM) metamethod(event string, a, b lua.LValue) (lua.LValue, bool) {
	for _, operand := range []lua.LValue{a, b} {
		if t, ok := operand.(*lua.LTable); ok {
			if f := vm.L.GetMetaField(t, event); f != lua.LNil {
				return vm.Call(f, 1, a, b)[0], true
			}
		}
	}
	return nil, false
}

func (vm *VM) arithmetic(operator, event string, f func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int {
		a, aOK := vm.toNumber(l.Get(1))
		b, bOK := vm.toNumber(l.Get(2))
		if aOK && bOK {
			if operator == "^" {
				vm.Charge(seriesCost)
			}
			return vm.number(f(a, b))
		}
		v, ok := vm.metamethod(event, l.Get(1), l.Get(2))
		if !ok {
			vm.Fail("%s needs two numbers, not %s and %s", operator, vm.Describe(l.Get(1)), vm.Describe(l.Get(2)))
		}
		return vm.push(v)
	}
}

func (vm *VM) concat(l *lua.LState) int {
	parts := make([]string, l.GetTop())
	for i := range parts {
		var ok bool
		if parts[i], ok = Text(l.Get(i + 1)); !ok {
			return vm.concatInPairs(l)
		}
	}
	return vm.push(vm.join(parts, ""))
}

func (vm *VM) concatInPairs(l *lua.LState) int {
	right := l.Get(l.GetTop())
	for i := l.GetTop() - 1; i >= 1; i-- {
		left := l.Get(i)
		a, aOK := Text(left)
		b, bOK := Text(right)
		if aOK && bOK {
			right = vm.join([]string{a, b}, "")
		} else if v, ok := vm.metamethod("__concat", left, right); ok {
			right = v
		} else {
			if aOK {
				left = right
			}
			vm.Fail(".. joins only strings and numbers, not %s", vm.Describe(left))
		}
	}
	return vm.push(right)
}

// reserve pays for a string of that length, before it is made.
func (vm *VM) reserve(length int) {
	if length > MaxText {
		vm.Overrun("a string may have %d bytes, and this one would have more", MaxText)
	}
	vm.ChargeBytes(length)
}

func (vm *VM) join(parts []string, separator string) lua.LValue {
	length := -len(separator)
	for _, part := range parts {
		length += len(part) + len(separator)
	}
	vm.Charge(len(parts))
	vm.reserve(max(length, 0))
	return lua.LString(strings.Join(parts, separator))
}

func (vm *VM) push(values ...lua.LValue) int {
	for _, v := range values {
		vm.L.Push(v)
	}
	return len(values)
}

func (vm *VM) number(n float64) int { return vm.push(lua.LNumber(n)) }
