package flight

import (
	"math"
	"math/rand/v2"
	"testing"
)

func radians(a Angle) float64 { return float64(a) * 2 * math.Pi / Circle }

func TestGeometryAgreesWithFloats(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		a := Angle(dice.Uint32())
		if i < 24 {
			a = Angle(i/3)*(quarter/2) + Angle(i%3) - 1
		}
		p := Polar(a, MaxRadius)
		if sin, cos := math.Sincos(radians(a)); math.Hypot(float64(p.X)-cos*MaxRadius, float64(p.Y)-sin*MaxRadius) > 1 {
			t.Fatalf("the angle %d points to %v", a, p)
		}
		if back := Polar(a+half, MaxRadius); back.Add(p) != (Point{}) {
			t.Fatalf("%v is not opposite %v", back, p)
		}
		q := Point{dice.Int64N(4*maxCoord) - 2*maxCoord, dice.Int64N(4*maxCoord) - 2*maxCoord}.Scale(1, 1<<dice.IntN(28))
		x, y := float64(q.X), float64(q.Y)
		if off := math.Remainder(radians(q.Angle())-math.Atan2(y, x), 2*math.Pi); math.Abs(off) > 2e-8 {
			t.Fatalf("the angle of %v is out by %g", q, off)
		}
		if n := q.Len(); n*n > q.dot(q) || (n+1)*(n+1) <= q.dot(q) || !q.Within(Point{}, n+1) || q.Within(Point{}, n-1) {
			t.Fatalf("%v has the length %d", q, n)
		}
		if c := q.Clamp(Unit); !c.Within(Point{}, Unit) || c.Len() < min(q.Len(), Unit-3) {
			t.Fatalf("%v is clamped to %v", q, c)
		}
	}
}

func TestDegreesGoClockwiseFromTheRight(t *testing.T) {
	for degrees, want := range map[int64]Point{0: {Unit, 0}, 90: {0, Unit}, -90: {0, -Unit}, 540: {-Unit, 0}} {
		if a := Degrees(degrees); Polar(a, Unit) != want || want.Angle() != a || a.Degrees() != (degrees+360)%360 {
			t.Errorf("%d° is %d, which points to %v", degrees, a, Polar(a, Unit))
		}
	}
}
