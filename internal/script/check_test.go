//go:build !js

package script_test

import (
	"strings"
	"testing"
)

func TestEveryProblemIsFoundAtOnce(t *testing.T) {
	w, _ := play(t, "--")
	got := w.Reload(map[string]string{"scripts/a.lua": `local coin, seen, visits = holm.item("coim"), {}, 0
holm.on_use("bsuh", function(player, bush)
  plaeyr:tell(os.time())
  player:giv(coin, 1)
  player:give("con", 1) player:face("lfet") player:after(1, "regrwo")
  visits = visits + 1
  seen[player] = true
  total = 1
  holm.refsue(math.flor(1), holm.skill("forging"), require("lib.tool"))
end)
holm.timer("regrow", function() end)
holm.dialog("d", {start = function(talk) talk:choice("Pay", "pya") end, pay = print})
holm.panel("p", {draw = function(form) form:row(function() form:button("Go", "go") end) end})
holm.on_enter(function(a) holm.duel.hurt(a, 1) holm.go.toll() end)`,
		"scripts/lib/tools.lua": "return {}",
	})
	want := []string{
		`1: no item is named "coim"; did you mean "coin"?`,
		`2: no object is named "bsuh"; did you mean "bush"?`,
		`3: nothing is named "plaeyr" here; did you mean "player"?`,
		`3: scripts do not have "os"; use zone:now()`,
		`4: nothing has a method "giv"; did you mean "give"?`,
		`5: "lfet" is not one of up, `,
		`5: no object, item or creature is named "con"; did you mean "coin"?`,
		`5: no timer is named "regrwo"; did you mean "regrow"?`,
		`6: the local "visits" was made while loading, so a handler cannot change it; keep what changes in a variable`,
		`7: the local "seen" was made`,
		`8: a handler cannot set the global "total"`,
		`9: no skill is named "forging"; did you mean "foraging"?`,
		`9: there is no holm.refsue; did you mean "refuse"?`,
		`9: there is no math.flor; did you mean "floor"?`,
		`9: there is no script "lib.tool" to require; did you mean "lib.tools"?`,
		`12: dialog "d" has no step "pya"; did you mean "pay"?`,
		`13: panel "p" has no action "go"; add it`,
		`14: holm.duel belongs to a pack that is off; add "duel" to packs in holm.toml`,
		`14: there is no holm.go.toll`,
	}
	wantProblems(t, got, "scripts/a.lua:", want...)
}

func wantProblems(t *testing.T, got, prefix string, want ...string) {
	t.Helper()
	for _, line := range want {
		if !strings.Contains(got, prefix+line) {
			t.Errorf("want %s%s", prefix, line)
		}
	}
	if n := strings.Count(got, "\n") + 1; n != len(want) || t.Failed() {
		t.Errorf("want %d problems, and got %d:\n%s", len(want), n, got)
	}
}

func TestEachFileIsTriedAndTheOldContentGoesOn(t *testing.T) {
	w, ada := play(t, command(`a:tell("old")`))
	wantProblems(t, w.Reload(map[string]string{
		"scripts/a.lua": "require('b')\nerror('never')",
		"scripts/b.lua": "local x = 1\nif x != 2 then end",
		"scripts/c.lua": "\nholm.on_entre(print)",
		"scripts/d.lua": "require('e')",
		"scripts/e.lua": "require('d')",
		"scripts/f.lua": "local n = math.random(6)",
		"scripts/g.lua": "holm.panel('p', {titel = 'P'})",
		"scripts/h.lua": "holm.duel.on_blow(print)",
		"scripts/y.lua": "\n\nwhile true do end",
	}), "scripts/",
		"b.lua:2: invalid token", `c.lua:2: there is no holm.on_entre; did you mean "on_enter"?`, "e.lua:1: scripts/d.lua is still loading",
		"f.lua:1: math.random works only in a handler", `g.lua:1: holm.panel: config has no field "titel"; did you mean "title"?`,
		"h.lua:1: holm.duel belongs to a pack that is off", "y.lua:3: loading took more than",
	)
	ada.Say("/go")
	ada.WantTold("old")
}

func TestSoundScriptsAreNotRefused(t *testing.T) {
	w, ada := play(t, "--")
	if problems := w.Reload(map[string]string{
		"scripts/Lib/Shop.LUA": "\ufeffShop = {}\r\nShop.__index = Shop\r\nfunction Shop:give(what) return what end\r\nreturn {greet = function(a) a:tell('héllo') end}",
		"scripts/a.lua": `
local shop, list = require("lib/shop"), {}
local function add(x) list[#list + 1] = x end
add(1)
function string.shout(s) return s:upper() end
if holm.uses("duel") then holm.duel.on_blow(print) end
if holm.defines("gem") then holm.item("gem") end
` + command(`local list, n = {}, 0
  local function more() n = n + 1 list[n] = n end
  more() shop.greet(a) a:tell(setmetatable({}, Shop):give("thanks"):shout())`),
	}); problems != "" {
		t.Fatal(problems)
	}
	ada.Say("/go")
	ada.WantTold("héllo")
	ada.WantTold("THANKS")
}
