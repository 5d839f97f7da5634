package ircclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/ircline"
)

const (
	// sourceRoom is what a line leaves for the source that the network adds.
	sourceRoom = 110
	// Networks drop a client that sends much more than sendRate lines a second, after sendBurst.
	sendRate, sendBurst = 1, 8
	maxUnsent           = 16
	pingEvery           = time.Minute
	silentAfter         = 150 * time.Second
	// A lost connection is made again up to retries times, after a wait that doubles each time.
	retries = 6
	// shortNick is the length that every network takes.
	shortNick = 9
)

// A link is a network on which tabs are open.
type link struct {
	c       *Client
	network ircline.Network
	address string
	// wanted is the nick to ask for on connecting.
	wanted string
	// latest is the tab that was last used. It shows what belongs to no channel.
	latest *tab
	// conn is nil while there is no connection.
	conn *conn
	// retried counts the tries since a connection last held for a while.
	retried int
}

type conn struct {
	stop context.CancelFunc
	// urgent lines do not wait behind the others.
	unsent, urgent chan []byte
	nick           string
	tries          int
	welcomed       bool
	// farewell is the network's reason for closing.
	farewell string
}

// nickFor returns a nick that any network can spell.
func nickFor(name string) string {
	nick := strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9', r == '-', r == '_':
			return r
		case r == ' ':
			return '_'
		}
		return -1
	}, name)
	return cmp.Or(strings.TrimLeft(nick, "0123456789-_"), "player")
}

func (l *link) tabs() (tabs []*tab) {
	for _, t := range l.c.tabs {
		if t.link == l {
			tabs = append(tabs, t)
		}
	}
	return tabs
}

func (l *link) tab(channel string) *tab {
	for _, t := range l.tabs() {
		if strings.EqualFold(t.Channel, channel) {
			return t
		}
	}
	return nil
}

func (l *link) send(lines []byte) error {
	if l.conn == nil || !l.conn.welcomed {
		return refusal("You are not connected to " + l.address + ".")
	}
	select {
	case l.conn.unsent <- lines:
		return nil
	default:
		return refusal("You are talking too fast. Wait a moment.")
	}
}

func (k *conn) hurry(lines []byte) {
	select {
	case k.urgent <- lines:
	default: // the network asks faster than it reads
	}
}

func (l *link) rename(nick string) error {
	if nick == "" || len(nick) > maxChannel || strings.Contains(nick, " ") {
		return refusal("Type /nick and one word.")
	}
	return l.send(ircline.Format("", "NICK", nick))
}

func (l *link) connect() {
	ctx, stop := context.WithCancel(l.c.ctx)
	k := &conn{stop: stop, unsent: make(chan []byte, maxUnsent), urgent: make(chan []byte, maxUnsent), nick: l.wanted}
	k.hurry(append(ircline.Format("", "NICK", k.nick), ircline.Format("", "USER", "holm", "0", "*", "A player of Holm")...))
	l.conn = k
	go func() {
		defer stop()
		began := time.Now()
		why := "The connection to " + l.address + " was lost."
		if socket, err := l.c.dial(ctx, l.address); err != nil {
			why = err.Error()
		} else {
			l.serve(ctx, k, socket)
		}
		l.c.mu.Lock()
		defer l.c.mu.Unlock()
		if l.conn != k {
			return
		}
		if l.conn = nil; k.welcomed && time.Since(began) > silentAfter {
			l.retried = 0
		}
		next := "Say something to connect again."
		// An address that has never worked is more likely mistyped than down.
		if (k.welcomed || l.retried > 0) && l.retried < retries {
			next = l.retry()
		}
		for _, t := range l.tabs() {
			t.present = nil
			t.show(Problem, "", cmp.Or(k.farewell, why))
			t.show(Notice, "", next)
		}
	}()
}

// retry connects again after a while, and returns a sentence that says so. The
// wait varies, so that a network that restarts does not meet all players at once.
func (l *link) retry() string {
	wait := 5 * time.Second << l.retried
	wait += rand.N(wait)
	l.retried++
	turn := l.retried
	time.AfterFunc(wait, func() {
		l.c.mu.Lock()
		defer l.c.mu.Unlock()
		if l.conn == nil && l.retried == turn && len(l.tabs()) > 0 && l.c.ctx.Err() == nil {
			l.connect()
		}
	})
	return fmt.Sprintf("Trying again in %d seconds, or when you say something.", wait/time.Second)
}

func (l *link) hangUp() {
	if l.conn != nil {
		l.conn.stop()
		l.conn = nil
	}
}

// serve reads until the connection ends.
func (l *link) serve(ctx context.Context, k *conn, socket io.ReadWriteCloser) {
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	silence := time.AfterFunc(silentAfter, k.stop)
	defer silence.Stop()
	go k.write(ctx, socket)
	for lines := ircline.NewReader(socket); ; silence.Reset(silentAfter) {
		m, err := lines.Read()
		if err != nil && !errors.Is(err, ircline.ErrTooLong) {
			return
		}
		l.c.mu.Lock()
		if l.conn == k {
			l.hear(m)
		}
		l.c.mu.Unlock()
	}
}

// write leaves a failure for the reader to notice, since the network's reason may be waiting to be read.
func (k *conn) write(ctx context.Context, socket io.Writer) {
	pace, ping := rate.NewLimiter(sendRate, sendBurst), time.NewTicker(pingEvery)
	defer ping.Stop()
	for err := error(nil); err == nil; {
		var lines []byte
		select {
		case <-ctx.Done():
			return
		case <-ping.C:
			lines = ircline.Format("", "PING", "holm")
		case lines = <-k.urgent:
		case lines = <-k.unsent:
			if pace.Wait(ctx) != nil {
				return
			}
		}
		_, err = socket.Write(lines)
	}
}
