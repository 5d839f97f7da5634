//go:build !js

package programs_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/wire"
	"github.com/holm-engine/holm/rules/programs"
)

const turn = time.Second + 200*time.Millisecond

func TestMistakesAreToldByLine(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	npc := s.settler(1, 4, 6, nil, "")
	for _, c := range []struct {
		source, fault string
		line          int
		running       bool
	}{
		{"\ufeffprint(1)\r\nif 1 != 2 then end\r\n", "write ~=", 2, false},
		{"\nme:wlak(1, 2)", `did you mean "walk"?`, 2, false},
		{"print(os.time())", `no variable is named "os"`, 1, false},
		{"\n\nio.open('a')", `"io"`, 3, false},
		{"require('a')", `"require"`, 1, false},
		{"load('a')", `"load"`, 1, false},
		{"holm.log('a')", `"holm"`, 1, false},
		{"\nme:item('carot')", `did you mean "carrot"?`, 2, true},
		{"me.walk(1, 2)", "with a colon", 1, true},
		{"me:walk(1.5, 2)", "argument 1 must be a whole number", 1, true},
		{"me:use(nil)", "argument 1 must be a thing, not nil", 1, true},
		{"string.rep = nil", "cannot be changed", 1, true},
		{"me.x = 3", "cannot set", 1, true},
		{"memory.me = me", "keep its id", 0, true},
		{"memory.self = memory", "does one hold itself?", 0, true},
		{"for i = 1, 9 do me:stop() end", "8 commands", 1, true},
	} {
		s.write(npc, c.source)
		s.run(turn)
		if got, _ := s.report(npc); !strings.Contains(got.Fault, c.fault) || got.Line != c.line || got.Running != c.running {
			t.Errorf("%q gave %+v", c.source, got)
		}
	}
	if len(s.alerts) != 1 {
		t.Errorf("errors in a row raised the alerts %q", s.alerts)
	}
	s.with(npc, func(a game.Actor) error {
		if s.scripts.SetSource(a, strings.Repeat("-", programs.MaxSource+1)) == nil || !strings.Contains(s.scripts.Source(a), "me:stop") {
			t.Error("a script that is too long replaced the last")
		}
		return s.scripts.SetSource(a, strings.Repeat("me:stop() ", programs.MaxSource/10))
	})
}

func TestOnlyMemoryLasts(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	s.Forgetful = true
	const count = `
		if leak then error("a global lasted") end
		leak = true
		memory.n = (memory.n or 0) + 1
		memory.kept = memory.kept or {1.5, "é\0=,}", [true] = false, [-1] = 1/0, deep = {}}
		local k = memory.kept
		print(memory.n, k[1], k[2] == "é\0=,}", k[true], k[-1], type(k.deep))`
	npc, other := s.settler(1, 4, 6, nil, count), s.settler(2, 5, 6, nil, count)
	s.run(3 * time.Second)
	s.Forgetful = false
	must(t, s.Restart())
	s.run(time.Minute)
	for _, id := range []game.ID{npc, other} {
		_, log := s.report(id)
		last := log[len(log)-1]
		if n, _ := strconv.Atoi(last[:2]); n < 60 || n > 64 || last[2:] != " 1.5 true false inf table" || len(log) != 40 {
			t.Errorf("after a restart and a minute with nobody near, the log is %q", log)
		}
	}

	s.write(npc, "print('n', memory.n > 50) memory.n = 0 me:step('right') error('late')")
	s.run(3 * turn)
	s.with(npc, func(a game.Actor) error {
		log := s.scripts.Log(a)
		if x, _, _ := a.Place().Cell(); x != 4 || log[len(log)-1].Text != "n true" {
			t.Errorf("a turn that failed was not undone: x is %d, and the log ends %v", x, log[len(log)-1])
		}
		a.SetOwner(game.Owner{Player: 2})
		if s.scripts.Source(a) != "" || s.scripts.Log(a) != nil {
			t.Error("a new owner can read the last one's script")
		}
		return s.scripts.SetSource(a, "print('found', next(memory))")
	})
	s.run(turn)
	s.wantLog(npc, "found nil")
}

func TestAScriptSeesAndDoesOnlyWhatAPlayerCould(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	ada := s.join("ada")
	must(t, ada.Do(kit{"sword": 1}.give))
	sword, err := ada.Item("sword")
	must(t, err)
	far, hidden := s.spawn("boulder", 21, 6), s.spawn("rabbit", 6, 6)
	s.spawn("oak", 3, 6)
	s.with(hidden, func(a game.Actor) error { a.SetHidden(true); return nil })
	npc := s.settler(game.ID(ada.ID), 4, 6, kit{"stick": 5, "stone": 4, "fibre": 1}, fmt.Sprintf(
		`print(me:thing("%d"), me:thing("%d"), me:thing("%d"), me:nearest("boulder"), me:at(21, 6), me:tile(21, 6), #me:find(), me:owner().title, me:owner().ally, me:tile(4, 0))
		for _, line in ipairs(me:told()) do print(line) end
		for _, line in ipairs(me:heard()) do me:say("You said " .. line.text .. ", " .. line.speaker) end
		me:use(me:nearest("oak"))`, far, hidden, sword.ID))
	s.run(turn)
	must(t, ada.Act(wire.Say{Text: "hello"}))
	s.run(4 * turn)
	s.wantLog(npc, "nil nil nil nil nil nil 2 ada true water")
	s.wantLog(npc, "You need a tool")
	if !slices.ContainsFunc(ada.Heard, func(l wire.Said) bool { return l.Text == "You said hello, ada" }) {
		t.Errorf("ada heard %v", ada.Heard)
	}

	s.write(npc, `
		if me:nearest("campfire") then return me:alert("Warm.") end
		for _, name in ipairs(me:windows()) do
			if me:pick(name, 5, 6) then return end
		end
		local shown = me:window("building")
		if not shown then return me:open("building") end
		for i, widget in ipairs(shown) do print(widget.kind, widget.text) end
		local _ = me:press("building", "Campfire") or me:press("building", "Next")`)
	s.run(8 * turn)
	if _, log := s.report(npc); s.has(npc, "stone") != 1 || !slices.Equal(s.alerts, []string{"Warm."}) {
		t.Errorf("it built no campfire through the window; alerts %q, log %q", s.alerts, log)
	}
}

func TestACharacterRunsOnlyWhileItsPlayerIsAway(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	ada := s.join("ada")
	s.write(game.ID(ada.ID), "me:walk(40, 8)")
	s.run(3 * turn)
	if ada.Cell().X != 4 {
		t.Fatal("the script moved a character that is being played")
	}
	must(t, ada.Leave())
	s.run(6 * time.Second)
	must(t, s.Crash())
	s.run(20 * time.Second)
	if must(t, ada.Join()); ada.Cell().X != 40 {
		t.Errorf("the character is at %v", ada.Cell())
	}
}

func TestOwnersTakeFairTurns(t *testing.T) {
	// A turn takes about 2,100 steps, so about 17 fit a second.
	const busy = "memory.n = (memory.n or 0) + 1 for i = 1, 1400 do end print(memory.n)"
	for name, c := range map[string]struct {
		settings    string
		least, most int
	}{
		"the zone's budget":  {"zone_steps = 1000\nowner_steps = 1000000", 120, 160},
		"the owner's budget": {"owner_steps = 10000", 30, 60},
	} {
		s := newFarmstead(t, frontier(t, flat("[programs]\n"+c.settings)), nil)
		var many []game.ID
		for x := range 40 {
			many = append(many, s.settler(1, x, 8, nil, busy))
		}
		few := []game.ID{s.settler(2, 1, 6, nil, busy), s.settler(3, 2, 6, nil, busy)}
		turns := func(ids []game.ID) (sum int) {
			must(t, s.Do("wilds", func(z game.Zone) error {
				for _, id := range ids {
					e, _ := z.Find(id)
					sum += len(s.scripts.Log(game.Actor{Entity: e}))
				}
				return nil
			}))
			return sum
		}
		s.run(2 * time.Second)
		crowd, others := turns(many), turns(few)
		s.run(10 * time.Second)
		if crowd, others = turns(many)-crowd, turns(few)-others; others < 19 || crowd < c.least || crowd > c.most {
			t.Errorf("within %s, an owner of 40 had %d turns in ten seconds, and two owners of one %d", name, crowd, others)
		}
	}
}

func TestAnOwnersMemoryIsBounded(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("[programs]\nowner_memory = 5000")), nil)
	const hoard = "memory.x = ('x'):rep(3000)"
	ids := []game.ID{s.settler(1, 1, 6, nil, hoard), s.settler(1, 2, 6, nil, hoard), s.settler(2, 3, 6, nil, hoard)}
	s.run(2 * turn)
	var running []bool
	for _, id := range ids {
		status, _ := s.report(id)
		running = append(running, status.Running)
	}
	if running[0] == running[1] || !running[2] || len(s.alerts) != 1 || !strings.Contains(s.alerts[0], "5000 bytes of memory together") {
		t.Errorf("running: %v; alerts: %q", running, s.alerts)
	}
}

func TestTheManualsScriptRunsAndEveryCallIsListed(t *testing.T) {
	page, err := os.ReadFile("../../docs/programs.md")
	must(t, err)
	s := newFarmstead(t, frontier(t, flat("")), nil)
	s.spawn("berry_bush", 9, 6)
	npc := s.settler(1, 4, 6, nil, regexp.MustCompile("(?s)```lua(.*?)```").FindStringSubmatch(string(page))[1])
	if s.run(6 * turn); s.has(npc, "berries") != 3 {
		t.Error("it picked no berries")
	}
	for _, name := range programs.Calls() {
		if !strings.Contains(string(page), "`me:"+name+"(") || !strings.Contains(programs.Annotations(), "function me:"+name+"(") {
			t.Errorf("add me:%s to docs/programs.md and program.d.lua", name)
		}
		// Each takes any arguments without harm to the zone.
		s.write(npc, `local all = {me, me:nearest("berry_bush"), "carrot", "up", 1, -1e9, 0/0, {}, "crafting"}
			for i = 1, 6 do pcall(me.`+name+`, me, all[math.random(10)], all[math.random(10)], all[math.random(10)]) end print("done")`)
		s.run(3 * turn)
		if status, _ := s.report(npc); status.Fault != "" && !strings.Contains(status.Fault, "steps") {
			t.Errorf("me:%s: %s", name, status.Fault)
		}
	}
}
