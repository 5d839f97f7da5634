//go:build !js

package rules_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

func TestEveryPackIsListedAndRunsAlone(t *testing.T) {
	index, err := os.ReadFile("../docs/rules.md")
	goodstest.Must(t, err)
	for _, pack := range stock.Packs() {
		if pack.Name == "grpg" {
			continue
		}
		t.Run(pack.Name, func(t *testing.T) {
			page := "rules/" + pack.Name + ".md"
			if _, err := os.Stat("../docs/" + page); err != nil || !strings.Contains(string(index), "("+page+")") {
				t.Errorf("write docs/%s, and link it from docs/rules.md", page)
			}
			cfg := holmtest.Config{Packs: []game.Pack{pack}}
			if pack.Name == "mortality" {
				cfg.Files = map[string]string{"defs/a.toml": "[combat]\ncorpse = 'grave'\n[object.grave]"}
			}
			w := holmtest.New(t, cfg)
			ada := w.Join("ada")
			ada.Step(game.Right)
			w.Run(time.Second)
			ada.Leave()
			w.Restart()
			w.Join("ada").WantAt("field", 3, 2)
		})
	}
}
