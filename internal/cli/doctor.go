//go:build !js

package cli

import (
	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/doctor"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [URL]",
		Short: "Find out why players cannot reach a server",
		Long: "Go a player's way to the game at URL, or at http://127.0.0.1:4420: the page, the login, the world's address,\n" +
			"its socket and the version. It needs no account and makes none. If a step fails, the exit status is 1.",
		Example:           "  holm doctor https://play.example.com\n  holm doctor https://example.com/game/",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return doctor.Examine(cmd.Context(), append(args, "http://127.0.0.1:4420")[0], nil, cmd.OutOrStdout())
		},
	}
}
