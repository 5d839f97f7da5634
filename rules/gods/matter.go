package gods

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/markets"
)

const (
	maxAmount = 1_000_000_000
	// maxMade is how many stacks one order makes.
	maxMade = 64
)

// nameAndCount reads NAME [COUNT].
func nameAndCount(text string) (name string, count int64, err error) {
	name, number, given := strings.Cut(text, " ")
	if !given {
		return name, 1, nil
	}
	if count, err = strconv.ParseInt(strings.TrimSpace(number), 10, 64); err != nil || count < 1 || count > maxAmount {
		return "", 0, game.Refuse("After the name, type a whole number from 1 to 1,000,000,000.")
	}
	return name, count, nil
}

func ahead(god game.Actor) (game.Place, error) {
	if god.Zone().IsSpace() {
		return god.Place(), nil
	}
	at := god.Place().Step(god.Facing())
	if !god.Zone().Inside(at) {
		return at, game.Refuse("That is past the edge of the world.")
	}
	return at, nil
}

func (g *Rules) addMatter(r *game.Registry) {
	g.Power("make", "NAME [COUNT]", create)
	closeMarket := func(game.Entity, game.Actor) error { return nil }
	if r.Uses("markets") {
		closeMarket = markets.From(r).Close
	}
	g.Power("destroy", "", func(god game.Actor, target game.Entity, _ string) error {
		switch a, ok := target.Actor(); {
		case ok && a.IsPlayer():
			return game.Refuse("Pick a target that is no player.")
		case ok && a.IsPerson():
			return a.Retire()
		}
		if err := closeMarket(target, god); err != nil {
			return err
		}
		target.Remove()
		return nil
	})
	g.addSearch(r)
	tiles := r.Tiles()
	g.Power("tile", "NAME [LAYER]", func(god game.Actor, _ game.Entity, text string) error {
		name, layer, _ := strings.Cut(text, " ")
		i, layers := slices.IndexFunc(tiles, func(t game.Tile) bool { return t.Name() == name }), god.Zone().Layers()
		switch {
		case i < 0 && name != "none":
			return post.Refusef("No tile is named %q. Use its name in defs/, or none.", name)
		case len(layers) == 0:
			return game.Refuse("There are no tiles here.")
		case layer == "":
			layer = layers[0]
		case !slices.Contains(layers, layer):
			return post.Refusef("No layer is named %q. Use one of: %s.", layer, strings.Join(layers, ", "))
		}
		at, err := ahead(god)
		if err != nil {
			return err
		} else if i < 0 {
			return god.Zone().SetTile(at, layer, game.Tile{})
		}
		return god.Zone().SetTile(at, layer, tiles[i])
	})
	g.Power("state", "STATE", func(_ game.Actor, target game.Entity, state string) error {
		if states := target.Proto().States(); state == "" || !slices.Contains(states, state) {
			return post.Refusef("%s has no state %q. Its states are %q.", target.Title(), state, states)
		}
		target.SetState(state)
		return nil
	})
}

func create(god game.Actor, target game.Entity, text string) error {
	name, count, err := nameAndCount(text)
	if err != nil {
		return err
	}
	switch proto, ok := god.Zone().Lookup(name); {
	case !ok:
		return post.Refusef("Nothing is named %q. Use its name in defs/.", name)
	case proto.IsItem() && count > maxMade*proto.Stack():
		return post.Refusef("Make up to %d at a time.", maxMade*proto.Stack())
	case proto.IsItem():
		if _, ok := target.Actor(); !ok {
			target = god.Entity
		}
		return target.Award(proto, count)
	case count > 1:
		return game.Refuse("Make objects and creatures one at a time.")
	default:
		at, err := ahead(god)
		if err == nil {
			_, err = god.Zone().Spawn(proto, at)
		}
		return err
	}
}

// addSearch adds a window on any bag in view, whatever locks it.
func (g *Rules) addSearch(r *game.Registry) {
	holder := func(god game.Actor, v goods.View) (game.Entity, bool) {
		e, ok := god.Zone().Find(game.ID(v.Topic.Int()))
		return e, ok && isAdmin(god)
	}
	window := goods.NewWindow(r, "gods.search", game.PanelConfig{}, func(f goods.Form) error {
		e, ok := holder(f.Actor(), f.View)
		if !ok {
			return goods.ErrClose
		}
		f.Title(e.Title())
		f.Text("Click to take. Each taking is logged.")
		f.Bag(0, e, "Take", "take")
		f.Amounts("All")
		return nil
	}, goods.Actions{"take": func(p game.Press, v goods.View, arg game.Args) error {
		e, _ := holder(p.Actor(), v)
		stack, err := goods.Stack(e, arg.At(0))
		if err != nil {
			return err
		}
		count := v.Of(stack.Count())
		g.Log(p.Actor(), "take "+goods.Amount(stack.Title(), count)+", on "+identify(e))
		return p.Actor().ReceiveSome(stack, count)
	}})
	g.Power("search", "", func(god game.Actor, target game.Entity, _ string) error {
		window.Show(god, game.Entity{}, goods.View{Topic: goods.ID(target)})
		return nil
	})
}
