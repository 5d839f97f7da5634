package stations

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

const (
	// lines is how many ships, pilots or stations a page lists, and across how many buttons stand in a row.
	lines  = 4
	across = 5
)

// The window's tabs.
var warehouseTab, hangarTab, pilotsTab = game.Value{}, game.Text("hangar"), game.Text("pilots")

// Service adds a button to the window of a kind of station.
func (s *Rules) Service(station, label string, f func(pilot game.Actor, station game.Entity) error) {
	kind := s.registry.Object(station)
	if s.definition(kind) == nil && s.registry.Defines(station) {
		s.registry.Complain("%s is not a station; add station = {} to [object.%[1]s]", station)
	}
	goods.Serve(s.registry, goods.Service{Label: label, At: func(p game.Proto) bool { return p == kind }, Open: f})
}

// The window is about nothing, so that it opens from the menu too. A press is heard only if
// the window still draws it, so the pilot is docked and what it names is there.
func (s *Rules) addWindow(r *game.Registry) {
	type do = func(a game.Actor, at game.Entity, st store, v goods.View, arg game.Args) error
	docked := func(f do) goods.Do {
		return func(p game.Press, v goods.View, arg game.Args) error {
			at, _ := s.inside(p.Actor())
			st, _ := s.storeAt(at)
			return f(p.Actor(), at, st, v, arg)
		}
	}
	named := func(f func(a game.Actor, e game.Entity) error) goods.Do {
		return func(p game.Press, _ goods.View, arg game.Args) error {
			e, _ := p.Actor().Zone().Find(game.ID(arg.At(0).Int()))
			return f(p.Actor(), e)
		}
	}
	cfg := game.PanelConfig{Title: "Station", Menu: true}
	s.window = goods.NewWindow(r, "stations", cfg, s.draw, goods.Actions{
		"dock":   named(func(a game.Actor, at game.Entity) error { a.Dock(at); a.Hide(s.window.Panel); return nil }),
		"undock": func(p game.Press, _ goods.View, _ game.Args) error { return p.Actor().Undock() },
		"repair": func(p game.Press, _ goods.View, _ game.Args) error { return s.Repair(p.Actor()) },
		"fit":    func(p game.Press, _ goods.View, _ game.Args) error { s.ships.OpenFitting(p.Actor()); return nil },
		"board":  named(s.ships.Board),
		"unload": named(s.unload),
		"trade":  named(func(a game.Actor, other game.Entity) error { return s.trade.Ask(a, game.Actor{Entity: other}) }),
		"serve": docked(func(a game.Actor, at game.Entity, _ store, _ goods.View, arg game.Args) error {
			return s.servicesAt(at)[arg.At(0).Int()].Open(a, at)
		}),
		"take": docked(func(a game.Actor, _ game.Entity, st store, v goods.View, arg game.Args) error {
			return goods.Move(a.Box(st.warehouse), a.Entity, v, arg)
		}),
		"put": docked(func(a game.Actor, _ game.Entity, st store, v goods.View, arg game.Args) error {
			return goods.Move(a.Entity, a.Box(st.warehouse), v, arg)
		}),
		"park": docked(func(a game.Actor, _ game.Entity, st store, v goods.View, arg game.Args) error {
			return goods.Move(a.Entity, a.Box(st.hangar), v, arg)
		}),
	})
	r.Action("stations.open", game.ActionConfig{
		Label: "Station", Quick: true,
		Offered: func(a game.Actor, thing game.Entity) bool {
			return goods.Inside(a, thing) && s.definition(thing.Proto()) != nil
		},
		Run: func(a game.Actor, _ game.Entity) error { s.window.Show(a, game.Entity{}, goods.View{}); return nil },
	})
	r.Command("repair", func(a game.Actor, _ string) error { return s.Repair(a) })
	r.Command("undock", func(a game.Actor, _ string) error {
		if _, docked := a.Docked(); !docked {
			return game.Refuse("You are not docked.")
		}
		return a.Undock()
	})
}

func (s *Rules) servicesAt(at game.Entity) []goods.Service {
	return slices.DeleteFunc(slices.Clone(*s.services), func(sv goods.Service) bool { return !sv.At(at.Proto()) })
}

func (s *Rules) draw(f goods.Form) error {
	a := f.Actor()
	at, err := s.inside(a)
	if err != nil {
		s.drawInFlight(f)
		return nil //nolint:nilerr // the window has a page for those outside
	}
	f.Title(at.Title())
	if greeting := s.definition(at.Proto()).Greeting; greeting != "" {
		f.Text(greeting)
	}
	f.Row(func() {
		now, full := a.Health()
		if f.Bar("Hull", now, full); now < full {
			f.Button("Repair"+s.priced(s.price(at, full-now)), "repair", f.With()...)
		}
		f.Button("Undock", "undock", f.With()...)
	})
	s.drawServices(f, at)
	f.Row(func() {
		f.Go("Warehouse", goods.View{Topic: warehouseTab})
		if f.Go("Hangar", goods.View{Topic: hangarTab}); s.trade != nil {
			f.Go("Pilots", goods.View{Topic: pilotsTab})
		}
		if coin, ok := s.money.Item(); ok {
			f.Icon(coin, 0, s.money.Format(s.money.Balance(a)))
		}
	})
	switch st, _ := s.storeAt(at); {
	case f.View.Topic == hangarTab:
		s.drawHangar(f, a.Box(st.hangar))
	case f.View.Topic == pilotsTab && s.trade != nil:
		drawPilots(f, at)
	default:
		s.drawWarehouse(f, a.Box(st.warehouse))
	}
	return nil
}

func (s *Rules) drawServices(f goods.Form, at game.Entity) {
	buttons := []func(){func() { f.Button("Fitting", "fit", f.With()...) }}
	for i, sv := range s.servicesAt(at) {
		buttons = append(buttons, func() { f.Button(sv.Label, "serve", f.With(game.Int(int64(i)), game.Text(sv.Label))...) })
	}
	for row := range slices.Chunk(buttons, across) {
		f.Row(func() {
			for _, button := range row {
				button()
			}
		})
	}
}

func (s *Rules) drawWarehouse(f goods.Form, warehouse game.Entity) {
	a := f.Actor()
	f.Heading(fmt.Sprintf("Warehouse, %d of %d: click to take", len(warehouse.Bag()), warehouse.Slots()))
	f.Bag(0, warehouse, "Take", "take")
	f.Heading("Hold: click to store")
	f.Bag(1, a.Entity, "Store", "put")
	if most := s.containers.Capacity(a.Entity); most > 0 {
		f.Bar("Load", s.containers.Weight(a.Entity), most)
	}
	f.Amounts("All")
}

func (s *Rules) drawHangar(f goods.Form, hangar game.Entity) {
	if flown, has := s.ships.Hull(f.Actor()); has {
		f.Row(func() {
			f.Slot(game.Slot{Stack: flown})
			f.Text("You fly: " + flown.Title())
		})
	}
	parked := hangar.Bag()
	if f.Heading(fmt.Sprintf("Hangar, %d of %d", len(parked), hangar.Slots())); len(parked) == 0 {
		f.Text("A ship that you buy or build comes here.")
	}
	// Those in the hold follow those in the hangar.
	all := slices.Concat(parked, slices.DeleteFunc(f.Actor().Bag(), func(e game.Entity) bool { return !s.ships.IsHull(e.Proto()) }))
	f.Page(0, len(all), lines, func(from, to int) {
		for i := from; i < to; i++ {
			hull, arg := all[i], f.With(goods.ID(all[i]))
			f.Row(func() {
				f.Slot(game.Slot{Stack: hull})
				if f.Button("Board "+hull.Title(), "board", arg...); i < len(parked) {
					f.Button("Unload "+hull.Title()+" to sell", "unload", arg...)
				} else {
					f.Button("Park "+hull.Title(), "park", arg...)
				}
			})
		}
	})
}

func drawPilots(f goods.Form, at game.Entity) {
	a := f.Actor()
	others := slices.DeleteFunc(a.Zone().Players(), func(p game.Actor) bool { return p.ID() == a.ID() || !goods.Inside(p, at) })
	if f.Heading("Docked here"); len(others) == 0 {
		f.Text("You are alone.")
	}
	f.Page(0, len(others), 2*lines, func(from, to int) {
		for _, other := range others[from:to] {
			f.Button("Trade with "+other.Title(), "trade", f.With(goods.ID(other.Entity))...)
		}
	})
}

func (s *Rules) drawInFlight(f goods.Form) {
	a := f.Actor()
	var near []game.Entity
	if a.Zone().IsSpace() {
		near = slices.DeleteFunc(a.Contacts(), func(e game.Entity) bool { return s.definition(e.Proto()) == nil })
	}
	if len(near) == 0 {
		f.Text("No station is on your radar.")
	}
	f.Page(0, len(near), lines, func(from, to int) {
		for _, at := range near[from:to] {
			f.Row(func() {
				f.Icon(at.Proto(), 0, fmt.Sprintf("%d away", a.Distance(at.Place())))
				f.Button("Dock at "+at.Title(), "dock", f.With(goods.ID(at))...)
			})
		}
	})
}
