//go:build !js

// Package cli is the holm command. Each file holds one subcommand.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Run carries out a command line and returns the exit status.
func Run(args []string) int {
	root := &cobra.Command{
		Use:           "holm",
		Short:         "An engine for persistent 2D online worlds",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(playCommands()...)
	root.AddCommand(formatCommands()...)
	root.SetArgs(args)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "holm:", err)
		return 1
	}
	return 0
}
