// Package alerts tells players when one of their folk, or the character that they left, needs them.
//
// Each player's alerts wait on a board, a shared entity, so there is a limit to them however long the player is away.
// A town has a board too, which passes each alert on to those who command its folk.
package alerts

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/possession"
	"github.com/holm-engine/holm/rules/programs"
)

const (
	maxWaiting, maxReaders = 20, 100
	maxKind, maxText       = 32, 200
	// maxKinds is how many kinds of alert one actor may have raised within the pause.
	maxKinds = 8
)

// Pack turns alerts on.
//
//holm:go
var Pack = game.Pack{Name: "alerts", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Pause time.Duration `min:"1s" doc:"How long after an alert an actor raises no other of that kind."`
}

type alert struct {
	About game.ID
	// A later alert of the same Kind about the same actor replaces this one.
	Kind, Text string
}

func (a alert) like(b alert) bool { return a.About == b.About && a.Kind == b.Kind }

// An order concerns one player's board, or their place among the readers of a town's.
type order struct {
	Player game.ID
	Alert  alert `json:",omitzero"`
	Leaves bool  `json:",omitempty"`
}

// A hush keeps an actor from raising a kind of alert.
type hush struct {
	Kind  string
	Until time.Duration
}

// Rules are the pack's calls.
type Rules struct {
	cfg        settings
	folk       *folk.Rules
	possession *possession.Rules
	dir        *directory.Directory
	hud        game.Panel

	hushes game.Component[[]hush]
	// waiting is on a player's board, newest first, and shown is the player's copy.
	waiting, shown game.Component[[]alert]
	// readers is on a town's board, and reads names the town on each of them.
	readers game.Component[[]game.ID]
	reads   game.Component[string]

	pin, spread, fetch, dismiss, enrol post.Letter[order]
	show                               post.Letter[[]alert]
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "alerts", build) }

func build(r *game.Registry) *Rules {
	l := &Rules{
		cfg:  game.Settings(r, "alerts", settings{Pause: 30 * time.Second}),
		folk: folk.From(r), possession: possession.From(r), dir: directory.From(r),
		hushes: game.NewComponent(r, "alerts.hushes", game.ComponentConfig[[]hush]{Soft: true}),
	}
	l.addBoards(r)
	l.addHUD(r)
	fights := combat.From(r)
	fights.OnHit(func(hit combat.Hit) error {
		switch {
		case !heeded(hit.Victim):
		case hit.Attacker.Exists() && hit.Attacker.ID() != hit.Victim.ID():
			l.Raise(hit.Victim, "attacked", fmt.Sprintf("%s is attacked by %s.", hit.Victim.Title(), hit.Attacker.Title()))
		default:
			l.Raise(hit.Victim, "attacked", hit.Victim.Title()+" is being hurt.")
		}
		return nil
	})
	fights.OnDeath(func(victim game.Actor) error {
		l.Raise(victim, "died", victim.Title()+" has died.")
		return nil
	})
	if r.Uses("needs") {
		needs.From(r).OnWant(func(a game.Actor, need, state string) error {
			l.Raise(a, "need "+need, fmt.Sprintf("%s is %s.", a.Title(), state))
			return nil
		})
	}
	if r.Uses("programs") {
		// Scripts have limits of their own, and the news that one has stopped must not be hushed.
		programs.From(r).OnAlert(func(a game.Actor, text string) error {
			l.send(a, "script", a.Title()+": "+text)
			return nil
		})
	}
	return l
}

func heeded(a game.Actor) bool { return a.Exists() && a.IsPerson() && !a.Played() }

// Raise tells a person's owner, or a character's own player, a sentence about it. It does nothing while
// someone steers that actor, or if the actor has lately raised an alert of that kind, which is any short word.
func (l *Rules) Raise(about game.Actor, kind, text string) {
	if !heeded(about) {
		return
	}
	kind, now := cut(kind, maxKind), about.Clock()
	hushes := slices.DeleteFunc(l.hushes.Get(about.Entity), func(h hush) bool { return h.Until <= now })
	if len(hushes) < maxKinds && !slices.ContainsFunc(hushes, func(h hush) bool { return h.Kind == kind }) {
		l.hushes.Set(about.Entity, append(hushes, hush{kind, now + l.cfg.Pause}))
		l.send(about, kind, text)
	}
}

func (l *Rules) send(about game.Actor, kind, text string) {
	o := order{Player: about.ID(), Alert: alert{about.ID(), kind, cut(text, maxText)}}
	if owner, owned := about.Owner(); owner.Shared != "" {
		l.spread.Share(about.Zone(), townBoard(owner.Shared), o)
		return
	} else if owned {
		o.Player = owner.Player
	}
	l.pin.Share(about.Zone(), board(o.Player), o)
}

func cut(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}
