//go:build !js

package cli

import "github.com/spf13/cobra"

func playCommands() []*cobra.Command {
	var how opening
	cmd := &cobra.Command{
		Use:     "play [URL]",
		Short:   "Play on a server, in a window",
		Long:    "Play opens a window on the game at URL, or at http://127.0.0.1:4420.",
		Example: "  holm play\n  holm play https://play.example.com",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			address := "http://127.0.0.1:4420"
			if len(args) > 0 {
				address = args[0]
			}
			return openWindow(cmd.Context(), address, how)
		},
	}
	cmd.Flags().BoolVar(&how.noQUIC, "no-quic", false, "use WebSocket, even if the server offers QUIC")
	return []*cobra.Command{cmd}
}
