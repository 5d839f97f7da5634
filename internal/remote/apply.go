package remote

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// MaxLog is how many lines of chat, and how many notices, a world keeps.
	MaxLog = 200

	maxChunks = 256
	// maxThings bounds the things in view, and the bodies.
	maxThings = 1 << 19
)

// apply takes in one batch.
func (w *World) apply(batch []wire.Message, now time.Time) error {
	w.now, w.occupied = now, nil
	defer w.reconcile()
	defer w.settleBodies()
	defer w.settleContacts()
	for _, m := range batch {
		if done := w.InSpace() && w.applySpace(m) || w.applyMotion(m); !done {
			if err := w.applyState(m); err != nil {
				return err
			}
		}
		if len(w.chunks) > maxChunks || max(len(w.things), len(w.bodies), len(w.contacts)) > maxThings {
			return errTooMuch
		}
	}
	return nil
}

func (w *World) applyState(m wire.Message) error {
	switch m := m.(type) {
	case wire.Welcome:
		w.name, w.welcomed, w.watching = m.Name, true, m.Resume == lobby.ReplayToken
	case entrance:
		w.enterZone(m)
	case wire.Terrain:
		if err := w.setTerrain(m); err != nil {
			return fmt.Errorf("the chunk at %v: %w", m.Chunk.Cell(0), err)
		}
	case wire.DropTerrain:
		w.dropTerrain(m.Chunk)
	case wire.ThingIn:
		w.putThing(w.resolve(m.Thing))
	case wire.ThingOut:
		if t := w.things[m.Ref]; t != nil && t.Cell.Chunk() == m.Chunk {
			w.removeThing(t)
		}
	case wire.Gone:
		if t := w.things[m.Ref]; t != nil {
			w.removeThing(t)
		}
		w.removeBody(m.Ref)
	case wire.Said:
		w.hearLine(m)
	case wire.Ignored:
		w.ignored = m.Names
	case wire.Target:
		w.target = m.Ref
	case wire.Menu:
		w.menu = m.Entries
	case wire.Card:
		w.card = &Card{Subject{m.Target, m.Item}, m.Title, m.Text, m.Actions}
	case wire.Float:
		w.float(m)
	case wire.Effect:
		w.effect(m)
	case wire.Lunge:
		if b := w.bodies[m.Ref]; b != nil {
			b.Lunge, b.LungedAt = m.Dir, w.now
		}
	case wire.Clock:
		w.setSpeed(m.Speed)
	case wire.Notice:
		w.notify(m.Tone, m.Text)
	case wire.Bag:
		w.setBag(m.Items)
	case wire.Skills:
		w.setSkills(m.Skills)
	case wire.Page:
		w.page = &m
	case wire.PageEnd:
		w.page = nil
	case wire.Vars:
		w.vars = m.Vars
	case wire.Health:
		w.health = m
	case wire.Sound:
		w.hear(m)
	case wire.Panel:
		return w.putPanel(m)
	case wire.PanelEnd:
		w.panels = slices.DeleteFunc(w.panels, func(p *Panel) bool { return p.Name == m.Name })
	}
	return nil
}

func (w *World) enterZone(e entrance) {
	sameVisit := w.entered > 0 && e.Zone == w.enter.Zone && e.Visit == w.enter.Visit
	zone, resumed, sought := w.zone.Name, w.welcomed, w.things[w.walker.goal.ref]
	sameCopy := e.Visit>>32 == w.enter.Visit>>32
	if sameVisit && !resumed && e.You != w.enter.You {
		// The player steers another actor, for whom no waiting step or walk was meant.
		sameVisit, sameCopy = false, false
	}
	w.entered++
	w.view = newView(e.Enter, e.catalog)
	w.out.enter(e.Seq, sameVisit)
	if !sameVisit {
		w.visit++
		// A restart or a reload makes refs new, but a walk in the same zone can go on.
		var kept goal
		if w.zone.Name == zone && sameCopy {
			switch g := w.walker.goal; {
			case w.travelling(), w.InSpace():
			case g.kind == toCell:
				kept = goal{kind: toCell, cell: g.cell}
			case g.kind == toUse && !resumed && sought != nil:
				kept = goal{kind: toUse, cell: g.cell, seek: sought.Proto.Name, action: g.action}
			}
			w.arrived = false
		}
		w.walker = walker{goal: kept, since: w.now}
		for i := range w.chat {
			w.chat[i].Ref = 0
		}
	}
}

func (w *World) nextSerial() uint64 {
	w.serial++
	return w.serial
}

func (w *World) hearLine(m wire.Said) {
	if !slices.ContainsFunc(w.ignored, func(name string) bool { return strings.EqualFold(name, m.Name) }) {
		w.chat = logged(w.chat, Line{w.nextSerial(), w.now, m.Channel, m.Ref, m.Name, m.Text, m.Label})
	}
}

func (w *World) notify(tone wire.Tone, text string) {
	w.notices = logged(w.notices, Notice{w.nextSerial(), w.now, tone, text})
}

func logged[T any](log []T, entry T) []T {
	if len(log) == MaxLog {
		log = log[1:]
	}
	return append(log, entry)
}

var errRuns = errors.New("its runs do not cover it")

func (w *World) setTerrain(m wire.Terrain) error {
	rev := w.nextSerial()
	chunk := &Chunk{At: m.Chunk, Rev: rev, ThingRev: rev, Layers: make([]*[grid.ChunkCells]catalog.TileRef, len(w.zone.Layers))}
	if !wire.UnpackRuns(m.Flags, &chunk.Flags) {
		return errRuns
	}
	for _, layer := range m.Layers {
		tiles := new([grid.ChunkCells]catalog.TileRef)
		if !wire.UnpackRuns(layer.Tiles, tiles) {
			return errRuns
		}
		for i, tile := range tiles {
			if !within(tile.Index(), w.catalog.Tiles) {
				tiles[i] = 0
			}
		}
		if within(int(layer.Index), chunk.Layers) {
			chunk.Layers[layer.Index] = tiles
		}
	}
	w.chunks[m.Chunk] = chunk
	return nil
}

func (w *World) dropTerrain(at grid.Chunk) {
	delete(w.chunks, at)
	w.roster.fresh = false
	for ref, t := range w.things {
		if t.Cell.Chunk() == at {
			delete(w.things, ref)
			delete(w.stacks, t.Cell)
		}
	}
}

func (w *World) proto(index uint32) *catalog.Proto {
	if !within(int(index), w.catalog.Protos) {
		return unknownProto()
	}
	return &w.catalog.Protos[index]
}

func (w *World) resolve(m wire.Thing) *Thing {
	p := w.proto(m.Proto)
	t := &Thing{Ref: m.Ref, Proto: p, State: &p.States[0], Cell: m.Cell, Count: 1, Name: cmp.Or(m.Name, p.Title), Named: m.Name != ""}
	switch {
	case p.Kind == catalog.Item:
		t.Count = m.Value
	case p.Kind == catalog.Creature:
		t.Lying = m.Value == 1
	case p.Kind == catalog.Object && within(int(m.Value), p.States):
		t.State = &p.States[m.Value]
	}
	// An object that names an action is walked up to, also where Use only leads to a quick action.
	t.Usable = m.Usable || p.Kind == catalog.Item || p.Kind == catalog.Object && t.State.Action != ""
	for _, index := range m.Worn {
		t.Worn = append(t.Worn, w.proto(index))
	}
	return t
}

func stacked(t *Thing) bool { return t.Proto.Kind != catalog.Creature }

func (w *World) putThing(t *Thing) {
	old := w.things[t.Ref]
	if old != nil && old.Cell == t.Cell && stacked(old) == stacked(t) {
		*old = *t
	} else {
		if old != nil {
			w.removeThing(old)
		}
		w.things[t.Ref] = t
		if stacked(t) {
			w.stacks[t.Cell] = append(w.stacks[t.Cell], t)
		}
	}
	w.touch(t)
}

func (w *World) removeThing(t *Thing) {
	delete(w.things, t.Ref)
	if rest := slices.DeleteFunc(w.stacks[t.Cell], func(other *Thing) bool { return other == t }); len(rest) > 0 {
		w.stacks[t.Cell] = rest
	} else {
		delete(w.stacks, t.Cell)
	}
	w.touch(t)
}

func (w *World) touch(t *Thing) {
	w.roster.fresh = false
	if chunk := w.chunks[t.Cell.Chunk()]; chunk != nil && stacked(t) {
		chunk.ThingRev = w.nextSerial()
	}
}

func (w *World) setBag(items []wire.Item) {
	w.items, w.bagRev = nil, w.nextSerial()
	for _, it := range items {
		if it.Slot < uint32(w.catalog.BagSlots+len(w.catalog.WornSlots)) {
			w.items = append(w.items, Item{it.ID, int(it.Slot), w.proto(it.Proto), it.Count})
		}
	}
	slices.SortStableFunc(w.items, func(a, b Item) int { return a.Slot - b.Slot })
}

func (w *World) setSkills(skills []wire.Skill) {
	w.skills = nil
	for _, s := range skills {
		if within(int(s.Index), w.catalog.Skills) {
			w.skills = append(w.skills, Skill{&w.catalog.Skills[s.Index], s.Level, s.XP, s.Floor, s.Next})
		}
	}
}
