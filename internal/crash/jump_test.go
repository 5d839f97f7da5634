//go:build !js

package main

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	client "github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
)

const (
	tank = 50
	// Each jump burns one cell and earns one rocket, so half a jump or a double one shows in the hold.
	shuttleLane = `
[galaxy]
charge = "300ms"

[lane.shuttle]
between = ["haven:gate", "cinder:gate"]
needs = { fuel_cell = 1 }
`
	shuttleScript = `
holm.command("kit", function(pilot)
  pilot:give("fuel_cell", 50)
  pilot:give("cobalt", 17)
  pilot:give("autocannon", 1)
end)

holm.galaxy.on_ready(function() print("moment: ready") end)

holm.galaxy.on_arrive(function(pilot)
  pilot:give("rocket", 1)
  print("moment: arrived")
end)

-- All that a jump must leave as it is, with the ids that tell a copy from the thing itself.
holm.command("manifest", function(pilot)
  local hull = holm.ships.hull(pilot)
  local lines = { "Manifest: " .. hull:title() .. " " .. hull:id() }
  for _, stacks in ipairs({ holm.ships.devices(hull), pilot:bag() }) do
    for _, stack in ipairs(stacks) do
      if stack:proto() ~= holm.item("fuel_cell") and stack:proto() ~= holm.item("rocket") then
        lines[#lines + 1] = stack:count() .. " " .. stack:title() .. " " .. stack:id()
      end
    end
  end
  pilot:tell(table.concat(lines, ", "))
end)
`
)

// A shuttle is a pilot who jumps to and fro in starfield, on servers that are killed.
type shuttle struct {
	*trial
	*client.Bot
	t      *testing.T
	ctx    context.Context
	server *server
}

func (s *shuttle) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v\n%s", err, s.log())
	}
}

func (s *shuttle) log() []byte {
	text, _ := os.ReadFile(filepath.Join(s.dir, "server.log")) // there is none before the first start
	return text
}

// start starts a server, logs in, and returns the ship's manifest.
func (s *shuttle) start(commands ...string) (manifest string) {
	var err error
	s.server, err = s.serve(s.ctx)
	s.check(err)
	s.Bot, err = client.Join(s.ctx, s.server.url, client.Config{Account: "Ada", Password: "long enough"})
	s.check(err)
	s.check(s.WaitFor(s.ctx, func() bool { return s.Count("credit") > 0 }))
	for _, command := range append(commands, "/manifest") {
		s.check(s.Say(s.ctx, command))
	}
	return s.await("Manifest")
}

func (s *shuttle) await(prefix string) (line string) {
	s.check(s.WaitFor(s.ctx, func() bool {
		told := s.Told()
		if i := slices.IndexFunc(told, func(text string) bool { return strings.HasPrefix(text, prefix) }); i >= 0 {
			line = told[i]
		}
		return line != ""
	}))
	return line
}

func (s *shuttle) poll(done func() bool) {
	for !done() {
		s.check(s.ctx.Err())
		time.Sleep(time.Millisecond)
	}
}

// between reports whether the save holds the ship in neither system.
func (s *shuttle) between() bool {
	save, err := sql.Open("sqlite", "file:"+filepath.ToSlash(s.save())+"?mode=ro&_pragma=busy_timeout(10000)")
	s.check(err)
	defer save.Close()
	var travellers int
	s.check(save.QueryRowContext(s.ctx, "SELECT count(traveller) FROM inbox").Scan(&travellers))
	return travellers > 0
}

func TestAKillDuringAJumpLosesAndDoublesNothing(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()
	s := &shuttle{trial: &trial{holm: program, dir: t.TempDir()}, t: t, ctx: ctx}
	s.check(os.CopyFS(s.game(), games.Starfield()))
	s.check(os.WriteFile(filepath.Join(s.game(), "defs", "galaxy.toml"), []byte(shuttleLane), 0o600))
	s.check(os.WriteFile(filepath.Join(s.game(), "scripts", "shuttle.lua"), []byte(shuttleScript), 0o600))

	manifest, systems := s.start("/kit"), [2]string{"haven", "cinder"}
	if !strings.Contains(manifest, "Pulse laser") || !strings.Contains(manifest, "17 Cobalt") {
		t.Fatalf("the ship is not laden: %s", manifest)
	}
	var jumps, logFrom int
	logged := func(text string) bool { return bytes.Contains(s.log()[logFrom:], []byte("moment: "+text)) }
	// killWhen jumps, kills the server at a moment, and reports whether the save then had the ship between systems.
	killWhen := func(moment string, wait func()) (between bool) {
		logFrom = len(s.log())
		s.check(s.Say(ctx, "/jump "+systems[(jumps+1)%2]))
		wait()
		s.check(s.server.kill())
		least := s.Count("rocket")
		s.Close()
		if between = s.between(); between {
			least = jumps + 1
		}
		found, made := s.start(), s.Count("rocket")
		state := fmt.Sprintf("killed %s after %d jumps: in %s with %d rockets and %d cells", moment, jumps, s.Zone(), made, s.Count("fuel_cell"))
		if found != manifest || made < max(least, jumps) || made > jumps+1 || s.Count("fuel_cell") != tank-made || s.Zone() != systems[made%2] {
			t.Fatalf("%s\nbefore: %s\nafter:  %s", state, manifest, found)
		}
		t.Logf("%s; between systems: %v", state, between)
		jumps = made
		return between
	}

	killWhen("while charging", func() { s.await("Charging") })
	killWhen("as it leaves", func() { s.poll(func() bool { return logged("ready") }) })
	// That moment lasts a tick at most, so it may take a few tries to hit.
	for tries := 1; !killWhen("on the way", func() { s.poll(func() bool { return s.between() || logged("arrived") }) }); tries++ {
		if tries == tank-10 {
			t.Fatal("no kill fell between the systems")
		}
	}
	killWhen("as it arrives", func() { s.poll(func() bool { return logged("arrived") }) })
	killWhen("once it is shown", func() { s.check(s.WaitFor(ctx, func() bool { return s.Count("rocket") > jumps })) })

	s.Close()
	s.check(s.server.kill())
	if out, err := exec.CommandContext(ctx, s.holm, "audit", "--db", s.save()).CombinedOutput(); err != nil {
		t.Errorf("holm audit: %v\n%s", err, out)
	}
}
