//go:build !js

package classic_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
)

const password = "long enough"

func TestPlay(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"classic and native players see each other": seeEachOther,
		"a claim ends classic access":               claimEndsAccess,
		"a restart is warned of":                    warnedOfRestart,
		"false moves are put right":                 falseMoves,
		"a walk keeps its pace":                     keepsPace,
		"a reload keeps the connection":             survivesReload,
		"bad input closes one connection":           badInput,
		"limits on connections apply":               doorApplies,
		"false ids and full bags change nothing":    falseIDs,
		"two hundred players all see each other":    twoHundred,
		"the guide wanders":                         guideWanders,
		"what the client lacks is never sent":       unknownThings,
	})
}

func (s *site) bot(accountName, character string) *bot.Bot {
	s.Helper()
	b, err := bot.Join(s.ctx(), s.URL(), bot.Config{Account: accountName, Password: password, Character: character})
	s.ok(err)
	s.Cleanup(b.Close)
	return b
}

func seeEachOther(t *testing.T) {
	s := serve(t)
	alice, ada := s.login("alice"), s.bot("ada", "Ada")
	s.ok(ada.WalkTo(s.ctx(), bot.Cell{X: 2}))
	alice.until("Ada", func() bool { return alice.players["Ada"] == stand{2, 0, 1} })

	alice.move(2, 2, 2)
	alice.move(2, 2, 3)
	alice.send(3, append([]byte{0, 1}, cell(1, 2)...)...)
	s.ok(ada.WaitFor(s.ctx(), func() bool {
		bush, _ := ada.Nearest("berry_bush")
		return bush.State == "1" && slices.ContainsFunc(ada.Things(), func(t bot.Thing) bool { return t.Name == "alice" && t.Cell == bot.Cell{X: 2, Y: 2} })
	}))
	ada.Close()
	alice.until("Ada to leave", func() bool { return len(alice.players) == 1 })
	if c := s.dial(); c.try("Ada") || c.try("ada") || c.try("") || c.try(strings.Repeat("x", 33)) || c.try("a\nb") || !c.try("Adam") {
		t.Errorf("%q is answered wrongly", c.name)
	}
}

func claimEndsAccess(t *testing.T) {
	s := serve(t)
	classic := s.login("alice")
	d, err := db.Visit(s.ctx(), s.cfg.DB)
	s.ok(err)
	code, _, err := account.ClaimCode(s.ctx(), d, "alice", time.Now())
	s.ok(err, d.Close())
	lobby, err := remote.NewServer(s.URL(), remote.Config{})
	s.ok(err)
	entry, err := lobby.Register(s.ctx(), "owner", password)
	s.ok(err)
	_, err = lobby.Claim(s.ctx(), entry.Token, code, "")
	s.ok(err)

	if classic.wantClosed(); s.dial().try("alice") {
		t.Error("the classic port entered a claimed character")
	}
	b := s.bot("owner", "alice")
	s.ok(b.WaitFor(s.ctx(), func() bool { return b.Count("berries") == 3 && b.Position() == bot.Cell{X: 2, Y: 1} }))
	s.ok(b.Say(s.ctx(), "/additem coin"), b.WaitFor(s.ctx(), func() bool { return b.Count("coin") == 1 }))
}

func warnedOfRestart(t *testing.T) {
	s := serve(t)
	c := s.login("alice")
	go s.WarnOfStop(t.Context(), 10*time.Minute)
	c.until("the warning", func() bool { return c.box == "player" })
}

func falseMoves(t *testing.T) {
	c := serve(t).login("alice")
	for _, m := range []stand{{9, 9, 0}, {4, 1, 1}, {3, 2, 1}, {3, 1, 3}, {3, 1, 4}, {3, 1, 129}, {-1, 1, 3}, {40, 1, 1}, {1 << 31, 1, 1}} {
		if at := c.move(m.x, m.y, m.facing); at != (stand{2, 1, 0}) {
			t.Errorf("a move to %v led to %v", m, at)
		}
	}
	c.move(1, 1, 3)
	if at := c.move(1, 2, 2); at != (stand{1, 1, 2}) {
		t.Errorf("a step into the bush led to %v", at)
	}
}

// keepsPace goes by the zone's clock, so a slow machine cannot fail it.
func keepsPace(t *testing.T) {
	times := make(chan time.Duration, 2)
	c := serve(t, withPack(func(r *game.Registry) {
		r.Command("now", func(a game.Actor, _ string) error {
			times <- a.Zone().Now()
			a.SetHealth(int64(len(times)))
			return nil
		})
	})).login("carol")
	var hurry []byte
	for i := range 13 {
		hurry = append(append(append(hurry, 2), cell(1+i, 0)...), 1)
		if i == 0 || i == 12 {
			hurry = append(append(hurry, 6, 0, 7), str("now")...)
		}
	}
	c.send(hurry[0], hurry[1:]...)
	c.until("the end of the walk", func() bool { return c.health == 2 })
	start := <-times
	if took := <-times - start; (took - 2*time.Second).Abs() > tick {
		t.Errorf("12 steps took %v of the zone's time", took)
	}
}

func withPack(register func(*game.Registry)) func(*site) {
	return func(s *site) {
		path := filepath.Join(s.dir, "holm.toml")
		text, err := os.ReadFile(path)
		s.ok(err, os.WriteFile(path, bytes.Replace(text, []byte(`"grpg"`), []byte(`"grpg", "test"`), 1), 0o600))
		s.cfg.Packs = append(s.cfg.Packs, game.Pack{Name: "test", Register: register})
	}
}

func survivesReload(t *testing.T) {
	s := serve(t)
	alice, carol := s.login("alice"), s.login("carol")
	alice.move(2, 1, 1)
	alice.send(4, 0, 1, 0, 0, 0, 1)
	alice.until("a page", func() bool { return alice.pages == 1 })
	before := alice.slots

	// These shift every prototype's index.
	s.add("defs/items.toml", "[item.aardvark]\nsprite = \"art/coin.png\"")
	s.add("maps/world.toml", "[[thing]]\nis = \"old_soren\"\nat = [8, 8]")
	s.ok(s.Reload(s.ctx(), s.load()))
	alice.until("the new NPC", func() bool { return len(alice.npcs) == 2 })
	carol.until("the new NPC", func() bool { return len(carol.npcs) == 2 })
	alice.send(5)
	alice.until("the next page", func() bool { return alice.pages == 2 })
	carol.move(1, 0, 1)
	alice.until("carol's step", func() bool { return alice.players["carol"] == stand{1, 0, 1} })
	if alice.slots != before || alice.npcs[1] != (npcAt{1, 3, 1}) {
		t.Errorf("after a reload alice has %+v", alice.model)
	}
}

func badInput(t *testing.T) {
	s := serve(t)
	bystander := s.login("alice")
	for _, bad := range []struct {
		early bool
		bytes string
	}{
		{true, "\x02" + string(cell(1, 0)) + "\x01"},
		{true, "\x01\xff\xff\xff\xff"},
		{true, "GET / HTTP/1.1\r\n\r\n"},
		{false, "\x00"},
		{false, "\x09"},
		{false, "\x06\x00\x04\x00\x00\x00\x09"},
		{false, "\x06\xff\xff\x00\x00\xff\xfb"},
		{false, strings.Repeat("\x05", 5000)},
	} {
		c := s.dial()
		if !bad.early && !c.try("carol") {
			t.Fatalf("the name stayed taken before %.20q", bad.bytes)
		}
		c.send(bad.bytes[0], []byte(bad.bytes[1:])...)
		c.wantClosed()
	}
	cut := s.login("carol")
	cut.send(1, str("second")...)
	cut.move(1, 0, 1)
	cut.send(2, 0, 0)
	cut.hangUp()
	again := s.login("carol")
	bystander.until("carol", func() bool { return len(bystander.players) == 2 && bystander.players["carol"] == stand{1, 0, 0} })
	again.hangUp()
}

func doorApplies(t *testing.T) {
	s := serve(t, func(s *site) { s.cfg.MaxPerAddress = 2 })
	idle := s.dial()
	s.login("alice")
	s.dial().wantClosed()
	idle.hangUp()
	s.login("bob")

	s = serve(t, func(s *site) { s.cfg.MaxPlayers = 1 })
	alice, bob := s.login("alice"), s.dial()
	bob.name = "bob"
	bob.send(1, str("bob")...)
	for range 3 {
		alice.move(0, 0, 9)
	}
	if bob.drain(); bob.accepted || bob.rejected > 0 {
		t.Fatal("a login to a full server was answered")
	}
	alice.hangUp()
	bob.until("a place", func() bool { return bob.accepted })
}

func falseIDs(t *testing.T) {
	s := serve(t, withPack(func(r *game.Registry) {
		helm := r.Item("bronze_helm")
		r.Command("fill", func(a game.Actor, _ string) error { return a.Give(helm, 24) })
		r.Command("goto", func(a game.Actor, _ string) error { return a.Travel(a.Zone().Cell(8, 3, 0)) })
	}))
	c := s.login("carol")
	c.command("fill")
	c.until("a full bag", func() bool { return c.slots[23].id == 2 })
	for _, m := range []stand{{1, 0, 1}, {1, 1, 2}} {
		c.move(m.x, m.y, m.facing)
	}
	c.send(3, append([]byte{0, 1}, cell(1, 2)...)...)
	c.command("goto")
	c.until("the lamp", func() bool { return c.players["carol"].x == 8 })
	c.move(8, 3, 1)
	c.send(3, append([]byte{0, 1}, cell(9, 3)...)...)
	c.send(3, append([]byte{0, 6}, cell(9, 3)...)...)
	c.send(4, 0, 7, 0, 0, 0, 0)
	c.send(8, 255)
	c.send(7, 255, 255)
	c.command("")
	c.send(8, 0)
	c.until("the helm", func() bool { return c.slots[24].id == 2 })
	if c.xp != 0 || c.objects[xy{1, 2}].n != 0 || c.objects[xy{9, 3}].n != 0 || c.pages != 0 {
		t.Errorf("carol has %+v", c.model)
	}
}

func twoHundred(t *testing.T) {
	s, crowd := serve(t), make([]*client, 200)
	for i := range crowd {
		crowd[i] = s.dial()
		crowd[i].name = fmt.Sprint("w", i)
		crowd[i].send(1, str(crowd[i].name)...)
		crowd[i].send(2, append(cell(1, 0), 1)...)
	}
	for _, c := range crowd {
		c.until("everyone's step", func() bool {
			return !slices.ContainsFunc(crowd, func(other *client) bool { return c.players[other.name] != stand{1, 0, 1} })
		})
	}
}

func guideWanders(t *testing.T) {
	c := serve(t).login("alice")
	for _, text := range []string{"additem", "damage", "wander", "additem 65537", "wander 1"} {
		c.command(text)
	}
	c.until("NpcMoves", func() bool { return slices.Contains(c.got, 9) })
	if n := c.npcs[1]; (n.x-3)*(n.x-3)+(n.y-1)*(n.y-1) != 1 || c.slots[0].n != 3 {
		t.Errorf("alice has %+v", c.model)
	}
}

func unknownThings(t *testing.T) {
	s := serve(t, func(s *site) {
		s.add("defs/new.toml", "[item.gem]\nsprite = \"art/coin.png\"\n[creature.imp]\nsprite = \"art/coin.png\"")
		s.add("maps/world.toml", "[[thing]]\nis = \"imp\"\nat = [0, 1]\n[[portal]]\nat = [1, 0]\nto = \"cave:door\"")
		s.add("maps/cave.toml", "[legend]\ng = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = \"gg\"\n[places]\ndoor = [0, 0]")
	}, withPack(func(r *game.Registry) {
		gem, fisher, cave, start := r.Item("gem"), r.Creature("old_soren"), r.Place("cave:door"), r.Place("world:start")
		riddle := r.Dialog("riddle", game.Steps{
			"start": func(t game.Talk) error {
				t.Say(strings.Repeat("riddle me this, ", 12))
				t.Choice("Yes", "yes")
				return nil
			},
			"yes": func(t game.Talk) error { return t.Actor().Travel(cave) },
		})
		r.Command("back", func(a game.Actor, _ string) error { return a.Travel(start) })
		r.OnEnter(func(a game.Actor) error {
			if a.Has(gem) > 0 {
				return nil
			}
			_, first := a.Zone().Spawn(fisher, a.Zone().Cell(3, 1, 0))
			return errors.Join(first, a.Give(gem, 1))
		})
		r.Command("riddle", func(a game.Actor, _ string) error { return a.Open(riddle, game.Entity{}) })
	}))
	c := s.login("carol")
	if at := c.move(1, 0, 1); at.x != 0 || c.slots[0].id != 0 || len(c.npcs) != 1 {
		t.Errorf("carol has %+v", c.model)
	}
	c.command("riddle")
	c.until("a page", func() bool { return c.pages == 1 })
	if want := strings.Repeat("riddle me this, ", 3); c.text != fmt.Sprintf("%[1]s\n%[1]s\n%[1]s\n%s", want[:47], want) {
		t.Errorf("the page is %q", c.text)
	}
	c.send(5)
	c.until("the choices", func() bool { return strings.HasPrefix(c.text, "1. Yes") })
	c.command("1")
	c.until("an explanation", func() bool { return strings.Contains(c.text, "cannot show") })
	c.hangUp()
	c = s.login("carol")
	c.until("an explanation", func() bool { return strings.Contains(c.text, "cannot show") })
	c.command("back")
	c.until("the world", func() bool { return c.box == "" && len(c.objects) == 5 })
}
