package flight

const (
	second = 1000
	// maxLasts bounds a leg and a period, at about 140 years.
	maxLasts = 1 << 42
	maxTime  = 1 << 60
)

// A State is how a thing moves at one instant.
type State struct {
	Pos, Velocity Point
	Heading       Angle
}

// A Path gives a thing's state at any time. It flies its legs in order, and then
// rests or circles for ever. The zero Path rests in the middle.
type Path struct {
	// Start is the time before which the thing waits at From.
	Start   int64  `json:"start,omitzero"`
	From    Point  `json:"from,omitzero"`
	Heading Angle  `json:"heading,omitzero"`
	Legs    [2]Leg `json:"legs,omitzero"`
	// Radius is that of the last circle, which is entered along its tangent.
	Radius int64 `json:"radius,omitzero"`
	// Period is the time of one lap. It is below 0 for anticlockwise, and 0 for rest.
	Period int64 `json:"period,omitzero"`
}

// A Leg is a straight line or an arc, flown at a steady speed. One that lasts no time is skipped.
type Leg struct {
	Lasts int64 `json:"lasts,omitzero"`
	To    Point `json:"to,omitzero"`
	// Sweep is how far an arc turns, clockwise, in parts of a [Circle]. It is 0 for a line.
	Sweep  int64 `json:"sweep,omitzero"`
	Radius int64 `json:"radius,omitzero"`
}

// Valid reports whether the path can be evaluated without overflow. All that this package plans can.
func (p *Path) Valid() bool {
	for _, l := range p.Legs {
		if l.Lasts < 0 || l.Lasts > maxLasts || !l.To.Valid() || !between(l.Sweep, Circle) || l.Radius < 0 || l.Radius > MaxRadius {
			return false
		}
	}
	return between(p.Start, maxTime) && p.From.Valid() && p.Radius >= 0 && p.Radius <= MaxRadius && between(p.Period, maxLasts)
}

// End returns the time when the legs are over, and the thing rests or circles.
func (p *Path) End() int64 { return p.Start + p.Legs[0].Lasts + p.Legs[1].Lasts }

// Resting reports whether the thing has stopped for good by a time.
func (p *Path) Resting(now int64) bool { return p.Period == 0 && now >= p.End() }

// Goal returns where the thing comes to rest, or the centre of its last circle.
func (p *Path) Goal() Point {
	s, _, _ := p.leg(p.End())
	if p.Period == 0 {
		return s.Pos
	}
	return s.Pos.Add(inward(s.Heading, signed(p.Radius, p.Period)))
}

// At returns the state at a time.
func (p *Path) At(now int64) State {
	s, l, t := p.leg(now)
	from := s.Pos
	s.Pos, s.Heading = l.at(from, s.Heading, t)
	switch {
	case l.Lasts == 0:
	case l.Sweep == 0:
		s.Velocity = l.To.Sub(from).Scale(second, l.Lasts)
	default:
		s.Velocity = Polar(s.Heading, min(mulDiv(arcLength(l.Radius, l.Sweep), second, l.Lasts), maxCoord))
	}
	return s
}

// Pos returns the position at a time. It is cheaper than [Path.At].
func (p *Path) Pos(now int64) Point {
	s, l, t := p.leg(now)
	pos, _ := l.at(s.Pos, s.Heading, t)
	return pos
}

// leg returns the leg or lap that is being flown, the state at its start, and the time since.
func (p *Path) leg(now int64) (State, Leg, int64) {
	s, t := State{Pos: p.From, Heading: p.Heading}, now-p.Start
	if t < 0 {
		return s, Leg{}, 0
	}
	for i := range p.Legs {
		l := &p.Legs[i]
		if t < l.Lasts {
			return s, *l, t
		}
		if l.Lasts > 0 {
			s.Pos, s.Heading, t = l.To, s.Heading+Angle(l.Sweep), t-l.Lasts
		}
	}
	if p.Period == 0 {
		return s, Leg{}, 0
	}
	lap := Leg{Lasts: abs(p.Period), Sweep: signed(Circle, p.Period), Radius: p.Radius}
	return s, lap, t % lap.Lasts
}

func (l *Leg) at(from Point, heading Angle, t int64) (Point, Angle) {
	switch {
	case t == 0:
		return from, heading
	case l.Sweep == 0:
		return from.Add(l.To.Sub(from).Scale(t, l.Lasts)), heading
	}
	turned := heading + Angle(mulDiv(l.Sweep, t, l.Lasts))
	return around(from, heading, turned, signed(l.Radius, l.Sweep)), turned
}

// inward leads from a thing to the centre of its turn. A radius is above 0 for a clockwise turn.
func inward(heading Angle, radius int64) Point { return Polar(heading+quarter, radius) }

// around returns where a turn from one heading to another ends.
func around(from Point, heading, turned Angle, radius int64) Point {
	return from.Add(inward(heading, radius)).Sub(inward(turned, radius))
}

func arcLength(radius, sweep int64) int64 { return mulDiv(radius*tau, abs(sweep), 1<<62) }
