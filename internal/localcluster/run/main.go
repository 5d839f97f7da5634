//go:build !js

// Command run is make cluster: it runs a cluster on this machine until it is interrupted.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/holm-engine/holm/internal/localcluster"
)

func main() {
	cfg := localcluster.Config{Log: os.Stdout, Args: []string{"--quic", "127.0.0.1:0"}}
	flag.StringVar(&cfg.Program, "holm", "bin/holm", "the program")
	flag.StringVar(&cfg.Game, "game", "", "the game's folder, if not meadow")
	flag.StringVar(&cfg.Listen, "listen", "127.0.0.1:4420", "where players connect")
	flag.Parse()
	if err := run(cfg); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(cfg localcluster.Config) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	c, err := localcluster.Start(ctx, cfg)
	if err != nil {
		return err
	}
	fmt.Printf("\n%-9s%-9s%-9s%s\n", "NODE", "ROLE", "PROCESS", "ADDRESS")
	for _, n := range c.Nodes {
		fmt.Printf("%-9s%-9s%-9d%s\n", n.Name, strings.Join(n.Roles, ","), n.PID(), n.URL())
	}
	fmt.Printf("\nOpen %s to play. In another terminal, try:\n  export HOLM_DB='%s' HOLM_NATS='%s'\n  %[4]s admin nodes\n  %[4]s admin drain w1\n"+
		"Ctrl+C stops the cluster and deletes its world.\n\n", c.URL, c.DB, c.NATS.URL, cfg.Program)
	<-ctx.Done()
	return errors.Join(c.StopNodes(), c.Close())
}
