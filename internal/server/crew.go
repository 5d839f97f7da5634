//go:build !js

package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/server/cluster"
)

// crewEvery is how often a node reads who the others are.
const crewEvery = time.Second

// A crew is the cluster's nodes, as they were last read.
type crew struct {
	self    cluster.ID
	members atomic.Pointer[[]cluster.Member]
	// grown asks for a reading at once.
	grown chan struct{}
	// typed holds the acts that wait to go to a login node.
	typed chan chat.Line
}

func (c *crew) all() []cluster.Member {
	if members := c.members.Load(); members != nil {
		return *members
	}
	return nil
}

// with returns the nodes of a role, by name.
func (c *crew) with(role string) []cluster.Member {
	return slices.DeleteFunc(slices.Clone(c.all()), func(m cluster.Member) bool { return !m.Has(role) })
}

// ranked returns the nodes of a role, the best first. Every node ranks them alike for one key,
// and a node that comes or goes changes the first for few keys.
func (c *crew) ranked(role, key string) []cluster.Member {
	rank := func(m cluster.Member) uint64 {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(key + "\x00" + m.Name)) // it cannot fail
		var seed rand.PCG
		seed.Seed(hash.Sum64(), 0)
		if m.Draining || m.Deaf {
			return 1<<63 | seed.Uint64()
		}
		return seed.Uint64() >> 1
	}
	members := c.with(role)
	slices.SortFunc(members, func(a, b cluster.Member) int { return cmp.Compare(rank(a), rank(b)) })
	return members
}

// leads reports whether this is the node of a role that does what only one should.
func (s *Server) leads(role string) bool {
	if s.node == nil {
		return true
	}
	members := s.crew.ranked(role, "")
	return len(members) > 0 && members[0].ID == s.crew.self
}

// readCrew keeps the last reading if it fails. The node reports a failing database.
func (s *Server) readCrew(ctx context.Context) {
	if members, err := cluster.Roll(ctx, s.db); err == nil {
		s.crew.members.Store(&members)
	}
}

func (s *Server) followCrew(ctx context.Context) {
	for {
		select {
		case <-time.After(crewEvery):
		case <-s.crew.grown:
		case <-ctx.Done():
			return
		}
		s.readCrew(ctx)
	}
}

// call asks a node, and stops waiting if that leaves the cluster.
func (s *Server) call(ctx context.Context, to cluster.Member, topic string, question []byte) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go every(ctx, crewEvery, func(time.Time) {
		if !slices.ContainsFunc(s.crew.all(), func(m cluster.Member) bool { return m.ID == to.ID }) {
			cancel()
		}
	})
	answer, err := s.nats.Call(ctx, to.ID, topic, question)
	if err != nil {
		return nil, fmt.Errorf("the node %s: %w", to.Name, err)
	}
	return answer, nil
}

// callRole asks the first node of a role that is there.
func (s *Server) callRole(ctx context.Context, role, key, topic string, question []byte) ([]byte, error) {
	for try := range 2 {
		if try > 0 {
			s.readCrew(ctx) // one may just have joined
		}
		for _, m := range s.crew.ranked(role, key) {
			if answer, err := s.call(ctx, m, topic, question); !errors.Is(err, cluster.ErrAbsent) {
				return answer, err
			}
		}
	}
	return nil, fmt.Errorf("the cluster has no %s node; start one with holm serve --role %[1]s", role)
}
