package band

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// Orders are what a player can do, by button or by command. Each takes a name, a key or a line.
type Orders []game.Pair[string, func(a game.Actor, text string) error]

// Add adds an order.
func (o *Orders) Add(name string, do func(a game.Actor, text string) error) {
	*o = append(*o, game.Pair[string, func(game.Actor, string) error]{Key: name, Value: do})
}

// Orders returns those that suit the kind.
func (k *Kind) Orders() (o Orders) {
	about := func(verb string, n int64) func(game.Actor, string) error {
		return func(a game.Actor, name string) error {
			return k.ask(a, request{Verb: verb, Text: directory.Name(name), N: n})
		}
	}
	o.Add("invite", func(a game.Actor, name string) error { return k.Invite(a, directory.Name(name)) })
	o.Add("accept", func(a game.Actor, key string) error { return k.answer(a, key, true) })
	o.Add("decline", func(a game.Actor, key string) error { return k.answer(a, key, false) })
	o.Add("say", k.Say)
	o.Add("leave", func(a game.Actor, _ string) error { return k.Leave(a) })
	o.Add("kick", about(Kick, 0))
	o.Add("lead", about(lead, 0))
	if !k.Casual {
		o.Add("promote", about(Promote, 1))
		o.Add("demote", about(Promote, -1))
		o.Add("notice", func(a game.Actor, text string) error {
			if err := a.MaySpeak(); err != nil {
				return err
			}
			return k.ask(a, request{Verb: Notice, Text: text})
		})
		o.Add("disband", about("disband", 0))
	}
	return o
}

// Window adds the kind's window, with the orders as its actions, and its commands:
// /NOUN for the window and the orders, and a short one for chat.
func (k *Kind) Window(r *game.Registry, name, short string, orders Orders, draw func(game.Form)) game.Panel {
	var panel game.Panel
	var words []string
	actions := map[string]func(game.Press) error{"turn": post.Turn(&panel)}
	for _, o := range orders {
		words = append(words, o.Key)
		actions[o.Key] = func(p game.Press) error { return o.Value(p.Actor(), p.Args().At(0).Text()+p.Text()) }
	}
	panel = r.Panel(name, game.PanelConfig{
		Title: k.Channel, Menu: true, Hotkey: short, Actions: actions,
		Draw: func(f game.Form) error {
			for _, o := range k.Offers(f.Actor()) {
				f.Text(k.describe(o))
				f.Row(func() {
					f.Button("Accept", "accept", game.Text(o.Key))
					f.Button("Decline", "decline", game.Text(o.Key))
				})
			}
			draw(f)
			return nil
		},
	})
	r.Command(short, func(a game.Actor, text string) error { return k.Say(goods.Behind(a), text) })
	r.Command(k.Noun, func(a game.Actor, text string) error {
		word, rest, _ := strings.Cut(text, " ")
		switch i := slices.Index(words, strings.ToLower(word)); {
		case i >= 0:
			return orders[i].Value(a, strings.TrimSpace(rest))
		case word != "":
			return post.Refusef("After /%s type one of: %s.", k.Noun, strings.Join(words, ", "))
		}
		a.Show(panel, game.Entity{})
		return nil
	})
	return panel
}
