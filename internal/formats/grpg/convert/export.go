package convert

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/formats/picture"
	"github.com/holm-engine/holm/internal/grid"
)

// ExportOptions adjust an export.
type ExportOptions struct {
	// Zone is the one map that GRPG gets. The default is where players start.
	Zone     string
	Progress picture.Progress
}

// Exported is what an export wrote, and what it could not.
type Exported struct {
	World *grpg.World
	Lost  []Loss
}

// Export writes a game, which was loaded from folder, as the GRPG folder out. That must be absent or empty.
func Export(ctx context.Context, game *content.Game, folder fs.FS, out string, opts ExportOptions) (*Exported, error) {
	zone := game.Map(cmp.Or(opts.Zone, game.Start.Zone))
	if zone == nil {
		var names []string
		for _, m := range game.Maps {
			names = append(names, m.Name)
		}
		return nil, fmt.Errorf("no zone is named %q; the zones are %s", opts.Zone, strings.Join(names, ", "))
	}
	if zone.System != nil {
		return nil, fmt.Errorf("%s is a star system, and GRPG has only maps; choose one with --zone", zone.Name)
	}
	table, err := ids.Load(folder, game)
	if err != nil {
		return nil, err
	}
	ex := &exporter{game: game, zone: zone, table: table, world: &grpg.World{}}
	err = disk.WriteDir(out, func(scratch string) error {
		if ex.art, err = newStudio(game, zone, &table.Textures, &ex.losses); err != nil {
			return err
		}
		if err := ex.art.restore(folder); err != nil {
			return err
		}
		ex.records()
		ex.chunks()
		ex.noteGame(folder)
		if err := cmp.Or(ex.err, ex.art.err); err != nil {
			return err
		}
		if ex.world.Textures, err = ex.art.encode(ctx, opts.Progress); err != nil {
			return err
		}
		return ex.world.Write(scratch)
	})
	if err != nil {
		return nil, err
	}
	return &Exported{World: ex.world, Lost: ex.losses.list}, nil
}

// An exporter fills a world. It keeps its first error.
type exporter struct {
	game   *content.Game
	zone   *content.Map
	table  *ids.Table
	art    *studio
	world  *grpg.World
	losses losses
	err    error

	// stacks has the tile that stands for each pile of layers, and blocker the object that stands for solid ground.
	stacks  map[string]uint16
	blocker uint16
}

func (ex *exporter) fresh(list *ids.List, name string) grpg.Head {
	id, err := list.Fresh(name)
	ex.err = cmp.Or(ex.err, err)
	return grpg.Head{ID: id, Name: name}
}

func (ex *exporter) records() {
	w := ex.world
	for _, e := range ex.table.Tiles.All() {
		tile := ex.game.Tile(e.Name)
		ex.noteTile(tile)
		w.Tiles = append(w.Tiles, grpg.Tile{Head: grpg.Head{ID: e.ID, Name: e.Original}, Texture: ex.art.texture(e, 0, ex.art.tile(tile.Index))})
	}
	for _, e := range ex.table.Objects.All() {
		w.Objects = append(w.Objects, ex.object(e, ex.game.Proto(e.Name)))
	}
	for _, e := range ex.table.NPCs.All() {
		p := ex.game.Proto(e.Name)
		sprite := p.States[0].Sprite
		if p.Figure != nil {
			sprite = p.Figure.Stand[grid.Down]
		}
		w.NPCs = append(w.NPCs, grpg.NPC{Head: shownHead(e, p), Texture: ex.texture(e, 0, sprite)})
	}
	for _, e := range ex.table.Items.All() {
		p := ex.game.Proto(e.Name)
		w.Items = append(w.Items, grpg.Item{Head: shownHead(e, p), Texture: ex.texture(e, 0, p.States[0].Sprite), Stackable: p.Stack > 1})
	}
}

func (ex *exporter) texture(e ids.Entry, state int, s catalog.Sprite) uint16 {
	return ex.art.texture(e, state, ex.art.sprite(e.Name, s))
}

// shownHead is for records whose name players see. It follows the title, once an author has changed that.
func shownHead(e ids.Entry, p *content.Proto) grpg.Head {
	if e.Fresh || p.Title != title(e.Original, e.Name) {
		return grpg.Head{ID: e.ID, Name: p.Title}
	}
	return grpg.Head{ID: e.ID, Name: e.Original}
}

func (ex *exporter) object(e ids.Entry, p *content.Proto) grpg.Object {
	o := grpg.Object{Head: grpg.Head{ID: e.ID, Name: e.Original}, Flags: e.Flags}
	for i, s := range p.States {
		o.Textures = append(o.Textures, ex.texture(e, i, s.Sprite))
		o.Action = cmp.Or(o.Action, s.Action)
	}
	ex.losses.when(slices.ContainsFunc(p.States, func(s catalog.State) bool { return s.Action != o.Action }),
		"a prompt for each state (the first is used)", p.Name)
	ex.losses.when(slices.ContainsFunc(p.States, func(s catalog.State) bool { return s.Solid != p.States[0].Solid }),
		"blocking that changes with the state (the first state's is used)", p.Name)
	ex.losses.when(p.Title != title(e.Original, e.Name), "objects' titles", p.Name)
	if e.Action != "" && showable(e.Action) == o.Action {
		o.Action = e.Action
	}
	return o
}
