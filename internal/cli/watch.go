//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/watch"
)

// startWatching takes the first look at the folder that args name.
func startWatching(args []string, s source) (*watch.Folder, error) {
	if len(args) > 0 {
		if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
			return watch.New(s.files), nil
		}
	}
	return nil, errors.New("--watch needs a game folder; make one with `holm new DIR`, and serve that")
}

// keepReloading puts each saved change in force until ctx ends.
func keepReloading(ctx context.Context, folder *watch.Folder, from source, s *server.Server, out io.Writer) {
	for changed := folder.Next(ctx); changed != nil; changed = folder.Next(ctx) {
		if s.Published(changed) {
			continue
		}
		start := time.Now()
		g, err := from.load(out)
		if err == nil {
			err = s.Reload(ctx, g)
		}
		var problems content.Problems
		switch {
		case ctx.Err() != nil:
		case err == nil:
			fmt.Fprintf(out, "reloaded %s in %d ms\n", summary(changed), time.Since(start).Milliseconds())
		case errors.As(err, &problems) && len(problems) > 1:
			fmt.Fprintf(out, "%v\nreload refused (%d problems); the previous content is still running\n", err, len(problems))
		default:
			fmt.Fprintf(out, "%v\nreload refused; the previous content is still running\n", err)
		}
	}
}

func summary(paths []string) string {
	if len(paths) > 3 {
		return fmt.Sprintf("%d files", len(paths))
	}
	return strings.Join(paths, ", ")
}
