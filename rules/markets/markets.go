// Package markets gives stalls and order books, which trade while their owners are away.
//
// A market is an object. Its orders are a component, and all that they hold lies in a box
// of its own, tagged with the order's number, so one row of the save has both. An order
// that waits always trades at its own price, so what it holds is exactly enough.
package markets

import (
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/building"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/makers"
	"github.com/holm-engine/holm/rules/minting"
)

const (
	// mostOrders is how many orders a market holds, and mostEach how many of them one trader may have.
	mostOrders = 100
	mostEach   = 16
	// mostStacks is how many full stacks an order may give or ask for. All orders then fit the escrow, even while half traded.
	mostStacks  = 8
	escrowSlots = 1024
	// mostFills is how many orders a new one may meet, which keeps it inside a handler's budget.
	mostFills = 32
)

// Pack turns stalls and order books on.
var Pack = game.Pack{Name: "markets", Register: func(r *game.Registry) { From(r) }}

type objectKeys struct {
	Market string `oneof:"stall book" doc:"Makes it a stall, at which only its keeper leaves orders, or an order book, at which anyone does"`
}

// A trader is who owns an order or keeps a stall. The zero trader is one that has ended.
type trader struct {
	ID   game.ID `json:",omitempty"`
	Name string  `json:",omitempty"`
	// NPC is set for one whom letters do not reach.
	NPC bool `json:",omitempty"`
}

// traderOf returns in whose name an actor trades. A player's NPC does so in that player's.
func traderOf(a game.Actor) trader {
	if a.IsPlayer() {
		return trader{ID: a.ID(), Name: a.Title()}
	}
	if owner, _ := a.Owner(); owner.Player != 0 {
		return trader{ID: owner.Player, Name: a.Title()}
	}
	return trader{ID: a.ID(), Name: a.Title(), NPC: true}
}

// is reports whether an actor may act for the trader.
func (t trader) is(a game.Actor) bool { return t.ID == a.ID() || t.ID == traderOf(a).ID }

// Rules are a game's markets.
type Rules struct {
	objects game.Lookup[game.Proto, objectKeys]
	protos  []game.Proto
	makers  *makers.Rules
	// minting is nil in a game that has no currencies.
	minting *minting.Rules

	ledgers       game.Component[ledger]
	tag           game.Component[int64]
	escrow, bench game.Box
	window        goods.Window
	traded        []func(actor game.Actor, market game.Entity, item game.Proto, count int64) error

	askAt  game.Component[time.Duration]
	ask    post.Letter[inquiry]
	refund post.Letter[refund]
	hand   post.Letter[string]
}

// From returns the game's markets, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "markets", build) }

func build(r *game.Registry) *Rules {
	m := &Rules{
		objects: game.Fields[objectKeys](r, game.Objects),
		protos:  r.Protos(),
		makers:  makers.From(r),
		ledgers: game.NewComponent(r, "markets.ledger", game.ComponentConfig[ledger]{}),
		tag:     game.NewComponent(r, "markets.tag", game.ComponentConfig[int64]{}),
		escrow:  r.Box("markets.escrow", "The market", escrowSlots),
		bench:   r.Box("markets.bench", "The counter", 1),
	}
	if r.Uses("minting") {
		m.minting = minting.From(r)
	}
	if r.Uses("building") {
		building.From(r).OnDemolish(func(a game.Actor, thing game.Entity) error { return m.Close(thing, a) })
	}
	m.addEndings(r)
	m.panel(r)
	return m
}

// OnTrade runs when an actor has bought or sold something by meeting an order that waited. A refusal undoes the trade.
func (m *Rules) OnTrade(f func(actor game.Actor, market game.Entity, item game.Proto, count int64) error) {
	m.traded = append(m.traded, f)
}

func (m *Rules) isMarket(p game.Proto) bool {
	keys, _ := m.objects.Of(p)
	return keys.Market != ""
}

func (m *Rules) isStall(p game.Proto) bool {
	keys, _ := m.objects.Of(p)
	return keys.Market == "stall"
}
