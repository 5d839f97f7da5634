//go:build !js

package cli

import (
	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/formats/inspect"
)

func inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "inspect FILE",
		Short:   "Print a GRPG file, a manifest or a Holm pack as JSON",
		Example: "  holm inspect mygame.holm\n  holm inspect maps/0_0.grpgmap",
		Args:    pathArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := inspect.File(cmd.Context(), asSpelledOnDisk(args[0]))
			if err == nil {
				_, err = cmd.OutOrStdout().Write(report)
			}
			return err
		},
	}
}
