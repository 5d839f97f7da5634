package remote

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/wire"
)

// dawn is the zone's time when the player enters.
const dawn = 5_000_000_000

var skiff = flight.Handling{Speed: 10 * flight.Unit, Turn: 180}

func spaceCatalog() *catalog.Catalog {
	c := testCatalog()
	c.Zones[0].Radius, c.Protos[door].Reach = 300, 6
	return c
}

// enterSpace puts the player in the middle, with a door 50 units to the right.
func (s *stage) enterSpace(visit uint64) {
	s.get(entrance{wire.Enter{You: you, Visit: visit}, spaceCatalog()})
	if s.Ready() {
		s.Fatal("it is ready with no ship")
	}
	s.get(wire.Time{Now: dawn}, wire.Contact{Ref: you, Proto: person}, wire.Helm{Radar: 60 * flight.Unit},
		wire.Contact{Ref: 2, Proto: door, Wound: 10, Path: flight.Rest(flight.Units(50, 0), 0)})
}

func newSpaceStage(t *testing.T) *stage {
	s := newStage(t, nil)
	s.enterSpace(2)
	return s
}

func (s *stage) pass(d time.Duration) {
	s.clock = s.clock.Add(d)
	s.advance(s.clock)
}

func TestContactsAreThingsUntilTheyAreLost(t *testing.T) {
	s := newSpaceStage(t)
	c := s.Contact(2)
	if s.get(wire.Helm{Order: wire.OrderDock, Target: 2}, wire.Contact{Ref: you, Hidden: true}); s.Docked() != nil {
		t.Fatal("it is docked from afar")
	}
	s.get(wire.Target{Ref: 2}, wire.Contact{Ref: you, Hidden: true, Path: c.Path})
	if cell, _ := s.Where(2); !s.Settled() || cell != at(50, 0) || s.Target() != c.Thing || s.Docked() != c || !c.HurtAt.IsZero() {
		t.Fatalf("%+v is at %v", c, cell)
	}
	s.get(wire.Contact{Ref: 2, Proto: door, Value: 1, Look: 99, Wound: 10}, wire.Hurt{Ref: 2, Wound: 500})
	if s.Contact(2) != c || s.Thing(2).State.Name != "open" || c.Sprite != &c.State.Sprite || c.Wound != Fallen || c.HurtAt != s.clock {
		t.Fatalf("it became %+v", c)
	}
	if s.get(wire.Contact{Ref: you, Look: guard + 1}); s.Ship().Sprite != &s.Catalog().Protos[guard].States[0].Sprite {
		t.Error("the ship does not take the look of another prototype")
	}
	s.get(wire.Lost{Ref: 2}, wire.Lost{Ref: 7}, wire.Course{Ref: 2})
	if len(s.Contacts()) != 1 || s.Contacts()[0] != s.Ship() || s.Has(Subject{Ref: 2}) || s.Target() != nil || s.Docked() != nil {
		t.Errorf("%+v is left", s.Contacts())
	}
}

func TestTheZonesClockIsSmoothAndNearlyRight(t *testing.T) {
	const frame, jitter = 16, 60
	for name, c := range map[string]struct {
		// speed is what the server says, and actual what it does, in thousandths.
		speed  uint32
		actual int64
		// first is how late the first Time was.
		first, worst int64
	}{
		"steady": {100, 1000, 0, jitter}, "a late start": {100, 1000, 400, jitter},
		"overloaded": {40, 400, 0, jitter}, "losing time unannounced": {100, 980, 0, 3 * jitter},
	} {
		s := newSpaceStage(t)
		s.get(wire.Clock{Speed: c.speed})
		truth := func(ms int64) int64 { return dawn + c.first + ms*c.actual/1000 }
		for ms, last := int64(frame), s.ZoneTime(); ms < 60_000; ms += frame {
			s.pass(frame * time.Millisecond)
			switch {
			case ms == 30_000:
				s.get(wire.Time{Now: truth(ms - 1500)})
			case ms%2000 == 0:
				s.get(wire.Time{Now: truth(ms - s.dice.Int64N(jitter))})
			case ms%400 == 0:
				s.get(wire.Course{Ref: 2, Path: flight.Path{Start: dawn}})
			}
			step, usual, off := s.ZoneTime()-last, int64(frame*c.speed/100), s.ZoneTime()-truth(ms)
			if step < usual-2 || step > usual+2 || ms > 10_000 && max(off, -off) > c.worst {
				t.Fatalf("%s: after %d ms it moves by %d and is out by %d", name, ms, step, off)
			}
			last += step
		}
	}
}

func TestTheZonesClockJumpsWhenItIsFarOut(t *testing.T) {
	s := newSpaceStage(t)
	if s.get(wire.Course{Ref: 2, Path: flight.Path{Start: dawn + 5000}}); s.ZoneTime() != dawn+5000 {
		t.Errorf("it is %d ms after dawn, before a path's start", s.ZoneTime()-dawn)
	}
	s.pass(time.Minute)
	s.get(wire.Time{Now: dawn + 6000})
	s.pass(time.Second)
	if s.get(wire.Time{Now: dawn + 7000}); s.ZoneTime() != dawn+7000 {
		t.Errorf("it is %d ms after dawn, though the zone stood still", s.ZoneTime()-dawn)
	}
}

func TestALatePathIsEasedOntoAndAJumpIsNot(t *testing.T) {
	s := newSpaceStage(t)
	s.pass(200 * time.Millisecond)
	path := skiff.FlyTo(dawn, flight.State{}, flight.Units(0, 100))
	s.get(wire.Course{Ref: you, Path: path})
	was := flight.State{}
	for range 30 {
		is := s.Ship().At(s.ZoneTime())
		if !is.Pos.Within(was.Pos, flight.Unit/5) || was.Heading.To(is.Heading) > flight.Circle/90 {
			t.Fatalf("it leaps from %+v to %+v", was, is)
		}
		was = is
		s.pass(10 * time.Millisecond)
	}
	if now := s.ZoneTime(); s.Ship().At(now) != path.At(now) {
		t.Errorf("it is still off its path, at %+v", s.Ship().At(now))
	}
	far := flight.Units(-90, 0)
	if s.get(wire.Course{Ref: you, Path: flight.Rest(far, 0)}); s.Ship().At(s.ZoneTime()).Pos != far {
		t.Error("it slides across the system")
	}
}

func TestAnOrderIsSentAgainOnlyWhileItsRefsHold(t *testing.T) {
	s := newSpaceStage(t)
	want := Course{Order: wire.OrderOrbit, Target: 2}
	if s.FlyTo(flight.Point{X: 1 << 40}) || s.Fly(wire.OrderOrbit, 2, -1) || !s.Fly(wire.OrderOrbit, 2, 0) {
		t.Fatal("the wrong orders were taken")
	}
	s.out.take()
	if s.enterSpace(2); s.Course() != want || !s.out.ready() {
		t.Errorf("after resuming, the course is %+v", s.Course())
	}
	if s.enterSpace(3); s.Course() != (Course{}) || s.Pending() != 0 {
		t.Errorf("after a restart, the course is %+v", s.Course())
	}
}

func TestGoUseFliesWithinReachFirst(t *testing.T) {
	s := newSpaceStage(t)
	s.GoUse(2)
	order := s.out.pending[0].(wire.Fly)
	path := skiff.Intercept(dawn, flight.State{}, &s.Contact(2).Path, int64(order.Distance))
	s.get(wire.Ack{Seq: 1}, wire.Course{Ref: you, Path: path}, wire.Helm{Order: order.Order, Target: order.Target})
	if s.pass(4500 * time.Millisecond); s.Pending() != 0 || !s.Busy() {
		t.Fatalf("on the way it sent %+v", s.out.pending)
	}
	s.get(wire.Helm{})
	if s.pass(0); !s.Arrived() || s.out.pending[0] != (wire.Use{Seq: 2, Target: 2}) {
		t.Fatalf("on arriving it sent %+v", s.out.pending)
	}

	s.get(wire.Ack{Seq: 2}, wire.Course{Ref: you})
	s.GoUse(2)
	s.get(wire.Ack{Seq: 3})
	if s.pass(0); s.Arrived() || !s.Settled() || len(s.Notices()) != 1 {
		t.Errorf("when its flight was refused it sent %+v, and was told %+v", s.out.pending, s.Notices())
	}
}

func TestAMapSharesItsRowWithItsMarks(t *testing.T) {
	s := newSpaceStage(t)
	s.get(wire.Panel{Name: "chart", Widgets: []wire.Widget{
		{Form: wire.FormMark}, {Form: wire.FormMap}, {Form: wire.FormMark, X: -3, Key: 1}, {Form: wire.FormMark}, {Form: wire.FormLink, Max: 1}, {Form: wire.FormText},
	}})
	if rows := s.Panel("chart").Rows; len(rows) != 2 || len(rows[0]) != 4 || rows[0][1].X != -3 || !rows[0][1].Pressable() || rows[0][2].Pressable() {
		t.Errorf("the rows are %+v", rows)
	}
}
