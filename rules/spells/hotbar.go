package spells

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/prose"
)

const (
	hotbarSlots = 9
	// The book shows up to maxListed spells, and as many kinds of item.
	maxListed = 96
)

type hud struct {
	bar                  game.Component[hotbar]
	hotbar, status, book game.Panel
}

// A choice is a spell or a kind of item, or neither.
type choice struct {
	Spell string `json:",omitempty"`
	Item  string `json:",omitempty"`
}

func choiceOf(args game.Args) choice { return choice{args.At(0).Text(), args.At(1).Text()} }

func (c choice) args() game.Args { return game.Args{game.Text(c.Spell), game.Text(c.Item)} }

type hotbar struct {
	Slots [hotbarSlots]choice
	// Seen are the spells that have been offered a slot, so that one which the player took off stays off.
	Seen []string
}

func (h *hotbar) add(c choice) bool {
	free := slices.Index(h.Slots[:], choice{})
	if free >= 0 && !slices.Contains(h.Slots[:], c) {
		h.Slots[free] = c
	}
	return free >= 0
}

func (s *Rules) addHUD(r *game.Registry) {
	type actions = map[string]func(game.Press) error
	s.bar = game.NewComponent(r, "spells.hotbar", game.ComponentConfig[hotbar]{})
	pick := func(p game.Press) error { p.Actor().Show(s.book, game.Entity{}, p.Args()...); return nil }
	s.hotbar = r.Panel("spells.hotbar", game.PanelConfig{
		Anchor: game.Bottom, Passive: true, Draw: s.drawHotbar, Actions: actions{"use": s.use, "pick": pick},
	})
	s.status = r.Panel("spells.status", game.PanelConfig{Anchor: game.TopLeft, Passive: true, Draw: s.drawStatus})
	s.book = r.Panel("spells.book", game.PanelConfig{
		Title: "Spells", Menu: len(s.spells) > 0, Hotkey: "k", Passive: true, Draw: s.drawBook,
		Actions: actions{"use": s.use, "pick": pick, "put": s.put},
	})
	r.OnDescribe(s.describe)
	r.OnChange(s.keepHUD)
	r.Action("spells.hotbar", game.ActionConfig{
		Label: "Put on hotbar",
		Offered: func(a game.Actor, thing game.Entity) bool {
			holder, held := thing.Holder()
			slots := s.bar.Get(a.Entity).Slots
			return held && holder.ID() == a.ID() && len(s.spells) > 0 && s.usable(thing.Proto()) &&
				!slices.Contains(slots[:], choice{Item: thing.Proto().Name()})
		},
		Run: func(a game.Actor, item game.Entity) error {
			bar, c := s.bar.Get(a.Entity), choice{Item: item.Proto().Name()}
			if !bar.add(c) {
				a.Show(s.book, game.Entity{}, c.args()...)
			}
			s.bar.Set(a.Entity, bar)
			return nil
		},
	})
}

func (s *Rules) usable(item game.Proto) bool {
	keys, _ := s.items.Of(item)
	return keys.Casts != "" || item.Action() != "" || item.Wear() != ""
}

// keepHUD shows the panels that a player needs, and gives each new spell a slot.
func (s *Rules) keepHUD(a game.Actor) error {
	if !a.IsPlayer() {
		return nil
	}
	show := func(p game.Panel, wanted bool) {
		if !wanted {
			a.Hide(p)
		} else if !a.Showing(p) {
			a.Show(p, game.Entity{})
		}
	}
	show(s.hotbar, len(s.spells) > 0)
	show(s.status, len(s.resources) > 0 || s.stacks.Has(a.Entity))
	bar := s.bar.Get(a.Entity)
	for _, name := range s.known(a) {
		if !slices.Contains(bar.Seen, name) {
			bar.Seen = append(bar.Seen, name)
			bar.add(choice{Spell: name})
			s.bar.Set(a.Entity, bar)
			if !s.spells[name].Known {
				a.Tell("You have learnt " + s.title(name) + ".")
			}
		}
	}
	return nil
}

// slot pictures a choice, unless it is empty, forgotten or no longer defined.
func (s *Rules) slot(a game.Actor, c choice, waits []wait, action string) (game.Slot, bool) {
	slot, spell := game.Slot{Action: action, Args: c.args()}, c.Spell
	if item, ok := a.Zone().Lookup(c.Item); ok && item.IsItem() {
		keys, _ := s.items.Of(item)
		slot.Proto, slot.Label, slot.Count = item, item.Title(), a.Has(item)
		if spell = keys.Casts; spell != "" {
			slot.Tip = s.spellTip(a, spell, false)
		}
	} else if s.Knows(a, spell) {
		slot.Sprite, slot.Label, slot.Tip = s.spells[spell].Icon, s.title(spell), s.spellTip(a, spell, true)
	} else {
		return game.Slot{}, false
	}
	if spell != "" {
		slot.Wait, slot.Cooldown = waitFor(waits, spell, a.Clock())
	}
	return slot, true
}

func (s *Rules) drawHotbar(f game.Form) error {
	a := f.Actor()
	if s.Casting(a) {
		if c := s.cast.Get(a.Entity); s.spells[c.Spell] != nil {
			span := s.spells[c.Spell].CastTime
			f.Bar(s.title(c.Spell), 100*int64(span-(c.Ends-a.Clock()))/int64(max(span, 1)), 100)
		}
	}
	waits := s.waits.Get(a.Entity)
	for i, c := range s.bar.Get(a.Entity).Slots {
		slot, filled := s.slot(a, c, waits, "use")
		if !filled {
			slot = game.Slot{Tip: "Empty. Choose a spell or an item for it.", Action: "pick"}
		}
		slot.Hotkey = strconv.Itoa(i + 1)
		f.Slot(slot)
	}
	return nil
}

func (s *Rules) drawStatus(f game.Form) error {
	a := f.Actor()
	for _, res := range s.resources {
		if now, full := s.Resource(a, res.Name); full > 0 {
			f.Bar(s.resourceTitle(res.Name), now, full)
		}
	}
	for _, b := range s.borne.Get(a.Entity) {
		if def, left := s.buffs[b.Name], b.Ends-a.Clock(); def != nil {
			f.Slot(game.Slot{Sprite: def.Icon, Label: s.buffTitle(b.Name), Tip: s.buffTip(def), Count: b.Stacks, Wait: left, Cooldown: max(def.Duration, left)})
		}
	}
	return nil
}

func (s *Rules) drawBook(f game.Form) error {
	a := f.Actor()
	var spells, items []choice
	for _, name := range s.known(a) {
		spells = append(spells, choice{Spell: name})
	}
	slots := s.bar.Get(a.Entity).Slots
	items = slices.DeleteFunc(slices.Clone(slots[:]), func(c choice) bool { return c.Item == "" })
	for _, stack := range append(a.Bag(), a.Gear()...) {
		if c := (choice{Item: stack.Proto().Name()}); s.usable(stack.Proto()) && !slices.Contains(items, c) {
			items = append(items, c)
		}
	}
	list := func(all []choice) {
		for _, c := range all[:min(len(all), maxListed)] {
			if slot, ok := s.slot(a, c, nil, "pick"); ok {
				f.Slot(slot)
			}
		}
	}
	if list(spells); len(spells) == 0 {
		f.Text("You know no spells yet.")
	}
	if len(items) > 0 {
		f.Heading("Items")
		list(items)
	}
	c := choiceOf(f.Args())
	slot, ok := s.slot(a, c, nil, "")
	if !ok {
		f.Text("Pick one to read about it, or to put it on your hotbar.")
		s.drawNext(f)
		return nil
	}
	f.Heading(slot.Label)
	f.Text(slot.Tip)
	f.Text("Hotbar key:")
	f.Row(func() {
		for i := range hotbarSlots {
			f.Button(strconv.Itoa(i+1), "put", append(c.args(), game.Int(int64(i+1)))...)
		}
	})
	f.Row(func() {
		if f.Button("Use", "use", c.args()...); slices.Contains(slots[:], c) {
			f.Button("Take off hotbar", "put", c.args()...)
		}
	})
	return nil
}

// drawNext names the spell that is fewest levels away.
func (s *Rules) drawNext(f game.Form) {
	var next *spell
	var title string
	gap := func(sp *spell) int { return sp.Level - f.Actor().Level(sp.Skill) }
	for _, name := range s.names {
		if sp := s.spells[name]; sp.Skill != (game.Skill{}) && !s.Knows(f.Actor(), name) && (next == nil || gap(sp) < gap(next)) {
			next, title = sp, prose.Title(sp.Title, name)
		}
	}
	if next != nil {
		f.Text(fmt.Sprintf("Next: %s, at %s level %d.", title, next.Skill.Title(), next.Level))
	}
}

// put moves a choice to the slot of a key, or off the bar if no key is given.
func (s *Rules) put(p game.Press) error {
	c, key := choiceOf(p.Args()), p.Args().At(2).Int()
	s.bar.Update(p.Actor().Entity, func(h *hotbar) {
		if i := slices.Index(h.Slots[:], c); i >= 0 {
			h.Slots[i] = choice{}
		}
		if key > 0 {
			h.Slots[key-1] = c
		}
	})
	return nil
}

func (s *Rules) use(p game.Press) error {
	a, c := p.Actor(), choiceOf(p.Args())
	if c.Spell != "" {
		return s.Cast(a, c.Spell, picked(a))
	}
	item, _ := a.Zone().Lookup(c.Item)
	for _, stack := range append(a.Bag(), a.Gear()...) {
		if stack.Proto() == item {
			a.UseItem(stack)
			return nil
		}
	}
	return game.Refuse("You have none left.")
}
