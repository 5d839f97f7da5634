//go:build !js

package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/scaffold"
	"github.com/holm-engine/holm/rules/programs"
)

// followEvery keeps logs --follow well within an account's rate of requests.
const followEvery = 2 * time.Second

func scriptCommand() *cobra.Command {
	var who scriptLogin
	cmd := &cobra.Command{
		Use:   "script",
		Short: "Write the scripts of your character and your folk in your own editor",
		Long: "Write the scripts of your character and your folk in your own editor. You can play meanwhile.\n" +
			"The first time, give --account. The password is asked for, or read from HOLM_PASSWORD, and is not kept.",
		Example: "  holm script pull play.example.com --account ada\n  holm script push play.example.com Tom.lua",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&who.account, "account", "", "the `NAME` that you log in with (default the last one used on that server)")
	cmd.PersistentFlags().StringVar(&who.character, "character", "", "the `NAME` of your character, if you have several")
	cmd.AddCommand(pullCommand(&who), pushCommand(&who), logsCommand(&who))
	return cmd
}

// scriptRun checks the number of arguments, of which the first is the server, and logs in.
func scriptRun(who *scriptLogin, least, most int, run func(cmd *cobra.Command, s *scriptSession, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		s, err := who.open(cmd, args[0])
		if err != nil {
			return err
		}
		defer s.server.CloseIdle()
		return run(cmd, s, args[1:])
	}
}

func pullCommand(who *scriptLogin) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:     "pull URL [DIR]",
		Short:   "Write a file for each of your scripts, and what an editor needs to complete them",
		Example: "  holm script pull localhost:4420 scripts --account ada",
		RunE: scriptRun(who, 1, 2, func(cmd *cobra.Command, s *scriptSession, args []string) error {
			dir := filepath.Join(append(args, ".")...)
			if err := scaffold.Annotate(dir, "programs.d.lua", programs.Annotations()); err != nil {
				return err
			}
			var failed []error
			for _, p := range s.people {
				path := filepath.Join(dir, p.Name+".lua")
				if err := s.pull(cmd.Context(), p, path, force); err != nil {
					failed = append(failed, fmt.Errorf("%s: %w", path, err))
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), path)
				}
			}
			return errors.Join(failed...)
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace files that differ from the server's")
	return cmd
}

func (s *scriptSession) pull(ctx context.Context, p scripted, path string, force bool) error {
	report, err := s.ask(ctx, "programs.get", p, "")
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	switch text, fault := tomltree.Clean(old); {
	case err == nil && string(text) == report.Source && fault == nil:
		return nil
	case len(bytes.TrimSpace(old)) > 0 && !force:
		return errors.New("it differs from the server's, and was left alone; push it, or replace it with --force")
	}
	return os.WriteFile(path, []byte(report.Source), 0o644)
}

func pushCommand(who *scriptLogin) *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:     "push URL FILE...",
		Short:   "Give each file to whom it is named after, and start it",
		Long:    "Give each file to whom it is named after, and start it. An empty file removes the script.\nIt exits 1 if a script has an error, which it gives as FILE:LINE.",
		Example: "  holm script push localhost:4420 Ada.lua Tom.lua\n  holm script push localhost:4420 farmer.lua --to Tom",
		RunE: scriptRun(who, 2, 128, func(cmd *cobra.Command, s *scriptSession, paths []string) error {
			if to != "" && len(paths) > 1 {
				return errors.New("--to takes one file")
			}
			failed := 0
			for _, path := range paths {
				if said, err := s.push(cmd.Context(), path, to); err != nil {
					// The line starts with its file, so that editors can jump to it.
					failed++
					fmt.Fprintln(cmd.ErrOrStderr(), err)
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), said)
				}
			}
			if failed > 0 {
				return fmt.Errorf("%d of %d failed", failed, len(paths))
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&to, "to", "", "the `NAME` of whom to give the file, whatever it is called")
	return cmd
}

func (s *scriptSession) push(ctx context.Context, path, name string) (said string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, fault := tomltree.Clean(data)
	if fault != nil {
		return "", fmt.Errorf("%s:%d: %s", path, fault.Line, fault.Message)
	} else if len(text) > programs.MaxSource {
		return "", fmt.Errorf("%s: a script may take %d bytes, not %d", path, programs.MaxSource, len(text))
	}
	if name == "" {
		name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	p, err := s.named(name)
	var report scriptReport
	if err == nil {
		report, err = s.ask(ctx, "programs.set", p, string(text))
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", path, err)
	case report.Fault != "":
		return "", fmt.Errorf("%s:%d: %s", path, max(report.Line, 1), report.Fault)
	case !report.Running:
		return p.Name + " has no script now.", nil
	}
	return p.Name + " has the new script.", nil
}

func logsCommand(who *scriptLogin) *cobra.Command {
	var follow bool
	cmd := &cobra.Command{
		Use:     "logs URL [NAME]",
		Short:   "Print the log, the last error and the budget of a script, by default your character's",
		Example: "  holm script logs localhost:4420 Tom --follow",
		RunE: scriptRun(who, 1, 2, func(cmd *cobra.Command, s *scriptSession, args []string) error {
			p, err := s.named(append(args, s.people[0].Name)[0])
			if err != nil {
				return err
			}
			err = s.printLog(cmd.Context(), p, follow, cmd.OutOrStdout(), cmd.ErrOrStderr())
			if cmd.Context().Err() != nil {
				return nil
			}
			return err
		}),
	}
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing new lines until interrupted")
	return cmd
}

func (s *scriptSession) printLog(ctx context.Context, p scripted, follow bool, log, notes io.Writer) error {
	last, state := int64(-1), ""
	for {
		report, err := s.ask(ctx, "programs.log", p, "")
		if err != nil {
			return err
		}
		if n := len(report.Log); n > 0 && report.Log[n-1].Number < last {
			last = -1 // a crash has taken the log back
		}
		for _, line := range report.Log {
			if line.Number > last {
				fmt.Fprintln(log, line.Text)
				last = line.Number
			}
		}
		if report.State != state {
			state = report.State
			fmt.Fprintf(notes, "%s: %s\n%d of %d steps, %d of %d bytes of memory\n", p.Name, state, report.Steps, report.MaxSteps, report.Memory, report.MaxMemory)
		}
		if !follow {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(followEvery):
		}
	}
}
