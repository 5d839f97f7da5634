package locks

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/land"
)

// largestRoom is how many cells a locked door protects. Anything larger is the open country.
const largestRoom = 400

// protect keeps those outside a locked room from taking down any part of it.
func (k *Rules) protect(a game.Actor, at game.Place, change land.Change) error {
	z := a.Zone()
	if change != land.Demolish && (change != land.Dig || z.Open(at)) {
		return nil
	}
	if slices.ContainsFunc(z.Near(at, 0), k.lock.Has) {
		return game.Refuse("Take its lock off first.")
	}
	s := survey{k, a, map[game.Place]int{}}
	for d := game.Up; d <= game.UpLeft; d++ {
		if s.shutOut(at.Step(d), int(d)) {
			return game.Refuse("That is part of a locked room.")
		}
	}
	return nil
}

// A survey finds the rooms round a cell.
type survey struct {
	*Rules
	actor game.Actor
	// found tells which search first came to each cell that is no wall.
	found map[game.Place]int
}

// shutOut reports whether a cell is in a room with a locked door, which the actor is not in and has no key to.
func (s survey) shutOut(from game.Place, search int) bool {
	var doors []game.Entity
	size, here, walls := 0, s.actor.Place(), map[game.Place]bool{}
	for queue := []game.Place{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if earlier, known := s.found[at]; known && earlier != search {
			return false // That search found nothing against the actor.
		} else if known || walls[at] {
			continue
		}
		if wall, door := s.barrier(at); wall {
			if walls[at] = true; door.Exists() && size > 0 {
				doors = append(doors, door)
			}
			continue
		}
		s.found[at] = search
		if size++; size > largestRoom || at == here {
			return false
		}
		queue = append(queue, at.Step(game.Up), at.Step(game.Right), at.Step(game.Down), at.Step(game.Left))
	}
	return len(doors) > 0 && !slices.ContainsFunc(doors, func(door game.Entity) bool { return s.HasKey(s.actor, door) })
}

// barrier reports whether a cell bounds a room, and returns its door if that is why. What can be used
// does not: a bed is a part of its room, and a tree can be felled.
func (s survey) barrier(at game.Place) (wall bool, door game.Entity) {
	z := s.actor.Zone()
	if z.Open(at) {
		return false, door
	}
	usable := false
	for _, e := range z.Near(at, 0) {
		_, someone := e.Actor()
		switch {
		case s.isDoor(e):
			return s.Locked(e), e
		case !e.Solid():
			// What grows or lies under a wall makes no gap in it.
		case someone || e.Proto().Action() != "":
			usable = true
		default:
			wall = true
		}
	}
	return wall || !usable, door
}
