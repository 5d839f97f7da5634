//go:build !js

// Package cli is the holm command. Each file holds one subcommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/logs"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/version"
)

func rootCommand(packs []game.Pack) *cobra.Command {
	packs = append(packs, stock.Packs()...)
	root := &cobra.Command{
		Use:           "holm",
		Short:         "An engine for persistent 2D online worlds",
		Example:       "  holm new mygame\n  holm serve mygame --watch\n  holm serve mygame --domain play.example.com",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(serveCommand(packs))
	root.AddCommand(replayCommand(packs))
	root.AddCommand(newCommand(packs), checkCommand(packs), testCommand(packs))
	root.AddCommand(adminCommand(packs), editCommand(packs))
	root.AddCommand(swarmCommand(), scriptCommand())
	root.AddCommand(auditCommand(), backupCommand(), restoreCommand(), databaseCommand())
	root.AddCommand(playCommands()...)
	root.AddCommand(formatCommands(packs)...)
	root.AddCommand(doctorCommand(), versionCommand())
	root.SetVersionTemplate(versionText())
	return root
}

// Run carries out a command line and returns the exit status. A game can turn on
// any of the given packs, and those that ship with Holm.
func Run(args []string, packs []game.Pack) int {
	quietQUIC()
	root := rootCommand(packs)
	root.SetArgs(args)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt ends a shutdown that hangs.
	context.AfterFunc(ctx, stop)

	var problems content.Problems
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.As(err, &problems) && err.Error() == problems.Error():
		// Each line starts with its file, so that editors can jump to it.
		fmt.Fprintln(os.Stderr, err)
	default:
		fmt.Fprintln(os.Stderr, "holm:", logs.Scrub(err.Error()))
	}
	return 1
}
