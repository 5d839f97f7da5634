//go:build !js

// Package rules_test plays the packs together.
package rules_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/mail"
	"github.com/holm-engine/holm/rules/trade"
)

// Nothing here makes or destroys an item, except that two ore and a bar become each other.
const defs = `
[bag]
max_weight = 150
[combat]
lose = "everything"
corpse = "grave"
player_corpse_time = "1h"
free_loot = true
[stat.damage]
[object.grave]
solid = false
[object.post]
solid = false
container = { slots = 4 }
bank = true
smithy = true
[item.coin]
stack = 40
[item.sword]
wear = "hand"
weight = 20
stats = { damage = 10 }
roll = { damage = 50 }
sockets = 2
[item.chip]
stack = 5
chip = true
[item.pouch]
container = { slots = 3 }
[item.ore]
stack = 15
weight = 1
[item.bar]
stack = 5
weight = 2
[recipe.bar]
needs = { ore = 2 }
makes = { bar = 1 }
time = "200ms"
[recipe.ore]
needs = { bar = 1 }
makes = { ore = 2 }
time = "200ms"
`

var kit = map[string]int64{"coin": 100, "sword": 2, "chip": 4, "pouch": 2, "ore": 30}

// A crowd is players who act at random, often in the same tick and on what they saw a while ago.
type crowd struct {
	t       *testing.T
	w       *scenario.World
	dice    *rand.Rand
	players []*scenario.Player
	// happened counts what the test is meant to cover.
	happened map[string]int
}

func TestItemTotalsSurviveAnything(t *testing.T) {
	happened := map[string]int{}
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := &crowd{t: t, dice: rand.New(rand.NewPCG(seed, 0)), happened: happened}
			c.start()
			for step := range 750 {
				if c.step(); step%30 == 29 {
					c.wantTotals(step)
				}
			}
		})
	}
	t.Log(happened)
	for _, what := range []string{"trade", "craft", "death", "mail", "drop", "logout", "restart", "crash"} {
		if happened[what] < 3 {
			t.Errorf("too little was tried: %d of %s", happened[what], what)
		}
	}
}

func (c *crowd) start() {
	c.w = goodstest.Raw(c.t, defs, []string{"gear"}, game.Pack{Name: "test", Register: c.register})
	for _, name := range []string{"ada", "bob", "cyd"} {
		p := c.w.Player(name)
		c.players = append(c.players, p)
		goodstest.Must(c.t, p.Join())
		for _, item := range slices.Sorted(maps.Keys(kit)) {
			goodstest.Must(c.t, p.Do(goodstest.Make(item, kit[item])))
		}
	}
	goodstest.Must(c.t, c.players[0].Do(goodstest.Make("post", 0)))
}

func (c *crowd) register(r *game.Registry) {
	count := func(what string, err error) error {
		if err == nil {
			c.happened[what]++
		}
		return err
	}
	fights, post := combat.From(r), mail.From(r)
	trade.From(r).OnTrade(func(_, _ game.Actor) error { return count("trade", nil) })
	crafting.From(r).OnCraft(func(game.Actor, game.Proto, int64) error { return count("craft", nil) })
	fights.OnDeath(func(game.Actor) error { return count("death", nil) })
	r.Action("test.die", game.ActionConfig{
		Label: "Die", Offered: func(game.Actor, game.Entity) bool { return true },
		Run: func(a game.Actor, _ game.Entity) error { return fights.Damage(combat.Hit{Victim: a, Amount: 1000}) },
	})
	r.Action("test.mail", game.ActionConfig{
		Label: "Mail", Offered: func(game.Actor, game.Entity) bool { return true },
		Run: func(a game.Actor, stack game.Entity) error {
			return count("mail", post.Send(a, pick(c, c.players).Name, "Here.", []game.Entity{stack}))
		},
	})
}

func pick[T any](c *crowd, from []T) (one T) {
	if len(from) > 0 {
		one = from[c.dice.IntN(len(from))]
	}
	return one
}

func (c *crowd) step() {
	for _, p := range c.players {
		if p.Online() && p.Ready() {
			c.act(p)
		} else if !p.Online() && c.dice.IntN(6) == 0 {
			p.Login()
		}
	}
	switch n := c.dice.IntN(300); {
	case n < 3 && !c.w.DiskStalled:
		c.happened["restart"]++
		goodstest.Must(c.t, c.w.Restart())
	case n < 5, n < 50 && c.w.DiskStalled:
		c.happened["crash"]++
		goodstest.Must(c.t, c.w.Crash())
	case n > 294:
		c.w.DiskStalled = true
	case n > 240:
		c.w.DiskStalled = false
	}
	goodstest.Must(c.t, c.w.Run(100*time.Millisecond))
}

func (c *crowd) act(p *scenario.Player) {
	item := pick(c, p.Bag.Items)
	thing := pick(c, slices.Sorted(maps.Keys(p.Things)))
	switch n := c.dice.IntN(300); {
	case n == 0:
		p.Send(wire.Act{Item: item.ID, Action: "test.die"})
	case n < 3:
		c.happened["logout"]++
		p.Disconnect(n == 1)
	case n < 8:
		c.happened["drop"]++
		p.Send(wire.DropItem{Item: item.ID, Count: uint32(c.dice.IntN(4))})
	case n < 12:
		p.Send(wire.Act{Item: item.ID, Action: "test.mail"})
	case n < 22:
		p.Send(wire.UseItem{Item: item.ID})
	case n < 32:
		p.Send(wire.ClosePanel{Panel: pick(c, slices.Sorted(maps.Keys(p.Panels)))})
	case n < 42:
		p.Send(wire.OpenPanel{Panel: pick(c, []string{"crafting", "mail.inbox"})})
	case n < 57:
		p.Send(wire.Act{Target: thing, Action: pick(c, []string{"", "", "containers.bank", "gear.smithy"})})
	case n < 85:
		p.Send(wire.Use{Target: thing})
	case n < 105:
		p.Send(wire.Act{Target: pick(c, slices.Sorted(maps.Keys(p.Bodies))), Action: "trade.ask"})
	default:
		c.press(p)
	}
}

// press presses anything in any window, with a liking for trades and for accepting them.
func (c *crowd) press(p *scenario.Player) {
	var presses []wire.Press
	for _, panel := range slices.Sorted(maps.Keys(p.Panels)) {
		for _, w := range p.Panels[panel].Widgets {
			liking := 1
			if w.Text == "Accept" || w.Text == "Trade" || strings.HasPrefix(w.Text, "Take items") {
				liking = 15
			}
			if w.Key != 0 {
				presses = append(presses, slices.Repeat([]wire.Press{{Panel: panel, Key: w.Key, Text: "3"}}, liking)...)
			}
		}
	}
	if len(presses) > 0 {
		p.Send(pick(c, presses))
	}
}

// wantTotals counts every item in the save, without the ledger's help, and then checks the ledger too.
func (c *crowd) wantTotals(step int) {
	save, err := sql.Open("sqlite", c.w.DB)
	goodstest.Must(c.t, err)
	defer save.Close()
	rows, err := save.Query(`SELECT data FROM entities
		UNION ALL SELECT stack.value FROM inbox, json_each(inbox.data, '$.letter.stacks') AS stack`)
	goodstest.Must(c.t, err)
	defer rows.Close()
	totals := map[string]int64{}
	for rows.Next() {
		var data []byte
		var r sim.Record
		goodstest.Must(c.t, rows.Scan(&data))
		goodstest.Must(c.t, json.Unmarshal(data, &r))
		for _, stack := range r.AppendLosses(nil) {
			totals[stack.Proto] -= stack.Count
		}
	}
	goodstest.Must(c.t, rows.Err(), c.w.Balance())
	totals["ore"] += 2 * totals["bar"]
	for item, each := range kit {
		if want := each * int64(len(c.players)); totals[item] != want {
			c.t.Fatalf("after step %d there are %d %s, not %d", step, totals[item], item, want)
		}
	}
}
