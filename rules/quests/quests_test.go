//go:build !js

package quests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/quests"
)

const journal, tracker = "quests.journal", "quests.tracker"

type world struct {
	stage.World
	ada *holmtest.Player
}

func start(t *testing.T, cfg holmtest.Config) world {
	cfg.Packs = []game.Pack{quests.Pack, combat.Pack}
	cfg.Extra = []game.Pack{{Name: "test", Register: func(r *game.Registry) {
		fights, rat := combat.From(r), r.Creature("rat")
		r.Command("slay", func(a game.Actor, _ string) error {
			e, err := a.Zone().Spawn(rat, a.Place().Step(game.Down))
			if err != nil {
				return err
			}
			return fights.Kill(game.Actor{Entity: e}, a)
		})
	}}}
	w := world{World: stage.New(t, "quests", cfg)}
	w.ada = w.Join("Ada")
	w.Spawn("elder", 3, 2)
	return w
}

func (w world) talk(choices ...string) {
	w.T.Helper()
	w.ada.Use("elder")
	for _, c := range choices {
		w.ada.Choose(c)
	}
}

func (w world) hunt() {
	w.T.Helper()
	w.talk("Can I help", "I will do it")
	w.ada.Say("/slay")
	w.ada.WantGauge(tracker, "Rat", 1)
	w.ada.Say("/slay")
	w.ada.WantPanel(tracker, "Bring the elder berries.")
}

func (w world) edit(old, with string) (problems string) {
	w.T.Helper()
	if !strings.Contains(w.Files["defs/quests.toml"], old) {
		w.T.Fatalf("the example has no %q", old)
	}
	return w.Reload(map[string]string{"defs/quests.toml": strings.Replace(w.Files["defs/quests.toml"], old, with, 1)})
}

func (w world) mustEdit(old, with string) {
	w.T.Helper()
	if problems := w.edit(old, with); problems != "" {
		w.T.Fatal(problems)
	}
}

func TestTheChain(t *testing.T) {
	w := start(t, holmtest.Config{Forgetful: true})
	ada := w.ada
	ada.Say("/slay")
	w.hunt()
	w.talk("Quest: Pests")
	ada.WantPage("Three berries will do.")
	ada.Give("berries", 5)
	ada.WantGauge(tracker, "Berries", 3)
	ada.WantPanel(tracker, "Go to Elder.")
	w.Crash()
	w.talk("Quest: Pests")
	ada.WantPage("Bless you.")
	ada.WantItems("berries", 2)
	ada.WantItems("coin", 10)

	ada.Choose("New quest: The Nest")
	ada.Choose("I will do it")
	ada.Say("/smoke")
	ada.Travel("cave:mouth")
	ada.WantPanel(tracker, "Find where")
	// She runs past without stopping.
	ada.WalkTo(22, 1)
	ada.WantPanel(tracker, "Smoke them out.")
	ada.Say("/smoke")
	ada.WantTold("The village will sleep well.")
	w.WantNo(ada, tracker, "Nest")
	ada.Say("/journal")
	ada.Press(journal, "Done (2)")
	ada.Press(journal, "Pests")
	ada.WantPanel(journal, "winter store")
	ada.Travel("field:start")
	w.talk()
	ada.WantPage("The store is safe")
}

func TestQuestsJoinAScriptsDialogue(t *testing.T) {
	for body, want := range map[string]string{
		`talk:say("Fine day.") talk:choice("Any news?", "news")`: "Can I help with anything?|Any news?",
		`talk:say("Fine day.")`:                                  "Can I help with anything?|Goodbye.",
	} {
		w := start(t, holmtest.Config{Files: map[string]string{"scripts/elder.lua": `
			local d = holm.dialog("elder", { start = function(talk) ` + body + ` end, news = function(talk) talk:say("None.") end })
			holm.on_talk("elder", function(player, elder) player:open(d, elder) end)`}})
		w.talk()
		w.ada.WantPage("Fine day.")
		if got := strings.Join(w.ada.Choices(), "|"); got != want {
			t.Errorf("the choices are %q, not %q", got, want)
		}
		w.Restart()
		w.ada.Choose("Can I help")
		w.ada.WantPage("Rats ate our berries.")
	}
}

func TestRelogWhileTheDiskIsSlow(t *testing.T) {
	w := start(t, holmtest.Config{})
	w.hunt()
	w.ada.Give("berries", 6)
	w.talk()
	w.StallDisk(true)
	w.ada.Choose("Quest: Pests")
	w.ada.Leave()
	w.ada.Connect()
	w.Run(20 * time.Second)
	w.StallDisk(false)
	w.Settle()
	w.ada.WantItems("berries", 3)
	w.ada.WantItems("coin", 10)
	if w.talk(); strings.Contains(strings.Join(w.ada.Choices(), "|"), "Pests") {
		t.Errorf("the quest can be handed in again: %q", w.ada.Choices())
	}
}

func TestOldSaveNewContent(t *testing.T) {
	w := start(t, holmtest.Config{})
	w.talk("Can I help", "I will do it")
	w.ada.Say("/slay")
	relog := func(old, with string) {
		t.Helper()
		w.ada.Leave()
		w.mustEdit(old, with)
		w.Restart()
		w.Join("Ada")
	}
	relog("[[quest.pests.stage]]\nname = \"hunt\"\ntext = \"Kill the rats.\"\nkill = { rat = 2 }\n", "")
	w.ada.WantPanel(tracker, "Bring the elder berries.")
	all := w.Files["defs/quests.toml"]
	_, both, _ := strings.Cut(all, "[skill.lore]\n")
	relog(both, "")
	w.WantNo(w.ada, tracker, "Pests")
	relog("", "")
	w.ada.WantGauge(tracker, "Rat", 1)

	w.ada.Say("/slay")
	relog(all[strings.Index(all, "[[quest.pests.stage]]\nname = \"restock\""):strings.Index(all, "[quest.nest]")], "")
	w.ada.WantTold("Quest done: Pests.")
	w.ada.WantItems("coin", 10)
}

func TestARewardWaitsForRoom(t *testing.T) {
	w := start(t, holmtest.Config{Files: map[string]string{"defs/more.toml": "[item.stone]\nstack = 1\n"}})
	w.hunt()
	w.ada.Give("berries", 4)
	w.ada.Exec(func(a game.Actor) error {
		stone, _ := a.Zone().Lookup("stone")
		return a.Give(stone, int64(a.Slots()-len(a.Bag())))
	})
	w.talk("Quest: Pests")
	w.ada.WantItems("coin", 0)
	w.ada.Drop("stone", 0)
	w.ada.WantItems("coin", 10)
}

func TestRequirementsRepeatsAndSettingAside(t *testing.T) {
	w := start(t, holmtest.Config{Files: map[string]string{"defs/more.toml": `
		[item.note]
		[quest.errand]
		giver = "elder"
		repeat = "20s"
		gives = { note = 1 }
		stage = [{ name = "back", text = "Come back.", gather = { note = 1 }, talk = "elder" }]
		[quest.wise]
		auto = true
		levels = { lore = 2 }
		stage = [{ name = "pick", text = "Pick a berry.", gather = { berries = 1 } }]`,
		"scripts/more.lua": `holm.command("study", function(player) player:add_xp("lore", 100000) end)`,
	}})
	ada := w.ada
	w.talk("Errand", "I will do it")
	ada.Open(journal)
	ada.Press(journal, "Set aside")
	w.talk("Errand", "I will do it")
	ada.WantItems("note", 1)
	w.talk("Quest: Errand")
	if strings.Contains(strings.Join(ada.Choices(), "|"), "Errand") {
		t.Error("it is offered again at once")
	}
	ada.Choose("Goodbye")
	w.Run(20 * time.Second)
	w.talk("New quest: Errand")

	w.WantNo(ada, tracker, "Wise")
	ada.Say("/study")
	ada.WantPanel(tracker, "Pick a berry.")
	ada.Give("berries", 1)
	ada.WantTold("Quest done: Wise.")
	ada.WantItems("berries", 1)
}

func TestMistakesAreFoundAtTheirLine(t *testing.T) {
	w := start(t, holmtest.Config{})
	for _, c := range [][3]string{
		{`after = ["pests"]`, `after = ["nest"]`, "comes after itself"},
		{`after = ["pests"]`, `after = ["pets"]`, `"pests"`},
		{`name = "smoke"`, `name = "find"`, "a name of its own"},
		{`giver = "elder"`, `giver = "eldre"`, `did you mean "elder"`},
		{`giver = "elder"`, `giver = "coin"`, "[item]"},
		{`talk = "elder"`, ``, "nobody is there"},
		{`{ coin = 10 }`, `{ berries = 99999 }`, "stacks"},
		{`{ coin = 10 }`, `{ coni = 10 }`, `"coin"`},
		{`rat = 2`, `rat = 0`, "1"},
	} {
		if problems := w.edit(c[0], c[1]); !strings.Contains(problems, c[2]) || strings.Count(problems, "defs/quests.toml:") == 0 {
			t.Errorf("%s gives %q", c[1], problems)
		}
	}
}
