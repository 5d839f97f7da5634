//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/logs"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/settings"
)

const (
	shortestToken  = 16
	maxStopWarning = 10 * time.Minute
)

// watchingFlags say what a server tells its operator, and its players when it stops.
type watchingFlags struct {
	format, level, token string
	warning              time.Duration
}

func (w *watchingFlags) add(f *pflag.FlagSet) {
	f.StringVar(&w.format, "log-format", "text", "the log's `FORMAT`: text or json")
	f.StringVar(&w.level, "log-level", "info", "the least `LEVEL` that is logged: debug, info, warn or error")
	f.StringVar(&w.token, "metrics-token", "", "serve /metrics to Prometheus, if it sends this bearer `TOKEN` of 16 characters or more")
	f.DurationVar(&w.warning, "stop-warning", 3*time.Second, "how long players are warned before the server stops; 0 for no warning")
}

func (w *watchingFlags) prepare(cmd *cobra.Command, cfg *server.Config) error {
	log := logs.Config{JSON: w.format == "json", Secrets: settings.Secrets(cmd.Flags())}
	switch {
	case !log.JSON && w.format != "text":
		return fmt.Errorf("--log-format is %q; give text or json", w.format)
	case log.Level.UnmarshalText([]byte(w.level)) != nil:
		return fmt.Errorf("--log-level is %q; give debug, info, warn or error", w.level)
	case w.token != "" && len(w.token) < shortestToken:
		return fmt.Errorf("--metrics-token could be guessed; give %d characters or more", shortestToken)
	case w.warning < 0 || w.warning > maxStopWarning:
		return errors.New("--stop-warning must be from 0 to 10m")
	}
	cfg.Log, cfg.Cluster.Log, cfg.MetricsToken = log.New(cmd.ErrOrStderr()), log, w.token
	return nil
}

// run runs a server until ctx ends and its players have been warned. A second interrupt cuts the warning short.
func (w *watchingFlags) run(ctx context.Context, s *server.Server) error {
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	// The window system may own the main goroutine's thread, which would slow whatever runs on it.
	done := make(chan error)
	go func() { done <- s.Run(life) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	go func() {
		s.WarnOfStop(life, w.warning)
		end()
	}()
	for count := 0; count < 2 && life.Err() == nil; count++ {
		select {
		case <-interrupts:
		case <-life.Done():
		}
	}
	signal.Stop(interrupts)
	end()
	return <-done
}
