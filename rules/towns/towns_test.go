//go:build !js

package towns_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/land"
	"github.com/holm-engine/holm/rules/towns"
)

const window, treasury = "towns.town", "towns.treasury"

type world struct {
	stage.World
	land *land.Rules
}

// start has Ada found Oakham at (2, 2).
func start(t *testing.T, cfg holmtest.Config) (w *world, ada, bo *holmtest.Player) {
	w = &world{}
	cfg.Packs = []game.Pack{towns.Pack}
	cfg.Extra = []game.Pack{{Name: "test", Register: func(r *game.Registry) { w.land = land.From(r) }}}
	w.World = stage.New(t, "towns", cfg)
	t.Cleanup(w.WantBalanced)
	ada, bo = w.Join("Ada"), w.Join("Bo")
	ada.Give("wood", 30)
	ada.Open(window)
	ada.Fill(window, "Name a new town", "Oakham")
	w.Settle()
	ada.WantTold("You are now in the town Oakham.")
	ada.WantItems("wood", 20)
	return w, ada, bo
}

func put(p *holmtest.Player, x, y int) {
	p.Exec(func(a game.Actor) error { return a.Travel(a.Zone().Cell(x, y, 0)) })
}

// wantBuild checks the refusal of a change to a cell, which is "" if there is none.
func (w *world) wantBuild(p *holmtest.Player, x, y int, want string) {
	w.T.Helper()
	stage.Want(w.T, "building", stage.Ask(p, func(a game.Actor) string {
		why, _ := a.Zone().Try(func() error { return w.land.Check(a, a.Zone().Cell(x, y, 0), land.Build) })
		return why
	}), want)
}

func (w *world) join(host, guest *holmtest.Player, name string, promotions int) {
	w.T.Helper()
	w.Say(host, "/town invite "+name)
	w.Press(guest, window, "Accept")
	for range promotions {
		w.Say(host, "/town promote "+name)
	}
}

const theirs = "That land belongs to Oakham."

func TestLandAndRoles(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{Forgetful: true})
	w.wantBuild(ada, 3, 3, "")
	w.wantBuild(ada, 2, 2, "The stone of Oakham stands there.")
	w.wantBuild(bo, 9, 9, theirs)
	w.wantBuild(bo, 10, 9, "")
	w.join(ada, bo, "Bo", 0)
	w.wantBuild(bo, 3, 3, "That land belongs to Oakham, and your role may not build on it.")
	w.Say(ada, "/town promote Bo")
	w.Restart()
	w.wantBuild(bo, 3, 3, "")
	bo.WantPanel(window, "As Citizen you may: build.")
	bo.Say("/town claim")
	bo.WantTold("Your role in the town does not allow that.")
	w.Say(bo, "/t hello")
	ada.WantHeard("Bo: hello")
	w.Say(ada, "/town kick Bo")
	w.wantBuild(bo, 3, 3, theirs)

	ada.Say("/town claim")
	ada.WantTold("A stone stands here already.")
	put(ada, 14, 2)
	w.Press(ada, window, "Claim the land here")
	ada.WantItems("wood", 16)
	put(bo, 14, 3)
	w.wantBuild(bo, 21, 2, theirs)
	bo.Say("/where")
	bo.WantTold("This is Oakham.")
	ada.Press(window, "Land: 2 of 16")
	w.Press(ada, window, "Give up the stone")
	w.wantBuild(bo, 21, 2, "")
	w.WantNo(ada, window, "Stone at")
}

func TestFoundingIsRefusedAndCostsNothing(t *testing.T) {
	w, _, bo := start(t, holmtest.Config{})
	bo.Say("/town found Elm")
	bo.WantTold("Founding a town takes 10 Wood.")
	bo.Give("wood", 10)
	put(bo, 16, 2)
	w.Say(bo, "/town found Elm")
	bo.WantTold("too near the land of Oakham")
	put(bo, 28, 28)
	w.Settle()
	bo.Say("/town found 0akham")
	w.Crash()
	w.Settle()
	bo.WantTold("There already is a town called Oakham.")
	bo.WantItems("wood", 10)
	bo.Say("/where")
	bo.WantTold("This is the wild.")
	put(bo, 17, 2)
	w.Say(bo, "/town found Elm")
	bo.WantTold("You are now in the town Elm.")
}

func TestAClaimTooManyIsPaidBack(t *testing.T) {
	w, ada, _ := start(t, holmtest.Config{})
	if problems := w.Reload(map[string]string{"defs/towns.toml": strings.Replace(w.Files["defs/towns.toml"], "[towns]", "[towns]\nclaims = 2", 1)}); problems != "" {
		t.Fatal(problems)
	}
	w.Settle()
	w.StallDisk(true)
	for _, x := range []int{4, 6} {
		put(ada, x, 2)
		ada.Exec(func(a game.Actor) error { a.Type("/town claim"); return nil })
		w.Settle()
	}
	w.StallDisk(false)
	w.Settle()
	ada.WantTold("A town can have 2 stones.")
	ada.WantItems("wood", 16)
	w.wantBuild(ada, 6, 2, "")
}

func TestTreasury(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{})
	ada.Use("town_stone")
	ada.Press(treasury, "Deposit Wood")
	bo.Use("town_stone")
	bo.WantPanel(treasury, "Only members see inside.")
	w.join(ada, bo, "Bo", 1)
	w.WantNo(bo, treasury, "Withdraw")
	w.Say(ada, "/town promote Bo")
	bo.Press(treasury, "10")
	bo.Press(treasury, "Withdraw Wood")
	w.Crash()
	w.Settle()
	// A crash may drop the town's answer, but never the wood.
	if bo.Items("wood") == 0 {
		w.Press(bo, treasury, "Withdraw Wood")
	}
	bo.WantItems("wood", 10)
	ada.WantPanel(treasury, "Bo withdrew 10 × Wood.")

	// The hall is the leader's to give up, since anyone can then empty it.
	put(bo, 2, 2)
	w.Say(bo, "/town release")
	bo.WantTold("Your role in the town does not allow that.")

	// Bo's own copy of the roll still says Reeve.
	w.StallDisk(true)
	ada.Exec(func(a game.Actor) error { a.Type("/town demote Bo"); return nil })
	w.Settle()
	bo.Exec(func(a game.Actor) error { return a.Press(treasury, "Withdraw Wood", "") })
	w.Settle()
	w.StallDisk(false)
	w.Settle()
	bo.WantTold("Your role in the town does not allow that.")
	bo.WantItems("wood", 10)
}

func TestATownEndsWhileItsLandIsUnloaded(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{})
	ada.Use("town_stone")
	ada.Press(treasury, "Deposit Wood")
	ada.Travel("cave:mouth")
	bo.Travel("cave:mouth")
	w.Run(40 * time.Second)
	w.Say(ada, "/town disband")
	// A new town of the same name does not inherit the land.
	ada.Give("wood", 10)
	w.Say(ada, "/town found Oakham")
	ada.WantTold("You are now in the town Oakham.")
	bo.Travel("field:start")
	w.Settle()
	w.wantBuild(bo, 3, 3, "")
	bo.Use("town_stone")
	w.Press(bo, treasury, "Withdraw Wood")
	bo.WantItems("wood", 20)
	stage.Want(t, "the ruin stands", bo.Sees("town_stone"), false)
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "towns",
		"[towns]\n", "stone",
		"[towns]\nstone = \"stne\"\n[object.stone]\n", `did you mean "stone"`,
		"[object.s]\n[towns]\nstone = \"s\"\n[[towns.role]]\nname = \"All\"\n", "2 to 10 of [[towns.role]]",
	)
}
