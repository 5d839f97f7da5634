package folk

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// maxFolk bounds a household that scripts, or a town that ends, fill past a player's own limit.
const maxFolk = 100

// A service is what a person has last reported to a household.
type service struct {
	Owner game.Owner
	// Name is its own, and Master its owner's.
	Name, Master string
	// Giver is the player who handed it to a town, and to whom it returns.
	Giver directory.Person `json:",omitzero"`
	// Offered is a player who may take it over.
	Offered game.ID `json:",omitempty"`
}

type entry struct {
	ID   game.ID
	Name string
	At   game.Place
}

// A roster lists a household's folk.
type roster struct {
	Folk []entry `json:",omitempty"`
	// Ended is set once the owner has, for good.
	Ended bool `json:",omitempty"`
	// Awaited is, in a player's copy, one who is theirs and not yet listed. In a letter it is the one who now is.
	Awaited game.ID `json:",omitempty"`
}

func (r roster) index(id game.ID) int {
	return slices.IndexFunc(r.Folk, func(e entry) bool { return e.ID == id })
}

// A report is what a household is told of one person. By is a player who asks or hands over.
type report struct {
	Owner game.Owner
	entry
	By game.ID `json:",omitempty"`
}

type keeping struct {
	services           game.Component[service]
	households, copies game.Component[roster]
	// zones are those that can still be written to.
	zones                     []string
	enrol, check, strike, end post.Letter[report]
	copy                      post.Letter[roster]
	release                   game.Message
}

func household(o game.Owner) string {
	if o.Shared != "" {
		return o.Shared
	}
	return fmt.Sprintf("folk:%d", o.Player)
}

func (k *Rules) addKeeping(r *game.Registry) {
	k.zones = r.Zones()
	k.services = game.NewComponent(r, "folk.service", game.ComponentConfig[service]{})
	k.households = game.NewComponent(r, "folk.household", game.ComponentConfig[roster]{})
	k.copies = game.NewComponent(r, "folk.copy", game.ComponentConfig[roster]{})
	k.enrol = post.ForShared(r, "folk.enrol", k.enrolled)
	k.check = post.ForShared(r, "folk.check", k.checked)
	k.strike = post.ForShared(r, "folk.strike", k.struck)
	k.end = post.ForShared(r, "folk.end", func(e game.Entity, _ report) error {
		for _, one := range k.households.Get(e).Folk {
			k.letGo(e, one)
		}
		k.households.Set(e, roster{Ended: true})
		return nil
	})
	k.copy = post.ForPlayer(r, "folk.copy", func(a game.Actor, v roster) error {
		k.copies.Update(a.Entity, func(c *roster) {
			if c.Folk = v.Folk; c.Awaited == v.Awaited {
				c.Awaited = 0
			}
		})
		return nil
	})
	k.release = r.Message("folk.release", func(z game.Zone, _ string, args game.Args) error {
		e, ok := z.Find(game.ID(args.At(0).Int()))
		if !ok || household(k.services.Get(e).Owner) != args.At(1).Text() {
			return nil
		}
		return k.released(game.Actor{Entity: e})
	})
	for _, p := range r.Protos() {
		if p.IsCreature() {
			r.OnAppear(p.Name(), k.appeared)
		}
	}
	// A script may spawn, rename or hand over a person.
	r.OnChange(func(a game.Actor) error {
		k.register(a)
		return nil
	})
	r.OnRetire(func(a game.Actor) error {
		if a.IsPlayer() {
			k.end.Share(a.Zone(), household(game.Owner{Player: a.ID()}), report{})
		} else if k.services.Has(a.Entity) {
			k.tell(k.strike, a)
		}
		return nil
	})
	if k.towns != nil {
		k.towns.OnEnd(func(z game.Zone, key string) { k.end.Share(z, key, report{}) })
	}
}

// tell sends a letter about a person to the household that lists it.
func (k *Rules) tell(l post.Letter[report], npc game.Actor) {
	s := k.services.Get(npc.Entity)
	l.Share(npc.Zone(), household(s.Owner), report{s.Owner, entry{npc.ID(), s.Name, npc.Place()}, s.Giver.ID})
}

func (k *Rules) appeared(e game.Entity) error {
	if npc := (game.Actor{Entity: e}); k.services.Has(e) {
		k.tell(k.check, npc)
	} else {
		k.register(npc)
	}
	return nil
}

// register brings the households up to date with a person's owner and name.
func (k *Rules) register(npc game.Actor) {
	owner, owned := npc.Owner()
	if !owned {
		return
	}
	switch s := k.services.Get(npc.Entity); {
	case s.Owner != owner:
		k.hand(npc, owner, "", directory.Person{})
	case s.Name != npc.Title():
		s.Name = npc.Title()
		k.services.Set(npc.Entity, s)
		k.tell(k.check, npc)
	}
}

func (k *Rules) hand(npc game.Actor, to game.Owner, master string, giver directory.Person) {
	if was := k.services.Get(npc.Entity).Owner; was != to && was != (game.Owner{}) {
		k.tell(k.strike, npc)
		npc.Stop()
	}
	npc.SetOwner(to)
	k.services.Set(npc.Entity, service{Owner: to, Name: npc.Title(), Master: master, Giver: giver})
	k.tell(k.enrol, npc)
}

// released deals with a person whom its household does not list.
func (k *Rules) released(npc game.Actor) error {
	if giver := k.services.Get(npc.Entity).Giver; giver.ID != 0 {
		k.hand(npc, game.Owner{Player: giver.ID}, giver.Name, directory.Person{})
		return nil
	}
	for _, stack := range append(npc.Gear(), goods.Held(npc.Entity)...) {
		if err := stack.Travel(npc.Place()); err != nil {
			return err
		}
	}
	return npc.Retire()
}

func (k *Rules) letGo(house game.Entity, one entry) {
	if slices.Contains(k.zones, one.At.Zone()) {
		house.Zone().Send(one.At.Zone(), k.release, game.Int(int64(one.ID)), game.Text(house.Title()))
	}
}

// keep saves a household, and gives a player their copy.
func (k *Rules) keep(e game.Entity, h roster, owner game.Owner, answers game.ID) {
	if len(h.Folk) == 0 {
		h.Folk = nil
	}
	if k.households.Set(e, h); owner.Player != 0 && !h.Ended {
		k.copy.Post(e.Zone(), owner.Player, roster{Folk: h.Folk, Awaited: answers})
	}
}

func (k *Rules) enrolled(e game.Entity, v report) error {
	h, most := k.households.Get(e), maxFolk
	if v.By != 0 {
		most = k.cfg.PerTown
	}
	switch i := h.index(v.ID); {
	case i >= 0:
		h.Folk[i] = v.entry
	case !h.Ended && len(h.Folk) < most:
		h.Folk = append(h.Folk, v.entry)
	default:
		if k.letGo(e, v.entry); v.By != 0 {
			k.dir.Tell(e.Zone(), fmt.Sprintf("The town can keep no more than %d folk, so %s stays with you.", most, v.Name), v.By)
		}
	}
	k.keep(e, h, v.Owner, v.ID)
	return nil
}

func (k *Rules) checked(e game.Entity, v report) error {
	h := k.households.Get(e)
	if i := h.index(v.ID); i < 0 {
		k.letGo(e, v.entry)
	} else if h.Folk[i] != v.entry {
		h.Folk[i] = v.entry
		// Letters would pile up for an owner who is away, and the next will do as well.
		if k.households.Set(e, h); v.Owner.Player != 0 {
			k.copy.Notify(e.Zone(), h, v.Owner.Player)
		}
	}
	return nil
}

func (k *Rules) struck(e game.Entity, v report) error {
	h := k.households.Get(e)
	if i := h.index(v.ID); i >= 0 {
		k.letGo(e, h.Folk[i])
		h.Folk = slices.Delete(h.Folk, i, i+1)
		k.keep(e, h, v.Owner, 0)
	}
	return nil
}
