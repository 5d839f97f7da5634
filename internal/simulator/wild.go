//go:build !js

package simulator

import (
	"maps"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

var (
	chatCommands = []string{"/attack", "/cast fire", "/friend", "/unfriend", "/ignore", "/unignore", "/w", "/r", "/mail", "/p", "/g", "/party", "/party invite", "/guild", "/guild invite", "/trade", "hello"}
	typed        = slices.Concat(cast, cast, []string{"", "1", "3", "0", "-1", "0.5", "2147483648", "9223372036854775807", "Lions", "\u202e"})
)

// wild returns a command of any kind, for [bot.aim] to point at something.
func (b *bot) wild() wire.Command {
	r := b.run
	n, name := uint32(r.dice.IntN(aimed)), string(rune(r.dice.IntN(128)))
	switch r.dice.IntN(20) {
	case 0:
		return wire.GoTo{Cell: grid.Cell{X: int32(n % 3), Y: int32(n % 2)}}
	case 1:
		return wire.Select{Target: n}
	case 2:
		return wire.DropItem{Item: uint64(n), Count: pick(r, []uint32{0, 1, math.MaxUint32})}
	case 3:
		return wire.Examine{Target: n}
	case 4:
		return wire.Examine{Item: uint64(n)}
	case 5, 6:
		return wire.Act{Action: name}
	case 7, 8:
		return wire.Use{Target: n}
	case 9, 10:
		return wire.OpenPanel{Panel: name}
	case 11, 12:
		return wire.Say{Channel: wire.Channel(n % 2), Text: pick(r, chatCommands) + " " + pick(r, typed) + pick(r, []string{"", " hello"})}
	}
	if b.Page != nil {
		return wire.Answer{Choice: n % 2}
	}
	return wire.Press{Panel: name, Key: n, Text: pick(r, typed)}
}

// aimed is the number below which a ref, an id or a key stands for one that the bot can see.
const aimed = 128

// nth leaves a large number as it is, and so keeps nonsense possible.
func nth[T uint32 | uint64](n T, among []T) T {
	if n == 0 || n >= aimed || len(among) == 0 {
		return n
	}
	return among[int(n)%len(among)]
}

// named has a name of one byte stand for one of those that the bot can see.
func named(name string, among []string) string {
	if len(name) != 1 || len(among) == 0 {
		return name
	}
	return among[int(name[0])%len(among)]
}

// aim points a command that was made blind at what the bot sees, so that it gets past the first check.
func (b *bot) aim(c wire.Command) wire.Command {
	things, panels := slices.Sorted(maps.Keys(b.Things)), slices.Sorted(maps.Keys(b.Panels))
	items := each(b.Bag.Items, func(it wire.Item) uint64 { return it.ID })
	switch c := c.(type) {
	case wire.Step:
		return wire.Step{From: b.Cell(), Dir: c.Dir}
	case wire.Use:
		return wire.Use{Target: nth(c.Target, things)}
	case wire.Select:
		return wire.Select{Target: nth(c.Target, things)}
	case wire.Examine:
		return wire.Examine{Target: nth(c.Target, things), Item: nth(c.Item, items)}
	case wire.UseItem:
		return wire.UseItem{Item: nth(c.Item, items)}
	case wire.MoveItem:
		return wire.MoveItem{Item: nth(c.Item, items), Slot: c.Slot}
	case wire.DropItem:
		return wire.DropItem{Item: nth(c.Item, items), Count: c.Count}
	case wire.Act:
		if c.Target == 0 && c.Item == 0 {
			c.Target, c.Item = b.Card.Target, b.Card.Item
		}
		return wire.Act{Target: nth(c.Target, things), Item: nth(c.Item, items), Action: named(c.Action, each(b.Card.Actions, func(a wire.Action) string { return a.Name }))}
	case wire.Answer:
		if b.Page != nil {
			c.Page += b.Page.Page
		}
		return c
	case wire.OpenPanel:
		return wire.OpenPanel{Panel: named(c.Panel, each(b.Menu.Entries, func(e wire.MenuEntry) string { return e.Panel }))}
	case wire.ClosePanel:
		return wire.ClosePanel{Panel: named(c.Panel, panels)}
	case wire.Press:
		c.Panel = named(c.Panel, panels)
		keys := each(b.Panels[c.Panel].Widgets, func(w wire.Widget) uint32 { return w.Key })
		c.Key = nth(c.Key, slices.DeleteFunc(keys, func(key uint32) bool { return key == 0 }))
		return c
	}
	return c
}

func each[T, U any](list []T, part func(T) U) []U {
	parts := make([]U, len(list))
	for i, v := range list {
		parts[i] = part(v)
	}
	return parts
}
