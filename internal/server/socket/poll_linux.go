package socket

import (
	"io"
	"iter"
	"net"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernelBacklog is how many unsent bytes the kernel takes for a peer. More would only be stale when it arrived.
const kernelBacklog = 128 << 10

// A poller is an epoll set. It is made when the first connection is parked.
type poller struct {
	made   bool
	fd     int
	events []unix.EpollEvent
}

// adopt swaps a TCP connection for a descriptor that Go's own poller does not
// watch, since that would wake a thread for every packet.
func (p *poller) adopt(s stream) (fd int, ok bool) {
	tcp, ok := s.(*net.TCPConn)
	if !ok {
		return 0, false
	}
	raw, err := tcp.SyscallConn()
	if err == nil && !p.made {
		p.fd, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		p.made = err == nil
	}
	if err != nil || raw.Control(func(old uintptr) { fd, err = unix.FcntlInt(old, unix.F_DUPFD_CLOEXEC, 0) }) != nil || err != nil {
		return 0, false
	}
	if unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)}) != nil {
		_ = unix.Close(fd)
		return 0, false
	}
	_ = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, kernelBacklog) // it works without
	_ = tcp.Close()
	return fd, true
}

// release gives a descriptor back to Go's poller.
func (p *poller) release(fd int) stream {
	_ = unix.EpollCtl(p.fd, unix.EPOLL_CTL_DEL, fd, nil) // it is there
	return socketFile{os.NewFile(uintptr(fd), "socket")}
}

// ready yields those of count descriptors that can be read.
func (p *poller) ready(count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if count == 0 {
			return
		}
		if len(p.events) < count {
			p.events = make([]unix.EpollEvent, 2*count)
		}
		n, _ := unix.EpollWait(p.fd, p.events, 0) // the next poll tries again
		for _, e := range p.events[:max(n, 0)] {
			if !yield(int(e.Fd)) {
				return
			}
		}
	}
}

func (p *poller) close() {
	if p.made {
		_ = unix.Close(p.fd)
	}
	*p = poller{}
}

type socketFile struct{ *os.File }

func (f socketFile) CloseWrite() error {
	raw, err := f.SyscallConn()
	if err != nil {
		return err
	}
	return raw.Control(func(fd uintptr) { _ = unix.Shutdown(int(fd), unix.SHUT_WR) })
}

// readParked and writeParked cannot block, so they skip the scheduler's bookkeeping. b is not empty.
func readParked(fd int, b []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(unsafe.Pointer(&b[0])), uintptr(len(b)), unix.MSG_DONTWAIT, 0, 0)
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, nil
	case errno != 0:
		return 0, errno
	case n == 0:
		return 0, io.EOF
	}
	return int(n), nil
}

func writeParked(fd int, b []byte) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(&b[0])), uintptr(len(b)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}
