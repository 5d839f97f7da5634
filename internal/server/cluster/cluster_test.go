//go:build !js

package cluster

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

func TestPlayersMeetAcrossNodes(t *testing.T) {
	r, g1, g2 := standard(t)
	ada, bob, cyd := g1.join(1), g2.join(2), g1.join(3)
	ada.do("Good day.")
	r.until("the other gateway hears", time.Second, func() bool { return bob.times("Good day.") == 1 })

	bob.travel(r.elsewhere())
	cyd.travel("den")
	ada.pays(bob, "pay", time.Second)
	bob.pays(cyd, "bank", 2*time.Second)
	ada.say(wire.ChannelWorld, "Hello, all.")
	ada.do("/wave 2")
	g2.world.Obey(world.Order{Character: 2, Role: "moderator"})
	bob.do("/role")
	r.run(5 * time.Second)
	for _, p := range r.players {
		if p.times("Hello, all.") != 1 || p.bye != nil {
			t.Errorf("%v should have heard the world's chat once", p)
		}
	}
	if bob.times("waves") != 1 || bob.times("You are moderator.") != 1 || ada.enters != 1 || bob.enters != 2 {
		t.Errorf("bob is %v after %d entries, and ada has had %d", bob, bob.enters, ada.enters)
	}
	r.audit()
}

func TestARequestIsAnsweredFromAnotherNode(t *testing.T) {
	r, g1, _ := standard(t)
	g1.join(1).travel("cave")
	r.run(time.Second)
	answers := make(chan string, 1)
	go func() {
		answer, err := g1.world.Ask(t.Context(), sim.Request{Character: 1, Name: "where"})
		answers <- fmt.Sprint(answer.Text, " ", err)
	}()
	r.until("the answer has come", time.Hour, func() bool { return len(answers) > 0 })
	if got := <-answers; got != "cave <nil>" {
		t.Errorf("the answer is %q", got)
	}
}

func TestOrdersReachPlayersOnOtherNodes(t *testing.T) {
	r, g1, g2 := standard(t)
	ada, bob := g1.join(1), g2.join(2)
	bob.travel(r.elsewhere())
	g1.world.Obey(world.Order{Character: 1, Drop: "Behave."})
	g1.world.Obey(world.Order{Character: 2, Retire: true})
	r.until("both are gone", 3*time.Second, func() bool {
		found, _ := g1.store.FindCharacter(t.Context(), 2)
		return ada.bye != nil && bob.bye != nil && found.Retired && !g1.world.Seated(2) && len(r.runner("town").world.Guests()) == 0
	})
	r.audit()
}

func TestAPrivateCopyStartsOnAnyNodeAndEnds(t *testing.T) {
	r, g1, _ := standard(t)
	ada, bob := g1.join(1), g1.join(2)
	r.run(2 * time.Second)
	ada.travel("den")
	if r.runner("cave@den") == r.runner("town") {
		t.Error("the copy went to the busier node")
	}
	ada.travel("town")
	r.run(12 * time.Second)
	members, _ := Members(t.Context(), r.save)
	copies, _ := store.New(r.save).Copies(t.Context())
	if len(copies) > 0 || r.runner("cave@den") != nil || slices.ContainsFunc(members, func(m Member) bool { return slices.Contains(m.Zones, "cave@den") }) {
		t.Fatalf("the copy has not ended: %v, %+v", copies, members)
	}
	bob.travel("den")
	bob.pays(ada, "pay", time.Second)
}

func TestASecondLoginTakesOverFromAnotherGateway(t *testing.T) {
	r, g1, g2 := standard(t)
	first := g1.join(1)
	first.travel(r.elsewhere())
	resumed := g2.sit(1, 1)
	r.until("the same session has moved", 2*time.Second, func() bool { return resumed.coins == purse && first.bye != nil })
	later := g1.sit(1, 2)
	r.until("the later session has it", 2*time.Second, func() bool { return later.coins == purse && resumed.bye != nil })
	stale := g2.sit(1, 1)
	r.until("the earlier session is turned away", 2*time.Second, func() bool { return stale.bye != nil })
	if *first.bye != world.Replaced || *stale.bye != world.Replaced || stale.enters > 0 || later.bye != nil {
		t.Errorf("the logins are %v", r.players)
	}
}

func TestPlayGoesOnWithinTenSecondsOfLosingANode(t *testing.T) {
	for name, fault := range map[string]func(*box) *bool{
		"frozen":   func(b *box) *bool { return &b.frozen },
		"no NATS":  func(b *box) *bool { return &b.noNATS },
		"no store": func(b *box) *bool { return &b.noDB },
	} {
		t.Run(name, func(t *testing.T) {
			r, g1, g2 := standard(t)
			ada, bob := g1.join(1), g2.join(2)
			bob.travel(r.elsewhere())
			ada.pays(bob, "pay", time.Second)
			lost := r.runner("town")
			*fault(lost) = true
			r.until("ada is in the town again", 8*time.Second, func() bool { return ada.enters == 2 })
			ada.pays(bob, "bank", 2*time.Second)

			*fault(lost) = false
			r.until("the node has a share again", 10*time.Second, func() bool { return lost.Ready() && len(lost.running) == 2 && lost.running["town"] == 0 })
			bob.pays(ada, "pay", 2*time.Second)
			r.run(5 * time.Second)
			if ada.coins != purse-1 || bob.coins != purse+1 || ada.bye != nil || bob.bye != nil {
				t.Errorf("the players are %v", r.players)
			}
			r.audit()
		})
	}
}

func TestAStaleOwnerShowsAndSavesNothing(t *testing.T) {
	r, g1, _ := standard(t)
	ada, bob := g1.join(1), g1.join(2)
	stale := r.runner("town")
	stale.frozen = true
	ada.pays(bob, "pay", 10*time.Second)
	// It wakes with the same command in its queue, and runs it before it learns anything.
	for _, packet := range stale.packets {
		if kind(packet[0]) == kindUp && stale.world.Tenures()[0].Settled {
			stale.Receive(packet)
			if stale.world.Tick(stepTime); bytes.Contains(packet, []byte("/pay")) {
				break
			}
		}
	}
	if err := stale.world.Flush(t.Context()); err != nil || stale.running["town"] != 0 {
		t.Fatalf("the stale node still runs the town, with %v", err)
	}
	stale.frozen = false
	r.run(5 * time.Second)
	if ada.coins != purse-1 || bob.coins != purse+1 {
		t.Errorf("the players are %v", r.players)
	}
	r.audit()
}

func TestANodeCannotStartAnothersZone(t *testing.T) {
	r, g1, _ := standard(t)
	ada, stale := g1.join(1), r.runner(r.elsewhere())
	stale.world.Open("town")
	if err := stale.world.Flush(t.Context()); err != nil || stale.feeds["town"] != nil {
		t.Fatalf("the town has started twice, with %v", err)
	}
	ada.pays(g1.join(2), "pay", time.Second)
	if ada.enters != 1 {
		t.Errorf("the town has started %d times", ada.enters)
	}
}

func TestZonesStayPutWhileAServiceIsDownForAll(t *testing.T) {
	for name, fault := range map[string]func(*box) *bool{
		"NATS":  func(b *box) *bool { return &b.noNATS },
		"store": func(b *box) *bool { return &b.noDB },
	} {
		t.Run(name, func(t *testing.T) {
			r, g1, g2 := standard(t)
			ada, bob := g1.join(1), g2.join(2)
			visit := ada.enter.Visit
			for _, b := range r.nodes {
				*fault(b) = true
			}
			ada.do("/pay 2")
			if r.run(12 * time.Second); ada.coins != purse || ada.times("nothing that you have seen is lost") != 1 {
				t.Errorf("ada is %v", ada)
			}
			for _, b := range r.nodes {
				*fault(b) = false
			}
			r.run(6 * time.Second)
			if ada.coins != purse-1 || bob.coins != purse+1 || ada.enter.Visit != visit {
				t.Errorf("the players are %v, and the visit went from %d to %d", r.players, visit, ada.enter.Visit)
			}
		})
	}
}

func TestAGatewayThatStaysCutOffSendsItsPlayersAway(t *testing.T) {
	r, g1, _ := standard(t)
	ada := g1.join(1)
	g1.noNATS = true
	r.until("ada is told to try again", giveUpAfter+time.Second, func() bool { return ada.bye != nil })
	if ada.bye.Reason != wire.ReasonUnavailable || g1.Ready() || len(r.runner("town").world.Guests()) > 0 {
		t.Errorf("ada is %v, and the town has %v", ada, r.runner("town").world.Guests())
	}
}

func TestLostKnocksAreMadeUpFor(t *testing.T) {
	r, g1, g2 := standard(t)
	ada, bob := g1.join(1), g2.join(2)
	r.lose = func(_, _ *box, packet []byte) bool { return kind(packet[0]) == kindErrands }
	bob.travel(r.elsewhere())
	ada.pays(bob, "pay", 5*time.Second)
	bob.pays(ada, "bank", 6*time.Second)
}

func TestDrainingPausesUnderASecond(t *testing.T) {
	r, g1, g2 := standard(t)
	ada, bob := g1.join(1), g2.join(2)
	from := r.runner("town")
	if err := Drain(t.Context(), r.save, "w3"); err == nil || !strings.Contains(err.Error(), "g1, g2, w1, w2") {
		t.Errorf("draining no node gave %v", err)
	}
	if err := Drain(t.Context(), r.save, from.cfg.Name); err != nil {
		t.Fatal(err)
	}
	r.until("the town has stopped", 2*time.Second, func() bool { return from.running["town"] == 0 })
	ada.do("/pay 2")
	r.until("the town answers again", time.Second, func() bool { return ada.coins == purse-1 })
	r.run(5 * time.Second)
	if len(from.world.Tenures()) > 0 || from.Ready() || bob.coins != purse+1 || ada.enters != 2 {
		t.Errorf("the node has %v, and the players are %v", from.world.Tenures(), r.players)
	}
	if err := Drain(t.Context(), r.save, r.runner("town").cfg.Name); err == nil || !strings.Contains(err.Error(), "no other world node") {
		t.Errorf("draining the last node gave %v", err)
	}
}

func TestCrowdedZonesPartCompany(t *testing.T) {
	r := newRig(t)
	w1, g := r.add("w1", RoleWorld), r.add("g", RoleGateway)
	for id := range sim.ID(2 * minGap) {
		g.sit(id+1, 1)
	}
	r.run(2 * time.Second)
	for _, p := range r.players[:minGap] {
		p.do("/go cave")
	}
	r.run(2 * time.Second)
	w2 := r.add("w2", RoleWorld)
	even := func() bool { return len(w1.world.Guests()) == minGap && len(w2.world.Guests()) == minGap }
	r.until("each node has a crowd", 15*time.Second, even)
	terms := r.runner("town").running["town"] + r.runner("cave").running["cave"]
	if r.run(12 * time.Second); !even() || r.runner("town").running["town"]+r.runner("cave").running["cave"] != terms {
		t.Error("the crowds moved again")
	}
}

func TestAFrameGoesOnceToEachGateway(t *testing.T) {
	r, g1, g2 := standard(t)
	for id := range sim.ID(20) {
		[]*box{g1, g2}[id%2].sit(id+1, 1)
	}
	r.run(2 * time.Second)
	copies := map[*box]int{}
	r.lose = func(_, to *box, packet []byte) bool {
		if kind(packet[0]) == kindDown {
			copies[to] += bytes.Count(packet, []byte("Hear ye."))
		}
		return false
	}
	r.players[0].do("Hear ye.")
	r.run(time.Second)
	if copies[g1] != 1 || copies[g2] != 1 || slices.ContainsFunc(r.players, func(p *player) bool { return p.times("Hear ye.") != 1 }) {
		t.Errorf("the gateways were sent it %d and %d times, and the players are %v", copies[g1], copies[g2], r.players)
	}
}

func TestAReloadReachesEveryNodeAndCarriesRenames(t *testing.T) {
	r, g1, g2 := standard(t)
	ada, bob := g1.join(1), g2.join(2)
	bob.travel("den")
	asleep := r.add("w3", RoleWorld)
	r.run(time.Second)
	asleep.frozen = true

	r.files["defs/all.toml"] = &fstest.MapFile{Data: []byte("[tile.grass]\n[item.penny]\nstack = 1000\nwas = ['coin']\n")}
	r.files["maps/isle.toml"] = r.files["maps/wood.toml"]
	delete(r.files, "maps/wood.toml")
	g := loadGame(t, r.files)
	if _, err := g1.Offer(t.Context(), g); err != nil {
		t.Fatal(err)
	}
	r.until("both see the new content", 10*time.Second, func() bool { return ada.enter.Catalog == g.CatalogHash && bob.enter.Catalog == g.CatalogHash })
	ada.travel("isle")
	ada.pays(bob, "pay", time.Second)
	asleep.frozen = false
	r.until("the sleeper has caught up", 5*time.Second, func() bool { return asleep.Ready() && asleep.world.Game().CatalogHash == g.CatalogHash })
	r.run(time.Second)
	var made int
	if err := r.save.Read.QueryRow(`SELECT sum(made - destroyed) FROM ledger WHERE proto = 'penny'`).Scan(&made); err != nil || made != 2*purse {
		t.Errorf("the ledger has %d pennies, with %v", made, err)
	}
	if ada.coins != purse-1 || bob.seat.Zone() != "cave@den" || r.runner("wood") != nil {
		t.Errorf("the players are %v", r.players)
	}
	r.audit()
}

func TestStrangersAreRefusedByName(t *testing.T) {
	with := func(name, text string) func(*Config) {
		files := folder()
		files[name] = &fstest.MapFile{Data: []byte(text)}
		return func(c *Config) { c.World.Game = loadGame(t, files) }
	}
	r := newRig(t)
	first := r.add("w1", RoleWorld)
	r.run(time.Second)
	other := with("defs/all.toml", "[tile.grass]\n[item.coin]\nstack = 9\n")
	refused := map[*box][]string{
		r.add("odd", RoleGateway, other):                               {`"odd" is refused`, `node "w1"`, "in defs/all.toml;"},
		r.add("new", RoleWorld, func(c *Config) { c.Version = "9.9" }): {`"new" is refused`, "version 9.9", `node "w1"`},
		r.add("w1", RoleWorld):                                         {`"w1" is refused`, "--node"},
	}
	r.run(3 * time.Second)
	for b, wanted := range refused {
		for _, words := range wanted {
			if b.refused == nil || !strings.Contains(b.refused.Error(), words) {
				t.Errorf("%s got %v, which lacks %q", b.cfg.Name, b.refused, words)
			}
		}
	}
	alike := []*box{
		r.add("windows", RoleGateway, with("defs/all.toml", "\ufeff[tile.grass]\r\n[item.coin]\r\nstack = 1000\r\n")),
		r.add("own settings", RoleGateway, with("holm.toml", "start = 'town:start'\n[serve]\nlisten = ':1'\n")),
	}
	r.until("those with the same game have joined", time.Second, func() bool { return alike[0].Ready() && alike[1].Ready() })

	first.frozen, alike[0].frozen, alike[1].frozen = true, true, true
	again := r.add("w1", RoleWorld, other)
	r.until("the dead are out of the way", 8*time.Second, func() bool { return len(again.running) == 4 })
}
