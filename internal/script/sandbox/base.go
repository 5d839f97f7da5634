package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// MaxWhole is the largest number below which every whole number is exact.
const MaxWhole = 1<<53 - 1

// Whole returns a value as a whole number, if it is exactly one.
func Whole(v lua.LValue) (int64, bool) {
	n, ok := v.(lua.LNumber)
	if f := float64(n); !ok || f != math.Floor(f) || math.Abs(f) > MaxWhole {
		return 0, false
	}
	return int64(n), true
}

// Text returns a string, or a number as a string.
func Text(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		if n, ok := Whole(v); ok {
			return strconv.FormatInt(n, 10), true
		}
		return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(float64(v), 'g', 14, 64)), "+"), true
	}
	return "", false
}

// Describe names a value for an error, in few words and with no address.
func (vm *VM) Describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return fmt.Sprintf("%.40q", string(v))
	case lua.LNumber:
		text, _ := Text(v)
		return text
	case *lua.LNilType, lua.LBool:
		return v.String()
	case *lua.LUserData:
		name := vm.L.GetMetaField(v, "__name").String()
		if strings.IndexAny(name, "AEIOU") == 0 {
			return "an " + name
		}
		return "a " + name
	}
	return "a " + v.Type().String()
}

func (vm *VM) toString(v lua.LValue) string {
	if f := vm.L.GetMetaField(v, "__tostring"); f != lua.LNil {
		v = vm.Call(f, 1, v)[0]
	}
	if text, ok := Text(v); ok {
		vm.Charge(2)
		return text
	}
	switch v.(type) {
	case *lua.LNilType, lua.LBool:
		return v.String()
	case *lua.LUserData:
		return vm.L.GetMetaField(v, "__name").String()
	}
	return v.Type().String()
}

func (vm *VM) toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		vm.Charge(2 + len(v)/4)
		text := strings.ToLower(strings.TrimSpace(string(v)))
		if strings.ContainsAny(text, "_n") { // Go also reads 1_000, inf and nan
			return 0, false
		}
		if strings.Contains(text, "0x") {
			n, err := strconv.ParseInt(text, 0, 64)
			return float64(n), err == nil
		}
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil
	}
	return 0, false
}

// float returns the running function's argument as a number.
func (vm *VM) float(arg int) float64 {
	n, ok := vm.toNumber(vm.L.Get(arg))
	if !ok {
		vm.L.ArgError(arg, "a number is needed, not "+vm.Describe(vm.L.Get(arg)))
	}
	return n
}

// whole returns an argument as a position or a count. Converting what is out of range would depend on the processor.
func (vm *VM) whole(arg int) int {
	n := vm.float(arg)
	if math.IsNaN(n) {
		vm.L.ArgError(arg, "a number is needed, not nan")
	}
	return int(max(min(n, 1<<30-1), -(1<<30 - 1)))
}

func (vm *VM) optWhole(arg, otherwise int) int {
	if vm.L.Get(arg) == lua.LNil {
		return otherwise
	}
	return vm.whole(arg)
}

// text returns the running function's argument as a string.
func (vm *VM) text(arg int) string {
	s, ok := Text(vm.L.Get(arg))
	if !ok {
		vm.L.ArgError(arg, "a string is needed, not "+vm.Describe(vm.L.Get(arg)))
	}
	return s
}

// raise is Lua's error. A string gets the place of the call in front.
func (vm *VM) raise(v lua.LValue) int {
	if text, ok := Text(v); ok {
		vm.ChargeBytes(len(text))
		vm.Fail("%s", text)
	}
	vm.L.Error(v, 0)
	return 0
}

func (vm *VM) baseLibrary() []function {
	nextInList := vm.L.NewFunction(func(l *lua.LState) int {
		i := vm.whole(2) + 1
		if v := l.CheckTable(1).RawGetInt(i); v != lua.LNil {
			return vm.push(lua.LNumber(i), v)
		}
		return 0
	})
	return []function{
		{"assert", func(l *lua.LState) int {
			if lua.LVAsBool(l.Get(1)) {
				return l.GetTop()
			}
			vm.heed(l.Get(1), l.Get(2))
			if l.Get(2) == lua.LNil {
				vm.Fail("an assertion failed")
			}
			return vm.raise(l.Get(2))
		}},
		{"error", func(l *lua.LState) int { return vm.raise(l.Get(1)) }},
		{"getmetatable", func(l *lua.LState) int {
			if t, ok := l.Get(1).(*lua.LTable); ok {
				return vm.push(l.GetMetatable(t))
			}
			return vm.push(lua.LNil)
		}},
		{"ipairs", func(l *lua.LState) int { return vm.push(nextInList, l.CheckTable(1), lua.LNumber(0)) }},
		{"next", vm.next},
		{"pairs", vm.pairs},
		{"pcall", vm.pcall},
		{"print", func(l *lua.LState) int {
			parts := make([]string, l.GetTop())
			for i := range parts {
				parts[i] = vm.toString(l.Get(i + 1))
			}
			vm.Charge(500)
			vm.host.Print(vm.join(parts, " ").String())
			return 0
		}},
		{"rawequal", func(l *lua.LState) int { return vm.push(lua.LBool(l.Get(1) == l.Get(2))) }},
		{"rawget", func(l *lua.LState) int { return vm.push(l.CheckTable(1).RawGet(l.Get(2))) }},
		{"rawset", func(l *lua.LState) int {
			vm.Set(l.CheckTable(1), l.Get(2), l.Get(3))
			return vm.push(l.Get(1))
		}},
		{"select", func(l *lua.LState) int {
			count := l.GetTop() - 1
			if l.Get(1) == lua.LString("#") {
				return vm.number(float64(count))
			}
			n := vm.whole(1)
			if n < 0 {
				n += count + 1
			}
			if n < 1 {
				l.ArgError(1, "it is out of range")
			}
			return max(count-n+1, 0)
		}},
		{"setmetatable", func(l *lua.LState) int {
			t := l.CheckTable(1)
			l.CheckTypes(2, lua.LTNil, lua.LTTable)
			vm.writable(t)
			if l.GetMetaField(t, "__metatable") != lua.LNil {
				vm.Fail("this table's metatable is protected")
			}
			t.Metatable = l.Get(2)
			return vm.push(t)
		}},
		{"tonumber", func(l *lua.LState) int {
			if base := vm.optWhole(2, 10); base != 10 {
				vm.ChargeBytes(len(vm.text(1)))
				if n, err := strconv.ParseInt(strings.TrimSpace(vm.text(1)), base, 64); err == nil {
					return vm.number(float64(n))
				}
			} else if n, ok := vm.toNumber(l.Get(1)); ok {
				return vm.number(n)
			}
			return vm.push(lua.LNil)
		}},
		{"tostring", func(l *lua.LState) int { return vm.push(lua.LString(vm.toString(l.Get(1)))) }},
		{"type", func(l *lua.LState) int { return vm.push(lua.LString(l.CheckAny(1).Type().String())) }},
		{"unpack", vm.unpack},
	}
}
