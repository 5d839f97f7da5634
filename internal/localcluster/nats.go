//go:build !js

package localcluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nats-io/nats.go"
)

// NATS is the cluster's nats-server. It has JetStream, and keeps its address and its streams through a restart.
type NATS struct {
	// URL has the token that it asks for, and Address is its host:port.
	URL, Address string
	process

	cluster        *Cluster
	program, token string
}

func (c *Cluster) newNATS(ctx context.Context) (*NATS, error) {
	for _, name := range []string{"nats-server", "/usr/sbin/nats-server"} {
		if program, err := exec.LookPath(name); err == nil {
			n := &NATS{cluster: c, program: program, token: rand.Text()}
			return n, n.Start(ctx)
		}
	}
	return nil, errors.New("NATS is not installed; on Debian run apt install nats-server, and on macOS brew install nats-server")
}

// Start starts it if it does not run, and returns once it answers.
func (n *NATS) Start(ctx context.Context) error {
	if n.Running() {
		return nil
	}
	return onFreePort(&n.Address, func() error {
		n.URL = "nats://" + n.token + "@" + n.Address
		file := filepath.Join(n.cluster.dir, "nats.conf")
		config := fmt.Sprintf("listen: %q\nauthorization { token: %q }\njetstream { store_dir: %q }\n", n.Address, n.token, n.cluster.dir)
		if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
			return err
		}
		return n.launch(ctx, exec.Command(n.program, "-c", file), &output{name: "NATS", quiet: true}, func(context.Context) bool {
			conn, err := nats.Connect(n.URL)
			conn.Close()
			return err == nil
		})
	})
}
