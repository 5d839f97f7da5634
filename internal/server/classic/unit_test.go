//go:build !js

package classic

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A stage is a gateway that is fed frames by hand. Its players share one chunk, and read nothing.
type stage struct {
	*outlet
	area sim.Area
	// far holds the clients' ends of the connections.
	far []net.Conn
}

func newStage(t testing.TB, players int) stage {
	game, err := content.Load(games.Meadow())
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(game, games.Meadow())
	if err != nil {
		t.Fatal(err)
	}
	g.Log, g.Hub = slog.New(slog.DiscardHandler), socket.NewHub(world.NewMeter())
	at := g.legend.refuge
	s := stage{g.Outlet(game, g.legend.zone).(*outlet), at.Chunk(), nil}
	var soft, held sim.Part
	var bodies wire.Bodies
	var things []byte
	for i := range uint32(players) {
		near, far := net.Pipe()
		t.Cleanup(func() { far.Close() })
		s.far = append(s.far, far)
		p, link := newPlayer(newConn(g, near, nil), fmt.Sprintf("%032d", i)), sim.Link(i+1)
		p.link, p.seat, g.links[link] = link, func(sim.Command) {}, p
		letter := wire.Enter{Zone: uint32(g.legend.zone.Index), You: i + 1}.Append(nil)
		soft.Letters = append(soft.Letters, sim.Letter{Link: link, Bytes: wire.Bag{}.Append(wire.Ack{Seq: 1}.Append(letter))})
		bodies.Bodies = append(bodies.Bodies, wire.Body{Ref: i + 1, Cell: at})
		things = wire.ThingIn{Thing: wire.Thing{Ref: i + 1, Proto: uint32(game.Looks[0].Index), Cell: at}}.Append(things)
	}
	soft.Watches = []sim.Watch{{Link: 1, Area: s.area, On: true, Bytes: bodies.Append(nil)}}
	held.Watches = []sim.Watch{{Link: 1, Area: s.area, On: true, Bytes: things}}
	s.Show(&soft, false)
	s.Show(&held, true)
	return s
}

func (s stage) turn() {
	turns := wire.Turns{Moves: []uint32{wire.PackMove(1, grid.Left)}}
	s.Show(&sim.Part{Deltas: []sim.Delta{{Area: s.area, Bytes: turns.Append(nil)}}}, false)
}

// tick returns the writes that a flush would make.
func (s stage) tick(now time.Time) []write { return s.batch(1, now) }

func (s stage) batch(ticks int, now time.Time) []write {
	s.writes, s.arena = s.writes[:0], s.arena[:0]
	s.compose(world.Beat{Number: s.gateway.beat + 1, Batch: ticks}, now)
	return s.writes
}

func TestACrowdTooLargeToListStillListsEachReceiver(t *testing.T) {
	const crowd = 1500
	s := newStage(t, crowd)
	writes := s.tick(time.Now())
	if len(writes) != crowd {
		t.Fatalf("%d players got %d writes", crowd, len(writes))
	}
	for _, w := range writes {
		packet := slices.Concat(w.before[1:], w.shared)
		count, size := int(be.Uint16(packet[3:])), int(be.Uint16(packet[1:]))
		if size != len(packet)-sizedHead || size != 2+count*roomForSelf || count == crowd {
			t.Fatalf("a packet of %d bytes says %d, for %d players", len(packet), size, count)
		}
	}
	for _, link := range []sim.Link{1, crowd} {
		p := s.gateway.links[link]
		w := writes[slices.IndexFunc(writes, func(w write) bool { return w.conn == p.conn })]
		if n := bytes.Count(slices.Concat(w.before, w.shared), []byte(p.name)); n != 1 {
			t.Errorf("player %d is in their own list %d times", link, n)
		}
	}
}

func TestAChunkIsEncodedOnceAndOnlyWhenItChanges(t *testing.T) {
	s, now := newStage(t, 3), time.Now()
	s.tick(now)
	if writes := s.tick(now); len(writes) != 0 {
		t.Errorf("an idle tick made %d writes", len(writes))
	}
	s.turn()
	s.turn()
	if w := s.tick(now); len(w) != 3 || &w[0].shared[0] != &w[2].shared[0] || len(w[0].before)+len(w[0].after) > 0 {
		t.Errorf("two turns made %v", w)
	}
}

func TestALoadingClientIsSparedUntilItSpeaks(t *testing.T) {
	s, start := newStage(t, 2), time.Now()
	silent, speaker := s.gateway.links[1], s.gateway.links[2]
	const atLogin = 8
	writes := map[*conn]int{}
	for now := start; now.Sub(start) < loadWithin; now = now.Add(60 * time.Millisecond) {
		for _, w := range s.tick(now) {
			writes[w.conn]++
		}
		speaker.ask(request{op: askUseItem})
		s.turn()
	}
	if n := writes[silent.conn] - 1 + atLogin; n > 70 || n < 50 || writes[speaker.conn] != 200 {
		t.Errorf("a silent client got %d packets, and one that spoke %d writes", n, writes[speaker.conn])
	}
	if w := s.tick(start.Add(loadWithin)); len(w) != 2 {
		t.Errorf("the silent client was not caught up")
	}
}

func TestAClientThatIsBehindIsSentOnlyTheLatest(t *testing.T) {
	s := newStage(t, 1)
	p := s.gateway.links[1]
	s.Flush(world.Beat{Number: 1, Batch: 1})
	p.loadedBy = time.Time{}
	for range 100 {
		if s.turn(); len(s.tick(time.Now())) > 0 {
			t.Fatal("more was piled on a client that has not read its last write")
		}
	}
	go func() { _, _ = io.Copy(io.Discard, s.far[0]) }()
	for p.conn.out.Behind() {
		time.Sleep(time.Millisecond)
	}
	if w := s.tick(time.Now()); len(w) != 1 || len(w[0].shared) != listHead+roomForSelf {
		t.Errorf("once it had caught up it was sent %v", w)
	}
}

func TestUnderLoadOnlyNewsOfOthersWaits(t *testing.T) {
	s, now := newStage(t, 3), time.Now()
	s.tick(now)
	for tick, want := range []int{1, 1, 1, 3, 1, 1, 1, 3} {
		s.turn()
		s.Show(&sim.Part{Doers: []sim.Link{1}}, false)
		if w := s.batch(4, now); len(w) != want || w[0].conn != s.gateway.links[1].conn {
			t.Fatalf("tick %d made %d writes, want %d with the mover's first", tick, len(w), want)
		}
	}
}

func TestNPCsThatCannotBeMovedAreSentAgain(t *testing.T) {
	at := func(uid uint32, x int32) npc { return npc{uid: uid, cell: grid.Cell{X: x}} }
	old := []npc{at(1, 1), at(2, 2)}
	for _, test := range []struct {
		now  []npc
		want string
	}{
		{[]npc{at(1, 1), at(2, 3)}, "09001000000001000000020000000300000000"},
		{[]npc{at(1, 2), at(2, 3)}, ""},
		{[]npc{at(1, 0)}, ""},
		{[]npc{at(1, 1), at(3, 3)}, ""},
	} {
		if got := fmt.Sprintf("%x", appendMoves(nil, old, test.now)); got != test.want {
			t.Errorf("%v gives %q, want %q", test.now, got, test.want)
		}
	}
}

func TestWrapBreaksWordsOnlyIfItMust(t *testing.T) {
	long := string(bytes.Repeat([]byte("雪"), boxWidth))
	if got, want := wrap("a "+long+"b\n\nc"), []string{"a", long, "b", "", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// FuzzRequests decodes anything, and has a player ask for what comes out.
func FuzzRequests(f *testing.F) {
	for _, seed := range []string{
		"\x01\x00\x00\x00\x03bob", "\x01\xff\xff\xff\xff", "\x02\x00\x00\x00\x01\x00\x00\x00\x00\x01\x05",
		"\x03\x00\x01\x00\x00\x00\x01\x00\x00\x00\x02", "\x04\x00\x01\x00\x00\x00\x01", "\x06\x00\x0d\x00\x00\x00\x09additem 1",
		"\x06\x00\x00\x00\x00\x00\x00", "\x07\x00\x17\x08\x1c",
	} {
		f.Add([]byte(seed))
	}
	s := newStage(f, 1)
	p := s.gateway.links[1]
	p.readBag([]wire.Item{{ID: 1, Proto: uint32(s.gateway.legend.game.Proto("berries").Index), Count: 1}})
	f.Fuzz(func(t *testing.T, data []byte) {
		for rest := data; ; {
			r, size, err := decode(rest)
			if err != nil || size == 0 {
				return
			}
			if _, part, err := decode(rest[:size-1]); part != 0 || err != nil {
				t.Fatalf("most of a request gave %d bytes and %v", part, err)
			}
			rest = rest[size:]
			if len(r.text) > maxText || !bytes.Contains(data, []byte(r.text)) {
				t.Fatalf("it read the text %q", r.text)
			}
			p.ask(r)
			s.tick(time.Time{})
		}
	})
}
