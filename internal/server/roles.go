//go:build !js

package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/journal"
	"github.com/holm-engine/holm/internal/server/metrics"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/world"
)

// lastWordsWithin is how long a node that is stopping tries to save the lines that NATS did not take.
const lastWordsWithin = 5 * time.Second

func (s *Server) has(role string) bool { return s.cfg.Cluster.Has(role) }

// hostParts readies the databases that belong to the server's roles.
func (s *Server) hostParts(ctx context.Context) (err error) {
	if s.has(cluster.RoleLogin) {
		err = s.db.Host(ctx, db.Login)
	}
	if err == nil && s.has(cluster.RoleLog) {
		err = s.db.Host(ctx, db.Log)
	}
	return err
}

// reachesItsDatabases reports whether a login or log node can do its work. A gateway's players play on without a database.
func (s *Server) reachesItsDatabases(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, maxUnsaved)
	defer cancel()
	return s.node == nil || s.has(cluster.RoleGateway) ||
		(!s.has(cluster.RoleLogin) || s.db.Login().Read.PingContext(ctx) == nil) && (!s.has(cluster.RoleLog) || s.db.Logs().Read.PingContext(ctx) == nil)
}

// startJournal has all that the node logs go to the log nodes too.
func (s *Server) startJournal() {
	s.journal = journal.New()
	text := s.cfg.Cluster.Log
	text.JSON = false
	copied := text.New(journal.Writer{Journal: s.journal, Log: string(staff.ServerLog), Node: s.NodeName})
	s.cfg.Log = slog.New(slog.NewMultiHandler(s.cfg.Log.Handler(), copied.Handler()))
}

// prepareRoles does what may refuse a node, before it joins.
func (s *Server) prepareRoles(ctx context.Context) error {
	if s.has(cluster.RoleLogin) || s.has(cluster.RoleGateway) {
		if err := s.accounts.Share(ctx); err != nil {
			return err
		}
	}
	key, err := s.db.Key(ctx, "journal")
	if err != nil {
		return err
	}
	place := staff.Node{Has: s.has, Leads: s.leads, Seated: func() []world.Player { return s.world.Players() }}
	switch err := s.journal.Open(ctx, s.nats.Conn(), key); {
	case err == nil:
		place.Journal, s.journalled = s.journal, true
	case s.has(cluster.RoleLog):
		return fmt.Errorf("the role log needs JetStream: %w", err)
	default:
		s.cfg.Log.Warn("this node writes the logs of chat and audit itself, and keeps its own log to itself", "error", err)
	}
	s.staff.InCluster(place)
	return nil
}

// answerCalls has the node answer for its roles until ctx ends.
func (s *Server) answerCalls(ctx context.Context) (err error) {
	answer := func(role, topic string, f func(context.Context, []byte) ([]byte, error)) {
		if s.has(role) {
			err = errors.Join(err, s.nats.Answer(ctx, s.crew.self, topic, f))
		}
	}
	answer(cluster.RoleGateway, topicPlayers, s.answerPlayers)
	answer(cluster.RoleLogin, topicLobby, s.answerLobby())
	answer(cluster.RoleLogin, topicCommand, s.answerCommand)
	answer(cluster.RoleStorage, topicShelf, shelf{s}.answer)
	return errors.Join(err, s.nats.Conn().Flush())
}

// runNode is [cluster.Node.Run], with the work of the other roles. The journal ends last.
func (s *Server) runNode(ctx context.Context) error {
	defer s.nats.Close()
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	var wg sync.WaitGroup
	defer wg.Wait()
	defer end()
	wg.Go(func() { s.followCrew(life) })
	wg.Go(func() { s.passCommands(life) })
	if s.journalled {
		wg.Go(func() { s.runJournal(life) })
	}
	if s.has(cluster.RoleLog) {
		wg.Go(func() { s.journal.Read(ctx, s.cfg.Log, s.staff.Keep) })
	}
	context.AfterFunc(ctx, s.stopAnswering)
	return s.node.Run(ctx, s.nats)
}

func (s *Server) runJournal(ctx context.Context) {
	unsent := s.journal.Run(ctx, s.cfg.Log)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWordsWithin)
	defer cancel()
	if err := s.staff.Keep(ctx, unsent); err != nil {
		s.cfg.Log.Error("the last lines of the logs are lost", "lines", len(unsent), "error", err)
	}
}

// nodeFigures are what a node adds to the metrics of a server.
func (s *Server) nodeFigures() metrics.Node {
	n := metrics.Node{Name: s.NodeName(), Roles: s.Roles(), Ready: s.node.Ready(), Nodes: len(s.crew.all()), Connected: s.gateway.Players()}
	for _, t := range s.world.Tenures() {
		n.Zones, n.InZones = n.Zones+1, n.InZones+t.Players
	}
	if s.journalled {
		n.LogWaiting, n.LogLost = s.journal.Waiting()
	}
	return n
}
