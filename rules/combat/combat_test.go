//go:build !js

package combat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/doctest"
)

const noDice = "hit_chance = 100\ncritical_chance = 0\nspread = 0\n"

type arena struct {
	*holmtest.World
	c    *combat.Rules
	wall game.Tile
	ada  *holmtest.Player
}

// start plays the page's example without its script and its dice, and with more settings and definitions.
func start(t *testing.T, settings, defs string) *arena {
	t.Helper()
	files, w := doctest.Files(t, "combat"), &arena{}
	delete(files, "scripts/combat.lua")
	files["defs/combat.toml"] = strings.Replace(files["defs/combat.toml"], "[combat]\n", "[combat]\n"+noDice+settings+"\n", 1) + defs
	w.World = holmtest.New(t, holmtest.Config{Packs: []game.Pack{combat.Pack}, Files: files, Extra: []game.Pack{
		{Name: "probe", Register: func(r *game.Registry) { w.c, w.wall = combat.From(r), r.Tile("wall") }},
	}})
	w.ada = w.Join("ada")
	return w
}

func actor(z game.Zone, id game.ID) game.Actor {
	e, _ := z.Find(id)
	return game.Actor{Entity: e}
}

func (w *arena) health(id game.ID) (now int64) {
	w.Exec("field", func(z game.Zone) error { now, _ = actor(z, id).Health(); return nil })
	return now
}

func (w *arena) wear(item string) { w.ada.Give(item, 1); w.ada.UseItem(item) }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, not %v", what, got, wanted)
	}
}

func TestTheExampleFromClickToRespawn(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{combat.Pack}, Files: doctest.Files(t, "combat"), Forgetful: true})
	ada, bob := w.Join("ada"), w.Join("bob")
	w.Spawn("wolf", 12, 2)
	ada.Give("bow", 1)
	ada.UseItem("bow")
	ada.Click("wolf")
	ada.WantTold("out of ammunition: Arrow")
	ada.Give("arrow", 20)
	ada.Click("wolf")
	w.Run(9 * time.Second)
	ada.WantAt("field", 6, 2)
	ada.WantTold("You have slain: Wolf")
	want(t, "experience floats up", slices.Contains(ada.Floats(), "+30 Fighting"), true)
	w.Crash()
	want(t, "the dead wolf is seen", ada.Sees("wolf"), false)
	bob.Click("remains")
	bob.WantTold("not yours")
	ada.Click("remains")
	w.Run(2 * time.Second)
	ada.Press("combat.loot", "Take all")
	ada.WantItems("pelt", 1)
	w.Run(9 * time.Second)
	want(t, "the corpse is seen", ada.Sees("remains"), false)
	want(t, "the wolf is whole", strings.Contains(ada.Tooltip("wolf"), "20 of 20"), true)
}

func TestClickingAgainDoesNotHurryOrDelayBlows(t *testing.T) {
	w := start(t, "", "[creature.dummy]\nside = \"wood\"")
	dummy := w.Spawn("dummy", 3, 2)
	now := func() (at time.Duration) {
		w.Exec("field", func(z game.Zone) error { at = z.Now(); return nil })
		return at
	}
	for begun := now(); now()-begun < 4*time.Second; {
		w.ada.Click("dummy")
	}
	want(t, "health after three blows", w.health(dummy), 94)
	w.ada.WalkTo(2, 9)
	w.Run(2 * time.Second)
	w.ada.WantAt("field", 2, 9)
	w.Run(14 * time.Second)
	want(t, "health after a rest", w.health(dummy), 100)
}

func TestEachWeaponHasItsOwnTime(t *testing.T) {
	w := start(t, "", `[stat.cooldown]
per_weapon = true
[item.gun]
wear = "turret"
weapon = true
stats = { damage = 1, range = 6, cooldown = 500 }
[creature.dummy]
side = "wood"`)
	dummy := w.Spawn("dummy", 6, 2)
	w.wear("bow")
	w.wear("gun")
	w.ada.Give("arrow", 2)
	w.ada.Click("dummy")
	w.Run(4700 * time.Millisecond)
	want(t, "health after two arrows and ten shots", w.health(dummy), 100-2*8-10)
	w.ada.WantItems("arrow", 0)
}

func TestWallsBlockSightUnlessSeenThrough(t *testing.T) {
	for settings, health := range map[string]int64{"": 20, `see_through = ["wall"]`: 12} {
		w := start(t, settings, "")
		wolf := w.Spawn("wolf", 6, 2)
		w.Exec("field", func(z game.Zone) (err error) {
			for y := 0; y < 32 && err == nil; y++ {
				err = z.SetTile(z.Cell(4, y, 0), "ground", w.wall)
			}
			return err
		})
		w.wear("bow")
		w.ada.Give("arrow", 9)
		w.ada.Click("wolf")
		w.Run(time.Second)
		want(t, "health with "+settings, w.health(wolf), health)
	}
}

func TestDamageIsCorrected(t *testing.T) {
	w := start(t, "", `[stat.shield]
[stat.ward]
[damage.fire]
resist = "ward"
ignores_armour = true
[damage.poison]
[creature.golem]
immune = ["poison"]
stats = { armour = 20, ward = 75, shield = 15 }`)
	golem := w.Spawn("golem", 3, 2)
	for _, hit := range []combat.Hit{{Amount: 20}, {Amount: 20}, {Amount: 40, Kind: "fire"}, {Amount: 50, Kind: "poison"}, {Amount: -5}, {Amount: 1<<63 - 1}} {
		w.ada.Exec(func(a game.Actor) error {
			hit.Attacker, hit.Victim = a, actor(a.Zone(), golem)
			return w.c.Damage(hit)
		})
	}
	want(t, "what floated", fmt.Sprint(w.ada.Floats()), "[Absorbed 5 10 Immune 500000000]")
}

func TestAnIdlePlayerFightsBackOutsideSafeAreas(t *testing.T) {
	w := start(t, `safe_places = [{ place = "start", radius = 2 }]`, "")
	wolf := w.Spawn("wolf", 8, 2)
	w.Join("bob")
	w.ada.Click("wolf")
	w.ada.WantTold("safe area")
	w.ada.WalkTo(6, 2)
	w.ada.Select("bob")
	w.ada.Say("/attack")
	w.ada.WantTold("cannot attack")
	w.ada.Select("wolf")
	w.ada.Exec(func(a game.Actor) error { return w.c.Engage(actor(a.Zone(), wolf), a) })
	w.Run(1200 * time.Millisecond)
	want(t, "their health", fmt.Sprint(w.health(w.ada.ID()), w.health(wolf)), "96 18")
}

func TestWhatAPlayerLoses(t *testing.T) {
	for lose, kept := range map[string]string{"nothing": "1 5 1", "bag": "1 0 1", "everything": "0 0 1"} {
		w := start(t, fmt.Sprintf("pvp = true\nlose = %q", lose), "[item.charm]\nkept_at_death = true")
		ada, bob := w.ada, w.Join("bob")
		has := func() string { return fmt.Sprint(ada.Items("bow"), ada.Items("arrow"), ada.Items("charm")) }
		w.wear("bow")
		ada.Give("arrow", 5)
		ada.Give("charm", 1)
		ada.WalkTo(4, 2)
		ada.Exec(func(a game.Actor) error { a.SetHealth(1); return nil })
		bob.Act("ada", "Attack")
		w.Run(time.Second)
		w.Crash()
		ada.Close("combat.death")
		ada.WantPanel("combat.death", "slain by bob")
		want(t, "what is kept of "+lose, has(), kept)
		ada.Press("combat.death", "Return")
		ada.WantAt("field", 2, 2)
		want(t, "health", w.health(ada.ID()), 100)
		if lose != "nothing" {
			ada.Click("remains")
			w.Run(time.Second)
			ada.Press("combat.loot", "Take all")
		}
		want(t, "what she has back", has(), "1 5 1")
	}
}

func TestMistakesNameTheFix(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{combat.Pack}})
	problems := w.Reload(map[string]string{"defs/c.toml": "[combat]\nlose = \"bag\"\nsafe_zones = [\"town\"]\n[item.sling]\nammo = \"sling\""})
	for _, text := range []string{"c.toml:2", "set corpse", "c.toml:3", "use one of field", "add weapon = true"} {
		want(t, text+" in "+problems, strings.Contains(problems, text), true)
	}
}
