// Package instances gives a player, a party or a guild a private copy of a map.
package instances

import (
	"cmp"
	"fmt"
	"hash/crc32"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/guilds"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/parties"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "instances", Register: func(r *game.Registry) { From(r) }}

type instance struct {
	Title     string       `doc:"What players see while they are in it."`
	To        game.Place   `required:"true" doc:"Where they arrive, in a copy of that place's map."`
	For       string       `oneof:"player party guild" default:"party" doc:"Who shares one copy."`
	Alone     bool         `default:"true" doc:"Whether one who has no party or guild gets a copy of their own."`
	Entrances []game.Proto `kind:"object" doc:"Objects that lead in when used or stepped on."`
}

// A visit is a player's stay in a copy.
type visit struct {
	Name, Zone string
	// Band is the key of the party or guild that they came with.
	Band string
	Back game.Place
}

// Rules are the pack's calls.
type Rules struct {
	all     map[string]instance
	keys    map[string]func(game.Actor) string
	visits  game.Component[visit]
	hud     game.Panel
	onEnter []func(game.Actor, string) error
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "instances", build) }

func build(r *game.Registry) *Rules {
	n := &Rules{all: map[string]instance{}, keys: map[string]func(game.Actor) string{}}
	n.visits = game.NewComponent(r, "instances.visit", game.ComponentConfig[visit]{})
	leadsTo := map[game.Proto]string{}
	for _, e := range game.Entries[instance](r, "instance") {
		e.Value.Title = cmp.Or(e.Value.Title, e.Name)
		switch n.all[e.Name] = e.Value; e.Value.For {
		case "party":
			n.keys[e.Name] = parties.From(r).Key
		case "guild":
			n.keys[e.Name] = guilds.From(r).Key
		}
		for i, door := range e.Value.Entrances {
			if door == (game.Proto{}) || !r.Defines(door.Name()) {
				continue
			}
			if other, taken := leadsTo[door]; taken {
				e.Key("entrances").Index(i).Complain("%q already leads to the instance %q; define another object", door.Name(), other)
			}
			leadsTo[door] = e.Name
			enter := func(a game.Actor, _ game.Entity) error {
				if !a.IsPlayer() {
					return nil
				}
				return n.Enter(a, e.Name)
			}
			r.OnUse(door.Name(), enter)
			r.OnStepOn(door.Name(), enter)
		}
	}
	n.hud = r.Panel("instances.hud", game.PanelConfig{
		Anchor: game.Top, Passive: true,
		Draw: func(f game.Form) error {
			f.Row(func() {
				f.Text(cmp.Or(n.all[n.Inside(f.Actor())].Title, "Private copy"))
				f.Button("Leave", "leave")
			})
			return nil
		},
		Actions: map[string]func(game.Press) error{"leave": func(p game.Press) error {
			if p.Actor().Frozen() {
				return game.Refuse("You cannot do that now.")
			}
			return n.Leave(p.Actor())
		}},
	})
	r.OnEnter(func(a game.Actor) error {
		if n.Inside(a) != "" {
			a.Show(n.hud, game.Entity{})
		} else {
			n.visits.Set(a.Entity, visit{})
			a.Hide(n.hud)
		}
		return nil
	})
	r.OnChange(func(a game.Actor) error {
		v := n.visits.Get(a.Entity)
		if key := n.keys[v.Name]; v.Band != "" && key != nil && key(a) != v.Band && n.Inside(a) != "" {
			a.Tell("You cannot stay in " + n.all[v.Name].Title + " without your " + n.all[v.Name].For + ".")
			return n.Leave(a)
		}
		return nil
	})
	return n
}

// OnEnter runs before a player enters an instance, and can refuse.
func (n *Rules) OnEnter(f func(player game.Actor, name string) error) {
	n.onEnter = append(n.onEnter, f)
}

// Enter takes a player into their copy of the instance of that name.
func (n *Rules) Enter(player game.Actor, name string) error {
	def, ok := n.all[name]
	if !ok {
		return fmt.Errorf("no instance is named %q; define [instance.%s] in defs/", name, name)
	}
	v := visit{Name: name, Back: player.Place()}
	if n.Inside(player) != "" {
		v.Back = n.visits.Get(player.Entity).Back
	}
	if v.Back.Zone() == def.To.Zone() {
		// Within a copy, its map's places mean the copy, so there would be no way back.
		return fmt.Errorf("the instance %q is entered from its own map; put its entrance on another", name)
	}
	if key := n.keys[name]; key != nil {
		if v.Band = key(player); v.Band == "" && !def.Alone {
			return post.Refusef("You need a %s to enter %s.", def.For, def.Title)
		}
	}
	for _, f := range n.onEnter {
		if err := f(player, name); err != nil {
			return err
		}
	}
	// The sum keeps two instances of one map apart, however long their names.
	to := def.To.Private(fmt.Sprintf("%s-%x", cmp.Or(v.Band, fmt.Sprint("player-", player.ID())), crc32.ChecksumIEEE([]byte(name))))
	v.Zone = to.Zone()
	n.visits.Set(player.Entity, v)
	return player.Travel(to)
}

// Inside returns the name of the instance that a player is in, or "".
func (n *Rules) Inside(player game.Actor) string {
	if v := n.visits.Get(player.Entity); v.Zone == player.Zone().Name() {
		return v.Name
	}
	return ""
}

// Leave takes a player back to where they entered.
func (n *Rules) Leave(player game.Actor) error {
	if n.Inside(player) == "" {
		return game.Refuse("You are not in a private copy.")
	}
	return player.Travel(n.visits.Get(player.Entity).Back)
}
