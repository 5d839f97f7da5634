package sandbox

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

const budget = 250_000

type testHost struct {
	vm    *VM
	steps int
}

func (h *testHost) Pay(steps int) {
	if h.steps += steps; h.steps > budget {
		h.vm.Stop(h.vm.Errorf("over budget"))
	}
}
func (h *testHost) Roll(n int64) int64 { return n - 1 }
func (h *testHost) Print(string)       {}

var errDeclined = errors.New("no, thanks")

// run loads a file and freezes it. If it returns a function, that is called. The result is as tostring gives it.
func run(code string) (result string, steps int, err error) {
	c, failure := Compile("a.lua", code)
	if failure != nil {
		return "", 0, failure
	}
	h := &testHost{}
	vm := New(h)
	h.vm, vm.FrozenHint = vm, "use a variable"
	vm.Globals().RawSetString("decline", vm.L.NewFunction(func(*lua.LState) int { return vm.Decline(lua.LFalse, errDeclined) }))
	var v lua.LValue
	if err = vm.Run(func() { v = vm.Call(vm.Load(c), 1)[0] }); err != nil {
		return "", h.steps, err
	}
	vm.Freeze(v)
	err = vm.Run(func() {
		if v.Type() == lua.LTFunction {
			v = vm.Call(v, 1)[0]
		}
		result = vm.toString(v)
	})
	return result, h.steps, err
}

func TestItIsStillLua(t *testing.T) {
	const all = `local function all(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end return table.concat(t, ",") end `
	for code, want := range map[string]string{
		`local a, b = 1, 2; a, b = b, a; return all(a, b)`:                                                                                   "2,1",
		`local t, i = {}, 1; i, t[i] = 2, "x"; return all(t[1], t[2])`:                                                                       "x,nil",
		`local function f(s) s = s .. s; s = tostring(s); return s end return f("a")`:                                                        "aa",
		`local function f(t) t = {t}; return t[1] end return f(7)`:                                                                           "7",
		`local function two() return 1, 2 end return all("a" .. two(), 7 % two(), (two()))`:                                                  "a1,0,1",
		`local function f(...) return all(#{...}, (...), ...) end return f(4, 5)`:                                                            "2,4,4,5",
		`local C = {} C.__index = C function C:get() return self.n end return setmetatable({n = 3}, C):get()`:                                "3",
		`local log = {} local t = setmetatable({}, {__newindex = log}) t.x = 1 return all(t.x, log.x)`:                                       "nil,1",
		`return "a" .. setmetatable({}, {__concat = function() return "b" end}) .. "c"`:                                                      "ab",
		`local n = 0 local function up() n = n + 1 end pcall(error) up() return n`:                                                           "1",
		`return all(pcall(error, "x"))`:                                                                                                      "false,a.lua:1: x",
		`return all(pcall(math.max, 1, 2))`:                                                                                                  "true,2",
		`return all(pcall(function() local x; return x[{}] end))`:                                                                            `false,a.lua:1: cannot look up "table" in a nil value`,
		`return all({}, all, 1e15, 2^53, 0.1 + 0.2, -0, 1/0, 0/0, -7 % 3, "2" * "3")`:                                                        "table,function,1000000000000000,9.007199254741e+15,0.3,0,inf,nan,2,6",
		`local s = "" for k in pairs({10, z = 1, a = 2, [0] = 3}) do s = s .. k end return s`:                                                "1za0",
		`local s = "" for k in next, {10, z = 1, a = 2} do s = s .. k end return s`:                                                          "1za",
		`local t = {3, 1} table.insert(t, 2) table.insert(t, 1, 9) table.sort(t) return all(table.remove(t), table.remove(t, 1), unpack(t))`: "9,1,2,3",
		`return all(tonumber("010"), tonumber(" 0x1F "), tonumber("inf"), tonumber("z", 36), tonumber(""))`:                                  "10,31,nil,35,nil",
		`return ("%5.1f|%-3s|%03d|%x|%%|%g|%q"):format(1.25, "é", 7.9, 255, 1/3, "a")`:                                                       `  1.2|é  |007|ff|%|0.333333|"a"`,
		`return all(("hello"):sub(2, -2), ("é"):upper(), ("ab"):rep(2), ("ab"):byte(1, -1))`:                                                 "ell,É,abab,97,98",
		`return all(("give 12 coins"):match("^(%a+)%s+(%d+) (.-)s?$"))`:                                                                      "give,12,coin",
		`return all(("a.b"):find(".", 1, true))`:                                                                                             "2,2",
		`return all(("f(a(b))c"):find("()(%b())"))`:                                                                                          "2,7,2,(a(b))",
		`return all(("THE (quick) fox"):gsub("%f[%a]%a+", "<%0>", 2))`:                                                                       "<THE> (<quick>) fox,2",
		`return all(("abc"):gsub("", "-"))`:                                                                                                  "-a-b-c-,4",
		`return all(("$a $b"):gsub("%$(%w)", {a = 1}))`:                                                                                      "1 $b,2",
		`return all(("a-]x"):gsub("[^]%-a-c]", string.upper))`:                                                                               "a-]X,1",
		`return all(([[say 'hi"there' now]]):match("(['\"])(.-)%1"))`:                                                                        `',hi"there`,
		`local s = "" for k, v in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do s = s .. v .. k end return s`:                                        "1a2b",
		`return all(math.random(6), math.random(-2, 2), 2^10, 2^-1, 9^0.5, math.floor(-1.5))`:                                                "6,2,1024,0.5,3,-2",
		`for i = 1, 3 do if i == 2 then goto done end end ::done:: return "out"`:                                                             "out",
		`if not decline() then return "seen" end`:                                                                                            "seen",
		`return ` + strings.Repeat(`"a" .. `, 100) + `"a" == ("a"):rep(101)`:                                                                 "true",
		`return function() local n, t = 0, {} local function up() n = n + 1 t[n] = n end up() up() return #t end`:                            "2",
		`return all(os, io, load, loadstring, dofile, debug, coroutine, _G, getfenv, getmetatable(""))`:                                      "nil" + strings.Repeat(",nil", 9),
	} {
		if got, _, err := run(all + code); got != want || err != nil {
			t.Errorf("%s\ngave %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for code, want := range map[string]string{
		"local x = 1\nif x != 2 then end":                      `a.lua:2: invalid token near "!"; write ~=`,
		"x = 'é'\nx = 'ü' local café = 1":                      "a.lua:2: 'é' cannot stand outside a string or a comment; names may",
		"if true then\n":                                       "a.lua:1: the file ends too soon",
		"x = 1\ny = 'abc\nz = 2":                               "a.lua:2: this string does not end",
		"return " + strings.Repeat("a+", 4000) + "a":           "a.lua:1: this nests more than",
		"\nreturn 'a' .. nil":                                  "a.lua:2: .. joins only strings and numbers, not nil",
		"\n\nerror({})":                                        "a.lua:3: an error was raised with a table",
		"error('100%s')":                                       "a.lua:1: 100%s",
		"('x'):find('[a')":                                     "lacks a ]",
		"local function f() return 1 + f() end f()":            "a.lua:1: calls nest too deeply",
		"local function f() pcall(f) pcall(f) end f()":         "a.lua:1: calls nest too deeply",
		"decline()":                                            "no, thanks",
		"return decline()":                                     "no, thanks",
		"pcall(decline)":                                       "no, thanks",
		"assert(decline())":                                    "no, thanks",
		"local function f() return decline() end f() return 1": "no, thanks",
	} {
		if _, _, err := run(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s\ngave %v; want %q", code, err, want)
		}
	}
}

func TestNothingOutlivesACall(t *testing.T) {
	const loaded = `G = {} local n, t, key = 0, {inner = {2, 1}}, {}
		local keyed, hidden = {[key] = true}, setmetatable({}, {__index = {}}); key = nil
		local function counter() local c = 0 return function() c = c + 1 end end
		local count, words, each = counter(), ("a b"):gmatch("%a"), pairs(t)
		return function() `
	for _, code := range []string{
		"x = 1", "G = 1", "G.x = 1", "function f() end", "n = 1", "local m; m, n = 1, 2", "t.inner[1] = 5", "t.inner = nil", "count()",
		"rawset(t, 1, 1)", "table.insert(t, 1)", "table.remove(t.inner)", "table.sort(t.inner)", "setmetatable(t, {})",
		"next(keyed).x = 1", "getmetatable(hidden).__index.x = 1", "setmetatable({}, {__newindex = t}).x = 1",
		"string.rep = nil", "math.pi = 3", "words()", "each()",
	} {
		if _, _, err := run(loaded + code + " end"); err == nil || !strings.HasSuffix(err.Error(), "use a variable") {
			t.Errorf("%s gave %v", code, err)
		}
	}
}

var runaways = []string{
	"while true do end",
	"while true do pcall(function() while true do end end) end",
	"return pcall(function() while true do end end)",
	"while true do pcall(error, ('x'):rep(30000)) end",
	"local function f() return f() end f()",
	"local s = 'x' for i = 1, 64 do s = s .. s end",
	"return pcall(string.rep, 'x', 2^30)",
	"local t = {} for i = 1, math.huge do t[i] = ('x'):rep(30000) end",
	"return (('a'):rep(40)):find(('a*'):rep(12) .. 'b')",
	"return (('a'):rep(30000)):gsub('a', ('%0'):rep(15000))",
	"local t = {} for i = 1, math.huge do t[i] = i end",
	"local t = {} for i = 1, math.huge do t[i] = {} t[i].x = i end",
	"local t = {} for i = 1, math.huge do t[i] = {{a = 1}, function() return i end} end",
	"local t = {} for i = 1, math.huge do t[i + 0.5] = 1 t[i + 0.5] = nil next(t) end",
	"local t = {} t[2^26 - 1] = 1",
	"return {[2^26 - 1] = 1}",
	"return {[67108863] = 1}",
	"rawset({}, 2^26 - 1, 1)",
	"local t = {} t[50000] = 1 t[50000] = nil while #t == 0 do end",
	"local t = {} while true do table.insert(t, 1, 1) end",
	"local a, b = ('x'):rep(30000), ('x'):rep(30000) while a <= b do end",
	"local a = ('0'):rep(30000) while a + 1 do end",
	"local function f(...) return f(1, ...) end f()",
	"local t = {} for i = 1, 2000 do t[i] = ('x'):rep(1000) end return table.concat(t)",
	"while true do local _ = ('%99.99f'):format(1e308) end",
}

func TestRunawaysStopSmallAndAlike(t *testing.T) {
	for _, code := range runaways {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, steps, err := run(code)
		runtime.ReadMemStats(&after)
		if e, ok := errors.AsType[*Error](err); !ok || e.Line != 1 || e.Text != "over budget" && !strings.Contains(e.Text, "a string may have") {
			t.Errorf("%s gave %v", code, err)
		}
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20 {
			t.Errorf("%s took %d MB", code, taken>>20)
		}
		if _, again, _ := run(code); again != steps {
			t.Errorf("%s stopped after %d steps, and then after %d", code, steps, again)
		}
	}
}

func TestSeriesAgreeWithTheLibrary(t *testing.T) {
	// A sum of their bits shows whether a platform rounds any of them differently.
	var bits uint64
	for i := -400; i <= 400; i++ {
		x := float64(i) / 37
		for name, pair := range map[string][2]float64{
			"exp": {exp(x), math.Exp(x)}, "log": {log(math.Abs(x) + 0.01), math.Log(math.Abs(x) + 0.01)}, "sin": {sin(x), math.Sin(x)},
			"atan2": {atan2(x, 3-x), math.Atan2(x, 3-x)}, "power": {power(1.5, x), math.Pow(1.5, x)},
		} {
			if bits += math.Float64bits(pair[0]); !(math.Abs(pair[0]-pair[1]) <= 1e-13*max(1, math.Abs(pair[1]))) {
				t.Errorf("%s at %v is %v, not %v", name, x, pair[0], pair[1])
			}
		}
	}
	if want := uint64(0xaa447e0518aa0ed); bits != want {
		t.Errorf("the results sum to %#x here, and to %#x elsewhere", bits, want)
	}
}

func BenchmarkRunaways(b *testing.B) {
	for _, code := range runaways {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				_, _, _ = run(code)
			}
		})
	}
}

func FuzzRun(f *testing.F) {
	for _, code := range runaways {
		f.Add(code)
	}
	f.Add(`return ("a(b)"):gsub("(%b())[^%a-]-%1?", "%1")`)
	f.Fuzz(func(t *testing.T, code string) {
		got, steps, err := run(code)
		if err != nil && strings.Contains(err.Error(), "runtime error") && !strings.Contains(code, "runtime") {
			t.Error(err)
		}
		if again, stepsAgain, _ := run(code); again != got || stepsAgain != steps {
			t.Errorf("%q in %d steps, and then %q in %d", got, steps, again, stepsAgain)
		}
	})
}
