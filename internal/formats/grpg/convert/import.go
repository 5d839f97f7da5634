// Package convert turns a GRPG folder into a game folder, and a game into GRPG's files.
//
// Neither direction changes its source or leaves part of its output. Importing and
// then exporting gives the same maps, records and pixels.
package convert

import (
	"context"
	"fmt"
	"os"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/formats/picture"
)

// Imported is a game that an import has written and loaded.
type Imported struct {
	// Dir is where its files are now.
	Dir  string
	Game *content.Game
	IDs  *ids.Table
	// Stock names GRPG's stock content that was recognised.
	Stock []string
}

// ImportOptions adjust an import.
type ImportOptions struct {
	// Title is the game's.
	Title    string
	Progress picture.Progress
	// Finish, if set, may add files to the game while it is still in a scratch
	// folder. It must close them. If it fails, so does the import.
	Finish func(*Imported) error
}

// Import writes world as the game folder dir, which must be absent or empty.
func Import(ctx context.Context, world *grpg.World, dir string, opts ImportOptions) (*Imported, error) {
	var out *Imported
	err := disk.WriteDir(dir, func(scratch string) error {
		im := newImporter(world)
		if err := im.writeArt(ctx, scratch, opts.Progress); err != nil {
			return err
		}
		if err := im.writeText(scratch, title(opts.Title, Zone)); err != nil {
			return err
		}
		game, err := content.Load(os.DirFS(scratch))
		if err != nil {
			return fmt.Errorf("the world does not fit in a game folder, so nothing was imported:\n%w", err)
		}
		table, err := ids.Load(os.DirFS(scratch), game)
		if err != nil {
			return err
		}
		out = &Imported{Dir: scratch, Game: game, IDs: table, Stock: im.stock}
		if opts.Finish != nil {
			if err := opts.Finish(out); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	out.Dir = dir
	return out, nil
}

// An importer is a world whose records have been given Holm's names.
type importer struct {
	world *grpg.World
	table ids.Table
	stock []string
}

func newImporter(w *grpg.World) *importer {
	im := &importer{world: w}
	files := namespace{Look: true}
	for _, t := range w.Textures {
		im.table.Textures.Add(entry(files.claim("texture", t.Head), t.Head))
	}

	names := namespace{Look: true, stockBush: true, stockBerries: true, stockGuide: true}
	name := func(kind string, h grpg.Head, stock string, fits bool) string {
		if fits && isStock(h, stock) {
			im.stock = append(im.stock, stock)
			return stock
		}
		return names.claim(kind, h)
	}
	for _, t := range w.Tiles {
		im.table.Tiles.Add(entry(names.claim("tile", t.Head), t.Head, t.Texture))
	}
	for _, o := range w.Objects {
		// The stock bush needs its two states, ripe and bare.
		e := entry(name("object", o.Head, stockBush, len(o.Textures) > 1), o.Head, o.Textures...)
		e.Flags = o.Flags
		if showable(o.Action) != o.Action {
			e.Action = o.Action
		}
		im.table.Objects.Add(e)
	}
	for _, n := range w.NPCs {
		im.table.NPCs.Add(entry(name("npc", n.Head, stockGuide, true), n.Head, n.Texture))
	}
	for _, it := range w.Items {
		e := entry(name("item", it.Head, stockBerries, true), it.Head, it.Texture)
		if wearOf(it.Head) != "" {
			im.stock = append(im.stock, e.Name)
		}
		im.table.Items.Add(e)
	}
	return im
}

func entry(name string, h grpg.Head, textures ...uint16) ids.Entry {
	return ids.Entry{Name: name, ID: h.ID, Original: h.Name, Textures: textures}
}

func artPath(name string) string { return "art/" + name + ".png" }

func (im *importer) writeArt(ctx context.Context, dir string, progress picture.Progress) error {
	figure, err := picture.EncodePNG(figureSheet())
	if err != nil {
		return err
	}
	if err := disk.Put(dir, artPath(Look), figure); err != nil {
		return err
	}
	return picture.Each(ctx, len(im.world.Textures), progress, func(i int) error {
		t := im.world.Textures[i]
		pixels, err := picture.DecodeJXL(t.Image)
		if err != nil {
			return fmt.Errorf("%s: %w", im.world.TexturesPath, t.Errorf("texture", "%w", err))
		}
		png, err := picture.EncodePNG(pixels)
		if err != nil {
			return err
		}
		return disk.Put(dir, artPath(im.table.Textures.All()[i].Name), png)
	})
}

func (im *importer) writeText(dir, gameTitle string) error {
	table, err := im.table.Encode()
	if err != nil {
		return err
	}
	worldMap, err := im.worldMap(gameTitle)
	if err != nil {
		return err
	}
	for name, data := range map[string][]byte{
		".gitignore":             []byte("saves/\n"),
		"holm.toml":              settings(gameTitle),
		ids.File:                 table,
		"defs/player.toml":       playerDefs(),
		"defs/tiles.toml":        im.tileDefs(),
		"defs/objects.toml":      im.objectDefs(),
		"defs/npcs.toml":         im.npcDefs(),
		"defs/items.toml":        im.itemDefs(),
		"maps/" + Zone + ".toml": worldMap,
	} {
		if err := disk.Put(dir, name, data); err != nil {
			return err
		}
	}
	return nil
}
