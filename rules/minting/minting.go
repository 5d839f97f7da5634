// Package minting lets each player name a currency, and strike coins in it.
//
// A currency's name is held by a shared entity, so that it is unique in the world. Its
// minter then carries the right to it, and a coin is struck only in its maker's currency.
package minting

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/makers"
)

// mostKnown is how many currencies that they have looked up an actor remembers.
const mostKnown = 8

// Pack turns minting on.
var Pack = game.Pack{Name: "minting", Register: func(r *game.Registry) { From(r) }}

type itemKeys struct {
	Coin bool `doc:"A recipe that makes it strikes it in its maker's currency"`
}

// A mint is what an actor has to do with currencies.
type mint struct {
	Currency string `json:",omitempty"`
	Struck   int64  `json:",omitempty"`
	// Asked is a name for which they wait.
	Asked string   `json:",omitempty"`
	Known []string `json:",omitempty"`
}

// A charter says whose a currency is.
type charter struct {
	Currency string
	Minter   directory.Person
}

// An inquiry asks for a currency's charter, and with Claim for the name if it is free.
type inquiry struct {
	Name  string
	From  directory.Person
	Claim bool
	Found charter
}

// Rules are a game's currencies.
type Rules struct {
	items    game.Lookup[game.Proto, itemKeys]
	crafting *crafting.Rules
	dir      *directory.Directory
	mint     game.Component[mint]
	stamp    game.Component[string]
	charter  game.Component[charter]
	ask      post.Letter[inquiry]
	answer   post.Letter[inquiry]
	minted   []func(minter game.Actor, stack game.Entity) error
	recipes  []recipe
}

// From returns the game's currencies, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "minting", build) }

func build(r *game.Registry) *Rules {
	m := &Rules{
		items:    game.Fields[itemKeys](r, game.Items),
		crafting: crafting.From(r),
		dir:      directory.From(r),
		mint:     game.NewComponent(r, "minting.mint", game.ComponentConfig[mint]{}),
		stamp:    game.NewComponent(r, "minting.stamp", game.ComponentConfig[string]{}),
		charter:  game.NewComponent(r, "minting.charter", game.ComponentConfig[charter]{}),
	}
	m.ask = post.ForShared(r, "minting.ask", m.asked)
	m.answer = post.ForPlayer(r, "minting.answer", m.answered)
	r.OnDescribe(m.describe)
	// A coin's maker is its minter.
	makers.From(r)
	m.crafting.OnFinish(m.strike)
	m.panel(r)
	return m
}

// OnMint runs for each stack of coins that has been struck, before it is in its minter's bag. A refusal undoes the minting.
func (m *Rules) OnMint(f func(minter game.Actor, stack game.Entity) error) {
	m.minted = append(m.minted, f)
}

// IsCoin reports whether a kind of item is struck in a currency.
func (m *Rules) IsCoin(item game.Proto) bool {
	keys, _ := m.items.Of(item)
	return keys.Coin
}

// Currency returns the currency that an actor mints, if they have one.
func (m *Rules) Currency(minter game.Actor) (string, bool) {
	name := m.mint.Get(minter.Entity).Currency
	return name, name != ""
}

// Of returns the currency of a stack, if it was struck in one.
func (m *Rules) Of(stack game.Entity) (string, bool) { return m.stamp.Get(stack), m.stamp.Has(stack) }

// Title returns what a kind of coin is called in a currency. No name has brackets, so none can pass for another.
//
//holm:go
func (m *Rules) Title(coin game.Proto, currency string) string {
	return coin.Title() + " (" + currency + ")"
}

// Known returns an actor's own currency, and the last eight that they have looked up.
//
//holm:go
func (m *Rules) Known(a game.Actor) []string {
	own := m.mint.Get(a.Entity)
	if own.Currency == "" {
		return own.Known
	}
	return append(own.Known, own.Currency)
}

// Found has a player ask for a currency of their own. They are told within a moment whether the name was free.
func (m *Rules) Found(player game.Actor, name string) error {
	switch own := m.mint.Get(player.Entity); {
	case own.Currency != "":
		return game.Refuse("You have a currency already: " + own.Currency + ".")
	case own.Asked != "":
		return game.Refuse("You are waiting for the name " + own.Asked + ".")
	}
	return m.inquire(player, name, true)
}

// LookUp has a player told who mints a currency, which they then know.
//
//holm:go
func (m *Rules) LookUp(player game.Actor, name string) error { return m.inquire(player, name, false) }

func (m *Rules) inquire(a game.Actor, typed string, claim bool) error {
	if !a.IsPlayer() {
		return game.Refuse("Only players can do that.")
	}
	name, err := game.CheckName(typed)
	if err != nil {
		return err
	}
	if err := m.dir.Throttle(a); err != nil {
		return err
	}
	if claim {
		m.mint.Update(a.Entity, func(own *mint) { own.Asked = name })
	}
	m.ask.Share(a.Zone(), directory.Key("currency", name), inquiry{Name: name, From: m.dir.Person(a), Claim: claim})
	return nil
}

func (m *Rules) asked(e game.Entity, v inquiry) error {
	if v.Claim && !m.charter.Has(e) {
		m.charter.Set(e, charter{v.Name, v.From})
	}
	v.Found = m.charter.Get(e)
	m.answer.Post(e.Zone(), v.From.ID, v)
	return nil
}

func (m *Rules) answered(a game.Actor, v inquiry) error {
	own, found := m.mint.Get(a.Entity), v.Found
	if v.Claim {
		own.Asked = ""
	}
	switch {
	case found.Minter.ID == a.ID():
		own.Currency = found.Currency
		a.Tell("Your currency is " + found.Currency + ".")
	case v.Claim:
		a.Tell("That name is taken: " + found.Minter.Name + " mints " + found.Currency + ". Choose another.")
	case found.Currency == "":
		a.Tell("No currency is named " + v.Name + ".")
	default:
		own.Known = slices.DeleteFunc(own.Known, func(name string) bool { return name == found.Currency })
		own.Known = slices.Insert(own.Known[:min(len(own.Known), mostKnown-1)], 0, found.Currency)
		a.Tell(found.Minter.Name + " mints " + found.Currency + ".")
	}
	m.mint.Set(a.Entity, own)
	return nil
}

func (m *Rules) strike(a game.Actor, stack game.Entity) error {
	if !m.IsCoin(stack.Proto()) {
		return nil
	}
	currency, ok := m.Currency(a)
	if !ok {
		return game.Refuse("Name your currency first: choose Mint in the menu.")
	}
	m.stamp.Set(stack, currency)
	stack.SetTitle(m.Title(stack.Proto(), currency))
	m.mint.Update(a.Entity, func(own *mint) { own.Struck += stack.Count() })
	for _, f := range m.minted {
		if err := f(a, stack); err != nil {
			return err
		}
	}
	return nil
}

func (m *Rules) describe(_ game.Actor, thing game.Entity) string {
	if currency, ok := m.Of(thing); ok {
		return "Currency: " + currency
	}
	if m.IsCoin(thing.Proto()) {
		return "It is of no currency until it is minted."
	}
	return ""
}
