// Package post gives letters typed contents, and pages the long lists that they bring.
package post

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/holm-engine/holm/game"
)

// A Letter is a [game.Letter] that carries a T, as JSON.
type Letter[T any] struct{ letter game.Letter }

// New adds a letter that may bring stacks.
func New[T any](r *game.Registry, name string, f func(to game.Entity, stacks []game.Entity, v T) error) Letter[T] {
	return Letter[T]{r.Letter(name, func(to game.Entity, stacks []game.Entity, args game.Args) error {
		var v T
		text := args.At(0).Text()
		to.Zone().Work(len(text) / 128)
		if err := json.Unmarshal([]byte(text), &v); err != nil {
			return fmt.Errorf("reading the letter: %w", err)
		}
		return f(to, stacks, v)
	})}
}

// ForShared adds a letter to shared entities.
func ForShared[T any](r *game.Registry, name string, f func(to game.Entity, v T) error) Letter[T] {
	return New(r, name, func(to game.Entity, _ []game.Entity, v T) error { return f(to, v) })
}

// ForPlayer adds a letter to players.
func ForPlayer[T any](r *game.Registry, name string, f func(to game.Actor, v T) error) Letter[T] {
	return ForShared(r, name, func(to game.Entity, v T) error { return f(game.Actor{Entity: to}, v) })
}

func encode[T any](v T) game.Value {
	var text strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err)
	}
	return game.Text(text.String())
}

// Share sends it to a shared entity, exactly once.
func (l Letter[T]) Share(z game.Zone, key string, v T, stacks ...game.Entity) {
	z.PostShared(key, l.letter, stacks, encode(v))
}

// Post sends it to a player, exactly once.
func (l Letter[T]) Post(z game.Zone, player game.ID, v T, stacks ...game.Entity) {
	z.PostPlayer(player, l.letter, stacks, encode(v))
}

// Notify sends it to those of the players who are here now.
func (l Letter[T]) Notify(z game.Zone, v T, players ...game.ID) {
	value := encode(v)
	for _, id := range players {
		z.NotifyPlayer(id, l.letter, value)
	}
}

// Refusef is [game.Refuse] with a format.
func Refusef(format string, args ...any) error { return game.Refuse(fmt.Sprintf(format, args...)) }

// Reason returns what a refusal says, so that a letter can take it back. Any other error is returned as it is.
func Reason(err error) (string, error) {
	if err != nil && errors.Is(err, game.Refuse(err.Error())) {
		return err.Error(), nil
	}
	return "", err
}

// Page draws one page of a list. If there are others, it adds buttons that run an action
// with the number of the page to turn to, followed by args.
func Page[T any](f game.Form, list []T, size int, page int64, action string, draw func(T), args ...game.Value) {
	pages := max((len(list)+size-1)/size, 1)
	at := int(min(max(page, 0), int64(pages-1)))
	for _, v := range list[at*size : min((at+1)*size, len(list))] {
		draw(v)
	}
	if pages == 1 {
		return
	}
	turn := func(label string, to int) {
		f.Button(label, action, append([]game.Value{game.Int(int64((to + pages) % pages))}, args...)...)
	}
	f.Row(func() {
		turn("Previous", at-1)
		f.Text(fmt.Sprintf("%d of %d", at+1, pages))
		turn("Next", at+1)
	})
}

// Turn returns an action that shows a panel with the arguments of the button.
func Turn(panel *game.Panel) func(game.Press) error {
	return func(p game.Press) error {
		p.Actor().Show(*panel, game.Entity{}, p.Args()...)
		return nil
	}
}

// Shortcut adds a command that opens a window.
func Shortcut(r *game.Registry, command string, panel game.Panel) {
	r.Command(command, func(a game.Actor, _ string) error {
		a.Show(panel, game.Entity{})
		return nil
	})
}
