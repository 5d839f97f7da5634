package convert

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/grid"
)

// A Loss is one kind of thing that GRPG's formats cannot hold, and where the game has it.
type Loss struct {
	What  string
	Names []string
}

// losses lists each kind and each name once, in order of first mention.
type losses struct {
	list []Loss
	seen map[[2]string]bool
}

func (l *losses) add(what string, names ...string) {
	if l.seen == nil {
		l.seen = map[[2]string]bool{}
	}
	for _, name := range names {
		if l.seen[[2]string{what, name}] {
			continue
		}
		l.seen[[2]string{what, name}] = true
		i := slices.IndexFunc(l.list, func(loss Loss) bool { return loss.What == what })
		if i < 0 {
			i, l.list = len(l.list), append(l.list, Loss{What: what})
		}
		l.list[i].Names = append(l.list[i].Names, name)
	}
}

func (l *losses) when(lost bool, what, name string) {
	if lost {
		l.add(what, name)
	}
}

func (ex *exporter) noteTile(t *content.Tile) {
	look := ex.game.Catalog.Tiles[t.Index]
	ex.losses.when(len(look.Variants) > 1, "tile variants (the first is used)", t.Name)
	ex.losses.when(look.Edges != nil, "terrain edges", t.Name)
	ex.losses.when(t.Solid, `solid tiles (their cells get the invisible object "(blocked)")`, t.Name)
	ex.losses.when(t.Climb != 0, "stairs", t.Name)
}

func (ex *exporter) noteProto(p *content.Proto) {
	l := &ex.losses
	l.when(p.Description != "", "descriptions", p.Name)
	l.when(p.Figure != nil && !sameEveryWay(p.Figure), "figures that turn and walk", p.Name)
	l.when(p.Wear != "", "the slot where an item is worn", p.Name)
	l.when(p.Stack > 1 && p.Stack != math.MaxUint16, "stack limits (a stack holds 65535)", p.Name)
	action := p.States[0].Action
	l.when(p.Kind == catalog.Item && action != "" && p.Wear == "" || p.Kind == catalog.Creature && action != "" && action != "Talk",
		"the prompts of items and creatures", p.Name)
	l.when(p.Kind == catalog.Creature && (p.States[0].Solid || p.Wander > 0 || p.Health != 100), "creatures' blocking, wandering and health", p.Name)
	l.when(action != "" && (p.Reach != 1 || p.UseTime != 0 || p.Recoil != 0), "reach, use time and recoil", p.Name)
}

func sameEveryWay(f *catalog.Figure) bool {
	return !slices.ContainsFunc(slices.Concat(f.Stand[:], f.Walk[:]), func(s catalog.Sprite) bool {
		return !slices.Equal(s.Frames, f.Stand[grid.Down].Frames)
	})
}

func (ex *exporter) noteGame(folder fs.FS) {
	g, l := ex.game, &ex.losses
	for _, p := range g.Protos {
		ex.noteProto(p)
	}
	for _, m := range g.Maps {
		l.when(m != ex.zone, "other zones", m.Name)
	}
	var targets []string
	for _, to := range ex.zone.Portals {
		targets = append(targets, fmt.Sprintf("to %s %s", to.Zone, to.Cell))
	}
	slices.Sort(targets)
	l.add("portals", targets...)
	l.add("named places (new players start at (0, 0))", slices.Sorted(maps.Keys(ex.zone.Places))...)
	for _, p := range g.Looks {
		l.add("players' looks", p.Name)
	}
	for _, s := range g.Skills {
		l.add("skills", s.Name)
	}
	const settings = "settings in holm.toml"
	l.when(g.Moves != grid.Four, settings, "directions")
	l.when(g.BagSlots != ids.BagSlots, settings, "bag_slots")
	l.when(!slices.Equal(g.WornSlots, ids.WornSlots[:]), settings, "worn")
	l.add("the behaviour of packs and scripts", g.Packs...)
	_, err := fs.Stat(folder, "scripts")
	l.when(err == nil, "the behaviour of packs and scripts", "scripts/")

	chunks := ex.world.Chunks
	l.when(len(chunks) > 0 && (chunks[0].X != 0 || chunks[0].Y != 0), "a world without the cell (0, 0), which crashes GRPG's client", ex.zone.Name)
	l.add("objects whose ids do not run 1, 2, 3 in order, which GRPG's own server mistakes for others", firstOutOfOrder(ex.world.Objects)...)
}

func firstOutOfOrder(objects []grpg.Object) []string {
	for i, o := range objects {
		if int(o.ID) != i+1 {
			return []string{"from " + showable(o.Name) + " on"}
		}
	}
	return nil
}
