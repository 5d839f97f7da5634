//go:build !js

package server

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/cluster/natstest"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/store"
)

// gameWith returns a game with one more script.
func gameWith(t *testing.T, folder fs.FS, script string) *content.Game {
	t.Helper()
	files := fstest.MapFS{"scripts/more.lua": {Data: []byte(script)}}
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = &fstest.MapFile{}
			files[path].Data, err = fs.ReadFile(folder, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	g, err := content.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// reaches has one bot shout until another hears it.
func (s running) reaches(from, to *bot.Bot, text string) {
	s.t.Helper()
	for heard := false; !heard; {
		s.ok(from.Shout(s.ctx, text))
		for end := time.Now().Add(2 * time.Second); !heard && time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
			heard = slices.ContainsFunc(to.Heard(), func(l bot.Line) bool { return l.Text == text })
		}
	}
}

func TestAClusterPlaysThroughUpgradesAReloadAndARestartOfNATS(t *testing.T) {
	nats, base := natstest.Start(t), meadow(t)
	base.DB = dbtest.Postgres(t)
	node := func(name, role string) Config {
		cfg := base
		cfg.Cluster = Cluster{NATS: cluster.NATSConfig{URL: nats.URL}, Node: name, Roles: strings.Split(role, ",")}
		return cfg
	}
	w1, g1, g2 := serve(t, node("w1", "world")), serve(t, node("g1", "gateway,login")), serve(t, node("g2", "gateway"))
	ada, bob := g1.bot(g1.URL(), "ada"), g2.bot(g2.URL(), "bob")
	g1.reaches(ada, bob, "One world.")

	w2 := serve(t, node("w2", "world"))
	w1.stop()
	if members, err := cluster.Members(g1.ctx, g1.db); err != nil || len(members) != 3 || len(members[2].Zones) != len(base.Game.Maps)+1 {
		t.Fatalf("after w1 has stopped the nodes are %+v, with %v", members, err)
	}
	g1.reaches(bob, ada, "Another node.")

	nats.Restart()
	g1.reaches(ada, bob, "Another broker.")

	g2.ok(g2.Reload(g2.ctx, gameWith(t, games.Meadow(), `holm.command("wave", function(player) player:tell("You wave.") end)`)))
	g1.ok(ada.Say(g1.ctx, "/wave"), ada.WaitFor(g1.ctx, func() bool { return slices.Contains(ada.Told(), "You wave.") }))
	if _, err := New(t.Context(), node("late", "world")); err == nil || !strings.Contains(err.Error(), `"late" is refused`) || !strings.Contains(err.Error(), "scripts/more.lua") {
		t.Errorf("a node with the old content got %v", err)
	}
	w2.stop()
	g1.ok(store.New(g1.db).Balance(g1.ctx))
}

func TestAClustersFlagsAreChecked(t *testing.T) {
	nats := cluster.NATSConfig{URL: "nats://127.0.0.1:1"}
	for words, c := range map[string]Cluster{
		`did you mean "world"`: {NATS: nats, Roles: []string{"wrold"}},
		"give --nats too":      {Roles: []string{"world"}},
		"give --db postgres":   {NATS: nats},
	} {
		cfg := meadowInFile(t)
		cfg.Cluster = c
		if _, err := New(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%+v gave %v, want %q", c, err, words)
		}
	}
}
