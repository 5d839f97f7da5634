// Package galaxy joins star systems by lanes, along which players' ships jump.
//
// A jump is one handler: it uses up what the lane needs and has the ship travel, so the
// engine moves ship and cargo exactly once. Until then only a timer runs, and nothing is at stake.
package galaxy

import (
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/stats"
)

// mostSystems and mostLanes keep the map within one panel.
const (
	mostSystems = 64
	mostLanes   = 128
)

// Pack turns the galaxy on, with combat.
var Pack = game.Pack{Name: "galaxy", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Charge  time.Duration `max:"1h" doc:"How long a jump charges"`
	Haste   string        `ref:"stat" doc:"The stat that is the percentage by which a ship charges faster"`
	Confirm bool          `doc:"A charged ship waits until its pilot presses Jump"`
	Effect  game.Sprite   `doc:"Played where a ship leaves and arrives"`
	Sound   game.Sound    `doc:"Played there too"`
}

type lane struct {
	At      game.Origin
	Between [2]game.Place                  `required:"true" doc:"A named place in each of two systems, where ships arrive"`
	Charge  *time.Duration                 `max:"1h" doc:"How long a jump charges, if not the galaxy's time"`
	Needs   []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000" doc:"What each jump uses up"`
	Within  int                            `min:"1" max:"16000" doc:"A ship must be this near its end; anywhere will do, if left out"`
}

// A way is a lane in one direction.
type way struct {
	*lane
	from, to game.Place
}

// Rules are a game's galaxy.
type Rules struct {
	cfg   settings
	stats *stats.Rules
	// systems are those that have lanes, by name.
	systems []game.System
	lanes   []*lane
	ways    map[string][]way

	jumping
	chart, gauge game.Panel
	// goal is the system that a pilot last picked on the map, which shows the way there after each jump.
	goal game.Component[string]
}

// From returns the game's galaxy, and turns it on.
func From(r *game.Registry) *Rules { return game.Once(r, "galaxy", build) }

func build(r *game.Registry) *Rules {
	g := &Rules{
		cfg:   game.Settings(r, "galaxy", settings{Charge: 8 * time.Second}),
		stats: stats.From(r), systems: r.Systems(), ways: map[string][]way{},
	}
	for _, e := range game.Entries[lane](r, "lane") {
		g.addLane(e)
	}
	g.systems = slices.DeleteFunc(g.systems, func(s game.System) bool { return g.ways[s.Name] == nil })
	for i, s := range g.systems {
		for _, other := range g.systems[:i] {
			switch at := g.ways[s.Name][0].At; {
			case s.Title == other.Title:
				at.Complain("the systems %s and %s have one title, and the map cannot tell them apart; change one", other.Name, s.Name)
			case s.X == other.X && s.Y == other.Y:
				r.Warn(at, "the systems %s and %s lie on top of each other on the map; give one another position", other.Name, s.Name)
			}
		}
	}
	g.addJumping(r)
	g.addPanels(r)
	return g
}

func (g *Rules) addLane(e game.Entry[lane]) {
	a, b, at := e.Value.Between[0], e.Value.Between[1], e.Key("between")
	for i, end := range e.Value.Between {
		if _, ok := g.system(end.Zone()); !ok {
			if end.Zone() != "" {
				at.Index(i).Complain("%s is a map, and a lane joins star systems; name a place of a [system]", end.Zone())
			}
			return
		}
	}
	if _, twice := g.way(a.Zone(), b.Zone()); twice || a.Zone() == b.Zone() {
		at.Complain("the lane %q joins nothing new; name places in two systems that have no lane between them yet", e.Name)
		return
	}
	g.lanes = append(g.lanes, &e.Value)
	g.ways[a.Zone()] = append(g.ways[a.Zone()], way{&e.Value, a, b})
	g.ways[b.Zone()] = append(g.ways[b.Zone()], way{&e.Value, b, a})
	if len(g.lanes) > mostLanes || len(g.ways) > mostSystems {
		e.Complain("a galaxy may have %d lanes between %d systems; remove some", mostLanes, mostSystems)
	}
}

func (g *Rules) index(system string) int {
	return slices.IndexFunc(g.systems, func(s game.System) bool { return s.Name == system })
}

func (g *Rules) system(name string) (game.System, bool) {
	if i := g.index(name); i >= 0 {
		return g.systems[i], true
	}
	return game.System{Name: name, Title: name}, false
}

func (g *Rules) title(system string) string {
	s, _ := g.system(system)
	return s.Title
}

// named returns the name of the system that a player means by a name or a title.
func (g *Rules) named(typed string) string {
	for _, s := range g.systems {
		if strings.EqualFold(typed, s.Name) || strings.EqualFold(typed, s.Title) {
			return s.Name
		}
	}
	return typed
}

func (g *Rules) way(from, to string) (way, bool) {
	for _, w := range g.ways[from] {
		if w.to.Zone() == to {
			return w, true
		}
	}
	return way{}, false
}

// Lanes returns the systems that are one jump from a system.
func (g *Rules) Lanes(system string) []string {
	var names []string
	for _, w := range g.ways[system] {
		names = append(names, w.to.Zone())
	}
	return names
}

// Route returns the systems on the way of fewest jumps, without the first and with the last. It is empty if there is none.
func (g *Rules) Route(from, to string) []string {
	// The search starts at the goal, so that what it notes is each system's next.
	next := map[string]string{to: to}
	for queue := []string{to}; len(queue) > 0; queue = queue[1:] {
		for _, w := range g.ways[queue[0]] {
			if name := w.to.Zone(); next[name] == "" {
				next[name], queue = queue[0], append(queue, name)
			}
		}
	}
	var route []string
	for at := from; at != to && next[at] != ""; at = next[at] {
		route = append(route, next[at])
	}
	return route
}
