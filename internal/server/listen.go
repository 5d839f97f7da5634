//go:build !js

package server

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"
)

// errAddrInUseWindows is WSAEADDRINUSE, which package syscall does not name.
const errAddrInUseWindows = syscall.Errno(10048)

// Listen opens a port, and explains a failure in terms of the flag that named it.
func Listen(address, flag string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("%s %q is not a host and a port; write it like 127.0.0.1:4420, or :4420 for every network", flag, address)
	}
	l, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, errAddrInUseWindows):
		return nil, fmt.Errorf("the port %s is already in use; stop the program that has it, or choose another with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; choose a port above 1023 with %s", address, flag)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s (%w); give %s an address of this machine", address, err, flag)
	}
	return l, nil
}
