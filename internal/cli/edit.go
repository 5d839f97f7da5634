//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/watch"
)

// An opening says how a window starts.
type opening struct {
	// resume is a session's token, if there is one already.
	resume string
	// edit opens the editor, at a cell of the starting zone if one is given.
	edit bool
	at   *grid.Cell
	// noQUIC keeps to WebSocket.
	noQUIC bool
}

func editCommand(packs []game.Pack) *cobra.Command {
	cfg := server.Config{Packs: packs}
	cmd := &cobra.Command{
		Use:   "edit [DIR | URL | FILE.grpgmap]",
		Short: "Edit a game's maps while it runs",
		Long: "Serve the game in DIR to this machine, and open the map editor on it. Edits are saved as they are made.\n" +
			"Given a URL, log in to a server that is already running, with a builder's account.\n" +
			"Given a GRPGMAP file, import its GRPG folder into a game folder beside that, and edit there.",
		Example: "  holm edit mygame\n  holm edit http://127.0.0.1:4420\n  holm edit grpg/maps/0_0.grpgmap",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			how, target := opening{edit: true}, "."
			if len(args) > 0 {
				target = args[0]
			}
			switch {
			case isAddress(target):
				return openWindow(cmd.Context(), target, how)
			case strings.EqualFold(filepath.Ext(target), ".grpgmap"):
				if target, how.at, err = adoptGRPG(cmd, asSpelledOnDisk(target)); err != nil {
					return err
				}
			}
			return editLocally(cmd, cfg, target, how)
		},
	}
	cmd.Flags().StringVar(&cfg.Listen, "listen", "127.0.0.1:0", "the `HOST:PORT` to serve on; port 0 is any that is free")
	cmd.Flags().StringVar(&cfg.DB, "db", "", dbUsage)
	return cmd
}

// isAddress tells a server, as a URL or as HOST:PORT, from a file or a folder.
func isAddress(target string) bool {
	_, err := os.Stat(target)
	return strings.Contains(target, "://") || err != nil && hostAndPort.MatchString(target)
}

var hostAndPort = regexp.MustCompile(`^[^/\\]+:\d+/?$`)

func editLocally(cmd *cobra.Command, cfg server.Config, dir string, how opening) error {
	source, err := openGame([]string{dir})
	if err != nil {
		return err
	}
	source.packs = cfg.Packs
	cfg.DB, cfg.Files, cfg.Editing = cmp.Or(cfg.DB, source.save), source.files, editing([]string{dir}, source)
	cfg.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	folder := watch.New(source.files)
	if cfg.Game, err = source.load(cmd.ErrOrStderr()); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	s, err := server.New(ctx, cfg)
	if err != nil {
		return fmt.Errorf("%w\nif this game is being served already, join it: holm edit http://127.0.0.1:4420", err)
	}
	done := make(chan error)
	go func() {
		err := s.Run(ctx)
		stop()
		done <- err
	}()
	go keepReloading(ctx, folder, source, s, cmd.ErrOrStderr())
	if how.resume, err = s.HostToken(ctx); err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Editing %s. Until the window closes, %s plays it too.\n", cfg.Game.Title, s.URL())
		if err = openWindow(ctx, s.URL(), how); err != nil {
			err = fmt.Errorf("cannot show a window (%w); to edit in a browser, run holm serve, and make your account a builder with holm admin role", cmp.Or(errors.Unwrap(err), err))
		}
	}
	stop()
	return errors.Join(err, <-done)
}

// editing lets builders edit the game that args name, if it is a folder.
func editing(args []string, s source) server.Editing {
	if len(args) == 0 {
		return server.Editing{}
	}
	if info, err := os.Stat(args[0]); err != nil || !info.IsDir() {
		return server.Editing{}
	}
	return server.Editing{Dir: args[0], Export: func(ctx context.Context, g *content.Game, zone string) (string, error) {
		name := filepath.Join("saves", "exports", zone+time.Now().Format("-20060102-150405"))
		out := filepath.Join(args[0], name)
		if err := os.MkdirAll(filepath.Dir(out), 0o755); err != nil {
			return "", err
		}
		exported, err := convert.Export(ctx, g, s.files, out, convert.ExportOptions{Zone: zone})
		if err != nil {
			return "", err
		}
		news := fmt.Sprintf("Exported %s to %s in the game's folder.", counted(len(exported.World.Chunks), "GRPGMAP file"), name)
		if len(exported.Lost) > 0 {
			news += " GRPG cannot hold all of this game; holm export grpg lists what is left out."
		}
		return news, nil
	}}
}

// adoptGRPG returns the game folder for a GRPGMAP file, which it imports the first time, and the middle of that chunk.
func adoptGRPG(cmd *cobra.Command, file string) (dir string, at *grid.Cell, err error) {
	chunk, err := grpg.ReadFile(file, grpg.DecodeChunk)
	if err != nil {
		return "", nil, err
	}
	if file, err = filepath.Abs(file); err != nil {
		return "", nil, err
	}
	maps := filepath.Dir(file)
	if !strings.EqualFold(filepath.Base(maps), "maps") {
		return "", nil, fmt.Errorf("%s holds only numbers, which mean nothing without GRPG's assets; put it in maps/, beside assets/", file)
	}
	src := filepath.Dir(maps)
	dir = src + "-holm"
	if _, err := content.Dir(dir); err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Going on in %s, which was imported before. Move it away to import again.\n", dir)
	} else if err := importGRPG(cmd, src, dir); err != nil {
		return "", nil, err
	}
	x, y := chunk.Cell(grpg.ChunkCells/2 + grid.ChunkSize/2)
	return dir, &grid.Cell{X: int32(x), Y: int32(y)}, nil
}
