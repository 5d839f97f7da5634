// Package locks adds doors, and locks with keys for doors and chests.
package locks

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/internal/site"
	"github.com/holm-engine/holm/rules/land"
	"github.com/holm-engine/holm/rules/makers"
)

// The states of a door.
const shut, ajar = "closed", "open"

// Pack turns doors and locks on.
var Pack = game.Pack{Name: "locks", Register: func(r *game.Registry) { From(r) }}

type doorKeys struct {
	Door bool `doc:"Using it opens and shuts it, between its states closed and open"`
	At   game.Origin
}

type lockKind struct {
	Key game.Proto `required:"true" kind:"item" doc:"The item that its keys are"`
	At  game.Origin
}

type lockKeys struct {
	Lock *lockKind `doc:"It can be fitted to a door or a chest"`
}

// A lock is one that has been fitted.
type lock struct {
	// Cut is what its keys have in common: the id of the first.
	Cut    game.ID
	Locked bool
}

// A cut is what tells a key from a blank.
type cut struct {
	Cut game.ID
	// For says where its lock was fitted.
	For string
}

// Rules are a game's doors and locks.
type Rules struct {
	doors      game.Lookup[game.Proto, doorKeys]
	kinds      game.Lookup[game.Proto, lockKeys]
	containers *containers.Rules
	land       *land.Rules
	// makers is nil in a game without them.
	makers *makers.Rules
	lock   game.Component[lock]
	cut    game.Component[cut]
	// socket holds the item that was fitted.
	socket game.Box
	exempt []func(game.Actor) bool
	onLock []func(game.Actor, game.Entity) error
}

// From returns the game's doors and locks, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "locks", build) }

func build(r *game.Registry) *Rules {
	k := &Rules{
		doors:      game.Fields[doorKeys](r, game.Objects),
		kinds:      game.Fields[lockKeys](r, game.Items),
		containers: containers.From(r),
		land:       land.From(r),
		lock:       game.NewComponent(r, "locks.lock", game.ComponentConfig[lock]{}),
		cut:        game.NewComponent(r, "locks.cut", game.ComponentConfig[cut]{}),
		socket:     r.Box("locks.socket", "Lock", 1),
	}
	if needs.Makers(r) {
		k.makers = makers.From(r)
	}
	for _, d := range k.doors.All() {
		switch states := d.Key.States(); {
		case !d.Value.Door:
		case !slices.Contains(states, shut) || !slices.Contains(states, ajar):
			d.Value.At.Key("door").Complain(`a door needs two states; write states = [{ name = "closed" }, { name = "open", solid = false }]`)
		default:
			r.OnUse(d.Key.Name(), k.swing)
		}
	}
	for _, item := range k.kinds.All() {
		if kind := item.Value.Lock; kind != nil && kind.Key != (game.Proto{}) && kind.Key.Stack() > 1 {
			kind.At.Key("key").Complain("%s cannot be a key, because it stacks; remove its stack", kind.Key.Name())
		}
	}
	k.containers.Guard(k.admit)
	k.land.Guard(k.protect)
	r.OnDescribe(k.describe)
	k.actions(r)
	return k
}

func (k *Rules) actions(r *game.Registry) {
	add := func(name, label string, offered func(a game.Actor, thing game.Entity) bool, run func(game.Actor, game.Entity) error) {
		r.Action("locks."+name, game.ActionConfig{Label: label, Approach: true, Offered: offered, Run: run})
	}
	add("fit", "Fit lock", func(a game.Actor, e game.Entity) bool { return k.takesLock(e) && k.spareLock(a).Exists() }, k.fit)
	add("lock", "Lock", func(_ game.Actor, e game.Entity) bool { return k.lock.Has(e) && !k.Locked(e) }, k.Lock)
	add("unlock", "Unlock", func(_ game.Actor, e game.Entity) bool { return k.Locked(e) }, k.Unlock)
	add("remove", "Remove lock", func(a game.Actor, e game.Entity) bool { return k.lock.Has(e) && k.HasKey(a, e) }, k.remove)
	add("copy", "Copy key", func(a game.Actor, e game.Entity) bool { return k.cut.Has(e) && slices.Contains(a.Bag(), e) }, k.copyKey)
}

// Exempt adds a test for actors who have the key to every lock.
func (k *Rules) Exempt(f func(actor game.Actor) bool) { k.exempt = append(k.exempt, f) }

// OnLock runs when an actor has just locked a door or a chest, or fitted its lock. A refusal undoes that.
func (k *Rules) OnLock(f func(actor game.Actor, thing game.Entity) error) {
	k.onLock = append(k.onLock, f)
}

// Locked reports whether a door or a chest opens only for those who have its key.
func (k *Rules) Locked(thing game.Entity) bool { return k.lock.Get(thing).Locked }

// Lock has an actor with its key lock a chest, or shut and lock a door.
func (k *Rules) Lock(actor game.Actor, thing game.Entity) error {
	return goods.Whole(actor.Zone(), func() error {
		if err := k.turn(actor, thing, true); err != nil {
			return err
		}
		if k.isDoor(thing) {
			if err := closeDoor(thing); err != nil {
				return err
			}
		}
		for _, f := range k.onLock {
			if err := f(actor, thing); err != nil {
				return err
			}
		}
		actor.Tell("You lock it.")
		return nil
	})
}

// Unlock has an actor with its key leave a door or a chest for anyone to open.
func (k *Rules) Unlock(actor game.Actor, thing game.Entity) error {
	err := k.turn(actor, thing, false)
	if err == nil {
		actor.Tell("You unlock it.")
	}
	return err
}

func (k *Rules) turn(a game.Actor, thing game.Entity, locked bool) error {
	if err := goods.Reach(a, thing); err != nil {
		return err
	}
	if !k.HasKey(a, thing) {
		return game.Refuse("You have no key to that.")
	}
	k.lock.Update(thing, func(l *lock) { l.Locked = locked })
	return nil
}

func (k *Rules) admit(a game.Actor, thing game.Entity) error {
	if k.Locked(thing) && !k.HasKey(a, thing) {
		return game.Refuse("It is locked.")
	}
	return nil
}

func (k *Rules) isDoor(e game.Entity) bool {
	keys, _ := k.doors.Of(e.Proto())
	return keys.Door
}

func (k *Rules) swing(a game.Actor, door game.Entity) error {
	if err := goods.Reach(a, door); err != nil {
		return err
	}
	if door.State() == ajar {
		return closeDoor(door)
	}
	err := k.admit(a, door)
	if err == nil {
		door.SetState(ajar)
	}
	return err
}

// closeDoor refuses while anyone is in the doorway, who would be pushed to either side of it.
func closeDoor(door game.Entity) error {
	err := site.Clear(door.Zone(), door.Place(), func(game.Entity) bool { return true })
	if err == nil {
		door.SetState(shut)
	}
	return err
}

func (k *Rules) takesLock(e game.Entity) bool {
	return !e.Proto().IsItem() && (k.isDoor(e) || k.containers.IsContainer(e.Proto())) && !k.lock.Has(e)
}

// spareLock returns the first lock in an actor's bag, or the zero Entity.
func (k *Rules) spareLock(a game.Actor) game.Entity {
	for _, stack := range a.Bag() {
		if keys, _ := k.kinds.Of(stack.Proto()); keys.Lock != nil {
			return stack
		}
	}
	return game.Entity{}
}

func (k *Rules) fit(a game.Actor, thing game.Entity) error {
	if err := cmp.Or(goods.Reach(a, thing), k.land.Check(a, thing.Place(), land.Build)); err != nil {
		return err
	}
	item := k.spareLock(a)
	keys, _ := k.kinds.Of(item.Proto())
	if err := thing.Box(k.socket).ReceiveSome(item, 1); err != nil {
		return err
	}
	if err := a.Make(keys.Lock.Key, 1, func(key game.Entity) error { k.cutFirst(a, key, thing); return nil }); err != nil {
		return err
	}
	a.Tell("You fit the lock, and take its key.")
	return k.Lock(a, thing)
}

func (k *Rules) remove(a game.Actor, thing game.Entity) error {
	if err := goods.Reach(a, thing); err != nil {
		return err
	}
	for _, item := range thing.Box(k.socket).Bag() {
		if err := a.Receive(item); err != nil {
			return err
		}
	}
	k.lock.Set(thing, lock{})
	a.Tell("You take the lock off. Its keys open nothing now.")
	return nil
}

func (k *Rules) describe(viewer game.Actor, e game.Entity) string {
	switch {
	case k.cut.Has(e):
		return "Cut for: " + k.cut.Get(e).For
	case !k.lock.Has(e):
		return ""
	case !k.Locked(e):
		return "Unlocked"
	case k.HasKey(viewer, e):
		return "Locked. You have its key."
	}
	return "Locked"
}
