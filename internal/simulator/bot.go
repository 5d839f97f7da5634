//go:build !js

package simulator

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/wire"
)

// act does something at random, on the strength of what the bot was last shown.
func (b *bot) act() {
	r := b.run
	item := pick(r, b.Bag.Items)
	thing := pick(r, slices.Sorted(maps.Keys(b.Things)))
	_, trading := b.Panels["trade"]
	_, asked := b.Panels["trade.request"]
	travel := r.odds.travel
	if r.game.Maps[b.Enter.Zone].Name != r.game.Start.Zone {
		travel += 100 // so that they meet
	}
	switch n := r.dice.IntN(100); {
	case r.dice.IntN(1000) < travel:
		b.say("/go " + pick(r, []string{"cave", "den", "hall"}))
	case b.Health.Frozen:
		b.say("/respawn")
	case trading && r.dice.IntN(4) > 0:
		b.press("trade")
	case asked && r.dice.IntN(4) > 0:
		b.press("trade.request")
	case r.wild && r.dice.IntN(3) > 0:
		b.send(b.aim(b.wild()))
	case n < 1:
		b.say("/die")
	case n < 7:
		b.marks++
		b.say(fmt.Sprint("/", markCommand, " ", b.marks))
	case n < 12:
		b.send(wire.DropItem{Item: item.ID, Count: uint32(r.dice.IntN(4))})
	case n < 16:
		b.send(wire.Act{Item: item.ID, Action: "simulator.mail"})
	case n < 19:
		b.send(wire.UseItem{Item: item.ID})
	case n < 21:
		b.send(wire.MoveItem{Item: item.ID, Slot: uint32(r.dice.IntN(8))})
	case n < 23:
		b.send(wire.ClosePanel{Panel: pick(r, slices.Sorted(maps.Keys(b.Panels)))})
	case n < 28:
		b.send(wire.OpenPanel{Panel: pick(r, []string{"crafting", "mail.inbox"})})
	case n < 36:
		b.send(wire.Act{Target: thing, Action: pick(r, []string{"", "", "", "containers.bank"})})
	case n < 50:
		b.send(wire.Use{Target: thing})
	case n < 57:
		b.send(wire.Act{Target: pick(r, slices.Sorted(maps.Keys(b.Bodies))), Action: "trade.ask"})
	default:
		b.press(slices.Sorted(maps.Keys(b.Panels))...)
	}
}

func (b *bot) say(text string) { b.send(wire.Say{Text: text}) }

// press presses anything in some panels, with a liking for what moves items.
func (b *bot) press(panels ...string) {
	var presses []wire.Press
	for _, panel := range panels {
		for _, w := range b.Panels[panel].Widgets {
			liking := 1
			for _, start := range []string{"Accept", "Trade", "Take", "From", "Make", "Craft"} {
				if strings.HasPrefix(w.Text, start) && !strings.HasPrefix(w.Text, "Take back") {
					liking = 15
				}
			}
			for ; w.Key != 0 && liking > 0; liking-- {
				presses = append(presses, wire.Press{Panel: panel, Key: w.Key, Text: "3"})
			}
		}
	}
	if len(presses) > 0 {
		b.send(pick(b.run, presses))
	}
}
