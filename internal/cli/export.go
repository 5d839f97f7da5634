//go:build !js

package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
)

func exportCommand() *cobra.Command {
	var zone string
	toGRPG := &cobra.Command{
		Use:     "grpg DIR OUT",
		Short:   "Write the game DIR as GRPG's assets and maps, in the new folder OUT",
		Example: "  holm export grpg mygame grpg-out",
		Args:    pathArgs(2),
		RunE:    func(cmd *cobra.Command, args []string) error { return exportGRPG(cmd, args[0], args[1], zone) },
	}
	toGRPG.Flags().StringVar(&zone, "zone", "", "the zone to export (default: where players start)")
	return formatGroup("export", "Write a game as another engine's files", toGRPG)
}

func exportGRPG(cmd *cobra.Command, dir, to, zone string) error {
	folder, err := folderOrPack(dir)
	if err != nil {
		return err
	}
	game, err := content.Load(folder)
	if err != nil {
		return err
	}
	progress, stop := imageProgress(cmd, "Encoding textures")
	exported, err := convert.Export(cmd.Context(), game, folder, to, convert.ExportOptions{Zone: zone, Progress: progress})
	stop()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Exported %s to %s\n", dir, to)
	printWorld(out, exported.World)
	fmt.Fprintln(out, "GRPG's formats cannot hold:")
	for _, loss := range exported.Lost {
		fmt.Fprintf(out, "  %s: %s\n", loss.What, strings.Join(loss.Names, ", "))
	}
	return nil
}
