//go:build !js

package spells_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/spells"
)

const bar, status, book = "spells.hotbar", "spells.status", "spells.book"

type school struct {
	*holmtest.World
	s     *spells.Rules
	magic game.Skill
	ada   *holmtest.Player
}

func start(t *testing.T, defs string) *school {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	files, w := doctest.Files(t, "spells"), &school{}
	files["art/dot.png"] = picture.String()
	files["defs/more.toml"] = "[combat]\nrest_regen = 0\nhit_chance = 100\ncritical_chance = 0\n[creature.rat]\nside = \"rats\"\n" + defs
	w.World = holmtest.New(t, holmtest.Config{Packs: []game.Pack{spells.Pack}, Files: files, Forgetful: true, Extra: []game.Pack{
		{Name: "probe", Register: func(r *game.Registry) { w.s, w.magic = spells.From(r), r.Skill("magic") }},
	}})
	w.ada = w.Join("ada")
	return w
}

func (w *school) health(ids ...game.ID) string {
	var all []int64
	w.Exec("field", func(z game.Zone) error {
		for _, id := range ids {
			e, _ := z.Find(id)
			now, _ := game.Actor{Entity: e}.Health()
			all = append(all, now)
		}
		return nil
	})
	return fmt.Sprint(all)
}

func want(t *testing.T, what string, got, wanted string) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %s, not %s", what, got, wanted)
	}
}

func TestAFireballIsCheckedCastAndPaidFor(t *testing.T) {
	w := start(t, "")
	ada := w.ada
	near, beside, far := w.Spawn("rat", 9, 2), w.Spawn("rat", 10, 2), w.Spawn("rat", 11, 2)
	ada.Press(bar, "Fireball")
	ada.WantTold("Pick a target")
	ada.Select("rat")
	ada.Press(bar, "Fireball")
	ada.WantTold("too far")
	ada.WalkTo(4, 2)
	ada.Press(bar, "Fireball")
	ada.WantHeard("Ignis")
	want(t, "the cast bar and the slot", fmt.Sprint(ada.Panel(bar)), "[Fireball Fireball]")
	w.Run(200 * time.Millisecond)
	ada.Step(game.Down)
	w.Run(time.Second)
	want(t, "health after an interruption", w.health(near), "[100]")
	ada.Say("IGNIS!")
	w.Restart()
	w.Run(1200 * time.Millisecond)
	ada.Exec(func(a game.Actor) error {
		now, full := w.s.Resource(a, "mana")
		want(t, "mana", fmt.Sprint(now, full), "20 30")
		return nil
	})
	ada.Say("/cast fireball")
	ada.WantTold("not ready")
	w.Run(4 * time.Second)
	want(t, "health after the blast and three burns", w.health(near, beside, far), "[74 74 100]")
	ada.Select("rat")
	ada.Exec(func(a game.Actor) error { return w.s.AddResource(a, "mana", -1<<63) })
	ada.Say("/cast fireball")
	ada.WantTold("not have enough: Mana")
}

func TestLearningPotionsAndTheHotbar(t *testing.T) {
	w := start(t, "")
	ada := w.ada
	ada.Give("potion", 2)
	ada.Give("book_of_mending", 2)
	ada.Act("potion", "Put on hotbar")
	ada.Exec(func(a game.Actor) error {
		a.SetHealth(10)
		a.SetVar("blessed", game.Bool(true))
		a.AddXP(w.magic, 200)
		return nil
	})
	ada.WantTold("learnt Stone skin")
	ada.Press(bar, "Potion")
	w.Run(time.Second)
	ada.UseItem("potion")
	ada.WantTold("not ready")
	ada.WantItems("potion", 1)
	want(t, "health after a blessed potion", w.health(ada.ID()), "[60]")
	ada.UseItem("book_of_mending")
	ada.UseItem("book_of_mending")
	ada.WantTold("already know Mend")
	ada.WantItems("book_of_mending", 1)
	ada.Open(book)
	ada.Press(book, "Fireball")
	ada.Press(book, "9")
	ada.Press(book, "Mend")
	ada.Press(book, "Take off")
	w.Crash()
	want(t, "the hotbar", fmt.Sprint(ada.Panel(bar)), "[Potion Stone skin Fireball]")
	ada.Press(bar, "Stone skin")
	ada.WantPanel(status, "Stone skin")
	ada.Open("stats.sheet")
	ada.WantPanel("stats.sheet", "Armour: 10")
	ada.Leave()
	w.Join("ada")
	ada.WantPanel(status, "Stone skin")
	w.Run(10 * time.Second)
	want(t, "the strip once it has worn off", fmt.Sprint(ada.Panel(status)), "[Mana]")
}

func TestStackingRulesAndStuns(t *testing.T) {
	w := start(t, `[buff]
refresh = {}
extend = { stacking = "extend", max_stacks = 2 }
stack = { stacking = "stack", max_stacks = 2 }
keep = { stacking = "keep" }
sun = { group = "sky" }
moon = { group = "sky" }
stun = { stuns = true, duration = "1s" }`)
	names, got := []string{"refresh", "extend", "stack", "keep", "sun", "moon", "stun"}, ""
	for range 3 {
		w.Run(time.Second)
		w.ada.Exec(func(a game.Actor) (err error) {
			for _, name := range names {
				err = w.s.Buff(a, name, game.Actor{})
			}
			got = ""
			for _, name := range names {
				stacks, left := w.s.Buffed(a, name)
				got += fmt.Sprint(stacks, "x", left.Round(time.Second), " ")
			}
			return err
		})
	}
	want(t, "the buffs", strings.TrimSpace(got), "1x10s 1x20s 2x10s 1x8s 0x0s 1x10s 1x1s")
	w.ada.Press(bar, "Fireball")
	w.ada.WantTold("cannot do that now")
	w.Run(time.Second)
	w.ada.Step(game.Down)
	w.ada.WantAt("field", 2, 3)
}

func TestDamageLandsWithItsProjectile(t *testing.T) {
	w := start(t, `[stat.range]
per_weapon = true
[spell.dart]
known = true
target = "enemy"
range = 12
damage = 7
projectile = "art/dot.png"
[item.sling]
wear = "hand"
weapon = true
stats = { range = 12 }
projectile = "art/dot.png"`)
	rat := w.Spawn("rat", 14, 2)
	w.ada.Give("sling", 1)
	w.ada.UseItem("sling")
	w.ada.Click("rat")
	w.ada.Press(bar, "Dart")
	want(t, "health while they fly", w.health(rat), "[100]")
	w.Run(700 * time.Millisecond)
	want(t, "health when they have landed", w.health(rat), "[92]")
}
