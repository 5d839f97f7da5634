package trade

import (
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

func (t *Rules) panels(r *game.Registry) {
	// A press is heard only if the window still draws, so there is a partner.
	change := func(move func(a game.Actor, v goods.View, arg game.Args) error) goods.Do {
		return func(p game.Press, v goods.View, arg game.Args) error {
			other, _ := t.Partner(p.Actor())
			if t.side.Get(other.Entity).Accepted != "" {
				other.Tell(p.Actor().Title() + " has changed the offer. Look again before you accept.")
			}
			t.setAccepted(p.Actor(), "")
			t.setAccepted(other, "")
			return move(p.Actor(), v, arg)
		}
	}
	t.window = goods.NewWindow(r, "trade", game.PanelConfig{Title: "Trade"}, t.draw, goods.Actions{
		"put": change(func(a game.Actor, v goods.View, arg game.Args) error {
			return goods.Move(a.Entity, a.Box(t.offer), v, arg)
		}),
		"take": change(func(a game.Actor, v goods.View, arg game.Args) error {
			return goods.Move(a.Box(t.offer), a.Entity, v, arg)
		}),
		"accept": func(p game.Press, _ goods.View, _ game.Args) error {
			other, _ := t.Partner(p.Actor())
			return t.accept(p.Actor(), other)
		},
		"cancel": func(p game.Press, _ goods.View, _ game.Args) error { return t.Cancel(p.Actor()) },
	})
	t.request = r.Panel("trade.request", game.PanelConfig{
		Title: "Trade",
		Draw: func(f game.Form) error {
			from, ok := asker(f.Actor(), f.Args())
			if !ok {
				return goods.ErrClose
			}
			f.Text(from.Title() + " would like to trade with you.")
			f.Row(func() {
				f.Button("Trade", "yes", f.Args()...)
				f.Button("No thanks", "no", f.Args()...)
			})
			return nil
		},
		Actions: map[string]func(game.Press) error{
			"yes": func(p game.Press) error {
				from, _ := asker(p.Actor(), p.Args())
				return t.begin(p.Actor(), from)
			},
			"no": func(p game.Press) error {
				p.Actor().Hide(t.request)
				from, _ := asker(p.Actor(), p.Args())
				from.Tell(p.Actor().Title() + " does not want to trade.")
				return nil
			},
		},
	})
	r.Action("trade.ask", game.ActionConfig{
		Label: "Trade",
		Offered: func(a game.Actor, thing game.Entity) bool {
			other, ok := thing.Actor()
			return ok && other.IsPerson() && !other.Away() && other.ID() != a.ID()
		},
		Run: func(a game.Actor, thing game.Entity) error { return t.Ask(a, game.Actor{Entity: thing}) },
	})
	r.Command("trade", func(a game.Actor, name string) error {
		if name = strings.TrimSpace(name); name == "" {
			return game.Refuse("Stand by a player and type /trade and their name.")
		}
		for _, other := range a.Zone().Players() {
			if near(a, other, 0) && game.NameKey(other.Title()) == game.NameKey(name) {
				return t.Ask(a, other)
			}
		}
		return game.Refuse("Nobody of that name is near you.")
	})
}

// asker returns who made a request, while they are near. The windows are not about the other
// player, since that would close them on one who is docked.
func asker(a game.Actor, args game.Args) (game.Actor, bool) {
	e, found := a.Zone().Find(game.ID(args.At(0).Int()))
	from := game.Actor{Entity: e}
	return from, found && near(a, from, 1)
}

func (t *Rules) draw(f goods.Form) error {
	a := f.Actor()
	other, ok := t.Partner(a)
	if !ok {
		return goods.ErrClose
	}
	seal := t.seal(a, other)
	accepted := func(by game.Actor) bool { return t.side.Get(by.Entity).Accepted == seal }
	heading := func(text string, by game.Actor) {
		if accepted(by) {
			text += " (accepted)"
		}
		f.Heading(text)
	}
	f.Title("Trade with " + other.Title())
	heading(other.Title()+" offers", other)
	f.Bag(1, other.Box(t.offer), "", "")
	heading("You offer", a)
	f.Bag(1, a.Box(t.offer), "Take back", "take")
	f.Row(func() {
		if accepted(a) {
			f.Text("Waiting for " + other.Title() + ".")
		} else {
			// The seal is an argument, so a click that was meant for earlier offers is not heard.
			f.Button("Accept", "accept", f.With(game.Text(seal))...)
		}
		f.Button("Cancel", "cancel", f.With()...)
	})
	f.Heading("Your bag: click to offer")
	f.Bag(0, a.Entity, "Offer", "put")
	f.Amounts("All")
	return nil
}
