// Package wire encodes and decodes the native protocol. Its messages are
// generated from holm.schema, as is docs/protocol.md, which explains them.
//
// Decoding trusts nothing: every length is checked against the schema's limit
// and against the bytes at hand before anything is allocated.
package wire

//go:generate go run ./gen

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"
)

const (
	// MaxClientBatch is the most bytes a client may send in one batch.
	MaxClientBatch = 4096
	// MaxServerBatch is the most bytes the server sends in one.
	MaxServerBatch = 8 << 20
	// MaxChatRunes is the longest line that a player may say.
	MaxChatRunes = 256
	// MaxText is the most bytes that a text area holds.
	MaxText = 32 << 10
	// MaxWaiting is how many commands an actor has room for.
	MaxWaiting = 32
	// PingEvery is the time between the server's pings.
	PingEvery = 5 * time.Second
	// DeadAfter is the silence after which either side gives a connection up.
	DeadAfter = 20 * time.Second
)

// A Message is any message of the protocol. Messages are values, not pointers.
type Message interface {
	// Append adds the message to b, with its length.
	Append(b []byte) []byte
}

// A Command is a message that asks the player's actor to do something.
type Command interface {
	Message
	Sequence() uint32
	Numbered(seq uint32) Command
}

// A VersionError is a Hello from a client that speaks another version.
type VersionError struct{ Client uint32 }

func (e VersionError) Error() string {
	return fmt.Sprintf("the client speaks protocol version %d and the server version %d", e.Client, Version)
}

// FromClient decodes the first message of a client's batch and returns the rest.
func FromClient(batch []byte) (Message, []byte, error) {
	op, r, rest, err := open(batch)
	if err != nil {
		return nil, nil, err
	}
	m := r.readFromClient(op)
	// Another version may lay Hello out differently after its first field.
	if hello, ok := m.(Hello); ok && hello.Version != Version {
		return nil, nil, VersionError{hello.Version}
	}
	return r.finish(op, m, rest)
}

// FromServer decodes the first message of the server's batch and returns the rest.
func FromServer(batch []byte) (Message, []byte, error) {
	op, r, rest, err := open(batch)
	if err != nil {
		return nil, nil, err
	}
	return r.finish(op, r.readFromServer(op), rest)
}

func open(batch []byte) (op byte, body reader, rest []byte, err error) {
	size, n := binary.Uvarint(batch)
	if n <= 0 || size == 0 || size > uint64(len(batch)-n) {
		return 0, reader{}, nil, errors.New("a message's length does not fit its batch")
	}
	end := n + int(size)
	return batch[n], reader{b: batch[n+1 : end]}, batch[end:], nil
}

func (r *reader) finish(op byte, m Message, rest []byte) (Message, []byte, error) {
	switch {
	case m == nil:
		return nil, nil, fmt.Errorf("no message has the number %d", op)
	case r.err != nil:
		return nil, nil, fmt.Errorf("message %d: %w", op, r.err)
	case len(r.b) > 0:
		return nil, nil, fmt.Errorf("message %d: %d bytes are left over", op, len(r.b))
	}
	return m, rest, nil
}

// seal writes the length of the message that starts at b[start], where one byte
// was kept for it.
func seal(b []byte, start int) []byte {
	size := len(b) - start - 1
	if size < 0x80 {
		b[start] = byte(size)
		return b
	}
	var head [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(head[:], uint64(size))
	b = append(b, head[1:n]...)
	copy(b[start+n:], b[start+1:start+1+size])
	copy(b[start:], head[:n])
	return b
}
