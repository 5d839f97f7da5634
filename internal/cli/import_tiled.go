//go:build !js

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/formats/tiledcopy"
)

func importTiledCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "tiled FILE DIR",
		Short:   "Copy a Tiled map or world, with its tilesets and images, into the game folder DIR",
		Long:    "Copy a .tmx, .tmj or .world file, and all that it refers to, into the game folder DIR,\nwhich is made if it is missing. The zone is named after the file.",
		Example: "  holm import tiled ~/maps/forest.tmx mygame",
		Args:    pathArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := tiledcopy.Import(args[0], args[1])
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			fmt.Fprintf(out, "Imported %s into %s as the zone %s\n", args[0], args[1], r.Zone)
			for _, name := range r.Files {
				fmt.Fprintf(out, "  %s\n", name)
			}
			for _, p := range r.Ignored {
				fmt.Fprintln(out, "warning:", p)
			}
			if len(r.Unfinished) > 0 {
				fmt.Fprintf(out, "Before the game can run:\n%v\n", r.Unfinished)
			}
			return nil
		},
	}
}
