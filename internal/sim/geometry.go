package sim

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// A geometry is all that differs between a map of [tiles] and a star system's
// [space]: where things are, how they move, and who is told of them.
type geometry interface {
	// ready reports whether the zone can take in players and messages, and run timers.
	ready() bool
	// chunkOf returns the chunk with which what is on a cell loads.
	chunkOf(cell grid.Cell) grid.Chunk
	// installed follows the loading of a chunk and its things.
	installed(c *chunk)
	// surrounded reports whether all that is near an entity has loaded.
	surrounded(e *Entity) bool

	// file brings the indexes in line with where an entity is.
	file(e *Entity)
	// put moves an entity to a place at once. The caller has edited it, and files it.
	put(e *Entity, at content.Place)
	// adopt fits an entity that has been loaded, or has arrived, to the zone before it is filed.
	adopt(e *Entity)
	// reveal makes an entity that has been loaded ready to be seen, with nobody told.
	reveal(e *Entity)
	// greet and dismiss run when a character has come, and before it is saved for going.
	greet(e *Entity)
	dismiss(e *Entity)
	// refit follows a change to how a body can move.
	refit(e *Entity)

	placeOf(e *Entity) content.Place
	checkRoom(at content.Place) error
	bears(at content.Place) bool
	distance(e *Entity, to content.Place) int32
	near(at content.Place, distance int32) []*Entity
	sees(e *Entity, at content.Place) bool
	inSight(e, thing *Entity) bool
	checkReach(e, target *Entity) error

	// A tick calls begin before it takes its input, and planMoves and applyMoves on either side of its actions.
	begin()
	planMoves()
	applyMoves()
	stroll(e *Entity)
	turn(e *Entity, d grid.Dir) error

	// A tick's frame calls show for each entity that changed, spread for each speech
	// that all nearby hear, look for each player that changed, and then closeFrame.
	show(e *Entity)
	spread(s *speech)
	look(e *Entity)
	closeFrame()
	// unlook runs when a character is about to lose its link.
	unlook(e *Entity)

	// restoreView is for a character from a snapshot. retell writes all that it sees.
	restoreView(e *Entity, s *seatSnapshot)
	retell(e *Entity)
}

// Place returns where an entity, or whatever holds it, is.
func (z *Zone) Place(e *Entity) content.Place { return z.geometry.placeOf(e.root()) }

// Distance returns how many steps on open ground, or how many units of space, lie between an entity and a place.
func (z *Zone) Distance(e *Entity, to content.Place) int32 { return z.geometry.distance(e.root(), to) }

// Near returns what is within a distance of a place: nearest first, and bottom to top on one cell.
func (z *Zone) Near(at content.Place, distance int32) []*Entity { return z.geometry.near(at, distance) }

// Bears reports whether an actor can go to a place.
func (z *Zone) Bears(at content.Place) bool { return z.geometry.bears(at) }

// Sees reports whether an entity has a clear view of a place.
func (z *Zone) Sees(e *Entity, at content.Place) bool { return z.geometry.sees(e.root(), at) }

// Detects reports whether an actor has a thing in sight.
func (z *Zone) Detects(e, thing *Entity) bool { return z.geometry.inSight(e, thing) }

// needGrid stops a handler that asks a star system for what only a map has.
func (z *Zone) needGrid(what string) {
	if z.space != nil {
		misuse("%s is a star system, which has no %s", z.land.Name, what)
	}
}

// needSpace is the reverse.
func (z *Zone) needSpace(what string) *space {
	if z.space == nil {
		misuse("%s needs a star system, and %s is not one", what, z.land.Name)
	}
	return z.space
}
