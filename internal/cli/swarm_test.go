//go:build !js

package cli

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/swarm"
)

func runSwarm(t *testing.T, args ...string) (report, progress string, err error) {
	var out, lines strings.Builder
	root := rootCommand(nil)
	root.SetArgs(append([]string{"swarm", "--roster", filepath.Join(t.TempDir(), "roster.json")}, args...))
	root.SetOut(&out)
	root.SetErr(&lines)
	err = root.ExecuteContext(t.Context())
	return out.String(), lines.String(), err
}

func TestSwarmReportsAsJSON(t *testing.T) {
	g, err := content.Load(games.Blank())
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s, err := server.New(ctx, server.Config{Game: g, Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "world.db"), Stats: true})
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- s.Run(ctx) }()
	out, progress, err := runSwarm(t, s.URL(), "--players", "3", "--scenario", "idle", "--for", "1s", "--json")
	var r swarm.Report
	if err != nil || json.Unmarshal([]byte(out), &r) != nil || !r.Held || r.Players != 3 || r.Server == nil || !strings.Contains(progress, "of 3") {
		t.Errorf("%v\n%s%s", err, progress, out)
	}
	if stop(); <-done != nil {
		t.Error("the server did not stop cleanly")
	}

	for want, args := range map[string][]string{
		"--scenario takes": {"--scenario", "village"}, "--players must": {"--players", "0"}, "name one server": {"more"}, "Cannot reach": nil,
	} {
		if _, _, err := runSwarm(t, append(args, s.URL())...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", args, err)
		}
	}
}
