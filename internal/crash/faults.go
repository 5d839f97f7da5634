//go:build !js

package main

import (
	"context"

	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/server/cluster"
)

// A fault is one thing that goes wrong in a cluster.
type fault struct {
	name string
	// role is that of the node that it strikes, or empty. A world node is the town's.
	role string
	// strike returns what undoes it. A node that the fault ends is then started again.
	strike func(ctx context.Context, r *rig, n *localcluster.Node) (mend func() error, err error)
	// stalls means that some players must wait until it is mended, drops that some lose their connections, and ends that its node does not last.
	stalls, drops, ends bool
}

var faults = []fault{
	{name: "kill a world node", role: cluster.RoleWorld, strike: killNode, ends: true},
	{name: "kill a gateway", role: cluster.RoleGateway, strike: killNode, ends: true, drops: true},
	{name: "kill NATS", strike: killNATS, stalls: true},
	{name: "kill PostgreSQL", strike: killPostgres, stalls: true},
	{name: "freeze a world node", role: cluster.RoleWorld, strike: freezeNode},
	{name: "cut a world node off from PostgreSQL", role: cluster.RoleWorld, strike: cutPostgres},
	{name: "cut a world node off from NATS", role: cluster.RoleWorld, strike: cutNATS},
	{name: "cut a gateway off from PostgreSQL", role: cluster.RoleGateway, strike: cutPostgres},
	{name: "cut a gateway off from NATS", role: cluster.RoleGateway, strike: cutNATS, stalls: true},
	{name: "drain a world node", role: cluster.RoleWorld, strike: drainNode, ends: true},
}

func killNode(_ context.Context, _ *rig, n *localcluster.Node) (func() error, error) {
	n.Kill()
	return func() error { return nil }, nil
}

func killNATS(ctx context.Context, r *rig, _ *localcluster.Node) (func() error, error) {
	r.NATS.Kill()
	return func() error { return r.NATS.Start(ctx) }, nil
}

func killPostgres(ctx context.Context, r *rig, _ *localcluster.Node) (func() error, error) {
	r.Postgres.Kill()
	return func() error { return r.Postgres.Start(ctx) }, nil
}

func freezeNode(_ context.Context, _ *rig, n *localcluster.Node) (func() error, error) {
	return func() error { return n.Signal(wake) }, n.Signal(freeze)
}

func cutPostgres(_ context.Context, r *rig, n *localcluster.Node) (func() error, error) {
	mend := r.toPostgres[n].cut()
	return func() error { mend(); return nil }, nil
}

func cutNATS(_ context.Context, r *rig, n *localcluster.Node) (func() error, error) {
	mend := r.toNATS[n].cut()
	return func() error { mend(); return nil }, nil
}

func drainNode(ctx context.Context, r *rig, n *localcluster.Node) (func() error, error) {
	return n.Stop, cluster.Drain(ctx, r.save, n.Name)
}
