//go:build !js

package spells_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
)

func (w *school) cast(spell string) {
	w.ada.Say("/cast " + spell)
	w.Run(1100 * time.Millisecond)
}

func (w *school) mana() (text string) {
	w.ada.Exec(func(a game.Actor) error {
		now, full := w.s.Resource(a, "mana")
		text = fmt.Sprint(now, " of ", full)
		return nil
	})
	return text
}

func TestAreasReachOnlyTheirOwnSide(t *testing.T) {
	w := start(t, `[stat.wit]
start = 5
[spell.nova]
known = true
target = "around"
area = 2
damage = 10
power = "wit"
[spell.chorus]
known = true
target = "friend"
area = 2
heal = 3`)
	bob := w.Join("bob")
	bob.Exec(func(a game.Actor) error { a.SetHealth(50); return nil })
	near, far := w.Spawn("rat", 4, 2), w.Spawn("rat", 5, 2)
	w.cast("nova")
	want(t, "health after the nova", w.health(w.ada.ID(), bob.ID(), near, far), "[100 50 85 100]")
	w.ada.Select("rat")
	w.cast("chorus")
	want(t, "health after the chorus", w.health(w.ada.ID(), bob.ID(), near, far), "[100 53 85 100]")
}

func TestReagentsAndExperience(t *testing.T) {
	w := start(t, `[item.feather]
stack = 9
[item.scroll]
teaches = "glide"
[spell.glide]
skill = "magic"
xp = 7
reagents = { feather = 2 }
teleport = "start"`)
	ada := w.ada
	ada.WalkTo(8, 2)
	w.cast("glide")
	ada.WantTold("You know no spell")
	ada.Give("scroll", 1)
	ada.Give("feather", 3)
	ada.UseItem("scroll")
	w.cast("glide")
	ada.WantAt("field", 2, 2)
	w.cast("glide")
	ada.WantTold("not have enough: Feather")
	ada.WantItems("feather", 1)
	ada.Exec(func(a game.Actor) error {
		want(t, "experience", fmt.Sprint(a.XP(w.magic)), "7")
		return nil
	})
}

func TestAWandRestoresAndCuresAndIsKept(t *testing.T) {
	w := start(t, `[item.wand]
casts = "refresh"
reusable = true
[spell.refresh]
cost = { mana = 30 }
restore = { mana = 12 }
cures = ["burning"]`)
	w.ada.Give("wand", 1)
	w.ada.Exec(func(a game.Actor) error { return w.s.AddResource(a, "mana", -30) })
	w.ada.Exec(func(a game.Actor) error { return w.s.Buff(a, "burning", game.Actor{}) })
	w.ada.UseItem("wand")
	want(t, "mana", w.mana(), "12 of 30")
	w.Run(3200 * time.Millisecond)
	want(t, "mana three seconds later", w.mana(), "15 of 30")
	want(t, "health", w.health(w.ada.ID()), "[100]")
	w.ada.WantItems("wand", 1)
}

func TestStatsAddToAResource(t *testing.T) {
	w := start(t, "[stat.lungs]\nstart = 4\n[resource.breath]\nfull = 20\nstat = \"lungs\"\nregen_stat = \"lungs\"")
	w.ada.Exec(func(a game.Actor) error { return w.s.AddResource(a, "breath", -100) })
	w.Run(2200 * time.Millisecond)
	w.ada.Exec(func(a game.Actor) error {
		want(t, "breath", fmt.Sprint(w.s.Resource(a, "breath")), "10 24")
		return nil
	})
}

func TestBuffsHealAndProtectUntilTheyEnd(t *testing.T) {
	w := start(t, "[buff.ward]\ninvulnerable = true\nduration = \"2500ms\"\nevery = \"500ms\"\nheal = 4")
	w.ada.Exec(func(a game.Actor) error { a.SetHealth(50); return w.s.Buff(a, "ward", game.Actor{}) })
	w.ada.Exec(func(a game.Actor) error { return w.s.Buff(a, "burning", game.Actor{}) })
	w.Run(4 * time.Second)
	want(t, "health after five healings and the last of three burns", w.health(w.ada.ID()), "[68]")
}

func TestATargetThatGetsAwayCostsNothing(t *testing.T) {
	w := start(t, "")
	rat := w.Spawn("rat", 4, 2)
	w.ada.Select("rat")
	w.ada.Say("/cast fireball")
	w.Exec("field", func(z game.Zone) error { e, _ := z.Find(rat); return e.Travel(z.Cell(14, 2, 0)) })
	w.Run(1100 * time.Millisecond)
	w.ada.WantTold("too far")
	want(t, "mana and the rat's health", w.mana()+w.health(rat), "30 of 30[100]")
}
