//go:build !js

package staff

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/suggest"
)

const (
	// maxGiven is how many stacks one gift may fill.
	maxGiven = 64
	// announcer is a name that no character can have.
	announcer = "(announcement)"
)

func (c *call) announce() (Result, error) {
	if c.world == nil {
		return Result{}, errStopped
	}
	c.world.Hear(chat.Request{Verb: chat.Shout, Speaker: chat.Speaker{Name: announcer}, Text: c.args["text"]})
	return done("Announced to %d playing.", len(c.Players()))
}

func (c *call) reload() (Result, error) {
	if c.cfg.Reload == nil {
		return Result{}, errStopped
	}
	if err := c.cfg.Reload(c.ctx); err != nil {
		return Result{}, fmt.Errorf("%w\nreload refused; the previous content is still running", err)
	}
	return done("Reloaded.")
}

func (c *call) backup() (Result, error) {
	path, err := c.cfg.Backup(c.ctx)
	return Result{Text: "Wrote and checked " + path}, err
}

func (s *Service) playing(character uint64) bool {
	return slices.ContainsFunc(s.Players(), func(p world.Player) bool { return p.Character == character })
}

// send saves an edict, which its character obeys exactly once, and says when that will be.
func (c *call) send(to Character, edict sim.Edict) (when string, err error) {
	m, err := store.New(c.db).Decree(c.ctx, sim.ID(to.ID), edict)
	if err == nil && c.world != nil {
		c.world.Deliver(m)
	}
	if c.playing(to.ID) {
		return "now", err
	}
	return "when they next play", err
}

func hint(typed string, known []string, otherwise string) string {
	if nearest, ok := suggest.Nearest(typed, known); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return otherwise
}

func (c *call) give() (Result, error) {
	to, _, err := c.character(c.args["character"])
	if err != nil {
		return Result{}, err
	}
	g, err := c.cfg.Game()
	if err != nil {
		return Result{}, err
	}
	item, count := g.Proto(strings.ToLower(c.args["item"])), int64(1)
	if item == nil || item.Kind != catalog.Item {
		var known []string
		for _, p := range g.Protos {
			if p.Kind == catalog.Item {
				known = append(known, p.Name)
			}
		}
		return Result{}, fmt.Errorf("no item is named %q; %s", c.args["item"], hint(c.args["item"], known, "give its name in defs/"))
	}
	if c.args["count"] != "" {
		if count, err = c.number("count", min(item.Stack, 1<<56)*maxGiven); err != nil {
			return Result{}, err
		}
	}
	when, err := c.send(to, sim.Edict{Give: item.Name, Count: count})
	return Result{Text: fmt.Sprintf("%s gets %d × %s %s.", to.Name, count, item.Title, when)}, err
}

func (c *call) teleport() (Result, error) {
	who, owner, err := c.character(c.args["character"])
	if err != nil {
		return Result{}, err
	}
	if owner.ID != c.by.ID {
		if !c.by.Role.AtLeast(Moderator) {
			return Result{}, forbid("a builder may move only their own characters")
		} else if err := c.outranks(owner); err != nil {
			return Result{}, err
		}
	}
	g, err := c.cfg.Game()
	if err != nil {
		return Result{}, err
	}
	typed := strings.Trim(c.args["to"], `"`)
	to, err := findPlace(g, strings.ToLower(typed))
	if err != nil {
		other, _, missing := c.character(typed)
		if missing != nil {
			return Result{}, err
		}
		if c.playing(other.ID) {
			// Only their zone knows where they are this moment.
			c.world.Deliver(sim.Message{Passing: true, Letter: &sim.Parcel{Character: sim.ID(other.ID), Edict: &sim.Edict{Fetch: sim.ID(who.ID)}}})
			return done("%s goes to %s.", who.Name, other.Name)
		}
		if to, err = c.lastPlace(g, other); err != nil {
			return Result{}, err
		}
	}
	when, err := c.send(who, sim.Edict{To: &to})
	return Result{Text: fmt.Sprintf("%s goes to %s:%d,%d %s.", who.Name, to.Zone, to.Cell.X, to.Cell.Y, when)}, err
}

func (c *call) lastPlace(g *content.Game, of Character) (content.Place, error) {
	found, err := store.New(c.db).FindCharacter(c.ctx, sim.ID(of.ID))
	if err != nil {
		return content.Place{}, err
	} else if found.Record == nil || g.Map(found.Zone) == nil {
		return content.Place{}, fmt.Errorf("%s is nowhere in the world", of.Name)
	}
	return content.Place{Zone: found.Zone, Cell: found.Record.Cell.Cell()}, nil
}

// findPlace reads PLACE, ZONE:PLACE, ZONE:X,Y or ZONE:X,Y,FLOOR.
func findPlace(g *content.Game, typed string) (content.Place, error) {
	if zone, numbers, _ := strings.Cut(typed, ":"); strings.Contains(numbers, ",") && g.Map(zone) != nil {
		cell, err := parseCell(numbers)
		if err == nil && (!cell.Valid() || !g.Map(zone).Inside(cell)) {
			err = fmt.Errorf("%s is past the edge of the map", typed)
		}
		return content.Place{Zone: zone, Cell: cell}, err
	}
	var found []content.Place
	var known []string
	for _, m := range g.Maps {
		for _, place := range slices.Sorted(maps.Keys(m.Places)) {
			if known = append(known, m.Name+":"+place, place); typed == place || typed == m.Name+":"+place {
				found = append(found, content.Place{Zone: m.Name, Cell: m.Places[place]})
			}
		}
	}
	switch len(found) {
	case 0:
		return content.Place{}, fmt.Errorf("no place or character is named %q; %s", typed, hint(typed, known, "give ZONE:PLACE or ZONE:X,Y"))
	case 1:
		return found[0], nil
	}
	return content.Place{}, fmt.Errorf("several zones have a place named %q; write %q", typed, found[0].Zone+":"+typed)
}

func parseCell(text string) (grid.Cell, error) {
	var spot sim.Spot
	for i, part := range strings.Split(text, ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || i >= len(spot) {
			return grid.Cell{}, errors.New("a cell is ZONE:X,Y or ZONE:X,Y,FLOOR, in whole numbers")
		}
		spot[i] = int32(n)
	}
	return spot.Cell(), nil
}
