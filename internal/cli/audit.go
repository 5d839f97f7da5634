//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

func auditCommand() *cobra.Command {
	var path, item string
	cmd := &cobra.Command{
		Use:     "audit [DIR]",
		Short:   "Check that nothing in a save is lost or doubled",
		Example: "  holm audit mygame\n  holm audit mygame --item sword\n  holm audit --db saves/world.db --item 1099511627785",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, out := cmp.Or(path, defaultSave(args)), cmd.OutOrStdout()
			return lookAt(cmd.Context(), path, func(s *store.Store) error {
				if item != "" {
					return printItem(cmd.Context(), out, s, item)
				}
				return printAudit(cmd.Context(), out, s)
			})
		},
	}
	cmd.Flags().StringVar(&path, "db", "", dbUsage)
	cmd.Flags().StringVar(&item, "item", "", "show who made the stack with this `ID` and who has had it; a name lists the stacks of that kind")
	return cmd
}

func lookAt(ctx context.Context, path string, f func(*store.Store) error) error {
	d, err := db.Inspect(ctx, path)
	if err != nil {
		return err
	}
	if err := errors.Join(f(store.New(d)), d.Close()); err != nil {
		return fmt.Errorf("%s: %w", db.Name(path), err)
	}
	return nil
}

func printAudit(ctx context.Context, out io.Writer, s *store.Store) error {
	report, err := s.Audit(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "item\tmade\tdestroyed\texist")
	for _, t := range report.Totals {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", t.Proto, t.Made, t.Destroyed, t.Exist)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, fault := range report.Faults {
		fmt.Fprintln(out, "fault:", fault)
	}
	fmt.Fprintf(out, "characters=%d messages=%d faults=%d\n", report.Characters, report.Messages, report.FaultCount)
	if report.FaultCount > 0 {
		return errors.New("the audit found faults; keep this save, and audit its backups to find the last sound one")
	}
	return nil
}
