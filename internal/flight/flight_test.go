package flight

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
)

const (
	year = 365 * 24 * 3600 * second
	// slack is what rounding may add to a distance.
	slack = 8
)

// A trial is a ship and an order for it.
type trial struct {
	Handling
	now  int64
	from State
	to   Point
	// radius is an orbit's, or 0 for a flight to a point.
	radius int64
}

// anySize is as likely to be of one magnitude as another.
func anySize(dice *rand.Rand, most int64) int64 { return 1 + dice.Int64N(most)>>dice.IntN(14) }

func anyPoint(dice *rand.Rand, bound int64) Point {
	return Polar(Angle(dice.Uint32()), dice.Int64N(bound+bound/8+1)).Clamp(bound)
}

func anyTrial(dice *rand.Rand) trial {
	c := trial{Handling: Handling{anySize(dice, MaxSpeed), anySize(dice, MaxTurn), anySize(dice, MaxRadius)}, now: dice.Int64N(100 * year)}
	c.from = State{Pos: anyPoint(dice, c.Bound), Heading: Angle(dice.Uint32())}
	c.to = c.from.Pos.Add(anyPoint(dice, anySize(dice, 2*c.Bound))).Clamp(c.Bound)
	if dice.IntN(2) == 0 {
		c.radius = anySize(dice, c.Bound)
	}
	return c
}

func (c trial) plan() Path {
	if c.radius == 0 {
		return c.FlyTo(c.now, c.from, c.to)
	}
	return c.Orbit(c.now, c.from, c.to, c.radius)
}

// check returns the first promise that the trial's plan breaks.
func (c trial) check() error {
	p := c.plan()
	if s := p.At(c.now); !p.Valid() || s.Pos != c.from.Pos || s.Heading != c.from.Heading {
		return fmt.Errorf("%+v is not valid, or starts as %+v", p, s)
	}
	// The times are those on either side of each joint, and some between.
	begin := c.now
	for _, lasts := range []int64{p.Legs[0].Lasts, p.Legs[1].Lasts, abs(p.Period), year} {
		for _, at := range []int64{begin, begin + lasts/5, begin + lasts/2, begin + lasts*4/5, begin + lasts - 1} {
			if err := c.checkAt(&p, max(at, c.now)); err != nil {
				return fmt.Errorf("%+v, after %d ms: %w", p, at-c.now, err)
			}
		}
		begin += lasts
	}
	if c.radius == 0 {
		if end := p.At(p.End()); end.Pos != c.to || end.Velocity != (Point{}) || p.Goal() != c.to || !p.Resting(p.End()) {
			return fmt.Errorf("%+v ends as %+v", p, end)
		}
	} else {
		centre := c.to.Clamp(c.Bound - c.radius)
		if at := p.Pos(p.End() + 50*year); abs(at.Distance(centre)-c.radius) > Unit/64 || !p.Goal().Within(centre, Unit/64) {
			return fmt.Errorf("%+v circles %v, not %v", p, p.Goal(), centre)
		}
	}
	// No flight takes longer than to turn right round, and go half as far again as the direct way.
	way := c.from.Pos.Distance(p.Goal())*3/2 + 4*c.radius
	if most := (way+slack)*second/c.Speed + 360*second/c.Turn + 2; p.End()-c.now > most {
		return fmt.Errorf("%+v takes more than %d ms", p, most)
	}
	return nil
}

func (c trial) checkAt(p *Path, now int64) error {
	s, next := p.At(now), p.At(now+1)
	moved, speed := next.Pos.Sub(s.Pos), s.Velocity.Len()
	_, aside := resolve(s.Velocity, s.Heading)
	_, l, t := p.leg(now)
	switch {
	case s.Pos != p.Pos(now):
		return fmt.Errorf("At gives %v and Pos %v", s.Pos, p.Pos(now))
	case !s.Pos.Within(Point{}, c.Bound+Unit/64):
		return fmt.Errorf("it has left the system, at %v", s.Pos)
	case moved.Len() > c.Speed/second+slack || speed > c.Speed+slack*second:
		return fmt.Errorf("it moves by %v at %v", moved, s.Velocity)
	case abs(s.Heading.To(next.Heading)) > c.Turn*Circle/360/second+2:
		return fmt.Errorf("it turns from %d to %d", s.Heading, next.Heading)
	case l.Lasts > t && abs(aside)*l.Lasts/second > slack+l.Lasts/second*2:
		return fmt.Errorf("it slips sideways at %d", aside)
	case !moved.Within(s.Velocity.Scale(1, second), slack+speed/second/16):
		return fmt.Errorf("it moves by %v, but its velocity is %v", moved, s.Velocity)
	}
	return nil
}

// Each order is followed by others that break in on it, half of them the same again.
func TestPlansAreSmoothStayInsideAndArrive(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 2500 {
		c := anyTrial(dice)
		for range 4 {
			if err := c.check(); err != nil {
				t.Fatalf("%+v: %v", c, err)
			}
			p := c.plan()
			c.now += dice.Int64N((p.End()-c.now)*3/2 + 1)
			if c.from = p.At(c.now); dice.IntN(2) == 0 {
				c.to = anyPoint(dice, c.Bound)
			}
		}
	}
}

func FuzzPlan(f *testing.F) {
	f.Add(int32(10*Unit), int32(180), int32(300*Unit), int32(0), int32(0), int32(-20*Unit), int32(0), int32(0), uint32(0))
	f.Add(int32(MaxSpeed), int32(1), int32(MaxRadius), int32(MaxRadius), int32(0), int32(-MaxRadius), int32(0), int32(MaxRadius), uint32(0))
	f.Add(int32(1), int32(MaxTurn), int32(Unit), int32(0), int32(0), int32(0), int32(0), int32(1), uint32(half))
	f.Fuzz(func(t *testing.T, speed, turn, bound, x, y, toX, toY, radius int32, heading uint32) {
		h := Handling{max(int64(speed), 1), int64(turn), int64(bound)}.limited()
		point := func(x, y int32) Point { return Point{int64(x / 4), int64(y / 4)}.Clamp(h.Bound) }
		c := trial{h, year, State{Pos: point(x, y), Heading: Angle(heading)}, point(toX, toY), min(max(int64(radius), 0), h.Bound)}
		if err := c.check(); err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	})
}

// FuzzPath gives a client any path that the protocol lets through.
func FuzzPath(f *testing.F) {
	f.Add(int64(-maxTime), int64(maxLasts), int64(maxCoord), int64(-Circle), int64(MaxRadius), int64(-1), int64(maxTime))
	f.Fuzz(func(t *testing.T, start, lasts, x, sweep, radius, period, now int64) {
		p := Path{start, Point{-x, x}, Angle(x), [2]Leg{{lasts, Point{x, -x}, sweep, radius}, {1, Point{-x, x}, 0, 0}}, radius, period}
		for _, at := range []int64{now % maxTime, start + lasts/2, start + lasts} {
			if p.Valid() && !p.At(at).Pos.Within(p.Goal(), 5*maxCoord) {
				t.Errorf("%+v is at %v at %d", p, p.Pos(at), at)
			}
		}
	})
}

func TestAShipTurnsAtFullSpeedWhereThereIsRoom(t *testing.T) {
	// At 10 units a second and 90° a second, a half turn takes 2 s and is 40/π units wide.
	width := int64(math.Round(40 / math.Pi * Unit))
	p := Handling{Speed: 10 * Unit, Turn: 90}.FlyTo(0, State{}, Point{-100 * Unit, width})
	for ms, want := range map[int64]Point{1000: {width / 2, width / 2}, 2000: {0, width}, 7000: {-50 * Unit, width}} {
		if s := p.At(ms); !s.Pos.Within(want, Unit/50) || abs(s.Velocity.Len()-10*Unit) > Unit/50 {
			t.Errorf("after %d ms it is %+v, not at %v", ms, s, want)
		}
	}
}

func TestAnOrbitRepeatsExactlyAfterYears(t *testing.T) {
	centre := Units(5, -7)
	for _, period := range []int64{600 * second, -year} {
		p := Orbit(0, centre, MaxRadius, Degrees(90), period)
		later := 100 * abs(period) * (year / abs(period))
		want := centre.Add(Point{X: -signed(MaxRadius, period)})
		if p.At(later+777) != p.At(777) || p.Pos(later+abs(period)/4) != want || p.Goal() != centre || p.Resting(later) {
			t.Errorf("%+v is at %v after a quarter of a lap, not %v", p, p.Pos(later+abs(period)/4), want)
		}
	}
}

func TestADriftKeepsItsVelocityAndEndsAtTheEdge(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		bound := 10*Unit + anySize(dice, MaxRadius-10*Unit)
		from, v := anyPoint(dice, bound), Polar(Angle(dice.Uint32()), 2+anySize(dice, MaxSpeed-4)>>dice.IntN(10))
		p := Line(year, from, v, bound)
		end, lasts := p.Pos(100*year), p.End()-year
		if !p.Valid() || !end.Within(Point{}, bound) || end.Len() < bound-bound/50-v.Len()/second {
			t.Fatalf("from %v at %v it ends at %v, in a system of %d", from, v, end, bound)
		}
		if s := p.At(year + lasts/2); !s.Pos.Within(from.Add(v.Scale(lasts/2, second)), slack) || lasts > 10*second && s.Velocity != v {
			t.Fatalf("from %v at %v it is %+v halfway", from, v, s)
		}
	}
}

func TestInterceptMeetsAMovingTarget(t *testing.T) {
	h, dice := Handling{10 * Unit, 120, 500 * Unit}, rand.New(rand.NewPCG(4, 4))
	for i := range 500 {
		target := Orbit(0, Point{}, 100*Unit, Angle(dice.Uint32()), 400*second)
		if i%2 == 0 {
			target = Line(0, anyPoint(dice, 100*Unit), anyPoint(dice, 2*Unit), h.Bound)
		}
		p := h.Intercept(0, State{Pos: Polar(Angle(dice.Uint32()), 200*Unit)}, &target, 5*Unit)
		if gap := p.Goal().Distance(target.Pos(p.End())); abs(gap-5*Unit) > Unit/4 {
			t.Fatalf("%+v ends %d from %+v", p, gap, target)
		}
	}
}

// Saves, recordings and the protocol rest on these values. It passes with GOOS=js too.
func TestValuesAreTheSameOnEveryPlatform(t *testing.T) {
	dice, sum := rand.New(rand.NewPCG(5, 5)), fnv.New64a()
	for range 500 {
		c := anyTrial(dice)
		p := c.plan()
		fmt.Fprint(sum, p, p.At(c.now+dice.Int64N(p.End()-c.now+1)), p.At(c.now+year))
	}
	if got := sum.Sum64(); got != 0xce0bbce44d9efc9d {
		t.Errorf("the sum is %#x", got)
	}
}

func BenchmarkFlight(b *testing.B) {
	h, s := Handling{10 * Unit, 90, 300 * Unit}, State{Pos: Units(3, 4)}
	p := h.FlyTo(0, s, Units(-100, 50))
	for name, f := range map[string]func(){
		"line": func() { p.Pos(5000) }, "turn": func() { p.Pos(500) }, "plan": func() { h.FlyTo(0, s, Units(-100, 50)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}
