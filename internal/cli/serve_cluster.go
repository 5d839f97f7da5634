//go:build !js

package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
)

func addClusterFlags(f *pflag.FlagSet, c *server.Cluster) {
	f.StringVar(&c.NATS.URL, "nats", "", "be a node of a cluster whose messages go through NATS at this `URL`, or several with commas between")
	f.StringSliceVar(&c.Roles, "role", nil, "in a cluster, run only this `ROLE`: login, assets, gateway, world, storage or log; repeat it for more")
	f.StringVar(&c.Node, "node", "", "this node's `NAME` in a cluster (default the machine's name and the port)")
	f.StringVar(&c.NATS.Credentials, "nats-creds", "", "sign in to NATS with this `FILE`: a .creds file, or an NKey's seed")
	f.StringVar(&c.NATS.CA, "nats-ca", "", "use TLS for NATS, and trust the authority in this PEM `FILE`")
	f.StringVar(&c.NATS.Cert, "nats-cert", "", "show NATS the certificate in this PEM `FILE`")
	f.StringVar(&c.NATS.Key, "nats-key", "", "the PEM `FILE` of that certificate's private key")
}

// sayRunning tells the operator what has started, and where to play.
func sayRunning(out io.Writer, cfg server.Config, s *server.Server) {
	fmt.Fprintf(out, "%s is running, and saves to %s\n", cfg.Game.Title, db.Name(cfg.DB))
	if cfg.Cluster.NATS.URL != "" {
		fmt.Fprintf(out, "This is the node %s of a cluster, as %s.\n", s.NodeName(), strings.Join(s.Roles(), " and "))
	}
	switch {
	case cfg.Cluster.Has(cluster.RoleGateway):
		fmt.Fprintf(out, "Open %s to play. Ctrl+C saves and stops.\n", s.URL())
	case cfg.Cluster.Has(cluster.RoleLogin) || cfg.Cluster.Has(cluster.RoleAssets):
		fmt.Fprintf(out, "It answers on %s. Ctrl+C stops it.\n", s.Address())
	default:
		fmt.Fprintf(out, "It answers monitors on %s. Ctrl+C hands its work over and stops.\n", s.Address())
	}
}
