//go:build !js

package replay

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// exits are the portals between meadow's zones.
var exits = map[string]grid.Cell{"meadow": {X: 22, Y: 41}, "inn": {X: 9, Y: 14}}

// meadowCopy returns a folder with meadow in it.
func meadowCopy(t testing.TB) string {
	dir := filepath.Join(t.TempDir(), "meadow")
	check(t, os.CopyFS(dir, games.Meadow()))
	return dir
}

// giftScript uses what could differ between platforms: dice, fractions, and the order of a table's keys.
const giftScript = `
local coin = holm.item("coin")

holm.on_enter(function(player)
  local words = {}
  for word, n in pairs({ oak = 1, ash = 2, elm = 3 }) do
    words[#words + 1] = word .. math.sqrt(n) * player:zone():roll(1, 1000) / 7
  end
  player:set_var("words", table.concat(words, " "))
  player:give(coin, 1)
end)

holm.command("break", function(player)
  return player.nothing.at_all
end)
`

// edit changes what meadow does, so that the old content could not replay what follows.
func edit(t testing.TB, dir string) {
	check(t, os.WriteFile(filepath.Join(dir, "scripts", "gift.lua"), []byte(giftScript), 0o600))
}

// fidget has a player do something, without waiting for it.
func fidget(p *scenario.Player, dice *rand.Rand) {
	switch roll := dice.IntN(40); {
	case !p.Online():
		p.Login()
	case !p.Ready():
	case p.Page != nil:
		p.Send(wire.Answer{Page: p.Page.Page, Choice: uint32(dice.IntN(len(p.Page.Choices) + 1))})
	case roll == 0:
		p.Disconnect(dice.IntN(2) == 0)
	case roll == 1:
		p.Send(wire.Say{Text: "/break"})
	case roll < 5:
		p.Send(wire.GoTo{Cell: exits[p.Zone()]})
	case roll < 7:
		p.Send(wire.Say{Channel: wire.Channel(dice.IntN(2)), Text: fmt.Sprint("Grüße ", dice.Int())})
	case roll < 11 && len(p.Bag.Items) > 0:
		p.Send(wire.DropItem{Item: p.Bag.Items[0].ID, Count: 1})
	default:
		var near []wire.Thing
		for _, ref := range slices.Sorted(maps.Keys(p.Things)) {
			if thing, _ := p.Thing(ref); max(thing.Cell.X-p.Cell().X, p.Cell().X-thing.Cell.X, thing.Cell.Y-p.Cell().Y, p.Cell().Y-thing.Cell.Y) <= 1 && thing.Name == "" {
				near = append(near, thing)
			}
		}
		if len(near) == 0 || roll < 20 {
			p.Send(wire.GoTo{Cell: grid.Cell{X: p.Cell().X + dice.Int32N(17) - 8, Y: p.Cell().Y + dice.Int32N(17) - 8, Z: p.Cell().Z}})
			return
		}
		thing := near[dice.IntN(len(near))]
		if thing.Cell != p.Cell() {
			p.Send(wire.Turn{Dir: grid.Eight.Toward(p.Cell(), thing.Cell)})
		}
		p.Send(wire.Use{Target: thing.Ref})
	}
}

// recordCrowd records 80 s of meadow with a reload half way, and returns the folder.
func recordCrowd(t testing.TB, players int) string {
	dir, dice := meadowCopy(t), rand.New(rand.NewPCG(4, 2))
	s := record(t, must(content.Load(os.DirFS(dir))), stock.Packs(), Config{})
	var crowd []*scenario.Player
	for i := range players {
		crowd = append(crowd, s.Player(fmt.Sprint("Guest ", i)))
	}
	var talked, carried, travelled bool
	for second := range 80 {
		if second == 40 {
			edit(t, dir)
			check(t, s.Reload(must(content.Load(os.DirFS(dir)))))
		}
		for _, p := range crowd {
			if p.Ready() {
				talked, carried, travelled = talked || p.Page != nil, carried || len(p.Bag.Items) > 0, travelled || p.Zone() == "inn"
			}
			fidget(p, dice)
		}
		check(t, s.Run(time.Second))
	}
	if paths := s.stop(); len(paths) != 8 || !talked || !carried || !travelled {
		t.Fatalf("want three maps and the shared zone in two editions, got %q; talked %v, carried %v, travelled %v", paths, talked, carried, travelled)
	}
	return s.dir
}

func TestACrowdReplaysAcrossAReloadNativelyAndAsWasm(t *testing.T) {
	dir := recordCrowd(t, 40)
	native, err := replayed(t, dir, stock.Packs())
	check(t, err)
	wantText(t, native, "All 8 recordings replay", `command "break" failed and was undone: scripts/gift.lua:14`)
	if wasm := output(t, asWasm(t, dir)); wasm != native {
		t.Fatalf("natively:\n%sas wasm:\n%s", native, wasm)
	}
}

// BenchmarkRecordedTick runs the same ticks of 200 players with and without what recording adds to them.
func BenchmarkRecordedTick(b *testing.B) {
	r := must(Open(must(newIndex(recordCrowd(b, 200), "meadow", nil))[1].Path))
	playback := must((&Program{Packs: stock.Packs(), Always: stock.Always()}).Play(r))
	g, start := playback.Content, playback.State()
	var inputs []sim.Input
	for ; playback.tick < r.Last; playback.tick++ {
		inputs = append(inputs, must(playback.advance()).Input)
	}
	run := func(recorded bool) time.Duration {
		rules := must(world.NewRules(g, stock.Packs(), stock.Always()...))
		z := must(sim.Restore(sim.Config{Game: g, Map: g.Map(r.Zone), Rules: rules, Digest: recorded}, start))
		tape := (&Recorder{cfg: Config{queue: maxQueue}}).Tape(g, z.Map())
		var out sim.Output
		began := time.Now()
		for i := range inputs {
			if recorded {
				tape.Before(z)
			}
			if z.Step(&inputs[i], &out); recorded {
				tape.After(&inputs[i], &out)
			}
		}
		return time.Since(began)
	}
	var with, without time.Duration
	for b.Loop() {
		with, without = with+run(true), without+run(false)
	}
	b.ReportMetric(float64(with)/float64(without), "ratio")
	b.ReportMetric(float64((with-without).Microseconds())/float64(b.N*len(inputs)), "added-µs/tick")
}

// asWasm returns a command that checks recordings under Node.js.
func asWasm(t *testing.T, dir string) *exec.Cmd {
	node, program := need.Program(t, "node", "nodejs"), filepath.Join(t.TempDir(), "replay.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./testdata/wasm")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	output(t, build)
	root := strings.TrimSpace(output(t, exec.Command("go", "env", "GOROOT")))
	cmd := exec.Command(node, "--stack-size=8192", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program, dir)
	cmd.Env = []string{} // Go's wasm has little room for an environment
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var notes strings.Builder
	cmd.Stderr = &notes
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, out, &notes)
	}
	return string(out)
}
