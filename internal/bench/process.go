//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// command prepares a program that ends with ctx, as do any that it starts.
func command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// output runs a program, and returns all that it printed even if it failed.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", cmd.Args[0], err, tail(string(out)))
	}
	return string(out), err
}

// tail returns the end of a program's output as one line.
func tail(out string) string {
	words := strings.Fields(out)
	return strings.Join(words[max(len(words)-40, 0):], " ")
}

// A server is a program that listens on loopback.
type server struct {
	pid   int
	kill  context.CancelFunc
	ended chan struct{}
	log   bytes.Buffer
	// dir is deleted when it stops. The rest are set for Holm.
	dir, url, roster string
	classic          int
}

func startServer(ctx context.Context, port int, program string, args ...string) (*server, error) {
	ctx, kill := context.WithCancel(ctx)
	s, cmd := &server{kill: kill, ended: make(chan struct{})}, command(ctx, "", program, args...)
	cmd.Stdout, cmd.Stderr = &s.log, &s.log
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	s.pid = cmd.Process.Pid
	go func() {
		_ = cmd.Wait() // Any end but stop is a crash.
		close(s.ended)
	}()
	for s.crash() == nil {
		if conn, err := net.Dial("tcp", loopback(port)); err == nil {
			return s, conn.Close()
		}
		time.Sleep(20 * time.Millisecond)
	}
	kill()
	return nil, s.crash()
}

// crash returns an error if the server has ended.
func (s *server) crash() error {
	select {
	case <-s.ended:
		return fmt.Errorf("the server ended: %s", tail(s.log.String()))
	default:
		return nil
	}
}

func (s *server) stop() {
	s.kill()
	<-s.ended
	_ = os.RemoveAll(s.dir) // It is in the run's scratch folder, which goes too.
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

// freePorts returns two ports that nothing listens on.
func freePorts() (ports [2]int, err error) {
	for i := range ports {
		l, err := net.Listen("tcp", loopback(0))
		if err != nil {
			return ports, err
		}
		defer l.Close()
		ports[i] = l.Addr().(*net.TCPAddr).Port
	}
	return ports, nil
}
