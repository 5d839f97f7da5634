//go:build !js

package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/holm-engine/holm/internal/scaffold"
	"github.com/holm-engine/holm/internal/server/site"
)

// keepClients is how long the client of another build stays in the cache.
const keepClients = 30 * 24 * time.Hour

// supplyClient finds a browser client for a program that go install made, which has none inside.
func supplyClient(log *slog.Logger) site.Supply {
	if site.HasClient() {
		return site.Supply{}
	}
	cache, err := clientCache()
	if err == nil && site.Complete(os.DirFS(cache)) {
		return site.Supply{Kept: os.DirFS(cache)}
	}
	source, noSource := scaffold.FindCheckout()
	if _, noGo := exec.LookPath("go"); noGo != nil {
		err = errors.New("go is not installed")
	} else if noSource != nil {
		err = errors.New("no checkout of Holm is near")
	}
	if err != nil {
		log.Warn("this program has no browser client, and cannot build one; run make install in a checkout of Holm, or use a release's archive", "reason", err)
		return site.Supply{}
	}
	return site.Supply{Build: func(ctx context.Context) (fs.FS, error) {
		log.Info("building the browser client, which takes a minute or two, once", "source", source, "cache", cache)
		forgetClients(filepath.Dir(cache))
		err := site.Compile(ctx, source, cache, io.Discard)
		if err == nil {
			log.Info("the browser client is ready")
		} else if ctx.Err() == nil {
			log.Error("could not build the browser client; run make install in a checkout of Holm, or use a release's archive", "error", err)
		}
		return os.DirFS(cache), err
	}}
}

// clientCache names a folder after this build of the program, so that the next gets a client of its own.
func clientCache() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(program)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(fmt.Append(nil, info.Size(), info.ModTime().UnixNano()))
	return filepath.Join(dir, "holm", "clients", fmt.Sprintf("%x", sum[:8])), nil
}

func forgetClients(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > keepClients {
			_ = os.RemoveAll(filepath.Join(dir, e.Name()))
		}
	}
}
