//go:build !js

package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func apply(t *testing.T, text, env, args string) (*pflag.FlagSet, []string, error) {
	t.Helper()
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	f.Int("max-players", 1, "")
	f.Bool("watch", false, "")
	f.Duration("every", 0, "")
	f.String("db", "", "the `PATH`")
	f.String("metrics-token", "", "")
	f.StringSlice("proxies", []string{"default"}, "")
	if err := f.Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	file, err := Parse(filepath.Join("game", "holm.toml"), []byte(text), false)
	if err != nil {
		return f, nil, err
	}
	warnings, err := Apply(f, file, strings.Fields(env))
	return f, warnings, err
}

func TestLaterSourcesWin(t *testing.T) {
	const file = "[serve]\nmax_players = 1_000\nproxies = ['a', 'b']\ndb = 'w.db'\nwatch = true"
	for _, c := range [][4]string{
		{"", "", "", "1 [default]  false"},
		{file, "HOLM_MAX_PLAYERS=", "", "1000 [a,b] " + filepath.Join("game", "w.db") + " true"},
		{file, "HOLM_MAX_PLAYERS=3 HOLM_PROXIES=c,d HOLM_DB=e.db HOLM_WATCH=0", "", "3 [c,d] e.db false"},
		{file, "HOLM_MAX_PLAYERS=3 HOLM_PROXIES=c,d", "--max-players 1 --proxies f --db g.db --watch=false", "1 [f] g.db false"},
		{"serve.db = 'postgres://h/d'", "", "", "1 [default] postgres://h/d false"},
	} {
		f, _, err := apply(t, c[0], c[1], c[2])
		got := fmt.Sprintf("%v %v %v %v", f.Lookup("max-players").Value, f.Lookup("proxies").Value, f.Lookup("db").Value, f.Lookup("watch").Value)
		if err != nil || got != c[3] {
			t.Errorf("%q gives %q, %v", c, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"[serve]\nmax-players = 2", "", `holm.toml:2: no setting is named "max-players"; did you mean "max_players"?`},
		{"[serve]\n\nevery = 5", "", "holm.toml:3: every must be a time with its unit"},
		{"[serve]\nmax_players = [1]", "", "holm.toml:2: max_players must be a whole number"},
		{"[serve]\ndb = true", "", "holm.toml:2: db must be text"},
		{"[serve]\nwatch = ", "", "holm.toml:2: "},
		{"watch = true", "", "holm.toml:1: this file holds only settings"},
		{"serve = 3", "", "holm.toml:1: serve is a table"},
		{"", "HOLM_WATCH=maybe", "HOLM_WATCH must be true or false"},
	} {
		if _, _, err := apply(t, c[0], c[1], ""); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gives %v", c, err)
		}
	}
	_, warnings, err := apply(t, "", "HOLM_MAX_PLAYER=2 HOLM_STRICT=1 HOME=/", "")
	if err != nil || !slices.Equal(warnings, []string{"HOLM_MAX_PLAYER is not a setting; did you mean HOLM_MAX_PLAYERS?"}) {
		t.Errorf("a slip gives %q, %v", warnings, err)
	}
}

func TestSecrets(t *testing.T) {
	f, _, _ := apply(t, "", "HOLM_METRICS_TOKEN=one HOLM_DB=postgres://me:t%40o@h/d HOLM_MAX_PLAYERS=3", "")
	if got := slices.Sorted(slices.Values(Secrets(f))); !slices.Equal(got, []string{"one", "t@o"}) {
		t.Errorf("the secrets are %q", got)
	}
}
