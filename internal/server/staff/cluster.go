//go:build !js

package staff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
)

// drainWithin is how long drain waits for a node's zones to go.
const drainWithin = 30 * time.Second

// A Node is a service's place in a cluster.
type Node struct {
	// Has reports whether the node runs a role, and Leads whether it is the one of that role to do what only one should.
	Has, Leads func(role string) bool
	// Seated returns those who play through this node.
	Seated func() []world.Player
	// Journal is nil if lines go straight to the database.
	Journal Journal
}

// A Journal takes lines to the nodes that [Service.Keep] them.
type Journal interface {
	// Add does not block, and Post returns once the lines are safe.
	Add(store.LogLine)
	Post(context.Context, ...store.LogLine) error
}

// InCluster makes the service that of a node. Call it before [Service.Join].
func (s *Service) InCluster(n Node) { s.node, s.clustered = n, true }

func (s *Service) alone() Node {
	all := func(string) bool { return true }
	return Node{Has: all, Leads: all, Seated: s.Players}
}

// admits reports whether the node lets players in, and so must know the bans before it starts.
func (s *Service) admits() bool {
	return s.node.Has(cluster.RoleGateway) || s.node.Has(cluster.RoleLogin)
}

// holdsBans is true of a world node too, since players' scripts run there.
func (s *Service) holdsBans() bool { return s.admits() || s.node.Has(cluster.RoleWorld) }

// refreshRoles gives a gateway's players the roles that their accounts have, since the news of a change can be lost.
func (s *Service) refreshRoles(ctx context.Context) error {
	// The players are listed first, so that a change during the reading is not undone.
	players := s.node.Seated()
	if len(players) == 0 {
		return nil
	}
	accounts, err := db.Rows(ctx, s.people.Read, func(a *Account) []any { return []any{&a.ID, &a.Role} }, `SELECT id, role FROM accounts WHERE role <> 'player'`)
	if err != nil {
		return err
	}
	roles := map[int64]Role{}
	for _, a := range accounts {
		roles[a.ID] = a.Role
	}
	for _, p := range players {
		// The classic port's players do not have their role from an account.
		if role := cmp.Or(roles[p.Account], Player); p.Account != 0 && Role(p.Role).AtLeast(Player) && role != Role(p.Role) {
			s.obey(world.Order{Character: p.Character, Role: string(role)})
		}
	}
	return nil
}

// Stir has the bans read again soon. It does not block.
func (s *Service) Stir() {
	select {
	case s.stirred <- struct{}{}:
	default:
	}
}

// heeded refuses an order to a cluster that has no node to take it.
func (s *Service) heeded(ctx context.Context) error {
	members, err := cluster.Members(ctx, s.db)
	if len(members) > 0 && !slices.ContainsFunc(members, func(m cluster.Member) bool { return m.Has(cluster.RoleLogin) }) {
		return errors.New("the cluster has no login node, and those carry out acts; start one with holm serve --role login")
	}
	return err
}

func (c *call) nodes() (Result, error) {
	if c.cfg.Stopped {
		return Result{}, errStopped
	}
	members, err := cluster.Members(c.ctx, c.db)
	if len(members) == 0 {
		return Result{Text: "This is a single server."}, err
	}
	result, missing := Result{Text: count(len(members), "node") + "."}, cluster.Roles()
	for _, m := range members {
		missing = slices.DeleteFunc(missing, m.Has)
		result.Lines = append(result.Lines, describe(m))
	}
	if len(missing) > 0 {
		result.Text += " None has these roles: " + strings.Join(missing, ", ") + "."
	}
	return result, nil
}

func describe(m cluster.Member) string {
	const maxListed = 12
	text := m.Name + " [" + strings.Join(m.Roles, ", ") + "]"
	if m.Draining {
		text += " (drained)"
	}
	if m.Deaf {
		text += " (cut off from NATS)"
	}
	if m.Has(cluster.RoleWorld) {
		text += " " + count(m.Players, "player") + " in " + count(len(m.Zones), "zone")
	}
	if len(m.Zones) > 0 && len(m.Zones) <= maxListed {
		text += ": " + strings.Join(m.Zones, ", ")
	}
	return text
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func (c *call) drain() (Result, error) {
	name := c.args["node"]
	if c.cfg.Stopped {
		return Result{}, errStopped
	} else if err := cluster.Drain(c.ctx, c.db, name); err != nil {
		return Result{}, err
	}
	for start := time.Now(); ; pause(c.ctx, orderEvery/5) {
		members, err := cluster.Members(c.ctx, c.db)
		i := slices.IndexFunc(members, func(m cluster.Member) bool { return m.Name == name })
		switch {
		case err != nil:
			return Result{}, err
		case i < 0:
			return done("%s has left the cluster.", name)
		case len(members[i].Zones) == 0 && members[i].Has(cluster.RoleGateway):
			return done("%s is drained. Its players move to another gateway when you stop it.", name)
		case len(members[i].Zones) == 0:
			return done("%s is drained, and can be stopped.", name)
		case time.Since(start) > drainWithin:
			return Result{}, fmt.Errorf("%s still has %s, which go on moving; nodes shows them", name, count(len(members[i].Zones), "zone"))
		}
	}
}
