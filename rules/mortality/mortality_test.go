//go:build !js

package mortality_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/guilds"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/mortality"
	"github.com/holm-engine/holm/rules/trade"
)

const (
	screen = "mortality.death"
	defs   = `
[stat.damage]
start = 1000
[item.ring]
wear = "hand"
kept_at_death = true
[item.coin]
stack = 100
`
	script = `
local hero = holm.creature("hero")
holm.command("die", function(a) holm.combat.kill(a, nil) end)
holm.command("hire", function(a)
  local npc = a:zone():spawn_person(hero, a:place():step("down"), { player = a:id() })
  npc:set_title("Hob")
  npc:give("coin", 7)
end)`
)

func start(t *testing.T, forgetful bool, more ...game.Pack) (w stage.World, ada, bob *holmtest.Player) {
	t.Helper()
	w = stage.New(t, "mortality", holmtest.Config{
		Packs: append(more, mortality.Pack), Forgetful: forgetful,
		Files: map[string]string{"defs/test.toml": defs, "scripts/test.lua": script},
	})
	ada, bob = w.Join("ada"), w.Join("bob")
	ada.Give("coin", 30)
	ada.Give("ring", 1)
	ada.UseItem("ring")
	bob.WalkTo(3, 2)
	return w, ada, bob
}

func TestABodyIsKilledLootedAndResurrected(t *testing.T) {
	w, ada, bob := start(t, false, bodies.Pack)
	ada.Leave()
	bob.Act("ada", "Attack")
	w.Run(5 * time.Second)
	w.Crash()
	bob.Click("remains")
	bob.Press("combat.loot", "Take all")
	bob.WantItems("coin", 30)
	bob.WantItems("ring", 1)

	w.Join("ada").WantPanel(screen, "You were slain by bob.")
	ada.Say("/respawn")
	ada.WantTold("Only another can bring you back.")
	ada.Leave()

	bob.Act("ada", "Resurrect")
	bob.WantTold("you need: 2 × Herb")
	bob.Give("herb", 3)
	bob.Act("ada", "Resurrect")
	w.Run(4 * time.Second)
	bob.WantItems("herb", 1)
	w.Restart()
	w.Join("ada").WantVar("owes", game.Text("bob"))
	if now, full := ada.Health(); now == 0 || now == full || len(ada.Panel(screen)) > 0 {
		t.Errorf("ada has %d of %d health, and sees %q", now, full, ada.Panel(screen))
	}
	ada.WantItems("ring", 0)
	ada.WalkTo(2, 5)
	ada.WantAt("field", 2, 5)
}

func TestOneWhoWalksOffRaisesNobody(t *testing.T) {
	w, ada, bob := start(t, true)
	ada.Say("/die")
	bob.Give("herb", 2)
	bob.Act("remains", "Resurrect")
	bob.WalkTo(6, 2)
	w.Run(3 * time.Second)
	bob.WantTold("ada stays dead. That is too far away.")
	bob.WantItems("herb", 2)
	ada.WantPanel(screen, "Make a new character")
}

func TestANewCharacterEndsTheOldForGood(t *testing.T) {
	w, ada, bob := start(t, false, bodies.Pack, guilds.Pack)
	w.Say(ada, "/guild found Larks")
	w.Say(ada, "/guild invite bob")
	w.Say(bob, "/guild accept")
	ada.Say("/die")
	// What comes to the dead ends with them, and the books must say so.
	ada.Give("herb", 5)
	ada.Press(screen, "Make a new character")
	ada.Press(screen, "Keep waiting")
	ada.Press(screen, "Make a new character")
	ada.Press(screen, "End ada for good")
	if w.Settle(); !ada.Retired() || bob.Sees("ada") {
		t.Fatal("ada has not gone")
	}
	bob.WantHeard("ada: Farewell.")
	bob.WantTold("ada has left the guild.")
	w.Crash()
	ada.Connect()
	if w.Settle(); bob.Sees("ada") {
		t.Fatal("ada was made anew")
	}
	w.Say(bob, "/guild invite ada")
	bob.WantTold("Nobody is called ada.")
	bob.Click("remains")
	bob.Press("combat.loot", "Take all")
	bob.WantItems("coin", 30)
}

func TestRetiringThatWasNotSavedDidNotHappen(t *testing.T) {
	w, ada, _ := start(t, false, bodies.Pack)
	ada.Say("/die")
	w.StallDisk(true)
	ada.Exec(game.Actor.Retire)
	w.Settle()
	if w.Crash(); ada.Retired() {
		t.Fatal("ada was told of what was not saved")
	}
	ada.WantPanel(screen, "Make a new character")
}

// order runs f on the person beside a player, and waits for its commands.
func order(w stage.World, p *holmtest.Player, f func(npc, master game.Actor) error) {
	w.T.Helper()
	p.Exec(func(a game.Actor) error {
		for _, thing := range a.Zone().Near(a.Place(), 8) {
			if npc, ok := thing.Actor(); ok && npc.IsPerson() && !npc.IsPlayer() {
				return f(npc, a)
			}
		}
		return game.Refuse("there is no such person")
	})
	w.Run(200 * time.Millisecond)
}

func TestAPersonLivesByThePlayersRules(t *testing.T) {
	w, ada, bob := start(t, false, trade.Pack)
	w.Say(ada, "/hire")
	w.Restart()
	order(w, ada, func(npc, master game.Actor) error {
		if owner, _ := npc.Owner(); owner != (game.Owner{Player: master.ID()}) {
			t.Errorf("its owner is %v", owner)
		}
		npc.Act(master.Entity, "trade.ask")
		return nil
	})
	ada.Press("trade.request", "Trade")
	order(w, ada, func(npc, _ game.Actor) error {
		if err := npc.Press("trade", "Offer Gold", ""); err == nil {
			t.Error("it pressed what its window does not show")
		}
		return npc.Press("trade", "Offer Coin", "")
	})
	order(w, ada, func(npc, _ game.Actor) error { return npc.Press("trade", "Accept", "") })
	ada.Press("trade", "Accept")
	ada.WantItems("coin", 37)

	// It picks up only what it can reach.
	near, far := w.Spawn("ring", 2, 3), w.Spawn("herb", 9, 9)
	order(w, ada, func(npc, _ game.Actor) error {
		for _, id := range []game.ID{near, far} {
			thing, _ := npc.Zone().Find(id)
			npc.Use(thing)
		}
		npc.Type("Mine.")
		return nil
	})
	bob.WantHeard("Hob: Mine.")
	bob.Act("Hob", "Attack")
	w.Run(5 * time.Second)
	bob.Click("remains")
	bob.Press("combat.loot", "Take all")
	bob.WantItems("ring", 1)
	bob.WantItems("herb", 0)

	bob.Give("herb", 2)
	bob.Act("Hob", "Resurrect")
	w.Run(4 * time.Second)
	bob.WantTold("You have resurrected Hob.")
	order(w, ada, func(npc, _ game.Actor) error { return npc.Retire() })
	if bob.WantHeard("Hob: Farewell."); bob.Sees("Hob") {
		t.Error("it has not gone")
	}
}

func TestItNeedsACorpse(t *testing.T) {
	w, _, _ := start(t, false)
	if problems := w.Reload(map[string]string{"defs/mortality.toml": "[item.herb]\n"}); !strings.Contains(problems, "set corpse") || strings.Contains(problems, ".go") {
		t.Errorf("the problems are %q", problems)
	}
}
