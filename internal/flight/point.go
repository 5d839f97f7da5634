// Package flight is the geometry and motion of space, in whole numbers, so that
// a server and its clients agree on where everything is at any time.
//
// Lengths count in parts of a [Unit], times in milliseconds of the zone's clock,
// and speeds in lengths a second. X grows to the right and Y downwards, from the
// middle of the system.
package flight

import "math/bits"

const (
	// Unit is the length that ranges and reaches count in, about that of a tile.
	Unit = 1 << 12
	// MaxRadius is the radius of the largest system, and of the largest orbit.
	MaxRadius = 16384 * Unit
	// MaxSpeed is the greatest speed.
	MaxSpeed = 1024 * Unit
	// MaxTurn is the quickest turn, in degrees a second.
	MaxTurn = 3600
	// maxCoord leaves room for an orbit around a system's edge, and keeps squared distances inside 63 bits.
	maxCoord = 4 * MaxRadius
)

// A Point is a position or a velocity.
type Point struct{ X, Y int64 }

// Units returns the point that is a whole number of units from the middle.
func Units(x, y int64) Point { return Point{x * Unit, y * Unit} }

// Valid reports whether p is small enough to reckon with. Every point of every system is.
func (p Point) Valid() bool { return between(p.X, maxCoord) && between(p.Y, maxCoord) }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p times num/den, rounded. den must be above 0.
func (p Point) Scale(num, den int64) Point {
	return Point{mulDiv(p.X, num, den), mulDiv(p.Y, num, den)}
}

// Len returns the distance from the middle, rounded down.
func (p Point) Len() int64 { return sqrt(p.dot(p)) }

// Distance returns how far q is, rounded down.
func (p Point) Distance(q Point) int64 { return p.Sub(q).Len() }

// Within reports whether q is at most a distance away. It is much cheaper than [Point.Distance].
func (p Point) Within(q Point, distance int64) bool {
	d := p.Sub(q)
	distance = min(distance, 8*maxCoord)
	return distance >= 0 && d.dot(d) <= distance*distance
}

// Clamp returns the nearest point to p that is within a radius of the middle.
func (p Point) Clamp(radius int64) Point {
	if radius = max(radius, 0); p.Within(Point{}, radius) {
		return p
	}
	length := p.Len() + 1
	return Point{p.X * radius / length, p.Y * radius / length}
}

func (p Point) dot(q Point) int64 { return p.X*q.X + p.Y*q.Y }

func between(v, limit int64) bool { return -limit <= v && v <= limit }

func abs(v int64) int64 { return max(v, -v) }

// signed returns size with the sign of like.
func signed(size, like int64) int64 {
	if like < 0 {
		return -size
	}
	return size
}

// mulDiv returns a×b/c, rounded. Only the result has to fit in 64 bits.
func mulDiv(a, b, c int64) int64 {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	lo, carry := bits.Add64(lo, uint64(c/2), 0)
	q, _ := bits.Div64(hi+carry, lo, uint64(c))
	return signed(int64(q), a^b)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

// sqrt rounds down, and gives 0 for what is below 0.
func sqrt(v int64) int64 {
	if v <= 0 {
		return 0
	}
	x := int64(1) << ((bits.Len64(uint64(v)) + 1) / 2)
	for {
		next := (x + v/x) / 2
		if next >= x {
			return x
		}
		x = next
	}
}
