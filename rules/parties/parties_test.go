//go:build !js

package parties_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/parties"
)

const window, hud = "parties.party", "parties.hud"

func invite(w stage.World, host, guest *holmtest.Player, name string) {
	w.T.Helper()
	w.Say(host, "/party invite "+name)
	w.Press(guest, window, "Accept")
	guest.WantTold("You are now in the party.")
}

func start(t *testing.T, cfg holmtest.Config) (w stage.World, ada, bo, cy *holmtest.Player) {
	cfg.Packs = append([]game.Pack{parties.Pack}, cfg.Packs...)
	w = stage.New(t, "parties", cfg)
	ada, bo, cy = w.Join("Ada"), w.Join("Bo"), w.Join("Cy")
	w.Settle()
	return w, ada, bo, cy
}

func TestAPartyAcrossZones(t *testing.T) {
	w, ada, bo, cy := start(t, holmtest.Config{Forgetful: true})
	cy.Travel("cave:mouth")
	invite(w, ada, bo, "Bo")
	w.Say(bo, "/party invite Cy")
	bo.WantTold("Your rank does not allow that.")
	invite(w, ada, cy, "Cy")
	w.Crash()
	w.Say(cy, "/p hello up there")
	bo.WantHeard("Cy: hello up there")
	w.Say(ada, "/muster")
	ada.WantTold("1 near of 3")
	ada.WantPanel(hud, "Cy (elsewhere)")

	w.Join("Di")
	w.Say(ada, "/party invite Di")
	ada.WantTold("The party is full.")
	w.Say(ada, "/party kick cy")
	cy.WantTold("Ada has removed you")
	w.Say(ada, "/party leave")
	bo.WantTold("The party has broken up.")
	if n := w.SharedCount(); n != 4 || len(bo.Panel(hud)) > 0 {
		t.Errorf("%d shared entities and the HUD %q are left; want the four players' entries and no HUD", n, bo.Panel(hud))
	}
}

func TestInvitations(t *testing.T) {
	w, ada, bo, cy := start(t, holmtest.Config{})
	w.Say(ada, "/party invite Zed")
	ada.WantTold("Nobody is called Zed.")
	w.Say(bo, "/ignore Ada")
	w.Say(ada, "/party invite Bo")
	ada.WantTold("not listening")
	if n := w.SharedCount(); n != 3 {
		t.Errorf("invitations that reached nobody left %d shared entities, not 3", n)
	}
	w.Say(bo, "/unignore Ada")
	ada.Act("Bo", "Invite to party")
	w.Settle()
	w.Press(bo, window, "Decline")
	ada.WantTold("Bo declined")
	ada.WantTold("broken up")

	w.Say(ada, "/party invite Bo")
	w.Say(cy, "/party invite Bo")
	bo.Say("/party accept")
	w.Say(bo, "/party accept")
	bo.WantTold("already in a party")
	bo.WantPanel(hud, "Cy")
	w.Run(185 * time.Second)
	ada.WantTold("broken up")
}

func TestTheLeadPassesFromOneWhoNeverCameBack(t *testing.T) {
	w, ada, bo, _ := start(t, holmtest.Config{})
	invite(w, ada, bo, "Bo")
	ada.Disconnect()
	w.Crash()
	w.Run(210 * time.Second)
	bo.WantTold("Bo now leads the party.")
	bo.WantPanel(hud, "Ada (away)")
	w.Say(bo, "/party kick Ada")
	w.Join("Ada")
	w.Settle()
	ada.WantTold("Bo has removed you")
}

func TestMembersShareKillsAndSpareEachOther(t *testing.T) {
	var fights *combat.Rules
	w, ada, bo, cy := start(t, holmtest.Config{
		Packs: []game.Pack{combat.Pack},
		Files: map[string]string{"defs/fight.toml": "[combat]\npvp = true\n[creature.rat]\n"},
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) {
			fights = combat.From(r)
			fights.OnCredit(func(a, _ game.Actor) error { a.SetVar("credit", game.Bool(true)); return nil })
		}}},
	})
	invite(w, ada, bo, "Bo")
	find := func(a game.Actor, id game.ID) game.Actor { e, _ := a.Zone().Find(id); return game.Actor{Entity: e} }
	ada.Exec(func(a game.Actor) error {
		if fights.MayAttack(a, find(a, bo.ID())) || !fights.MayAttack(a, find(a, cy.ID())) {
			t.Error("Ada should be able to attack Cy, and not Bo")
		}
		return nil
	})
	invite(w, ada, cy, "Cy")
	cy.WalkTo(20, 2)
	rat := w.Spawn("rat", 3, 3)
	ada.Exec(func(a game.Actor) error { return fights.Kill(find(a, rat), a) })
	bo.WantVar("credit", game.Bool(true))
	cy.WantVar("credit", game.Value{})
}
