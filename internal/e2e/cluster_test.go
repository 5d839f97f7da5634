//go:build linux && !noclient

package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/db/localpg"
)

// clustered makes serve start a cluster.
var clustered bool

// TestOnACluster runs the games' own tests on two gateways and two world nodes. Players take the gateways in turn.
func TestOnACluster(t *testing.T) {
	need.Program(t, localpg.Programs()...)
	need.Program(t, "nats-server", "/usr/sbin/nats-server")
	clustered = true
	defer func() { clustered = false }()
	t.Run("meadow", TestMeadowInTheBrowser)
	t.Run("quest", TestQuestTradeAndFightInTheBrowser)
	t.Run("death", TestDyingAndStartingAnewInTheBrowser)
	t.Run("starfield", TestStarfieldInTheBrowser)
	t.Run("frontier", TestFrontiersFirstTenMinutesInTheBrowser)
}

// serveCluster gives the accounts and the logs their own databases, and audits the world when the test ends.
func serveCluster(t testing.TB, p program, args []string) *server {
	t.Helper()
	model := p.command(t)
	c, err := localcluster.New(t.Context(), localcluster.Config{Program: model.Path, Env: model.Env, Args: args, Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	tool := func(args ...string) string {
		t.Helper()
		out, err := p.command(t, append(args, "--db", c.DB)...).CombinedOutput()
		if err != nil {
			t.Fatalf("holm %s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}
	// The first node makes the tables.
	first := c.Node("assets")
	if err := first.Start(t.Context()); err != nil || first.Stop() != nil {
		t.Fatal("the first node failed:", err)
	}
	for _, part := range []string{"login", "log"} {
		home, err := c.Postgres.NewSave(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		tool("db", "move", part, home)
	}
	s := &server{t: t, program: p, url: c.URL, cluster: c}
	s.start()
	t.Cleanup(func() {
		nodes := tool("admin", "nodes")
		t.Log(nodes)
		if slices.ContainsFunc(c.Nodes, func(n *localcluster.Node) bool { return !strings.Contains(nodes, n.Name+" [") }) {
			t.Error("a node has left the cluster")
		}
		if err := c.StopNodes(); err != nil {
			t.Error(err)
		}
		tool("audit")
	})
	return s
}

func (s *server) startCluster() {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*patience)
	defer cancel()
	if err := s.cluster.StartNodes(ctx); err != nil {
		s.t.Fatal(err)
	}
}
