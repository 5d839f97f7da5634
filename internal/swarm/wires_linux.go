package swarm

import (
	"errors"
	"fmt"
	"net"

	"golang.org/x/sys/unix"
)

// wires take plain sockets away from the Go runtime, which would spend a goroutine
// on each and a second read on each message.
type wires struct {
	// readers serve TLS. All of a swarm's connections are of one kind.
	readers
	tls    bool
	epoll  int
	bots   map[int32]*bot
	events [256]unix.EpollEvent
	buffer [256 << 10]byte
}

type descriptor struct {
	wires *wires
	fd    int
}

func (d descriptor) write(frame []byte) error {
	_, err := unix.SendmsgN(d.fd, frame, nil, nil, unix.MSG_NOSIGNAL)
	return err
}

func (d descriptor) close() {
	delete(d.wires.bots, int32(d.fd))
	// A child process that is starting may hold a copy, and then closing alone would not do this.
	_ = unix.EpollCtl(d.wires.epoll, unix.EPOLL_CTL_DEL, d.fd, nil)
	_ = unix.Close(d.fd)
}

func newWires(s *Swarm) (*wires, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	return &wires{readers: newReaders(s), epoll: epoll, bots: map[int32]*bot{}}, err
}

func (w *wires) close() { _ = unix.Close(w.epoll) }

func (w *wires) add(b *bot, conn net.Conn) (link, error) {
	tcp, plain := conn.(*net.TCPConn)
	if w.tls = !plain; w.tls {
		return w.readers.add(b, conn)
	}
	defer tcp.Close()
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil, err
	}
	var fd int
	var dupErr error
	err = raw.Control(func(old uintptr) { fd, dupErr = unix.FcntlInt(old, unix.F_DUPFD_CLOEXEC, 0) })
	if err := errors.Join(err, dupErr); err != nil {
		return nil, fmt.Errorf("%w; each bot needs a socket, so raise the limit on open files (ulimit -n)", err)
	}
	if err := unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)}); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	w.bots[int32(fd)] = b
	return descriptor{w, fd}, nil
}

func (w *wires) poll() error {
	if w.tls {
		return w.readers.poll()
	}
	ready, err := unix.EpollWait(w.epoll, w.events[:], int(breath.Milliseconds()))
	if errors.Is(err, unix.EINTR) {
		return nil
	} else if err != nil {
		return fmt.Errorf("wait for the sockets: %w", err)
	}
	for _, event := range w.events[:ready] {
		b := w.bots[event.Fd]
		if b == nil {
			continue
		}
		switch n, err := unix.Read(int(event.Fd), w.buffer[:]); {
		case n > 0:
			w.swarm.receive(b, w.buffer[:n])
		case err == nil:
			w.swarm.lose(b, errClosed)
		case !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR):
			w.swarm.lose(b, err)
		}
	}
	return nil
}
