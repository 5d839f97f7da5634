//go:build !js

package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/logs"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/suggest"
)

// maxNodeName is the longest name of a node, in bytes.
const maxNodeName = 128

// Cluster makes a server one node of several. Its zero value is a server that stands alone.
type Cluster struct {
	NATS cluster.NATSConfig
	// Node is the node's name. If empty it is the machine's, and the port.
	Node  string
	Roles []string
	// Log says what of its log goes to the log nodes.
	Log logs.Config
}

func (c Cluster) on() bool { return c.NATS.URL != "" }

// Has reports whether the server runs a role.
func (c Cluster) Has(role string) bool { return len(c.Roles) == 0 || slices.Contains(c.Roles, role) }

func (c Cluster) check(save string) error {
	for _, role := range c.Roles {
		if slices.Contains(cluster.Roles(), role) {
			continue
		}
		if near, ok := suggest.Nearest(role, cluster.Roles()); ok {
			return fmt.Errorf("--role: there is no role %q; did you mean %q?", role, near)
		}
		return fmt.Errorf("--role: there is no role %q; the roles are %s", role, strings.Join(cluster.Roles(), ", "))
	}
	switch {
	case !c.on() && (len(c.Roles) > 0 || c.Node != "" || c.NATS != cluster.NATSConfig{}):
		return errors.New("--role, --node and the flags for NATS are for a cluster; give --nats too, such as --nats nats://127.0.0.1:4222")
	case c.on() && !db.IsURL(save):
		return fmt.Errorf("the nodes of a cluster cannot share the file %s; give --db postgres://…, and move a world there with holm db copy", save)
	case len(c.Node) > maxNodeName || strings.ContainsFunc(c.Node, func(r rune) bool { return r < ' ' }):
		return fmt.Errorf("--node must be one line of up to %d bytes", maxNodeName)
	}
	return nil
}

func (s *Server) openSave(ctx context.Context) (*db.DB, error) {
	return db.Serving{Shared: s.cfg.Cluster.on(), Backups: s.cfg.Backups.series(s.cfg.DB).Folder}.Open(ctx, s.cfg.DB)
}

// newWorld makes the world of a server that stands alone, or else that of a node.
func (s *Server) newWorld(ctx context.Context, cfg world.Config) (_ *world.World, err error) {
	c := s.cfg.Cluster
	if !c.on() {
		return world.New(ctx, cfg)
	}
	id, name := cluster.NewID(), s.NodeName()
	if s.nats, err = cluster.Dial(c.NATS, id, name, s.cfg.Log); err != nil {
		return nil, err
	}
	s.crew.self, s.crew.grown, cfg.Elsewhere = id, make(chan struct{}, 1), s.playedElsewhere
	s.crew.typed = make(chan chat.Line, maxTyped)
	if err = s.prepareRoles(ctx); err == nil {
		s.node, err = cluster.New(ctx, cluster.Config{
			ID: id, Name: name, Roles: s.Roles(), Save: s.db, Bus: s.nats, World: cfg, Reload: s.reloadHere, Hear: s.hear,
		})
	}
	if err != nil {
		s.nats.Close()
		return nil, err
	}
	return s.node.World(), nil
}

// join puts a server that is whole to work, and a node in its cluster.
func (s *Server) join(ctx context.Context) error {
	if s.node == nil {
		return errors.Join(cluster.Disband(ctx, s.db), s.staff.Join(ctx, s.world))
	}
	answering, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stopAnswering = stop
	err := s.staff.Join(ctx, wholeWorld{s.world, s})
	if err == nil {
		err = s.answerCalls(answering)
	}
	if err == nil {
		err = s.node.Join(ctx)
	}
	if err != nil {
		stop()
		s.nats.Close()
		return err
	}
	s.readCrew(ctx)
	s.spread(news{Joined: true})
	return nil
}

// NodeName returns what a cluster calls the server.
func (s *Server) NodeName() string {
	host, _ := os.Hostname() // without one, the port must do
	return cmp.Or(s.cfg.Cluster.Node, fmt.Sprintf("%s:%d", host, s.Address().Port))
}

// Roles returns the roles that the server runs.
func (s *Server) Roles() []string {
	return slices.DeleteFunc(cluster.Roles(), func(role string) bool { return !s.cfg.Cluster.Has(role) })
}

func (s *Server) runWorld(ctx context.Context) error {
	if s.node == nil {
		return s.world.Run(ctx)
	}
	return s.runNode(ctx)
}
