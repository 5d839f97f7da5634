// Package writing lets players write on scrolls and signs, and read what others wrote.
package writing

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/makers"
)

const (
	// mostLines keeps a text to a height that a window can show.
	mostLines = 100
	// headRunes is how much of its first line a scroll's title takes.
	headRunes = 24
)

// Pack turns writing on.
var Pack = game.Pack{Name: "writing", Register: func(r *game.Registry) { From(r) }}

type surface struct {
	Length  int          `required:"true" min:"1" max:"2000" doc:"How many characters it takes"`
	Tools   []game.Proto `kind:"item" doc:"What its writer must carry or wear"`
	Rewrite bool         `doc:"Its writer may change what it says"`
}

type thingKeys struct {
	Writing *surface `doc:"Lets players write on it"`
}

// A page is what a thing says, and who wrote that.
type page struct {
	Text   string
	Writer makers.Maker
}

// Rules are a game's writing.
type Rules struct {
	things   game.Lookup[game.Proto, thingKeys]
	makers   *makers.Rules
	crafting *crafting.Rules
	page     game.Component[page]
	desk     game.Box
	window   goods.Window
	written  []func(writer game.Actor, thing game.Entity, text string) error
}

// From returns the game's writing, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "writing", build) }

func build(r *game.Registry) *Rules {
	w := &Rules{
		things:   game.Fields[thingKeys](r, game.Items|game.Objects),
		makers:   makers.From(r),
		crafting: crafting.From(r),
		page:     game.NewComponent(r, "writing.page", game.ComponentConfig[page]{}),
		desk:     r.Box("writing.desk", "The desk", 1),
	}
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		switch {
		case w.page.Has(thing):
			return "Written by " + w.page.Get(thing).Writer.Name
		case w.surface(thing.Proto()) != nil:
			return "Nothing is written on it."
		}
		return ""
	})
	w.panel(r)
	return w
}

func (w *Rules) surface(p game.Proto) *surface {
	keys, _ := w.things.Of(p)
	return keys.Writing
}

// OnWrite runs when an actor is about to write on a thing, and can refuse that.
func (w *Rules) OnWrite(f func(writer game.Actor, thing game.Entity, text string) error) {
	w.written = append(w.written, f)
}

// Read returns what is written on a thing, and its writer's name. Both are "" for a blank one.
func (w *Rules) Read(thing game.Entity) (text, writer string) {
	p := w.page.Get(thing)
	return p.Text, p.Writer.Name
}

func (w *Rules) mayWrite(a game.Actor, thing game.Entity) error {
	def := w.surface(thing.Proto())
	maker, made := w.makers.Of(thing)
	switch old := w.page.Get(thing); {
	case old.Text != "" && (!def.Rewrite || old.Writer.ID != a.ID()):
		return game.Refuse("That is already written on.")
	case thing.Proto().IsItem():
		if _, err := goods.Stack(a.Entity, goods.ID(thing)); err != nil {
			return game.Refuse("It must be in your bag before you write on it.")
		}
	case made && maker.ID != a.ID():
		return game.Refuse("Only " + maker.Name + " may write on it.")
	default:
		if err := goods.Reach(a, thing); err != nil {
			return err
		}
	}
	return w.crafting.CheckTools(a, def.Tools)
}

// write takes text from a text area, which has cleaned it and held it to its length.
func (w *Rules) write(a game.Actor, thing game.Entity, text string) (written game.Entity, err error) {
	switch text = strings.Trim(strings.TrimRight(text, " \t\n"), "\n"); {
	case strings.TrimSpace(text) == "":
		return thing, game.Refuse("Write something first.")
	case strings.Count(text, "\n") >= mostLines:
		return thing, game.Refuse(fmt.Sprintf("It has room for %d lines.", mostLines))
	}
	if err := a.MaySpeak(); err != nil {
		return thing, err
	}
	for _, f := range w.written {
		if err := f(a, thing, text); err != nil {
			return thing, err
		}
	}
	inscribe := func(one game.Entity) {
		w.page.Set(one, page{text, makers.Maker{ID: a.ID(), Name: a.Title()}})
		if written = one; one.Proto().IsItem() {
			one.SetTitle(one.Proto().Title() + ": " + head(text))
		}
	}
	if thing.Count() > 1 {
		err = goods.Alter(thing, 1, a.Box(w.desk), a.Entity, inscribe)
	} else {
		inscribe(thing)
	}
	return written, err
}

func head(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if utf8.RuneCountInString(line) > headRunes {
		return string([]rune(line)[:headRunes-1]) + "…"
	}
	return line
}
