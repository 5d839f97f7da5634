//go:build !js

package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/scaffold"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/settings"
	"github.com/holm-engine/holm/internal/stock"
)

func checkCommand(packs []game.Pack) *cobra.Command {
	var updateEditor bool
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "List every mistake in a game, without running it",
		Long: "Check the settings, definitions, maps, art and scripts of the game in DIR, or in this folder.\n" +
			"Each problem is one line, file:line: what; the fix. With any, the exit status is 1.",
		Example: "  holm check mygame\n  holm check . --update-editor",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			folder, err := folderOrPack(dir)
			if err != nil {
				return err
			}
			g, err := world.Check(folder, packs, stock.Always()...)
			if g == nil {
				return err
			}
			for _, w := range g.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning:", w)
			}
			if updateEditor {
				if err := scaffold.UpdateEditor(dir, g, packs); err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s/ for editors.\n", scaffold.EditorDir)
			}
			if problems, ok := errors.AsType[content.Problems](err); ok {
				fmt.Fprintln(cmd.ErrOrStderr(), problems)
				return errors.New(counted(len(problems), "problem"))
			}
			if _, err := settings.Apply(serveCommand(packs).Flags(), gameSettings(dir), nil); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s has no problems: %s, %s, %s, %s, %s.\n", g.Title, countZones(g),
				counted(len(g.DefinedTiles()), "tile"), counted(len(g.Protos), "thing"), counted(len(g.Sounds), "sound"), counted(len(g.Scripts), "script"))
			return err
		},
	}
	cmd.Flags().BoolVar(&updateEditor, "update-editor", false, "also write the schemas and Lua annotations in DIR/"+scaffold.EditorDir+", for this program and its packs")
	return cmd
}

// countZones names star systems only in a game that has some.
func countZones(g *content.Game) string {
	maps := len(slices.DeleteFunc(slices.Clone(g.Maps), func(m *content.Map) bool { return m.System != nil }))
	if maps == len(g.Maps) {
		return counted(maps, "map")
	}
	return counted(len(g.Maps)-maps, "star system") + ", " + counted(maps, "map")
}
