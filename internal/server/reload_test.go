//go:build !js

package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/server/staff"
)

func TestABotExaminesThroughReloads(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	ada := s.bot(s.URL(), "ada")
	s.console("give", staff.Args{"character": "ada", "item": "bow"})
	s.until("the bow", func() bool { return ada.Count("bow") == 1 })
	items := ada.Items()
	bow := items[slices.IndexFunc(items, func(item bot.Item) bool { return item.Proto == "bow" })]
	for range 8 {
		reloaded := make(chan error, 1)
		go func() { reloaded <- s.Reload(s.ctx, s.cfg.Game) }()
		for last := false; !last; {
			last = len(reloaded) > 0
			card, err := ada.Examine(s.ctx, bow)
			if s.ok(err); !strings.Contains(card.Text, "Damage") {
				t.Fatalf("the bow has the card %+v", card)
			}
		}
		s.ok(<-reloaded)
	}
}
