//go:build !js

package cluster

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"
	"testing/quick"
	"time"

	"github.com/holm-engine/holm/internal/sim"
)

// These fill every field, so one that is added must be carried too.
func TestCommandsAndPartsArriveWhole(t *testing.T) {
	command := func(c sim.Command) bool {
		r := reader{rest: appendCommand(nil, &c)}
		return r.command() == c && len(r.rest) == 0 && !r.bad
	}
	part := func(p sim.Part) bool {
		got, r := sim.Part{Deltas: []sim.Delta{}, Letters: []sim.Letter{}, Watches: []sim.Watch{}, Doers: []sim.Link{}}, reader{rest: appendPart(nil, &p, true, keyframes{})}
		op := r.byte()
		r.part(&got, new([][]byte))
		return op == opHeld && reflect.DeepEqual(got, p) && len(r.rest) == 0
	}
	if err := quick.Check(command, nil); err != nil {
		t.Error(err)
	}
	if err := quick.Check(part, nil); err != nil {
		t.Error(err)
	}
}

func TestACrowdSharesAKeyframe(t *testing.T) {
	var crowd, got sim.Part
	keyframe := bytes.Repeat([]byte("land"), 1000)
	for link := range sim.Link(100) {
		crowd.Watches = append(crowd.Watches, sim.Watch{Link: link, On: true, Bytes: keyframe})
	}
	body := appendPart(nil, &crowd, false, keyframes{})
	(&reader{rest: body[1:]}).part(&got, new([][]byte))
	if len(body) > 2*len(keyframe) || !reflect.DeepEqual(got.Watches, crowd.Watches) {
		t.Errorf("it took %d bytes, and %d watches came", len(body), len(got.Watches))
	}
}

type tray [][]byte

func (t *tray) Send(_ ID, packet []byte) { *t = append(*t, packet) }

func TestALongBodyGoesInPiecesAndAGapShows(t *testing.T) {
	var sent tray
	body := bytes.Repeat([]byte("0123456789"), maxPiece/4)
	(&pipe{zone: "town", id: 1}).send(&Node{cfg: Config{ID: 1, Bus: &sent}}, kindDown, body)
	take := func(p *pipe, i int) (bool, []byte) {
		r := &reader{rest: sent[i][2:]}
		return p.take(0, r.header(1), r), r.rest
	}
	var whole, gapped pipe
	var got []byte
	for i := range sent {
		ok, rest := take(&whole, i)
		if got = append(got, rest...); !ok || len(sent[i]) > minPayload {
			t.Fatalf("piece %d of %d bytes was taken: %v", i, len(sent[i]), ok)
		}
	}
	if take(&gapped, 0); len(sent) != 3 || !bytes.Equal(got, body) {
		t.Errorf("%d pieces made %d bytes of %d", len(sent), len(got), len(body))
	}
	if ok, _ := take(&gapped, 2); ok {
		t.Error("a gap went unnoticed")
	}
}

func TestCutPacketsStopNothing(t *testing.T) {
	r, g1, g2 := standard(t)
	dice, cut := rand.New(rand.NewPCG(1, 1)), 0
	r.lose = func(_, to *box, packet []byte) bool {
		if dice.IntN(8) > 0 {
			return false
		}
		cut++
		to.packets = append(to.packets, packet[:dice.IntN(len(packet))])
		return true
	}
	ada, bob := g1.sit(1, 1), g2.sit(2, 1)
	for range 20 {
		ada.do("/wave 2")
		r.run(time.Second / 2)
	}
	r.lose = func(_, _ *box, _ []byte) bool { return false }
	if r.run(4 * time.Second); cut < 20 {
		t.Fatalf("only %d packets were cut", cut)
	}
	ada.travel("cave")
	bob.travel("wood")
	ada.pays(bob, "pay", time.Second)
}
