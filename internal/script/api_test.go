//go:build !js

package script_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/script"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/script/testdata/duel"
)

func TestValuesCross(t *testing.T) {
	w, ada := play(t, "--")
	for body, want := range map[string]string{
		`a:set_var("v", {n = 1, list = {true, "é"}}) local v = a:var("v") a:tell(v.n .. tostring(v.list[1]) .. v.list[2])`: "1trueé",
		`a:set_var("v", {1}) a:var("v")[1] = 2 a:tell("copy " .. a:var("v")[1])`:                                           "copy 1",
		`a:set_var("v", 1) a:set_var("v", nil) a:tell("unset " .. tostring(a:var("v")))`:                                   "unset nil",
		`local e = z:spawn("bush", z:cell(9, 9, 0)) a:tell(type(e:id()) .. tostring(z:find(e:id()) == e))`:                 "stringtrue",
		`local seen = {[a] = "same"} a:tell(seen[z:near(a:place(), 0)[1]])`:                                                "same",
		`a:tell(tostring(a:place() == holm.place("start")) .. table.concat({a:place():step("up"):cell()}, ","))`:           "true2,1,0",
		`a:face("up_left") a:tell(a:facing() .. z:tick())`:                                                                 "up_left0.06",
		`a:tell("missing " .. tostring(z:lookup("nothing")) .. tostring(z:placed("nobody")))`:                              "missing nilnil",
		`local p = z:cell(5, 5, 0) z:set_tile(p, "ground", nil) a:tell("tile " .. tostring(z:tile(p, "ground")))`:          "tile nil",
		`a:add_xp("foraging", 10) a:tell("level " .. a:level("foraging") .. tostring(a))`:                                  "level 2Entity",
		`local n = math.random(5, 6) a:tell("rolled " .. tostring(n == 5 or n == 6))`:                                      "rolled true",
	} {
		change(t, w, command(body))
		ada.Say("/go")
		ada.WantTold(want)
	}
}

func TestWrongArgumentsAreNamed(t *testing.T) {
	w, ada := play(t, "--")
	for body, want := range map[string]string{
		`a:give("coin", 0.5)`:                        "give: count must be a whole number, not 0.5",
		`a:give("coin", 0/0)`:                        "give: count must be a whole number, not nan",
		`a:give("coin", 2^53 + 1)`:                   "give: count must be a whole number below 2^53",
		`a:give("coin")`:                             "give: count must be a whole number, not nil",
		`a:give("co" .. "im", 1)`:                    `no object, item or creature is named "coim"; did you mean "coin"?`,
		`a:give(holm.skill("foraging"), 1)`:          "give: item must be a Proto, not a Skill",
		`a.give("coin", 1)`:                          "give is a method of an Entity; call it with a colon",
		`a:tell(a.titel)`:                            `an Entity has no method "titel"; did you mean "title"?`,
		`a.gold = 1`:                                 `cannot set "gold" in an Entity; use one of its methods`,
		`a:set_var("who", a)`:                        "set_var: value is an Entity, which cannot be saved",
		`local t = {} t[1] = t a:set_var("v", t)`:    "set_var: value is too large to be saved",
		`a:set_var("v", {1, x = 2})`:                 `set_var: value must be a list with no gaps, but has the key "x"`,
		`a:after(-1, nil)`:                           "after: delay must be a number of seconds",
		`z:spawn("bush", a:place()):face("up")`:      "only players and creatures have face",
		`z:spawn("bush", a:place()):set_state("no")`: `bush has no state "no"`,
		`holm.on_enter(print)`:                       "holm.on_enter works only while scripts load",
	} {
		change(t, w, command(`a:give("coin", 1)`+"\n"+body))
		ada.Say("/go")
		w.WantError("scripts/a.lua:2: " + want)
		ada.WantItems("coin", 0)
	}
}

func TestARefusalIsLookedAtOrEndsTheHandler(t *testing.T) {
	w, ada := play(t, "--")
	for _, body := range []string{
		`a:take("coin", 2)`,
		`return a:take("coin", 2)`,
		`local function pay() return a:take("coin", 2) end pay()`,
		`pcall(function() a:take("coin", 2) end)`,
		`holm.refuse("You do not have enough.")`,
	} {
		change(t, w, command(`a:give("coin", 1) `+body))
		ada.Say("/go")
		ada.WantTold("You")
		ada.WantItems("coin", 0)
	}
	change(t, w, command(`a:give("coin", 1) local ok, why = a:take("coin", 2) a:tell(tostring(ok) .. " " .. why)`))
	ada.Say("/go")
	ada.WantTold("false You")
	ada.WantItems("coin", 1)
}

func TestBrainsDialoguesAndPanelsKeepNoHiddenState(t *testing.T) {
	w, ada := playWith(t, holmtest.Config{Forgetful: true}, `
holm.on_think("sage", "300ms", function(self)
  local thoughts = (self:var("thoughts") or 0) + 1
  self:set_var("thoughts", thoughts)
  if thoughts == 2 then self:walk_to(self:home():step("down")) end
  if thoughts == 5 then self:face("left") self:say("I am at " .. table.concat({self:place():cell()}, ",") .. ", facing " .. self:facing()) end
end)
holm.timer("count", function(e, n)
  e:tell("count " .. n)
  if n > 1 then e:after(0.1, "count", n - 1) end
end)
holm.panel("purse", {title = "Purse", anchor = "top_left",
  draw = function(form) form:row(function() form:text(form:actor():has("coin") .. " coins") form:button("More", "more", 7) end) end,
  actions = {more = function(press) press:actor():give("coin", (press:args())) end},
})
holm.dialog("sage", {
  start = function(talk) talk:say("Well, " .. talk:partner():title() .. "?") talk:choice("Purse", "purse") end,
  purse = function(talk) talk:actor():show("purse") talk:actor():after(0, "count", 2) end,
})
holm.on_talk("sage", function(a, sage) a:open("sage", sage) end)`)
	w.Spawn("sage", 4, 2)
	w.Run(2 * time.Second)
	ada.WantHeard("I am at 4,3,0, facing left")
	ada.Use("sage")
	w.Restart()
	ada.Choose("Purse")
	ada.Press("purse", "More")
	ada.WantPanel("purse", "7 coins")
	w.Run(time.Second)
	ada.WantTold("count 2")
	ada.WantTold("count 1")
}

func TestARulePack(t *testing.T) {
	w, ada := play(t, `
holm.duel.set_bonus(function(a) if a:var("shy") then holm.refuse("Too shy.") end return a:var("bonus") or 0 end)
holm.duel.on_blow(function(blow)
  blow.victim:tell(blow.element .. " " .. blow.damage .. " " .. holm.duel.rest)
  blow.damage, blow.element, blow.dice[2], blow.drops = blow.damage + 1, "fire", 100, {{key = "coin", value = 3}}
  if blow.victim:var("typo") then blow.damge = 1 end
end)
`+command(`holm.duel.hurt(a, 4) holm.duel.perform(a, "lunge")`), duel.Pack)
	set := func(name string, v game.Value) {
		ada.Exec(func(a game.Actor) error { a.SetVar(name, v); return nil })
	}
	set("bonus", game.Int(2))
	ada.Say("/go")
	ada.WantTold("plain 6 1.5")
	ada.WantTold("lunge")
	ada.WantVar("hurt", game.Int(114))

	set("typo", game.Bool(true))
	ada.Say("/hit")
	w.WantError(`scripts/a.lua:3: blow has no field "damge"; did you mean "damage"?`)
	set("bonus", game.Text("much"))
	ada.Say("/hit")
	w.WantError(`scripts/a.lua:2: the function's result must be a whole number, not "much"`)
	set("shy", game.Bool(true))
	for _, line := range []string{"/hit", "/go"} {
		ada.Say(line)
		ada.WantTold("Too shy.")
	}
	ada.WantItems("coin", 3)

	if got, want := w.Reload(map[string]string{"scripts/a.lua": command(`holm.duel.perform(a, "dance")`)}), `scripts/a.lua:1: no move is named "dance"`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGoPackOffersAFunction(t *testing.T) {
	_, ada := play(t, command(`local who, n = holm.go.double(a, 21) who:tell("got " .. n) a:tell(select(2, holm.go.double(a, 0)))`),
		game.Pack{Name: "mine", Register: func(r *game.Registry) {
			r.Offer("double", func(z game.Zone, args []game.Arg) ([]game.Arg, error) {
				if args[1].Value.Int() == 0 {
					return nil, game.Refuse("Nothing in " + z.Name())
				}
				return []game.Arg{args[0], {Value: game.Int(2 * args[1].Value.Int())}}, nil
			})
		}})
	ada.Say("/go")
	ada.WantTold("got 42")
	ada.WantTold("Nothing in field")
}

func TestAnnotationsAreLua(t *testing.T) {
	if c, err := sandbox.Compile("holm.d.lua", script.Annotations); err != nil || !c.Methods["on_use"] || !c.Methods["want_told"] {
		t.Errorf("they lack on_use or want_told, or do not compile: %v", err)
	}
}
