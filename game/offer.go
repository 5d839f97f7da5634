package game

import "github.com/holm-engine/holm/internal/sim"

// An Arg is what a script and an offered function pass each other: an entity, or else a value.
//
//holm:go
type Arg struct {
	Entity Entity
	Value  Value
}

// Offer lets scripts call f from their handlers, as holm.go.NAME. It runs as part of
// the handler, and a refusal reaches the script as one from [Entity.Give] does.
//
//holm:go
func (r *Registry) Offer(name string, f func(z Zone, args []Arg) ([]Arg, error)) {
	fresh := r.rules().Offer(name, func(z *sim.Zone, args []Arg) ([]Arg, error) { return f(Zone{z, z.Turn()}, args) })
	if !fresh {
		r.complain("a function named %q is already offered; rename one of them", name)
	}
}
