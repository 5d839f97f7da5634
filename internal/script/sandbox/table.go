package sandbox

import (
	"math"
	"math/bits"
	"reflect"
	"sort"

	lua "github.com/yuin/gopher-lua"
)

// What the parts of a table cost, in steps. The first slot or key reserves room for 32.
const (
	tableCost     = 8
	slotCost      = 2
	keyCost       = 12
	firstSlotCost = 32
	firstKeyCost  = 100
	// maxChain is how many metatables a store may pass through, and maxUnpacked how many values unpack gives.
	maxChain    = 100
	maxUnpacked = 1000
)

// A size is the room that a table takes. Slots and keys whose values were removed still count.
type size struct{ slots, keys, deadKeys int }

var arrayField, keysField, dictField, strdictField = tableField("array"), tableField("keys"), tableField("dict"), tableField("strdict")

func tableField(name string) int {
	f, ok := reflect.TypeFor[lua.LTable]().FieldByName(name)
	if !ok {
		panic("this version of gopher-lua has no LTable." + name)
	}
	return f.Index[0]
}

// sizeOf reads private fields, since the interpreter scans removed entries but does not tell of them.
func sizeOf(t *lua.LTable) size {
	v := reflect.ValueOf(t).Elem()
	keys := v.Field(keysField).Len()
	return size{v.Field(arrayField).Len(), keys, keys - v.Field(dictField).Len() - v.Field(strdictField).Len()}
}

// index returns the slot that a key stands for, from 1, or 0 if it is not kept in a slot.
func index(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && float64(n) == math.Floor(float64(n)) {
		return int(n)
	}
	return 0
}

func (vm *VM) length(t *lua.LTable) int {
	n := t.Len()
	vm.Charge((sizeOf(t).slots - n) / 16)
	return n
}

// set is the statement object[key] = value.
func (vm *VM) set(object, key, value lua.LValue) {
	for range maxChain {
		t, ok := object.(*lua.LTable)
		if !ok {
			hint := ""
			if object.Type() == lua.LTUserData {
				hint = "; use one of its methods, such as set_var"
			}
			vm.Fail("cannot set %s in %s%s", vm.Describe(key), vm.Describe(object), hint)
		}
		if object = vm.L.GetMetaField(t, "__newindex"); object == lua.LNil || t.RawGet(key) != lua.LNil {
			vm.Set(t, key, value)
			return
		}
		if object.Type() == lua.LTFunction {
			vm.Call(object, 0, t, key, value)
			return
		}
		vm.Charge(1)
	}
	vm.Fail("the chain of __newindex tables does not end")
}

// Set is rawset, paid for in advance.
func (vm *VM) Set(t *lua.LTable, key, value lua.LValue) {
	vm.writable(t)
	if n, ok := key.(lua.LNumber); key == lua.LNil || ok && math.IsNaN(float64(n)) {
		vm.Fail("a table's key cannot be %s", vm.Describe(key))
	}
	if s, ok := key.(lua.LString); ok {
		vm.Charge(len(s) / 256)
	}
	if t.RawGet(key) == lua.LNil {
		if value == lua.LNil {
			return
		}
		switch has, slot := sizeOf(t), index(key); {
		case slot > 0 && has.slots == 0:
			vm.Charge(firstSlotCost + slotCost*slot)
		case slot > 0:
			vm.Charge(slotCost * max(slot-has.slots, 0))
		case has.keys == 0:
			vm.Charge(firstKeyCost)
		default:
			vm.Charge(keyCost)
		}
	}
	t.RawSet(key, value)
}

// Keys returns a table's keys: those of its list first, and then the rest as they were added.
func (vm *VM) Keys(t *lua.LTable) (keys []lua.LValue) {
	has := sizeOf(t)
	vm.Charge(1 + has.slots + 2*has.keys)
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		keys = append(keys, key)
	}
	return keys
}

// NewTable returns an empty table with room for that much, and pays for it.
func (vm *VM) NewTable(slots, keys int) *lua.LTable {
	vm.Charge(tableCost + slotCost*slots + keyCost*keys)
	return vm.L.CreateTable(slots, keys)
}

func (vm *VM) pairs(l *lua.LState) int {
	t := l.CheckTable(1)
	keys := vm.Keys(t)
	return vm.push(vm.iterator(func(*lua.LState) int {
		for len(keys) > 0 {
			key := keys[0]
			if keys = keys[1:]; t.RawGet(key) != lua.LNil {
				return vm.push(key, t.RawGet(key))
			}
		}
		return vm.push(lua.LNil)
	}), t, lua.LNil)
}

func (vm *VM) next(l *lua.LState) int {
	t, from := l.CheckTable(1), l.Get(2)
	has := sizeOf(t)
	key, value := t.Next(from)
	skipped := 0
	if slot := index(key); slot > 0 {
		skipped = slot - index(from)
	} else if from == lua.LNil || index(from) > 0 {
		skipped = max(has.slots-index(from), 0)
	}
	vm.Charge(skipped/16 + has.deadKeys/2)
	return vm.push(key, value)
}

func (vm *VM) unpack(l *lua.LState) int {
	t := l.CheckTable(1)
	from, to := vm.optWhole(2, 1), vm.optWhole(3, vm.length(t))
	if to-from >= maxUnpacked {
		vm.Fail("unpack gives at most %d values", maxUnpacked)
	}
	for i := from; i <= to; i++ {
		vm.Charge(1)
		l.Push(t.RawGet(lua.LNumber(i)))
	}
	return max(to-from+1, 0)
}

func (vm *VM) tableLibrary() []function {
	return []function{
		{"concat", func(l *lua.LState) int {
			t := l.CheckTable(1)
			var parts []string
			for i, last := vm.optWhole(3, 1), vm.optWhole(4, vm.length(t)); i <= last; i++ {
				part, ok := Text(t.RawGetInt(i))
				if !ok {
					vm.Fail("table.concat joins only strings and numbers, and item %d is %s", i, vm.Describe(t.RawGetInt(i)))
				}
				vm.Charge(1)
				parts = append(parts, part)
			}
			return vm.push(vm.join(parts, l.OptString(2, "")))
		}},
		{"insert", func(l *lua.LState) int {
			t := l.CheckTable(1)
			n := vm.length(t)
			at, value := n+1, l.CheckAny(2)
			if l.GetTop() > 2 {
				at, value = vm.whole(2), l.Get(3)
			}
			if at < 1 || at > n+1 {
				vm.Fail("cannot insert at %d in a list of %d", at, n)
			}
			vm.Set(t, lua.LNumber(n+1), value)
			vm.Charge((n + 1 - at) / 8)
			for i := n; i >= at; i-- {
				t.RawSetInt(i+1, t.RawGetInt(i))
			}
			t.RawSetInt(at, value)
			return 0
		}},
		{"remove", func(l *lua.LState) int {
			t := l.CheckTable(1)
			vm.writable(t)
			n := vm.length(t)
			at := vm.optWhole(2, n)
			if at < 1 || at > n {
				return vm.push(lua.LNil)
			}
			vm.Charge((sizeOf(t).slots - at) / 16)
			return vm.push(t.Remove(at))
		}},
		{"sort", vm.sort},
		{"unpack", vm.unpack},
	}
}

// sort is stable, so that its result does not depend on the algorithm.
func (vm *VM) sort(l *lua.LState) int {
	t, less := l.CheckTable(1), l.OptFunction(2, nil)
	vm.writable(t)
	n := vm.length(t)
	vm.Charge(n * bits.Len(uint(n)))
	list := make([]lua.LValue, n)
	for i := range list {
		list[i] = t.RawGetInt(i + 1)
	}
	sort.SliceStable(list, func(i, j int) bool {
		if less != nil {
			vm.Charge(1)
			return lua.LVAsBool(vm.Call(less, 1, list[i], list[j])[0])
		}
		if s, ok := list[i].(lua.LString); ok {
			vm.ChargeBytes(len(s))
		}
		return l.LessThan(list[i], list[j])
	})
	for i, v := range list {
		t.RawSetInt(i+1, v)
	}
	return 0
}
