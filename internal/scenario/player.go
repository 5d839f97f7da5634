//go:build !js

package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A Player is a character and its client. Its actions return once they have been
// carried out, saved and shown. A refusal is no error; it is in Told.
type Player struct {
	Name string
	ID   sim.ID
	// Role is that of its account, from its next connection on.
	Role string
	Screen
	// Retired is set once the server has said that the character has ended for good.
	Retired bool
	// Received counts bytes.
	Received int

	world   *World
	seat    *world.Seat
	session uint64
	seq     uint32
}

// Player returns the player of that name, who need not have joined yet.
func (w *World) Player(name string) *Player {
	if i := slices.IndexFunc(w.players, func(p *Player) bool { return p.Name == name }); i >= 0 {
		return w.players[i]
	}
	p := &Player{Name: name, ID: sim.ID(len(w.players) + 1), Role: "player", world: w}
	w.players = append(w.players, p)
	return p
}

// Join logs the player in, with a new session.
func (p *Player) Join() error {
	p.Login()
	return p.arrive()
}

// Login is Join without the wait.
func (p *Player) Login() {
	p.session, p.seq = p.session+1, 0
	p.connect()
}

// Resume connects again in the same session.
func (p *Player) Resume() error {
	p.connect()
	return p.arrive()
}

func (p *Player) connect() {
	w := p.world
	maps.DeleteFunc(w.links, func(_ sim.Link, other *Player) bool { return other == p })
	p.View = View{}
	p.seat = w.world.NewSeat(sim.Attach{Character: p.ID, Session: p.session, Name: p.Name, Role: p.Role}, func(why wire.Goodbye) {
		if why.Reason == wire.ReasonRetired {
			p.Retired = true
			p.Disconnect(true)
		}
	})
	w.links[p.seat.Link()] = p
	p.seat.Enter()
}

func (p *Player) awaitWorld() error {
	return p.world.Until(p.Name+" to arrive", func() bool { return p.Retired || p.Ready() })
}

func (p *Player) arrive() error {
	if err := p.awaitWorld(); err != nil {
		return err
	}
	if p.Retired {
		return fmt.Errorf("%s has retired; join under another name", p.Name)
	}
	return p.world.settle()
}

// Online reports whether the player has a connection.
func (p *Player) Online() bool { return p.seat != nil }

// Disconnect drops the connection, after logging out if logout is set. It does not wait.
func (p *Player) Disconnect(logout bool) {
	if p.seat != nil {
		p.seat.Leave(logout)
		delete(p.world.links, p.seat.Link())
		p.seat, p.View = nil, View{}
	}
}

// Leave logs out.
func (p *Player) Leave() error {
	p.Disconnect(true)
	return errors.Join(p.world.settle(), p.world.settle())
}

// Zone returns the name of the zone that the player is in.
func (p *Player) Zone() string { return p.world.Game.Maps[p.Enter.Zone].Name }

// Send numbers a command unless it has a number, sends it without waiting, and returns it as sent.
func (p *Player) Send(c wire.Command) wire.Command {
	if c.Sequence() == 0 {
		p.seq++
		c = c.Numbered(p.seq)
	}
	if p.seat != nil {
		p.seat.Send(sim.CommandOf(c))
	}
	return c
}

// Act sends a command and waits for its outcome, including any journey.
func (p *Player) Act(c wire.Command) error {
	if p.seat == nil {
		return fmt.Errorf("%s is not logged in", p.Name)
	}
	seq := p.Send(c).Sequence()
	if err := p.world.Until(p.Name+"'s command", func() bool { return p.Retired || p.Acked >= seq }); err != nil {
		return err
	}
	return p.follow()
}

// follow waits for what the player has just done to be shown.
func (p *Player) follow() error {
	if err := p.world.settle(); err != nil || p.world.DiskStalled {
		return err
	}
	return p.awaitWorld()
}

// Do runs f as a handler on the player's actor.
func (p *Player) Do(f func(game.Actor) error) error {
	if p.seat == nil {
		return fmt.Errorf("%s is not logged in", p.Name)
	}
	err := p.world.Do(cmp.Or(p.seat.Zone(), p.Zone()), func(z game.Zone) error {
		e, _ := z.Find(game.ID(p.ID))
		a, _ := e.Actor()
		return f(a)
	})
	return errors.Join(err, p.follow())
}

// Step takes one step.
func (p *Player) Step(d grid.Dir) error { return p.Act(wire.Step{From: p.Cell(), Dir: d}) }

// WalkTo walks to a cell, or as near as there is a way.
func (p *Player) WalkTo(cell grid.Cell) error {
	if p.InSpace() {
		return p.Fly(wire.Fly{Order: wire.OrderTo, To: flight.Units(int64(cell.X), int64(cell.Y))})
	}
	return p.approach(func() (grid.Cell, int32) { return cell, 0 })
}

// approach steps towards a goal, which may move, until it is within a distance.
func (p *Player) approach(goal func() (grid.Cell, int32)) error {
	for enter, steps := p.Enter, 0; p.Enter == enter && steps < patience; steps++ {
		to, within := goal()
		open := p.openCells()
		path := grid.Search{From: p.Cell(), To: to, Within: within, Moves: p.world.Game.Moves, Limit: 9 * grid.ChunkCells,
			Open: func(c grid.Cell) bool { return open(c, c == to) }}.Find()
		if len(path.Steps) == 0 {
			return nil
		}
		if err := p.Step(path.Steps[0]); err != nil {
			return err
		}
	}
	return nil
}

// openCells returns a test of what the player believes can be walked on.
func (p *Player) openCells() func(cell grid.Cell, mayLead bool) bool {
	flags, solid := map[grid.Chunk]*[grid.ChunkCells]uint8{}, map[grid.Cell]bool{}
	for key, terrain := range p.Ground {
		flags[key] = new([grid.ChunkCells]uint8)
		wire.UnpackRuns(terrain.Flags, flags[key])
	}
	for ref := range p.Things {
		t, _ := p.Thing(ref)
		states := p.world.Game.Protos[t.Proto].States
		solid[t.Cell] = solid[t.Cell] || states[min(int(t.Value), len(states)-1)].Solid
	}
	return func(cell grid.Cell, mayLead bool) bool {
		f := flags[cell.Chunk()]
		return f != nil && !solid[cell] && (f[cell.Index()] == 0 || mayLead && f[cell.Index()] == wire.FlagLeads)
	}
}

// Nearest returns the closest other thing in view with that prototype or name.
func (p *Player) Nearest(name string) (wire.Thing, bool) {
	if p.InSpace() {
		return p.nearestContact(name)
	}
	var found []wire.Thing
	for ref := range p.Things {
		if t, _ := p.Thing(ref); ref != p.Enter.You && (t.Name == name || p.world.Game.Protos[t.Proto].Name == name) {
			found = append(found, t)
		}
	}
	if len(found) == 0 {
		return wire.Thing{}, false
	}
	distance := func(t wire.Thing) int32 { return p.world.Game.Moves.Distance(p.Cell(), t.Cell) }
	return slices.MinFunc(found, func(a, b wire.Thing) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.Ref, b.Ref))
	}), true
}

// Use walks up to the nearest thing of that name, faces it, and uses it, talks to it or picks it up.
func (p *Player) Use(name string) error {
	target, ok := p.Nearest(name)
	if !ok {
		return fmt.Errorf("%s sees no %s", p.Name, name)
	}
	proto := p.world.Game.Protos[target.Proto]
	if p.InSpace() {
		return errors.Join(p.approachContact(target), p.Act(wire.Use{Target: target.Ref}), p.world.Run(proto.UseTime), p.follow())
	}
	err := p.approach(func() (grid.Cell, int32) {
		if t, ok := p.Thing(target.Ref); ok {
			target = t
		}
		return target.Cell, proto.Reach
	})
	if err != nil {
		return err
	}
	if target.Cell != p.Cell() {
		p.Send(wire.Turn{Dir: p.world.Game.Moves.Toward(p.Cell(), target.Cell)})
	}
	return errors.Join(p.Act(wire.Use{Target: target.Ref}), p.world.Run(proto.UseTime))
}

// Item returns the player's first stack of an item, in the bag or worn.
func (p *Player) Item(name string) (wire.Item, error) {
	if p.Bag != nil {
		for _, item := range p.Bag.Items {
			if p.world.Game.Protos[item.Proto].Name == name {
				return item, nil
			}
		}
	}
	return wire.Item{}, fmt.Errorf("%s has no %s", p.Name, name)
}

// Count returns how many of an item the player holds and wears.
func (p *Player) Count(name string) (n int64) {
	if p.Bag == nil {
		return 0
	}
	for _, item := range p.Bag.Items {
		if p.world.Game.Protos[item.Proto].Name == name {
			n += int64(item.Count)
		}
	}
	return n
}

// Choose turns to the dialogue's last page and picks the first choice that contains some text.
func (p *Player) Choose(text string) error {
	for p.Page != nil && len(p.Page.Choices) == 0 {
		if err := p.Act(wire.Answer{Page: p.Page.Page}); err != nil {
			return err
		}
	}
	if p.Page == nil {
		return fmt.Errorf("%s has no choices, so cannot choose %q", p.Name, text)
	}
	i := slices.IndexFunc(p.Page.Choices, func(c string) bool { return strings.Contains(c, text) })
	if i < 0 {
		return fmt.Errorf("%s cannot choose %q; the choices are %q", p.Name, text, p.Page.Choices)
	}
	return p.Act(wire.Answer{Page: p.Page.Page, Choice: uint32(i + 1)})
}

// Press presses the first button of an open panel whose label contains some text, or types into such a field.
func (p *Player) Press(panel, label, typed string) error {
	var labels []string
	for _, w := range p.Panels[panel].Widgets {
		if w.Key == 0 || w.Form == wire.FormCursor {
			continue
		}
		if labels = append(labels, w.Text); strings.Contains(w.Text, label) {
			return p.Act(wire.Press{Panel: panel, Key: w.Key, Text: typed})
		}
	}
	return fmt.Errorf("%s cannot press %q in the panel %q; it has %q", p.Name, label, panel, labels)
}
