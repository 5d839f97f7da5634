package game

import (
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/sim"
)

// A Letter is a handler that runs on a player wherever they are, or on a shared entity.
//
// A shared entity keeps what belongs to no one zone, such as a guild or a mailbox. It
// is known by a key of up to 256 bytes, which is its title, and exists as soon as
// a letter comes to it. It has variables, components, boxes, timers and a bag of
// 1,024 slots. It sleeps half a minute after its last letter, and its timers wait for the next.
type Letter struct{ name string }

// Letter adds a letter. stacks are those that came with it: they are already the
// receiver's, and wait for room in its bag unless the handler moves them.
func (r *Registry) Letter(name string, f func(to Entity, stacks []Entity, args Args) error) Letter {
	r.define(sim.HookLetter, name, func(ev sim.Event) error {
		z := zoneOf(ev)
		return f(z.wrap(ev.Target), z.wrapAll(ev.Stacks), argsOf(ev.Args))
	})
	return Letter{name}
}

func (z Zone) post(p sim.Parcel, l Letter, stacks []Entity, args Args, passing bool) {
	var things []*sim.Entity
	for _, stack := range stacks {
		things = append(things, stack.thing())
	}
	p.Call = sim.Call{Name: l.name, Args: args.plain()}
	z.live().Post(p, things, passing)
}

// PostShared sends a letter, and up to 64 stacks, to the shared entity with a key. It
// arrives exactly once, even across a crash, and after earlier ones from this zone.
// Each argument may take 32 KiB.
func (z Zone) PostShared(key string, l Letter, stacks []Entity, args ...Value) {
	z.post(sim.Parcel{Key: key}, l, stacks, args, false)
}

// PostPlayer is PostShared to a player. It waits for as long as they are away.
func (z Zone) PostPlayer(player ID, l Letter, stacks []Entity, args ...Value) {
	z.post(sim.Parcel{Character: sim.ID(player)}, l, stacks, args, false)
}

// NotifyPlayer sends a player a letter that is dropped if they are away or between two
// zones, such as a line of chat.
func (z Zone) NotifyPlayer(player ID, l Letter, args ...Value) {
	z.post(sim.Parcel{Character: sim.ID(player)}, l, nil, args, true)
}

// NameKey returns what names that differ only by letter case or look-alike letters have in common.
func NameKey(name string) string { return names.Key(name) }

// CheckName tidies a name that a player chose, for a guild say, or refuses it as it would a character's.
func CheckName(name string) (string, error) {
	clean, err := names.Check(name)
	if err != nil {
		return "", Refuse(err.Error())
	}
	return clean, nil
}
