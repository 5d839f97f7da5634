package socket

import (
	"errors"
	"net/netip"
	"sync"
)

// The errors of [Door.Admit], which are sentences for the player.
var (
	ErrFull    = errors.New("The server is full. Try again in a while.")            //nolint:staticcheck // shown as it is
	ErrCrowded = errors.New("Too many connections come from your address already.") //nolint:staticcheck // shown as it is
)

// A Door counts the connections of all gateways. A limit of 0 is no limit.
type Door struct {
	Max, MaxPerAddress int

	mu    sync.Mutex
	total int
	from  map[netip.Prefix]int
}

// Admit counts a connection from a host:port, and returns the function that counts it out again.
func (d *Door) Admit(remote string) (leave func(), err error) {
	key := network(remote)
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.MaxPerAddress > 0 && d.from[key] >= d.MaxPerAddress:
		return nil, ErrCrowded
	case d.Max > 0 && d.total >= d.Max:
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
