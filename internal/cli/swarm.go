//go:build !js

package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/swarm"
)

type swarmFlags struct {
	scenario, roster  string
	players, perChunk int
	lasts, settle     time.Duration
	json              bool
}

func swarmCommand() *cobra.Command {
	var o swarmFlags
	cmd := &cobra.Command{
		Use:   "swarm URL",
		Short: "Load your server with bots, and report how well it holds them",
		Long: "Load your server with bots, and report how well it holds them. It exits 1 if it does not.\n" +
			"The bots make real accounts and characters, so serve a spare save, and lift the limits:\n\n" +
			"  holm serve mygame --db spare.db --stats --max-per-address 0 --max-players 0\n\n" +
			"Scenarios:\n" +
			"  town   spread out, and walk\n" +
			"  crowd  gather in one chunk, and walk\n" +
			"  play   spread out, and walk, fight, loot, trade and chat\n" +
			"  idle   spread out, and stand\n" +
			"  storm  spread out, then all lose their connections and come back at once\n" +
			"  churn  spread out, then keep leaving and joining while the server's memory is sampled\n" +
			"  space  spread out over a star system, and fly and fight",
		Example: "  holm swarm localhost:4420 --players 500\n  holm swarm localhost:4420 --scenario churn --players 1000 --for 30m --json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one server, as in: holm swarm localhost:4420")
			}
			return o.check()
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := o.run(cmd.Context(), args[0], cmd.ErrOrStderr())
			if cmd.Context().Err() != nil {
				return errors.New("interrupted before the measurement was over")
			} else if err != nil {
				return err
			}
			if err := o.write(cmd.OutOrStdout(), report); err != nil || report.Held {
				return err
			}
			return fmt.Errorf("the server did not hold %d players", report.Players)
		},
	}
	f := cmd.Flags()
	f.StringVar(&o.scenario, "scenario", string(swarm.Town), "what the bots do: a `NAME` from above")
	f.IntVar(&o.players, "players", 50, "how many bots")
	f.IntVar(&o.perChunk, "per-chunk", 10, "how thinly they spread, if the map has room")
	f.DurationVar(&o.lasts, "for", 10*time.Second, "how long to measure")
	f.DurationVar(&o.settle, "settle", 2*time.Minute, "the longest that they may take to spread or gather")
	f.StringVar(&o.roster, "roster", "", "the `FILE` that keeps their accounts between runs (default one for each server, in your cache folder)")
	f.BoolVar(&o.json, "json", false, "report as JSON")
	return cmd
}

func (o *swarmFlags) check() error {
	switch {
	case !slices.Contains(swarm.Scenarios, swarm.Scenario(o.scenario)):
		return fmt.Errorf("there is no scenario %q; --scenario takes one of %v", o.scenario, swarm.Scenarios)
	case o.players < 1 || o.players > swarm.MaxPlayers:
		return fmt.Errorf("--players must be from 1 to %d", swarm.MaxPlayers)
	case o.perChunk < 1:
		return errors.New("--per-chunk must be at least 1; for all in one chunk, use --scenario crowd")
	case o.lasts < time.Second || o.settle < 0:
		return errors.New("--for must be at least 1s, and --settle cannot be negative")
	}
	return nil
}

func (o *swarmFlags) run(ctx context.Context, address string, progress io.Writer) (_ *swarm.Report, err error) {
	server, err := remote.NewServer(address, remote.Config{})
	if err != nil {
		return nil, err
	}
	// With no cache folder, the roster goes below the working one.
	cache, _ := os.UserCacheDir()
	sum := sha256.Sum256([]byte(server.URL()))
	roster := cmp.Or(o.roster, filepath.Join(cache, "holm", "swarm", fmt.Sprintf("%x.json", sum[:8])))

	show, erase := progressLine(progress)
	defer erase()
	s, err := swarm.Open(ctx, swarm.Config{URL: address, Roster: roster, Progress: show})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.Resize(ctx, o.players); err != nil {
		return nil, err
	}
	scenario, perChunk := swarm.Scenario(o.scenario), o.perChunk
	if scenario == swarm.Crowd {
		perChunk = 0
	}
	if err := s.Suits(scenario); err != nil {
		return nil, err
	}
	if err := s.Spread(ctx, perChunk, o.settle); err != nil {
		return nil, err
	}
	return s.Measure(ctx, scenario, o.lasts)
}

func (o *swarmFlags) write(w io.Writer, report *swarm.Report) error {
	if !o.json {
		_, err := fmt.Fprint(w, report)
		return err
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(report)
}

// progressLine rewrites one line of a terminal. Anything else gets a new line every ten seconds.
func progressLine(w io.Writer) (show func(string), erase func()) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return func(line string) { fmt.Fprintf(w, "\r%-78.78s", line) }, func() { fmt.Fprintf(w, "\r%78s\r", "") }
	}
	var shownAt time.Time
	return func(line string) {
		if time.Since(shownAt) >= 10*time.Second {
			shownAt = time.Now()
			fmt.Fprintln(w, line)
		}
	}, func() {}
}
