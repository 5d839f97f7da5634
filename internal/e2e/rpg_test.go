//go:build linux && !noclient

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need"
)

var pictures = flag.String("pictures", "", "a folder in which to write the pictures of the manual, from the module's root")

// gameWith returns a copy of a game that ships, with more files.
func gameWith(t testing.TB, game string, files map[string]string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(need.Root(), "games", game))); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		save(t, dir, name, []byte(text))
	}
	return dir
}

// shortcuts spare the test the gathering and the walking.
const shortcuts = `
holm.command("kit", function(player, items)
  for item, count in string.gmatch(items, "([%a_]+) (%d+)") do
    assert(player:give(item, tonumber(count)))
  end
end)
holm.command("pool", function(player) player:travel(player:zone():cell(52, 37, 0)) end)
`

// witness looks at every frame, since a float or an effect may be over between two looks from outside.
// It also holds the picture still from the first frame that meets stopAt.
const witness = `
globalThis.seen = { numbers: false, effect: false, wait: false, bar: false };
const nextFrame = requestAnimationFrame;
globalThis.requestAnimationFrame = (draw) => nextFrame(function frame(time) {
  if (globalThis.stopped) return nextFrame(frame);
  draw(time);
  const s = globalThis.holmStatus?.();
  if (!s) return;
  seen.numbers ||= !!s.floats?.some((f) => /^\d+!?$/.test(f));
  seen.effect ||= s.effects > 0;
  seen.wait ||= s.panels?.["spells.hotbar"]?.some((w) => w.wait > 0) ?? false;
  seen.bar ||= !!s.actors?.some((a) => a.target && a.bar && a.wound > 0);
  globalThis.stopped = globalThis.stopAt?.(s);
});`

func TestQuestTradeAndFightInTheBrowser(t *testing.T) {
	width, height := int64(760), int64(600)
	if *pictures != "" {
		width, height = 1200, 700
	}
	s, b := serve(t, gameWith(t, "meadow", map[string]string{"scripts/shortcuts.lua": shortcuts})), newBrowser(t, width, height)
	b.prepare(witness)
	p := b.open(s.url)
	start := p.register("Ada")
	p.say("/kit berries 2 iron_sword 1 coin 40 healing_potion 3")
	takeAQuest(p, b, start)
	wearTheSword(p, b)

	bob := join(s, "Bob")
	bob.say("/kit bow 1 arrow 30 ruby_chip 1")
	bob.walkTo(offset(start, 2, 0))
	trade(p, b, bob)
	bob.say("/w Ada Mind the wolves.")
	p.reads("[Whisper] Bob: Mind the wolves.")
	fight(p, b, bob)

	p.say("/ignore Bob")
	p.reads("You are ignoring Bob.")
	cy := join(s, "Cyd")
	for _, f := range []friend{bob, cy} {
		f.do(func(ctx context.Context) error { return f.Shout(ctx, "Anyone?") })
	}
	if p.reads("[World] Cyd: Anyone?"); slices.Contains(p.status().Log, "[World] Bob: Anyone?") {
		t.Error("Ada reads Bob, whom she ignores")
	}
}

func takeAQuest(p player, b *browser, start grid.Cell) {
	p.click(p.spot(offset(start, 0, -2)).Mid())
	page := p.talking(true).Dialogue
	for choice := max(1, slices.Index(page, "Can I help with anything?")); len(page) > 0; choice = 1 {
		p.tap(fmt.Sprint("Digit", choice))
		page = p.until("the next page", func(s play.Status) bool { return !slices.Equal(s.Dialogue, page) }).Dialogue
	}
	p.widget("quests.tracker", "A Basket of Berries")
	p.tap("KeyJ")
	p.widget("quests.journal", "A Basket of Berries")
	p.until("the journal to count two berries", func(s play.Status) bool {
		return slices.Contains(s.Panels["quests.journal"], play.Widget{Text: "Berries", Value: 2})
	})
	p.press("panels")
	p.option("Spells")
	b.picture("journal")
	p.choose("Spells")
	p.widget("spells.book", "Firebolt")
	p.tap("KeyK")
	p.tap("KeyJ")
	p.until("the hotkeys to close both", func(s play.Status) bool { return s.Panels["spells.book"] == nil && s.Panels["quests.journal"] == nil })
}

func wearTheSword(p player, b *browser) {
	p.tap("KeyB")
	sword := p.holds("iron_sword")
	slot := p.control(fmt.Sprint("slot/", sword.Slot))
	b.hover(slot)
	p.tipped("Damage: ")
	b.rightClick(slot)
	p.option("Wear")
	p.choose("Wear")
	p.until("the sword to be worn", func(s play.Status) bool { return held(s, "iron_sword").Slot > sword.Slot })
	p.tap("KeyB")
}

func trade(p player, b *browser, bob friend) {
	at := bob.Position()
	there := p.until("Bob to arrive", func(s play.Status) bool { return s.Players["Bob"].X == int32(at.X) }).Players["Bob"]
	// A click on him misses while he is still drawn on his way.
	p.until("Bob's menu", func(s play.Status) bool {
		if len(s.Options) == 0 && s.Settled {
			b.rightClick(p.spot(there).Mid())
		}
		return len(s.Options) > 0
	})
	p.choose("Trade")
	bob.press("trade.request", "Trade")
	bob.press("trade", "Offer Hunting bow", "Offer Arrow")
	p.press(p.widgetLike("trade", "Offer Coin"))
	p.widgetLike("trade", "Take back Coin")
	p.press(p.widgetLike("trade", "Offer Healing"))
	p.widgetLike("trade", "Take back Healing")
	bob.do(func(ctx context.Context) error {
		return bob.WaitFor(ctx, func() bool { _, ok := bob.widget("trade", "Healing"); return ok })
	})
	bob.press("trade", "Accept")
	p.widget("trade", "Bob offers (accepted)")
	b.picture("trade")
	p.press(p.widget("trade", "Accept"))
	s := p.until("the bow", func(s play.Status) bool { return held(s, "bow").Count == 1 && s.Panels["trade"] == nil })
	if held(s, "arrow").Count != 30 || held(s, "coin").Count != 0 {
		p.t.Errorf("after the trade Ada has %v", s.Items)
	}
	bob.do(func(ctx context.Context) error {
		return bob.WaitFor(ctx, func() bool { return bob.Count("coin") == 40 && bob.Count("bow") == 0 })
	})
}

func targetOf(s play.Status) play.Actor {
	if i := slices.IndexFunc(s.Actors, func(a play.Actor) bool { return a.Target }); i >= 0 {
		return s.Actors[i]
	}
	return play.Actor{}
}

func fight(p player, b *browser, bob friend) {
	bob.say("/pool")
	bob.walkTo(grid.Cell{X: 54, Y: 38})
	p.say("/pool")
	p.until("a slime", func(s play.Status) bool {
		return s.Cell.X == 52 && slices.ContainsFunc(s.Actors, func(a play.Actor) bool { return a.Name == "Slime" })
	})
	p.until("Tab to pick a slime", func(s play.Status) bool {
		if s.Settled && targetOf(s).Name != "Slime" {
			p.tap("Tab")
		}
		return targetOf(s).Name == "Slime"
	})
	p.tap("Escape")
	p.until("Escape to clear the target", func(s play.Status) bool { return targetOf(s).Name == "" })
	if *pictures != "" {
		run(b, chromedp.Evaluate[bool](`globalThis.stopAt = (s) => s.effects > 0 && s.floats?.filter((f) => /^\d+!?$/.test(f)).length > 1 &&
			s.health < s.fullHealth && s.actors.some((a) => a.target && a.wound > 0 && a.wound < 100), true`))
	}
	var seen map[string]bool
	p.until("a fight with numbers, an effect, a cooldown, a health bar and a kill", func(s play.Status) bool {
		slime := slices.IndexFunc(s.Actors, func(a play.Actor) bool { return a.Name == "Slime" })
		switch {
		case run(b, chromedp.Evaluate[bool](`!!globalThis.stopped`)):
			b.picture("fight")
			run(b, chromedp.Evaluate[bool](`stopped = stopAt = null, true`))
		case !s.Settled:
		case targetOf(s).Name == "" && slime >= 0:
			p.click(s.Actors[slime].Spot.Mid())
		case targetOf(s).Wound > 0 && !slices.ContainsFunc(s.Panels["spells.hotbar"], func(w play.Widget) bool { return w.Wait > 0 || w.Value > 1 }):
			p.tap("Digit1")
		}
		seen = run(b, chromedp.Evaluate[map[string]bool](`{ ({ ...seen, pictured: !globalThis.stopAt }) }`))
		return seen["numbers"] && seen["effect"] && seen["wait"] && seen["bar"] && seen["pictured"] && s.Skills["fighting"] > 0 && s.Skills["magic"] > 0
	})
}

// picture writes the screen to a file, if the test was asked to.
func (b *browser) picture(name string) {
	if *pictures != "" {
		save(b.t, filepath.Join(need.Root(), *pictures), name+".png", run(b, chromedp.CaptureScreenshot()))
	}
}

func (p player) say(line string) {
	p.t.Helper()
	p.tap("Enter")
	p.fill("chat", line)
	p.tap("Enter")
	p.focused("")
}

// labelled waits for a list to hold a label that begins with some words, and returns its control's name.
func (p player) labelled(words string, list func(play.Status) []play.Widget) string {
	p.t.Helper()
	says := func(w play.Widget) bool { return strings.HasPrefix(w.Text, words) }
	shown := list(p.until("the label "+words, func(s play.Status) bool { return slices.ContainsFunc(list(s), says) }))
	return shown[slices.IndexFunc(shown, says)].Control
}

func (p player) widgetLike(panel, words string) string {
	p.t.Helper()
	return p.labelled(words, func(s play.Status) []play.Widget { return s.Panels[panel] })
}

func (p player) option(label string) string {
	p.t.Helper()
	return p.labelled(label, func(s play.Status) []play.Widget { return s.Options })
}

func (p player) choose(label string) {
	p.t.Helper()
	p.press(p.option(label))
	p.until("the list to close", func(s play.Status) bool { return len(s.Options) == 0 })
}

func (p player) tipped(words string) {
	p.t.Helper()
	p.until("a tooltip with "+words, func(s play.Status) bool { return strings.Contains(strings.Join(s.Tip, "\n"), words) })
}

// widget returns the first widget of a panel whose label begins with some words.
func (f friend) widget(panel, words string) (bot.Widget, bool) {
	shown, _ := f.Panel(panel)
	for _, w := range shown.Widgets {
		if strings.HasPrefix(w.Text, words) {
			return w, true
		}
	}
	return bot.Widget{}, false
}

func (f friend) press(panel string, labels ...string) {
	f.t.Helper()
	for _, label := range labels {
		f.do(func(ctx context.Context) error {
			var w bot.Widget
			if err := f.WaitFor(ctx, func() (ok bool) { w, ok = f.widget(panel, label); return ok }); err != nil {
				return fmt.Errorf("waiting for %q in the panel %s: %w", label, panel, err)
			}
			return f.Press(ctx, w)
		})
	}
}
