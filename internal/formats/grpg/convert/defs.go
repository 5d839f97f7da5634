package convert

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
)

// The definitions are printed, not marshalled, so that they read like an author's own.

func settings(gameTitle string) []byte {
	return fmt.Appendf(nil, `title = %s
packs = ["grpg"]
directions = 4
start = "%s:start"

[player]
looks = ["%s"]
bag_slots = %d
worn = ["%s"]
`, quote(gameTitle), Zone, Look, ids.BagSlots, strings.Join(ids.WornSlots[:], `", "`))
}

func playerDefs() []byte {
	b := fmt.Appendf(nil, "%s\n[skill.%s]\ntitle = \"Foraging\"\nmax_xp = %d\nlevels = [\n", figureDefs, Skill, maxXP)
	for line := range slices.Chunk(levels(), 10) {
		b = append(b, ' ')
		for _, xp := range line {
			b = fmt.Appendf(b, " %d,", xp)
		}
		b = append(b, '\n')
	}
	return append(b, "]\n"...)
}

type defs struct {
	bytes.Buffer
	textures *ids.List
}

func (d *defs) line(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *defs) open(kind string, e ids.Entry) {
	if d.Len() > 0 {
		d.line("")
	}
	d.line("[%s.%s]", kind, e.Name)
	if kind != "tile" {
		d.line("title = %s", quote(title(e.Original, e.Name)))
	}
}

func (d *defs) sprite(texture uint16) string {
	e, _ := d.textures.ByID(texture)
	return "sprite = " + quote(artPath(e.Name))
}

func (im *importer) tileDefs() []byte {
	d := defs{textures: &im.table.Textures}
	for i, t := range im.world.Tiles {
		d.open("tile", im.table.Tiles.All()[i])
		d.line("%s", d.sprite(t.Texture))
	}
	return d.Bytes()
}

func (im *importer) objectDefs() []byte {
	d := defs{textures: &im.table.Textures}
	for i, o := range im.world.Objects {
		d.open("object", im.table.Objects.All()[i])
		d.line("solid = %t", !o.Flags.Has(grpg.NoCollide))
		if o.Flags.Has(grpg.NoCollide) {
			// GRPG draws whoever stands on an object over it.
			d.line("flat = true")
		}
		if action := showable(o.Action); action != "" {
			d.line("action = %s", quote(action))
		}
		d.line(`recoil = "0s"`)
		if !o.Flags.Has(grpg.State) {
			d.line("%s", d.sprite(o.Textures[0]))
			continue
		}
		d.line("states = [")
		for state, texture := range o.Textures {
			d.line(`  { name = "%d", %s },`, state, d.sprite(texture))
		}
		d.line("]")
	}
	return d.Bytes()
}

func (im *importer) npcDefs() []byte {
	d := defs{textures: &im.table.Textures}
	for i, n := range im.world.NPCs {
		d.open("creature", im.table.NPCs.All()[i])
		d.line("%s", d.sprite(n.Texture))
		d.line("solid = false\naction = \"Talk\"\nrecoil = \"0s\"\npace = \"600ms\"")
	}
	return d.Bytes()
}

func (im *importer) itemDefs() []byte {
	d := defs{textures: &im.table.Textures}
	for i, it := range im.world.Items {
		d.open("item", im.table.Items.All()[i])
		d.line("%s", d.sprite(it.Texture))
		if it.Stackable {
			d.line("stack = %d", math.MaxUint16)
		}
		if slot := wearOf(it.Head); slot != "" {
			d.line("wear = %s", quote(slot))
		}
	}
	return d.Bytes()
}
