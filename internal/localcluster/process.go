//go:build !js

package localcluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	anyPort  = "127.0.0.1:0"
	patience = 2 * time.Minute
	// maxSaid is how much of a process's last output an error quotes.
	maxSaid = 2000
)

// A process can be ended and started again. Only one goroutine may start it.
type process struct{ current atomic.Pointer[life] }

type life struct {
	cmd   *exec.Cmd
	ended chan struct{}
	err   error
}

// launch starts a command, and waits until ready says so.
func (p *process) launch(ctx context.Context, cmd *exec.Cmd, out *output, ready func(context.Context) bool) error {
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = out, out, attributes()
	if err := cmd.Start(); err != nil {
		return err
	}
	l := &life{cmd: cmd, ended: make(chan struct{})}
	p.current.Store(l)
	go func() {
		l.err = cmd.Wait()
		close(l.ended)
	}()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !ready(ctx) {
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-l.ended:
		case <-ctx.Done():
		}
		p.Kill()
		return fmt.Errorf("%s did not start: %w\n%s", out.name, errors.Join(ctx.Err(), l.err), out.said)
	}
	return nil
}

// Running reports whether it has been started, and has not ended.
func (p *process) Running() bool {
	l := p.current.Load()
	if l == nil {
		return false
	}
	select {
	case <-l.ended:
		return false
	default:
		return true
	}
}

// PID returns the id of the process that was last started.
func (p *process) PID() int { return p.current.Load().cmd.Process.Pid }

// Signal sends a signal to the process that was last started.
func (p *process) Signal(s os.Signal) error { return p.current.Load().cmd.Process.Signal(s) }

// Kill ends it with no warning, if it runs.
func (p *process) Kill() {
	if l := p.current.Load(); l != nil {
		_ = l.cmd.Process.Kill() // it may have ended
		<-l.ended
	}
}

// Stop ends it in good order, if it runs, and returns how it ended.
func (p *process) Stop() error {
	if !p.Running() {
		return nil
	}
	l := p.current.Load()
	if p.Signal(syscall.SIGTERM) != nil {
		p.Kill() // the system has no signals
		return nil
	}
	defer time.AfterFunc(patience, p.Kill).Stop()
	<-l.ended
	return l.err
}

// An output passes on a process's lines with its name, and keeps the last.
type output struct {
	cluster    *Cluster
	name       string
	quiet      bool
	said, rest []byte
}

func (o *output) Write(text []byte) (int, error) {
	o.said = append(o.said, text...)
	o.said = o.said[max(0, len(o.said)-maxSaid):]
	if o.quiet || o.cluster.cfg.Log == nil {
		return len(text), nil
	}
	o.cluster.logging.Lock()
	defer o.cluster.logging.Unlock()
	o.rest = append(o.rest, text...)
	for {
		line, rest, whole := bytes.Cut(o.rest, []byte("\n"))
		if !whole {
			return len(text), nil
		}
		fmt.Fprintf(o.cluster.cfg.Log, "%-8s| %s\n", o.name, line)
		o.rest = rest
	}
}

func freeAddress() (string, error) {
	l, err := net.Listen("tcp", anyPort)
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// onFreePort calls start with the address that it had before, or else with a new one.
func onFreePort(address *string, start func() error) (err error) {
	if *address != "" {
		return start()
	}
	// Another program may take the port between its choice and its use.
	for range 3 {
		if *address, err = freeAddress(); err != nil {
			break
		}
		if err = start(); err == nil || !strings.Contains(err.Error(), "already in use") {
			break
		}
	}
	return err
}
