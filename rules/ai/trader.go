package ai

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

type traderKeys struct {
	CallsAt  []game.Proto  `required:"true" kind:"object" doc:"Kinds of station, at each of which in its system it docks in turn"`
	CallTime time.Duration `default:"10s" max:"1h" doc:"How long it stays docked"`
}

type trading struct {
	traders game.Lookup[game.Proto, traderKeys]
	voyage  game.Component[voyage]
}

// A voyage is the station that a trader last called at, and when it leaves.
type voyage struct {
	Last  game.ID
	Until time.Duration
}

func (b *Rules) addTrading(r *game.Registry) {
	b.traders = game.Fields[traderKeys](r, game.Creatures)
	b.voyage = game.NewComponent(r, "ai.voyage", game.ComponentConfig[voyage]{Soft: true})
	for _, p := range b.traders.All() {
		r.OnThink(p.Key.Name(), watchEvery, func(a game.Actor) error { b.trade(a, p.Value); return nil })
	}
}

func (b *Rules) trades(a game.Actor) bool {
	_, is := b.traders.Of(a.Proto())
	return is && a.Zone().IsSpace()
}

func (b *Rules) trade(a game.Actor, keys traderKeys) {
	v := b.voyage.Get(a.Entity)
	if !a.Zone().IsSpace() || !b.idle(a) || a.Walking() || b.order.Has(a.Entity) || a.Clock() < v.Until {
		return
	}
	here, docked := a.Docked()
	if docked && (v.Last != here.ID() || v.Until == 0) {
		b.voyage.Set(a.Entity, voyage{here.ID(), a.Clock() + keys.CallTime})
		return
	}
	stations := slices.DeleteFunc(a.Contacts(), func(e game.Entity) bool {
		return !slices.Contains(keys.CallsAt, e.Proto()) || !e.Dockable() || docked && e.ID() == here.ID()
	})
	slices.SortFunc(stations, func(x, y game.Entity) int { return cmp.Compare(x.ID(), y.ID()) })
	b.voyage.Set(a.Entity, voyage{Last: v.Last})
	if len(stations) > 0 {
		a.Dock(stations[max(slices.IndexFunc(stations, func(e game.Entity) bool { return e.ID() > v.Last }), 0)])
	} else if docked {
		a.WalkTo(a.Home())
	}
}
