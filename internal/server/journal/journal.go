//go:build !js

// Package journal carries the lines of a cluster's logs from every node to the log nodes. They
// go through a JetStream stream, which keeps each until a log node has saved it.
// A line can arrive twice, so each has a name.
package journal

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/holm-engine/holm/internal/server/store"
)

const (
	// maxWaiting lines may wait in a node for NATS. More are lost.
	maxWaiting = 1 << 15
	// maxBytes bounds the text of a line of a server's own log, and maxBatch the lines of a message.
	maxBytes = 2000
	maxBatch = 32
	// maxMessages may wait in the stream. Past that, lines wait in their nodes.
	maxMessages = 1_000_000

	postWithin = 2 * time.Second
	openWithin = 10 * time.Second
	retryAfter = 500 * time.Millisecond
)

// A Journal is one node's end. Lines can be added from the start, and leave once it is open and runs.
type Journal struct {
	wake chan struct{}
	lost atomic.Uint64

	js              jetstream.JetStream
	stream, subject string

	mu      sync.Mutex
	waiting []store.LogLine
}

// New returns a journal that has yet to be opened.
func New() *Journal { return &Journal{wake: make(chan struct{}, 1)} }

// Open finds or makes the stream of the world that has a key.
func (j *Journal) Open(ctx context.Context, conn *nats.Conn, key string) (err error) {
	j.stream, j.subject = "HOLM_LOG_"+key, "holm.log."+key
	if j.js, err = jetstream.New(conn); err == nil {
		_, err = j.ensure(ctx)
	}
	if err != nil {
		return fmt.Errorf("NATS cannot keep the logs (%w); run nats-server with -js, and let this user publish to $JS.> and subscribe to _INBOX.>", err)
	}
	return nil
}

// ensure leaves alone a stream that is there, so that an operator can give it replicas.
func (j *Journal) ensure(ctx context.Context) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, openWithin)
	defer cancel()
	stream, err := j.js.Stream(ctx, j.stream)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	stream, err = j.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: j.stream, Subjects: []string{j.subject}, Storage: jetstream.FileStorage,
		Retention: jetstream.WorkQueuePolicy, MaxMsgs: maxMessages, Discard: jetstream.DiscardNew,
	})
	if err != nil {
		// Another node may have been first.
		if stream, missing := j.js.Stream(ctx, j.stream); missing == nil {
			return stream, nil
		}
	}
	return stream, err
}

// Add names a line and has it sent soon. It does not block.
func (j *Journal) Add(line store.LogLine) {
	line.Event = rand.Text()
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.waiting) >= maxWaiting {
		j.lost.Add(1)
		return
	}
	j.waiting = append(j.waiting, line)
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

// Post returns once the stream has some lines, which have names.
func (j *Journal) Post(ctx context.Context, lines ...store.LogLine) error {
	data, err := json.Marshal(lines)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, postWithin)
	defer cancel()
	_, err = j.js.Publish(ctx, j.subject, data)
	return err
}

// Waiting returns how many lines wait in this node, and how many it has lost.
func (j *Journal) Waiting() (waiting int, lost uint64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.waiting), j.lost.Load()
}

// Run sends the lines that are added until ctx ends. What it cannot send then, it returns.
func (j *Journal) Run(ctx context.Context, log *slog.Logger) []store.LogLine {
	for failing := false; ctx.Err() == nil; {
		err := j.flush(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			log.Warn("NATS does not take the logs; they wait in this node", "error", err)
		}
		if failing = err != nil; failing {
			pause(ctx)
			_, _ = j.ensure(ctx) // NATS may have come back without its disk
			continue
		}
		select {
		case <-j.wake:
		case <-ctx.Done():
		}
	}
	_ = j.flush(context.WithoutCancel(ctx)) // the caller gets the rest
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.waiting
}

func (j *Journal) flush(ctx context.Context) error {
	for {
		j.mu.Lock()
		batch := j.waiting[:min(len(j.waiting), maxBatch)]
		j.mu.Unlock()
		if len(batch) == 0 {
			return nil
		}
		if err := j.Post(ctx, batch...); err != nil {
			return err
		}
		j.mu.Lock()
		j.waiting = j.waiting[len(batch):]
		j.mu.Unlock()
	}
}

func pause(ctx context.Context) {
	select {
	case <-time.After(retryAfter):
	case <-ctx.Done():
	}
}

// A Writer adds to a journal the lines of a [slog.TextHandler], as those of a node in a log.
type Writer struct {
	Journal *Journal
	Log     string
	Node    func() string
}

func (w Writer) Write(line []byte) (int, error) {
	_, text, _ := strings.Cut(strings.TrimSpace(string(line)), "level=")
	level, text, _ := strings.Cut(text, " ")
	w.Journal.Add(store.LogLine{
		Log: w.Log, At: time.Now().Unix(), Name: w.Node(), Via: strings.ToLower(level), Text: strings.ToValidUTF8(text[:min(len(text), maxBytes)], ""),
	})
	return len(line), nil
}
