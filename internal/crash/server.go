//go:build !js

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

var urlPattern = regexp.MustCompile(`http://\S+`)

// build makes the stock program in a folder, and returns its path.
func build(ctx context.Context, dir string) (string, error) {
	holm := filepath.Join(dir, "holm.exe")
	out, err := exec.CommandContext(ctx, "go", "build", "-o", holm, "github.com/holm-engine/holm/cmd/holm").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build holm: %w\n%s", err, out)
	}
	return holm, nil
}

// A server is one life of holm serve.
type server struct {
	cmd *exec.Cmd
	url string
}

// serve returns once the server listens. It is killed if ctx ends.
func (t *trial) serve(ctx context.Context) (*server, error) {
	log, err := os.OpenFile(filepath.Join(t.dir, "server.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.CommandContext(ctx, t.holm, "serve", t.game(), "--db", t.save(), "--listen", "127.0.0.1:0", "--max-per-address", "0")
	cmd.Stderr = log
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := urlPattern.FindString(lines.Text()); url != "" {
			return &server{cmd, url}, nil
		}
	}
	return nil, errors.Join(errors.New("the server did not start"), cmd.Wait())
}

// kill gives the server no warning, and waits until it is gone.
func (s *server) kill() error {
	_ = s.cmd.Process.Kill() // Wait says how it ended
	err := s.cmd.Wait()
	// Where there are no signals, a killed process exits with 1.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && (!exit.Exited() || exit.ExitCode() == 1 && os.PathSeparator != '/') {
		return nil
	}
	return errors.Join(errors.New("the server had ended by itself"), err)
}
