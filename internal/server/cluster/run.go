//go:build !js

package cluster

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// A gateway reads its players when a zone is about to tick, and at most every pollEvery.
	// A world node pulses every pulseEvery, any other every restEvery, and all whenever they have news.
	pollEvery  = 25 * time.Millisecond
	pulseEvery = 100 * time.Millisecond
	restEvery  = maxStride * 4 / 5
	// tendGap is the least time between readings of the roster.
	tendGap = 15 * time.Millisecond
	// maxBurst is how many packets are taken in between two pulses.
	maxBurst = 256
	// handOverWithin is how long a node that is stopping waits for its zones to move.
	handOverWithin = 15 * time.Second
)

// waitFor reports whether a condition came true in time.
func waitFor(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for !done() {
		if !sleep(ctx, tendGap, nil) {
			return false
		}
	}
	return true
}

// sleep may be woken early. It reports false once ctx has ended.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// Join returns once the node is a member. That takes some seconds if a node that has died is in its way.
func (n *Node) Join(ctx context.Context) error {
	for {
		if err := n.Tend(ctx, time.Now()); err != nil || n.joined.Load() {
			return err
		}
		if !sleep(ctx, pulseEvery, nil) {
			return ctx.Err()
		}
	}
}

// Run runs the node and its world on the real clock until ctx ends. Then it hands its
// zones to other nodes, or else saves them, and leaves the cluster.
func (n *Node) Run(ctx context.Context, nats *NATS) error {
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	// Each part outlives those that depend on it.
	start := func(part func(context.Context) error) (stop func() error) {
		life, end := context.WithCancel(context.WithoutCancel(ctx))
		done := make(chan error, 1)
		go func() {
			done <- part(life)
			fail()
		}()
		return sync.OnceValue(func() error {
			end()
			return <-done
		})
	}
	stopPackets := start(func(ctx context.Context) error { return n.keepPulsing(ctx, nats) })
	stopRenewing, stopWorld := start(n.keepRenewing), start(n.world.Run)
	tending, tended := context.WithCancel(context.WithoutCancel(ctx))
	defer tended()
	stopTending := start(func(ctx context.Context) error {
		defer tended()
		return n.keepTending(ctx)
	})
	<-ctx.Done()

	n.draining.Store(true)
	if n.has(RoleWorld) && n.ledger.drain(tending, n.cfg.ID) == nil {
		signal(n.stir)
		waitFor(tending, handOverWithin, n.drained.Load)
	}
	err := errors.Join(stopTending(), stopWorld(), stopRenewing())
	for _, held := range n.world.Tenures() {
		n.world.Abandon(held.Zone)
	}
	if err := n.ledger.leave(context.WithoutCancel(ctx), n.cfg.ID); err != nil {
		n.log.Warn("this node could not take itself out of the cluster; the others will", "error", err)
	}
	n.joined.Store(false)
	n.stirAll()
	return errors.Join(err, stopPackets())
}

// keepPulsing wakes as seldom as it can, since that is most of what a node with few players costs.
func (n *Node) keepPulsing(ctx context.Context, nats *NATS) error {
	every := restEvery
	if n.has(RoleWorld) || n.has(RoleGateway) {
		every = pulseEvery
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	var polledAt time.Time
	for {
		select {
		case <-ctx.Done():
			n.Pulse(time.Now())
			return nil
		case <-n.wake:
		case <-timer.C:
			if n.poll != nil {
				polledAt = time.Now()
				n.poll()
			}
		case m := <-nats.in:
			n.Receive(m.Data)
			for range min(len(nats.in), maxBurst) {
				n.Receive((<-nats.in).Data)
			}
		}
		now := time.Now()
		n.Pulse(now)
		next := now.Add(every)
		if n.poll != nil {
			// However often packets come, players are read at least every pulseEvery.
			sincePoll := now.Sub(polledAt) + n.front.lull()
			next = polledAt.Add(min(max(sincePoll, pollEvery), pulseEvery))
		}
		timer.Reset(time.Until(next))
	}
}

func (n *Node) keepRenewing(ctx context.Context) error {
	for sleep(ctx, renewEvery, nil) {
		_ = n.Renew(ctx) // Tend reports a failing database
	}
	return nil
}

func (n *Node) keepTending(ctx context.Context) error {
	for failing := false; ; {
		err := n.Tend(ctx, time.Now())
		switch {
		case errors.As(err, new(Refusal)):
			return err
		case ctx.Err() != nil:
		case err != nil && !failing:
			n.log.Error("the cluster's roster cannot be reached; zones stay where they are until it is back", "error", err)
		case err == nil && failing:
			n.log.Info("the cluster's roster can be reached again")
		}
		failing = err != nil
		if !sleep(ctx, tendGap, nil) || !sleep(ctx, renewEvery, n.stir) {
			return nil
		}
	}
}
