//go:build !js

// Package natstest runs a real nats-server on loopback for a test.
package natstest

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/need"
)

// A Server is killed when its test ends.
type Server struct {
	// URL stays the same through a restart.
	URL string

	t    testing.TB
	args []string
	port string
	cmd  *exec.Cmd
}

// Start starts nats-server with any more of its arguments, such as "-js", and waits until it listens.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	s := &Server{t: t, args: args, port: "-1"}
	t.Cleanup(s.Kill)
	s.Restart()
	return s
}

// Kill ends the process with no warning.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill() // it may have ended
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}

// Restart kills the process if it runs, and starts another on the same port.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	dir := s.t.TempDir()
	log := filepath.Join(dir, "log")
	cmd := exec.Command(need.Program(s.t, "nats-server", "/usr/sbin/nats-server"),
		append([]string{"-a", "127.0.0.1", "-p", s.port, "--ports_file_dir", dir, "-l", log}, s.args...)...)
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.cmd = cmd
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(10 * time.Millisecond) {
		if u := listening(dir); u != nil {
			s.URL, s.port = u.String(), u.Port()
			return
		}
	}
	said, _ := os.ReadFile(log)
	s.t.Fatalf("nats-server did not start:\n%s", said)
}

func listening(dir string) *url.URL {
	files, _ := filepath.Glob(filepath.Join(dir, "*.ports"))
	for _, file := range files {
		var ports struct{ NATS []string }
		if data, _ := os.ReadFile(file); json.Unmarshal(data, &ports) == nil && len(ports.NATS) > 0 {
			u, _ := url.Parse(ports.NATS[0])
			return u
		}
	}
	return nil
}
