package game

import "slices"

// Once returns what build made of this registry for the pack of that name, and
// calls it the first time. A rule pack registers this way, so that the packs that
// stand on it get the same one, and turn it on by asking for it.
func Once[T any](r *Registry, pack string, build func(r *Registry) *T) *T {
	kept, begun := r.rules().Pack(pack)
	if made, ok := kept.(*T); ok {
		return made
	}
	if begun {
		panic("the pack " + pack + " stands on itself, or shares its name with another")
	}
	r.rules().KeepPack(pack, nil)
	made := build(r)
	r.rules().KeepPack(pack, made)
	return made
}

// Uses reports whether the game has turned a pack on, in holm.toml or through a pack that stands on it.
func (r *Registry) Uses(pack string) bool {
	_, begun := r.rules().Pack(pack)
	return begun || slices.Contains(r.rules().Game().Packs, pack)
}
