package wire

import (
	"errors"

	"github.com/holm-engine/holm/internal/flight"
)

func appendPoint(b []byte, p flight.Point) []byte { return appendInt64(appendInt64(b, p.X), p.Y) }

func appendPath(b []byte, p flight.Path) []byte {
	b = appendUint(appendPoint(appendInt64(b, p.Start), p.From), uint32(p.Heading))
	legs := p.Legs[:]
	for len(legs) > 0 && legs[len(legs)-1] == (flight.Leg{}) {
		legs = legs[:len(legs)-1]
	}
	b = appendUint(b, uint32(len(legs)))
	for _, l := range legs {
		b = appendInt64(appendInt64(appendPoint(appendInt64(b, l.Lasts), l.To), l.Sweep), l.Radius)
	}
	return appendInt64(appendInt64(b, p.Radius), p.Period)
}

func (r *reader) readPoint() flight.Point {
	p := flight.Point{X: r.readInt64(), Y: r.readInt64()}
	if !p.Valid() {
		r.fail(errors.New("a point is outside space"))
		return flight.Point{}
	}
	return p
}

func (r *reader) readPath() flight.Path {
	p := flight.Path{Start: r.readInt64(), From: r.readPoint(), Heading: flight.Angle(r.readUint())}
	for i := range r.readCount(len(p.Legs)) {
		p.Legs[i] = flight.Leg{Lasts: r.readInt64(), To: r.readPoint(), Sweep: r.readInt64(), Radius: r.readInt64()}
	}
	p.Radius, p.Period = r.readInt64(), r.readInt64()
	if !p.Valid() {
		r.fail(errors.New("a path is past its limits"))
		return flight.Path{}
	}
	return p
}
