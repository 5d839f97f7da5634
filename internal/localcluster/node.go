//go:build !js

package localcluster

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// A Node is one process of holm serve. It keeps its address through a restart.
type Node struct {
	Name  string
	Roles []string
	// Args are more arguments, for this node alone.
	Args []string
	// DB and NATS are the URLs that it is given. They begin as the cluster's, and can be changed before a start.
	DB, NATS string
	process

	cluster *Cluster
	address string
	// ready holds the address once the node has answered there.
	ready atomic.Pointer[string]
}

// URL returns the address of a node that has been started, with a last slash.
func (n *Node) URL() string { return "http://" + n.address + "/" }

// Start starts it if it does not run, and returns once it is ready.
func (n *Node) Start(ctx context.Context) error {
	if n.Running() {
		return nil
	}
	n.ready.Store(nil)
	return onFreePort(&n.address, func() error {
		err := n.launch(ctx, n.command(), &output{cluster: n.cluster, name: n.Name}, n.answers)
		if err == nil {
			n.ready.Store(new(n.address))
		}
		return err
	})
}

func (n *Node) command() *exec.Cmd {
	c := n.cluster
	args := []string{
		"serve", "--node", n.Name, "--role", strings.Join(n.Roles, ","), "--listen", n.address, "--url", c.URL,
		"--trusted-proxies", "127.0.0.1", "--stop-warning", "0", "--backup-dir", filepath.Join(c.dir, "backups"),
	}
	if c.cfg.Game != "" {
		args = append(args, c.cfg.Game)
	}
	cmd := exec.Command(c.cfg.Program, slices.Concat(args, c.cfg.Args, n.Args)...)
	if cmd.Env = slices.Clone(c.cfg.Env); cmd.Env == nil {
		cmd.Env = os.Environ()
	}
	cmd.Env = append(cmd.Env, "HOLM_DB="+n.DB, "HOLM_NATS="+n.NATS)
	return cmd
}

func (n *Node) answers(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, n.URL()+"readyz", nil)
	if err != nil {
		return false
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer answer.Body.Close()
	return answer.StatusCode == http.StatusOK
}
