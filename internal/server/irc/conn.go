//go:build !js

package irc

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ergochat/irc-go/ircreader"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
)

const (
	// A connection that sends more than lineBurst lines at once, and lineRate a second after that, is closed.
	lineRate, lineBurst = 4, 60
	// It may say as much as a player in the game.
	speechRate, speechBurst = 1, 8
	// maxUnsent is how many bytes may wait for a client that does not read.
	maxUnsent = 256 << 10

	registerWithin = 30 * time.Second
	tendEvery      = chat.ListenEvery * time.Second
	// silentAfter allows for two pings.
	silentAfter = 3 * tendEvery
	// lastWords is how long a closing connection has to take what is left.
	lastWords = time.Second
)

// A conn is one client. Its commands run on one goroutine, which takes the server's lock for what is shared.
type conn struct {
	// recheck asks for a visit to be vetted now.
	recheck chan struct{}
	s       *Server
	raw     net.Conn
	// origin marks the lines that it sends to the world.
	origin        string
	lines, speech *rate.Limiter
	registration
	visitor Visitor
	// user is set once it is welcomed. From then visitor does not change.
	user atomic.Pointer[user]

	wake chan struct{}
	// sending guards unsent and closing.
	sending sync.Mutex
	unsent  []byte
	closing bool
}

func newConn(s *Server, raw net.Conn) *conn {
	return &conn{
		recheck: make(chan struct{}, 1),
		s:       s, raw: raw, origin: rand.Text(), visitor: Visitor{Remote: raw.RemoteAddr().String()}, wake: make(chan struct{}, 1),
		lines: rate.NewLimiter(lineRate, lineBurst), speech: rate.NewLimiter(speechRate, speechBurst),
	}
}

func (c *conn) serve(ctx context.Context) {
	defer c.raw.Close()
	defer context.AfterFunc(ctx, func() { c.close("The server is stopping.") })()
	ctx, stop := context.WithCancel(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	c.allow(registerWithin)
	wg.Go(c.write)
	wg.Go(func() { c.keepTending(ctx) })

	if leave, err := c.s.door.Admit(c.visitor.Remote); err != nil {
		c.close(err.Error())
	} else {
		defer leave()
		c.close(c.read(ctx))
		c.s.locked(func() { c.s.detach(c) })
	}
	// Closing with input unread would reset the connection, and lose the reason.
	_, _ = io.CopyN(io.Discard, c.raw, maxUnsent)
}

// read obeys commands, and returns why it stopped.
func (c *conn) read(ctx context.Context) string {
	for r := ircline.NewReader(c.raw); ; {
		m, err := r.Read()
		timeout, _ := errors.AsType[net.Error](err)
		switch {
		case c.closed():
			return ""
		case !c.lines.AllowN(time.Now(), cmp.Or(commands[m.Command].cost, 1)):
			return "Excess flood: you sent too many lines at once."
		case errors.Is(err, ircline.ErrTooLong):
			c.reply(errInputTooLong, "Input line was too long")
		case errors.Is(err, ircreader.ErrReadQ):
			return "That line was far too long."
		case timeout != nil && timeout.Timeout():
			return "Timed out."
		case err != nil:
			return "Closing the link."
		case m.Command != "":
			c.obey(ctx, m)
		}
		if c.user.Load() != nil {
			c.allow(silentAfter)
		}
	}
}

// allow gives the client that long to say something. Writes have a little longer, for the reason.
func (c *conn) allow(span time.Duration) {
	c.sending.Lock()
	defer c.sending.Unlock()
	if !c.closing {
		_ = c.raw.SetReadDeadline(time.Now().Add(span))
		_ = c.raw.SetWriteDeadline(time.Now().Add(span + lastWords))
	}
}

func (c *conn) keepTending(ctx context.Context) {
	ticker := time.NewTicker(tendEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.recheck:
			c.vet(ctx)
			continue
		case <-ticker.C:
		}
		if u := c.user.Load(); u != nil && c.vet(ctx) {
			c.send(ircline.Format("", "PING", serverName))
			c.s.locked(func() { c.s.listen(u) })
		}
	}
}

// vet reports whether a visitor may stay, and takes a guest's nick away if a character has got it since.
func (c *conn) vet(ctx context.Context) bool {
	if w := c.s.cfg.Warden; w != nil {
		if err := w.MayConnect(ctx, c.visitor); err != nil {
			c.reply(errYoureBanned, err.Error())
			c.close(err.Error())
			return false
		}
	}
	if u := c.user.Load(); u != nil && u.guest {
		if _, taken, err := c.s.holder(ctx, u.Nick()); err != nil {
			c.failed(ctx, err)
			return false
		} else if taken {
			c.s.locked(func() { c.s.evict(u) })
		}
	}
	return true
}

func (c *conn) failed(ctx context.Context, err error) {
	if ctx.Err() == nil {
		c.s.cfg.Log.Error("IRC could not read the accounts", "error", err)
	}
	c.close("The server could not do that just now. Try again later.")
}

func (c *conn) write() {
	for range c.wake {
		c.sending.Lock()
		batch, last := c.unsent, c.closing
		c.unsent = nil
		c.sending.Unlock()
		if _, err := c.raw.Write(batch); err != nil {
			_ = c.raw.Close()
			return
		}
		if half, ok := c.raw.(interface{ CloseWrite() error }); ok && last {
			_ = half.CloseWrite()
		}
		if last {
			return
		}
	}
}

// send queues whole lines. It does not block.
func (c *conn) send(lines []byte) {
	if !c.queue(lines, false) {
		c.close("You do not read fast enough.")
	}
}

// close tells the client why, and ends the connection. Only the first call counts.
func (c *conn) close(why string) { c.queue(ircline.Format("", "ERROR", why), true) }

func (c *conn) queue(lines []byte, last bool) (fits bool) {
	c.sending.Lock()
	defer c.sending.Unlock()
	switch {
	case c.closing:
		return true
	case last:
		c.closing = true
		_ = c.raw.SetDeadline(time.Now().Add(lastWords))
	case len(c.unsent)+len(lines) > maxUnsent:
		return false
	}
	c.unsent = append(c.unsent, lines...)
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return true
}

func (c *conn) closed() bool {
	c.sending.Lock()
	defer c.sending.Unlock()
	return c.closing
}

// addressee is the first parameter of a reply.
func (c *conn) addressee() string {
	if u := c.user.Load(); u != nil {
		return u.Nick()
	}
	return cmp.Or(c.nick, "*")
}

func (c *conn) reply(command string, params ...string) {
	c.send(ircline.Format(serverName, command, append([]string{c.addressee()}, params...)...))
}

func (c *conn) notice(text string) {
	c.send(ircline.Lines(serverName, 0, "NOTICE", c.addressee(), text))
}
