//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
)

func adminCommand() *cobra.Command {
	admin := &cobra.Command{
		Use:   "admin",
		Short: "Look after a game's save, even while it is being served",
		// Without these, an unknown subcommand would succeed.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	admin.AddCommand(claimCodeCommand(), roleCommand())
	return admin
}

func claimCodeCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "claim-code NAME [DIR]",
		Short:   "Print a one-use code with which an account claims an imported character",
		Example: "  holm admin claim-code alice mygame",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			d, err := db.Visit(cmd.Context(), cmp.Or(path, defaultSave(args[1:])))
			if err != nil {
				return err
			}
			code, operator, err := account.ClaimCode(cmd.Context(), d, args[0], time.Now())
			if err := errors.Join(err, d.Close()); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), code)
			fmt.Fprintf(cmd.ErrOrStderr(), "This code claims %q once, within %.0f days. Its player logs in and chooses \"Claim a character\".\n",
				args[0], account.ClaimLife.Hours()/24)
			if operator {
				fmt.Fprintln(cmd.ErrOrStderr(), "That character is an operator, so the account that claims it becomes an admin.")
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "db", "", dbUsage)
	return cmd
}

func roleCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "role ACCOUNT ROLE [DIR]",
		Short:   "Make an account a player, builder, moderator or admin",
		Long:    "Give an account a role. A builder or an admin may edit the maps.\nThe editor heeds it at once, and the game's rules at the account's next login.",
		Example: "  holm admin role alice builder mygame",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || len(args) > 3 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			d, err := db.Visit(cmd.Context(), cmp.Or(path, defaultSave(args[2:])))
			if err != nil {
				return err
			}
			if err := errors.Join(account.SetRole(cmd.Context(), d, args[0], args[1]), d.Close()); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s now has the role %s.\n", args[0], args[1])
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "db", "", dbUsage)
	return cmd
}
