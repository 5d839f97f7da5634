//go:build !js

package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/formats/grpg/save"
)

func importCommand() *cobra.Command {
	return formatGroup("import", "Make a game folder from another program's files", &cobra.Command{
		Use:     "grpg SRC DIR",
		Short:   "Make the game folder DIR from the GRPG folder SRC",
		Long:    "Make the game folder DIR from the GRPG folder SRC, which holds assets/ and maps/.\nSRC is never changed. DIR must be new or empty.",
		Example: "  holm import grpg ~/grpg mygame",
		Args:    pathArgs(2),
		RunE:    func(cmd *cobra.Command, args []string) error { return importGRPG(cmd, args[0], args[1]) },
	}, importTiledCommand())
}

func importGRPG(cmd *cobra.Command, src, dir string) error {
	world, err := grpg.ReadWorld(src)
	if err != nil {
		return err
	}
	players, err := playerdb.ReadPlayers(cmd.Context(), src)
	if err != nil {
		return err
	}
	full, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	progress, stop := imageProgress(cmd, "Decoding textures")
	var playerLines []string
	imported, err := convert.Import(cmd.Context(), world, dir, convert.ImportOptions{
		Title:    filepath.Base(full),
		Progress: progress,
		Finish: func(game *convert.Imported) (err error) {
			playerLines, err = importPlayers(cmd.Context(), game, players)
			return err
		},
	})
	stop()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Imported %s into %s\n", src, dir)
	printWorld(out, world)
	fmt.Fprintf(out, "  new players start at %s\n", imported.Game.Start.Cell)
	if len(imported.Stock) > 0 {
		fmt.Fprintf(out, "  stock content: %s\n", strings.Join(imported.Stock, ", "))
	}
	for _, line := range append(playerLines, players.Notes...) {
		fmt.Fprintf(out, "  %s\n", line)
	}
	for _, name := range []string{"assets/login.grpgtex", "assets/other.grpgtex", "font.ttf"} {
		if _, err := disk.Find(src, name); err == nil {
			fmt.Fprintf(out, "  not imported: %s, which is part of GRPG's own interface\n", name)
		}
	}
	return nil
}

// importPlayers is where GRPG's players enter the game's save. It runs while the game is
// in a scratch folder, game.Dir, so an error undoes the whole import. It returns lines for the summary.
func importPlayers(ctx context.Context, game *convert.Imported, players *playerdb.Save) ([]string, error) {
	if len(players.Players)+len(players.Operators) == 0 {
		return nil, nil
	}
	notes, err := save.Import(ctx, game, players, filepath.Join(game.Dir, "saves", "world.db"))
	if err != nil {
		return nil, err
	}
	lines := []string{fmt.Sprintf("%s and %s, in saves/world.db", counted(len(players.Players), "player"), counted(len(players.Operators), "operator"))}
	lines = append(lines, notes...)
	return append(lines, "to give one to an account: holm admin claim-code NAME DIR"), nil
}

func printWorld(out io.Writer, w *grpg.World) {
	fmt.Fprintf(out, "  %s, %s, %s, %s, %s, %s\n", counted(len(w.Textures), "texture"), counted(len(w.Tiles), "tile"),
		counted(len(w.Objects), "object"), counted(len(w.NPCs), "NPC"), counted(len(w.Items), "item"), counted(len(w.Chunks), "chunk"))
}
