package content

import (
	"cmp"
	"slices"
	"strings"
)

func find[T any](sorted []*T, name string, nameOf func(*T) string) *T {
	i, ok := slices.BinarySearchFunc(sorted, name, func(t *T, name string) int { return strings.Compare(nameOf(t), name) })
	if !ok || name == "" {
		return nil
	}
	return sorted[i]
}

// Tile returns the tile of that name, or nil.
func (g *Game) Tile(name string) *Tile {
	return cmp.Or(find(g.DefinedTiles(), name, func(t *Tile) string { return t.Name }), g.madeTiles[name])
}

// DefinedTiles returns the tiles of defs/.
func (g *Game) DefinedTiles() []*Tile { return g.Tiles[1 : len(g.Tiles)-len(g.madeTiles)] }

// Proto returns the object, item or creature of that name, or nil.
func (g *Game) Proto(name string) *Proto {
	return find(g.Protos, name, func(p *Proto) string { return p.Name })
}

// Skill returns the skill of that name, or nil.
func (g *Game) Skill(name string) *Skill {
	return find(g.Skills, name, func(s *Skill) string { return s.Name })
}

// Map returns the map of that name, or nil.
func (g *Game) Map(name string) *Map {
	return find(g.Maps, name, func(m *Map) string { return m.Name })
}

// Sound returns the sound of that name, or nil.
func (g *Game) Sound(name string) *Sound {
	return find(g.Sounds, name, func(s *Sound) string { return s.Name })
}

// State returns the index of the state of that name, or -1.
func (p *Proto) State(name string) int {
	for i := range p.States {
		if p.States[i].Name == name {
			return i
		}
	}
	return -1
}

// Level returns the level of one who has that much experience.
func (s *Skill) Level(xp int64) int {
	level, _ := slices.BinarySearch(s.Levels, xp+1)
	return level
}
