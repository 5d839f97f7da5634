//go:build !js

package swarm

import (
	"testing"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/wire"
)

type nowhere struct{}

func (nowhere) write([]byte) error { return nil }
func (nowhere) close()             {}

// FuzzBatch checks that the swarm's own reader, which skips the real decoder, never panics or loops.
func FuzzBatch(f *testing.F) {
	for _, m := range []wire.Message{
		wire.Bodies{Bodies: []wire.Body{{Ref: 1}}}, wire.Steps{Moves: []uint32{8, 900}}, wire.ThingIn{}, wire.Terrain{}, wire.Hurt{Wound: 100}, wire.Gone{}, wire.Ping{},
		wire.Contact{Ref: 2, Proto: 2}, wire.Course{Ref: 1}, wire.Lost{}, wire.Effect{Source: 1},
	} {
		f.Add(wire.Ack{Seq: 1}.Append(m.Append(nil)))
	}
	f.Fuzz(func(t *testing.T, batch []byte) {
		c := &catalog.Catalog{Protos: []catalog.Proto{{Kind: catalog.Item}, {Kind: catalog.Object, States: []catalog.State{{Solid: true}}}, {Kind: catalog.Creature}}}
		c.Zones = []catalog.Zone{{}, {Radius: 10}}
		s, b := &Swarm{tally: &tally{}, land: newLand(c), roster: NewRoster()}, &bot{ref: 1, link: nowhere{}}
		for zone := range uint32(2) {
			b.zone = s.land.zone(wire.Enter{Zone: zone})
			_ = s.takeBatch(b, batch)
		}
		if s.tally.seen > 2*len(batch) {
			t.Errorf("it saw %d steps in %d bytes", s.tally.seen, len(batch))
		}
	})
}

func FuzzFrames(f *testing.F) {
	ack := wire.Ack{Seq: 1}.Append(nil)
	f.Add(append([]byte{0x82, byte(len(ack))}, ack...), 1)
	f.Add([]byte{0x02, 126, 0, 1, 0, 0x89, 0, 0x80, 127, 0xff, 0, 0, 0, 0, 0, 0, 0}, 5)
	f.Fuzz(func(t *testing.T, data []byte, cut int) {
		s, b := &Swarm{tally: &tally{}, land: newLand(&catalog.Catalog{}), roster: NewRoster()}, &bot{ref: 1, link: nowhere{}}
		b.zone, cut = s.land.zone(wire.Enter{}), max(0, min(cut, len(data)))
		if s.receive(b, data[:cut]); b.link != nil {
			s.receive(b, data[cut:])
		}
		if len(b.partial)+len(b.fragments) > len(data) {
			t.Errorf("it keeps %d bytes of %d", len(b.partial)+len(b.fragments), len(data))
		}
	})
}
