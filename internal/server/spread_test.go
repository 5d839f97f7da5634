//go:build !js

package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/sim"
)

func TestScriptsPossessionAndQUICOutlastAZonesMove(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.base.Game = gameWith(t, games.Frontier(), `holm.command("settler", function(player)
		player:give("berries", 9)
		holm.folk.call(player, "Tom")
		player:tell("Tom is here.")
	end)`)
	f.base.QUIC.Listen = "127.0.0.1:0"
	people, err := f.postgres.NewSave(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	save, err := db.Open(t.Context(), f.base.DB)
	if err != nil || save.Close() != nil || db.Move(t.Context(), f.base.DB, db.Login, people) != nil {
		t.Fatal("the accounts did not move", err)
	}
	login, w1, g := f.node("l", "login"), f.node("w1", "world"), f.node("g", "gateway")
	ada, dee := g.bot(g.URL(), "Ada"), g.desktop("Dee")
	dee.play(1, true)
	g.typeIn(ada, "/settler", "Tom is here")
	// It is refused until the list of her folk has come.
	for isTom := false; !isTom; _, isTom = ada.Panel("possession.hud") {
		g.ok(ada.Say(g.ctx, "/possess Tom"))
		time.Sleep(time.Second)
	}

	// A request that is made while no node has the zone waits for the next.
	entry := g.post(lobby.PathLogin, "", lobby.Credentials{Name: "Ada", Password: "long enough"})
	w1.stop()
	answered := make(chan string, 1)
	go func() {
		defer close(answered)
		body, _ := json.Marshal(lobby.Request{Character: entry.Characters[0].ID, Name: "programs.set", Text: `print("on duty")`})
		status, _, text := g.request("POST", lobby.PathRequest, entry.Token, string(body))
		answered <- http.StatusText(status) + text
	}()
	w2 := f.node("w2", "world")
	if answer := <-answered; !strings.HasPrefix(answer, "OK") || !strings.Contains(answer, `running\":true`) {
		t.Errorf("the request was answered with %s", answer)
	}
	g.ok(ada.Say(g.ctx, "Still Tom"))
	g.hears(ada, bot.Line{Speaker: "Tom", Text: "Still Tom"})
	dee.until("Tom's line", heardByDesktop("Still Tom"))
	dee.play(1, true)

	login.console("ban", staff.Args{"who": "Ada", "time": "1h"})
	g.until("the world node to hold Ada's scripts back", func() bool {
		curbs := w2.staff.Curbs()
		return curbs != nil && slices.Contains(curbs.Banned, sim.ID(entry.Characters[0].ID))
	})
}

func heardByDesktop(text string) func(*remote.World) bool {
	return func(w *remote.World) (heard bool) {
		for _, line := range w.Chat() {
			heard = heard || line.Text == text
		}
		return heard
	}
}

func TestARoleIsTakenAwayThoughTheNewsIsLost(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	hall, g := f.node("hall", "login", "world"), f.node("g", "gateway")
	ada := g.bot(g.URL(), "Ada")
	hall.console("role", staff.Args{"account": "Ada", "role": "builder"})
	has := func(role string) func() bool {
		return func() bool { players := g.world.Players(); return len(players) == 1 && players[0].Role == role }
	}
	g.until("the role to come", has("builder"))
	f.nats.Kill()
	g.ok(hall.setRole("Ada", "player"))
	f.nats.Restart()
	g.until("the role to go", has("player"))
	g.reaches(ada, ada, "Still here.")
}

func TestATypedActFindsALoginNodeThatIsThere(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	first, second, g := f.node("l1", "login"), f.node("l2", "login"), f.node("g", "gateway", "world")
	ada := g.bot(g.URL(), "Ada")
	g.console("role", staff.Args{"account": "Ada", "role": "admin"})
	g.typeIn(ada, "", "You are now an admin")
	if g.crew.ranked("login", "")[0].ID != first.crew.self {
		first, second = second, first
	}
	// It is still in the roster, as one that has just died is.
	first.stopAnswering()
	g.until("it to fall silent", func() bool {
		// A call that it was taking as it stopped is never answered.
		ctx, cancel := context.WithTimeout(g.ctx, time.Second)
		defer cancel()
		_, err := g.nats.Call(ctx, first.crew.self, topicCommand, nil)
		return errors.Is(err, cluster.ErrAbsent)
	})
	g.typeIn(ada, "/who", "1 playing")
	first.stop()
	second.stop()
	g.typeIn(ada, "/who", "cannot do that just now")
}

func TestASingleServerForgetsAKilledCluster(t *testing.T) {
	t.Parallel()
	cfg := meadowInFile(t)
	cfg.DB = dbtest.Postgres(t)
	s := serve(t, cfg)
	_, err := s.db.Write.ExecContext(s.ctx, `INSERT INTO cluster_nodes (id, name, roles, version, edition, beat, players, draining, deaf)
		VALUES (1, 'w1', 'world', '1.1', 1, 0, 0, FALSE, FALSE)`)
	s.ok(err)
	s.stop()
	if nodes := serve(t, cfg).console("nodes", nil); nodes.Text != "This is a single server." {
		t.Errorf("the nodes are %+v", nodes)
	}
}
