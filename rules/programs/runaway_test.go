//go:build !js

package programs_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
)

// runaways are scripts, and what their owner is told.
var runaways = [][2]string{
	{"while true do end", "may take 20000 steps"},
	{"local function f() return 1 + f() end f()", "nest too deeply"},
	{"local s = 'x' for i = 1, 64 do s = s .. s end", "a string may have"},
	{"local s = ('x'):rep(2^30)", "a string may have"},
	{"local t = {} t[2^26 - 1] = 1", "may take 20000 steps"},
	{"local t = {} for i = 1, math.huge do t[i] = {i} end", "may take 20000 steps"},
	{"local _ = ('a'):rep(40):find(('a*'):rep(12) .. 'b')", "may take 20000 steps"},
	{"while true do me:find() end", "may take 20000 steps"},
	{"while true do me:look(me) end", "may take 20000 steps"},
	{"while true do print(('x'):rep(9000)) end", "may take 20000 steps"},
	{"while true do pcall(me.item, me, 'carot') end", "may take 20000 steps"},
	{"memory.s = ('x'):rep(30000)", "may keep 4096 bytes"},
}

func TestEachRunawayIsStoppedAlone(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	npc := s.settler(1, 4, 6, nil, "")
	// It has the same owner, and says whether it ever missed two turns.
	witness := s.settler(1, 5, 6, nil, "if me:time() > (memory.at or 1e9) + 2 then print('late') end memory.at = me:time()")
	capMemory(t, 256<<20)
	for _, r := range runaways {
		for _, source := range []string{r[0], "pcall(function() " + r[0] + " end)", "for i = 1, 3 do pcall(pcall, function() " + r[0] + " end) end"} {
			s.alerts = nil
			s.write(npc, source)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			s.run(2 * turn)
			runtime.ReadMemStats(&after)
			status, _ := s.report(npc)
			if status.Running || !strings.Contains(status.Fault, r[1]) || len(s.alerts) != 1 || !strings.Contains(s.alerts[0], r[1]) {
				t.Errorf("%s\nended as %+v, with the alerts %q", source, status, s.alerts)
			}
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 8<<20 {
				t.Errorf("%s took %d MiB", source, taken>>20)
			}
		}
	}
	if status, log := s.report(witness); !status.Running || status.Memory == 0 || status.Steps == 0 || len(log) > 0 {
		t.Errorf("its neighbour is %+v, and logged %q", status, log)
	}
	s.with(npc, func(a game.Actor) error { s.scripts.SetRunning(a, true); return nil })
	if s.run(turn); len(s.alerts) != 2 {
		t.Errorf("it did not start again: %q", s.alerts)
	}
}
