//go:build !js

// Package localcluster runs a whole cluster on loopback, for trials and tests: PostgreSQL, NATS,
// a process for each node, and a balancer in front of them. All its data is thrown away.
package localcluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/holm-engine/holm/internal/server/db/localpg"
)

// Config says what to run.
type Config struct {
	// Program is the path of holm, and Game a game's folder, or empty for meadow.
	Program, Game string
	// Args are more arguments of holm serve, for every node. Env is the nodes' environment, or nil for this one.
	Args, Env []string
	// Nodes defaults to [Usual].
	Nodes []*Node
	// Listen is the balancer's host:port. It defaults to a free port.
	Listen string
	// Log takes every node's output, with its name before each line. It may be nil.
	Log io.Writer
}

// Usual returns two gateways, two world nodes, and one node for each other role.
func Usual() []*Node {
	return []*Node{
		{Name: "log", Roles: []string{"log"}}, {Name: "storage", Roles: []string{"storage"}},
		{Name: "login", Roles: []string{"login"}}, {Name: "assets", Roles: []string{"assets"}},
		{Name: "w1", Roles: []string{"world"}}, {Name: "w2", Roles: []string{"world"}},
		{Name: "g1", Roles: []string{"gateway"}}, {Name: "g2", Roles: []string{"gateway"}},
	}
}

// A Cluster is running until it is closed.
type Cluster struct {
	// URL is the balancer's, with a last slash. DB is the save's, with its password.
	URL, DB  string
	Postgres *localpg.Server
	NATS     *NATS
	Nodes    []*Node

	cfg      Config
	dir      string
	balancer *balancer
	// logging keeps the nodes' lines whole.
	logging sync.Mutex
}

// Start is [New], and then starts every node. If it succeeds, call [Cluster.Close].
func Start(ctx context.Context, cfg Config) (*Cluster, error) {
	c, err := New(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := c.StartNodes(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// New starts all but the nodes. If it succeeds, call [Cluster.Close].
func New(ctx context.Context, cfg Config) (_ *Cluster, err error) {
	c := &Cluster{cfg: cfg, Nodes: cfg.Nodes}
	if c.Nodes == nil {
		c.Nodes = Usual()
	}
	if c.dir, err = os.MkdirTemp("", "holm-cluster-"); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) prepare(ctx context.Context) error {
	var noPostgres, noNATS, err error
	c.Postgres, noPostgres = localpg.New(ctx)
	c.NATS, noNATS = c.newNATS(ctx)
	if err := errors.Join(noPostgres, noNATS); err != nil {
		return err
	}
	c.DB = c.Postgres.URL()
	for _, n := range c.Nodes {
		n.cluster, n.DB, n.NATS = c, c.DB, c.NATS.URL
	}
	if c.balancer, err = newBalancer(cmp.Or(c.cfg.Listen, anyPort), c.Nodes); err != nil {
		return fmt.Errorf("the balancer: %w", err)
	}
	c.URL = "http://" + c.balancer.address + "/"
	return nil
}

// StartNodes starts the nodes that do not run, all at once, and returns when each is ready.
func (c *Cluster) StartNodes(ctx context.Context) error {
	return c.each(func(n *Node) error { return n.Start(ctx) })
}

func (c *Cluster) each(f func(*Node) error) error {
	errs := make([]error, len(c.Nodes))
	var wg sync.WaitGroup
	for i, n := range c.Nodes {
		wg.Go(func() { errs[i] = f(n) })
	}
	wg.Wait()
	return errors.Join(errs...)
}

// Node returns the node of a name, or nil.
func (c *Cluster) Node(name string) *Node {
	if i := slices.IndexFunc(c.Nodes, func(n *Node) bool { return n.Name == name }); i >= 0 {
		return c.Nodes[i]
	}
	return nil
}

// StopNodes stops every node in good order, and returns their failures.
func (c *Cluster) StopNodes() error { return c.each((*Node).Stop) }

// KillNodes ends every node with no warning.
func (c *Cluster) KillNodes() {
	for _, n := range c.Nodes {
		n.Kill()
	}
}

// Close kills everything and deletes its data.
func (c *Cluster) Close() (err error) {
	c.KillNodes()
	if c.balancer != nil {
		err = c.balancer.server.Close()
	}
	if c.NATS != nil {
		c.NATS.Kill()
	}
	if c.Postgres != nil {
		err = errors.Join(err, c.Postgres.Close())
	}
	return errors.Join(err, os.RemoveAll(c.dir))
}
