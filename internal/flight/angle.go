package flight

import "math/bits"

// An Angle is a direction. 0 points right, and it grows clockwise on the screen
// until it wraps round at [Circle].
type Angle uint32

const (
	// Circle is a whole turn.
	Circle  = 1 << 32
	half    = Circle / 2
	quarter = Circle / 4

	// Sines count in parts of one.
	fraction = 30
	one      = 1 << fraction
	tau      = 6746518852 // 2π times one
)

// Degrees returns the angle of a number of degrees.
func Degrees(n int64) Angle { return Angle(mulDiv(n%360, Circle, 360)) }

// Degrees returns the nearest whole degree, from 0 to 359.
func (a Angle) Degrees() int64 { return mulDiv(int64(a), 360, Circle) % 360 }

// To returns the shorter turn from a to b, which is above 0 if it is clockwise.
func (a Angle) To(b Angle) int64 { return int64(int32(b - a)) }

// Polar returns the point that lies a length from the middle in a direction.
func Polar(a Angle, length int64) Point {
	sin, cos := a.sincos()
	return Point{times(length, cos), times(length, sin)}
}

// times rounds away from zero at the half, so that opposite directions give opposite points.
func times(length, ratio int64) int64 {
	v := length * ratio
	return signed((abs(v)+one/2)>>fraction, v)
}

// sincos sums Taylor's series around the nearest quarter turn.
func (a Angle) sincos() (sin, cos int64) {
	nearest := (a + quarter/2) / quarter
	x := (nearest * quarter).To(a) * tau >> 32
	xx := x * x >> fraction
	sin = one/362880 - xx/39916800
	sin = one/5040 - sin*xx>>fraction
	sin = one/120 - sin*xx>>fraction
	sin = one/6 - sin*xx>>fraction
	sin = one - sin*xx>>fraction
	sin = sin * x >> fraction
	cos = one/40320 - xx/3628800
	cos = one/720 - cos*xx>>fraction
	cos = one/24 - cos*xx>>fraction
	cos = one/2 - cos*xx>>fraction
	cos = one - cos*xx>>fraction
	switch nearest {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// arctangents[i] is the angle whose tangent is 2 to the power of -i.
var arctangents = [...]Angle{
	536870912, 316933406, 167458907, 85004756, 42667331, 21354465, 10679838, 5340245, 2670163, 1335087,
	667544, 333772, 166886, 83443, 41722, 20861, 10430, 5215, 2608, 1304,
	652, 326, 163, 81, 41, 20, 10, 5, 3, 1,
}

// Angle returns the direction of p from the middle, or 0 for the middle itself.
func (p Point) Angle() Angle {
	var a Angle
	x, y := p.X, p.Y
	if x < 0 {
		a, x, y = half, -x, -y
	}
	switch {
	case y == 0:
		return a
	case x == 0:
		return Angle(signed(quarter, y))
	}
	// CORDIC: turn the point onto the axis by ever smaller known angles.
	room := max(bits.LeadingZeros64(uint64(x|abs(y)))-4, 0)
	x, y = x<<room, y<<room
	for i, step := range arctangents {
		if y > 0 {
			a, x, y = a+step, x+y>>i, y-x>>i
		} else {
			a, x, y = a-step, x-y>>i, y+x>>i
		}
	}
	return a
}
