package socket

import (
	"container/list"
	"context"
	"errors"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"
)

const (
	// MaxQueue is how many connections there may be beyond the players.
	MaxQueue = 10_000
	// Logins start at loginRate a second, in bursts of loginBurst, so that no tick has to take
	// in a whole crowd. Only loginsAtOnce use the database, which the saver needs too.
	loginRate    = 800
	loginBurst   = 32
	loginsAtOnce = 8
)

// The errors of [Door.Admit], which are sentences for the player.
var (
	ErrFull    = errors.New("The server and its queue are full. Try again in a while.") //nolint:staticcheck // shown as it is
	ErrCrowded = errors.New("Too many connections come from your address already.")     //nolint:staticcheck // shown as it is
)

// A Door counts the connections and the players of all gateways.
type Door struct {
	// Max limits players, and MaxPerAddress connections. 0 is no limit.
	Max, MaxPerAddress int

	prepare sync.Once
	pace    *rate.Limiter
	turns   chan struct{}

	mu    sync.Mutex
	total int
	from  map[netip.Prefix]int
	// places and waiting are by character. queue holds guests, and is empty unless all places are taken.
	places  map[uint64]place
	waiting map[uint64]*list.Element
	queue   list.List
}

// Turn waits until a connection may look its player up. Call done when it has.
func (d *Door) Turn(ctx context.Context, c *Conn) (done func(), err error) {
	d.prepare.Do(func() { d.pace, d.turns = rate.NewLimiter(loginRate, loginBurst), make(chan struct{}, loginsAtOnce) })
	select {
	case d.turns <- struct{}{}:
	case <-c.Done():
		return nil, context.Canceled
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	done = func() { <-d.turns }
	if err := d.pace.Wait(ctx); err != nil {
		done()
		return nil, err
	}
	return done, nil
}

// Admit counts a connection from a host:port, and returns the function that counts it out again.
func (d *Door) Admit(remote string) (leave func(), err error) {
	key := network(remote)
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.MaxPerAddress > 0 && d.from[key] >= d.MaxPerAddress:
		return nil, ErrCrowded
	case d.Max > 0 && d.total-MaxQueue >= d.Max:
		return nil, ErrFull
	case d.from == nil:
		d.from = map[netip.Prefix]int{}
	}
	d.total++
	d.from[key]++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.total--
		if d.from[key]--; d.from[key] == 0 {
			delete(d.from, key)
		}
	}, nil
}

// network returns what counts as one address: an IPv4 address, or the /64 that one IPv6 customer has.
func network(remote string) netip.Prefix {
	port, _ := netip.ParseAddrPort(remote) // all that do not parse count as one
	addr := port.Addr().Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix
}
