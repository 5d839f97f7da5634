//go:build !js

package cli

import (
	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/script/luatest"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

func testCommand(packs []game.Pack) *cobra.Command {
	cfg := luatest.Config{Packs: packs}
	cmd := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Run a game's tests",
		Long: "Run tests/*.lua of the game in DIR, or in this folder. Each test plays in a world of its own, in\n" +
			"simulated time, and never touches the game's save. If any fails, or there are none, the exit status is 1.",
		Example: "  holm test mygame\n  holm test --filter elder",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if cfg.Game, err = folderOrPack(append(args, ".")[0]); err != nil {
				return err
			}
			if _, err := world.Check(cfg.Game, packs, stock.Always()...); err != nil {
				return err
			}
			cfg.Out, cfg.Cancelled = cmd.OutOrStdout(), cmd.Context().Err
			return luatest.Run(cfg)
		},
	}
	cmd.Flags().StringVar(&cfg.Filter, "filter", "", "run only the tests whose name or file contains `TEXT`")
	cmd.Flags().BoolVar(&cfg.Forgetful, "forgetful", false, "restore the world from a snapshot after every tick, to expose a Go pack's hidden state")
	return cmd
}
