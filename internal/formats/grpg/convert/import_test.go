package convert

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/picture"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func head(id uint16, name string) grpg.Head { return grpg.Head{ID: id, Name: name} }

func sampleWorld(t *testing.T) *grpg.World {
	return must(grpg.ReadWorld(filepath.Join(need.Shared(t), "grpg", "world")))
}

// smallWorld has one tile, with id 0, on one chunk.
func smallWorld() *grpg.World {
	dot := must(picture.EncodeJXL(&image.NRGBA{Pix: []byte{9, 8, 7, 0, 1, 2, 3, 4}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}))
	return &grpg.World{
		TexturesPath: "textures.grpgtex",
		Textures:     []grpg.Texture{{Head: head(1, "dot"), Image: dot}},
		Tiles:        []grpg.Tile{{Head: head(0, "moss"), Texture: 1}},
		Chunks:       []*grpg.Chunk{{}},
	}
}

func imported(t *testing.T, w *grpg.World) *Imported {
	t.Helper()
	im, err := Import(t.Context(), w, filepath.Join(t.TempDir(), "my game"), ImportOptions{Title: `a "quoted\ title`})
	if err != nil {
		t.Fatal(err)
	}
	return im
}

func TestSampleCellsMatchExpected(t *testing.T) {
	im := imported(t, sampleWorld(t))
	expected := must(os.ReadFile(filepath.Join(need.Shared(t), "grpg", "EXPECTED.md")))
	rows := regexp.MustCompile(`(?m)^\| \((\d+),(\d+)\) \| (.*) \|$`).FindAllStringSubmatch(string(expected), -1)
	if len(rows) == 0 {
		t.Fatal("EXPECTED.md lists no cell")
	}
	for _, row := range rows {
		at := grid.Cell{X: int32(must(strconv.Atoi(row[1]))), Y: int32(must(strconv.Atoi(row[2])))}
		chunk := im.Game.Map(Zone).Chunks[at.Chunk()]
		tile := im.Game.Tiles[chunk.Layers[0][at.Index()].Index()]
		tileEntry, _ := im.IDs.Tiles.ByName(tile.Name)
		object, blocked := uint16(0), tile.Solid
		for _, p := range chunk.Placements {
			if e, ok := im.IDs.Objects.ByName(p.Proto.Name); ok && p.Cell == at {
				object, blocked = e.ID, blocked || blocks(p)
			}
		}
		if got := fmt.Sprintf("%d | %d | %s", tileEntry.ID, object, map[bool]string{true: "yes", false: "no"}[blocked]); got != row[3] {
			t.Errorf("%s is %s, want %s", at, got, row[3])
		}
	}
}

func TestSampleStockContent(t *testing.T) {
	g := imported(t, sampleWorld(t)).Game
	if guide := g.Map(Zone).Named["guide"]; guide == nil || guide.Cell != (grid.Cell{X: 3, Y: 1}) || blocks(guide) {
		t.Errorf("the guide is %+v", guide)
	}
	if g.Proto("berry_bush").State("1") != 1 || g.Proto("berries").Stack != 65535 || g.Proto("bronze_ring").Wear != "ring" || g.Proto("bronze_dagger").Wear != "weapon" {
		t.Error("the bush, berries, ring or dagger is not as GRPG ships it")
	}
	spec := must(os.ReadFile(filepath.Join(need.Shared(t), "grpg", "SPEC.md")))
	level, skill := 0, g.Skill(Skill)
	for _, line := range regexp.MustCompile(`(?m)^level +\d+:(.*)$`).FindAllSubmatch(spec, -1) {
		for figure := range strings.FieldsSeq(string(line[1])) {
			level++
			if xp := must(strconv.ParseInt(figure, 10, 64)); skill.Level(xp) != max(level-1, 1) || skill.Level(xp+1) != level {
				t.Errorf("level %d does not begin just above %d", level, xp)
			}
		}
	}
	if level != 74 || skill.Level(skill.MaxXP) != 75 {
		t.Errorf("checked %d levels, and the top is %d", level, skill.Level(skill.MaxXP))
	}
}

func TestStockContentNeedsBothIDAndName(t *testing.T) {
	w := smallWorld()
	w.Objects = []grpg.Object{{Head: head(2, "berry_bush"), Flags: grpg.State, Textures: []uint16{1, 1}}}
	w.NPCs = []grpg.NPC{{Head: head(1, "Smith"), Texture: 1}, {Head: head(2, "Guide"), Texture: 1}}
	w.Items = []grpg.Item{{Head: head(2, "Berries"), Texture: 1}, {Head: head(9, "Bronze helm"), Texture: 1}}
	im := imported(t, w)
	for _, p := range im.Game.Protos {
		if p.Wear != "" || slices.Contains([]string{stockBush, stockBerries, stockGuide}, p.Name) {
			t.Errorf("%s was taken for stock content", p.Name)
		}
	}
	if len(im.Stock)+len(im.Game.Map(Zone).Named) > 0 || !slices.Equal(im.Game.Packs, []string{"grpg"}) {
		t.Errorf("stock %v, packs %v", im.Stock, im.Game.Packs)
	}
}

func TestTheStartIsTheNearestOpenCell(t *testing.T) {
	w := smallWorld()
	w.Objects = []grpg.Object{{Head: head(1, "rock"), Textures: []uint16{1}}}
	w.Chunks = []*grpg.Chunk{{X: 900}, {X: 2, Y: 3, Objects: [grpg.ChunkCells]uint16{1, 1}}}
	if got := imported(t, w).Game.Start.Cell; got != (grid.Cell{X: 32, Y: 49}) {
		t.Errorf("the start is %s", got)
	}
}

func TestAFailedImportLeavesNothing(t *testing.T) {
	damaged := smallWorld()
	damaged.Textures[0].Offset = 12
	damaged.Textures[0].Image = damaged.Textures[0].Image[:12]
	for want, w := range map[string]*grpg.World{
		`textures.grpgtex: offset 12: texture 1 ("dot"): the JPEG XL image is damaged`: damaged,
		"no room": smallWorld(),
	} {
		root := t.TempDir()
		_, err := Import(t.Context(), w, filepath.Join(root, "game"), ImportOptions{Finish: func(*Imported) error { return errors.New("no room") }})
		if left := must(os.ReadDir(root)); err == nil || err.Error() != want || len(left) > 0 {
			t.Errorf("got %v and left %v; want %s", err, left, want)
		}
	}
}
