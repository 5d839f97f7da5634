// Package makers has each crafted or built thing show who made it.
package makers

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/crafting"
)

// Pack turns makers' marks on.
var Pack = game.Pack{Name: "makers", Register: func(r *game.Registry) { From(r) }}

type itemKeys struct {
	Unsigned bool `doc:"It never shows a maker, so everyone's stack together"`
}

// A Maker is who made a thing, with the name that they had then.
type Maker struct {
	ID   game.ID
	Name string
}

// Rules are a game's makers' marks.
type Rules struct {
	items game.Lookup[game.Proto, itemKeys]
	mark  game.Component[Maker]
}

// From returns the game's makers' marks, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "makers", build) }

func build(r *game.Registry) *Rules {
	m := &Rules{
		items: game.Fields[itemKeys](r, game.Items),
		mark:  game.NewComponent(r, "makers.mark", game.ComponentConfig[Maker]{}),
	}
	crafting.From(r).OnFinish(func(a game.Actor, stack game.Entity) error {
		m.Sign(stack, a)
		return nil
	})
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		if maker, ok := m.Of(thing); ok {
			return "Made by " + maker.Name
		}
		return ""
	})
	return m
}

// Sign marks an object, or all of a stack, as an actor's work. An unsigned kind of item is left as it is.
func (m *Rules) Sign(thing game.Entity, maker game.Actor) {
	if keys, _ := m.items.Of(thing.Proto()); !keys.Unsigned {
		m.mark.Set(thing, Maker{maker.ID(), maker.Title()})
	}
}

// Of returns who made a thing, if anyone did.
func (m *Rules) Of(thing game.Entity) (Maker, bool) { return m.mark.Get(thing), m.mark.Has(thing) }
