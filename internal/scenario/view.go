//go:build !js

package scenario

import (
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A View is all that a player has been sent since it last entered a zone. Unlike
// a real client it forgives nothing, so it also checks the zone's frames.
type View struct {
	Enter wire.Enter
	// present is false from when a zone has let the player go until the next has taken it.
	present bool
	// Acked is the last command that the zone has dealt with.
	Acked  uint32
	Bodies map[uint32]wire.Body
	Things map[uint32]wire.Thing
	// Ground and motion hold the chunks that are in view in each stream.
	Ground map[grid.Chunk]wire.Terrain
	motion map[grid.Chunk]bool
	// Arrivals holds when each thing came to its cell, by a count that only rises.
	Arrivals map[uint32]int
	arrived  int
	Space

	Bag    *wire.Bag
	Skills wire.Skills
	Vars   wire.Vars
	Health wire.Health
	Page   *wire.Page
	Panels map[string]wire.Panel
	// Card is the last that was asked for.
	Card    wire.Card
	Menu    wire.Menu
	Target  uint32
	Ignored []string
}

// A Screen is a view, and what has passed over it in any zone.
type Screen struct {
	View
	// Told, Heard and Sounds collect notices, chat and sounds.
	Told   []string
	Heard  []wire.Said
	Sounds []wire.Sound
	// Floats and Effects collect what has risen from things in view, and played on them.
	Floats  []string
	Effects []wire.Effect
}

func (p *Player) apply(batch []byte) error {
	p.Received += len(batch)
	for len(batch) > 0 {
		m, rest, err := wire.FromServer(batch)
		if err == nil {
			err = p.Take(m)
		}
		if err != nil {
			return fmt.Errorf("%s was sent %T%+[2]v: %w", p.Name, m, err)
		}
		batch = rest
	}
	return nil
}

// Take applies a message. It fails if the message makes no sense after those before it.
func (s *Screen) Take(m wire.Message) error {
	if enter, ok := m.(wire.Enter); ok {
		s.View = View{
			Enter: enter, Acked: enter.Seq, Bodies: map[uint32]wire.Body{}, Things: map[uint32]wire.Thing{},
			Ground: map[grid.Chunk]wire.Terrain{}, motion: map[grid.Chunk]bool{}, Arrivals: map[uint32]int{},
			Panels: map[string]wire.Panel{},
		}
		return nil
	}
	if s.Things == nil {
		return fmt.Errorf("it came before Enter")
	}
	switch m := m.(type) {
	case wire.Said:
		if !slices.Contains(s.Ignored, m.Name) {
			s.Heard = append(s.Heard, m)
		}
	case wire.Card:
		s.Card = m
	case wire.Menu:
		s.Menu = m
	case wire.Target:
		s.Target = m.Ref
	case wire.Ignored:
		s.Ignored = m.Names
	case wire.Float:
		s.Floats = append(s.Floats, m.Text)
	case wire.Notice:
		s.Told = append(s.Told, m.Text)
	case wire.Ack:
		s.Acked = m.Seq
	case wire.Bag:
		s.Bag = &m
	case wire.Skills:
		s.Skills = m
	case wire.Vars:
		s.Vars = m
	case wire.Health:
		s.Health = m
	case wire.Page:
		s.Page = &m
	case wire.PageEnd:
		s.Page = nil
	case wire.Panel:
		s.Panels[m.Name] = m.Mend(s.Panels[m.Name])
	case wire.PanelEnd:
		delete(s.Panels, m.Name)
	case wire.Sound:
		s.Sounds = append(s.Sounds, m)
	case wire.Terrain, wire.DropTerrain, wire.ThingIn, wire.ThingOut, wire.Gone:
		return s.takeState(m)
	case wire.Time, wire.Contact, wire.Course, wire.Lost, wire.Helm:
		return s.takeSpace(m)
	case wire.Effect:
		s.Effects = append(s.Effects, m)
	default:
		if s.InSpace() {
			return s.takeSpace(m)
		}
		return s.takeMotion(m)
	}
	return nil
}

var errUnseen = fmt.Errorf("it is about something that is not in view")

func (v *View) takeState(m wire.Message) error {
	switch m := m.(type) {
	case wire.Terrain:
		v.Ground[m.Chunk] = m
	case wire.DropTerrain:
		delete(v.Ground, m.Chunk)
		maps.DeleteFunc(v.Things, func(_ uint32, t wire.Thing) bool { return t.Cell.Chunk() == m.Chunk })
	case wire.ThingIn:
		t := m.Thing
		if _, ok := v.Ground[t.Cell.Chunk()]; !ok {
			return errUnseen
		}
		if old, ok := v.Things[t.Ref]; !ok || old.Cell != t.Cell {
			v.arrived++
			v.Arrivals[t.Ref] = v.arrived
		}
		v.Things[t.Ref] = t
	case wire.ThingOut:
		if t, ok := v.Things[m.Ref]; !ok {
			return errUnseen
		} else if t.Cell.Chunk() == m.Chunk {
			delete(v.Things, m.Ref)
		}
	case wire.Gone:
		if _, ok := v.Things[m.Ref]; !ok {
			return errUnseen
		}
		delete(v.Things, m.Ref)
		delete(v.Bodies, m.Ref)
	}
	return nil
}

func (v *View) takeMotion(m wire.Message) error {
	switch m := m.(type) {
	case wire.Bodies:
		v.motion[m.Chunk] = true
		for _, b := range m.Bodies {
			v.Bodies[b.Ref] = b
		}
	case wire.DropBodies:
		delete(v.motion, m.Chunk)
		maps.DeleteFunc(v.Bodies, func(_ uint32, b wire.Body) bool { return b.Cell.Chunk() == m.Chunk })
	case wire.BodyIn:
		if !v.motion[m.Body.Cell.Chunk()] {
			return errUnseen
		}
		v.Bodies[m.Body.Ref] = m.Body
	case wire.BodyOut:
		if b, ok := v.Bodies[m.Ref]; !ok {
			return errUnseen
		} else if b.Cell.Chunk() == m.Chunk {
			delete(v.Bodies, m.Ref)
		}
	case wire.Hurt:
		b, ok := v.Bodies[m.Ref]
		if !ok {
			return errUnseen
		}
		b.Wound = m.Wound
		v.Bodies[m.Ref] = b
	case wire.Steps:
		return v.move(m.Moves, true)
	case wire.Turns:
		return v.move(m.Moves, false)
	}
	return nil
}

func (v *View) move(moves []uint32, step bool) error {
	for _, move := range moves {
		ref, d := wire.UnpackMove(move)
		b, ok := v.Bodies[ref]
		if !ok {
			return errUnseen
		}
		if b.Facing = d; step {
			b.Cell = b.Cell.Step(d)
		}
		v.Bodies[ref] = b
	}
	return nil
}

// Ready reports whether the player has been sent itself and all that is around it.
func (v *View) Ready() bool {
	if _, there := v.Contacts[v.Enter.You]; there {
		return v.present && v.Bag != nil
	}
	body, embodied := v.Bodies[v.Enter.You]
	_, grounded := v.Ground[body.Cell.Chunk()]
	return v.present && embodied && grounded && v.Bag != nil && len(v.Ground) == 9 && len(v.motion) == 9
}

// Cell returns where the player stands.
func (v *View) Cell() grid.Cell {
	t, _ := v.Thing(v.Enter.You)
	return t.Cell
}

// Facing returns where the player looks.
func (v *View) Facing() grid.Dir { return v.Bodies[v.Enter.You].Facing }

// Thing returns a thing in view, with an actor's true cell.
func (v *View) Thing(ref uint32) (wire.Thing, bool) {
	if v.InSpace() {
		return v.contactThing(ref)
	}
	t, ok := v.Things[ref]
	if b, moves := v.Bodies[ref]; moves {
		t.Cell = b.Cell
	}
	return t, ok
}

// At returns the things on a cell, from the bottom up.
func (v *View) At(cell grid.Cell) []wire.Thing {
	var things []wire.Thing
	for ref := range v.Things {
		if t, _ := v.Thing(ref); t.Cell == cell {
			things = append(things, t)
		}
	}
	slices.SortFunc(things, func(a, b wire.Thing) int { return v.Arrivals[a.Ref] - v.Arrivals[b.Ref] })
	return things
}
