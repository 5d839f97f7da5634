//go:build !js && !race

package bot_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
)

// A hero plays meadow by looking, trying something and looking again. The world does not wait for it,
// so any try may come to nothing, and it may die at any point.
type hero struct {
	*bot.Bot
	t      *testing.T
	ctx    context.Context
	told   []string
	deaths int
}

// road leads from the smithy to the bottom of the cave. Each point is in sight of the next.
var road = []bot.Cell{
	{X: 15, Y: 45}, {X: 27, Y: 45}, {X: 38, Y: 46}, {X: 48, Y: 46}, {X: 54, Y: 40}, {X: 62, Y: 38}, {X: 67, Y: 34},
	{X: 65, Y: 27}, {X: 61, Y: 22}, {X: 63, Y: 12}, {X: 63, Y: 7}, {X: 63, Y: 7, Z: -1}, {X: 63, Y: 12, Z: -1},
	{X: 54, Y: 13, Z: -1}, {X: 48, Y: 18, Z: -1}, {X: 44, Y: 24, Z: -1}, {X: 44, Y: 30, Z: -1}, {X: 44, Y: 37, Z: -1}, {X: 51, Y: 45, Z: -1},
}

var lairMiddle = bot.Cell{X: 13, Y: 13}

// Points of the road.
const (
	smithy, square, clearing, eastDen, northDen, mine, grotto, hall = 0, 1, 4, 6, 8, 12, 14, 18
)

func distance(a, b bot.Cell) int {
	if a.Z != b.Z {
		return 1000
	}
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y)
}

// pause lets game time pass.
func (h *hero) pause(span time.Duration) { time.Sleep(span / speed) }

// try forgives an order that came too late. Its pause keeps the hero under the server's limit on messages.
func (h *hero) try(err error) {
	h.t.Helper()
	h.pause(300 * time.Millisecond)
	h.listen()
	if err != nil && !errors.Is(err, bot.ErrNoWay) && !strings.Contains(err.Error(), "look for it again") || h.ctx.Err() != nil {
		h.t.Fatalf("%v, in %s at %v with %v\nquests: %v\nlast told: %q", errors.Join(err, h.ctx.Err()),
			h.Zone(), h.Position(), h.Items(), h.panel("quests.tracker"), h.told[max(len(h.told)-12, 0):])
	}
}

// until repeats a step, and between steps sees to staying alive.
func (h *hero) until(done func() bool, step func()) {
	h.t.Helper()
	for !done() {
		if h.try(nil); h.press("combat.death", "Return to life") {
			h.deaths++
			h.soon(func() bool { return h.panel("combat.death") == nil })
		} else if foe, ok := h.near(3, "wolf", "sporeling"); ok {
			h.fight(foe)
		} else if !done() {
			step()
		}
	}
}

// soon waits a little for what is shown only once it has been saved.
func (h *hero) soon(done func() bool) bool { return h.within(time.Second, done) }

// surely waits far longer, for an order that would do harm if it were given twice.
func (h *hero) surely(done func() bool) bool { return h.within(30*time.Second, done) }

func (h *hero) within(patience time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(h.ctx, patience)
	defer cancel()
	return h.WaitFor(ctx, done) == nil
}

// listen returns all that the hero has ever been told.
func (h *hero) listen() []string {
	h.told = append(h.told, h.Told()...)
	return h.told
}

func (h *hero) wasTold(text string) bool {
	return slices.ContainsFunc(h.listen(), func(s string) bool { return strings.Contains(s, text) })
}

func (h *hero) has(item string, count int) func() bool {
	return func() bool { return h.Count(item) >= count }
}

func (h *hero) item(proto string) (bot.Item, bool) {
	for _, it := range h.Items() {
		if it.Proto == proto {
			return it, true
		}
	}
	return bot.Item{}, false
}

func (h *hero) panel(name string) []bot.Widget {
	p, _ := h.Panel(name)
	return p.Widgets
}

// press presses the first control whose label begins with some text, unless it is cooling down.
func (h *hero) press(panel, label string) bool {
	for _, w := range h.panel(panel) {
		if strings.HasPrefix(w.Text, label) && (w.Kind == "button" || w.Kind == "slot") && w.Wait == 0 {
			h.try(h.Press(h.ctx, w))
			return true
		}
	}
	return false
}

func (h *hero) near(within int, protos ...string) (bot.Thing, bool) {
	for _, t := range h.Things() {
		if slices.Contains(protos, t.Proto) && distance(t.Cell, h.Position()) <= within && t.Wound < 100 && t.State != "bare" && t.State != "spent" {
			return t, true
		}
	}
	return bot.Thing{}, false
}

// head walks one stretch of the road towards one of its points, and reports whether that is near.
func (h *hero) head(to int) bool {
	if h.Zone() != "meadow" {
		h.press("instances.hud", "Leave")
		return false
	}
	here, at := h.Position(), 0
	for i, c := range road {
		if distance(here, c) < distance(here, road[at]) {
			at = i
		}
	}
	if at == to && distance(here, road[to]) <= 3 {
		return true
	}
	next := road[at+max(-1, min(to-at, 1))]
	if next.Z != here.Z {
		// Stairs work only when they are stepped onto.
		h.try(h.Step(h.ctx, bot.Down))
		next = road[at]
	}
	h.try(h.WalkTo(h.ctx, next))
	return false
}

// visit heads for a point of the road, and once there uses a thing. It reports whether it did.
func (h *hero) visit(point int, proto string) bool {
	thing, ok := h.near(6, proto)
	if !ok && h.head(point) {
		thing, ok = h.near(16, proto)
	}
	if ok {
		h.try(h.Use(h.ctx, thing))
	}
	return ok
}

// talk makes the first of some choices that each page offers, until none is.
func (h *hero) talk(point int, creature string, choices ...string) {
	if !h.visit(point, creature) || !h.soon(func() bool { _, open := h.Dialog(); return open }) {
		return
	}
	for page, open := h.Dialog(); open; page, open = h.Dialog() {
		h.pause(2 * time.Second)
		choice := slices.IndexFunc(page.Choices, func(label string) bool {
			return slices.ContainsFunc(choices, func(c string) bool { return strings.HasPrefix(label, c) })
		})
		if err := h.Answer(h.ctx, choice+1); err != nil {
			return
		}
	}
}

// open visits a shop or the like until its window is open, and reports whether it is.
func (h *hero) open(point int, proto, panel string) bool {
	shown := func() bool { return h.panel(panel) != nil }
	return shown() || h.visit(point, proto) && h.soon(shown)
}

// deal presses the button beside an item in the shop, and waits for the coins to change hands.
func (h *hero) deal(tab, heading, item string) {
	if !h.open(square, "merchant", "shops") {
		return
	}
	widgets, coins := h.panel("shops"), h.Count("coin")
	if !slices.ContainsFunc(widgets, func(w bot.Widget) bool { return w.Text == heading }) {
		h.press("shops", tab)
	} else if i := slices.IndexFunc(widgets, func(w bot.Widget) bool { return w.Kind == "slot" && w.Proto == item }); i < 0 {
		h.press("shops", "Next")
	} else {
		h.try(h.Press(h.ctx, widgets[i]))
		h.soon(func() bool { return h.Count("coin") != coins })
	}
}

func (h *hero) wear(proto string) {
	worn := func() bool { it, _ := h.item(proto); return it.Worn }
	h.until(worn, func() { h.use(proto); h.surely(func() bool { return worn() || h.panel("combat.death") != nil }) })
}

func (h *hero) use(proto string) bool {
	it, ok := h.item(proto)
	if ok {
		h.try(h.UseItem(h.ctx, it))
	}
	return ok
}

func (h *hero) gather(point int, proto, item string, count int) {
	h.until(h.has(item, count), func() {
		if had := h.Count(item); h.visit(point, proto) {
			h.soon(h.has(item, had+1))
		}
	})
}

func (h *hero) forge(title, item string, count int) {
	h.until(h.has(item, count), func() {
		if !h.open(smithy, "anvil", "crafting") {
			return
		}
		picked := slices.ContainsFunc(h.panel("crafting"), func(w bot.Widget) bool { return w.Kind == "heading" && w.Text == title })
		if had := h.Count(item); !picked {
			h.press("crafting", title)
		} else if h.press("crafting", "Make one") {
			h.surely(h.has(item, had+1))
		}
	})
}

func (h *hero) mana() int64 {
	if bars := h.panel("spells.status"); len(bars) > 0 {
		return bars[0].Value
	}
	return 0
}

// hunt rests, and then fights one creature or walks on in search of one.
func (h *hero) hunt(proto string, point int) (arrived bool) {
	if now, full := h.Health(); now < full*2/3 {
		return false
	}
	if foe, ok := h.near(9, proto); ok {
		h.fight(foe)
		return false
	}
	return h.head(point)
}

// fight gives up after a while, since its foe may be out of reach.
func (h *hero) fight(foe bot.Thing) {
	for range 20 {
		now, full := h.Health()
		var seen bool
		if foe, seen = h.Again(foe); !seen || foe.Wound == 100 || now == 0 {
			break
		}
		h.try(h.Act(h.ctx, foe, ""))
		switch {
		case slices.ContainsFunc(h.Heard(), func(l bot.Line) bool { return strings.HasPrefix(l.Text, "STAND BACK") }):
			away := bot.Cell{X: lairMiddle.X, Y: foe.Cell.Y + 4}
			if foe.Cell.Y > lairMiddle.Y {
				away.Y -= 8
			}
			h.try(h.WalkTo(h.ctx, away))
		case now < full/2 && h.use("healing_potion"):
		case now < full*2/3 && h.mana() >= 14 && h.press("spells.hotbar", "Mend"):
		case h.mana() >= 26 && distance(foe.Cell, h.Position()) <= 5:
			h.press("spells.hotbar", "Firebolt")
		}
		h.pause(time.Second)
	}
	h.loot()
}

func (h *hero) loot() {
	h.pause(time.Second)
	for _, body := range h.Things() {
		if body.Proto != "remains" || distance(body.Cell, h.Position()) > 8 {
			continue
		}
		before := len(h.told)
		h.try(h.Act(h.ctx, body, ""))
		h.soon(func() bool { return h.panel("combat.loot") != nil || len(h.listen()) > before })
		h.press("combat.loot", "Take all")
	}
}
