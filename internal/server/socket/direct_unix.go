//go:build unix

package socket

import (
	"net"
	"syscall"
)

// direct writes what a socket will take at once, on the caller's goroutine.
type direct struct {
	raw syscall.RawConn
	// try is bound once, and passes its bytes through the struct, so that a write allocates nothing.
	try     func(fd uintptr) bool
	b       []byte
	written int
}

func (d *direct) open(conn net.Conn) {
	if c, ok := conn.(syscall.Conn); ok {
		d.raw, _ = c.SyscallConn() // without it every write takes the slow way
	}
	d.try = func(fd uintptr) bool {
		d.written, _ = syscall.Write(int(fd), d.b) // the slow way meets the error again
		return true
	}
}

// write returns how many bytes the socket took.
func (d *direct) write(b []byte) int {
	if d.raw == nil || len(b) == 0 {
		return 0
	}
	d.b, d.written = b, 0
	_ = d.raw.Write(d.try)
	d.b = nil
	return max(d.written, 0)
}
