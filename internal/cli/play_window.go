//go:build !js && !noclient

package cli

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/remote"
)

// statusVariable names a file in which the client keeps its status as JSON.
const statusVariable = "HOLM_STATUS_FILE"

func openWindow(ctx context.Context, address string, how opening) error {
	settings := remote.Config{QUIC: !how.noQUIC}
	if dir, err := os.UserCacheDir(); err == nil {
		settings.CacheDir = filepath.Join(dir, "holm", "assets")
	}
	server, err := remote.NewServer(address, settings)
	if err != nil {
		return err
	}
	config := play.Config{Server: server, Resume: how.resume, Edit: how.edit, EditAt: how.at}
	if dir, err := os.UserConfigDir(); err == nil {
		config.Settings, config.KeepSettings = keptFile(filepath.Join(dir, "holm", "settings.json"))
		config.Guest, config.KeepGuest = keptFile(filepath.Join(dir, "holm", "guests", fmt.Sprintf("%x.json", sha256.Sum256([]byte(server.URL())))))
	}
	if path := os.Getenv(statusVariable); path != "" {
		config.Watch = (&statusFile{path: path}).watch
	}
	if err := play.Run(ctx, config); err != nil {
		return fmt.Errorf("cannot show a window (%w); with no display or graphics driver, open %s in a browser instead", err, server.URL())
	}
	return nil
}

// keptFile returns what a file holds, if it exists yet, and a function that replaces that.
func keptFile(path string) (data []byte, keep func([]byte)) {
	data, _ = os.ReadFile(path)
	return data, func(data []byte) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o600)); err != nil {
			slog.Warn("cannot keep a setting", "error", err)
		}
	}
}

type statusFile struct {
	path    string
	written []byte
	warned  bool
}

// watch replaces the file when the status changes, so a reader never finds half of one.
func (f *statusFile) watch(status func() play.Status) {
	data, err := json.Marshal(status())
	if bytes.Equal(data, f.written) {
		return
	}
	if err == nil {
		err = os.WriteFile(f.path+".new", data, 0o600)
	}
	if err == nil {
		err = os.Rename(f.path+".new", f.path)
	}
	if err == nil {
		f.written = data
	} else if !f.warned {
		f.warned = true
		slog.Warn("cannot write the file that "+statusVariable+" names", "error", err)
	}
}
