//go:build !js

package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAnItemsHistoryLeadsBackToItsMaker(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		berry := r.Item("berry")
		r.OnUse("bush", func(a game.Actor, _ game.Entity) error { return a.Give(berry, 4) })
		r.OnUse("lever", func(a game.Actor, _ game.Entity) error { return a.Take(berry, 1) })
		r.OnUse("vein", func(a game.Actor, _ game.Entity) error {
			w := a.Give(berry, 1)
			return game.Refuse(fmt.Sprint("No.", w))
		})
	})
	history := func(id uint64) string {
		lines, err := w.Store().History(t.Context(), sim.ID(id))
		w.ok(err)
		var all []string
		for _, l := range lines {
			all = append(all, fmt.Sprintf("%s %d with %q by %s", l.Fate, l.Count, l.Holder.Title, l.By.Title))
		}
		return strings.Join(all, "; ")
	}
	ada, bob := w.join("ada"), w.join("bob")
	w.ok(ada.Use("bush"), ada.Use("bush"), ada.Use("vein"), ada.WalkTo(at(2, 2)))
	hers := w.item(ada, "berry")
	w.ok(ada.Act(wire.DropItem{Item: hers, Count: 3}), ada.Use("lever"), bob.Use("berry"))
	his := w.item(bob, "berry")
	w.ok(bob.Act(wire.MoveItem{Item: his, Slot: 3}), bob.Use("lever"))

	const made = `made 4 with "ada" by ada; made 4 with "ada" by ada; split 3 with "" by ada; `
	want(t, "the history of hers", history(hers), made+`destroyed 1 with "ada" by ada`)
	want(t, "the history of his", history(his), made+`moved 3 with "bob" by bob; destroyed 1 with "bob" by bob`)

	w.ok(w.Store().Forget(t.Context(), time.Now().Add(store.HistoryAge-time.Hour)))
	want(t, "whether a young history is kept", history(his) != "", true)
	w.ok(w.Store().Forget(t.Context(), time.Now().Add(store.HistoryAge+time.Hour)))
	want(t, "an old history", history(his), "")
}
