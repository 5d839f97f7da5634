//go:build !js

package server

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/time/rate"
)

// errAddrInUseWindows is WSAEADDRINUSE, which package syscall does not name.
const errAddrInUseWindows = syscall.Errno(10048)

// Listen opens a port, and explains a failure in terms of the flag that named it.
func Listen(address, flag string) (net.Listener, error) {
	return listen(net.Listen, "tcp", address, flag)
}

func listen[Port io.Closer](open func(network, address string) (Port, error), network, address, flag string) (none Port, _ error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return none, fmt.Errorf("%s %q is not a host and a port; write it like 127.0.0.1:4420, or :4420 for every network", flag, address)
	}
	l, err := open(network, address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, errAddrInUseWindows):
		return none, fmt.Errorf("the port %s is already in use; stop the program that has it, or choose another with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return none, fmt.Errorf("this user may not listen on %s; choose a port above 1023 with %s", address, flag)
	case err != nil:
		return none, fmt.Errorf("cannot listen on %s (%w); give %s an address of this machine", address, err, flag)
	}
	return l, nil
}

// A port takes acceptRate connections a second, in bursts of acceptBurst.
const (
	acceptRate  = 1500
	acceptBurst = 32
)

// A pacedListener leaves a rush of connections waiting in the kernel. Taken all at
// once, their goroutines would stand ahead of the zones' in the scheduler's queue.
type pacedListener struct {
	net.Listener
	pace *rate.Limiter
}

func paced(l net.Listener) net.Listener {
	return pacedListener{l, rate.NewLimiter(acceptRate, acceptBurst)}
}

func (l pacedListener) Accept() (net.Conn, error) {
	time.Sleep(l.pace.Reserve().Delay())
	return l.Listener.Accept()
}
