package remote

import (
	"context"
	"time"

	"github.com/holm-engine/holm/internal/wire"
)

const (
	// New movement goes in quickBeats heartbeats, quickBeat apart. Otherwise there is one in every restingBeat.
	quickBeats  = 3
	quickBeat   = 30 * time.Millisecond
	restingBeat = time.Second
	// avoidQUICFor is how long a client that failed with QUIC goes straight to WebSocket.
	avoidQUICFor = 5 * time.Minute
)

// A quicSocket can also send a batch that may be lost, and so waits for no other.
type quicSocket interface {
	socket
	beat(batch []byte) error
}

func (s *Server) avoidQUIC() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quicAfter = time.Now().Add(avoidQUICFor)
}

// heartbeat returns the movement that has been sent and not answered, or nil. It stops at
// any other command, which the zone would ignore if a later one were to overtake it.
func (o *outbox) heartbeat() (batch []byte) {
	for _, c := range o.pending[:o.sent] {
		longer := c.Append(batch)
		if !wire.IsMovement(c) || len(longer) > wire.MaxHeartbeat {
			break
		}
		batch = longer
	}
	return batch
}

// beat sends heartbeats. They repeat the stream's movement, so that a lost packet does not hold a walk up until it is sent again.
func (s *Session) beat(ctx context.Context, sock quicSocket) {
	timer := time.NewTimer(restingBeat)
	defer timer.Stop()
	for left := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-s.wrote:
			if left > 0 {
				left = quickBeats // they keep their pace, however fast commands come
				continue
			}
			left = quickBeats
		case <-timer.C:
		}
		s.worldMu.Lock()
		batch := s.world.out.heartbeat()
		s.worldMu.Unlock()
		if left--; batch == nil {
			batch, left = wire.Pong{}.Append(nil), 0
		}
		if sock.beat(batch) != nil {
			return
		}
		if timer.Reset(restingBeat); left > 0 {
			timer.Reset(quickBeat)
		}
	}
}
