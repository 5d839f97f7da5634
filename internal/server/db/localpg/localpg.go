//go:build !js

// Package localpg runs the PostgreSQL that is installed on this machine, on loopback and in a
// folder that is thrown away, for tests and trials. It does not sync the disk, so what it
// commits outlasts the death of its processes, but not a power cut.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// Variable holds the URL of the server that make test-postgres has started for all tests.
	Variable = "HOLM_TEST_POSTGRES"
	patience = 2 * time.Minute
)

// Programs returns where PostgreSQL's server may be, the likeliest first.
func Programs() []string {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/postgres") // the pattern is well formed
	slices.Reverse(debian)
	return append([]string{"postgres"}, debian...)
}

func find() (string, error) {
	for _, name := range Programs() {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.EvalSymlinks(path)
		}
	}
	return "", errors.New("PostgreSQL's server is not installed; on Debian run apt install postgresql, and on macOS brew install postgresql")
}

// A Server is a PostgreSQL of one's own. Only NewSave is safe for concurrent use.
type Server struct {
	// Address is the host:port, which stays the same through restarts.
	Address string

	program, dir, password string
	process                *os.Process
	ended                  chan struct{}
	saves                  atomic.Int64
}

// New starts an empty server. If it succeeds, call [Server.Close].
func New(ctx context.Context) (s *Server, err error) {
	s = &Server{}
	if s.program, err = find(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "holm-postgres-"); err != nil {
		return nil, err
	}
	if err = s.prepare(ctx); err == nil {
		// Another program may take the port between its choice and its use.
		for range 3 {
			if s.Address, err = freeAddress(); err == nil {
				err = s.Start(ctx)
			}
			if err == nil {
				return s, nil
			}
		}
	}
	return nil, errors.Join(err, s.Close())
}

func freeAddress() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// URL returns the address of a database that starts empty, with its user's password.
func (s *Server) URL() string {
	return "postgres://holm:" + s.password + "@" + s.Address + "/postgres?sslmode=disable"
}

// NewSave returns the URL of an empty schema, in which a world can be saved apart from all others.
func (s *Server) NewSave(ctx context.Context) (string, error) {
	return NewSave(ctx, s.URL(), "save"+strconv.FormatInt(s.saves.Add(1), 10))
}

// NewSave makes a schema in the database at a URL that [Server.URL] gave, and returns the schema's URL.
func NewSave(ctx context.Context, url, schema string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	_, err = conn.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{schema}.Sanitize())
	return url + "&search_path=" + schema, errors.Join(err, conn.Close(ctx))
}

// Start starts a server that was stopped or killed, and returns once it answers.
func (s *Server) Start(ctx context.Context) error {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	host, port, _ := net.SplitHostPort(s.Address)
	cmd := exec.Command(s.program, "-D", s.data(), "-h", host, "-p", port, "-k", "",
		"-c", "fsync=off", "-c", "shared_buffers=32MB", "-c", "max_connections=200", "-c", "max_wal_size=256MB", "-c", "lc_messages=C")
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = s.dir, log, log, attributes()
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	s.process, s.ended = cmd.Process, ended
	go func() {
		_ = cmd.Wait() // its log says more
		close(ended)
	}()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		conn, err := pgx.Connect(ctx, s.URL())
		if err == nil {
			return conn.Close(ctx)
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ended:
		case <-ctx.Done():
		}
		s.Kill()
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("PostgreSQL did not start: %w\n%s", err, said)
	}
}

// PID returns the id of a running server's first process, which starts all the others.
func (s *Server) PID() int { return s.process.Pid }

// Stop shuts the server down in good order.
func (s *Server) Stop() { s.end(os.Interrupt) }

// Kill ends all the server's processes at once with nothing written, so that the next start recovers as from a crash.
func (s *Server) Kill() { s.end(quit) }

func (s *Server) end(signal os.Signal) {
	if s.process == nil {
		return
	}
	if s.process.Signal(signal) != nil {
		_ = s.process.Kill() // it has ended, or the system has no signals
	}
	<-s.ended
	s.process = nil
}

// Close ends the server and deletes its data.
func (s *Server) Close() error {
	s.Kill()
	return os.RemoveAll(s.dir)
}

func (s *Server) data() string { return filepath.Join(s.dir, "data") }
