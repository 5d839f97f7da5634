package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A tick begins no new chunk once generating has cost it landWork. Each costs chunkWork and its handlers'.
	landWork  = maxWork
	chunkWork = 1000
	// maxLoose is how many items and creatures a generator may put in a chunk.
	maxLoose = 256
)

// A Plot is a chunk that a generator is filling.
type Plot struct {
	zone    *Zone
	key     grid.Chunk
	tiles   []*[grid.ChunkCells]*content.Tile
	objects [grid.ChunkCells]*content.Proto
	// loose are its items and creatures.
	loose []*content.Placement
}

// Corner returns the plot's top left cell.
func (p *Plot) Corner() grid.Cell { return p.key.Cell(0) }

// index returns a cell's place in the plot, if it has one.
func (p *Plot) index(x, y int) (i int, has bool) {
	x, y = x-int(p.Corner().X), y-int(p.Corner().Y)
	return y*grid.ChunkSize + x, min(x, y) >= 0 && max(x, y) < grid.ChunkSize
}

// SetTile puts a tile on a layer, or clears it.
func (p *Plot) SetTile(x, y int, layer string, tile *content.Tile) {
	l := p.zone.layer(layer)
	if i, has := p.index(x, y); has {
		if p.tiles[l] == nil {
			p.tiles[l] = new([grid.ChunkCells]*content.Tile)
		}
		p.tiles[l][i] = tile
	}
}

// Put adds a creature or one item to a cell, or gives it an object in place of any that it has. nil clears the cell.
func (p *Plot) Put(x, y int, proto *content.Proto) {
	switch i, has := p.index(x, y); {
	case !has:
	case proto == nil:
		p.objects[i] = nil
		p.loose = slices.DeleteFunc(p.loose, func(l *content.Placement) bool { return l.Cell.Index() == i })
	case proto.Index < 0:
		misuse("%s cannot be put on land", proto.Name)
	case proto.Kind == catalog.Object:
		p.objects[i] = proto
	case len(p.loose) == maxLoose:
		misuse("a plot may have %d items and creatures", maxLoose)
	default:
		p.loose = append(p.loose, &content.Placement{Proto: proto, Cell: p.key.Cell(i), Facing: grid.Down})
	}
}

func (p *Plot) terrain() *Terrain {
	t := new(Terrain)
	for l, layer := range p.tiles {
		for i := 0; layer != nil && i < len(layer); i++ {
			if layer[i] != nil {
				t.Tiles = spread(t.Tiles, layer[i].Name, p.zone.land.Layers[l], i)
			}
		}
	}
	for i, proto := range p.objects {
		if proto != nil {
			t.Objects = spread(t.Objects, proto.Name, "", i)
		}
	}
	return t
}

// generator returns the handler that makes an endless map's land.
func (r *Rules) generator(m *content.Map) trigger {
	if name, _ := MapName(m.Name); r.Has(HookGenerate, name) {
		return trigger{HookGenerate, name}
	}
	return trigger{hook: HookGenerate}
}

// CheckGenerators complains of each endless map that has none. Call it once all packs have registered.
func (r *Rules) CheckGenerators() {
	for _, m := range r.game.Maps {
		if t := r.generator(m); m.Endless != nil && !r.Has(t.hook, t.name) {
			r.Complain(content.Problem{Source: m.Endless.Source, Message: fmt.Sprintf(
				`nothing generates the land of %s; add "wilderness" to packs in holm.toml and a [biome] to defs/, or call holm.generate in a script`, m.Name)})
		}
	}
}

// unmade reports whether a chunk that came from the store has yet to be generated.
func (z *Zone) unmade(l LoadedChunk) bool {
	// The edge is further from the middle than a chunk is wide, so a chunk with a cell inside has a corner inside.
	inside := func(i int) bool { return z.land.Inside(l.Chunk.Cell(i)) }
	corners := []int{0, grid.ChunkSize - 1, grid.ChunkCells - grid.ChunkSize, grid.ChunkCells - 1}
	return z.land.Endless != nil && slices.ContainsFunc(corners, inside) &&
		!slices.ContainsFunc(l.Records, func(r Record) bool { return r.Terrain != nil })
}

// plot runs the generator, and returns nil if that fails.
func (z *Zone) plot(key grid.Chunk) *Plot {
	p, t := &Plot{zone: z, key: key, tiles: make([]*[grid.ChunkCells]*content.Tile, len(z.land.Layers))}, z.rules.generator(z.land)
	// Land must not depend on the order in which it is visited.
	defer func(dice uint64) { z.dice = dice }(z.dice)
	z.dice = uint64(hashedID(fmt.Append(nil, z.land.Endless.Seed, key)))
	made := z.transact(t, nil, func() error {
		err := z.raise(t, Event{Plot: p})
		if refusal, is := errors.AsType[Refusal](err); is {
			return fmt.Errorf("a generator cannot refuse: %s", string(refusal))
		}
		return err
	})
	if !made {
		return nil
	}
	return p
}

// generate makes as many of the waiting chunks as a tick may. One whose generator
// fails loads empty and is not saved, so it is tried again when it is next needed.
func (z *Zone) generate() {
	for limit := z.journal.tickWork + landWork; z.toMake.len() > 0 && z.journal.tickWork < limit; {
		l := z.toMake.pop()
		c := z.chunks[l.Chunk]
		if c == nil || c.loaded() {
			continue
		}
		z.journal.tickWork += chunkWork
		p := z.plot(c.key)
		if p == nil {
			z.fill(c, l.Records)
			continue
		}
		c.generated = p.terrain()
		z.fill(c, l.Records)
		z.pending.reshaped = append(z.pending.reshaped, c)
		for _, thing := range p.loose {
			if z.wild(thing.Cell) && c.bears(thing.Cell) {
				z.transact(trigger{hookEngine, "generate"}, nil, func() error {
					_, err := z.Spawn(thing.Proto, content.Place{Zone: z.land.Name, Cell: thing.Cell}, 1)
					return err
				})
			}
		}
	}
}

// noteEdge tells a player who faces the edge of the world why they can go no further.
func (z *Zone) noteEdge(e *Entity) {
	if z.land.Endless != nil && e.seat() != nil && !z.land.Inside(e.cell.Step(e.facing)) {
		z.notify(e, wire.ToneRefusal, "You have reached the edge of the world.")
	}
}
