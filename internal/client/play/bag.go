package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	bagColumns         = 6
	slotPitch, slotGap = 48.0, 4.0
	wornHead           = 26
)

// bag shows what the player holds and wears.
type bag struct {
	scroll ui.Scroll
	// carried is the item that the pointer went down on, or that a gamepad lifted, or 0.
	carried uint64
}

// steered reports whether a gamepad's directions belong to the bag.
func (*bag) steered(v *view, open panel) bool {
	return open == bagPanel && v.In.Device == input.Gamepad && v.w.Page() == nil
}

func rows(slots int) float64 { return float64((slots + bagColumns - 1) / bagColumns) }

func bagHeight(v *view) float64 {
	c := v.w.Catalog()
	height := rows(c.BagSlots)*slotPitch - slotGap
	if len(c.WornSlots) > 0 {
		height += wornHead + rows(len(c.WornSlots))*slotPitch
	}
	return height
}

func slotRect(v *view, content gfx.Rect, slot int) gfx.Rect {
	if held := v.w.Catalog().BagSlots; slot >= held {
		slot, content.Y = slot-held, content.Y+rows(held)*slotPitch+wornHead
	}
	return gfx.R(content.X+float64(slot%bagColumns)*slotPitch, content.Y+float64(slot/bagColumns)*slotPitch, slotPitch-slotGap, slotPitch-slotGap)
}

func findItem(v *view, match func(remote.Item) bool) *remote.Item {
	if i := slices.IndexFunc(v.w.Items(), match); i >= 0 {
		return &v.w.Items()[i]
	}
	return nil
}

func (b *bag) draw(v *view, view gfx.Rect, lens *lens, menu *popup) {
	cat, p, pad := v.w.Catalog(), v.In.Pointer, b.steered(v, bagPanel)
	carried := findItem(v, func(i remote.Item) bool { return i.ID == b.carried })
	v.Dragging = carried != nil && !pad && p.Dragged
	if pad && !v.Inert && !strings.HasPrefix(v.Focus, "slot/") {
		v.Focus = "slot/0"
	}
	target := -1
	v.Scroll(view, bagHeight(v), &b.scroll, func(content gfx.Rect) {
		if len(cat.WornSlots) > 0 {
			v.Text("Worn", gfx.R(content.X, slotRect(v, content, cat.BagSlots).Y-wornHead, content.W, wornHead), v.Theme.Small())
		}
		v.Focusable = pad
		for slot := range cat.BagSlots + len(cat.WornSlots) {
			r, item := slotRect(v, content, slot), findItem(v, func(i remote.Item) bool { return i.Slot == slot })
			sense := v.Sense(fmt.Sprint("slot/", slot), r)
			if v.Reaches(view, v.Pointer()) && r.Inset(-slotGap/2).Has(v.Pointer()) {
				target = slot
			}
			b.drawSlot(v, r, slot, item, carried, sense)
			switch {
			case b.handle(v, slot, item, sense):
				menu.about(v, remote.Subject{Item: item.ID}, r)
			case item != nil && !v.Dragging && (sense.Hovered || sense.Focused):
				facts := lens.facts(v, remote.Subject{Item: item.ID})
				v.tip = ui.Tip{Near: r, Title: counted(item.Proto.Title, item.Count), Facts: facts, Note: itemNote(v, item)}
			}
		}
		v.Focusable = false
	})
	if !pad {
		b.drag(v, carried, target)
	}
}

// handle does what a click, a tap or a gamepad's button asks of a slot, and reports whether that is the item's menu.
func (b *bag) handle(v *view, slot int, item *remote.Item, sense ui.Sense) bool {
	p, pad := v.In.Pointer, sense.Focused && v.In.Device == input.Gamepad
	switch {
	case pad && b.carried != 0 && (sense.Clicked || v.In.Take(input.PadRB)):
		v.w.MoveItem(b.carried, slot)
		b.carried = 0
	case item == nil:
	case pad && v.In.Take(input.PadRB):
		b.carried = item.ID
	case pad && v.In.Take(input.PadX):
		v.w.DropItem(item.ID, 0)
	case pad && v.In.Take(input.PadLT), sense.Hovered && p.Secondary, sense.Clicked && v.In.Device == input.Touch && !p.Dragged:
		return true
	case pad && sense.Clicked, sense.Clicked && p.Double && !p.Dragged:
		v.w.UseItem(item.ID)
	case sense.Held && p.Pressed:
		b.carried = item.ID
	}
	return false
}

// drag carries an item with the pointer, and lets it go on a slot or on the world.
func (b *bag) drag(v *view, carried *remote.Item, target int) {
	p := v.In.Pointer
	switch {
	case !v.Dragging:
	case p.Down:
		v.art.ItemIcon(v.Canvas, carried.Proto, gfx.Around(v.Pointer(), slotPitch, slotPitch), gfx.White)
		if !v.Covered(p.At) {
			v.Text("Drop", gfx.Around(v.Pointer(), 80, 20).Move(0, -slotPitch*0.7), v.Theme.Floating())
		}
	case !p.Released:
	case target >= 0 && target != carried.Slot:
		v.w.MoveItem(carried.ID, target)
	case !v.Covered(p.At) && v.In.Holds(ebiten.KeyShiftLeft, ebiten.KeyShiftRight):
		v.w.DropItem(carried.ID, 1)
	case !v.Covered(p.At):
		v.w.DropItem(carried.ID, 0)
	}
	if !p.Down {
		b.carried = 0
	}
}

func (b *bag) drawSlot(v *view, r gfx.Rect, slot int, item, carried *remote.Item, sense ui.Sense) {
	t, cat := &v.Theme, v.w.Catalog()
	moving := carried != nil && (v.Dragging || v.In.Device == input.Gamepad)
	v.Face(r, sense, t.Well)
	edge := t.Raised
	if slot >= cat.BagSlots {
		place := cat.WornSlots[slot-cat.BagSlots]
		if moving && carried.Proto.Wear == place {
			edge = t.Accent
		}
		if item == nil {
			v.Text(place, r.Inset(2), gfx.Style{Size: t.TextSize - 4, Color: t.Muted.Fade(0.7), Align: gfx.Center})
		}
	}
	v.Stroke(r, t.Radius, 1, edge)
	if item == nil {
		return
	}
	tint := gfx.White
	if moving && carried.ID == item.ID {
		tint = tint.Fade(0.3)
	}
	v.art.ItemIcon(v.Canvas, item.Proto, r.Inset(3), tint)
	if item.Count > 1 {
		drawCount(v, uint64(item.Count), r)
	}
}

// short writes a count in at most four letters.
func short(count uint64) string {
	switch {
	case count < 1e4:
		return fmt.Sprint(count)
	case count < 1e6:
		return fmt.Sprint(count/1e3, "k")
	case count < 1e9:
		return fmt.Sprint(count/1e6, "M")
	case count < 1e12:
		return fmt.Sprint(count/1e9, "G")
	}
	return "999G"
}

// itemVerb says what using a held item does.
func itemVerb(v *view, item remote.Item) string {
	switch {
	case item.Slot >= v.w.Catalog().BagSlots:
		return "Take off"
	case item.Proto.Wear != "":
		return "Wear"
	}
	return cmp.Or(item.Proto.States[0].Action, "Use")
}

func itemNote(v *view, item *remote.Item) string {
	how := "Double-click: %s. Right-click: more."
	if v.In.Device == input.Gamepad {
		how = "A: %s. RB: move. X: drop. LT: more."
	}
	return strings.TrimSpace(item.Proto.Description + "\n" + fmt.Sprintf(how, strings.ToLower(itemVerb(v, *item))))
}
