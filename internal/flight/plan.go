package flight

// Rest returns the path of a thing that stays where it is.
func Rest(at Point, heading Angle) Path { return Path{From: at, Heading: heading} }

// Line returns the path of a thing that drifts until it meets the edge of a
// system whose radius is bound, and rests there.
func Line(now int64, from, velocity Point, bound int64) Path {
	velocity, bound = velocity.Clamp(MaxSpeed), boundOr(bound)
	p := Path{Start: now, From: from, Heading: velocity.Angle()}
	if velocity == (Point{}) {
		return p
	}
	ahead, aside := resolve(from, p.Heading)
	length := sqrt(bound*bound-aside*aside) - ahead
	// A slow drift's speed is too coarse to divide by as it is.
	const finer = 64
	if lasts := length * second * finer / (velocity.Scale(finer, 1).Len() + 1); lasts > 0 && abs(aside) < bound {
		p.Legs[0] = Leg{Lasts: lasts, To: from.Add(velocity.Scale(lasts, second)).Clamp(bound)}
	}
	return p
}

// Orbit returns the path of a thing that lies in the direction phase from a
// centre at the time now, and circles it. A period below 0 is anticlockwise.
func Orbit(now int64, centre Point, radius int64, phase Angle, period int64) Path {
	radius, period = min(max(radius, 0), MaxRadius), min(max(period, -maxLasts), maxLasts)
	return Path{
		Start: now, From: centre.Add(Polar(phase, radius)), Heading: phase + Angle(signed(quarter, period)),
		Radius: radius, Period: period,
	}
}

// Handling is what a ship can do. It plans paths that begin with the ship's
// position and heading, and never go faster or turn quicker than it allows. A
// ship slows down for a turn that is too tight for its speed.
type Handling struct {
	// Speed is at most [MaxSpeed]. At 0 every plan is to rest.
	Speed int64
	// Turn is in degrees a second, from 1 to [MaxTurn].
	Turn int64
	// Bound is the system's radius, which paths stay within. 0 means [MaxRadius].
	Bound int64
}

func boundOr(bound int64) int64 {
	if bound <= 0 {
		return MaxRadius
	}
	return min(bound, MaxRadius)
}

func (h Handling) limited() Handling {
	return Handling{min(h.Speed, MaxSpeed), min(max(h.Turn, 1), MaxTurn), boundOr(h.Bound)}
}

// FlyTo plans a turn and a straight flight that ends at rest on a point.
func (h Handling) FlyTo(now int64, s State, to Point) Path {
	h = h.limited()
	p := Path{Start: now, From: s.Pos, Heading: s.Heading}
	if to = to.Clamp(h.Bound); h.Speed > 0 && to != s.Pos {
		turn := h.turnOnto(s, to, 0)
		p.Legs = [2]Leg{turn, h.line(turn.end(s.Pos), to)}
	}
	return p
}

// Intercept plans a flight that ends a gap short of where a moving target will
// then be. A target that is too fast is led by a few times the flight to where it is now.
func (h Handling) Intercept(now int64, s State, target *Path, gap int64) Path {
	gap = min(max(gap, 0), MaxRadius)
	aim := target.Pos(now)
	for tries := 0; ; tries++ {
		to := s.Pos
		if away := s.Pos.Sub(aim); !s.Pos.Within(aim, gap) {
			to = aim.Add(away.Scale(gap, away.Len()))
		}
		p := h.FlyTo(now, s, to)
		next := target.Pos(p.End())
		if tries == 4 || next.Within(aim, Unit/8) {
			return p
		}
		aim = next
	}
}

// Orbit plans a flight onto a circle and round it, whichever way the ship is
// already passing the centre. A circle that would leave the system is moved inwards.
func (h Handling) Orbit(now int64, s State, centre Point, radius int64) Path {
	h = h.limited()
	if radius = min(radius, h.Bound); radius <= 0 || h.Speed <= 0 {
		return h.FlyTo(now, s, centre)
	}
	centre = centre.Clamp(h.Bound - radius)
	ahead, aside := resolve(centre.Sub(s.Pos), s.Heading)
	p := Path{Start: now, From: s.Pos, Heading: s.Heading, Radius: radius, Period: signed(h.turnTime(radius, Circle), aside)}
	radius = signed(radius, aside)
	switch {
	case p.Goal().Within(centre, Unit/256):
	case s.Pos.Within(centre, p.Radius):
		// Once past the centre, one arc touches the circle from inside within half a turn.
		if ahead > 0 {
			p.Legs[0] = h.line(s.Pos, s.Pos.Add(Polar(s.Heading, ahead)))
		}
		s.Pos = p.Legs[0].end(s.Pos)
		p.Legs[1] = h.turnOutwards(s, centre, radius)
	default:
		turn := h.turnOnto(s, centre, radius)
		p.Legs = [2]Leg{turn, h.line(turn.end(s.Pos), centre.Sub(inward(s.Heading+Angle(turn.Sweep), radius)))}
	}
	return p
}

// resolve splits v into its parts along a heading and to the right of it.
func resolve(v Point, heading Angle) (ahead, aside int64) {
	sin, cos := heading.sincos()
	return times(v.dot(Point{cos, sin}), 1), times(v.dot(Point{-sin, cos}), 1)
}

// tangent returns the heading that leaves one circle and meets another, whose
// centre is offset from the first and whose signed radius is greater by wider.
func tangent(offset Point, wider int64) (heading Angle, exists bool) {
	squared := offset.dot(offset) - wider*wider
	return offset.Angle() - Point{sqrt(squared), wider}.Angle(), squared >= 0
}

// turnOnto returns the widest turn that fits in the system and leaves a ship heading along a tangent of a circle.
func (h Handling) turnOnto(s State, centre Point, radius int64) Leg {
	direct, _ := tangent(centre.Sub(s.Pos), radius)
	least := s.Heading.To(direct)
	widest := min(mulDiv(h.Speed*360, one, h.Turn*tau), s.Pos.Distance(centre)/4)
	for bend := widest; bend > widest/64; bend /= 2 {
		pivot := s.Pos.Add(inward(s.Heading, signed(bend, least)))
		heading, exists := tangent(centre.Sub(pivot), radius-signed(bend, least))
		if sweep := least + direct.To(heading); exists && sweep^least >= 0 && pivot.Within(Point{}, h.Bound-bend) {
			return h.arc(s, bend, sweep)
		}
	}
	return h.arc(s, 0, least)
}

// turnOutwards returns the arc from inside a circle that ends along it.
func (h Handling) turnOutwards(s State, centre Point, radius int64) Leg {
	offset := centre.Sub(s.Pos)
	_, aside := resolve(offset, s.Heading)
	bend := (radius*radius - offset.dot(offset)) / max(2*(abs(radius)-abs(aside)), 1)
	bend = min(max(bend, 0), abs(radius))
	pivot := s.Pos.Add(inward(s.Heading, signed(bend, radius)))
	// The sweep lies between none and a half turn, so measuring from between them keeps rounding from adding a lap.
	midway := s.Heading + Angle(signed(quarter, radius))
	heading := pivot.Sub(centre).Angle() + Angle(signed(quarter, radius))
	return h.arc(s, bend, signed(max(quarter+signed(midway.To(heading), radius), 0), radius))
}

func (h Handling) arc(s State, radius, sweep int64) Leg {
	if sweep == 0 {
		return Leg{}
	}
	to := around(s.Pos, s.Heading, s.Heading+Angle(sweep), signed(radius, sweep))
	return Leg{Lasts: h.turnTime(radius, sweep), To: to, Sweep: sweep, Radius: radius}
}

func (h Handling) turnTime(radius, sweep int64) int64 {
	return max(ceilDiv(abs(sweep)*360*second, h.Turn*Circle), ceilDiv(arcLength(radius, sweep)*second, h.Speed))
}

func (h Handling) line(from, to Point) Leg {
	if from == to {
		return Leg{}
	}
	return Leg{Lasts: ceilDiv(from.Distance(to)*second, h.Speed), To: to}
}

// end returns where a leg that starts at from leaves the ship.
func (l *Leg) end(from Point) Point {
	if l.Lasts == 0 {
		return from
	}
	return l.To
}
