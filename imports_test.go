//go:build !js

package holm_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/holm-engine/holm/"

// imports returns the packages that those under a pattern use, directly or at any depth.
func imports(t *testing.T, pattern, field string, env ...string) []string {
	t.Helper()
	cmd := exec.Command("go", "list", "-f", `{{join .`+field+` "\n"}}`, pattern)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %s gave %q, %v", pattern, out, err)
	}
	return strings.Fields(strings.ReplaceAll(string(out), module, "./"))
}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func TestImportRules(t *testing.T) {
	for _, rule := range []struct {
		why, pattern, field string
		env                 []string
		banned              []string
	}{
		{"a zone does no I/O and takes no lock", "./internal/sim", "Imports", nil,
			[]string{"os", "io", "net", "sync", "log", "database", "math/rand", "crypto/rand", "context"}},
		{"the simulation knows no server, game or foreign format", "./game", "Deps", nil,
			[]string{"./internal/server", "./internal/formats", "./internal/client", "./internal/stock", "./games"}},
		{"content has no back door", "./internal/stock/...", "Imports", nil,
			[]string{"./internal/sim", "./internal/server", "./internal/content", "./internal/wire"}},
		{"the client has no server code", "./internal/client/...", "Deps", nil, []string{"./internal/server", "./internal/sim", "./internal/content"}},
		{"a bot has no server code and no screen", "./bot", "Deps", nil, []string{"./internal/server", "./internal/sim", "./internal/client"}},
		{"the server has no screen", "./internal/server", "Deps", nil, []string{"./internal/client", "github.com/hajimehoshi"}},
		{"the download stays small", "./internal/client/web", "Deps", []string{"GOOS=js", "GOARCH=wasm"}, []string{"net/http", "crypto/tls", "github.com/quic-go"}},
	} {
		for _, path := range imports(t, rule.pattern, rule.field, rule.env...) {
			if under(path, rule.banned...) {
				t.Errorf("%s uses %s, but %s", rule.pattern, path, rule.why)
			}
		}
	}
}
