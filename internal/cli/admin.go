//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/staff"
)

func adminCommand(packs []game.Pack) *cobra.Command {
	admin := &cobra.Command{
		Use:     "admin",
		Short:   "Look after a game and its players, whether or not it is being served",
		Example: "  holm admin role alice admin mygame\n  holm admin ban Bo 7d mygame --reason spam",
		// Without these, an unknown subcommand would succeed.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, act := range staff.Acts() {
		admin.AddCommand(actCommand(act, packs))
	}
	return admin
}

// actCommand takes an act's optional arguments as flags, since the game's folder comes last.
func actCommand(act staff.Act, packs []game.Pack) *cobra.Command {
	cmd := &cobra.Command{
		Use: act.Name, Short: act.Summary, Long: act.Summary + ".\n",
		Example: "  " + strings.Join(strings.Fields("holm admin "+act.Name+" "+act.Example+" mygame"), " "),
	}
	var required []string
	optional := map[string]*string{}
	for _, arg := range act.Args {
		if arg.Optional {
			optional[arg.Name] = cmd.Flags().String(arg.Name, "", arg.Help)
			continue
		}
		required = append(required, arg.Name)
		cmd.Use += " " + strings.ToUpper(arg.Name)
		cmd.Long += fmt.Sprintf("\n%s is %s.", strings.ToUpper(arg.Name), cmp.Or(strings.Join(arg.Choices, " or "), arg.Help))
	}
	cmd.Use += " [DIR]"
	path := cmd.Flags().String("db", "", dbUsage)
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		if len(words) < len(required) || len(words) > len(required)+1 {
			return fmt.Errorf("usage: %s; put text with spaces in quotes", cmd.UseLine())
		}
		args, dir := staff.Args{}, words[len(required):]
		for i, name := range required {
			args[name] = words[i]
		}
		for name, value := range optional {
			args[name] = *value
		}
		save := cmp.Or(*path, defaultSave(dir))
		result, err := doAct(cmd.Context(), save, act.Name, args, stoppedGame(save, dir, packs))
		if err == nil {
			printResult(cmd, result)
		}
		return err
	}
	return cmd
}

// stoppedGame stands in for what a running server would know.
func stoppedGame(save string, dir []string, packs []game.Pack) staff.Config {
	return staff.Config{
		Game: func() (*content.Game, error) {
			source, err := openGame(dir)
			if source.packs = packs; err != nil {
				return nil, err
			}
			return source.load(io.Discard)
		},
		Backup: func(ctx context.Context) (string, error) {
			return server.Backups{Folder: cmp.Or(configuredPath(dir, "backup-dir"), backupFolder(save, dir))}.Take(ctx, save)
		},
	}
}

func doAct(ctx context.Context, save, name string, args staff.Args, cfg staff.Config) (result staff.Result, err error) {
	d, err := db.Visit(ctx, save)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	served, err := db.Served(ctx, save)
	if err != nil {
		return result, err
	}
	cfg.DB, cfg.Stopped = d, !served
	s := staff.New(cfg)
	if served {
		return s.Order(ctx, name, args)
	}
	return s.Do(ctx, staff.Console(), name, args)
}

// printResult leaves a code, a file or a list alone on the standard output, for scripts.
func printResult(cmd *cobra.Command, r staff.Result) {
	out := cmd.OutOrStdout()
	if body := r.Code + string(r.File) + strings.Join(r.Lines, "\n"); body != "" {
		fmt.Fprintln(out, body)
		out = cmd.ErrOrStderr()
	}
	fmt.Fprintln(out, r.Text)
}
