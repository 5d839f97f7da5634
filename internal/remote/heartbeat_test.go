package remote

import (
	"bytes"
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAHeartbeatOvertakesNoOtherCommand(t *testing.T) {
	o := outbox{open: true}
	step, turn := wire.Step{Dir: grid.Left}, wire.Turn{Dir: grid.Up}
	wants := func(commands ...wire.Command) {
		t.Helper()
		var want []byte
		for _, c := range commands {
			want = c.Append(want)
		}
		if got := o.heartbeat(); !bytes.Equal(got, want) {
			t.Fatalf("the heartbeat is %x, want %+v", got, commands)
		}
	}
	for _, c := range []wire.Command{step, turn, wire.UseItem{Item: 1}, step} {
		o.add(c)
	}
	wants()
	o.take()
	wants(step.Numbered(1), turn.Numbered(2))
	o.ack(2)
	wants()
	o.ack(3)
	wants(step.Numbered(4))
}

// A beatLog keeps the heartbeats that it is given.
type beatLog struct {
	socket
	beats chan []byte
}

func (l beatLog) write([]byte) error      { return nil }
func (l beatLog) beat(batch []byte) error { l.beats <- batch; return nil }

func TestMovementIsRepeatedUntilItIsAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		s := &Session{server: &Server{speed: 1}, world: newWorld(time.Now()), wake: make(chan struct{}, 1), wrote: make(chan struct{}, 1)}
		s.world.out.open = true
		s.world.out.add(wire.Turn{Dir: grid.Left})
		log, start := beatLog{beats: make(chan []byte)}, time.Now()
		go s.write(ctx, log)
		go s.beat(ctx, log)
		s.wakeWriter()
		wants := func(m wire.Message, at time.Duration) {
			t.Helper()
			if got := <-log.beats; !bytes.Equal(got, m.Append(nil)) || time.Since(start) != at {
				t.Fatalf("got %x after %v, want %+v after %v", got, time.Since(start), m, at)
			}
		}
		for _, ms := range []time.Duration{0, 30, 60, 1060} {
			wants(wire.Turn{Dir: grid.Left}.Numbered(1), ms*time.Millisecond)
		}
		s.worldMu.Lock()
		s.world.out.ack(1)
		s.worldMu.Unlock()
		wants(wire.Pong{}, 2060*time.Millisecond)
	})
}
