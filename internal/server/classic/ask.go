//go:build !js

package classic

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// ask turns a request into a command. The zone checks reach, facing, walls and pace;
// what is checked here is where GRPG allows less than Holm, and the ids that the client names.
func (p *player) ask(r request) {
	p.loadedBy = time.Time{}
	if !p.ready() {
		return // between zones, or in a reload
	}
	switch r.op {
	case askMove:
		p.move(r.cell, r.facing)
	case askInteract:
		p.interact(r.id, r.cell)
	case askTalk:
		p.talkTo(r.id, r.uid)
	case askContinue:
		p.turnPage()
	case askCommand:
		p.command(r.text)
	case askSwap:
		if max(r.slot, r.to) < ids.BagSlots && p.own.slots[r.slot].id != 0 && p.isFree(int(r.to)) {
			p.order(sim.Command{Verb: sim.VerbMoveItem, Subject: p.bag[r.slot].ID, N: uint32(r.to)})
		}
	case askUseItem:
		p.useItem(int(r.slot))
	}
	if p.boxStale || p.seen.players == 0 {
		p.gateway.hurry(p)
	}
}

// move takes a step only from the cell behind its target, so the zone refuses a jump,
// and also the stale target of a client whose last reply is late.
func (p *player) move(to grid.Cell, facing byte) {
	d := grid.Dir(facing * 2)
	switch {
	case p.self == nil || p.seen.refuge:
	case facing > 3 || !p.mayEnter(to):
		p.seen.players = 0
	case to == p.self.cell:
		p.dismiss()
		p.order(sim.Command{Verb: sim.VerbTurn, Dir: d})
	default:
		p.order(sim.Command{Verb: sim.VerbStep, Cell: to.Step(d.Opposite()), Dir: d})
	}
}

// mayEnter keeps a player off the cells that are, or lead, where the client cannot follow.
func (p *player) mayEnter(to grid.Cell) bool {
	m, c := p.gateway.mirror, p.self.in[motion]
	if to.Chunk() != c.key {
		if c = m.chunks[to.Chunk()]; c == nil || !m.shows(to) {
			return false
		}
	}
	if to == p.self.cell || c.flags[to.Index()]&wire.FlagLeads == 0 {
		return true
	}
	beyond, isPortal := m.zone.Portals[to]
	return isPortal && beyond.Zone == m.zone.Name && m.shows(beyond.Cell)
}

func (p *player) interact(id uint16, cell grid.Cell) {
	if c := p.gateway.mirror.chunks[cell.Chunk()]; c != nil && p.self != nil {
		if o := c.objectAt(cell); o != nil && o.id == id && o.ref != 0 {
			p.order(sim.Command{Verb: sim.VerbUse, Subject: uint64(o.ref)})
		}
	}
}

func (p *player) talkTo(id uint16, uid uint32) {
	m := p.gateway.mirror
	a := m.actors[uid-1]
	if uid == 1 {
		a = m.guide
	}
	if a != nil && p.self != nil && a.role == asNPC && a.meaning.id == id {
		p.order(sim.Command{Verb: sim.VerbUse, Subject: uint64(a.ref)})
	}
}

func (p *player) isFree(slot int) bool {
	return p.gateway.legend.slots[slot] >= 0 && p.bag[slot].ID == 0
}

// useItem never changes one worn item for another, as Holm would.
func (p *player) useItem(slot int) {
	if slot >= allSlots || p.own.slots[slot].id == 0 {
		return
	}
	item := p.bag[slot]
	worn := slices.Index(ids.WornSlots[:], p.gateway.legend.protos[item.Proto].Wear)
	if slot >= ids.BagSlots || p.gateway.legend.protos[item.Proto].Wear == "" || worn >= 0 && p.isFree(ids.BagSlots+worn) {
		p.order(sim.Command{Verb: sim.VerbUseItem, Subject: item.ID})
	}
}

// command passes a line on as a slash command, or as a choice if it is the number of one.
func (p *player) command(text string) {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && len(p.lines) > 0 && n >= 1 && n <= len(p.page.Choices) {
		p.answer(n)
		return
	}
	words := strings.Split(text, " ")
	if len(words) > 1 && words[0] == "additem" {
		if id, err := strconv.ParseInt(words[1], 0, 64); err == nil {
			item, ok := p.gateway.legend.table.Items.ByID(uint16(id))
			if !ok || int64(item.ID) != id {
				return
			}
			text = "additem " + item.Name
		}
	}
	if text != "" {
		p.order(sim.Command{Verb: sim.VerbSay, Text: "/" + text})
	}
}
