package game

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/suggest"
)

// A Registry is where a pack looks up the game's definitions and adds its
// handlers. A wrong name does not stop the pack: all are reported together
// afterwards, and the game does not start.
type Registry sim.Rules

func (r *Registry) rules() *sim.Rules { return (*sim.Rules)(r) }

// complain reports a mistake at the line of the pack that made it.
func (r *Registry) complain(format string, args ...any) {
	var source content.Source
	for skip := 1; ; skip++ {
		pc, file, line, ok := runtime.Caller(skip)
		if source = (content.Source{File: file, Line: line}); !ok ||
			!strings.HasPrefix(runtime.FuncForPC(pc).Name(), "github.com/holm-engine/holm/game.") {
			break
		}
	}
	r.rules().Complain(content.Problem{Source: source, Message: fmt.Sprintf(format, args...)})
}

func (r *Registry) unknown(what, name string, known []string) {
	if r.rules().Game().Unread {
		return
	}
	fix := "define it first"
	if near, ok := suggest.Nearest(name, known); ok {
		fix = fmt.Sprintf("did you mean %q?", near)
	}
	r.complain("no %s is named %q; %s", what, name, fix)
}

// A Proto is a kind of object, item or creature, as defined in defs/.
type Proto struct{ p *content.Proto }

// Name returns the name that the definition has.
func (p Proto) Name() string { return p.p.Name }

// Title returns the name that players see.
func (p Proto) Title() string { return p.p.Title }

// IsItem reports whether it is a kind of item.
func (p Proto) IsItem() bool { return p.p.Kind == catalog.Item }

// IsCreature reports whether it is a kind of creature.
func (p Proto) IsCreature() bool { return p.p.Kind == catalog.Creature }

// Stack returns how many of an item fit in one slot.
func (p Proto) Stack() int64 { return p.p.Stack }

// Wear returns the slot on which an item can be worn, or "".
func (p Proto) Wear() string {
	if !p.IsItem() {
		return ""
	}
	return p.p.Wear
}

// Reach returns from how many steps away it can be used.
func (p Proto) Reach() int { return int(p.p.Reach) }

// UseTime returns how long using it takes.
func (p Proto) UseTime() time.Duration { return p.p.UseTime }

// States returns the names of an object's states.
func (p Proto) States() []string {
	var names []string
	for _, s := range p.p.States {
		names = append(names, s.Name)
	}
	return names
}

// Action returns what using it is called, such as "Eat", or "".
func (p Proto) Action() string {
	if len(p.p.States) == 0 {
		return ""
	}
	return p.p.States[0].Action
}

// Health returns the health that a creature is defined with.
func (p Proto) Health() int64 { return p.p.Health }

// Pace returns how long a creature is defined to take to cross a cell, or 0 for four of its zone's ticks.
func (p Proto) Pace() time.Duration { return p.p.Pace }

// Protos returns every object, item and creature that the game defines, by name.
func (r *Registry) Protos() []Proto {
	var all []Proto
	for _, p := range r.rules().Game().Protos {
		all = append(all, Proto{p})
	}
	return all
}

// Defines reports whether the game has an object, item, creature or skill of that
// name, for packs that fit more than one game.
func (r *Registry) Defines(name string) bool {
	return r.rules().Game().Proto(name) != nil || r.rules().Game().Skill(name) != nil
}

// Object returns the object of that name.
func (r *Registry) Object(name string) Proto { return r.proto(catalog.Object, name) }

// Item returns the item of that name.
func (r *Registry) Item(name string) Proto { return r.proto(catalog.Item, name) }

// Creature returns the creature of that name.
func (r *Registry) Creature(name string) Proto { return r.proto(catalog.Creature, name) }

// anyKind lets a lookup find a prototype of any kind.
const anyKind catalog.Kind = "object, item or creature"

func (r *Registry) proto(kind catalog.Kind, name string) Proto {
	g := r.rules().Game()
	switch p := g.Proto(name); {
	case p == nil:
		var known []string
		for _, p := range g.Protos {
			if kind == anyKind || p.Kind == kind {
				known = append(known, p.Name)
			}
		}
		r.unknown(string(kind), name, known)
	case kind != anyKind && p.Kind != kind:
		r.complain("%q is defined under [%s] (%s:%d), but this needs one under [%s]", name, p.Kind, p.Source.File, p.Source.Line, kind)
	default:
		return Proto{p}
	}
	return Proto{&content.Proto{Proto: catalog.Proto{Name: name}}}
}

// A Skill is something that actors gain experience in, as defined in defs/.
type Skill struct{ s *content.Skill }

// Title returns the name that players see.
func (s Skill) Title() string { return s.s.Title }

// Name returns the name that the definition has.
func (s Skill) Name() string { return s.s.Name }

// Skills returns every skill that the game defines, by name.
func (r *Registry) Skills() []Skill {
	var all []Skill
	for _, s := range r.rules().Game().Skills {
		all = append(all, Skill{s})
	}
	return all
}

// Skill returns the skill of that name.
func (r *Registry) Skill(name string) Skill {
	return Skill{find(r, "skill", name, r.rules().Game().Skills, func(s *content.Skill) string { return s.Name })}
}

// CapLevel adds a rule that returns the highest level that an actor can reach in a skill, or 0 for any.
//
//holm:go
func (r *Registry) CapLevel(f func(actor Actor, skill Skill) int) {
	r.rules().CapLevel(func(z *sim.Zone, e *sim.Entity, s *content.Skill) int {
		return f(Actor{Zone{z, z.Turn()}.wrap(e)}, Skill{s})
	})
}

// A Tile is a kind of ground, wall or roof, as defined in defs/. Tiles can be compared.
type Tile struct{ t *content.Tile }

// Name returns the name that the definition has, or "" for the zero Tile.
func (t Tile) Name() string {
	if t.t == nil {
		return ""
	}
	return t.t.Name
}

// Tiles returns every tile that the game defines.
func (r *Registry) Tiles() []Tile {
	var all []Tile
	for _, t := range r.rules().Game().DefinedTiles() {
		all = append(all, Tile{t})
	}
	return all
}

// Tile returns the tile of that name.
func (r *Registry) Tile(name string) Tile {
	return Tile{find(r, "tile", name, r.rules().Game().DefinedTiles(), func(t *content.Tile) string { return t.Name })}
}

// SeeThrough lets sight pass a solid tile, such as water.
func (r *Registry) SeeThrough(t Tile) { r.rules().SeeThrough(t.t) }

// A Sound is an effect or a piece of music, as defined in defs/.
type Sound struct{ s *content.Sound }

// Sound returns the sound of that name.
func (r *Registry) Sound(name string) Sound {
	return Sound{find(r, "sound", name, r.rules().Game().Sounds, func(s *content.Sound) string { return s.Name })}
}

// find returns a definition. For an unknown name it complains and returns a blank.
func find[T any](r *Registry, what, name string, all []*T, nameOf func(*T) string) *T {
	var known []string
	for _, def := range all {
		if known = append(known, nameOf(def)); nameOf(def) == name {
			return def
		}
	}
	r.unknown(what, name, known)
	return new(T)
}

// Place returns a place that a map names, given as "zone:place". The zone can be
// left out if only one has a place of that name.
func (r *Registry) Place(name string) Place {
	var found []Place
	var known []string
	for _, m := range r.rules().Game().Maps {
		for place, cell := range m.Places {
			if known = append(known, m.Name+":"+place, place); name == place || name == m.Name+":"+place {
				found = append(found, Place{content.Place{Zone: m.Name, Cell: cell}})
			}
		}
	}
	switch len(found) {
	case 0:
		if m := r.rules().Game().Map(name); m != nil && len(m.Places) > 0 {
			r.complain("%s is a zone; name a place in it, such as %q", name, name+":"+slices.Min(slices.Collect(maps.Keys(m.Places))))
		} else {
			r.unknown("place", name, known)
		}
		return Place{}
	case 1:
	default:
		r.complain("several zones have a place named %q; write %q", name, found[0].Zone()+":"+name)
	}
	return found[0]
}

// Zones returns the names of the game's maps.
func (r *Registry) Zones() []string {
	var all []string
	for _, m := range r.rules().Game().Maps {
		all = append(all, m.Name)
	}
	return all
}

// Start returns where a new character appears.
func (r *Registry) Start() Place { return Place{r.rules().Game().Start} }

// ShowVar has each player's client told the whole number in their variable of that name.
func (r *Registry) ShowVar(name string) { r.rules().ShowVar(name) }

// define adds the one handler that a name may have.
func (r *Registry) define(hook sim.Hook, name string, h sim.Handler) {
	switch {
	case name == "":
		r.complain("a %s needs a name", hook)
	case r.rules().Has(hook, name):
		r.complain("there already is a %s named %q; rename one of them", hook, name)
	default:
		r.rules().On(hook, name, h)
	}
}
