//go:build !js

package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server"
)

func addPeopleFlags(f *pflag.FlagSet, p *server.People) {
	f.StringVar((*string)(&p.Registration), "registration", string(lobby.Open), "`WHO` may make an account: open for anyone, invite for those with a code, or closed")
	f.BoolVar(&p.Guests, "guests", false, "let people play with no account, and make one later")
	f.DurationVar(&p.KeepLogs, "chat-log-age", 30*24*time.Hour, "how long the logs of chat and trades are kept")
}

func checkPeople(p server.People) error {
	if !slices.Contains([]lobby.Registration{lobby.Open, lobby.ByInvitation, lobby.Closed}, p.Registration) {
		return fmt.Errorf("--registration is %q; give open, invite or closed", p.Registration)
	} else if p.KeepLogs < time.Minute {
		return errors.New("--chat-log-age must be at least 1m")
	}
	return nil
}

// offerSetup prints the link that makes the first admin, while there is none.
func offerSetup(cmd *cobra.Command, s *server.Server) {
	if link, err := s.SetupLink(cmd.Context()); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning: cannot make the link for the first admin:", err)
	} else if link != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "This game has no admin yet. To become it, use this link, which works once:\n  %s\n", link)
	}
}
