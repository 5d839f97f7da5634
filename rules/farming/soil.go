package farming

import (
	"cmp"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/site"
	"github.com/holm-engine/holm/rules/land"
)

func (f *Rules) addSoil(r *game.Registry) {
	soil, tool := f.cfg.Soil, f.cfg.Tool
	if (soil == game.Proto{}) != (tool == game.Proto{}) {
		f.cfg.At.Complain("tilling needs both soil and tool; add the other")
	}
	if soil == (game.Proto{}) || tool == (game.Proto{}) {
		return
	}
	aim := site.NewAim(r, "farming.till",
		func(game.Actor, string) game.Cursor {
			return game.Cursor{Label: "Choose where to till.", Proto: soil, Reach: f.cfg.Reach}
		},
		func(a game.Actor, _ string, at game.Place) error { return f.mayTill(a, at) },
		func(a game.Actor, _ string, at game.Place) error { return f.Till(a, at) })
	begin := func(a game.Actor, _ game.Entity) error { return aim.Show(a, "") }
	if tool.Wear() == "" {
		r.OnUseItem(tool.Name(), begin)
	}
	r.Action("farming.till", game.ActionConfig{Label: "Till", Run: begin, Offered: func(a game.Actor, e game.Entity) bool {
		holder, _ := e.Holder()
		return e.Proto() == tool && holder == a.Entity
	}})
	r.Action("farming.level", game.ActionConfig{Label: "Level the ground", Approach: true, Run: f.level, Offered: func(_ game.Actor, e game.Entity) bool {
		return e.Proto() == soil || f.crop(e.Proto()) != nil
	}})
	r.OnUse(soil.Name(), f.useSoil)
	f.seeds = goods.NewWindow(r, "farming.sow", game.PanelConfig{Title: "Sow"}, f.drawSeeds, goods.Actions{
		"sow": func(p game.Press, _ goods.View, arg game.Args) error {
			p.Actor().Hide(f.seeds.Panel)
			plant, _ := p.Actor().Zone().Lookup(arg.At(0).Text())
			return f.Sow(p.Actor(), p.About(), plant)
		},
	})
}

func (f *Rules) mayTill(a game.Actor, at game.Place) error {
	if f.cfg.Soil == (game.Proto{}) {
		return game.Refuse("Nothing can be tilled.")
	}
	if err := site.Reach(a, at, f.cfg.Reach); err != nil {
		return err
	}
	z := a.Zone()
	return cmp.Or(goods.Tools(a, game.Actor.Gear, f.cfg.Tool), site.Clear(z, at, nil), site.Ground(z, at, f.cfg.On), f.land.Check(a, at, land.Farm))
}

// Till has an actor with the tool make soil of a cell.
func (f *Rules) Till(actor game.Actor, at game.Place) error {
	if err := f.mayTill(actor, at); err != nil {
		return err
	}
	actor.Lunge(at)
	_, err := actor.Zone().Spawn(f.cfg.Soil, at)
	return err
}

// level takes the soil off a cell, with what grows in it.
func (f *Rules) level(a game.Actor, thing game.Entity) error {
	if err := cmp.Or(f.mayWork(a, thing), goods.Tools(a, game.Actor.Gear, f.cfg.Tool)); err != nil {
		return err
	}
	for _, e := range a.Zone().Near(thing.Place(), 0) {
		if e.Proto() == f.cfg.Soil || f.crop(e.Proto()) != nil {
			e.Remove()
		}
	}
	return nil
}

// growing returns the plant in some soil, or the zero Entity.
func (f *Rules) growing(soil game.Entity) game.Entity {
	for _, e := range soil.Zone().Near(soil.Place(), 0) {
		if f.crop(e.Proto()) != nil {
			return e
		}
	}
	return game.Entity{}
}

// sowable returns the crops of which an actor has seed.
func (f *Rules) sowable(a game.Actor) (plants []game.Proto) {
	for _, object := range f.crops.All() {
		if c := object.Value.Crop; c != nil && a.Has(c.Seed) > 0 {
			plants = append(plants, object.Key)
		}
	}
	return plants
}

func (f *Rules) useSoil(a game.Actor, soil game.Entity) error {
	if plant := f.growing(soil); plant.Exists() {
		return f.Harvest(a, plant)
	}
	switch plants := f.sowable(a); len(plants) {
	case 0:
		return game.Refuse("You have no seed to sow.")
	case 1:
		return f.Sow(a, soil, plants[0])
	}
	f.seeds.Show(a, soil, goods.View{})
	return nil
}

func (f *Rules) drawSeeds(form goods.Form) error {
	plants := f.sowable(form.Actor())
	form.Text("Choose a seed.")
	form.Grid(0, len(plants), 0, func(i int) game.Slot {
		c := f.crop(plants[i])
		return game.Slot{
			Proto: c.Seed, Count: form.Actor().Has(c.Seed), Label: "Sow " + plants[i].Title(),
			Tip: "Gives " + goods.List(c.Gives) + " in " + prose.Span(c.Time), Action: "sow", Args: form.With(game.Text(plants[i].Name())),
		}
	})
	return nil
}

// Sow has an actor put one seed of a crop into empty soil.
func (f *Rules) Sow(actor game.Actor, soil game.Entity, crop game.Proto) error {
	c, z := f.crop(crop), actor.Zone()
	switch {
	case c == nil || soil.Proto() != f.cfg.Soil:
		return game.Refuse("That will not grow there.")
	case f.growing(soil).Exists():
		return game.Refuse("Something grows there already.")
	}
	if err := cmp.Or(f.mayWork(actor, soil), goods.Level(actor, c.Skill, c.Level)); err != nil {
		return err
	}
	return goods.Whole(z, func() error {
		if err := actor.Take(c.Seed, 1); err != nil {
			return err
		}
		plant, err := z.Spawn(crop, soil.Place())
		for i := 0; err == nil && i < len(f.onSow); i++ {
			err = f.onSow[i](actor, plant)
		}
		return err
	})
}
