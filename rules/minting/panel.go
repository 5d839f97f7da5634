package minting

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// mostRecipes is how many recipes for coins the window has room for.
const mostRecipes = 6

type amount = game.Pair[game.Proto, int64]

// A recipe is one of crafting's that makes coins.
type recipe struct {
	name  string
	coins amount
}

func (m *Rules) panel(r *game.Registry) {
	// coins and others say which stations serve recipes of each sort.
	coins, others := map[game.Proto]bool{}, map[game.Proto]bool{}
	m.crafting.Recipes(func(name string, at game.Origin, _, makes []amount) {
		i := slices.IndexFunc(makes, func(made amount) bool { return m.IsCoin(made.Key) })
		if i < 0 {
			others[m.crafting.Station(name)] = true
			return
		}
		coins[m.crafting.Station(name)] = true
		if m.recipes = append(m.recipes, recipe{name, makes[i]}); len(m.recipes) > mostRecipes {
			at.Complain("a game may have %d recipes that make coins; remove one", mostRecipes)
		}
	})
	window := r.Panel("minting", game.PanelConfig{
		Title: "Mint", Menu: len(m.recipes) > 0, Draw: m.draw,
		Actions: map[string]func(game.Press) error{
			"name": func(p game.Press) error { return m.Found(p.Actor(), p.Text()) },
			"mint": func(p game.Press) error {
				return m.crafting.Craft(p.Actor(), p.Args().At(0).Text(), p.Args().At(1).Int())
			},
		},
	})
	for _, p := range r.Protos() {
		if coins[p] && !others[p] {
			r.OnUse(p.Name(), func(a game.Actor, press game.Entity) error {
				a.Show(window, press)
				return nil
			})
		}
	}
}

func (m *Rules) draw(f game.Form) error {
	a := f.Actor()
	own := m.mint.Get(a.Entity)
	switch {
	case own.Asked != "":
		f.Text("Asking for the name " + own.Asked + "…")
		return nil
	case own.Currency == "":
		f.Text("Every coin is of someone's currency. You may name one, for good, and nobody else can ever mint it.")
		f.Field("Name your currency", "name")
		return nil
	}
	f.Heading(own.Currency)
	f.Text(fmt.Sprintf("Coins that you have minted: %d", own.Struck))
	for _, rec := range m.recipes {
		if !m.crafting.Knows(a, rec.name) {
			continue
		}
		possible := m.crafting.DrawNeeds(f, rec.name)
		f.Row(func() {
			f.Icon(rec.coins.Key, 0, "")
			f.Button("Mint "+goods.Amount(rec.coins.Key.Title(), rec.coins.Value), "mint", game.Text(rec.name), game.Int(1))
			if possible > 1 {
				f.Button(fmt.Sprintf("Mint all (%d)", possible*rec.coins.Value), "mint", game.Text(rec.name), game.Int(possible))
			}
		})
	}
	return nil
}
