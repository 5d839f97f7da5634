package sandbox

import lua "github.com/yuin/gopher-lua"

// frozen holds what can no longer change.
type frozen struct {
	tables   map[*lua.LTable]bool
	upvalues map[*lua.Upvalue]bool
}

// Freeze makes the globals read-only, with every table and every closure's variable that
// can be reached from them or from roots. From then on nothing outlives a [VM.Run],
// provided that the host keeps no other value. No code may be running.
func (vm *VM) Freeze(roots ...lua.LValue) {
	vm.frozen = frozen{map[*lua.LTable]bool{}, map[*lua.Upvalue]bool{}}
	work := append([]lua.LValue{vm.Globals(), vm.L.GetMetatable(lua.LString(""))}, roots...)
	add := func(values ...lua.LValue) {
		for _, v := range values {
			switch v.(type) {
			case *lua.LTable, *lua.LFunction:
				work = append(work, v)
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		switch v := v.(type) {
		case *lua.LTable:
			if !vm.frozen.tables[v] {
				vm.frozen.tables[v] = true
				add(v.Metatable)
				v.ForEach(func(key, value lua.LValue) { add(key, value) })
			}
		case *lua.LFunction:
			for _, u := range v.Upvalues {
				if !vm.frozen.upvalues[u] {
					vm.frozen.upvalues[u] = true
					add(u.Value())
				}
			}
		}
	}
}

// Frozen reports whether [VM.Freeze] has been called.
func (vm *VM) Frozen() bool { return vm.frozen.tables != nil }

// writable comes before any change to a table.
func (vm *VM) writable(t *lua.LTable) {
	if vm.frozen.tables[t] {
		vm.Fail("this table was made while loading, so it cannot be changed now; %s", vm.FrozenHint)
	}
}

// iterator returns a function that keeps its place in Go, where Freeze cannot see it.
// So one that was made while loading does not work afterwards.
func (vm *VM) iterator(next lua.LGFunction) *lua.LFunction {
	vm.Charge(tableCost)
	loading := !vm.Frozen()
	return vm.L.NewFunction(func(L *lua.LState) int {
		if loading && vm.Frozen() {
			vm.Fail("this iterator was made while loading, so it cannot move on now; %s", vm.FrozenHint)
		}
		return next(L)
	})
}
