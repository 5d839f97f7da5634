package game

import (
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/sim"
)

// An event may have several handlers. They run in the order they were added, as
// one transaction.

func (r *Registry) onTouch(hook sim.Hook, proto Proto, f func(Actor, Entity) error) {
	r.rules().On(hook, proto.Name(), touching(f))
}

func touching(f func(Actor, Entity) error) sim.Handler {
	return func(ev sim.Event) error {
		z := zoneOf(ev)
		return f(Actor{z.wrap(ev.Actor)}, z.wrap(ev.Target))
	}
}

// OnUse runs when an actor uses an object of that name. The engine has checked
// reach and facing, and waited out the object's use_time.
func (r *Registry) OnUse(object string, f func(user Actor, object Entity) error) {
	r.onTouch(sim.HookUse, r.Object(object), f)
}

// OnTalk runs when an actor addresses a creature of that name.
func (r *Registry) OnTalk(creature string, f func(talker, creature Actor) error) {
	r.onTouch(sim.HookUse, r.Creature(creature), func(a Actor, e Entity) error { return f(a, Actor{e}) })
}

// OnUseItem runs when an actor uses an item of that name in its bag, in place of wearing it.
func (r *Registry) OnUseItem(item string, f func(user Actor, item Entity) error) {
	r.onTouch(sim.HookUseItem, r.Item(item), f)
}

// OnStepOn runs after an actor has stepped onto the cell of an object or item of that name.
func (r *Registry) OnStepOn(thing string, f func(walker Actor, thing Entity) error) {
	p := r.proto(anyKind, thing)
	if p.p.Kind == catalog.Creature {
		r.complain("%q is a creature, and only objects and items are stepped on", thing)
	}
	r.onTouch(sim.HookStepOn, p, f)
}

func (r *Registry) onActor(hook sim.Hook, name string, f func(Actor) error) {
	r.rules().On(hook, name, func(ev sim.Event) error { return f(Actor{zoneOf(ev).wrap(ev.Actor)}) })
}

// OnEnter runs when a player has come into a zone, by logging in or by travel. One
// who stays connected through a restart or a reload does not come again.
func (r *Registry) OnEnter(f func(player Actor) error) { r.onActor(sim.HookEnter, "", f) }

// OnLeave runs when a player is about to leave a zone. It cannot keep them, and a crash skips it.
func (r *Registry) OnLeave(f func(player Actor) error) { r.onActor(sim.HookLeave, "", f) }

// OnChange runs at the end of a tick for each actor whose bag, gear, skills, variables
// or components changed in it, and for a player who has arrived or closed a window. It
// also follows a restart and a reload. What it changes itself does not run it again.
func (r *Registry) OnChange(f func(actor Actor) error) { r.onActor(sim.HookChange, "", f) }

// OnAppear runs when a thing of that name is spawned, and each time the land that it stands on is loaded.
func (r *Registry) OnAppear(thing string, f func(thing Entity) error) {
	r.rules().On(sim.HookAppear, r.proto(anyKind, thing).Name(), func(ev sim.Event) error { return f(zoneOf(ev).wrap(ev.Target)) })
}

// OnSay runs after a player has said something aloud.
func (r *Registry) OnSay(f func(speaker Actor, text string) error) {
	r.rules().On(sim.HookSay, "", func(ev sim.Event) error { return f(Actor{zoneOf(ev).wrap(ev.Actor)}, ev.Text) })
}

// OnThink runs for each creature of that name at an interval, while a player is near. If
// a creature has several, each interval is rounded to a multiple of the shortest.
func (r *Registry) OnThink(creature string, every time.Duration, f func(self Actor) error) {
	p := r.Creature(creature)
	switch {
	case every < time.Millisecond:
		r.complain("%q cannot think every %v; give a longer time", creature, every)
	case p.p.Kind != "":
		r.rules().ThinkEvery(p.p, every.Milliseconds())
		r.onActor(sim.HookThink, creature, func(a Actor) error {
			if !a.Exists() || !a.zone.live().Due(a.e, every.Milliseconds()) {
				return nil
			}
			return f(a)
		})
	}
}

// OnHear runs for each thing of that name within eight cells of a player who speaks.
func (r *Registry) OnHear(thing string, f func(listener Entity, speaker Actor, text string) error) {
	r.rules().On(sim.HookHear, r.proto(anyKind, thing).Name(), func(ev sim.Event) error {
		z := zoneOf(ev)
		return f(z.wrap(ev.Target), Actor{z.wrap(ev.Actor)}, ev.Text)
	})
}

// Command runs when a player types a slash and that name, in any letter case.
// text is the rest of the line. Anyone may type it, so check [Actor.Role].
func (r *Registry) Command(name string, f func(player Actor, text string) error) {
	if strings.ContainsAny(name, "/ ") {
		r.complain("the command %q cannot be typed; name it with one word and no slash", name)
	}
	r.define(sim.HookCommand, strings.ToLower(name), func(ev sim.Event) error {
		return f(Actor{zoneOf(ev).wrap(ev.Actor)}, ev.Text)
	})
}

// A Timer is a handler that [Entity.After] can run later.
type Timer struct{ name string }

// Timer adds a timer. Saves know it by name, so it fires after a restart too. If its
// entity's land is unloaded then, it fires when the land is next loaded.
func (r *Registry) Timer(name string, f func(e Entity, args Args) error) Timer {
	r.define(sim.HookTimer, name, func(ev sim.Event) error { return f(zoneOf(ev).wrap(ev.Target), argsOf(ev.Args)) })
	return Timer{name}
}

// SoftTimer is Timer for what runs often, such as a weapon's swing. Setting it holds back
// no output, and a crash may undo that for up to five seconds. If its handler changes
// anything that lasts, it still fires only once.
func (r *Registry) SoftTimer(name string, f func(e Entity, args Args) error) Timer {
	r.rules().SoftTimer(name)
	return r.Timer(name, f)
}

// CatchUp has a timer make up for the time that its land was unloaded, and returns it. Each
// firing then sees the time at which it was due, so one that sets itself again runs until it
// has reached the present. Its dice depend on only its entity and that time.
func (r *Registry) CatchUp(t Timer) Timer {
	r.rules().CatchUp(t.name)
	return t
}

// A Message is a handler that [Zone.Send] can run in another zone.
type Message struct{ name string }

// Message adds a message. Each one sent arrives exactly once, even across a crash.
// from is the name of the zone that sent it.
func (r *Registry) Message(name string, f func(z Zone, from string, args Args) error) Message {
	r.define(sim.HookMessage, name, func(ev sim.Event) error { return f(zoneOf(ev), ev.Text, argsOf(ev.Args)) })
	return Message{name}
}
