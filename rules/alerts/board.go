package alerts

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

func board(player game.ID) string { return fmt.Sprintf("alerts:%d", player) }
func townBoard(key string) string { return "alerts:" + key }

func (l *Rules) addBoards(r *game.Registry) {
	l.waiting = game.NewComponent(r, "alerts.waiting", game.ComponentConfig[[]alert]{})
	l.shown = game.NewComponent(r, "alerts.shown", game.ComponentConfig[[]alert]{})
	l.readers = game.NewComponent(r, "alerts.readers", game.ComponentConfig[[]game.ID]{})
	l.reads = game.NewComponent(r, "alerts.reads", game.ComponentConfig[string]{})

	l.pin = post.ForShared(r, "alerts.pin", func(e game.Entity, o order) error {
		all := slices.Insert(slices.DeleteFunc(l.waiting.Get(e), o.Alert.like), 0, o.Alert)
		e.Zone().TellOutside(o.Player, o.Alert.Text)
		return l.keep(e, o.Player, all[:min(len(all), maxWaiting)])
	})
	l.dismiss = post.ForShared(r, "alerts.dismiss", func(e game.Entity, o order) error {
		return l.keep(e, o.Player, slices.DeleteFunc(l.waiting.Get(e), func(a alert) bool { return o.Alert.About == 0 || a.About == o.Alert.About }))
	})
	l.fetch = post.ForShared(r, "alerts.fetch", func(e game.Entity, o order) error {
		l.show.Notify(e.Zone(), l.waiting.Get(e), o.Player)
		return nil
	})
	l.show = post.ForPlayer(r, "alerts.show", func(player game.Actor, all []alert) error {
		if !slices.Equal(all, l.shown.Get(player.Entity)) {
			l.shown.Set(player.Entity, all)
			goods.Steered(player).Redraw()
		}
		return nil
	})
	r.OnEnter(func(player game.Actor) error {
		l.fetch.Share(player.Zone(), board(player.ID()), order{Player: player.ID()})
		return nil
	})
	r.OnRetire(func(a game.Actor) error {
		if a.IsPlayer() {
			l.read(a, "")
			l.dismiss.Share(a.Zone(), board(a.ID()), order{Player: a.ID()})
		}
		return nil
	})
	l.addTownBoards(r)
}

// orNone lets an empty board leave the save.
func orNone[T any](list []T) []T { return append([]T(nil), list...) }

func (l *Rules) keep(e game.Entity, player game.ID, all []alert) error {
	l.waiting.Set(e, orNone(all))
	l.show.Notify(e.Zone(), all, player)
	return nil
}

func (l *Rules) addTownBoards(r *game.Registry) {
	l.spread = post.ForShared(r, "alerts.spread", func(e game.Entity, o order) error {
		for _, o.Player = range l.readers.Get(e) {
			l.pin.Share(e.Zone(), board(o.Player), o)
		}
		return nil
	})
	l.enrol = post.ForShared(r, "alerts.enrol", func(e game.Entity, o order) error {
		readers := slices.DeleteFunc(l.readers.Get(e), func(id game.ID) bool { return id == o.Player })
		if !o.Leaves {
			readers = append(readers, o.Player)
		}
		l.readers.Set(e, orNone(readers[max(0, len(readers)-maxReaders):]))
		return nil
	})
	if r.Uses("towns") {
		r.OnChange(func(a game.Actor) error {
			if a.IsPlayer() {
				l.read(a, l.folk.Town(a))
			}
			return nil
		})
	}
}

// read has a player get the alerts of the town with a key, or of none.
func (l *Rules) read(player game.Actor, town string) {
	was := l.reads.Get(player.Entity)
	if was == town {
		return
	}
	if was != "" {
		l.enrol.Share(player.Zone(), townBoard(was), order{Player: player.ID(), Leaves: true})
	}
	if town != "" {
		l.enrol.Share(player.Zone(), townBoard(town), order{Player: player.ID()})
	}
	l.reads.Set(player.Entity, town)
}
