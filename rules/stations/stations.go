// Package stations gives docked pilots a warehouse, a hangar, repair, and one window that leads to
// whatever else a station keeps.
//
// Docking itself is the engine's. Shops, smithies, recipes and quests are their own packs' keys on the station.
package stations

import (
	"fmt"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/money"
	"github.com/holm-engine/holm/rules/ships"
	"github.com/holm-engine/holm/rules/trade"
)

// Pack turns stations on, with ships, containers and money.
var Pack = game.Pack{Name: "stations", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Warehouse int           `min:"1" max:"1024" doc:"How many stacks a pilot's warehouse holds"`
	Hangar    int           `min:"1" max:"24" doc:"How many ships a pilot's hangar holds"`
	Wait      time.Duration `max:"1h" doc:"How long after its last blow a ship must wait to dock"`
}

type station struct {
	Greeting string `doc:"What its window says"`
	Repair   int64  `default:"100" min:"0" max:"1000000" doc:"What mending 100 points of hull costs"`
	Store    string `doc:"Stations with the same word here share a pilot's warehouse and hangar"`
	At       game.Origin
}

type stationKeys struct {
	Station *station `doc:"Lets ships dock at it"`
}

// A home is where a pilot last docked, and wakes after dying.
type home struct {
	Station game.ID
	Place   game.Place
	Waking  bool `json:",omitempty"`
}

// A visit lasts while a pilot is docked.
type visit struct {
	Docked bool
	// Unloaded are the hulls that they have taken out of the hangar, which stay in the hold.
	Unloaded []game.ID `json:",omitempty"`
}

type listener = func(ship game.Actor, station game.Entity) error

// Rules are a game's stations.
type Rules struct {
	cfg        settings
	registry   *game.Registry
	combat     *combat.Rules
	containers *containers.Rules
	money      *money.Rules
	ships      *ships.Rules
	// trade is nil in a game without it.
	trade    *trade.Rules
	stations game.Lookup[game.Proto, stationKeys]
	stores   map[string]store
	services *[]goods.Service

	home   game.Component[home]
	visit  game.Component[visit]
	hot    game.Timer
	window goods.Window

	onDock, onUndock []listener
}

// From returns the game's stations, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "stations", build) }

func build(r *game.Registry) *Rules {
	s := &Rules{
		registry: r, ships: ships.From(r), combat: combat.From(r), containers: containers.From(r), money: money.From(r),
		cfg:      game.Settings(r, "stations", settings{Warehouse: 96, Hangar: 8}),
		stations: game.Fields[stationKeys](r, game.Objects),
		services: goods.Services(r),
		home:     game.NewComponent(r, "stations.home", game.ComponentConfig[home]{}),
		visit:    game.NewComponent(r, "stations.visit", game.ComponentConfig[visit]{}),
		hot:      r.SoftTimer("stations.hot", func(game.Entity, game.Args) error { return nil }),
	}
	if r.Uses("trade") {
		s.trade = trade.From(r)
	}
	for _, p := range s.stations.All() {
		if p.Value.Station != nil {
			r.OnDock(p.Key.Name(), s.docked)
			r.OnUndock(p.Key.Name(), func(a game.Actor, at game.Entity) error {
				s.leave(a)
				return announce(s.onUndock, a, at)
			})
		}
	}
	s.addStores(r)
	s.addWindow(r)
	r.OnChange(s.settle)
	s.ships.Guard(func(a game.Actor) error { _, err := s.inside(a); return err })
	s.combat.Protect(func(attacker, _ game.Actor) bool { _, docked := attacker.Docked(); return docked })
	s.combat.OnHit(func(hit combat.Hit) error {
		if s.cfg.Wait > 0 && hit.Attacker.Exists() {
			hit.Attacker.After(s.cfg.Wait, s.hot)
		}
		return nil
	})
	s.combat.OnRevive(func(a game.Actor) error {
		if s.home.Has(a.Entity) {
			s.home.Update(a.Entity, func(h *home) { h.Waking = true })
		}
		return nil
	})
	return s
}

// OnDock runs when a player or a creature has docked at a station. A refusal keeps them out.
func (s *Rules) OnDock(f func(ship game.Actor, station game.Entity) error) {
	s.onDock = append(s.onDock, f)
}

// OnUndock runs when one has flown out of a station. A refusal keeps them in.
func (s *Rules) OnUndock(f func(ship game.Actor, station game.Entity) error) {
	s.onUndock = append(s.onUndock, f)
}

func announce(to []listener, a game.Actor, at game.Entity) error {
	for _, f := range to {
		if err := f(a, at); err != nil {
			return err
		}
	}
	return nil
}

// definition is nil for what is no station.
func (s *Rules) definition(p game.Proto) *station {
	keys, _ := s.stations.Of(p)
	return keys.Station
}

// inside returns the station at which an actor is docked, or refuses.
func (s *Rules) inside(a game.Actor) (game.Entity, error) {
	if at, docked := a.Docked(); docked && s.definition(at.Proto()) != nil {
		return at, nil
	}
	return game.Entity{}, game.Refuse("Dock at a station first.")
}

func (s *Rules) docked(a game.Actor, at game.Entity) error {
	if left, hot := a.Remaining(s.hot); hot {
		return game.Refuse("You have been fighting. " + at.Title() + " will let you in after " + prose.Span(left) + ".")
	}
	// The fight is over and the shield is charged, but the hull stays as it is.
	hull, _ := a.Health()
	s.combat.Restore(a)
	a.SetHealth(hull)
	if a.IsPlayer() {
		s.home.Set(a.Entity, home{Station: at.ID(), Place: at.Place()})
		s.combat.WakeAt(a, at.Place())
		s.visit.Set(a.Entity, visit{Docked: true})
		s.window.Show(a, game.Entity{}, goods.View{})
	}
	return announce(s.onDock, a, at)
}

// settle follows up whatever has changed a player. It ends a visit too, as not every way out raises OnUndock.
func (s *Rules) settle(a game.Actor) error {
	if !a.IsPlayer() {
		return nil
	}
	s.wake(a)
	if at, err := s.inside(a); err == nil {
		s.stow(a, at)
	} else {
		s.leave(a)
	}
	return nil
}

func (s *Rules) leave(a game.Actor) {
	if s.visit.Has(a.Entity) {
		s.visit.Set(a.Entity, visit{})
		a.Hide(s.window.Panel)
	}
}

// wake docks one who has come back to life where their station was, as it may have moved on.
func (s *Rules) wake(a game.Actor) {
	h := s.home.Get(a.Entity)
	if !h.Waking || h.Place.Zone() != a.Zone().Name() {
		return
	}
	h.Waking = false
	s.home.Set(a.Entity, h)
	if at, found := a.Zone().Find(h.Station); found && at.Dockable() && a.Distance(h.Place) <= 1 {
		a.Cancel(s.hot)
		a.Zone().Try(func() error { return a.DockAt(at) })
	}
}

// RepairCost returns what the station at which a ship is docked would charge to make its hull whole.
func (s *Rules) RepairCost(ship game.Actor) (int64, error) {
	at, err := s.inside(ship)
	if err != nil {
		return 0, err
	}
	now, full := ship.Health()
	return s.price(at, full-now), nil
}

func (s *Rules) price(at game.Entity, points int64) int64 {
	if _, ok := s.money.Item(); !ok {
		return 0
	}
	return (points*s.definition(at.Proto()).Repair + 99) / 100
}

// Repair has a docked pilot pay to mend their hull, as far as their money goes.
func (s *Rules) Repair(pilot game.Actor) error {
	at, err := s.inside(pilot)
	if err != nil {
		return err
	}
	now, full := pilot.Health()
	points := full - now
	if points == 0 {
		return game.Refuse("Your hull is whole.")
	}
	if has := s.money.Balance(pilot); has < s.price(at, points) {
		// With too little for one point, paying for it gives the refusal.
		points = max(has*100/s.definition(at.Proto()).Repair, 1)
	}
	if err := goods.Able(pilot); err != nil {
		return err
	}
	if err := s.money.Pay(pilot, s.price(at, points)); err != nil {
		return err
	}
	pilot.SetHealth(now + points)
	pilot.Tell(fmt.Sprintf("Your hull is mended by %d%s.", points, s.priced(s.price(at, points))))
	return nil
}

func (s *Rules) priced(cost int64) string {
	if cost == 0 {
		return ""
	}
	return " for " + s.money.Format(cost)
}
