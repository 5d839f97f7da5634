//go:build !js

package sim_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/wire"
)

func TestWhatIsRenamedCarriesOver(t *testing.T) {
	w := start(t, bushes)
	ada := w.join("ada")
	w.give(ada, "helm", 2)
	w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "helm")}), ada.Use("bush"))

	w.Packs = []game.Pack{{Name: "test", Register: func(r *game.Registry) {
		r.Timer("regrow", func(bush game.Entity, _ game.Args) error { bush.SetState("ripe"); return nil })
	}}}
	w.Game = load(t,
		"[item.helm]", "[item.crown]\nwas = ['casque', 'helm']", "[item.berry]", "[item.plum]\nwas = ['berry']",
		"[object.bush]", "[object.tree]\nwas = ['bush']", `is = "bush"`, `is = "tree"`,
		"[creature.hero]", "[creature.page]\n[creature.knight]\nwas = ['hero']", "['hero']", "['page', 'knight']",
		"[skill.foraging]", "[skill.picking]\nwas = ['foraging']")
	w.ok(w.Restart())
	want(t, "her crowns and plums", [2]int{int(ada.Count("crown")), int(ada.Count("plum"))}, [2]int{1, 1})
	want(t, "the crown on the ground", value(ada, "crown"), 1)
	want(t, "the state of the tree", value(ada, "tree"), 1)
	w.ok(ada.Do(func(a game.Actor) error {
		want(t, "her look", a.Proto().Name(), "knight")
		want(t, "what an old name finds", lookup(a.Zone(), "helm").Name(), "crown")
		return nil
	}))
	found, err := w.Store().FindCharacter(t.Context(), 1)
	w.ok(err, w.Run(7*time.Second))
	want(t, "her skill", found.Record.Skills[0].Name, "picking")
	want(t, "the state of the tree once its timer is due", value(ada, "tree"), 0)
}
