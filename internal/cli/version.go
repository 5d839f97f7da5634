//go:build !js

package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/server/site"
	"github.com/holm-engine/holm/internal/version"
	"github.com/holm-engine/holm/internal/wire"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print this program's version, and what it was built with",
		Example: "  holm version",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), versionText()) },
	}
}

func versionText() string {
	client := "included"
	if !site.HasClient() {
		client = "not included; holm serve builds it if Go and Holm's source are at hand"
	}
	return fmt.Sprintf("holm %s\nprotocol: %d\nbuilt with: %s for %s/%s\nbrowser client: %s\n",
		version.String(), wire.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, client)
}
