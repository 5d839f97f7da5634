// Package gods lets an admin walk the world with two sets of powers. Administrative ones are free and
// always logged. Divine ones, called miracles, are paid for by believers.
package gods

import (
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/directory"
)

var errMortal = game.Refuse("Only an admin can do that.")

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "gods", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Altars []game.Proto  `kind:"object" doc:"The objects that a god can consecrate, and players then worship at."`
	Every  time.Duration `min:"1s" doc:"How often each believer gives their god one favour."`
	Store  int64         `min:"1" max:"1000000" doc:"How much favour a god can save for each believer."`
	Vow    time.Duration `min:"1s" doc:"How long after choosing a god a player must wait to choose again."`
}

// Rules are the pack's calls.
type Rules struct {
	cfg    settings
	combat *combat.Rules
	dir    *directory.Directory
	window game.Panel

	ruling
	logging
	believing
	working
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "gods", build) }

func build(r *game.Registry) *Rules {
	g := &Rules{
		cfg:    game.Settings(r, "gods", settings{Every: time.Minute, Store: 100, Vow: 10 * time.Minute}),
		combat: combat.From(r), dir: directory.From(r),
	}
	g.addLogging(r)
	g.addRuling(r)
	g.addBelieving(r)
	g.addWorking(r)
	g.addWindow(r)
	return g
}

func isAdmin(a game.Actor) bool { return a.Role() == "admin" }

// subject returns what a god's powers fall on: their target, or else themselves.
func subject(god game.Actor) game.Entity {
	if target, ok := god.Target(); ok {
		return target
	}
	return god.Entity
}
