//go:build !js

package journal

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/holm-engine/holm/internal/server/store"
)

const (
	// A log node takes up to maxFetch messages, or what comes within fetchFor.
	maxFetch = 64
	fetchFor = 250 * time.Millisecond
	// A message that its log node has not saved within saveWithin goes out again.
	saveWithin = 10 * time.Second
)

// Read passes the stream's lines to keep until ctx ends. Several nodes can, and share the work.
func (j *Journal) Read(ctx context.Context, log *slog.Logger, keep func(context.Context, []store.LogLine) error) {
	var consumer jetstream.Consumer
	for failing := false; ctx.Err() == nil; {
		var err error
		if consumer == nil {
			consumer, err = j.subscribe(ctx)
		}
		if err == nil {
			err = take(ctx, consumer, log, keep)
		}
		if err != nil && !failing && ctx.Err() == nil {
			log.Error("the logs cannot be saved; they wait in NATS", "error", err)
		}
		if failing = err != nil; failing {
			consumer = nil
			pause(ctx)
		}
	}
}

func (j *Journal) subscribe(ctx context.Context) (jetstream.Consumer, error) {
	stream, err := j.ensure(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, openWithin)
	defer cancel()
	return stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: "log", AckPolicy: jetstream.AckExplicitPolicy, AckWait: saveWithin})
}

func take(ctx context.Context, consumer jetstream.Consumer, log *slog.Logger, keep func(context.Context, []store.LogLine) error) error {
	batch, err := consumer.Fetch(maxFetch, jetstream.FetchMaxWait(fetchFor))
	if err != nil {
		return err
	}
	var messages []jetstream.Msg
	var lines []store.LogLine
	for m := range batch.Messages() {
		var more []store.LogLine
		if json.Unmarshal(m.Data(), &more) != nil {
			log.Warn("a message in the stream of logs cannot be read, and is dropped", "bytes", len(m.Data()))
			more = nil
		}
		messages, lines = append(messages, m), append(lines, more...)
	}
	if len(messages) == 0 {
		// A consumer that has gone gives no other sign.
		ctx, cancel := context.WithTimeout(ctx, postWithin)
		defer cancel()
		_, err := consumer.Info(ctx)
		return errors.Join(batch.Error(), err)
	}
	saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveWithin)
	defer cancel()
	err = keep(saving, lines)
	for _, m := range messages {
		// If either is lost, the message goes out again later.
		if err == nil {
			_ = m.Ack()
		} else {
			_ = m.Nak()
		}
	}
	return err
}
