package remote

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A hidden tab draws no frames, so nothing calls With.
func TestATabHiddenForTenMinutesWithAKeyHeld(t *testing.T) {
	withFakeServer(t, func(t *testing.T, server *Server, n *fakeNetwork) {
		const other = 2
		s := server.Enter(testEntry, 7)
		defer s.Detach()
		sock := (<-n.sockets).want(ticketHello).admit(0)
		sock.send(thingAt(you, person, at(0, 0)), thingAt(other, person, at(0, 5)),
			wire.Bodies{Bodies: []wire.Body{bodyAt(you, at(0, 0), grid.Right), bodyAt(other, at(0, 5), grid.Right)}})
		for i := range int32(9) {
			sock.send(terrain(grid.Chunk{X: i%3 - 1, Y: i/3 - 1}, nil))
		}
		s.With(func(w *World) { w.Hold(grid.Right) })
		synctest.Wait()
		sock.want(wire.Step{Seq: 1, Dir: grid.Right}).send(wire.Steps{Moves: []uint32{wire.PackMove(you, grid.Right)}}, wire.Ack{Seq: 1})

		heap := func() int64 {
			var m runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&m)
			return int64(m.HeapAlloc)
		}
		before, line := heap(), string(make([]byte, 1000))
		for i := range int(10 * time.Minute / pace) {
			time.Sleep(pace)
			there := []grid.Dir{grid.Right, grid.Left}[i%2]
			sock.send(wire.Steps{Moves: []uint32{wire.PackMove(other, there)}}, wire.Said{Text: line}, wire.Notice{Text: line},
				wire.Float{Ref: other, Text: "1"}, wire.Lunge{Ref: other})
			if i%20 == 0 {
				sock.send(wire.Ping{})
				sock.want(wire.Pong{}) // and no step
			}
		}
		if grown := heap() - before; grown > 2<<20 {
			t.Errorf("5 MB of messages left %d bytes", grown)
		}
		wantStatus(t, s, Playing, 0, "")
		// The first frame back shows the present, with nothing to fetch or play through.
		s.With(func(w *World) {
			w.Release()
			if me, them := w.Body(you).Pose(w.Now()), w.Body(other).Pose(w.Now().Add(2*pace)); me.X != 1 || them.X != 0 || them.Walking {
				t.Errorf("the player is drawn at %+v, and the other at %+v", me, them)
			}
		})
		if n.dials.Load() != 1 {
			t.Errorf("it dialled %d times", n.dials.Load())
		}
	})
}
