//go:build !js

package script_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
)

// witness keeps a test's failure in place of ending the test.
type witness struct {
	*testing.T
	failure string
}

func (w *witness) Fatalf(format string, args ...any) { w.failure = fmt.Sprintf(format, args...) }

func TestAnEndlessLoopIsUndone(t *testing.T) {
	seen := &witness{T: t}
	w, ada := play(seen, `local function spin()
  while true do pcall(function() while true do end end) end
end
local rob = holm.dialog("rob", {start = function(talk) talk:actor():take("coin", 5) spin() end})
holm.on_talk("sage", function(player, sage)
  player:open(rob, sage)
end)
holm.on_think("sage", 1, function(sage) sage:say("Still here.") end)`)
	w.Spawn("sage", 3, 2)
	ada.Give("coin", 5)
	ada.Use("sage")
	w.Run(0)
	for _, want := range []string{`scripts/a.lua:2: dialog "rob.start" failed: `, "endless loop", "scripts/a.lua:2: in function spin", "scripts/a.lua:4: in", "scripts/a.lua:6: in"} {
		if !strings.Contains(seen.failure, want) {
			t.Errorf("the report lacks %q:\n%s", want, seen.failure)
		}
	}
	seen.failure = ""
	ada.WantItems("coin", 5)
	w.Run(2 * time.Second)
	ada.WantHeard("Still here.")
	ada.Give("coin", 1)
	w.Restart()
	ada.WantItems("coin", 6)
	if seen.failure != "" {
		t.Error(seen.failure)
	}
}

func TestCheapInstructionsCannotDoCostlyWork(t *testing.T) {
	w, ada := play(t, "--")
	for _, body := range []string{
		`local s = "x" for _ = 1, 64 do s = s .. s end`,
		`pcall(string.rep, "x", 2^30)`,
		`string.find(("a"):rep(40), ("a*"):rep(12) .. "b")`,
		`local t = {} for i = 1, math.huge do t[i] = {i} end`,
		`local t = {} for _ = 1, 12 do t = {t, t, t, t, t, t} end a:set_var("v", t)`,
		`while true do z:near(a:place(), 32) end`,
	} {
		change(t, w, command(`a:give("coin", 1) `+body))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		ada.Say("/go")
		runtime.ReadMemStats(&after)
		w.WantError("scripts/a.lua:1: ")
		ada.WantItems("coin", 0)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20 {
			t.Errorf("%s took %d MB", body, taken>>20)
		}
	}
}

func TestStateKeptThroughAHelperIsRefused(t *testing.T) {
	w, ada := play(t, "local n = 0\nlocal function count() n = n + 1 end\n"+command("count()"))
	ada.Say("/go")
	w.WantError(`scripts/a.lua:2: the local "n" was made while loading, so it cannot be set now; keep what changes in a variable`)
}

func TestReloadsLeakNothing(t *testing.T) {
	const code = `local big = {} for i = 1, %d do big[i] = ("x"):rep(32000) end
holm.timer("beat", function(e) e:set_var("beats", (e:var("beats") or 0) + math.min(#big, 1)) e:after(400, "beat") end)
holm.on_use("bush", function(a) a:give("coin", 1) a:after(400, "beat") end)`
	w, ada := playWith(t, holmtest.Config{}, fmt.Sprintf(code, 1))
	w.Spawn("bush", 3, 2)
	ada.Use("bush")
	usage := func() (uint64, int) {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return m.HeapAlloc, runtime.NumGoroutine()
	}
	heap, goroutines := usage()
	for range 500 {
		change(t, w, fmt.Sprintf(code, 160)) // a table of 5 MB
	}
	change(t, w, fmt.Sprintf(code, 1))
	if now, more := usage(); now > heap+1<<20 || more > goroutines {
		t.Errorf("the heap went from %d to %d bytes, and goroutines from %d to %d", heap, now, goroutines, more)
	}
	ada.Use("bush")
	ada.WantItems("coin", 2)
	w.Run(401 * time.Second)
	ada.WantVar("beats", game.Int(1))
}

// BenchmarkThought compares a zone of brains in Lua with the same in Go.
func BenchmarkThought(b *testing.B) {
	inGo := game.Pack{Name: "go", Register: func(r *game.Registry) {
		r.OnThink("sage", 60*time.Millisecond, func(self game.Actor) error {
			if self.Var("mood").Int() > 0 || self.Distance(self.Home()) > 0 {
				self.Say("Hm.")
			}
			return nil
		})
	}}
	const inLua = `holm.on_think("sage", 0.06, function(self)
  if (self:var("mood") or 0) > 0 or self:distance(self:home()) > 0 then self:say("Hm.") end
end)`
	run := func(code string, packs ...game.Pack) func(*testing.B) {
		return func(b *testing.B) {
			w, _ := play(b, code, packs...)
			for i := range 400 {
				w.Spawn("sage", i%20, 4+i/20)
			}
			for b.Loop() {
				w.Run(60 * time.Millisecond)
			}
		}
	}
	b.Run("go", run("--", inGo))
	b.Run("lua", run(inLua))
}
