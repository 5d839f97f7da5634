//go:build !js

package cli

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/settings"
)

var updateSettings = flag.Bool("update", false, "write the table of docs/settings.md")

func TestSettingsPage(t *testing.T) {
	const heading = "## Every setting\n\n"
	path := filepath.Join(need.Root(), "docs", "settings.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	table := "| Flag, key and variable | Default | Meaning |\n|---|---|---|\n"
	serveCommand(nil).Flags().VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		if f.Value.Type() == "int" && value == "int" {
			value = "NUMBER"
		}
		names := []string{strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(value)), settings.Key(f.Name), settings.Variable(f.Name)}
		if f.Name == settings.ConfigFlag {
			names = []string{names[0], names[2]}
		}
		usual := ""
		if f.DefValue != "" && f.DefValue != "[]" {
			usual = "`" + regexp.MustCompile(`(h)0m0s$|(m)0s$`).ReplaceAllString(f.DefValue, "$1$2") + "`"
		}
		if before, after, ok := strings.Cut(usage, " (default "); ok {
			usage, usual = before, strings.TrimSuffix(after, ")")
		}
		table += fmt.Sprintf("| `%s` | %s | %s. |\n", strings.Join(names, "`<br>`"), usual, strings.ReplaceAll(strings.ToUpper(usage[:1])+usage[1:], "|", `\|`))
	})
	if intro, written, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), heading); *updateSettings {
		if err := os.WriteFile(path, []byte(intro+heading+table), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if written != table {
		t.Error("docs/settings.md differs from the flags; run: go test ./internal/cli -run SettingsPage -update")
	}
}

func TestEveryFlagIsASetting(t *testing.T) {
	serveCommand(nil).Flags().VisitAll(func(f *pflag.Flag) {
		value := map[string]string{"bool": "true", "duration": "7s"}[f.Value.Type()]
		if value == "" {
			value = "7"
		}
		file, err := settings.Parse("holm.toml", fmt.Appendf(nil, "[serve]\n%s = %q", settings.Key(f.Name), value), true)
		if err != nil {
			t.Fatal(err)
		}
		fromFile, fromEnv := serveCommand(nil).Flags(), serveCommand(nil).Flags()
		if _, err := settings.Apply(fromFile, file, nil); f.Name != settings.ConfigFlag && !strings.Contains(fromFile.Lookup(f.Name).Value.String(), value) {
			t.Errorf("a file does not set --%s: %v", f.Name, err)
		}
		if _, err := settings.Apply(fromEnv, settings.File{}, []string{settings.Variable(f.Name) + "=" + value}); !strings.Contains(fromEnv.Lookup(f.Name).Value.String(), value) {
			t.Errorf("a variable does not set --%s: %v", f.Name, err)
		}
	})
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var walk func(*cobra.Command)
	walk = func(c *cobra.Command) {
		if !c.HasSubCommands() && !strings.Contains(c.Example, c.CommandPath()) {
			t.Errorf("%s --help shows no example of it", c.CommandPath())
		}
		for _, sub := range c.Commands() {
			walk(sub)
		}
	}
	walk(rootCommand(nil))
}

func quietly(t *testing.T, args ...string) error {
	root := rootCommand(nil)
	root.SetArgs(args)
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	return root.ExecuteContext(t.Context())
}

func TestOtherCommandsObeyAndCheckTheSettings(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my gäme")
	if err := quietly(t, "new", dir, "--template", "blank"); err != nil {
		t.Fatal(err)
	}
	write := func(text string) {
		if err := os.WriteFile(filepath.Join(dir, "holm.toml"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("\ufeff[serve]\r\ndb = \"data/w.db\"\r\ntrusted_proxies = [\"::1\"]\r\n")
	if err := quietly(t, "check", dir); err != nil {
		t.Error(err)
	}
	if got := defaultSave([]string{dir}); got != filepath.Join(dir, "data", "w.db") {
		t.Errorf("the save is %s", got)
	}
	t.Setenv("HOLM_DB", "other.db")
	if got := defaultSave([]string{dir}); got != "other.db" {
		t.Errorf("with HOLM_DB the save is %s", got)
	}
	write("[serve]\nmax_player = 3\n")
	for _, command := range []string{"check", "serve"} {
		if err := quietly(t, command, dir); err == nil || !strings.Contains(err.Error(), `holm.toml:2: no setting is named "max_player"; did you mean "max_players"?`) {
			t.Errorf("holm %s says %v", command, err)
		}
	}
}

func TestBadHostingFlagsSayWhatToDo(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"--url example.com":                     "write it like https://",
		"--url https://example.com/admin/":      "own routes",
		"--trusted-proxies nginx":               "write an address",
		"--trusted-proxies 0.0.0.0/0":           "anyone claim any address",
		"--allowed-origins https://a.test/b":    "no path",
		"--domain https://localhost":            "no https://",
		"--domain localhost:443":                "no port",
		"--domain localhost --acme-root no.pem": "cannot read --acme-root",
		"--tls-cert a.pem":                      "both --tls-cert and --tls-key",
		"--tls-cert a.pem --tls-key b.pem":      "as PEM files",
		"--redirect-listen 127.0.0.1:0":         "needs --domain",
		"--log-format xml":                      "text or json",
		"--log-level loud":                      "debug, info",
		"--metrics-token short":                 "16 characters",
		"--stop-warning 1h":                     "0 to 10m",
		"--config none.toml":                    "none.toml",
	} {
		args := strings.Fields("serve --listen 127.0.0.1:0 --acme-url https://127.0.0.1:1/dir " + flags)
		if err := quietly(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}
