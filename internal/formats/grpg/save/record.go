//go:build !js

package save

import (
	"fmt"

	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/sim"
	stock "github.com/holm-engine/holm/internal/stock/grpg"
)

// itemBase is where the ids of imported items start. It has the highest zone number that
// a [sim.ID] can hold; zones count from 1, so none issues these.
const itemBase = sim.ID(1<<22-1) << 40

func (im *importer) record(p playerdb.Player) sim.Record {
	cell := im.cell(p)
	r := sim.Record{Proto: convert.Look, Cell: sim.Spot{cell.X, cell.Y, cell.Z}, Facing: grid.Up, Player: &sim.PlayerRecord{}}
	if p.Health > playerdb.FullHealth {
		im.note(p.Name, "health %d is above full, and is now %d", p.Health, playerdb.FullHealth)
	} else {
		r.Hurt = playerdb.FullHealth - int64(p.Health)
	}
	if xp := im.experience(p); xp > 0 {
		r.Skills = []sim.Skill{{Name: convert.Skill, XP: xp}}
	}
	if p.Var1 != 0 {
		r.Vars = r.Vars.With(stock.Var1, plain.Int(int64(p.Var1)))
	}
	for slot, stack := range p.Bag {
		if stack.Item != 0 {
			item := im.item(p, stack)
			item.Slot = slot
			r.Holds = append(r.Holds, item)
		}
	}
	for slot, id := range p.Worn {
		if id == 0 {
			continue
		}
		item := im.item(p, playerdb.Stack{Item: id, Count: 1})
		item.Worn = im.Game.WornSlots[slot]
		if proto := im.Game.Proto(item.Proto); proto != nil && proto.Wear != item.Worn {
			im.note(p.Name, "wears %s, which goes to the bag at login unless defs/items.toml gives it wear = %q", proto.Name, item.Worn)
		}
		r.Holds = append(r.Holds, item)
	}
	return r
}

// cell leaves a blocked cell as it is: the zone moves whoever stands on one.
func (im *importer) cell(p playerdb.Player) grid.Cell {
	cell := grid.Cell{X: int32(p.X), Y: int32(p.Y)}
	if int64(cell.X) == p.X && int64(cell.Y) == p.Y && im.Game.Map(convert.Zone).Chunks[cell.Chunk()] != nil {
		return cell
	}
	im.note(p.Name, "stood off the map at (%d, %d), and is now at the start", p.X, p.Y)
	return im.Game.Start.Cell
}

// experience keeps the better of the stored level and the stored XP, since Holm derives one from the other.
func (im *importer) experience(p playerdb.Player) int64 {
	skill, xp := im.Game.Skill(convert.Skill), int64(p.XP)
	if xp > skill.MaxXP {
		im.note(p.Name, "%d XP is above the limit, and is now %d", xp, skill.MaxXP)
		xp = skill.MaxXP
	}
	if int(p.Level) > skill.Level(xp) {
		level := min(int(p.Level), len(skill.Levels))
		xp = max(xp, skill.Levels[level-1])
		im.note(p.Name, "level %d is more than %d XP gives, and is now level %d with %d XP", p.Level, p.XP, level, xp)
	}
	return xp
}

func (im *importer) item(p playerdb.Player, stack playerdb.Stack) sim.Record {
	entry, known := im.IDs.Items.ByID(stack.Item)
	if !known {
		for entry.Name = fmt.Sprint("grpg_item_", stack.Item); im.Game.Proto(entry.Name) != nil; {
			entry.Name += "_"
		}
		im.note(p.Name, "has %d of the unknown item %d, kept out of play until the game defines [item.%s]", stack.Count, stack.Item, entry.Name)
	}
	im.items++
	return sim.Record{ID: itemBase | im.items, Proto: entry.Name, Count: int64(stack.Count)}
}
