package ai

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	// A spawner tries spotTries places for each creature, and again after retryAfter if none is free.
	spotTries  = 8
	retryAfter = 2 * time.Second
)

type spawnerKeys struct {
	Spawns      []game.Proto  `required:"true" kind:"creature" doc:"The creatures that it makes, picked at random"`
	SpawnCount  int           `default:"1" min:"1" max:"64" doc:"How many it keeps alive"`
	SpawnRadius int           `default:"3" min:"0" max:"256" doc:"How far from it they appear"`
	SpawnEvery  time.Duration `default:"30s" min:"1s" doc:"How long it takes to replace the dead"`
}

type spawning struct {
	spawners game.Lookup[game.Proto, spawnerKeys]
	brood    game.Component[[]game.ID]
	parent   game.Component[game.ID]
	spawn    game.Timer
}

func (b *Rules) addSpawning(r *game.Registry) {
	b.spawners = game.Fields[spawnerKeys](r, game.Objects)
	b.brood = game.NewComponent(r, "ai.brood", game.ComponentConfig[[]game.ID]{})
	b.parent = game.NewComponent(r, "ai.parent", game.ComponentConfig[game.ID]{})
	b.spawn = r.SoftTimer("ai.spawn", func(e game.Entity, _ game.Args) error { b.refill(e); return nil })
	watched := map[game.Proto]bool{}
	for _, p := range b.spawners.All() {
		r.OnAppear(p.Key.Name(), func(e game.Entity) error {
			if _, running := e.Remaining(b.spawn); !running {
				e.After(0, b.spawn)
			}
			return nil
		})
		for _, kind := range p.Value.Spawns {
			if !watched[kind] && kind.IsCreature() {
				watched[kind] = true
				r.OnAppear(kind.Name(), b.disown)
			}
		}
	}
	b.combat.OnDeath(func(a game.Actor) error {
		if spawner, ok := b.spawnerOf(a.Entity); ok {
			keys, _ := b.spawners.Of(spawner.Proto())
			brood := b.brood.Get(spawner)
			// The first death starts the wait, and later ones do not put it off.
			if len(brood) >= keys.SpawnCount {
				spawner.After(keys.SpawnEvery, b.spawn)
			}
			b.brood.Set(spawner, slices.DeleteFunc(brood, func(id game.ID) bool { return id == a.ID() }))
		}
		return nil
	})
}

func (b *Rules) spawnerOf(e game.Entity) (game.Entity, bool) {
	if !b.parent.Has(e) {
		return game.Entity{}, false
	}
	return e.Zone().Find(b.parent.Get(e))
}

// disown removes a creature that was replaced while its land was unloaded.
func (b *Rules) disown(e game.Entity) error {
	if spawner, ok := b.spawnerOf(e); ok && !slices.Contains(b.brood.Get(spawner), e.ID()) {
		e.Remove()
	}
	return nil
}

func (b *Rules) refill(spawner game.Entity) {
	z := spawner.Zone()
	keys, _ := b.spawners.Of(spawner.Proto())
	if len(keys.Spawns) == 0 {
		return
	}
	brood := slices.DeleteFunc(b.brood.Get(spawner), func(id game.ID) bool { _, ok := z.Find(id); return !ok })
	for tries := spotTries * keys.SpawnCount; len(brood) < keys.SpawnCount && tries > 0; tries-- {
		at, free := spot(spawner, keys.SpawnRadius)
		if !free {
			continue
		}
		if e, err := z.Spawn(keys.Spawns[z.Roll(0, int64(len(keys.Spawns)-1))], at); err == nil {
			b.parent.Set(e, spawner.ID())
			b.combat.SetRespawns(game.Actor{Entity: e}, false)
			brood = append(brood, e.ID())
		}
	}
	b.brood.Set(spawner, brood)
	if len(brood) < keys.SpawnCount {
		keys.SpawnEvery = min(keys.SpawnEvery, retryAfter)
	}
	spawner.After(keys.SpawnEvery, b.spawn)
}

// spot picks a place near a spawner, and reports whether it is open, empty and in the spawner's sight.
func spot(spawner game.Entity, radius int) (game.Place, bool) {
	z, at := spawner.Zone(), spawner.Place()
	if z.IsSpace() {
		most := int64(radius)
		at = at.Offset(int(z.Roll(-most, most)), int(z.Roll(-most, most)))
		return at, z.Open(at) && spawner.Distance(at) <= radius
	}
	radius = min(radius, maxLook)
	for _, ways := range [][2]game.Dir{{game.Left, game.Right}, {game.Up, game.Down}} {
		way := ways[z.Roll(0, 1)]
		for range z.Roll(0, int64(radius)) {
			at = at.Step(way)
		}
	}
	taken := func(e game.Entity) bool { _, is := e.Actor(); return is }
	return at, z.Open(at) && spawner.Sees(at) && !slices.ContainsFunc(z.Near(at, 0), taken)
}
