//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

func databaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "db",
		Short: "Move a world, or a part of it, to another database",
		// Without these, an unknown subcommand would succeed.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "copy FROM TO",
		Short: "Copy a world that is not running to a new file or an empty database, and audit both",
		Long: "Copy a whole world, with its accounts. FROM is a game's folder, a save's file or a postgres:// URL.\n" +
			"TO is a new file or the URL of an empty database. FROM keeps its world.",
		Example: "  holm db copy mygame postgres://holm@localhost/holm\n  holm db copy postgres://holm@localhost/holm mygame/saves/world.db",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			// A name that is mistyped must not stand for the save that the settings give.
			from := args[0]
			if _, err := os.Stat(from); err == nil {
				from = defaultSave(args[:1])
			}
			return copyWorld(cmd.Context(), cmd.OutOrStdout(), from, args[1])
		},
	}, moveCommand())
	return cmd
}

func moveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move PART URL [DIR]",
		Short: "Give a world's accounts, or its logs, a PostgreSQL database of their own",
		Long: "Move a part of a world that is in PostgreSQL and is not running. PART is login or log, and URL an empty database.\n" +
			"The world remembers the URL, so servers and commands need no more flags. It does not remember the password.",
		Example: "  holm db move login postgres://holm@db2/accounts --db postgres://holm@db1/holm",
	}
	path := cmd.Flags().String("db", "", dbUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 || len(args) > 3 {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		} else if db.IsURL(args[0]) {
			return errors.New("the part comes before the URL; give login or log")
		}
		err := db.Move(cmd.Context(), cmp.Or(*path, defaultSave(args[2:])), db.Part(args[0]), args[1])
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "The world's %s tables are now in %s\n", args[0], db.Name(args[1]))
		}
		return err
	}
	return cmd
}

func copyWorld(ctx context.Context, out io.Writer, from, to string) (err error) {
	if from == to {
		return fmt.Errorf("FROM and TO are both %s", db.Name(from))
	}
	// Opening would make a save that is missing, so it is looked at first.
	if err := lookAt(ctx, from, func(*store.Store) error { return nil }); err != nil {
		return err
	}
	// Whatever a server saved after the copy would be left behind.
	source, err := db.Open(ctx, from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	before, err := store.New(source).Audit(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", db.Name(from), err)
	}
	if before.FaultCount > 0 {
		return fmt.Errorf("%s does not pass holm audit, so nothing was copied: %s; holm backup and holm restore move a world as it is", db.Name(from), before.Faults[0])
	}
	summary := func(when string, r store.Report) {
		var items int64
		for _, t := range r.Totals {
			items += t.Exist
		}
		fmt.Fprintf(out, "Audit %s items=%d characters=%d messages=%d faults=%d\n", when, items, r.Characters, r.Messages, r.FaultCount)
	}
	summary("before:", before)
	if err := db.Copy(ctx, from, to); err != nil {
		return err
	}
	err = lookAt(ctx, to, func(s *store.Store) error {
		after, err := s.Audit(ctx)
		if err != nil {
			return err
		}
		if summary("after: ", after); !reflect.DeepEqual(before, after) {
			return errors.New("the copy's audit differs from the original's, so do not serve it; compare them with holm audit")
		}
		return nil
	})
	if err == nil && source.Logs() != source {
		fmt.Fprintln(out, "The logs have a database of their own, and were not copied.")
	}
	if err == nil {
		fmt.Fprintf(out, "Copied %s to %s\nServe the copy with --db.\n", db.Name(from), db.Name(to))
	}
	return err
}
