//go:build !js

package server

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// What nodes announce and ask.
const (
	topicNews    = "news"
	topicPlayers = "players"
	topicLobby   = "lobby"
	topicShelf   = "backups"
	topicCommand = "command"
)

// listWithin is how long a gateway has to list its players.
const listWithin = 2 * time.Second

// News is what happened on one node and concerns others. One of its fields is set, apart from To.
type news struct {
	// To, if set, is the only node that acts on it.
	To cluster.ID `json:"to,omitempty"`

	Order     *world.Order `json:"order,omitempty"`
	Chat      *chat.Event  `json:"chat,omitempty"`
	LoggedOut *loggedOut   `json:"logged_out,omitempty"`
	Claimed   string       `json:"claimed,omitempty"`
	Bans      bool         `json:"bans,omitempty"`
	Joined    bool         `json:"joined,omitempty"`
}

type loggedOut struct {
	Account int64  `json:"account"`
	Why     string `json:"why"`
}

// spread acts on news here, and tells it to any other nodes, at most once. It does not block.
func (s *Server) spread(n news) {
	if s.heed(n); s.node != nil && n.To != s.crew.self {
		data, _ := json.Marshal(n) // it is plain data
		s.node.Announce(topicNews, data)
	}
}

// spreadToOne is spread for one node of a role, if there is one.
func (s *Server) spreadToOne(role string, n news) {
	if n.To = s.crew.self; !s.cfg.Cluster.Has(role) {
		members := s.crew.ranked(role, "")
		if len(members) == 0 {
			return
		}
		n.To = members[0].ID
	}
	s.spread(n)
}

func (s *Server) hear(topic string, data []byte) {
	var n news
	if topic == topicNews && json.Unmarshal(data, &n) == nil {
		s.heed(n)
	}
}

func (s *Server) heed(n news) {
	switch irc := s.irc.server; {
	case n.To != 0 && n.To != s.crew.self:
	case n.Order != nil:
		s.world.Obey(*n.Order)
	case n.Claimed != "":
		s.classic.claimed(n.Claimed)
	case n.Bans:
		s.staff.Stir()
	case n.Joined:
		select {
		case s.crew.grown <- struct{}{}:
		default:
		}
	case irc == nil:
	case n.Chat != nil:
		irc.Tap(*n.Chat)
	case n.LoggedOut != nil:
		irc.Dismiss(n.LoggedOut.Account, n.LoggedOut.Why)
	}
}

// tapCluster takes the chat of this node's zones and players to the nodes that it concerns.
func (s *Server) tapCluster(ev chat.Event) {
	if ev.Command != nil {
		s.passCommand(*ev.Command)
		return
	}
	if s.staff.Tap(ev); ev.Line == nil || ev.Line.Scope != chat.Local {
		s.spread(news{Chat: &ev})
	}
}

// A wholeWorld is a node's world, with the players of every gateway.
type wholeWorld struct {
	*world.World
	server *Server
}

func (w wholeWorld) Obey(o world.Order) {
	if o.Retire {
		w.server.spreadToOne(cluster.RoleGateway, news{Order: &o})
	} else {
		w.server.spread(news{Order: &o})
	}
}

func (w wholeWorld) Players() []world.Player { return w.server.askGateways(0) }

func (s *Server) playedElsewhere(character sim.ID) bool { return len(s.askGateways(character)) > 0 }

// askGateways lists the players of the gateways that answer, by name: all, or only one character if that is not 0.
func (s *Server) askGateways(character sim.ID) []world.Player {
	ctx, cancel := context.WithTimeout(context.Background(), listWithin)
	defer cancel()
	question, _ := json.Marshal(character) // it is a number
	gateways := s.crew.with(cluster.RoleGateway)
	lists := make([][]world.Player, len(gateways))
	var wg sync.WaitGroup
	for i, m := range gateways {
		if m.ID == s.crew.self {
			continue
		}
		wg.Go(func() {
			if answer, err := s.nats.Call(ctx, m.ID, topicPlayers, question); err != nil || json.Unmarshal(answer, &lists[i]) != nil {
				s.cfg.Log.Debug("a gateway did not list its players", "node", m.Name, "error", err)
			}
		})
	}
	wg.Wait()
	players := slices.Concat(append(lists, s.playersHere(character))...)
	slices.SortFunc(players, func(a, b world.Player) int { return cmp.Compare(a.Name, b.Name) })
	return players
}

func (s *Server) playersHere(character sim.ID) []world.Player {
	if character != 0 && !s.world.Seated(character) {
		return nil
	}
	return slices.DeleteFunc(s.world.Players(), func(p world.Player) bool { return character != 0 && p.Character != uint64(character) })
}

func (s *Server) answerPlayers(_ context.Context, question []byte) ([]byte, error) {
	var character sim.ID
	if err := json.Unmarshal(question, &character); err != nil {
		return nil, err
	}
	return json.Marshal(s.playersHere(character))
}
