//go:build !js

package combat_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

const moreStats = `[stat]
haste = {}
shots = {}
accuracy = {}
evasion = {}
critical = {}
regen = {}
shield = {}
shield_regen = {}
`

func (w *arena) hit(victim game.ID, amount int64) {
	w.ada.Exec(func(a game.Actor) error {
		return w.c.Damage(combat.Hit{Attacker: a, Victim: actor(a.Zone(), victim), Amount: amount})
	})
}

func TestWhatChangesFourSecondsOfBlows(t *testing.T) {
	for _, c := range []struct{ name, sword, dummy, script, floats string }{
		{name: "nothing", floats: "10 10 10"},
		{name: "haste", sword: ", haste = 100", floats: "10 10 10 10 10 10"},
		{name: "shots", sword: ", shots = 2", floats: "10 10 10 10 10 10"},
		{name: "criticals", sword: ", critical = 100", floats: "20! 20! 20!"},
		{name: "evasion", dummy: "stats = { evasion = 100 }", floats: "Miss Miss Miss"},
		{name: "accuracy", sword: ", accuracy = 100", dummy: "stats = { evasion = 100 }", floats: "10 10 10"},
		{name: "invulnerability", dummy: "invulnerable = true", floats: "Immune Immune Immune"},
		{name: "a kind", sword: " }\ndamage_kind = \"fire\"\n#", dummy: `immune = ["fire"]`, floats: "Immune Immune Immune"},
		{name: "on_attack", script: `holm.combat.on_attack(function(a) a.least, a.most, a.cooldown = 7, 7, 3 end)`, floats: "7 7"},
		{name: "on_deal", script: `holm.combat.on_deal(function(hit) hit.amount = hit.amount * 3 end)`, dummy: "stats = { armour = 20 }", floats: "15 15 15"},
		{name: "protect", script: `holm.combat.protect(function(_, victim) return victim:health() < 100 end)`, floats: "10"},
		{name: "hold", script: `holm.combat.on_hit(function(hit) holm.combat.hold(hit.attacker, 3) end)`, floats: "10 10"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := start(t, "", "")
			want(t, "problems", w.Reload(map[string]string{"scripts/a.lua": "\n" + c.script, "defs/more.toml": moreStats + fmt.Sprintf(
				"[damage.fire]\n[item.sword]\nwear = \"hand\"\nweapon = true\nstats = { damage = 10%s }\n[creature.dummy]\nside = \"wood\"\n%s", c.sword, c.dummy)}), "")
			w.Spawn("dummy", 3, 2)
			w.wear("sword")
			w.ada.Click("dummy")
			w.Run(4100 * time.Millisecond)
			want(t, "what floated", strings.Join(w.ada.Floats(), " "), c.floats)
		})
	}
}

func TestRegainingInAFightAndAtRest(t *testing.T) {
	w := start(t, "calm_time = \"5s\"\nrest_regen = 10", "[stat.regen]\n[stat.shield]\n[stat.shield_regen]\n[creature.troll]\nstats = { regen = 3, shield = 20, shield_regen = 1 }")
	troll := w.Spawn("troll", 3, 2)
	left := func() (text string) {
		w.Exec("field", func(z game.Zone) error {
			health, _ := actor(z, troll).Health()
			shield, _ := w.c.Shield(actor(z, troll))
			text = fmt.Sprint(health, shield)
			return nil
		})
		return text
	}
	w.hit(troll, 70)
	w.Run(4200 * time.Millisecond)
	want(t, "health and shield after two turns in a fight", left(), "56 2")
	w.Run(2 * time.Second)
	want(t, "after one more at rest", left(), "69 5")
}

func TestNobodyIsHarmedInASafeZone(t *testing.T) {
	w := start(t, `safe_zones = ["field"]`, "")
	wolf := w.Spawn("wolf", 3, 2)
	w.hit(wolf, 5)
	w.ada.Exec(func(a game.Actor) error { return w.c.Damage(combat.Hit{Victim: a, Amount: 5}) })
	want(t, "their health", fmt.Sprint(w.health(w.ada.ID()), w.health(wolf)), "100 20")
}

func TestCorpsesAreFreeToLootUntilTheyDecay(t *testing.T) {
	w := start(t, "free_loot = true\ncorpse_time = \"8s\"", "[object.ashes]\nsolid = false\n[creature.imp]\ncorpse = \"ashes\"\nloot = \"wolf\"\nrespawn = \"0s\"")
	bob := w.Join("bob")
	w.hit(w.Spawn("wolf", 3, 2), 100)
	w.hit(w.Spawn("imp", 2, 3), 100)
	bob.Click("ashes")
	bob.Press("combat.loot", "Take all")
	bob.WantItems("pelt", 1)
	w.Run(7 * time.Second)
	want(t, "the wolf's corpse is still seen", bob.Sees("remains"), true)
	w.Run(30 * time.Second)
	want(t, "the corpse, the wolf and the imp are seen", fmt.Sprint(bob.Sees("remains"), bob.Sees("wolf"), bob.Sees("imp")), "false true false")
}

func TestRewardsThatWaitAreLostWithTheBag(t *testing.T) {
	for _, pelts := range []int64{30, 2000} {
		w := start(t, `lose = "bag"`, "")
		for given := int64(0); given < pelts; given += min(pelts, 50) {
			w.ada.Exec(func(a game.Actor) error {
				pelt, _ := a.Zone().Lookup("pelt")
				return a.Award(pelt, min(pelts, 50))
			})
		}
		w.ada.Exec(func(a game.Actor) error { return w.c.Kill(a, game.Actor{}) })
		w.Run(time.Second)
		w.ada.WantPanel("combat.death", "lie where you fell")
		w.ada.Exec(func(a game.Actor) error {
			var lost int64
			for _, e := range a.Zone().Near(a.Place(), 0) {
				if e.Proto().Name() == "remains" {
					lost = goodstest.Count(e, "pelt")
				}
			}
			want(t, "pelts in the corpse", lost, min(pelts, 256))
			want(t, "pelts kept", goodstest.Count(a.Entity, "pelt"), pelts-lost)
			return nil
		})
	}
}

// The player attacks, casts and changes weapons, over and over.
func TestSendingFasterOuthitsNobody(t *testing.T) {
	const defs = `
[combat]
hit_chance = 100
critical_chance = 0
spread = 0
rest_regen = 0
[stat.damage]
per_weapon = true
start = 1
[item.stick]
wear = "hand"
weapon = true
stats = { damage = 1 }
[spell.zap]
known = true
target = "enemy"
damage = 1000
[creature.dummy]
side = "wood"
health = 1000000`
	play := func(perHundredTicks int) (blows, spells int64) {
		w := goodstest.Raw(t, defs, []string{"spells"})
		ada := w.Player("ada")
		goodstest.Must(t, ada.Join(), ada.Do(goodstest.Make("stick", 1)), ada.Do(goodstest.Make("dummy", 0)))
		goodstest.Must(t, flood(w, ada, perHundredTicks), ada.Do(func(a game.Actor) error {
			for _, e := range a.Zone().Near(a.Place(), 1) {
				if dummy, ok := e.Actor(); ok && !dummy.IsPlayer() {
					now, full := dummy.Health()
					blows, spells = (full-now)%1000, (full-now)/1000
				}
			}
			return nil
		}))
		return blows, spells
	}
	// 600 ticks are 36 s: a blow each 1.5 s, and a spell each second.
	for _, rate := range []int{100, 110, 2000} {
		if blows, spells := play(rate); blows < 20 || blows > 25 || spells < 20 || spells > 37 {
			t.Errorf("at %d commands in 100 ticks there were %d blows and %d spells", rate, blows, spells)
		}
	}
}

func flood(w *scenario.World, p *scenario.Player, perHundredTicks int) (err error) {
	dummy, _ := p.Nearest("dummy")
	zap, _ := goodstest.Click(p, "spells.hotbar", "Zap")
	tries := []wire.Command{wire.Act{Target: dummy.Ref}, zap, wire.UseItem{Item: p.Bag.Items[0].ID}}
	for tick, sent := 0, 0; tick < 600 && err == nil; tick++ {
		for ; sent <= tick*perHundredTicks/100; sent++ {
			p.Send(tries[sent%len(tries)])
		}
		err = w.Tick()
	}
	return err
}
