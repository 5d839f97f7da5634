//go:build !js

package guilds_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/guilds"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const window = "guilds.guild"

func start(t *testing.T, cfg holmtest.Config) (w stage.World, ada, bo, cy *holmtest.Player) {
	cfg.Packs = []game.Pack{guilds.Pack}
	w = stage.New(t, "guilds", cfg)
	ada, bo, cy = w.Join("Ada"), w.Join("Bo"), w.Join("Cy")
	ada.Give("coin", 100)
	ada.Open(window)
	ada.Fill(window, "Name a new guild", "Iron Hand")
	w.Settle()
	ada.WantTold("You are now in the guild Iron Hand.")
	ada.WantItems("coin", 0)
	return w, ada, bo, cy
}

func invite(w stage.World, host, guest *holmtest.Player, name string) {
	w.T.Helper()
	w.Say(host, "/guild invite "+name)
	w.Press(guest, window, "Accept")
}

func TestFounding(t *testing.T) {
	w, ada, bo, _ := start(t, holmtest.Config{Forgetful: true})
	bo.Say("/guild found Owls")
	bo.WantTold("Founding a guild takes 100")
	bo.Give("coin", 100)
	bo.Say("/guild found A")
	bo.WantTold("name")
	bo.Say("/guild found lRON hand")
	w.Crash()
	w.Settle()
	bo.WantTold("There already is a guild called Iron Hand.")
	bo.WantItems("coin", 100)
	if tip := bo.Tooltip("Ada"); !strings.Contains(tip, "Master of Iron Hand") {
		t.Errorf("Ada's tooltip is %q", tip)
	}
	ada.Press(window, "Manage")
	w.Press(ada, window, "Disband")
	w.Say(bo, "/guild found Iron Hand")
	w.Say(bo, "/badge")
	bo.WantTold("Master of Iron Hand")
}

func TestRanks(t *testing.T) {
	w, ada, bo, cy := start(t, holmtest.Config{})
	cy.Travel("cave:mouth")
	invite(w, ada, bo, "Bo")
	refused := func(p *holmtest.Player, lines ...string) {
		t.Helper()
		for _, line := range lines {
			w.Say(p, "/guild "+line)
			p.WantTold("Your rank does not allow that.")
		}
	}
	refused(bo, "invite Cy", "notice Mine", "kick Ada", "promote Bo", "lead Bo", "disband")
	ada.Press(window, "Bo, Novice")
	w.Press(ada, window, "Promote")
	w.Press(ada, window, "Promote")
	ada.WantTold("below your own")
	invite(w, bo, cy, "Cy")
	refused(bo, "kick Ada", "promote Cy", "lead Cy")
	w.Say(bo, "/guild notice Meet at dusk.")
	w.Restart()
	cy.WantPanel(window, "Meet at dusk.")
	w.Say(cy, "/g on my way")
	ada.WantHeard("Cy: on my way")

	cy.Leave()
	w.Run(7 * time.Second)
	bo.WantPanel(window, "Cy, Novice (away)")
	w.Say(ada, "/guild leave")
	bo.WantPanel(window, "Bo, Master")
	w.Join("Cy")
	w.Settle()
	cy.Open(window)
	cy.WantPanel(window, "Members: 2 of 30")
	bo.WantPanel(window, "Cy, Novice")
	w.WantNo(bo, window, "(away)")

	if problems := w.Reload(map[string]string{"defs/guilds.toml": "[item.coin]\n"}); problems != "" {
		t.Fatal(problems)
	}
	cy.WantPanel(window, "Bo, Leader")
	cy.WantPanel(window, "Cy, Member")
	if problems := w.Reload(map[string]string{"defs/guilds.toml": "[[guilds.rank]]\nname = \"All\"\n"}); !strings.Contains(problems, "defs/guilds.toml:1") {
		t.Errorf("one rank gives %q", problems)
	}
}

func TestTheLargestGuildFitsItsLimits(t *testing.T) {
	w, ada, _, _ := start(t, holmtest.Config{Files: map[string]string{"defs/guilds.toml": "[item.coin]\nstack = 100\n[guilds]\nsize = 100\ncost = { coin = 100 }\n"}})
	var names []string
	for i := range 99 {
		name := fmt.Sprintf("%s%c", strings.Repeat("𠀀", 19), '一'+rune(i*7))
		guest := w.Join(name)
		w.Say(ada, "/guild invite "+name)
		guest.Say("/guild accept")
		guest.Leave()
		names = append(names, name)
	}
	for _, name := range names {
		w.Join(name)
	}
	w.Settle()
	ada.WantPanel(window, "Members: 100 of 100")
	w.Say(ada, "/guild invite Bo")
	ada.WantTold("The guild is full.")
	w.Say(ada, "/guild leave")
	heir := w.Join(names[0])
	w.Say(heir, "/guild disband")
	heir.WantTold("has disbanded the guild")
}
