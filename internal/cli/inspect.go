//go:build !js

package cli

import (
	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/formats/inspect"
)

func inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect FILE",
		Short: "Print a GRPG file, a manifest or a Holm pack as JSON",
		Args:  pathArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := inspect.File(cmd.Context(), asSpelledOnDisk(args[0]))
			if err == nil {
				_, err = cmd.OutOrStdout().Write(report)
			}
			return err
		},
	}
}
