//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
)

// A rig is a cluster whose nodes reach its services through cables.
type rig struct {
	*localcluster.Cluster
	toPostgres, toNATS map[*localcluster.Node]*cable
	save               *db.DB
}

func startRig(ctx context.Context, holm, game string, log io.Writer) (*rig, error) {
	c, err := localcluster.New(ctx, localcluster.Config{Program: holm, Game: game, Args: []string{"--max-per-address", "0"}, Log: log})
	if err != nil {
		return nil, err
	}
	r := &rig{Cluster: c, toPostgres: map[*localcluster.Node]*cable{}, toNATS: map[*localcluster.Node]*cable{}}
	lay := func(n *localcluster.Node, cables map[*localcluster.Node]*cable, url *string, to string) error {
		laid, err := newCable(to)
		if err == nil {
			cables[n], *url = laid, strings.Replace(*url, to, laid.address(), 1)
		}
		return err
	}
	for _, n := range c.Nodes {
		err = errors.Join(err, lay(n, r.toPostgres, &n.DB, c.Postgres.Address), lay(n, r.toNATS, &n.NATS, c.NATS.Address))
	}
	if err == nil {
		err = c.StartNodes(ctx)
	}
	if err == nil {
		r.save, err = db.Visit(ctx, c.DB)
	}
	if err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *rig) close() (err error) {
	if r.save != nil {
		err = r.save.Close()
	}
	for _, n := range r.Nodes {
		for _, c := range []*cable{r.toPostgres[n], r.toNATS[n]} {
			if c != nil {
				err = errors.Join(err, c.listener.Close())
			}
		}
	}
	return errors.Join(err, r.Close())
}

// await asks until it gets no error, and returns the last if ctx ends first.
func await(ctx context.Context, check func() error) error {
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// whole returns an error unless every node runs, is a member and hears the others.
func (r *rig) whole(ctx context.Context) error {
	members, err := cluster.Members(context.WithoutCancel(ctx), r.save)
	for _, n := range r.Nodes {
		if err == nil && !slices.ContainsFunc(members, func(m cluster.Member) bool { return m.Name == n.Name && !m.Deaf && !m.Draining }) {
			err = fmt.Errorf("the node %s has not come back", n.Name)
		}
	}
	return err
}

// ended returns an error if any node but one has ended.
func (r *rig) ended(but *localcluster.Node) error {
	for _, n := range r.Nodes {
		if n != but && !n.Running() {
			return fmt.Errorf("the node %s has ended by itself", n.Name)
		}
	}
	return nil
}

// victim returns the town's world node, any node of another role, or nil for no role.
func (r *rig) victim(ctx context.Context, role string) (n *localcluster.Node, _ error) {
	if role == "" {
		return nil, nil
	}
	err := await(ctx, func() error {
		members, err := cluster.Members(ctx, r.save)
		members = slices.DeleteFunc(members, func(m cluster.Member) bool {
			return !slices.Contains(m.Roles, role) || role == cluster.RoleWorld && !slices.Contains(m.Zones, "town")
		})
		if len(members) == 0 {
			return errors.Join(fmt.Errorf("there is no %s node to strike", role), err)
		}
		n = r.Node(members[rand.N(len(members))].Name)
		return nil
	})
	return n, err
}

// epoch returns how often the town has been started.
func (r *rig) epoch(ctx context.Context) (epoch int64, err error) {
	err = r.save.Read.QueryRowContext(ctx, `SELECT epoch FROM zones WHERE name = 'town'`).Scan(&epoch)
	return epoch, err
}
