//go:build !js

package cli

import (
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/picture"
)

func formatCommands(packs []game.Pack) []*cobra.Command {
	return []*cobra.Command{importCommand(), exportCommand(), inspectCommand(), packCommand(packs), renderCommand(packs)}
}

// formatGroup is a command whose first argument is a format. Left to cobra, an unknown one would succeed.
func formatGroup(use, short string, formats ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   use,
		Short: short,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return fmt.Errorf("%q is not a format; try: %s", args[0], formats[0].UseLine())
		},
	}
	group.AddCommand(formats...)
	return group
}

// pathArgs wants exactly n arguments, and shows the usage if it gets another number.
func pathArgs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// imageProgress draws a bar if standard error is a terminal. stop wipes it.
func imageProgress(cmd *cobra.Command, label string) (progress picture.Progress, stop func()) {
	out, ok := cmd.ErrOrStderr().(*os.File)
	if !ok || !term.IsTerminal(int(out.Fd())) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn is no reason to stop the work.
	progress = func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(label),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done)
	}
	return progress, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}

// counted says "1 tile" or "2 tiles".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// asSpelledOnDisk forgives backslashes and letter case in a file's name. Reading reports one that is missing.
func asSpelledOnDisk(path string) string {
	if found, err := disk.Find(".", path); err == nil {
		return found
	}
	return path
}
