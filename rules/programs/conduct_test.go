//go:build !js

package programs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

type warden struct{ curbs *sim.Curbs }

func (*warden) Verdict(int64, string) (banned, muted string) { return "", "" }
func (*warden) Sight(int64, string)                          {}
func (w *warden) Curbs() *sim.Curbs                          { return w.curbs }

func TestMutesAndBansHoldForScripts(t *testing.T) {
	s, w := newFarmstead(t, frontier(t, flat("")), nil), new(warden)
	s.Warden = w
	must(t, s.Restart())
	s.Forgetful = true
	ada, bob := s.join("ada"), s.join("bob")
	const talk = `memory.n = (memory.n or 0) + 1 me:say("%s") print(memory.n, me:told()[1])`
	own, towns := s.settler(game.ID(ada.ID), 4, 6, nil, fmt.Sprintf(talk, "folk")), s.settler(99, 5, 6, nil, "")
	s.settler(game.ID(bob.ID), 6, 6, nil, fmt.Sprintf(talk, "other"))
	s.write(game.ID(ada.ID), fmt.Sprintf(talk, "body"))
	s.with(towns, func(a game.Actor) error {
		a.SetOwner(game.Owner{Shared: "town:hill"})
		return s.scripts.Save(a, fmt.Sprintf(talk, "town"), game.ID(ada.ID))
	})
	must(t, ada.Leave())
	wantHeard := func(curbs sim.Curbs, want string) {
		t.Helper()
		w.curbs = &curbs
		s.run(turn)
		bob.Heard = nil
		s.run(2 * turn)
		var lines []string
		for _, l := range bob.Heard {
			lines = append(lines, l.Text)
		}
		if slices.Sort(lines); strings.Join(slices.Compact(lines), " ") != want {
			t.Errorf("under %+v bob heard %q, want %s", curbs, lines, want)
		}
	}
	her := []sim.ID{ada.ID}
	wantHeard(sim.Curbs{}, "body folk other town")
	wantHeard(sim.Curbs{Muted: her}, "other")
	s.wantLog(own, "is muted")
	wantHeard(sim.Curbs{Banned: her}, "other")
	_, before := s.report(towns)
	s.Forgetful = false
	must(t, s.Restart())
	s.run(3 * turn)
	if _, after := s.report(towns); !slices.Equal(before, after) {
		t.Errorf("a banned player's script ran: %q", after[len(before):])
	}
	wantHeard(sim.Curbs{}, "body folk other town")
}

func TestAnOwnersScriptsShareOneVoice(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	ada := s.join("ada")
	for x := range 10 {
		s.settler(99, x, 6, nil, `me:say("Buy!")`)
	}
	if s.run(20 * time.Second); len(ada.Heard) < 40 || len(ada.Heard) > 60 {
		t.Errorf("ten criers said %d lines in 20 seconds", len(ada.Heard))
	}
}

func TestOnlyACharacterHasTheWorldChannel(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	ada, bob := s.join("ada"), s.join("bob")
	s.write(game.ID(ada.ID), `for _, line in ipairs(me:heard()) do me:shout(line.channel .. ": away, " .. line.speaker) end`)
	npc := s.settler(game.ID(ada.ID), 4, 6, nil, `me:shout("hi")`)
	must(t, ada.Leave())
	s.run(turn)
	must(t, bob.Act(wire.Say{Channel: wire.ChannelWorld, Text: "Anyone?"}))
	s.run(3 * turn)
	if l := bob.Heard[len(bob.Heard)-1]; len(bob.Heard) != 2 || l.Channel != wire.ChannelWorld || l.Text != "World: away, bob" {
		t.Errorf("bob heard %v", bob.Heard)
	}
	s.wantLog(npc, "only your own character")
}

func TestWolvesFindALoneScript(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	s.Forgetful = true
	npc := s.settler(1, 15, 6, nil, `if me:attacker() then print(me:attacker().name) end`)
	s.run(turn)
	s.spawn("wolf", 17, 6)
	deer := s.spawn("deer", 10, 10)
	s.run(8 * time.Second)
	s.wantLog(npc, "wolf")
	s.with(deer, func(a game.Actor) error {
		if x, y, _ := a.Place().Cell(); x != 10 || y != 10 {
			t.Error("a deer wandered with no player to see it")
		}
		return nil
	})
}

func TestDraftsDoNotPileUp(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	npc := s.settler(1, 4, 6, nil, "")
	for i := range 20 {
		s.write(npc, fmt.Sprint("memory.n = ", i))
	}
	if n := s.scripts.Compiled(); n != 1 {
		t.Errorf("%d scripts are kept compiled", n)
	}
}

func TestBagTargetAndDialogue(t *testing.T) {
	g := frontier(t, func(files fstest.MapFS) {
		flat("")(files)
		files["scripts/oracle.lua"] = &fstest.MapFile{Data: []byte(`
			holm.dialog("oracle", {
				start = function(talk) talk:say("Hm.") talk:say("Which?") talk:choice("None") talk:choice("Stone", "stone") end,
				stone = function(talk) talk:actor():give("stone", 1) end,
			})
			holm.command("ask", function(a) a:open("oracle") end)
			holm.command("aim", function(a) a:tell("target " .. a:target():title()) end)`)}
	})
	s := newFarmstead(t, g, nil)
	s.spawn("deer", 6, 6)
	npc := s.settler(1, 4, 6, kit{"stick": 5, "fibre": 1}, `
		memory.n = (memory.n or 0) + 1
		local page = me:page()
		if memory.n == 1 then
			me:drop(me:item("stick"), 2)
			me:move(me:item("fibre"), 9)
			me:select(me:nearest("deer"))
			me:say("/aim")
		elseif memory.n == 2 then
			print(me:told()[1], me:at(me.x, me.y).count, me:bag()[1].name)
			me:say("/ask")
		elseif page then
			print(page.text, page.choices[2])
			me:choose(page.choices[2] and 2)
		end`)
	s.run(6 * turn)
	if _, log := s.report(npc); strings.Join(log, "|") != "target Deer 2 stick|Hm. nil|Which? Stone" || s.has(npc, "stick") != 3 || s.has(npc, "stone") != 1 {
		t.Errorf("the log is %q", log)
	}
}
