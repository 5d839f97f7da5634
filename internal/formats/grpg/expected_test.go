package grpg

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/formats/picture"
	"github.com/holm-engine/holm/internal/need"
)

// The sample world is printed as the tables of EXPECTED.md, which must hold each one whole.
func TestSampleWorldMatchesExpected(t *testing.T) {
	dir := filepath.Join(need.Shared(t), "grpg")
	w, err := ReadWorld(filepath.Join(dir, "world"))
	if err != nil {
		t.Fatal(err)
	}
	tables := map[string]string{}
	row := func(table, format string, args ...any) { tables[table] += fmt.Sprintf("| "+format+" |\n", args...) }
	for _, x := range w.Textures {
		m, err := picture.DecodeJXL(x.Image)
		if err != nil {
			t.Fatal(err)
		}
		row("textures", "%d | `%q` | %d×%d | %d | `%08x`", x.ID, x.Name, m.Rect.Dx(), m.Rect.Dy(), len(x.Image), picture.CRC(m))
	}
	for _, x := range w.Tiles {
		row("tiles", "%d | `%q` | %d", x.ID, x.Name, x.Texture)
	}
	for _, x := range w.Objects {
		action := "absent"
		if x.Flags.Has(Interact) {
			action = fmt.Sprintf("`%q`", x.Action)
		}
		flags := strings.Join(append([]string{fmt.Sprint(x.Flags)}, x.Flags.Names()...), " ")
		row("objects", "%d | `%q` | %s | %s | %s", x.ID, x.Name, flags, strings.ReplaceAll(fmt.Sprint(x.Textures), " ", ", "), action)
	}
	for _, x := range w.NPCs {
		row("NPCs", "%d | `%q` | %d", x.ID, x.Name, x.Texture)
	}
	for _, x := range w.Items {
		row("items", "%d | `%q` | %d | %t", x.ID, x.Name, x.Texture, x.Stackable)
	}
	slices.SortFunc(w.Chunks, func(a, b *Chunk) int { return cmp.Compare(a.FileName(), b.FileName()) })
	for _, c := range w.Chunks {
		row("maps", "`%s` | (%d,%d) | %s | %s | %s", c.FileName(), c.X, c.Y, tally(c.Tiles), tally(c.Objects), blockedAndStateful(w, c))
	}
	expected := string(read(t, dir, "EXPECTED.md"))
	for _, name := range []string{"textures", "tiles", "objects", "NPCs", "items", "maps"} {
		if !strings.Contains(expected, "---|\n"+tables[name]+"\n") {
			t.Errorf("EXPECTED.md does not have these %s:\n%s", name, tables[name])
		}
	}
}

func tally(cells [ChunkCells]uint16) string {
	counts := map[uint16]int{}
	for _, id := range cells {
		counts[id]++
	}
	delete(counts, 0)
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d×%d", id, counts[id]))
	}
	return strings.Join(parts, ", ")
}

func blockedAndStateful(w *World, c *Chunk) string {
	blocked, stateful := 0, []string{}
	for i, id := range c.Objects {
		if id == 0 {
			continue
		}
		flags := w.Objects[slices.IndexFunc(w.Objects, func(o Object) bool { return o.ID == id })].Flags
		if !flags.Has(NoCollide) {
			blocked++
		}
		if x, y := c.Cell(i); flags.Has(State) {
			stateful = append(stateful, fmt.Sprintf("%d at (%d,%d)", id, x, y))
		}
	}
	return fmt.Sprintf("%d | %s", blocked, cmp.Or(strings.Join(stateful, ", "), "none"))
}
