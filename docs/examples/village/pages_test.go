//go:build !js

package village_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/holmtest"
)

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// blocks returns a page's code in some language.
func blocks(t *testing.T, page, language string) (all []string) {
	t.Helper()
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, "../../"+page), -1) {
		all = append(all, found[1])
	}
	if len(all) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return all
}

func TestThePagesQuoteRealCode(t *testing.T) {
	source := read(t, "village.go") + read(t, "village_test.go") + read(t, "../../../games/blank/tests/main.lua")
	for _, page := range []string{"go.md", "testing.md"} {
		for _, code := range append(blocks(t, page, "go"), blocks(t, page, "lua")...) {
			if !strings.Contains(source, code) {
				t.Errorf("%s has code that is in no example:\n%s", page, code)
			}
		}
	}
}

func TestTheLuaPageWorks(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Files: map[string]string{
		"defs/village.toml": defs + "[creature.hen]\n[creature.ferryman]", "scripts/page.lua": strings.Join(blocks(t, "lua.md", "lua"), "\n"),
	}})
	ada := w.Join("Ada")
	ada.WantTold("Visit number 1")
	w.Spawn("berry_bush", 3, 2)
	w.Spawn("ferryman", 2, 1)
	w.Spawn("hen", 2, 4)

	ada.Use("berry_bush")
	ada.WantItems("berries", 1)
	ada.Use("ferryman")
	ada.Choose("Take me across.")
	ada.WantPage("heavier purse")

	ada.Say("/sell")
	ada.Press("stall", "Sell one")
	ada.WantPanel("stall", "You have 0 berries.")
	ada.Use("ferryman")
	ada.Choose("Take me across.")
	ada.WantAt("field", 20, 2)

	w.Run(10 * time.Second)
	ada.WalkTo(3, 3)
	w.Run(10 * time.Second)
	ada.WantHeard("Cluck.")
	ada.WantState("berry_bush", "ripe")
}
