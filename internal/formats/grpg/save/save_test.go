//go:build !js

package save

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The sample's own players are checked through the classic port, against GRPG's transcripts.
func TestOddPlayersAreKeptAndExplained(t *testing.T) {
	world := must(grpg.ReadWorld(filepath.Join(need.Shared(t), "grpg", "world")))
	game := must(convert.Import(t.Context(), world, filepath.Join(t.TempDir(), "g"), convert.ImportOptions{}))
	path := filepath.Join(t.TempDir(), "world.db")
	notes := must(Import(t.Context(), game, &playerdb.Save{Operators: []string{"ada", "absent"}, Players: []playerdb.Player{
		{ID: 1, Name: "ada", X: 1 << 32, Level: 3, XP: 5, Health: 200},
		{ID: 2, Name: "Ada", X: 4, Y: 5, Level: 1, Health: 40, Bag: [playerdb.BagSlots]playerdb.Stack{7: {Item: 99, Count: 2}}},
		{ID: 3, Name: "", Level: 1, Health: 100},
	}}, path))
	for _, want := range []string{`"ada": stood off the map`, "health 200", "now level 3 with 1194 XP", "[item.grpg_item_99]", `is now "p3"`, `"absent": this operator`} {
		if all := strings.Join(notes, "\n"); !strings.Contains(all, want) {
			t.Errorf("no %q in:\n%s", want, all)
		}
	}

	d := must(db.Open(t.Context(), path))
	defer d.Close()
	var characters string
	if err := d.Read.QueryRow(`SELECT group_concat(name || ':' || operator ORDER BY id) FROM characters`).Scan(&characters); err != nil || characters != "ada:1,Ada:0,p3:0,absent:1" {
		t.Errorf("the characters are %s (%v)", characters, err)
	}
	r := must(store.New(d).FindCharacter(t.Context(), 2)).Record
	if r.Cell != (sim.Spot{4, 5, 0}) || r.Hurt != 60 || len(r.Holds) != 1 || r.Holds[0].Slot != 7 || r.Holds[0].Count != 2 {
		t.Errorf("Ada is %+v", r)
	}
}
