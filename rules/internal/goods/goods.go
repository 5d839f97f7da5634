// Package goods holds what the packs that handle items share: the checks before
// a player touches anything, and the parts of their windows.
package goods

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
)

// ErrClose is what a panel's Draw returns to close it without a word.
var ErrClose = game.Refuse("")

// Able refuses an actor who is dead or stunned.
func Able(a game.Actor) error {
	if a.Frozen() {
		return game.Refuse("You cannot do that now.")
	}
	return nil
}

// Inside reports whether an actor is docked at a thing.
func Inside(a game.Actor, thing game.Entity) bool {
	station, docked := a.Docked()
	return docked && station.ID() == thing.ID()
}

// Outside reports whether a thing is a station at which an actor is not docked.
func Outside(a game.Actor, thing game.Entity) bool {
	return thing.Dockable() && !Inside(a, thing)
}

// SameSide refuses an actor who is on the wrong side of a station's door: a station is reached only
// from inside, and from there nothing else in space is.
func SameSide(a game.Actor, thing game.Entity) error {
	_, held := thing.Holder()
	switch _, docked := a.Docked(); {
	case Outside(a, thing):
		return game.Refuse("Dock there first.")
	case docked && !held && !Inside(a, thing):
		return game.Refuse("Undock first.")
	}
	return nil
}

// Reach refuses an actor who cannot touch a thing from where they stand.
func Reach(a game.Actor, thing game.Entity) error {
	if err := SameSide(a, thing); err != nil {
		return err
	}
	if a.Distance(thing.Place()) > max(thing.Proto().Reach(), 1) || !a.Sees(thing.Place()) {
		return game.Refuse("That is too far away.")
	}
	return Able(a)
}

// Stack returns the stack in a holder's bag whose id is an argument.
func Stack(holder game.Entity, id game.Value) (game.Entity, error) {
	if stack, ok := holder.Zone().Find(game.ID(id.Int())); ok && slices.Contains(holder.Bag(), stack) {
		return stack, nil
	}
	return game.Entity{}, game.Refuse("That is no longer there.")
}

// ID returns an entity's id as an argument.
func ID(e game.Entity) game.Value { return game.Int(int64(e.ID())) }

// Held returns what is in a holder's bag, and what waits for room there.
func Held(holder game.Entity) []game.Entity { return append(holder.Bag(), holder.Waiting()...) }

// Amount spells an amount of an item, such as "3 × Arrow".
func Amount(title string, count int64) string {
	if count == 1 {
		return title
	}
	return fmt.Sprintf("%d × %s", count, title)
}

// Spell lists stacks for the trade log, with their ids and what they hold.
func Spell(stacks []game.Entity) string {
	var parts []string
	for _, stack := range stacks {
		part := fmt.Sprintf("%d × %s (#%d)", stack.Count(), stack.Title(), stack.ID())
		if inside := Spell(Held(stack)); inside != "" {
			part += " holding [" + inside + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// Level refuses an actor whose skill is too low. With the zero Skill anyone will do.
func Level(a game.Actor, skill game.Skill, level int) error {
	if skill != (game.Skill{}) && a.Level(skill) < level {
		return game.Refuse(fmt.Sprintf("You need %s level %d.", skill.Title(), level))
	}
	return nil
}

// A Service is a window that some kinds of thing open, such as a shop's.
type Service struct {
	Label string
	At    func(game.Proto) bool
	Open  func(game.Actor, game.Entity) error
}

// Services returns the game's list of them, which grows until all packs have registered. A station's window shows its own.
func Services(r *game.Registry) *[]Service {
	return game.Once(r, "goods.services", func(*game.Registry) *[]Service { return new([]Service) })
}

// Serve adds a service to that list.
func Serve(r *game.Registry, s Service) {
	all := Services(r)
	*all = append(*all, s)
}

// Place adds a service, and the action that opens its window at a shop, a chest or the like.
func Place(r *game.Registry, name, label string, is func(game.Proto) bool, open func(game.Actor, game.Entity) error) {
	Serve(r, Service{label, is, open})
	r.Action(name, game.ActionConfig{
		Label: label, Approach: true, Quick: true,
		Offered: func(a game.Actor, thing game.Entity) bool { return is(thing.Proto()) && !Outside(a, thing) },
		Run:     InReach(open),
	})
}

// Whole runs steps so that a refusal undoes them all, even if the caller goes on.
func Whole(z game.Zone, steps func() error) error {
	if reason, refused := z.Try(steps); refused {
		return game.Refuse(reason)
	}
	return nil
}

// Alter moves some of a stack into a bag, and changes that part on the way. bench is an empty
// box, in which the part is by itself.
func Alter(stack game.Entity, count int64, bench, to game.Entity, change func(part game.Entity)) error {
	if err := bench.ReceiveSome(stack, count); err != nil {
		return err
	}
	part := bench.Bag()[0]
	change(part)
	return to.Receive(part)
}

// InReach returns an action's Run that first checks [Reach].
func InReach(run func(game.Actor, game.Entity) error) func(game.Actor, game.Entity) error {
	return func(a game.Actor, thing game.Entity) error {
		if err := Reach(a, thing); err != nil {
			return err
		}
		return run(a, thing)
	}
}
