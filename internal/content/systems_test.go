package content_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

func TestAGameMayHaveOnlySystems(t *testing.T) {
	g := files{"holm.toml": "", "defs/a.toml": `
[object.rock]
space = { radius = 4 }
[system.sol]
places = { start = [5, -5] }
[[system.sol.thing]]
id = "belt"
is = "rock"
at = [100, 0]
copies = 200
scatter = 30
`}.load(t)
	sol := g.Map("sol")
	equal(t, "the start", g.Start, content.Place{Zone: "sol", Cell: grid.Cell{X: 5, Y: -5}})
	equal(t, "the tick", sol.Tick, 40*time.Millisecond)
	equal(t, "the reach", g.Proto("rock").Reach, 7)
	cells := map[grid.Cell]bool{}
	for _, p := range sol.Named {
		if x, y := p.Cell.X-100, p.Cell.Y; x*x+y*y <= 30*30 {
			cells[p.Cell] = true
		}
	}
	if len(cells) < 180 || sol.Named["belt_200"] == nil {
		t.Errorf("200 copies lie on %d points within their scatter", len(cells))
	}
}

func TestProblemsOfSystems(t *testing.T) {
	thing := func(keys string) files {
		return defs("[system.sol]\nradius = 100\n[[system.sol.thing]]\nid = 'a'\n" + keys)
	}
	for _, c := range []messageCase{
		{"a map's name", defs("[system.home]"), `
defs/x.toml:1: the zone "home" is already maps/home.toml; rename one`},
		{"a broken file that holds the start", files{"holm.toml": "start = 'sol:gate'", "defs/x.toml": "[system.sol\nplaces = { gate = [0, 0] }"}, `
defs/x.toml:1: this is not valid TOML (expected ']' to close table name); write key = value, with text and unusual keys in "quotes", and every bracket closed`},
		{"a broken file that may hold a start", files{"maps/home.toml": strings.Replace(baseMap, "start", "begin", 1), "defs/x.toml": "[system.sol\nplaces = { start = [0, 0] }"}, `
defs/x.toml:1: this is not valid TOML (expected ']' to close table name); write key = value, with text and unusual keys in "quotes", and every bracket closed`},
		{"a slip in a thing's header", defs("[system.vega]\n[[system.vaga.thing]]\nid = 'a'\nis = 'rock'\nat = [0, 0]"), `
defs/x.toml:2: the system "vaga" has only things; did you mean "vega"? If not, give it places`},
		{"a place outside", defs("[system.sol]\nplaces = { far = [300, 1] }"), `
defs/x.toml:2: (300, 1) is outside sol, which reaches 300 from (0, 0); move it in, or raise radius`},
		{"handling", defs("[creature.ship]\nspace = { sped = 1, radar = 5000 }"), `
defs/x.toml:2: space has no key "sped"; did you mean "speed"?
defs/x.toml:2: radar cannot be 5000; write a number from 0 to 1000`},
		{"a wide orbit", thing("is = 'rock'\nat = [0, 0]\naround = [60, 0]\nperiod = '1m'"), `
defs/x.toml:3: a would go 120 from (0, 0), and sol reaches 100; move it in, or raise radius`},
		{"no period", thing("is = 'rock'\nat = [0, 0]\naround = [6, 0]"), `
defs/x.toml:3: an orbit needs a period; add one, such as period = "10m"`},
		{"both motions", thing("is = 'rock'\nat = [0, 0]\ndrift = [1, 0]\nperiod = '1m'"), `
defs/x.toml:7: a thing cannot both drift and orbit; remove drift or period`},
		{"a drifting creature", thing("is = 'elder'\nat = [0, 0]\ndrift = [1, 0]"), `
defs/x.toml:3: elder is a creature, which flies by itself; remove drift and period, and give it wander or a script`},
		{"heaped copies", thing("is = 'rock'\nat = [0, 0]\ncopies = 2"), `
defs/x.toml:7: the copies would all lie on one point; add how far they spread, such as scatter = 30`},
		{"one id twice", thing("is = 'rock'\nat = [0, 0]\n[[system.sol.thing]]\nid = 'a'\nis = 'coin'\nat = [1, 1]"), `
defs/x.toml:8: the id "a" is already used on line 3; change one`},
	} {
		_, err := content.Load(with(c.changes).fs())
		c.check(t, err)
	}
}
