//go:build !js

package cluster

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
)

const (
	// maxCalls may be under way at one node, on one topic.
	maxCalls = 512
	// maxAnswer bounds an answer, which is sent in pieces.
	maxAnswer = 32 << 20
	// A piece begins with whether the answer is an error, and with its whole length.
	pieceHead = 5
)

// ErrAbsent means that a call reached nobody, so it did nothing.
var ErrAbsent = nats.ErrNoResponders

func callSubject(node ID, topic string) string {
	return fmt.Sprintf("holm.call.%x.%s", uint64(node), topic)
}

// Answer has f answer a node's calls on a topic until ctx ends, each in its own goroutine.
func (n *NATS) Answer(ctx context.Context, self ID, topic string, f func(context.Context, []byte) ([]byte, error)) error {
	places := make(chan struct{}, maxCalls)
	sub, err := n.conn.Subscribe(callSubject(self, topic), func(m *nats.Msg) {
		select {
		case places <- struct{}{}:
			go func() {
				answer, err := f(context.WithoutCancel(ctx), m.Data)
				n.reply(m.Reply, answer, err)
				<-places
			}()
		default:
			n.reply(m.Reply, nil, errors.New("the node is busy"))
		}
	})
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = sub.Unsubscribe() }) // the connection may be closed already
	return nil
}

func (n *NATS) reply(to string, answer []byte, err error) {
	if err == nil && len(answer) > maxAnswer {
		err = fmt.Errorf("the answer has more than %d MiB", maxAnswer>>20)
	}
	head := []byte{0}
	if err != nil {
		head, answer = []byte{1}, []byte(err.Error())
	}
	head = binary.BigEndian.AppendUint32(head, uint32(len(answer)))
	for more := true; more; more = len(answer) > 0 {
		size := min(len(answer), maxPiece)
		if n.conn.Publish(to, append(head[:pieceHead:pieceHead], answer[:size]...)) != nil {
			return // the caller gives up
		}
		answer = answer[size:]
	}
}

// Call asks another node a question of up to 400 KB, at most once, and waits for the answer until ctx ends.
func (n *NATS) Call(ctx context.Context, to ID, topic string, question []byte) ([]byte, error) {
	sub, err := n.conn.SubscribeSync("holm.reply." + rand.Text())
	if err != nil {
		return nil, err
	}
	defer func() { _ = sub.Unsubscribe() }() // the connection may be closed already
	if err := n.conn.PublishRequest(callSubject(to, topic), sub.Subject, question); err != nil {
		return nil, err
	}
	var answer []byte
	for {
		m, err := sub.NextMsgWithContext(ctx)
		if err != nil {
			return nil, err
		} else if len(m.Data) < pieceHead || len(answer) > maxAnswer {
			return nil, errors.New("the answer cannot be read")
		}
		if answer = append(answer, m.Data[pieceHead:]...); uint32(len(answer)) < binary.BigEndian.Uint32(m.Data[1:]) {
			continue
		}
		if m.Data[0] != 0 {
			return nil, errors.New(string(answer))
		}
		return answer, nil
	}
}
