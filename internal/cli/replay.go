//go:build !js

package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/replay/viewer"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
)

func replayCommand(packs []game.Pack) *cobra.Command {
	var zone, listen, export string
	var at uint64
	var serve bool
	cmd := &cobra.Command{
		Use:   "replay FILE|DIR",
		Short: "Run a recording again, to check it, look into it or watch it",
		Long: "Run what holm serve --record kept, and check every tick against what happened then.\n" +
			"Script errors are printed again. If a tick differs, it is named with its first entity, and the exit status is 1.",
		Example: "  holm replay recordings\n  holm replay FILE --at 1200\n  holm replay FILE --serve",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give one recording, or the folder that holm serve --record wrote to")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			program := &replay.Program{Packs: packs, Always: stock.Always()}
			session := replay.Session{Program: program, Path: args[0], Zone: zone, Out: cmd.OutOrStdout(), Notes: cmd.ErrOrStderr()}
			switch timed := cmd.Flags().Changed("at"); {
			case export != "":
				return exportRecording(cmd, args[0], export)
			case serve && timed:
				return serveReplay(cmd, session, listen, &at)
			case serve:
				return serveReplay(cmd, session, listen, nil)
			case timed:
				return session.PrintState(cmd.Context(), at)
			}
			return session.Check(cmd.Context())
		},
	}
	f := cmd.Flags()
	f.Uint64Var(&at, "at", 0, "print the zone's state after `TICK`, as JSON; with --serve, start there")
	f.BoolVar(&serve, "serve", false, "watch it in the client, with pause, step and seek")
	f.StringVar(&listen, "listen", "127.0.0.1:4421", "the `HOST:PORT` that --serve uses")
	f.StringVar(&zone, "zone", "", "take only the `ZONE` of that name from DIR (default for --at and --serve: the busiest)")
	f.StringVar(&export, "export", "", "write FILE with its game inside to `PATH`, to hand to someone else")
	cmd.MarkFlagsMutuallyExclusive("export", "at")
	cmd.MarkFlagsMutuallyExclusive("export", "serve")
	return cmd
}

func exportRecording(cmd *cobra.Command, from, to string) error {
	r, err := replay.Open(from)
	if err != nil {
		return err
	}
	data, err := r.Export()
	if err == nil {
		err = disk.WriteFile(to, data)
	}
	if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s (%s). It holds the game's files, and all that its players said.\n", to, humanize.IBytes(uint64(len(data))))
	}
	return err
}

func serveReplay(cmd *cobra.Command, session replay.Session, address string, at *uint64) error {
	index, err := session.Index()
	if err != nil {
		return err
	}
	v, err := viewer.New(cmd.Context(), viewer.Config{Program: session.Program, Index: index, At: at})
	if err != nil {
		return err
	}
	l, err := server.Listen(address, "--listen")
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Replaying %s, ticks %d to %d\nOpen %s to watch. Ctrl+C stops.\n",
		index[0].Zone, index[0].Start, index[len(index)-1].Last, server.URLOf(l))
	return v.Serve(cmd.Context(), l)
}

// recordFlags are the flags of holm serve that keep a recording.
type recordFlags struct{ dir, size string }

func (r *recordFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.dir, "record", "", "keep a rolling recording in `DIR`, for holm replay")
	cmd.Flags().StringVar(&r.size, "record-size", humanize.IBytes(replay.DefaultSize), "the `SIZE` that the recording may take; its oldest files go to make room")
}

// start gives a server its recorder, if one was asked for. Call stop once the server has.
func (r *recordFlags) start(cmd *cobra.Command, cfg *server.Config) (stop func(), err error) {
	if r.dir == "" {
		if cmd.Flags().Changed("record") || cmd.Flags().Changed("record-size") {
			return nil, errors.New("give --record a folder, as in --record recordings")
		}
		return func() {}, nil
	}
	size, err := humanize.ParseBytes(r.size)
	if err != nil || size < replay.MinSize || size > math.MaxInt64/2 {
		return nil, fmt.Errorf("--record-size %q is not a size of 1MiB or more; write it like 500MB or 2GiB", r.size)
	}
	recorder, err := replay.NewRecorder(replay.Config{Dir: r.dir, Size: int64(size), Log: cfg.Log})
	if err != nil {
		return nil, err
	}
	cfg.Recorder = recorder
	cfg.Log.Info("recording", slog.String("dir", r.dir), slog.String("size", humanize.IBytes(size)))
	return func() {
		if err := recorder.Close(); err != nil {
			cfg.Log.Warn("the recording is cut short", "error", err)
		}
	}, nil
}
