package remote

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func FuzzAddress(f *testing.F) {
	f.Add("example.com/game/index.html", "world")
	f.Add("wss://[::1]:4420/a%20b", "https://elsewhere/world#x")
	f.Fuzz(func(t *testing.T, typed, world string) {
		base, err := parseAddress(typed)
		if err != nil {
			return
		}
		if !strings.HasPrefix(base.String(), "http") || !strings.HasSuffix(base.String(), "/") {
			t.Errorf("%q became %q", typed, base)
		}
		if address, err := worldAddress(base, world); err == nil && !strings.HasPrefix(address, "ws://") && !strings.HasPrefix(address, "wss://") {
			t.Errorf("the world %q of %q is at %q", world, base, address)
		}
	})
}

// FuzzServer gives a client any catalog, and then any messages.
func FuzzServer(f *testing.F) {
	usual, _ := json.Marshal(testCatalog())
	for _, m := range []wire.Message{
		thingAt(2, door, at(1, 0)), terrain(grid.Chunk{}, nil), wire.BodyIn{Body: bodyAt(2, at(0, 1), grid.Up), Stepped: true},
		wire.Steps{Moves: []uint32{wire.PackMove(you, grid.Left)}}, wire.Bag{Items: []wire.Item{{ID: 1, Proto: coin, Count: 1}}},
		wire.Panel{Name: "a", Widgets: []wire.Widget{{Form: wire.FormRow}, {Form: wire.FormSlot, Sprite: 1, Key: 1}}},
		wire.Skills{Skills: []wire.Skill{{Level: 1}}}, wire.Sound{Index: 1}, wire.Effect{Sprite: 1}, wire.Float{Ref: you}, wire.Card{Target: you},
	} {
		f.Add(usual, wire.Ack{Seq: 1}.Append(m.Append(nil)))
	}
	space, _ := json.Marshal(spaceCatalog())
	path := skiff.Orbit(5, flight.State{}, flight.Units(9, 9), flight.Unit)
	for _, m := range []wire.Message{wire.Time{Now: 9}, wire.Course{Ref: you, Path: path}, wire.Lost{Ref: you}, wire.Helm{Target: you}} {
		f.Add(space, m.Append(wire.Contact{Ref: you, Path: path}.Append(nil)))
	}
	f.Fuzz(func(t *testing.T, catalog, batch []byte) {
		c, err := parseCatalog(catalog)
		if err != nil {
			return
		}
		s := newStage(t, nil)
		if s.apply([]wire.Message{entrance{wire.Enter{You: you}, c}}, s.clock) != nil {
			return
		}
		s.show(nil)
		for m, rest, err := wire.FromServer(batch); err == nil; m, rest, err = wire.FromServer(rest) {
			if enter, ok := m.(wire.Enter); ok {
				m = entrance{enter, c}
			}
			if s.apply([]wire.Message{m}, s.clock) != nil {
				return
			}
			s.Hold(grid.Right)
			s.clock = s.clock.Add(100 * time.Millisecond)
			s.advance(s.clock)
			s.Faced()
			for _, c := range s.Contacts() {
				if _, seen := s.Where(c.Ref); !seen || c.Sprite == nil || !c.At(s.ZoneTime()).Pos.Within(flight.Point{}, 12*flight.MaxRadius) {
					t.Fatalf("the contact is %+v", c)
				}
			}
			checkView(s, at(1, 0))
		}
	})
}
