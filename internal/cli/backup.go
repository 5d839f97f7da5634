//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

func backupCommand() *cobra.Command {
	var path, to string
	cmd := &cobra.Command{
		Use:     "backup [DIR] -o FILE",
		Short:   "Copy a save to one checked file, even while it is being served",
		Example: "  holm backup mygame -o monday.db\n  holm backup --db saves/world.db -o monday.db",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if to == "" {
				return errors.New("name the file to write with -o FILE")
			}
			if err := db.Backup(cmd.Context(), cmp.Or(path, defaultSave(args)), to); err != nil {
				return err
			}
			// A save of an older version cannot be audited, and is still worth copying.
			err := lookAt(cmd.Context(), to, func(s *store.Store) error { return s.Balance(cmd.Context()) })
			if err != nil && !errors.Is(err, db.ErrOlder) {
				return fmt.Errorf("the backup is a true copy, but its books do not balance; run holm audit. %w", err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote and checked %s\n", to)
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "db", "", dbUsage)
	cmd.Flags().StringVarP(&to, "output", "o", "", "the `FILE` to write, which must not exist")
	return cmd
}

func restoreCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "restore FILE [DIR]",
		Short:   "Make a backup the save of a game that is not running",
		Example: "  holm restore monday.db mygame\n  holm restore monday.db --db saves/world.db",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			path := cmp.Or(path, defaultSave(args[1:]))
			kept, err := db.Restore(cmd.Context(), args[0], path)
			if kept != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "The save that was there is now %s\n", kept)
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Restored %s to %s\n", args[0], db.Name(path))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&path, "db", "", dbUsage)
	return cmd
}
