//go:build !js

package gateway

import (
	"bytes"
	"net"
	"testing"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// A tap notes what is written to it.
type tap struct {
	net.Conn
	written []byte
}

func (t *tap) Write(b []byte) (int, error)    { t.written = append(t.written, b...); return len(b), nil }
func (*tap) SetWriteDeadline(time.Time) error { return nil }

// A stage is a zone whose two links watch one area.
type stage struct {
	*testing.T
	*outlet
	taps [2]tap
}

func newStage(t *testing.T) *stage {
	g := &Gateway{Hub: socket.NewHub(world.NewMeter()), links: map[sim.Link]*conn{}}
	s := &stage{T: t, outlet: &outlet{gateway: g}}
	for i := range s.taps {
		link := sim.Link(i + 1)
		g.links[link] = &conn{gateway: g, link: link, out: g.Hub.Open(&s.taps[i]), silentAt: time.Now().Add(time.Hour)}
		s.Show(&sim.Part{Watches: []sim.Watch{{Link: link, On: true, Bytes: []byte("K")}}}, false)
	}
	s.tick(1, "K", "K")
	return s
}

// tick flushes, and wants each link to have been sent one frame, or none.
func (s *stage) tick(batch int, want ...string) {
	s.Helper()
	s.Flush(world.Beat{Number: s.beat + 1, Batch: batch})
	for i, payload := range want {
		for s.gateway.links[sim.Link(i+1)].out.Behind() {
			time.Sleep(time.Millisecond)
		}
		var frame []byte
		if payload != "" {
			frame = ws.MustCompileFrame(ws.NewBinaryFrame([]byte(payload)))
		}
		if got := s.taps[i].written; !bytes.Equal(got, frame) {
			s.Fatalf("at beat %d, link %d got %q; want %q", s.beat, i+1, got, frame)
		}
		s.taps[i].written = nil
	}
}

func (s *stage) change(delta string, doers ...sim.Link) {
	s.Show(&sim.Part{Deltas: []sim.Delta{{Bytes: []byte(delta)}}, Doers: doers}, false)
}

func (s *stage) give(link sim.Link) {
	s.Show(&sim.Part{Letters: []sim.Letter{{Link: link, Bytes: []byte("G")}}}, true)
}

func TestATickIsOneWriteOrNone(t *testing.T) {
	s := newStage(t)
	s.tick(1, "", "")
	s.change("a")
	s.change("b")
	s.give(2)
	s.tick(1, "ab", "abG")
	s.tick(1, "", "")
}

func TestUnderLoadOwnStepsAndGainsGoAtOnceAndTheRestWithinFourTicks(t *testing.T) {
	s := newStage(t)
	s.change("a")
	s.tick(4, "", "")
	s.change("b", 1)
	s.tick(4, "ab", "")
	s.change("c")
	s.give(1)
	s.tick(4, "cG", "")
	s.tick(4, "", "abc")
	s.change("d")
	s.tick(4, "", "")
	s.tick(1, "d", "d")
}

func TestOneWhoActedIsWrittenToBeforeOneWhoOnlyHasNews(t *testing.T) {
	s := newStage(t)
	s.give(1)
	s.change("a", 2)
	if due := s.takeDue(world.Beat{Number: s.beat + 1, Batch: 1}); len(due) != 2 || due[0].link != 2 {
		t.Errorf("of %d writes, the first is to link %d", len(due), due[0].link)
	}
}

func TestUnderLoadALetterOfOthersWaits(t *testing.T) {
	s := newStage(t)
	s.Show(&sim.Part{Letters: []sim.Letter{{Link: 1, Bytes: []byte("a"), OfOthers: true}, {Link: 2, Bytes: []byte("b"), OfOthers: true}}}, false)
	s.give(2)
	s.tick(2, "", "bG")
	s.tick(2, "a", "")
}

func TestATravellerLosesNothingThatWasHeldBack(t *testing.T) {
	s := newStage(t)
	s.change("a")
	s.tick(4, "", "")
	old := s.outlet
	s.outlet = &outlet{gateway: s.gateway}
	s.give(1)
	s.tick(1, "aG", "")
	s.outlet = old
	s.tick(1, "", "a")
}

func TestAPingJoinsATickAndNeverSplitsIt(t *testing.T) {
	s := newStage(t)
	c, now := s.gateway.links[1], time.Now()
	c.pingAt, c.wrote = now.Add(-time.Second), false
	s.change("a")
	c.beat(now)
	s.change("b")
	s.tick(1, "a\x01\x03b", "ab")
}

func FuzzHeader(f *testing.F) {
	for _, size := range []int64{0, 125, 126, 1 << 16, 1 << 60} {
		var b bytes.Buffer
		_ = ws.WriteHeader(&b, ws.Header{Fin: size > 0, Rsv: 5, OpCode: ws.OpBinary, Masked: size != 125, Mask: [4]byte{1, 2, 3, 4}, Length: size})
		for n := range b.Len() + 1 {
			f.Add(b.Bytes()[:n])
		}
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		in := bytes.NewReader(b)
		want, err := ws.ReadHeader(in)
		got, size := readHeader(b)
		if err == nil && (got != want || size != len(b)-in.Len()) || err != nil && size > 0 && got.Length < 1<<62 {
			t.Errorf("%x gave %+v of %d bytes; the library says %+v, %v", b, got, size, want, err)
		}
	})
}
