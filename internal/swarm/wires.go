//go:build !js

package swarm

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/wire"
)

// A link is one bot's connection.
type link interface {
	write(frame []byte) error
	close()
}

// readers serve the connections that the system's poller cannot, with a goroutine for each.
type readers struct {
	swarm *Swarm
	reads chan read
	timer *time.Timer
}

type read struct {
	bot  *bot
	from *stream
	data []byte
	err  error
}

type stream struct {
	conn   net.Conn
	closed chan struct{}
}

func (c *stream) write(frame []byte) error {
	_ = c.conn.SetWriteDeadline(time.Now().Add(time.Second))
	_, err := c.conn.Write(frame)
	return err
}

func (c *stream) close() {
	close(c.closed)
	_ = c.conn.Close()
}

func newReaders(s *Swarm) readers {
	return readers{swarm: s, reads: make(chan read, 1024), timer: time.NewTimer(breath)}
}

func (r readers) add(b *bot, conn net.Conn) (link, error) {
	c := &stream{conn, make(chan struct{})}
	go func() {
		buffer := make([]byte, 4096)
		for {
			n, err := conn.Read(buffer)
			select {
			case r.reads <- read{b, c, slices.Clone(buffer[:n]), err}:
			case <-c.closed:
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return c, nil
}

// poll waits up to a breath, and hands the bots what has come.
func (r readers) poll() error {
	r.timer.Reset(breath)
	select {
	case first := <-r.reads:
		r.deliver(first)
		for range len(r.reads) {
			r.deliver(<-r.reads)
		}
	case <-r.timer.C:
	}
	return nil
}

func (r readers) deliver(got read) {
	if got.bot.link == got.from {
		r.swarm.receive(got.bot, got.data)
	}
	if got.err != nil && got.bot.link == got.from {
		r.swarm.lose(got.bot, got.err)
	}
}

// frame writes a message into buffer as one WebSocket frame.
func frame(buffer []byte, m wire.Message) []byte {
	const room = 8 // for the longest header that a client's batch needs
	b := m.Append(append(buffer[:0], make([]byte, room)...))
	var mask [4]byte
	binary.LittleEndian.PutUint32(mask[:], rand.Uint32())
	ws.Cipher(b[room:], mask, 0)
	copy(b[4:], mask[:])
	if size := len(b) - room; size >= 126 {
		b[0], b[1], b[2], b[3] = 0x82, 0x80|126, byte(size>>8), byte(size)
		return b
	}
	b[2], b[3] = 0x82, 0x80|byte(len(b)-room)
	return b[2:]
}

func (s *Swarm) send(b *bot, m wire.Message) {
	// A connection that is broken says why when it is read.
	_ = b.link.write(frame(s.outgoing, m))
}

var (
	errClosed  = errors.New("the server closed the connection")
	errGarbled = errors.New("the server sent something that is not the native protocol")
)

// receive takes bytes from a bot's connection, which may end in the middle of a frame.
func (s *Swarm) receive(b *bot, data []byte) {
	s.now = time.Now()
	s.tally.bytes += len(data)
	carried := len(b.partial) > 0
	if carried {
		b.partial = append(b.partial, data...)
		data = b.partial
	}
	for len(data) >= 2 {
		head, size := 2, uint64(data[1]&0x7f)
		if size == 126 && len(data) >= 4 {
			head, size = 4, uint64(binary.BigEndian.Uint16(data[2:]))
		} else if size == 127 && len(data) >= 10 {
			head, size = 10, binary.BigEndian.Uint64(data[2:])
		}
		if size > wire.MaxServerBatch {
			s.lose(b, errGarbled)
			return
		}
		if uint64(len(data)-head) < size {
			break
		}
		if err := s.takeFrame(b, data[0], data[head:head+int(size)]); err != nil {
			s.lose(b, err)
			return
		}
		data, carried = data[head+int(size):], false
	}
	if !carried {
		b.partial = append([]byte(nil), data...)
	}
}

func (s *Swarm) takeFrame(b *bot, first byte, payload []byte) error {
	switch op, last := ws.OpCode(first&0x0f), first&0x80 != 0; {
	case op == ws.OpClose:
		return errClosed
	case op == ws.OpPing:
		return b.link.write(ws.MustCompileFrame(ws.MaskFrame(ws.NewPongFrame(payload))))
	case op.IsControl():
		return nil
	case len(b.fragments)+len(payload) > wire.MaxServerBatch:
		return errGarbled
	case !last:
		b.fragments = append(b.fragments, payload...)
		return nil
	case b.fragments != nil:
		payload, b.fragments = append(b.fragments, payload...), nil
	}
	return s.takeBatch(b, payload)
}
