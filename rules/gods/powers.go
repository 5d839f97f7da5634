package gods

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/land"
	"github.com/holm-engine/holm/rules/locks"
	"github.com/holm-engine/holm/rules/needs"
)

// A walking god's needs are met this often.
const sustainEvery = 5 * time.Second

// A power is an administrative one. takes says what is typed after its name.
type power struct {
	name, takes string
	run         func(god game.Actor, target game.Entity, text string) error
}

func (p power) title() string { return prose.Title("", p.name) }

type ruling struct {
	powers  []power
	walking game.Component[bool]
	// sate meets an actor's needs, if the game has any.
	sate func(game.Actor) error
	// complain reports a mistake while packs register.
	complain func(format string, args ...any)
}

// Power adds an administrative power, which is logged like the rest. takes says what to type after its name, or is empty.
func (g *Rules) Power(name, takes string, run func(god game.Actor, target game.Entity, text string) error) {
	if name == "" || name != strings.ToLower(name) || strings.Contains(name, " ") || slices.Contains(g.words(), name) {
		g.complain("a power cannot be named %q; use one word in lower case that no other has", name)
	}
	g.powers = append(g.powers, power{name, takes, run})
}

func (g *Rules) words() []string {
	var words []string
	for _, p := range g.powers {
		words = append(words, p.name)
	}
	return append(words, "miracle", "log")
}

// order is the one way to an administrative power, so none goes unlogged.
func (g *Rules) order(god game.Actor, line string) error {
	word, text, _ := strings.Cut(strings.TrimSpace(line), " ")
	word, text = strings.ToLower(word), strings.TrimSpace(text)
	switch i := slices.Index(g.words(), word); {
	case !isAdmin(god):
		return errMortal
	case word == "":
		god.Show(g.window, game.Entity{})
		return nil
	case word == "miracle":
		return g.Work(god, text, subject(god))
	case word == "log":
		return g.openLog(god, text)
	case i < 0:
		return post.Refusef("After /god type one of: %s.", strings.Join(g.words(), ", "))
	default:
		deed, target := strings.TrimSpace(word+" "+text), subject(god)
		if target.ID() != god.ID() {
			deed += ", on " + identify(target)
		}
		g.Log(god, deed)
		return g.powers[i].run(god, target, text)
	}
}

func identify(e game.Entity) string { return fmt.Sprintf("%s (%d)", e.Title(), e.ID()) }

func actorOf(target game.Entity) (game.Actor, error) {
	a, ok := target.Actor()
	if !ok {
		return a, post.Refusef("%s has no life. Pick a person or a creature.", target.Title())
	}
	return a, nil
}

// onActor returns a power that needs its target to be an actor.
func onActor(run func(god, target game.Actor, text string) error) func(game.Actor, game.Entity, string) error {
	return func(god game.Actor, target game.Entity, text string) error {
		a, err := actorOf(target)
		if err != nil {
			return err
		}
		return run(god, a, text)
	}
}

// Walking reports whether an admin has chosen to walk as a god.
func (g *Rules) Walking(actor game.Actor) bool { return isAdmin(actor) && g.walking.Get(actor.Entity) }

func (g *Rules) addRuling(r *game.Registry) {
	g.complain, g.walking = r.Complain, game.NewComponent(r, "gods.walking", game.ComponentConfig[bool]{})
	if g.sate = func(game.Actor) error { return nil }; r.Uses("needs") {
		g.sate = needs.From(r).Fill
	}
	g.addWalking(r)
	g.addLife(r)
	g.addTravel(r)
	g.addMatter(r)
}

func (g *Rules) addWalking(r *game.Registry) {
	var sustain game.Timer
	sustain = r.Timer("gods.sustain", func(e game.Entity, _ game.Args) error {
		if god := (game.Actor{Entity: e}); g.Walking(god) {
			god.After(sustainEvery, sustain)
			return g.sate(god)
		}
		return nil
	})
	g.Power("walk", "", func(god game.Actor, _ game.Entity, _ string) error {
		if g.walking.Set(god.Entity, !g.Walking(god)); g.Walking(god) {
			god.Tell("You walk as a god.")
			god.After(0, sustain)
		} else {
			god.Tell("You walk as a mortal.")
		}
		return nil
	})
	g.combat.Protect(func(_, victim game.Actor) bool { return g.Walking(victim) })
	g.combat.OnCorrect(func(hit *combat.Hit) error {
		if g.Walking(hit.Victim) {
			hit.Amount = 0
		}
		return nil
	})
	// What a preview or a tooltip asks is undone, and its line with it.
	exempt := func(what string) func(game.Actor) bool {
		return func(a game.Actor) bool {
			if g.Walking(a) {
				g.Log(a, what)
			}
			return g.Walking(a)
		}
	}
	land.From(r).Exempt(exempt("change land, walking as a god"))
	if r.Uses("locks") {
		locks.From(r).Exempt(exempt("pass a lock, walking as a god"))
	}
}

func (g *Rules) addLife(r *game.Registry) {
	g.Power("heal", "", onActor(func(_, a game.Actor, _ string) error {
		if err := g.combat.Revive(a); err != nil {
			return err
		}
		g.combat.Restore(a)
		return g.sate(a)
	}))
	g.Power("kill", "", onActor(func(god, a game.Actor, _ string) error {
		if a.ID() == god.ID() {
			return game.Refuse("Pick a target first.")
		}
		return g.combat.Kill(a, game.Actor{})
	}))
	skills := r.Skills()
	g.Power("train", "SKILL XP", onActor(func(_, a game.Actor, text string) error {
		name, xp, err := nameAndCount(text)
		i := slices.IndexFunc(skills, func(s game.Skill) bool { return s.Name() == name })
		if err != nil {
			return err
		} else if i < 0 {
			return post.Refusef("No skill is named %q. Use its name in defs/.", name)
		}
		a.AddXP(skills[i], xp)
		return nil
	}))
	g.Power("force", "what the target is to say, or a /command", onActor(func(_, a game.Actor, text string) error {
		// Otherwise one admin could put deeds in the log under another's name.
		if isAdmin(a) {
			return game.Refuse("Pick a target that is no admin.")
		}
		a.Type(text)
		return nil
	}))
}
