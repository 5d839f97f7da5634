//go:build linux && !noclient

package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/client/play"
)

const crowdSize, framesPerLoop = 2000, 30

const crowdDefs = `
[creature.reveller]
figure = { sheet = "people", at = [3, 0], rows = ["down", "left", "right", "up"], stand = [1], walk = [0, 1, 2, 1] }
solid = false
pace = "300ms"
`

// crowdScript adds 250 at a time, well inside the screen. Each has a name as a player has, and walks without rest.
const crowdScript = `
local function spot(zone, n) return zone:cell(19 + n % 19, 40 + math.floor(n / 19) % 9, 0) end
holm.command("crowd", function(player, from)
  local zone = player:zone()
  for i = tonumber(from), tonumber(from) + 249 do
    local n = i
    while not zone:open(spot(zone, n)) do n = n + 37 end
    assert(zone:spawn("reveller", spot(zone, n))):set_title("Reveller " .. i)
  end
end)
local ways = { "up", "right", "down", "left" }
holm.on_think("reveller", 0.3, function(self)
  local x, y = self:place():cell()
  if x < 19 or x > 37 or y < 40 or y > 48 then
    self:step(self:toward("meadow:start"))
  else
    self:step(ways[math.random(4)])
  end
end)
`

// countFrames lets a test wait for frames without asking for the status, which would cost more than they do.
const countFrames = `
globalThis.afterFrames = async (n) => { while (n-- > 0) await new Promise(requestAnimationFrame); return true; };`

// BenchmarkCrowdInTheBrowser reports the CPU time of the page's thread for a frame of meadow with 2,000 named actors
// walking on the screen. That is the whole client, with its messages and garbage, but not the graphics card's work.
func BenchmarkCrowdInTheBrowser(b *testing.B) {
	dir := gameWith(b, "meadow", map[string]string{"defs/crowd.toml": crowdDefs, "scripts/crowd.lua": crowdScript})
	s, tab := serve(b, dir), newBrowser(b, 1200, 700)
	tab.prepare(countFrames)
	p := tab.open(s.url)
	p.register("Ada")
	download := run(tab, chromedp.Evaluate[float64](`performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)`))
	host := join(s, "Host")
	for i := 0; i < crowdSize; i += 250 {
		host.say(fmt.Sprint("/crowd ", i))
	}
	crowded := func(s play.Status) bool { return s.InView >= crowdSize }
	p.until("the crowd", crowded)

	run(tab, chromedp.Reload()) // Turns the status off.
	if !eventually(func() bool { return run(tab, chromedp.Evaluate[bool](`!!document.getElementById("loading")?.hidden`)) }) {
		b.Fatal("the page never came back")
	}
	frames := func() {
		run(tab, chromedp.Evaluate[bool](fmt.Sprintf("afterFrames(%d)", framesPerLoop), chromedp.EvalAwaitPromise))
	}
	for range 4 {
		frames() // The browser compiles what is used most again, with more care.
	}
	call(tab, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	before := tab.scriptSeconds()
	for b.Loop() {
		frames()
	}
	spent := tab.scriptSeconds() - before
	p.until("the crowd to be there still", crowded)
	b.ReportMetric(1000*spent/float64(b.N*framesPerLoop), "ms/frame")
	b.ReportMetric(download/1e6, "MB/download")
	b.ReportMetric(0, "ns/op")
}

func (b *browser) scriptSeconds() float64 {
	for _, m := range call(b, performance.GetMetrics, cdp.Empty{}).Metrics {
		if m.Name == "ScriptDuration" {
			return m.Value
		}
	}
	b.t.Fatal("Chromium does not time its scripts")
	return 0
}
