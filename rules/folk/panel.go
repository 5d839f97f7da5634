package folk

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	// A person can be offered to the nearest few players within earshot.
	earshot, maxOffered = 5, 4
	pageSize            = 6
)

type windows struct {
	calling, list game.Panel
	manage        goods.Window
	skills        []game.Skill
	buttons       []button
	// shown is a town's roster, as a member last fetched it.
	shown game.Component[[]entry]
	fetch post.Letter[game.ID]
}

func (k *Rules) addWindows(r *game.Registry) {
	k.skills = r.Skills()
	k.addCalling(r)
	k.addManage(r)
	k.addList(r)
}

func (k *Rules) addCalling(r *game.Registry) {
	k.calling = r.Panel("folk.call", game.PanelConfig{
		Title: "Call a settler",
		Draw: func(f game.Form) error {
			if goods.Reach(f.Actor(), f.About()) != nil {
				return goods.ErrClose
			}
			f.Text("A settler will come and serve you. It does only what it is told, and you must keep it alive.")
			for _, c := range k.cfg.Cost {
				f.Icon(c.Key, c.Value, c.Key.Title()+" as a welcome")
			}
			f.Field("Name the settler", "call")
			return nil
		},
		Actions: map[string]func(game.Press) error{"call": func(p game.Press) error {
			p.Actor().Hide(k.calling)
			_, err := k.Call(p.Actor(), p.Text())
			return err
		}},
	})
	act(r, "folk.call", "Call a settler", func(a game.Actor, thing game.Entity) bool {
		return a.IsPlayer() && slices.Contains(k.cfg.At, thing.Proto())
	}, func(a game.Actor, thing game.Entity) error {
		a.Show(k.calling, thing)
		return nil
	})
}

// act adds an action that needs its thing in reach.
func act(r *game.Registry, name, label string, offered func(game.Actor, game.Entity) bool, run func(game.Actor, game.Entity) error) {
	r.Action(name, game.ActionConfig{Label: label, Approach: true, Offered: offered, Run: goods.InReach(run)})
}

func (k *Rules) commands(a game.Actor, thing game.Entity) bool {
	npc, ok := thing.Actor()
	return ok && k.MayCommand(a, npc)
}

func (k *Rules) addManage(r *game.Registry) {
	// A press is heard only if the window still draws, so the right and the reach have just been checked.
	with := func(f func(a, npc game.Actor, arg game.Value) error) goods.Do {
		return func(p game.Press, _ goods.View, arg game.Args) error {
			return f(p.Actor(), game.Actor{Entity: p.About()}, arg.At(0))
		}
	}
	k.manage = goods.NewWindow(r, "folk.manage", game.PanelConfig{}, k.drawManage, goods.Actions{
		"give": func(p game.Press, v goods.View, arg game.Args) error {
			return goods.Move(p.Actor().Entity, p.About(), v, arg)
		},
		"take": func(p game.Press, v goods.View, arg game.Args) error {
			return goods.Move(p.About(), p.Actor().Entity, v, arg)
		},
		"use": with(func(a, npc game.Actor, id game.Value) error {
			if stack, ok := a.Zone().Find(game.ID(id.Int())); ok {
				npc.UseItem(stack)
			}
			return nil
		}),
		"follow": with(func(a, npc game.Actor, _ game.Value) error {
			npc.Follow(a.Entity, 1)
			return nil
		}),
		"stay": with(func(_, npc game.Actor, _ game.Value) error {
			npc.Stop()
			return nil
		}),
		"offer": with(k.offer), "town": with(k.handToTown),
	})
	act(r, "folk.manage", "Manage", k.commands, func(a game.Actor, npc game.Entity) error {
		k.manage.Show(a, npc, goods.View{})
		return nil
	})
	act(r, "folk.take", "Take into your service", func(a game.Actor, thing game.Entity) bool {
		s := k.services.Get(thing)
		return s.Offered == a.ID() || s.Owner.Shared != "" && k.commands(a, thing)
	}, func(a game.Actor, npc game.Entity) error {
		err := k.hasRoom(a)
		if err == nil {
			k.take(a, game.Actor{Entity: npc})
			a.Tell(npc.Title() + " now serves you.")
		}
		return err
	})
}

func (k *Rules) offer(a, npc game.Actor, to game.Value) error {
	k.services.Update(npc.Entity, func(s *service) { s.Offered = game.ID(to.Int()) })
	if other, ok := a.Zone().Find(game.ID(to.Int())); ok && to.Int() != 0 {
		game.Actor{Entity: other}.Tell(fmt.Sprintf("%s offers you %s. Accept from %[2]s's menu.", a.Title(), npc.Title()))
	}
	return k.dir.Throttle(a)
}

func (k *Rules) handToTown(a, npc game.Actor, _ game.Value) error {
	k.hand(npc, game.Owner{Shared: k.towns.Key(a)}, "the town of "+k.towns.Name(a), k.dir.Person(a))
	return k.dir.Throttle(a)
}

func (k *Rules) drawManage(f goods.Form) error {
	a, npc := f.Actor(), game.Actor{Entity: f.About()}
	if !k.commands(a, npc.Entity) || goods.Reach(a, npc.Entity) != nil {
		return goods.ErrClose
	}
	f.Title(npc.Title())
	if text := a.Describe(npc.Entity); text != "" {
		f.Text(text)
	}
	f.Row(func() {
		for _, tab := range []string{"Bag", "Use", "Skills"} {
			f.Go(tab, goods.View{Topic: game.Text(tab)})
		}
		if _, follows := npc.Following(); follows {
			f.Button("Stay here", "stay", f.With()...)
		} else {
			f.Button("Follow me", "follow", f.With()...)
		}
	})
	switch f.View.Topic.Text() {
	case "Use":
		f.Text("Click what it should eat, drink, wear or take off.")
		f.Bag(0, npc.Entity, "Use", "use")
		for _, item := range npc.Gear() {
			f.Slot(game.Slot{Stack: item, Label: "Take off " + item.Title(), Action: "use", Args: f.With(goods.ID(item))})
		}
	case "Skills":
		f.Page(0, len(k.skills), 2*pageSize, func(from, to int) {
			for _, s := range k.skills[from:to] {
				f.Bar(s.Title(), int64(npc.Level(s)), int64(k.cap(s)))
			}
		})
	default:
		f.Bag(0, npc.Entity, "Take", "take")
		f.Heading("Your bag: click to give")
		f.Bag(1, a.Entity, "Give", "give")
		f.Amounts("All")
		k.drawHandover(f, npc)
	}
	return nil
}

func (k *Rules) drawHandover(f goods.Form, npc game.Actor) {
	a, s := f.Actor(), k.services.Get(npc.Entity)
	if s.Owner.Player != a.ID() {
		return
	}
	f.Row(func() {
		if k.towns != nil && k.towns.Key(a) != "" {
			f.Button("Hand to the town", "town", f.With()...)
		}
		if s.Offered != 0 {
			f.Button("Withdraw the offer", "offer", f.With()...)
			return
		}
		var offered int
		for _, e := range a.Zone().Near(a.Place(), earshot) {
			if other, ok := directory.Other(a, e); ok && !other.Away() && offered < maxOffered {
				offered++
				f.Button("Offer to "+other.Title(), "offer", f.With(goods.ID(e))...)
			}
		}
	})
}

// The list's arguments are the page, whether it is the town's, and the id of one about to be dismissed.
func (k *Rules) addList(r *game.Registry) {
	k.shown = game.NewComponent(r, "folk.shown", game.ComponentConfig[[]entry]{Soft: true})
	show := post.ForPlayer(r, "folk.show", func(a game.Actor, folk []entry) error {
		k.shown.Set(a.Entity, folk)
		goods.Steered(a).Show(k.list, game.Entity{}, game.Int(0), game.Bool(true))
		return nil
	})
	k.fetch = post.ForShared(r, "folk.fetch", func(e game.Entity, by game.ID) error {
		show.Notify(e.Zone(), k.households.Get(e).Folk, by)
		return nil
	})
	fetch := func(p game.Press) error {
		a := goods.Behind(p.Actor())
		k.fetch.Share(a.Zone(), k.Town(a), a.ID())
		return k.dir.Throttle(a)
	}
	k.list = r.Panel("folk.list", game.PanelConfig{
		Title: "Folk", Menu: true, Hotkey: "f", Draw: k.drawList,
		Actions: map[string]func(game.Press) error{
			"turn": post.Turn(&k.list), "town": fetch, "other": k.pressed,
			"dismiss": func(p game.Press) error {
				a, ofTown := p.Actor(), p.Args().At(1).Bool()
				owner := game.Owner{Player: a.ID()}
				if ofTown {
					owner = game.Owner{Shared: k.Town(a)}
				}
				if k.strike.Share(a.Zone(), household(owner), report{Owner: owner, entry: entry{ID: game.ID(p.Args().At(0).Int())}}); ofTown {
					return fetch(p)
				}
				return k.dir.Throttle(a)
			},
		},
	})
	post.Shortcut(r, "folk", k.list)
}

func (k *Rules) drawList(f game.Form) error {
	a, page := goods.Behind(f.Actor()), game.Int(f.Args().At(0).Int())
	ofTown := f.Args().At(1).Bool() && k.Town(a) != ""
	folk, most, fate := k.copies.Get(a.Entity).Folk, k.cfg.PerPlayer, " will drop what it carries, and leave for good."
	if ofTown {
		f.Title("Folk of " + k.towns.Name(a))
		folk, most, fate = k.shown.Get(a.Entity), k.cfg.PerTown, " will go back to whoever handed it to the town."
	}
	if i := (roster{Folk: folk}).index(game.ID(f.Args().At(2).Int())); i >= 0 {
		f.Text(folk[i].Name + fate)
		f.Button("Dismiss "+folk[i].Name, "dismiss", game.Int(int64(folk[i].ID)), game.Bool(ofTown))
		f.Button("Back", "turn", page, game.Bool(ofTown))
		return nil
	}
	f.Heading(fmt.Sprintf("%d of %d", len(folk), most))
	post.Page(f, folk, pageSize, page.Int(), "turn", func(one entry) {
		if e, ok := a.Zone().Find(one.ID); ok {
			one.At = e.Place()
		}
		x, y, _ := one.At.Cell()
		f.Row(func() {
			f.Text(fmt.Sprintf("%s, last seen at %d, %d", one.Name, x, y))
			for _, b := range k.buttons {
				f.Button(b.label, "other", game.Text(b.label), game.Int(int64(one.ID)))
			}
			if f.Actor().IsPlayer() {
				f.Button("Dismiss…", "turn", page, game.Bool(ofTown), game.Int(int64(one.ID)))
			}
		})
	}, game.Bool(ofTown))
	if ofTown {
		f.Button("Your own folk", "turn")
		return nil
	}
	if len(k.cfg.At) > 0 && len(folk) < most {
		f.Icon(k.cfg.At[0], 0, "To gain one, pick \"Call a settler\" in the menu of: "+k.cfg.At[0].Title())
	}
	if k.Town(a) != "" {
		f.Button("The town's folk", "town")
	}
	return nil
}
