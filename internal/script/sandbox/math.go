package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Processors agree on + - * / and square roots, but Go's other functions use assembly on
// some, and its compiler fuses a*b+c on others. So the rest are series, in which
// every product is rounded by an explicit conversion.

// seriesCost is what one of those functions costs, in steps.
const seriesCost = 8

func (vm *VM) openMath() {
	unary := func(cost int, f func(float64) float64) lua.LGFunction {
		return func(*lua.LState) int {
			vm.Charge(cost)
			return vm.number(f(vm.float(1)))
		}
	}
	fold := func(f func(a, b float64) float64) lua.LGFunction {
		return func(l *lua.LState) int {
			n := vm.float(1)
			for i := 2; i <= l.GetTop(); i++ {
				n = f(n, vm.float(i))
			}
			return vm.number(n)
		}
	}
	t := vm.library("math", []function{
		{"abs", unary(0, math.Abs)},
		{"atan2", func(*lua.LState) int {
			vm.Charge(seriesCost)
			return vm.number(atan2(vm.float(1), vm.float(2)))
		}},
		{"ceil", unary(0, math.Ceil)},
		{"cos", unary(seriesCost, func(x float64) float64 { return sin(x + math.Pi/2) })},
		{"exp", unary(seriesCost, exp)},
		{"floor", unary(0, math.Floor)},
		{"fmod", func(*lua.LState) int {
			a, b := vm.float(1), vm.float(2)
			return vm.number(a - float64(math.Trunc(a/b)*b))
		}},
		{"log", unary(seriesCost, log)},
		{"max", fold(math.Max)},
		{"min", fold(math.Min)},
		{"modf", func(*lua.LState) int {
			x := vm.float(1)
			return vm.push(lua.LNumber(math.Trunc(x)), lua.LNumber(x-math.Trunc(x)))
		}},
		{"pow", vm.arithmetic("^", "__pow", power)},
		{"random", vm.random},
		{"sin", unary(seriesCost, sin)},
		{"sqrt", unary(0, math.Sqrt)},
	})
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
	t.RawSetString("pi", lua.LNumber(math.Pi))
}

func (vm *VM) random(l *lua.LState) int {
	if l.GetTop() == 0 {
		return vm.number(float64(vm.host.Roll(1<<53)) / (1 << 53))
	}
	if l.GetTop() == 1 {
		l.Insert(lua.LNumber(1), 1)
	}
	low, lowOK := Whole(l.Get(1))
	high, highOK := Whole(l.Get(2))
	if !lowOK || !highOK || low > high {
		vm.Fail("math.random cannot pick a whole number from %s to %s", vm.Describe(l.Get(1)), vm.Describe(l.Get(2)))
	}
	return vm.number(float64(low + vm.host.Roll(high-low+1)))
}

func power(x, y float64) float64 {
	switch {
	case y == 0.5:
		return math.Sqrt(x)
	case y != math.Floor(y) || math.Abs(y) > MaxWhole:
		return exp(float64(y * log(x)))
	case y < 0:
		return 1 / power(x, -y)
	}
	result := 1.0
	for n := int64(y); n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result *= x
		}
	}
	return result
}

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = max(min(x, 800), -800)
	doublings := math.Floor(x/math.Ln2 + 0.5)
	rest, sum := x-float64(doublings*math.Ln2), 1.0
	for n := 16.0; n > 0; n-- {
		sum = 1 + float64(sum*rest)/n
	}
	return math.Ldexp(sum, int(doublings))
}

func log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0 || math.IsNaN(x):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, doublings := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, doublings = float64(2*fraction), doublings-1
	}
	z := (fraction - 1) / (fraction + 1)
	return float64(2*oddSeries(z, float64(z*z))) + float64(float64(doublings)*math.Ln2)
}

// oddSeries returns z + z·q/3 + z·q²/5 + …, for a small q.
func oddSeries(z, q float64) float64 {
	sum := 0.0
	for n := 31.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*q)
	}
	return float64(z * sum)
}

func sin(x float64) float64 {
	halfTurns := math.Floor(x/math.Pi + 0.5)
	x -= float64(halfTurns * math.Pi)
	square, sum := float64(x*x), 1.0
	for n := 24.0; n > 0; n -= 2 {
		sum = 1 - float64(sum*square)/float64(n*(n+1))
	}
	if float64(math.Floor(halfTurns/2)*2) != halfTurns {
		x = -x
	}
	return float64(x * sum)
}

func atan2(y, x float64) float64 {
	switch {
	case x == 0 && y == 0:
		return 0
	case y < 0:
		return -atan2(-y, x)
	case x < 0:
		return math.Pi - atan2(y, -x)
	case y > x:
		return math.Pi/2 - atan2(x, y)
	}
	// Halving the angle twice makes the series short.
	z := y / x
	for range 2 {
		z /= 1 + math.Sqrt(1+float64(z*z))
	}
	return float64(4 * oddSeries(z, -float64(z*z)))
}
