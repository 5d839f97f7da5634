package stations

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// mostStores bounds what one pilot can hold, since all of it is saved with them.
const mostStores = 16

// A store is the boxes that some stations share.
type store struct{ warehouse, hangar game.Box }

func (s *Rules) addStores(r *game.Registry) {
	s.stores = map[string]store{}
	var warehouses, hangars []game.Box
	for _, p := range s.stations.All() {
		def := p.Value.Station
		if def == nil || s.stores[def.Store] != (store{}) {
			continue
		}
		if len(s.stores) == mostStores {
			def.At.Key("store").Complain("a game may have %d stores; let more stations share one", mostStores)
		}
		st := store{
			r.Box("stations.warehouse."+def.Store, "Warehouse", max(s.cfg.Warehouse, 1)),
			r.Box("stations.hangar."+def.Store, "Hangar", max(s.cfg.Hangar, 1)),
		}
		s.stores[def.Store], warehouses, hangars = st, append(warehouses, st.warehouse), append(hangars, st.hangar)
	}
	r.OnReceive(func(stack, _ game.Entity) error {
		holder, held := stack.Holder()
		if held && slices.ContainsFunc(hangars, holder.IsBox) && !s.ships.IsHull(stack.Proto()) {
			return game.Refuse("The hangar takes only ships.")
		}
		for ; held; holder, held = holder.Holder() {
			if slices.ContainsFunc(warehouses, holder.IsBox) && s.hasHull(stack) {
				return game.Refuse("The warehouse takes no ships. Use the hangar.")
			}
		}
		return nil
	})
}

func (s *Rules) hasHull(stack game.Entity) bool {
	return s.ships.IsHull(stack.Proto()) || slices.ContainsFunc(goods.Held(stack), s.hasHull)
}

func (s *Rules) storeAt(at game.Entity) (store, error) {
	if def := s.definition(at.Proto()); def != nil {
		return s.stores[def.Store], nil
	}
	return store{}, game.Refuse("That is not a station.")
}

// Warehouse returns a pilot's warehouse at a station, which has a bag like any entity.
func (s *Rules) Warehouse(pilot game.Actor, station game.Entity) (game.Entity, error) {
	st, err := s.storeAt(station)
	if err != nil {
		return game.Entity{}, err
	}
	return pilot.Box(st.warehouse), nil
}

// Hangar is Warehouse for their ships.
func (s *Rules) Hangar(pilot game.Actor, station game.Entity) (game.Entity, error) {
	st, err := s.storeAt(station)
	if err != nil {
		return game.Entity{}, err
	}
	return pilot.Box(st.hangar), nil
}

// stow moves the ships in a docked pilot's hold to the hangar, while it has room.
func (s *Rules) stow(a game.Actor, at game.Entity) {
	for _, stack := range a.Bag() {
		if !s.ships.IsHull(stack.Proto()) || slices.Contains(s.visit.Get(a.Entity).Unloaded, stack.ID()) {
			continue
		}
		hangar, _ := s.Hangar(a, at)
		if _, full := a.Zone().Try(func() error { return hangar.Receive(stack) }); full {
			return
		}
		a.Tell(stack.Title() + " is in your hangar.")
	}
}

// unload moves a ship from the hangar to the hold, where it can be sold or traded.
func (s *Rules) unload(a game.Actor, hull game.Entity) error {
	s.visit.Update(a.Entity, func(v *visit) {
		v.Unloaded = append(slices.DeleteFunc(v.Unloaded, func(id game.ID) bool {
			_, err := goods.Stack(a.Entity, game.Int(int64(id)))
			return err != nil
		}), hull.ID())
	})
	return a.Receive(hull)
}
