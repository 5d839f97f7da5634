//go:build !js

package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// prepare fills the server's folder. initdb is slow, so what it makes is kept in the user's cache.
func (s *Server) prepare(ctx context.Context) error {
	info, err := os.Stat(s.program)
	if err != nil {
		return err
	}
	cache, noCache := os.UserCacheDir()
	blank := filepath.Join(cache, "holm", fmt.Sprintf("initdb-%d-%d", info.Size(), info.ModTime().Unix()))
	if noCache != nil || os.CopyFS(s.dir, os.DirFS(blank)) != nil {
		if err := s.initialise(ctx); err != nil {
			return err
		}
		if noCache == nil {
			remember(s.dir, blank)
		}
	}
	password, err := os.ReadFile(filepath.Join(s.dir, "password"))
	s.password = string(password)
	return errors.Join(err, os.Chmod(s.data(), 0o700), handOver(s.dir))
}

func (s *Server) initialise(ctx context.Context) error {
	password := filepath.Join(s.dir, "password")
	if err := errors.Join(os.RemoveAll(s.data()), os.WriteFile(password, []byte(rand.Text()), 0o600), handOver(s.dir)); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, filepath.Join(filepath.Dir(s.program), "initdb"), "--pgdata", s.data(), "--username", "holm",
		"--auth", "scram-sha-256", "--pwfile", password, "--encoding", "UTF8", "--locale", "C", "--wal-segsize", "1", "--no-sync")
	cmd.Dir, cmd.SysProcAttr = s.dir, attributes()
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, said)
	}
	return nil
}

// remember copies a folder to the cache, whole or not at all. Without it the next start is only slower.
func remember(dir, blank string) {
	_ = os.MkdirAll(filepath.Dir(blank), 0o700)
	partial, err := os.MkdirTemp(filepath.Dir(blank), "partial-")
	if err == nil && (os.CopyFS(partial, os.DirFS(dir)) != nil || os.Rename(partial, blank) != nil) {
		_ = os.RemoveAll(partial)
	}
}

// nobody is the user whom PostgreSQL runs as for root, since it refuses to run as root.
const nobody = 65534

func handOver(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, nobody, nobody)
	})
}
