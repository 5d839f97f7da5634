//go:build !js && !race

package bot_test

import (
	"cmp"
	"context"
	"flag"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
)

// speed is how many times faster than the real clock the hero plays.
const speed = 20

var save = flag.String("save", "", "where to leave the save of the play-through, as a fixture")

// faultLog fails a test for each handler that fails. Other errors, such as late saves, come of a busy machine.
type faultLog struct{ t testing.TB }

func (l faultLog) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "a handler failed") {
		l.t.Errorf("the server logged: %s", line)
	}
	return len(line), nil
}

func newHero(t *testing.T, folder fs.FS) *hero {
	ctx, b := join(t, folder, speed, 6*time.Minute)
	return &hero{Bot: b, t: t, ctx: ctx}
}

// join serves a game for a time, and brings a bot into it.
func join(t testing.TB, folder fs.FS, speed int, within time.Duration) (context.Context, *bot.Bot) {
	ctx, cancel := context.WithTimeout(context.Background(), within)
	t.Cleanup(cancel)
	g, err := content.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	s, err := server.New(ctx, server.Config{
		Game: g, Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: cmp.Or(*save, filepath.Join(t.TempDir(), "w.db")), Speed: speed,
		Log: slog.New(slog.NewTextHandler(faultLog{t}, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	t.Cleanup(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	b, err := bot.Join(ctx, s.URL(), bot.Faster(bot.Config{Account: "Ada", Password: "long enough"}, speed))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return ctx, b
}

// tracks reports whether the quest tracker shows some text.
func (h *hero) tracks(text string) func() bool {
	return func() bool {
		return slices.ContainsFunc(h.panel("quests.tracker"), func(w bot.Widget) bool { return strings.Contains(w.Text, text) })
	}
}

func (h *hero) accept(point int, giver, ask, quest string) {
	h.until(h.tracks(quest), func() { h.talk(point, giver, ask, "I will do it.") })
}

func (h *hero) handIn(point int, giver, quest string) {
	h.until(func() bool { return h.wasTold("Quest done: " + quest) }, func() { h.talk(point, giver, "Quest: ") })
	h.t.Logf("%s: %s", quest, h.played())
}

func (h *hero) played() string {
	before, i := len(h.told), -1
	h.try(h.Say(h.ctx, "/played"))
	h.try(h.WaitFor(h.ctx, func() bool {
		i = slices.IndexFunc(h.listen()[before:], func(s string) bool { return strings.HasPrefix(s, "You have played") })
		return i >= 0
	}))
	return h.told[before+i]
}

// prowl hunts to and fro between two points of the road.
func (h *hero) prowl(proto string, from, to int, done func() bool) {
	h.until(done, func() {
		if h.hunt(proto, from) {
			from, to = to, from
		}
	})
}

func (h *hero) buyPotions(most int) {
	h.until(func() bool { return h.Count("coin") < 12 || h.Count("healing_potion") >= most }, func() { h.deal("Buy", "For sale", "healing_potion") })
}

// readHome saves the walk, if there is a scroll.
func (h *hero) readHome() {
	home := func() bool { return distance(h.Position(), road[square]) < 5 }
	h.until(func() bool { return home() || h.Count("homing_scroll") == 0 }, func() { h.use("homing_scroll"); h.soon(home) })
}

func TestABotPlaysMeadowToTheWardensDeath(t *testing.T) {
	t.Parallel()
	h := newHero(t, games.Meadow())

	h.accept(square, "elder", "Can I help", "A Basket of Berries")
	h.gather(square, "berry_bush", "berries", 3)
	h.handIn(square, "elder", "A Basket of Berries")
	h.wear("wooden_sword")

	h.accept(square, "elder", "Why would I", "Something in the Cabbages")
	h.until(h.tracks("six slimes"), func() { h.talk(clearing, "forester", "Quest: ") })
	h.prowl("slime", clearing, clearing, h.tracks("Go to Elder"))
	h.handIn(square, "elder", "Something in the Cabbages")
	h.until(func() bool { return h.wasTold("learnt Mend") }, func() { h.use("book_of_mending") })
	h.until(func() bool { return h.Count("jelly") == 0 }, func() { h.deal("Sell", "From your bag", "jelly") })
	h.buyPotions(2)

	h.accept(clearing, "forester", "Maren says", "Wolves at the Door")
	h.wear("bow")
	h.until(func() bool { return h.Count("arrow") < 55 }, func() { h.hunt("wolf", eastDen) })
	h.wear("wooden_sword")
	h.prowl("wolf", eastDen, northDen, func() bool { return h.tracks("Go to Forester")() && h.Count("pelt") >= 5 })
	h.handIn(clearing, "forester", "Wolves at the Door")

	h.accept(smithy, "smith", "I need a better", "Cold Iron")
	h.until(h.tracks("six lumps"), func() { h.head(mine) })
	h.gather(mine, "ore_vein", "ore", 12)
	h.readHome()
	h.until(h.tracks("Forge an iron sword"), func() { h.talk(smithy, "smith", "Quest: ") })
	h.forge("Iron bar", "iron_bar", 6)
	h.forge("Iron sword", "iron_sword", 1)
	h.wear("iron_sword")
	atSmithy := func(button string) func() {
		return func() {
			if h.panel("gear.smithy") == nil {
				h.talk(smithy, "smith", "Sharpen")
			} else if coins := h.Count("coin"); h.press("gear.smithy", button) {
				h.soon(func() bool { return h.Count("coin") < coins })
			}
		}
	}
	h.until(h.tracks("what he thinks"), atSmithy("Sharpen for 10"))
	h.handIn(smithy, "smith", "Cold Iron")
	h.until(func() bool { return h.Count("ruby_chip") == 0 }, atSmithy("Set Ruby chip"))
	h.forge("Iron mail", "iron_mail", 1)
	h.wear("iron_mail")

	h.accept(square, "elder", "Doran says", "What Stirs Below")
	h.prowl("sporeling", hall, grotto, h.tracks("about the stairs"))
	h.readHome()
	h.handIn(square, "elder", "What Stirs Below")

	h.accept(square, "elder", "What is the Warden", "The Crystal Warden")
	h.until(h.tracks("the news"), func() {
		if distance(h.Position(), road[square]) < 5 {
			h.buyPotions(10)
		}
		if now, full := h.Health(); h.Zone() == "meadow" && now > full*3/4 {
			h.visit(hall, "lair_stairs")
		} else if warden, ok := h.near(20, "warden"); ok {
			h.fight(warden)
		}
	})
	if !h.surely(func() bool { return h.wasTold("The Warden falls") && h.wasTold("Hero of the valley") }) {
		t.Errorf("the Warden's death was not marked: %q", h.told[len(h.told)-8:])
	}
	level, _ := h.Skill("fighting")
	t.Logf("The Warden is dead: %s Level %d, %d deaths, %d potions left.", h.played(), level, h.deaths, h.Count("healing_potion"))
	h.readHome()
	h.handIn(square, "elder", "The Crystal Warden")
	h.wear("warden_heart")
}
