//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/internal/settings"
)

// maxSettings is the limit of any TOML file in a game.
const maxSettings = 64 << 20

// addSettings lets a file and the environment stand in for any flag of a command.
func addSettings(cmd *cobra.Command) {
	config := cmd.Flags().String(settings.ConfigFlag, "", "read the settings from this TOML `FILE`, in place of the game's holm.toml")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		file, err := settingsFile(*config, args)
		if err != nil {
			return err
		}
		warnings, err := settings.Apply(cmd.Flags(), file, os.Environ())
		for _, w := range warnings {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", w)
		}
		return err
	}
}

// settingsFile reads the file that --config names, or else that of the game folder in args. A pack's
// is not read: whoever made it has no say in which ports are opened and which files are written.
func settingsFile(config string, args []string) (settings.File, error) {
	if path := cmp.Or(config, os.Getenv(settings.Variable(settings.ConfigFlag))); path != "" {
		data, err := readSettings(path)
		if err != nil {
			return settings.File{}, fmt.Errorf("cannot read the settings that --config names: %w", err)
		}
		return settings.Parse(path, data, false)
	}
	if len(args) == 0 {
		return settings.File{}, nil
	}
	return gameSettings(args[0]), nil
}

// gameSettings reads a game folder's settings. Loading the game reports what is wrong with the folder and the file.
func gameSettings(dir string) settings.File {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); strings.EqualFold(e.Name(), "holm.toml") {
			data, _ := readSettings(path)
			file, _ := settings.Parse(path, data, true)
			return file
		}
	}
	return settings.File{}
}

func readSettings(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSettings) {
		return nil, fmt.Errorf("%s is not a file of 64 MiB or less", path)
	}
	return os.ReadFile(path)
}

// configuredSave returns the save that the settings give to the game that args name, or "". Every command then finds the one that is served.
func configuredSave(args []string) string { return configuredPath(args, "db") }

// configuredPath returns the path that the settings give to a flag of holm serve, or "".
func configuredPath(args []string, flag string) string {
	file, _ := settingsFile("", args)
	return cmp.Or(os.Getenv(settings.Variable(flag)), file.Path(flag))
}
