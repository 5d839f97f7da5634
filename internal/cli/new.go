//go:build !js

package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/scaffold"
)

func newCommand(packs []game.Pack) *cobra.Command {
	cfg := scaffold.Config{Packs: packs}
	var withGo bool
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a game folder",
		Long: "Make a game in DIR, which must be new or empty, with what git and editors need.\n" +
			"It starts as a copy of meadow. With --template starfield it is a game in space, with\n" +
			"--template frontier a wilderness that players build in, and with --template blank one small map.",
		Example: "  holm new mygame\n  holm new mygame --template blank\n  holm new mygame --go --holm ~/src/holm",
		Args:    pathArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if withGo && cfg.Checkout == "" {
				if cfg.Checkout, err = scaffold.FindCheckout(); err != nil {
					return err
				}
			}
			if err := scaffold.New(args[0], cfg); err != nil {
				return err
			}
			next := "  holm serve . --watch   # play it; files that you save are applied at once\n" +
				"  holm check .           # list every mistake\n" +
				"  holm test .            # run its tests\n"
			if cfg.Checkout != "" {
				next = "  go generate                # build the browser client, in " + cfg.Checkout + "\n" +
					"  go run . serve . --watch   # play it; all but Go files are applied as you save them\n" +
					"  go test                    # run its Go test\n"
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Made %s from %s. Next:\n\n  cd %s\n%s", args[0], cfg.Template, shellWord(args[0]), next)
			return nil
		},
	}
	f := cmd.Flags()
	f.StringVar(&cfg.Template, "template", "meadow", "the `GAME` to start from: "+strings.Join(scaffold.Templates(), " or "))
	f.BoolVar(&withGo, "go", false, "add a Go module with a pack of its own")
	f.StringVar(&cfg.Checkout, "holm", "", "the `PATH` of the checkout of Holm that --go builds against (default: one nearby)")
	return cmd
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./\\:-]+$`)

// shellWord quotes a path so that it can be pasted into a shell.
func shellWord(path string) string {
	switch {
	case plainWord.MatchString(path):
		return path
	case strings.ContainsAny(path, "\"$`!"):
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return `"` + path + `"`
}
