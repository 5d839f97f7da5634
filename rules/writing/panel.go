package writing

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// widgetRunes is as many characters as are sure to fit one widget.
const widgetRunes = 1024

// The window's view has a topic while its writer changes a text.

func (w *Rules) panel(r *game.Registry) {
	w.window = goods.NewWindow(r, "writing", game.PanelConfig{}, w.draw, goods.Actions{
		// A press is heard only if the text area is still drawn, so mayWrite has just agreed.
		"write": func(p game.Press, _ goods.View, _ game.Args) error {
			written, err := w.write(p.Actor(), p.About(), p.Text())
			switch {
			case err != nil:
			case written.Exists():
				w.window.Show(p.Actor(), written, goods.View{})
			default:
				// It has joined a stack of copies.
				p.Actor().Hide(w.window.Panel)
			}
			return err
		},
	})
	goods.Place(r, "writing.read", "Read", func(p game.Proto) bool { return w.surface(p) != nil }, func(a game.Actor, thing game.Entity) error {
		w.window.Show(a, thing, goods.View{})
		return nil
	})
}

func (w *Rules) draw(f goods.Form) error {
	a, thing := f.Actor(), f.About()
	if !thing.Exists() {
		return goods.ErrClose
	}
	def := w.surface(thing.Proto())
	if holder, held := thing.Holder(); def == nil || held && holder != a.Entity {
		return goods.ErrClose
	}
	f.Title(thing.Proto().Title())
	p, refusal := w.page.Get(thing), w.mayWrite(a, thing)
	switch {
	case refusal == nil && (p.Text == "" || f.View.Topic.Bool()):
		f.TextArea(game.TextArea{
			Prompt: "Write here", Submit: "Write", Text: p.Text, Limit: def.Length, Lines: min(3+def.Length/200, 10),
			Action: "write", Args: f.With(),
		})
		if !def.Rewrite {
			f.Text("It will bear your name, and cannot be changed.")
		}
	case p.Text == "":
		f.Text("Nothing is written on it. " + refusal.Error())
	default:
		for paragraph := range strings.SplitSeq(p.Text, "\n\n") {
			for part := range slices.Chunk([]rune(paragraph), widgetRunes) {
				f.Text(string(part))
			}
		}
		// A heading, so that no line of the text can pass for it.
		if f.Heading("Written by " + p.Writer.Name); refusal == nil {
			f.Go("Change", goods.View{Topic: game.Bool(true)})
		}
	}
	return nil
}
